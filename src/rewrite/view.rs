//! The views through which a stream's nodes are read and edited.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::editor::Editor;
use super::points::{Kind, Point};
use super::reader::Reader;
use crate::edit::{Edits, ElementEditor, Form, Lends, Side};
use crate::names::Name;
use crate::stream;
use crate::token::{self, StartTag};

/// Something to edit, from [`Rewriter::next_node`](super::Rewriter::next_node).
#[derive(Debug)]
#[non_exhaustive]
pub enum Node<'r> {
    /// An element that matches.
    Element(Element<'r>),
    /// Text anywhere in such an element.
    Text(Text<'r>),
    /// Any comment.
    Comment(Comment<'r>),
}

/// An element that a selector matches, at its start tag.
///
/// Its edits are made when the rewriter moves on, and one that is refused is an error from that call.
///
/// ```
/// let links = "a[href^='http:']".parse()?;
/// let html = tagstream::rewrite::rewrite("<A class=x HREF=http://a.test>A</A>", &links, |link| {
///     let url = link.attr("href").unwrap_or_default().replacen("http:", "https:", 1);
///     link.set_attr("href", &url);
///     link.after_text(" <secure>");
/// })?;
/// assert_eq!(html, r#"<A class=x HREF="https://a.test">A</A> &lt;secure&gt;"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Element<'r> = ElementEditor<'r, OnStream>;

/// Marks an [`ElementEditor`] that a rewriter lends. Name that as [`Element`].
#[derive(Debug)]
pub enum OnStream {}

impl Lends for OnStream {
    type View<'r> = View<'r>;
}

pub struct View<'r> {
    pub(super) reader: &'r Reader<'r>,
    pub(super) point: &'r Point,
    pub(super) has_content: bool,
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(&self.point.span).finish()
    }
}

/// # On a stream
impl<'r> Element<'r> {
    /// Whether it has no start tag of its own. An edit that needs one writes it out.
    pub fn is_implied(&self) -> bool {
        self.start_tag().is_none()
    }

    /// Its start tag as the source has it, unless it [is implied](Self::is_implied).
    pub fn start_tag(&self) -> Option<StartTag<'r>> {
        self.tag.filter(|tag| tag.span() == self.view.point.span)
    }

    /// Where its start tag stands, in bytes of UTF-8 from the start of the stream.
    pub fn span(&self) -> Option<Range<u64>> {
        self.start_tag().map(|tag| tag.span())
    }

    /// Its parent, the parent of that and so on, as the source has them.
    pub fn ancestors(&self) -> impl Iterator<Item = stream::Element<'r>> + Clone + use<'r> {
        self.view.reader.element(self.view.point.slot).ancestors()
    }

    /// Whether it matches the selector with this index.
    pub fn is_match(&self, selector: usize) -> bool {
        self.selectors().contains(&selector)
    }

    /// The indices of all the selectors that it matches, in ascending order.
    pub fn selectors(&self) -> &'r [usize] {
        match &self.view.point.kind {
            Kind::RepeatedTag(selectors) => selectors,
            _ => &self.view.reader.finder().matches[self.view.point.slot].selectors,
        }
    }

    /// Its whole content. The first time, this returns `None` and asks for it: the rewriter then
    /// holds the element until it has ended, up to the hold limit, and yields it again.
    ///
    /// Only the edits of the second time are made, so the same code can run both times. The matches
    /// inside it come afterwards.
    ///
    /// ```
    /// let html = tagstream::rewrite::rewrite("<li>Tea<li><b>Sold</b> out<li>Milk", &"li".parse()?, |item| {
    ///     if item.content().is_some_and(|content| content.text() == "Sold out") {
    ///         item.remove();
    ///     }
    /// })?;
    /// assert_eq!(html, "<li>Tea</li><li>Milk");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn content(&mut self) -> Option<Content<'r>> {
        self.edits.wants_content = !self.view.has_content;
        self.view.has_content.then_some(Content { reader: self.view.reader })
    }

    /// Writes `html` at a `side` of it exactly as it is, with no check and no mending.
    ///
    /// Such markup can close the page's own elements or swallow what follows, so it must never come
    /// from a stranger. It is for what is no HTML, like a template's directives.
    pub fn insert_unchecked_html(&mut self, side: Side, html: &str) {
        self.edits.add(side, Form::UncheckedHtml, html);
    }
}

/// An element's content as the source has it, from [`Element::content`].
#[derive(Clone, Copy)]
pub struct Content<'r> {
    reader: &'r Reader<'r>,
}

