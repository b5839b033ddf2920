//! The sink through which a plan takes part in tree construction.
//!
//! A kept element stores only its kept attributes. A removed one stays as a bare node, because the
//! adoption agency may move nodes through it. What is dropped for good is not stored at all.

use std::iter::successors;
use std::mem;
use std::ops::Range;

use super::element::StoredAttribute;
use super::plan::{ElementRule, Fate, TagRule};
use super::url_editor::UrlEditor;
use super::{Plan, Removal, UrlContext};
use crate::arena::{Arena, NodeId, RepeatedTags, Span, Spot};
use crate::construct::{NewElement, Origin, Place, Sink};
use crate::names::{Name, Namespace};
use crate::token::{Attribute, Characters, EndTag, StartTag, Token};
use crate::tree::Error;
use crate::unescape::Rules;

/// Whether what is inserted into an element can reach the output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exposure {
    Visible,
    /// It is dropped, but the adoption agency may yet move a block out of it.
    Loose,
    /// It is dropped for good.
    Sealed,
}

pub(super) enum Filtered {
    Root,
    Doctype,
    Element(FilteredElement),
    /// The node's span, to be decoded by these rules.
    Text(Rules),
    Comment,
}

impl Filtered {
    #[inline]
    fn as_element(&self) -> Option<&FilteredElement> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }
}

pub(super) struct FilteredElement {
    pub(super) name: Name,
    pub(super) namespace: Namespace,
    pub(super) fate: Fate,
    exposure: Exposure,
    /// Its kept attributes, in `FilterSink::attributes`.
    attributes: Range<u32>,
    /// Empty, like the node's span, unless the author wrote the element.
    pub(super) end_tag: Span,
}

impl FilteredElement {
    /// The name if this is an HTML element.
    #[inline]
    pub(super) fn html_name(&self) -> Name {
        if self.namespace == Namespace::Html { self.name } else { Name::NONE }
    }
}

pub(super) struct FilterSink<'a, 'p> {
    pub(super) plan: &'p Plan,
    urls: UrlEditor<'p>,
    pub(super) source: &'a str,
    pub(super) arena: Arena<Filtered>,
    attributes: Vec<StoredAttribute<'a>>,
    /// How many bytes they would take to write, escapes aside.
    attribute_bytes: usize,
    /// How many bytes may be written. The node budget cannot bound that: a copy of an element repeats its
    /// attributes, and they can grow sixfold when written.
    pub(super) budget: usize,
    repeated_tags: RepeatedTags,
}

impl<'a, 'p> FilterSink<'a, 'p> {
    #[inline]
    pub(super) fn new(plan: &'p Plan, context: &'p UrlContext<'p>, source: &'a str) -> Self {
        /// Room for a document's skeleton, or a few forced attributes, however short the input.
        const FREE_BYTES: usize = 1024;
        let budget = FREE_BYTES.saturating_add((source.len() as f64 * plan.output_budget) as usize);
        Self {
            plan,
            urls: UrlEditor::new(plan, context, budget),
            source,
            arena: Arena::new(Filtered::Root, source.len()),
            attributes: Vec::new(),
            attribute_bytes: 0,
            budget,
            repeated_tags: RepeatedTags::default(),
        }
    }

    /// Fails if the attributes alone went past the budget, after which no more were stored.
    pub(super) fn check_budget(&self) -> Result<(), Error> {
        let len = if self.urls.is_over_budget() { usize::MAX } else { self.attribute_bytes };
        check_len(len, self.budget)
    }

    /// Gives `html` and `body` what they keep of their repeated tags, once the parse has ended.
    pub(super) fn merge_repeated_tags(&mut self) {
        for (node, attributes) in mem::take(&mut self.repeated_tags).merge(self.source) {
            let Some(name) = self.element(node).map(|element| element.name) else { continue };
            let TagRule::Keep(rule) = self.plan.rule(Namespace::Html, name, None) else { continue };
            let kept = self.store_attributes(rule, attributes).unwrap_or_default();
            if let Filtered::Element(element) = &mut self.arena[node].content {
                element.attributes = kept;
            }
        }
    }

    /// Flattens what is too deep. What is dropped must stay dropped, and a flattened table is one that
    /// no markup expresses, so those stay whole and the output sees to their depth.
    #[cold]
    pub(super) fn flatten(&mut self, deepest_parent: usize) {
        self.arena.flatten(deepest_parent, |node| {
            node.as_element().is_some_and(|element| {
                let name = element.html_name();
                element.exposure != Exposure::Visible || name == Name::TABLE || name.is_table_part()
            })
        });
    }

