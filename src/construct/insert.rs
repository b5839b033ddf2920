//! Creating and inserting nodes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes>

use std::mem;

use super::dispatch::Skip;
use super::list::Slot;
use super::modes::Mode;
use super::token::Tag;
use super::{Constructor, NewElement, Origin, ParseError, Place, Sink, copy_cost};
use crate::names::{Name, Namespace, TextContent};
use crate::token::{Characters, StartTag, Token};
use crate::tokenizer::State;

impl<S: Sink> Constructor<S> {
    /// Inserts an HTML element and opens it.
    #[inline(never)]
    pub(super) fn insert(&mut self, tag: Tag<'_>) -> Slot {
        if S::HEARS_ERRORS && tag.self_closing() && !self.settings.xhtml {
            self.error(ParseError::SelfClosing);
        }
        let node = self.insert_element(tag, Namespace::Html);
        self.stack.push(node, tag.name)
    }

    /// Inserts an HTML element that is closed at once.
    pub(super) fn insert_void(&mut self, tag: Tag<'_>) -> S::Node {
        let node = self.insert_element(tag, Namespace::Html);
        self.close_at_own_tag(node);
        node
    }

    /// Inserts an element whose content is text, and has the tokenizer read that.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#generic-raw-text-element-parsing-algorithm>
    pub(super) fn insert_with_text(&mut self, tag: Tag<'_>, content: TextContent) {
        if tag.name == Name::NOSCRIPT
            && !self.settings.scripting
            && !(self.settings.xhtml && tag.self_closing())
        {
            return self.enter_noscript(tag);
        }
        self.insert(tag);
        self.next_state = Some(State::for_content(content));
        if content != TextContent::Plaintext {
            self.original_mode = mem::replace(&mut self.mode, Mode::Text);
        }
        if tag.name.skips_newline() {
            self.skip = Skip::Newline;
        }
    }

    #[inline(always)]
    pub(super) fn insert_element(&mut self, tag: Tag<'_>, namespace: Namespace) -> S::Node {
        let place = self.place_for_element();
        self.insert_element_at(place, tag, namespace)
    }

    #[inline(always)]
    pub(super) fn insert_element_at(
        &mut self,
        place: Place<S::Node>,
        Tag { name, written }: Tag<'_>,
        namespace: Namespace,
    ) -> S::Node {
        self.nodes += 1;
        let origin = if written.is_some() { Origin::Written } else { Origin::Implied };
        let follows_formatting = self.formatting.is_active();
        self.sink.insert_element(
            place,
            NewElement { name, namespace, origin, tag: written, follows_formatting },
        )
    }

    /// Inserts a copy of the formatting element that `entry` stands for.
    pub(super) fn insert_copy(
        &mut self,
        place: Place<S::Node>,
        entry: Slot,
        origin: Origin,
    ) -> S::Node {
        let (name, tag) = (self.formatting.name(entry), self.formatting.tag(entry));
        self.nodes += 1 + copy_cost(tag.raw().len());
        let namespace = Namespace::Html;
        self.sink.insert_element(
            place,
            NewElement { name, namespace, origin, tag: Some(&tag), follows_formatting: true },
        )
    }

    #[inline(always)]
    pub(super) fn insert_text(&mut self, text: &Characters<'_>) {
        let place = self.place_for(self.stack.top());
        self.nodes += u64::from(self.sink.insert_text(place, text));
    }

    pub(super) fn insert_comment(&mut self, comment: &Token<'_>) {
        let place = self.place_for(self.stack.top());
        self.insert_markup_at(place, comment);
    }

    pub(super) fn insert_markup_at(&mut self, place: Place<S::Node>, markup: &Token<'_>) {
        if let Token::StartTag(tag) = markup {
            return self.insert_self_closed(place, tag);
        }
        self.nodes += u64::from(self.sink.insert_markup(place, markup));
    }

    #[cold]
    fn insert_self_closed(&mut self, place: Place<S::Node>, tag: &StartTag<'_>) {
        let name = self.names.of_start_tag(*tag);
        let current = self.stack.current();
        let namespace = if current.role.reads_as_html(name) {
            name.namespace_in_html()
        } else {
            current.namespace
        };
        let node = self.insert_element_at(place, Tag { name, written: Some(tag) }, namespace);
        self.close_at_own_tag(node);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements>
    #[inline]
    pub(super) fn reconstruct_formatting(&mut self) {
        if let Some(first) = self.formatting.closed(&self.stack).last() {
            self.reconstruct_from(first);
        }
    }

    fn reconstruct_from(&mut self, first: Slot) {
        let mut next = Some(first);
        while let Some(entry) = next {
            let place = self.place_for_element();
            let copy = self.insert_copy(place, entry, Origin::Reconstructed);
            let open = self.stack.push(copy, self.formatting.name(entry));
            self.formatting.link(entry, open, &mut self.stack);
            next = self.formatting.next(entry);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node>
    #[inline(always)]
    pub(super) fn place_for(&self, target: Slot) -> Place<S::Node> {
        if self.fosters(target) { self.foster_place() } else { Place::In(self.stack[target].node) }
    }

    #[inline(always)]
    fn fosters(&self, target: Slot) -> bool {
        self.foster_parenting && self.stack[target].name.fosters()
    }

    #[cold]
    fn foster_place(&self) -> Place<S::Node> {
        let slot = self.stack.find_any(&[Name::TABLE, Name::TEMPLATE, Name::HTML]);
        // What follows the rows of a snippet stays after them.
        if let Some(table) = self.stack.locate(self.implied_table).filter(|&it| Some(it) == slot) {
            return Place::In(self.stack[self.stack.below(table)].node);
        }
        match slot.map(|slot| &self.stack[slot]) {
            Some(open) if open.name == Name::TABLE => Place::BeforeTable(open.node),
            Some(open) => Place::In(open.node),
            None => Place::In(S::DOCUMENT),
        }
    }

    /// The place for a new element.
    #[inline(always)]
    fn place_for_element(&mut self) -> Place<S::Node> {
        self.may_be_too_deep |= self.stack.len() > self.settings.flatten_past;
        self.place_for(self.stack.top())
    }
}
