//! Writing a document as a page that reads back as it is now.

use super::content::Content;
use super::{Document, Element, Node, NodeId};
use crate::arena::Edge;
use crate::names::Name;
use crate::serialize::{Style, Writer};

impl Document<'_> {
    /// The whole tree as a page to save or serve. The page is UTF-8, and has one `meta` that says so. An all-ASCII
    /// page with no such `meta` gains none, nor does a fragment.
    ///
    /// [`to_html`](Self::to_html) follows the standard, which leaves an old declaration as it is, and
    /// drops the doctype's ids and so can change the rendering mode. This method writes the doctype as
    /// it was, and keeps what the standard's form loses when it is parsed again: CR, and a newline
    /// at the start of `pre` or `textarea`. A document that was parsed as [XHTML](super::Options::xhtml)
    /// is written as XML.
    ///
    /// ```
    /// let doctype = r#"<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">"#;
    /// let html = format!("{doctype}<meta charset=latin1>");
    /// let page = tagstream::tree::parse(&html)?.to_html_with_doctype();
    /// assert!(page.starts_with(doctype) && page.contains(r#"<meta charset="utf-8">"#));
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn to_html_with_doctype(&self) -> String {
        let html = child(self.root(), Name::HTML);
        let head = html.and_then(|html| child(html, Name::HEAD)).or(html);
        let kept = head.and_then(first_declaration);
        let (mut writer, mut head_start) =
            (Writer::new(self.lossless_style(), String::with_capacity(self.source.len())), None);
        for edge in self.root().walk() {
            let Edge::Enter(id) = edge else {
                self.write(edge, &mut writer);
                continue;
            };
            let node = self.node(id);
            match node.as_element() {
                Some(meta) if kept == Some(id) => write_declaration(meta, &mut writer),
                Some(meta) if head.is_some() && declares_encoding(meta) => {}
                _ if matches!(self.arena[id].content, Content::Doctype) => {
                    let doctype = &self.source[self.arena[id].span.range()];
                    // One that the input's end cut off means quirks mode, as does one with no name.
                    writer.verbatim(&[if doctype.ends_with('>') { doctype } else { "<!DOCTYPE>" }]);
                }
                _ => self.write_lossless(edge, &mut writer),
            }
            if kept.is_none() && head == Some(node) {
                head_start = Some(writer.out.len());
            }
        }
        // Plain ASCII reads the same in any encoding that it could be taken for.
        if let Some(at) =
            head_start.filter(|_| !writer.out.is_ascii() || writer.out.contains('\x1B'))
        {
            let end = if self.lossless_style() == Style::Xml { "/>" } else { ">" };
            writer.out.insert_str(at, &format!(r#"<meta charset="utf-8"{end}"#));
        }
        writer.out
    }
}

fn child(parent: Node<'_>, name: Name) -> Option<Node<'_>> {
    parent.children().find(|child| child.document.arena.html_name(child.id()) == name)
}

fn declares_encoding(element: Element<'_>) -> bool {
    let is_pragma =
        || element.attr("http-equiv").is_some_and(|it| it.eq_ignore_ascii_case("content-type"));
    element.data.html_name() == Name::META && (element.attr("charset").is_some() || is_pragma())
}

/// The declaration in `head`, unless it follows a script or the like, in which a browser's prescan
/// could find another.
fn first_declaration(head: Node<'_>) -> Option<NodeId> {
    let elements = head.children().filter_map(|child| child.as_element());
    let mut early = elements.take_while(|it| it.data.name.is_void() || it.data.name == Name::TITLE);
    early.find(|&element| declares_encoding(element)).map(|meta| meta.node().id())
}

fn write_declaration(meta: Element<'_>, writer: &mut Writer) {
    let is_pragma = meta.attr("charset").is_none();
    writer.open_tag("meta");
    for attribute in meta.attrs() {
        match attribute.name() {
            "charset" => writer.attribute("charset", "utf-8"),
            "content" if is_pragma => {}
            name => writer.attribute(name, attribute.value()),
        }
    }
    if is_pragma {
        writer.attribute("content", "text/html; charset=utf-8");
    }
    writer.close_tag(Name::META);
}