impl<'r> Content<'r> {
    /// All the text in it, decoded, with that of any scripts and styles.
    pub fn text(&self) -> Cow<'r, str> {
        self.reader
            .points()
            .text_in(self.reader.content_span().unwrap_or_default(), self.reader.input())
            .into()
    }

    /// The source between its tags.
    pub fn inner_html(&self) -> Cow<'r, str> {
        self.reader.content_span().map_or("".into(), |span| self.reader.source(span))
    }

    /// The source of the whole element, with whichever of its tags were written.
    pub fn outer_html(&self) -> Cow<'r, str> {
        self.reader.source(self.outer_span())
    }

    /// Where [`outer_html`](Self::outer_html) stands, in bytes of UTF-8 from the start of the stream.
    pub fn outer_span(&self) -> Range<u64> {
        let Some(Point { span, slot, kind, .. }) = self.reader.front() else { return 0..0 };
        let end = self.reader.finder().matches.get(*slot).and_then(|found| found.end.as_ref());
        span.start
            ..end
                .filter(|_| matches!(kind, Kind::Start { .. }))
                .map_or(span.end, |end| end.end.max(span.end))
    }
}

impl fmt::Debug for Content<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Content").field(&self.inner_html()).finish()
    }
}

/// A whole run of text in a match, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub struct Text<'r> {
    pub(super) reader: &'r Reader<'r>,
    pub(super) point: &'r Point,
    pub(super) editor: &'r Editor,
    pub(super) edits: &'r mut Edits,
}

impl<'r> Text<'r> {
    /// The text that the source has, decoded.
    pub fn text(&self) -> Cow<'r, str> {
        let pieces = self.reader.points().run().map(|point| point.text(self.reader.input()));
        pieces.fold(Cow::Borrowed(""), |all, piece| all + piece)
    }

    /// Whether it is for a person to read: not in a `script` or `style`, in HTML or in SVG, nor
    /// in other raw text such as an `iframe`'s.
    pub fn is_prose(&self) -> bool {
        let context = self.reader.context(self.point.slot, self.point);
        !context.holds_raw_text()
            && !matches!(context.element, Some((_, Name::SCRIPT | Name::STYLE)))
    }

    /// Whether an element around it matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.editor.is_in_match(selector)
    }

    /// Puts `text` in its place.
    pub fn set_text(&mut self, text: &str) {
        self.edits.replace(Form::Text, text);
    }

    /// Inserts `text` just before it.
    pub fn before_text(&mut self, text: &str) {
        self.edits.add(Side::Before, Form::Text, text);
    }

    /// Inserts `html` just before it.
    pub fn before_html(&mut self, html: &str) {
        self.edits.add(Side::Before, Form::Html, html);
    }

    /// Inserts `text` just after it.
    pub fn after_text(&mut self, text: &str) {
        self.edits.add(Side::After, Form::Text, text);
    }

    /// Inserts `html` just after it.
    pub fn after_html(&mut self, html: &str) {
        self.edits.add(Side::After, Form::Html, html);
    }

    /// Puts `html` in its place.
    pub fn replace_with_html(&mut self, html: &str) {
        self.edits.replace(Form::Html, html);
    }

    /// Removes it.
    pub fn remove(&mut self) {
        self.edits.replace(Form::Text, "");
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Text").field(&self.text()).finish()
    }
}

/// A comment anywhere in the page, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub struct Comment<'r> {
    pub(super) token: token::Comment<'r>,
    pub(super) editor: &'r Editor,
    pub(super) edits: &'r mut Edits,
}

impl<'r> Comment<'r> {
    /// The text that the source has between `<!--` and `-->`.
    pub fn text(&self) -> Cow<'r, str> {
        self.token.text()
    }

    /// Whether an element around it matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.editor.is_in_match(selector)
    }

    /// Gives it another text. One that would end it early is refused.
    pub fn set_text(&mut self, text: &str) {
        self.edits.replace(Form::Comment, text);
    }

    /// Puts `text` in its place, as text of the page.
    pub fn replace_with_text(&mut self, text: &str) {
        self.edits.replace(Form::Text, text);
    }

    /// Inserts `text` just before it.
    pub fn before_text(&mut self, text: &str) {
        self.edits.add(Side::Before, Form::Text, text);
    }

    /// Inserts `html` just before it.
    pub fn before_html(&mut self, html: &str) {
        self.edits.add(Side::Before, Form::Html, html);
    }

    /// Inserts `text` just after it.
    pub fn after_text(&mut self, text: &str) {
        self.edits.add(Side::After, Form::Text, text);
    }

    /// Inserts `html` just after it.
    pub fn after_html(&mut self, html: &str) {
        self.edits.add(Side::After, Form::Html, html);
    }

    /// Puts `html` in its place.
    pub fn replace_with_html(&mut self, html: &str) {
        self.edits.replace(Form::Html, html);
    }

    /// Removes it.
    pub fn remove(&mut self) {
        self.edits.replace(Form::Text, "");
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comment").field(&self.text()).finish()
    }
}
