//! Writing nodes as HTML.

use std::{fmt, io};

use super::content::Content;
use super::{Document, Element, Namespace, Node, NodeId, NodeKind};
use crate::arena::Edge;
use crate::serialize::Writer;

impl Node<'_> {
    /// This node and everything under it as HTML, like the DOM's `outerHTML`.
    pub fn to_html(&self) -> String {
        let mut writer = self.document.writer();
        self.walk().for_each(|edge| self.document.write(edge, &mut writer));
        writer.out
    }

    /// Everything under this node as HTML, like the DOM's `innerHTML`.
    pub fn inner_html(&self) -> String {
        let mut writer = self.document.writer();
        self.children()
            .flat_map(|child| child.walk())
            .for_each(|edge| self.document.write(edge, &mut writer));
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
        let mut writer = self.document.writer();
        for edge in self.walk() {
            self.document.write(edge, &mut writer);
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

impl Document<'_> {
    pub(crate) fn writer(&self) -> Writer {
        Writer::new(self.style, String::new())
    }

    #[inline]
    pub(crate) fn write(&self, edge: Edge, writer: &mut Writer) {
        match edge {
            Edge::Enter(id) => match self.node(id).kind() {
                NodeKind::Document => {}
                NodeKind::Element(element) => write_start_tag(element, writer),
                NodeKind::Text => self.write_text(id, writer),
                NodeKind::Comment(comment) => writer.comment(comment),
                NodeKind::Pi(pi) => writer.pi(pi),
                NodeKind::Doctype(decl) => writer.doctype(&decl.doctype()),
            },
            Edge::Leave(id) => {
                if let Some(element) = self.node(id).as_element() {
                    writer.end_tag(element.name(), element.data.html_name());
                }
            }
        }
    }

    #[inline]
    fn write_text(&self, id: NodeId, writer: &mut Writer) {
        let node = &self.arena[id];
        let parent = self.holder(node.parent.unwrap_or(NodeId::ROOT));
        match node.content {
            _ if parent.holds_raw_text(self.settings.scripting) => {
                match parent.spelling().filter(|_| self.settings.xhtml) {
                    Some(name) => writer.raw_text_of_xhtml(name, &self.characters(id)),
                    None => writer.verbatim(&[&self.characters(id)]),
                }
            }
            Content::Text(rules) => writer.source_text(&self.source, node.span.range(), rules),
            // An edit can leave a text node empty, and the next one must still count as the first.
            Content::StoredText(index) if self.texts[index as usize].is_empty() => {}
            _ => writer.text(&self.characters(id)),
        }
    }
}

fn write_start_tag(element: Element<'_>, writer: &mut Writer) {
    let tag = element.attribute_span().filter(|_| element.namespace() == Namespace::Html);
    let source = &element.node.document.source;
    if !tag.is_some_and(|tag| writer.copy_open_tag(element.name(), source, tag.range())) {
        writer.open_tag(element.name());
        element.attrs().for_each(|attr| writer.attribute(attr.name(), attr.value()));
    }
    writer.close_tag(element.data.html_name());
}
