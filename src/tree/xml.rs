//! Writing the nodes of an XHTML document as XML.

use super::content::Content;
use super::{Document, Element, Node, NodeId, NodeKind};
use crate::arena::Edge;
use crate::edit::xml;
use crate::names::{Name, Namespace};
use crate::serialize::{Style, Writer};

impl Node<'_> {
    pub(super) fn to_xml(self) -> String {
        let mut writer = Writer::new(Style::Xml, String::new());
        self.walk().for_each(|edge| self.document.write_xml(edge, &mut writer));
        writer.out
    }
}

impl Document<'_> {
    /// Writes `edge` in the [style](Self::lossless_style) of this document.
    pub(super) fn write_lossless(&self, edge: Edge, writer: &mut Writer) {
        match self.lossless_style() {
            Style::Xml => self.write_xml(edge, writer),
            _ => self.write(edge, writer),
        }
    }

    /// The style in which this document reads back as it is. A sanitized one has a style of its own, and is
    /// HTML whatever it was read as.
    pub(super) fn lossless_style(&self) -> Style {
        let is_xml = self.settings.xhtml && self.style == Style::Standard;
        if is_xml { Style::Xml } else { Style::Lossless }
    }

    fn write_xml(&self, edge: Edge, writer: &mut Writer) {
        let Edge::Enter(id) = edge else { return self.write(edge, writer) };
        let (node, source) = (self.node(id), &self.source[self.arena[id].span.range()]);
        match node.kind() {
            NodeKind::Element(element) => {
                writer.open_tag(element.name());
                if self.lacks_namespace(element) {
                    writer.attribute("xmlns", element.namespace().url());
                }
                element.attrs().for_each(|attr| writer.attribute(attr.name(), attr.value()));
                writer.close_tag(element.data.html_name());
            }
            NodeKind::Text if self.is_unread_markup(id) && xml::is_well_formed(source) => {
                writer.verbatim(&[source])
            }
            NodeKind::Text => writer.text(&self.characters(id)),
            // The XML declaration can only come first, and must name the output's encoding.
            NodeKind::Comment(_)
                if source.starts_with("<?xml") && source[5..].starts_with(|it| it <= ' ') =>
            {
                if writer.out.is_empty() {
                    writer.verbatim(&["<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"]);
                }
            }
            NodeKind::Comment(_) if source.starts_with("<?") && source.ends_with("?>") => {
                writer.verbatim(&[source])
            }
            _ => self.write(edge, writer),
        }
    }

    /// Whether XML needs to be told the namespace of `element`, which has lost a prefix or never had one.
    fn lacks_namespace(&self, element: Element<'_>) -> bool {
        let outer = match (element.parent_element(), self.settings.context) {
            (Some(parent), _) => Some(parent.namespace()),
            (None, Some((namespace, _))) => Some(namespace),
            (None, None) => {
                let has_prefix = element.attrs().any(|attr| attr.value() == Namespace::Html.url());
                (!has_prefix).then_some(Namespace::Html)
            }
        };
        outer != Some(element.namespace()) && element.attr("xmlns").is_none()
    }

    /// Whether the text node `id` is the source of what XML reads as markup, and HTML does not.
    fn is_unread_markup(&self, id: NodeId) -> bool {
        let parent = self.holder(self.arena[id].parent.unwrap_or(NodeId::ROOT));
        matches!(self.arena[id].content, Content::Text(_))
            && parent.holds_raw_text(self.settings.scripting)
            && !matches!(parent, Name::SCRIPT | Name::STYLE | Name::XMP)
    }
}
