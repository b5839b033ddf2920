//! Creating and inserting nodes. This is where a [`Filter`] is consulted.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes>

use super::list::Slot;
use super::token::{Remark, Tag, Text};
use super::{Filter, Name, NodeId, Span, TreeBuilder};
use crate::token::Attribute;
use crate::tree::Namespace;
use crate::tree::arena::{AttributeList, Content, ElementData, Place};
use crate::tree::filter::{Exposure, Fate};

impl<'a, F: Filter> TreeBuilder<'a, '_, F> {
    /// Inserts an HTML element and opens it.
    #[inline(never)]
    pub(super) fn insert(&mut self, tag: Tag) -> Slot {
        let node = self.insert_element(tag, Namespace::Html, true);
        self.stack.push(node, tag.name)
    }

    /// Inserts an HTML element that is closed at once.
    pub(super) fn insert_void(&mut self, tag: Tag) {
        self.insert_element(tag, Namespace::Html, false);
    }

    #[inline(always)]
    pub(super) fn insert_element(
        &mut self,
        tag: Tag,
        namespace: Namespace,
        stays_open: bool,
    ) -> NodeId {
        let place = self.place_within_depth(self.stack.len() + usize::from(stays_open));
        self.insert_element_at(place, tag, namespace)
    }

    /// Adds an HTML element that the author did not write to the end of `parent`.
    #[inline(always)]
    pub(super) fn append_implied(&mut self, name: Name, parent: NodeId) -> NodeId {
        self.insert_element_at(Place::end_of(parent), Tag::implied(name), Namespace::Html)
    }

    #[inline(always)]
    fn insert_element_at(&mut self, place: Place, tag: Tag, namespace: Namespace) -> NodeId {
        match self.create_element(tag, namespace, place.parent) {
            Some(element) => self.document.arena.add(place, element, tag.span),
            None => NodeId::SINK,
        }
    }

    #[inline(always)]
    pub(super) fn insert_text(&mut self, text: Text) {
        let place = self.place_for(self.stack.top());
        if !F::ACTIVE {
            let is_new = self.document.arena.insert_text(place, self.source, text.span, text.rules);
            self.nodes += u64::from(is_new);
        } else if self.exposure(place.parent) == Exposure::Visible {
            // Neighbouring text is joined later, if at all, once removed elements are out of the way.
            self.nodes += 1;
            self.document.arena.add(place, Content::Text(text.rules), text.span);
        }
    }

    pub(super) fn insert_comment(&mut self, remark: Remark, span: Span) {
        self.insert_comment_at(self.place_within_depth(self.stack.len()), remark, span);
    }

    pub(super) fn insert_comment_at(&mut self, place: Place, remark: Remark, span: Span) {
        let is_kept = !F::ACTIVE || remark == Remark::Comment && self.filter.keeps_comments();
        if is_kept && self.exposure(place.parent) == Exposure::Visible {
            self.nodes += 1;
            self.document.arena.add(place, remark.into(), span);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements>
    #[inline]
    pub(super) fn reconstruct_formatting(&mut self) {
        if let Some(first) = self.formatting.first_to_reconstruct(&self.stack) {
            self.reconstruct_from(first);
        }
    }

    fn reconstruct_from(&mut self, first: Slot) {
        let mut next = Some(first);
        while let Some(entry) = next {
            let tag = self.formatting.tag(entry);
            let open = self.insert(tag);
            self.mark_as_copy(self.stack[open].node, tag.span);
            self.formatting.link(entry, open, &mut self.stack);
            next = self.formatting.next(entry);
        }
    }

    /// Only copies can explode, so each counts triple against the budget. It also counts by its
    /// length: it shares the original's source, but whoever reads or writes it pays for that again.
    pub(super) fn mark_as_copy(&mut self, node: NodeId, span: Span) {
        self.nodes += 2 + span.range().len() as u64 / 32;
        if let Some(element) = self.document.arena.element_mut(node) {
            element.is_copy = true;
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node>
    #[inline(always)]
    pub(super) fn place_for(&self, target: Slot) -> Place {
        if self.fosters(target) {
            self.foster_place()
        } else {
            Place::end_of(self.stack[target].node)
        }
    }

    #[inline(always)]
    fn fosters(&self, target: Slot) -> bool {
        self.foster_parenting
            && matches!(
                self.stack[target].name,
                Name::TABLE | Name::TBODY | Name::TFOOT | Name::THEAD | Name::TR
            )
    }

    #[cold]
    fn foster_place(&self) -> Place {
        let Some(slot) = self.stack.find_any(&[Name::TABLE, Name::TEMPLATE, Name::HTML]) else {
            return Place::end_of(NodeId::ROOT);
        };
        let open = &self.stack[slot];
        match self.document.arena[open.node].parent {
            Some(parent) if open.name == Name::TABLE => Place { parent, before: Some(open.node) },
            _ => Place::end_of(open.node),
        }
    }

    /// The usual place, or as in Chromium the parent's parent if `depth` is past the limit.
    /// What a filter drops stays where it is, and so stays dropped.
    #[inline(always)]
    fn place_within_depth(&self, depth: usize) -> Place {
        let top = self.stack.top();
        let place = self.place_for(top);
        if depth.saturating_sub(1) > self.max_depth
            && !self.fosters(top)
            && self.exposure(place.parent) == Exposure::Visible
            && let Some(parent) = self.document.arena[place.parent].parent
            && (parent != NodeId::ROOT || self.is_fragment)
        {
            return Place::end_of(parent);
        }
        place
    }

    /// An element that is to go into `parent`, or `None` if a filter drops everything there.
    #[inline(always)]
    pub(super) fn create_element(
        &mut self,
        tag: Tag,
        namespace: Namespace,
        parent: NodeId,
    ) -> Option<Content> {
        self.nodes += 1;
        let mut element = ElementData {
            name: tag.name,
            namespace,
            attributes: if tag.span.is_empty() {
                AttributeList::EMPTY
            } else {
                AttributeList::IN_START_TAG
            },
            end_tag: 0,
            is_copy: false,
            fate: Fate::Keep,
            exposure: Exposure::Visible,
        };
        if F::ACTIVE {
            let around = self.exposure(parent);
            if around == Exposure::Sealed {
                return None;
            }
            self.apply_filter(&mut element, tag, around);
        }
        Some(Content::Element(element))
    }

    #[inline]
    fn apply_filter(&mut self, element: &mut ElementData, tag: Tag, around: Exposure) {
        element.fate = self.filter.fate(tag.name, element.namespace, &self.document.names);
        element.exposure = self.exposure_inside(element, around);
        element.attributes = AttributeList::EMPTY;
        if element.fate == Fate::Keep
            && element.exposure == Exposure::Visible
            && !tag.span.is_empty()
        {
            element.attributes = self.store_attributes(tag.name, tag.view(self.source).attrs());
        }
    }

    /// Only the adoption agency takes anything out of a dropped element: a special element above a
    /// formatting element, out of the ordinary elements between them or a form that has left the stack.
    #[inline]
    fn exposure_inside(&self, element: &ElementData, around: Exposure) -> Exposure {
        let is_dropped = element.fate == Fate::Drop;
        if !is_dropped && around == Exposure::Visible {
            return Exposure::Visible;
        }
        let (name, is_above_formatting) = (element.html_name(), self.formatting.is_active());
        match name {
            Name::NONE => Exposure::Sealed,
            _ if name.is_special() && is_above_formatting && !is_dropped => Exposure::Visible,
            Name::FORM => Exposure::Loose,
            _ if name.is_special() => Exposure::Sealed,
            _ if name.is_formatting() || is_above_formatting || around == Exposure::Loose => {
                Exposure::Loose
            }
            _ => Exposure::Sealed,
        }
    }

    #[inline]
    pub(super) fn store_attributes(
        &mut self,
        name: Name,
        attributes: impl Iterator<Item = Attribute<'a>>,
    ) -> AttributeList {
        let document = &mut self.document;
        let start = document.attributes.len();
        self.filter.attributes(name, &document.names, attributes, &mut document.attributes);
        if document.attributes.len() == start {
            return AttributeList::EMPTY;
        }
        document.attribute_lists.push(start as u32..document.attributes.len() as u32);
        AttributeList(document.attribute_lists.len() as u32 - 1)
    }

    #[inline(always)]
    fn exposure(&self, node: NodeId) -> Exposure {
        match node {
            _ if !F::ACTIVE => Exposure::Visible,
            NodeId::SINK => Exposure::Sealed,
            _ => self
                .document
                .arena
                .element(node)
                .map_or(Exposure::Visible, |element| element.exposure),
        }
    }
}
