//! Parsing new markup for its place, and making its nodes a document's own.
//!
//! The markup is kept after the input in the document's source, so its nodes are read like any others.

use std::iter;

use super::EditedAttributes;
use crate::arena::{Edge, NodeId, Span, Spot};
use crate::construct::{Constructor, Settings, Surroundings, tokenizer_options};
use crate::names::{KNOWN, Name, Namespace, Role};
use crate::serialize::edit::EditError;
use crate::tree::content::{AttributeList, Content, ElementData};
use crate::tree::sink::{self, DocumentSink};
use crate::tree::{Document, Element, Error, run};

/// Which of the DOM's ways to parse markup. They differ only directly in `html`, and above it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parse {
    /// Like `innerHTML` and `outerHTML`, which imply a `head` and a `body` there.
    Replacing,
    /// Like `insertAdjacentHTML`, which does not.
    Adding,
}

impl Document<'_> {
    /// Parses `html` as content of `parent`.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments>
    pub(super) fn parse_in<'h>(
        &self,
        parent: NodeId,
        html: &'h str,
        how: Parse,
    ) -> Result<Document<'h>, Error> {
        let element = self.node(parent).as_element();
        let context = match element.map(|it| (it.namespace(), it.id())).or(self.settings.context) {
            None | Some((Namespace::Html, Name::HTML)) if how == Parse::Adding => {
                Some((Namespace::Html, Name::BODY))
            }
            // The new parse has numbers of its own for names that are not known ones.
            Some((namespace, name)) if name.index() >= KNOWN => Some((namespace, Name::NONE)),
            context => context,
        };
        let settings = Settings { context, ..self.settings };
        let mut parse = Constructor::new(settings, DocumentSink::new(html.len()));
        if let Some((namespace, name)) = context {
            // Only a `form` tag minds the ancestors, so most markup is spared the climb.
            let has_form = html.as_bytes().windows(5).any(|tag| tag.eq_ignore_ascii_case(b"<form"));
            parse.surround(Surroundings {
                role: Role::of(namespace, name, |name| element?.attr(name)),
                quirks_mode: self.quirks_mode,
                is_in_form: has_form && self.is_in(parent, Name::FORM),
            });
        }
        let len = run::check_len(html.len())?;
        let limit = run::max_nodes(&settings, len);
        run::run(&mut parse, &mut tokenizer_options().tokenize(html), |_| limit)?;
        run::finish(&mut parse, len)?;
        sink::into_document(parse, html.into())
    }

    /// Whether `id` is the HTML element `name` or is in one, with no `template` between them.
    pub(super) fn is_in(&self, id: NodeId, name: Name) -> bool {
        let chain = iter::successors(Some(id), |&id| self.arena[id].parent);
        let mut names = chain.map(|id| self.holder(id));
        names.find(|&found| found == name || found == Name::TEMPLATE) == Some(name)
    }

    /// Fails unless offsets and ids stay within 32 bits after this many more `bytes` and `nodes`.
    pub(super) fn check_room(&self, bytes: usize, nodes: usize) -> Result<(), EditError> {
        let fits = |len: usize, more| u32::try_from(len.saturating_add(more)).is_ok();
        let has_room = fits(self.source.len(), bytes) && fits(self.arena.len(), nodes + 2);
        has_room.then_some(()).ok_or(EditError::TooLarge)
    }

    /// Adds `markup` to the source, and returns where it starts.
    pub(super) fn keep_markup(&mut self, markup: &str) -> u32 {
        let start = self.source.len() as u32;
        self.source.to_mut().push_str(markup);
        start
    }

    /// Puts copies of the nodes of `fragment` at `top`.
    pub(super) fn graft(&mut self, top: Spot, fragment: &Document<'_>) {
        let offset = self.keep_markup(&fragment.source);
        let mut spot = top;
        for edge in fragment.root().children().flat_map(|child| child.walk()) {
            let parent = match edge {
                Edge::Enter(id) => {
                    let node = fragment.node(id);
                    let content = match (node.as_element(), node.data().content) {
                        (Some(element), _) => Content::Element(self.adopt(element)),
                        (_, Content::StoredText(_)) => self.store_text(node.text().into_owned()),
                        (_, content) => content,
                    };
                    let Span { start, end } = node.data().span;
                    self.arena.add(spot, content, Span { start: start + offset, end: end + offset })
                }
                Edge::Leave(_) => self.arena[spot.parent].parent.unwrap_or(top.parent),
            };
            spot = if parent == top.parent { top } else { Spot::end_of(parent) };
        }
    }

    fn adopt(&mut self, element: Element<'_>) -> ElementData {
        let mut data = ElementData { end_tag: 0, is_written: false, ..*element.data };
        if data.name.index() >= KNOWN {
            data.name = self.names.intern(element.name());
        }
        if ![AttributeList::IN_START_TAG, AttributeList::EMPTY].contains(&data.attributes) {
            data.attributes = self.store_edited(EditedAttributes::of(element));
        }
        data
    }
}