    /// Ends a frameset document with the `body` that a parser would imply once the frames are gone.
    pub(super) fn imply_body(&mut self) {
        let html = self.child(NodeId::ROOT, Name::HTML);
        if html.is_some_and(|html| self.child(html, Name::BODY).is_none()) {
            let body = NewElement {
                name: Name::BODY,
                namespace: Namespace::Html,
                origin: Origin::Implied,
                tag: None,
                follows_formatting: false,
            };
            self.insert_element(Place::In(html), body);
        }
    }

    /// Starts the head with `<meta charset="utf-8">`, since that is what we write.
    pub(super) fn declare_encoding(&mut self) {
        let html = self.child(NodeId::ROOT, Name::HTML);
        let Some(head) = html.and_then(|html| self.child(html, Name::HEAD)) else { return };
        let start = self.attributes.len() as u32;
        self.attributes.push(("charset".into(), "utf-8".into()));
        let meta = FilteredElement {
            name: Name::META,
            namespace: Namespace::Html,
            fate: Fate::Keep,
            exposure: Exposure::Visible,
            attributes: start..start + 1,
            end_tag: Span::default(),
        };
        let spot = Spot { parent: head, before: self.arena[head].first_child };
        self.arena.add(spot, Filtered::Element(meta), Span::default());
    }

    fn child(&self, parent: NodeId, name: Name) -> Option<NodeId> {
        let mut children =
            successors(self.arena[parent].first_child, |&node| self.arena[node].next);
        children.find(|&node| self.element(node).is_some_and(|element| element.name == name))
    }

    /// Every stored element, in no useful order.
    pub(super) fn elements(&self) -> impl Iterator<Item = &FilteredElement> {
        self.arena.nodes_from(NodeId::ROOT).iter().filter_map(|node| node.content.as_element())
    }

    pub(super) fn kept_element(&self, node: NodeId) -> Option<&FilteredElement> {
        self.element(node).filter(|element| element.fate == Fate::Keep)
    }

