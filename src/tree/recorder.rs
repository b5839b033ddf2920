//! Building a [`Document`] from nodes that come from elsewhere, such as part of a stream.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::content::{AttributeList, Content, ElementData};
use super::{Document, Element, Node, NodeKind, QuirksMode};
use crate::arena::{Arena, Edge, Linked, NodeId, Span, Spot};
use crate::construct::{OtherNames, Settings};
use crate::names::{Name, Namespace};
use crate::token::{Comment, Pi, StartTag};
use crate::unescape::Rules;

/// The rules that change nothing.
const VERBATIM: Rules = Rules::python(None);

/// A fragment under construction. Its source is the tags, comments and decoded text that it is given,
/// so attributes are read as lazily as in a parsed document. None of it counts as input, so no node has
/// a span.
#[derive(Clone)]
pub(crate) struct Recorder(Document<'static>);

impl Recorder {
    /// Spans have 32 bits. The caller must stop at this [`size`](Self::size).
    pub(crate) const MAX_SIZE: usize = 1 << 31;

    pub(crate) fn new(settings: Settings) -> Self {
        let (source, arena) = (Cow::Owned(String::new()), Arena::new(Content::Document, 0));
        let settings = Settings { scripting: settings.scripting, ..super::Options::new().settings };
        Self(Document::new(source, arena, OtherNames::default(), settings, QuirksMode::NoQuirks))
    }

    /// A fragment with a copy of `element`, which must be in a recorded document.
    pub(crate) fn copy(element: Element<'_>) -> Document<'static> {
        let original = element.node().document();
        let mut copy = Self::new(original.settings);
        copy.0.quirks_mode = original.quirks_mode;
        let mut parents = vec![NodeId::ROOT];
        for edge in original.arena.walk(element.node().id()) {
            let (Edge::Enter(id), Some(&parent)) = (edge, parents.last()) else {
                parents.pop();
                continue;
            };
            let (node, spot) = (Node::new(original, id), Spot::end_of(parent));
            let mut copied = parent;
            match node.kind() {
                NodeKind::Element(it) => {
                    let name = (it.name_id(), it.name());
                    copied = copy.element(spot, name, it.namespace(), it.start_tag());
                }
                NodeKind::Comment(comment) => copy.comment(spot, comment),
                NodeKind::Pi(pi) => copy.pi(spot, pi),
                _ => copy.text(spot, &node.text()),
            }
            parents.push(copied);
        }
        copy.0
    }

    /// Starts afresh, with the memory that it has.
    pub(crate) fn clear(&mut self, is_quirks: bool) {
        let document = &mut self.0;
        document.source.to_mut().clear();
        document.arena.clear();
        document.texts.clear();
        document.cache.clear();
        document.names = OtherNames::default();
        document.quirks_mode = if is_quirks { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
    }

    pub(crate) fn document(&self) -> &Document<'static> {
        &self.0
    }

    /// About how many bytes it holds.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.0.source.len() + self.0.arena.len() * size_of::<Linked<Content>>()
    }

    /// Adds an element, with the attributes of `tag`. The name's number counts only if it is a known one.
    pub(crate) fn element(
        &mut self,
        spot: Spot,
        (name, spelling): (Name, &str),
        namespace: Namespace,
        tag: Option<StartTag<'_>>,
    ) -> NodeId {
        let is_known = name != Name::NONE && name.spelling().is_some();
        let name = if is_known { name } else { self.0.names.intern(spelling) };
        let (attributes, span) = match tag {
            Some(tag) => (AttributeList::IN_START_TAG, self.append(&tag.raw().to_str_lossy())),
            None => (AttributeList::EMPTY, Span::default()),
        };
        let data = ElementData { name, namespace, attributes, end_tag: 0, is_written: false };
        self.0.arena.add(spot, Content::Element(data), span)
    }

    /// Adds text, to the text node before `spot` if there is one.
    pub(crate) fn text(&mut self, spot: Spot, text: &str) {
        let span = self.append(text);
        let arena = &mut self.0.arena;
        match arena.previous_at(spot).map(|id| (id, arena[id].content)) {
            Some((id, Content::Text(_))) if arena[id].span.end == span.start => {
                arena[id].span.end = span.end;
            }
            Some((id, content)) if content.is_text() => self.0.extend_text(id, span, VERBATIM),
            _ => _ = arena.add(spot, Content::Text(VERBATIM), span),
        }
    }

    pub(crate) fn comment(&mut self, spot: Spot, comment: Comment<'_>) {
        let span = self.append(&comment.raw().to_str_lossy());
        self.0.arena.add(spot, Content::Comment, span);
    }

    pub(crate) fn pi(&mut self, spot: Spot, pi: Pi<'_>) {
        let span = self.append(&pi.raw().to_str_lossy());
        self.0.arena.add(spot, Content::Pi, span);
    }

    fn append(&mut self, text: &str) -> Span {
        let source = self.0.source.to_mut();
        let start = source.len() as u64;
        source.push_str(text);
        Span::new(start..source.len() as u64)
    }
}
