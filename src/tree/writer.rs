//! Writing nodes as HTML.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments>

use std::{fmt, io};

use super::arena::{Content, NodeId, Span};
use super::name::Name;
use super::walk::Edge;
use super::{Document, Element, Node, NodeKind};
use crate::scan::{self, Window};
use crate::unescape::Rules;

/// What may need an escape. A no-break space starts with 0xC2.
const IN_TEXT: [u8; 5] = *b"&<>\xC2\r";
const IN_VALUE: [u8; 6] = *b"&<>\xC2\r\"";
/// What may need decoding or an escape.
const IN_SOURCE: [u8; 6] = *b"&<>\xC2\r\0";

impl Node<'_> {
    /// This node and everything under it as HTML, like the DOM's `outerHTML`.
    pub fn to_html(&self) -> String {
        let mut writer = Writer::new(self.document);
        self.walk().for_each(|edge| writer.edge(edge));
        writer.out
    }

    /// Everything under this node as HTML, like the DOM's `innerHTML`.
    pub fn inner_html(&self) -> String {
        let mut writer = Writer::new(self.document);
        self.children().flat_map(|child| child.walk()).for_each(|edge| writer.edge(edge));
        writer.out
    }

    /// Writes [`to_html`](Self::to_html) to `writer`, a few KiB at a time.
    ///
    /// # Errors
    ///
    /// Fails if `writer` does.
    pub fn write_html(&self, mut writer: impl io::Write) -> io::Result<()> {
        self.write_pieces(|piece| writer.write_all(piece.as_bytes()))
    }

    fn write_pieces<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let mut writer = Writer::new(self.document);
        for edge in self.walk() {
            writer.edge(edge);
            if writer.out.len() >= 8 * 1024 {
                write(&writer.out)?;
                writer.out.clear();
            }
        }
        write(&writer.out)
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_pieces(|piece| f.write_str(piece))
    }
}

/// What the next parse would swallow if the next text started with it.
#[derive(Clone, Copy)]
enum Swallows {
    Nothing,
    ByteOrderMark,
    Newline,
}

impl Swallows {
    #[inline]
    fn start_of(self, text: &str) -> bool {
        match self {
            Self::Nothing => false,
            Self::ByteOrderMark => text.starts_with('\u{FEFF}'),
            Self::Newline => text.starts_with('\n'),
        }
    }
}

/// Writes a document's nodes in the order that it is given them.
///
/// The standard's serialization loses CR, a newline at the start of `pre`, and a leading U+FEFF,
/// when its output is parsed again. For a filtered document this writer keeps them.
pub(crate) struct Writer<'d> {
    document: &'d Document<'d>,
    pub(crate) out: String,
    swallows: Swallows,
}

impl<'d> Writer<'d> {
    pub(crate) fn new(document: &'d Document<'d>) -> Self {
        Self { document, out: String::new(), swallows: Swallows::ByteOrderMark }
    }

    #[inline(always)]
    pub(crate) fn edge(&mut self, edge: Edge) {
        match edge {
            Edge::Enter(id) => self.enter(id),
            Edge::Leave(id) => self.leave(id),
        }
    }

    #[inline]
    fn enter(&mut self, id: NodeId) {
        let node = Node::new(self.document, id);
        match node.kind() {
            NodeKind::Document => return,
            NodeKind::Element(element) => return self.start_tag(element),
            NodeKind::Text => return self.text_node(node),
            NodeKind::Comment(comment) => self.out.extend(["<!--", &comment.text(), "-->"]),
            NodeKind::Pi(pi) => self.out.extend(["<?", &pi.target(), " ", &pi.data(), "?>"]),
            NodeKind::Doctype(decl) => {
                self.out.extend(["<!DOCTYPE ", decl.doctype().name().unwrap_or_default(), ">"])
            }
        }
        self.swallows = Swallows::Nothing;
    }

    #[inline]
    fn leave(&mut self, id: NodeId) {
        if let Some(element) = Node::new(self.document, id).as_element()
            && !element.data.html_name().is_void()
        {
            self.out.push_str("</");
            self.out.push_str(element.name());
            self.out.push('>');
            self.swallows = Swallows::Nothing;
        }
    }

    fn start_tag(&mut self, element: Element<'_>) {
        self.out.push('<');
        self.out.push_str(element.name());
        // Stored attributes are all on HTML elements, so their names need no adjusting.
        if element.start_tag().is_some() {
            element.attrs().for_each(|attr| self.attribute(attr.name(), attr.value()));
        } else {
            element.stored().iter().for_each(|(name, value)| self.attribute(name, value));
        }
        self.out.push('>');
        self.swallows = match element.data.html_name() {
            Name::PRE | Name::LISTING => Swallows::Newline,
            _ => Swallows::Nothing,
        };
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.out.push(' ');
        self.out.push_str(name);
        self.out.push_str("=\"");
        self.escaped(value, IN_VALUE);
        self.out.push('"');
    }

    #[inline]
    fn text_node(&mut self, node: Node<'_>) {
        let Document { arena, source, is_filtered, .. } = self.document;
        match node.data().content {
            // A filter keeps no raw text element, whatever the text was found in.
            _ if !is_filtered && self.is_raw(node) => {
                self.out.push_str(&arena.text(node.id(), source))
            }
            Content::Text(rules) => self.source_text(node.data().span, rules),
            _ => self.text(&arena.text(node.id(), source)),
        }
    }

    fn is_raw(&self, text: Node<'_>) -> bool {
        let parent = match text.data().parent {
            Some(NodeId::ROOT) | None => self.document.context,
            Some(parent) => self.document.arena.html_name(parent),
        };
        parent.holds_raw_text(self.document.scripting)
    }

    /// Writes a span of the source as text. Most need neither decoding nor escapes, and one scan
    /// shows that.
    #[inline]
    pub(crate) fn source_text(&mut self, span: Span, rules: Rules) {
        let source = &*self.document.source;
        let text = &source[span.range()];
        if !self.swallows.start_of(text)
            && scan::find::<32>(source.as_bytes(), span.range(), IN_SOURCE) == span.range().end
        {
            self.out.push_str(text);
            self.swallows = Swallows::Nothing;
        } else {
            self.text(&rules.apply_within(Window::Text(source), span.range()));
        }
    }

    fn text(&mut self, mut text: &str) {
        if self.document.is_filtered && self.swallows.start_of(text) {
            match text.strip_prefix('\u{FEFF}') {
                Some(rest) => {
                    self.out.push_str("&#xFEFF;");
                    text = rest;
                }
                None => self.out.push('\n'),
            }
        }
        self.swallows = Swallows::Nothing;
        self.escaped(text, IN_TEXT);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#escapingString>
    #[inline]
    fn escaped<const N: usize>(&mut self, text: &str, set: [u8; N]) {
        let bytes = text.as_bytes();
        let (mut copied, mut at) = (0, 0);
        loop {
            at = scan::find::<16>(bytes, at..bytes.len(), set);
            let (len, reference) = match bytes[at..] {
                [] => break,
                [b'&', ..] => (1, "&amp;"),
                [b'<', ..] => (1, "&lt;"),
                [b'>', ..] => (1, "&gt;"),
                [b'"', ..] => (1, "&quot;"),
                [0xC2, 0xA0, ..] => (2, "&nbsp;"),
                [b'\r', ..] if self.document.is_filtered => (1, "&#13;"),
                _ => {
                    at += 1;
                    continue;
                }
            };
            self.out.push_str(&text[copied..at]);
            self.out.push_str(reference);
            at += len;
            copied = at;
        }
        self.out.push_str(&text[copied..]);
    }
}