    /// Keeps those of an element's attributes for which `keep` is true. It may change them.
    pub(super) fn retain_attributes(
        &mut self,
        node: NodeId,
        mut keep: impl FnMut(&mut StoredAttribute<'a>) -> bool,
    ) {
        let Filtered::Element(element) = &mut self.arena[node].content else { return };
        let mut end = element.attributes.start;
        for index in element.attributes.clone() {
            if keep(&mut self.attributes[index as usize]) {
                self.attributes.swap(end as usize, index as usize);
                end += 1;
            }
        }
        element.attributes.end = end;
    }

    #[inline]
    pub(super) fn attributes_of(&self, element: &FilteredElement) -> &[StoredAttribute<'a>] {
        &self.attributes[element.attributes.start as usize..element.attributes.end as usize]
    }

    /// Stores what an allowed element keeps of its start `tag`, which is empty if it is implied.
    /// Returns `None` if the element fails a test.
    #[inline]
    fn keep(&mut self, rule: &ElementRule, tag: Span) -> Option<Range<u32>> {
        // The tag that the sink was lent may be a copy, and what is stored must borrow from the source.
        let tag = (!tag.is_empty()).then(|| tag.markup(self.source).start_tag());
        match tag {
            Some(tag) if rule.passes_tests(&tag) => self.store_attributes(rule, tag.attrs()),
            Some(_) => None,
            None => self.store_attributes(rule, std::iter::empty()),
        }
    }

    #[inline]
    fn store_attributes(
        &mut self,
        rule: &ElementRule,
        attributes: impl Iterator<Item = Attribute<'a>>,
    ) -> Option<Range<u32>> {
        let start = self.attributes.len();
        let is_kept = self.attribute_bytes <= self.budget
            && rule.store_attributes(self.plan, &mut self.urls, attributes, &mut self.attributes);
        self.attribute_bytes += written_len(&self.attributes[start..]);
        is_kept.then_some(start as u32..self.attributes.len() as u32)
    }

    #[inline]
    fn element(&self, node: NodeId) -> Option<&FilteredElement> {
        self.arena[node].content.as_element()
    }

    #[inline]
    fn exposure(&self, node: NodeId) -> Exposure {
        self.element(node).map_or(Exposure::Visible, |element| element.exposure)
    }

    /// Where `place` is, if it is stored.
    #[inline(always)]
    fn spot(&self, place: Place<Option<NodeId>>) -> Option<Spot> {
        Some(self.arena.spot(match place {
            Place::In(parent) => Place::In(parent?),
            Place::BeforeTable(table) => Place::BeforeTable(table?),
        }))
    }

    #[inline(always)]
    fn add_leaf(&mut self, place: Place<Option<NodeId>>, leaf: Filtered, span: Span) -> bool {
        let spot = self.spot(place).filter(|spot| self.exposure(spot.parent) == Exposure::Visible);
        spot.map(|spot| self.arena.add(spot, leaf, span)).is_some()
    }
}

#[inline]
pub(super) fn check_len(len: usize, budget: usize) -> Result<(), Error> {
    if len > budget { Err(Error::OutputBudget { limit: budget as u64 }) } else { Ok(()) }
}

/// How many bytes `attributes` take to write, escapes aside.
#[inline]
pub(super) fn written_len(attributes: &[StoredAttribute<'_>]) -> usize {
    attributes.iter().map(|(name, value)| name.len() + value.len() + r#" ="""#.len()).sum()
}

/// Only the adoption agency takes anything out of a dropped element: a special element above a
/// formatting element, out of the ordinary elements between them or a form that has left the stack.
#[inline]
fn exposure_inside(element: &NewElement<'_>, fate: Fate, around: Exposure) -> Exposure {
    let is_dropped = fate == Fate::Remove(Removal::Drop);
    if !is_dropped && around == Exposure::Visible {
        return Exposure::Visible;
    }
    let NewElement { name, follows_formatting, .. } = *element;
    match name {
        _ if element.namespace != Namespace::Html => Exposure::Sealed,
        _ if name.is_special() && follows_formatting && !is_dropped => Exposure::Visible,
        Name::FORM => Exposure::Loose,
        _ if name.is_special() => Exposure::Sealed,
        _ if name.is_formatting() || follows_formatting || around == Exposure::Loose => {
            Exposure::Loose
        }
        _ => Exposure::Sealed,
    }
}

impl Sink for FilterSink<'_, '_> {
    /// `None` stands for every element inside sealed content.
    type Node = Option<NodeId>;

    const DOCUMENT: Self::Node = Some(NodeId::ROOT);
    const KEEPS_NODES: bool = true;

    #[inline(always)]
    fn insert_element(&mut self, place: Place<Self::Node>, element: NewElement<'_>) -> Self::Node {
        let spot = self.spot(place)?;
        let around =
            Some(self.exposure(spot.parent)).filter(|&around| around != Exposure::Sealed)?;
        let NewElement { name, namespace, origin, tag, .. } = element;
        let span = tag.map_or(Span::default(), |tag| Span::new(tag.span()));
        let (mut fate, mut attributes) = (Fate::Keep, 0..0);
        match self.plan.rule(namespace, name, tag) {
            TagRule::Remove(how) => fate = Fate::Remove(*how),
            // It stays in what is dropped, so its attributes would never be written.
            TagRule::Keep(_) if exposure_inside(&element, fate, around) != Exposure::Visible => {}
            TagRule::Keep(rule) => match self.keep(rule, span) {
                Some(kept) => attributes = kept,
                None => fate = Fate::Remove(rule.on_failure),
            },
        }
        let exposure = match (fate, name) {
            // A kept frame has no content.
            (Fate::Keep, Name::IFRAME) => Exposure::Sealed,
            _ => exposure_inside(&element, fate, around),
        };
        let end_tag = Span::default();
        let element = FilteredElement { name, namespace, fate, exposure, attributes, end_tag };
        let span = if origin == Origin::Written { span } else { Span::default() };
        Some(self.arena.add(spot, Filtered::Element(element), span))
    }

    /// Neighbouring text is joined later, if at all, once removed elements are out of the way.
    #[inline(always)]
    fn insert_text(&mut self, place: Place<Self::Node>, text: &Characters<'_>) -> bool {
        self.add_leaf(place, Filtered::Text(text.rules()), Span::new(text.span()))
    }

    fn insert_markup(&mut self, place: Place<Self::Node>, token: &Token<'_>) -> bool {
        let leaf = match token {
            Token::Decl(_) => Filtered::Doctype,
            Token::Comment(_) if self.plan.switches.comments => Filtered::Comment,
            _ => return false,
        };
        self.add_leaf(place, leaf, Span::new(token.span()))
    }

    #[inline]
    fn note_end_tag(&mut self, element: Self::Node, tag: &EndTag<'_>) {
        if let Some(node) = element.map(|node| &mut self.arena[node])
            && !node.span.is_empty()
            && let Filtered::Element(element) = &mut node.content
        {
            element.end_tag = Span::new(tag.span());
        }
    }

    fn move_to(&mut self, place: Place<Self::Node>, block: Self::Node) {
        match (self.spot(place), block) {
            (Some(spot), Some(block)) => self.arena.move_to(spot, block),
            _ => self.remove(block),
        }
    }

    fn gather_children(&mut self, block: Self::Node, last: Self::Node) {
        if let (Some(block), Some(last)) = (block, last) {
            self.arena.gather_children(block, last);
        }
    }

    fn remove(&mut self, body: Self::Node) {
        if let Some(body) = body {
            self.arena.detach(body);
        }
    }

    fn merge_attributes(&mut self, element: Self::Node, tag: &StartTag<'_>) {
        if let Some(node) = element {
            self.repeated_tags.push(node, self.arena[node].span, Span::new(tag.span()));
        }
    }
}
