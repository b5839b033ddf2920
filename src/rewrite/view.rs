//! The views through which a stream's nodes are read and edited.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::finder::Finder;
use super::marker::{Kind, Point};
use super::open::OpenMatches;
use crate::edit::{Edits, Form, Host, Identity, Lends, NodeEditor, Side};
use crate::names::Name;
use crate::stream;
use crate::token::StartTag;

/// Something to edit, from [`Rewriter::next_node`](super::Rewriter::next_node).
#[derive(Debug)]
#[non_exhaustive]
pub enum Node<'r> {
    /// An element that matches.
    Element(Element<'r>),
    /// Text anywhere in an element that matches.
    Text(TextRun<'r>),
    /// Any comment.
    Comment(Comment<'r>),
}

/// An element that a selector matches, at its start tag.
///
/// The edits are made when the rewriter moves on, and a refused edit is an error from the call that moves on.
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
pub type Element<'r> = NodeEditor<'r, OnStream>;

/// A whole run of text in a match, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub type TextRun<'r> = NodeEditor<'r, OnText>;

/// A comment anywhere in the page, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub type Comment<'r> = NodeEditor<'r, OnComment>;

#[doc(hidden)]
#[derive(Debug)]
pub enum OnStream {}

#[doc(hidden)]
#[derive(Debug)]
pub enum OnText {}

#[doc(hidden)]
#[derive(Debug)]
pub enum OnComment {}

impl Lends for OnStream {
    type View<'r> = View<'r>;
}

impl Lends for OnText {
    type View<'r> = View<'r>;
}

impl Lends for OnComment {
    type View<'r> = View<'r>;
}

impl Host for OnStream {
    #[inline(always)]
    fn identity<'r>(view: &Self::View<'r>) -> Identity<'r> {
        let element = view.element();
        let tag = match view.point.kind {
            Kind::Start { .. } => element.attribute_tag(),
            _ => Some(view.finder.input().markup(view.point.span.clone()).start_tag()),
        };
        let is_xhtml = view.finder.is_xhtml();
        Identity { name: element.name(), namespace: element.namespace(), tag, is_xhtml }
    }
}

/// The node at the front of the points.
pub struct View<'r> {
    finder: &'r Finder<'r>,
    open: &'r OpenMatches,
    point: &'r Point,
    has_content: bool,
}

impl<'r> View<'r> {
    #[inline(always)]
    pub(super) fn new(
        finder: &'r Finder<'r>,
        open: &'r OpenMatches,
        has_content: bool,
    ) -> Option<Self> {
        Some(Self { finder, open, point: finder.points().front()?, has_content })
    }

    pub(super) fn into_node(self, edits: &'r mut Edits) -> Node<'r> {
        match self.point.kind {
            Kind::Text(..) => Node::Text(NodeEditor::new(self, edits)),
            Kind::Comment => Node::Comment(NodeEditor::new(self, edits)),
            _ => Node::Element(NodeEditor::new(self, edits)),
        }
    }

    #[inline(always)]
    fn element(&self) -> stream::Element<'r> {
        self.finder.element(self.point.slot)
    }

    /// The text of a comment or a run.
    fn text(&self) -> Cow<'r, str> {
        let input = self.finder.input();
        if matches!(self.point.kind, Kind::Comment) {
            return input.markup(self.point.span.clone()).comment().text();
        }
        self.finder.points().run().fold(Cow::Borrowed(""), |all, point| all + point.text(input))
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point.kind {
            Kind::Text(..) | Kind::Comment => self.text().fmt(f),
            _ => self.element().fmt(f),
        }
    }
}

/// # On a stream
impl<'r> Element<'r> {
    /// Whether the element has no start tag of its own. An edit that needs the tag writes it out.
    pub fn is_implied(&self) -> bool {
        self.start_tag().is_none()
    }

    /// Its start tag as the source has it, unless it [is implied](Self::is_implied).
    pub fn start_tag(&self) -> Option<StartTag<'r>> {
        OnStream::identity(&self.view).tag.filter(|tag| tag.span() == self.view.point.span)
    }

    /// Where its start tag stands, in bytes of UTF-8 from the start of the stream.
    pub fn span(&self) -> Option<Range<u64>> {
        self.start_tag().map(|tag| tag.span())
    }

    /// The element's parent, grandparent and so on, as the source has them.
    pub fn ancestors(&self) -> impl Iterator<Item = stream::Element<'r>> + Clone + use<'r> {
        self.view.element().ancestors()
    }

    /// Whether it matches the selector with this index.
    pub fn is_match(&self, selector: usize) -> bool {
        self.selectors().contains(&selector)
    }

    /// The indices of all the selectors that it matches, in ascending order.
    pub fn selectors(&self) -> &'r [usize] {
        self.view.finder.selectors(self.view.point)
    }

    /// The element's whole content. The first call returns `None`: the rewriter then holds the element until
    /// its end, up to the hold limit, and yields the element again with its content.
    ///
    /// Edits from the first time are discarded, so the same code can run both times. The matches
    /// inside the element come afterwards. For code that must run once, as with a counter, use
    /// [`Rewriter::with_content`](super::Rewriter::with_content) or [`rewrite_content`](super::rewrite_content).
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
    pub fn content(&mut self) -> Option<ElementContent<'r>> {
        self.edits.wants_content = !self.view.has_content;
        self.view.has_content.then_some(ElementContent { finder: self.view.finder })
    }

    /// Writes `html` unchanged at a `side` of the element, with no check and no mending.
    ///
    /// Such markup can close the page's own elements or swallow what follows, so it must never come
    /// from a stranger. Use this for what is not HTML, like a template's directives.
    pub fn insert_unchecked_html(&mut self, side: Side, html: &str) {
        self.edits.add(side, Form::UncheckedHtml, html);
    }
}

/// An element's content as the source has it, from [`Element::content`].
#[derive(Clone, Copy)]
pub struct ElementContent<'r> {
    finder: &'r Finder<'r>,
}

impl<'r> ElementContent<'r> {
    /// All the text in the element, decoded, with the text of any scripts and styles.
    pub fn text(&self) -> Cow<'r, str> {
        let span = self.finder.content_span().unwrap_or_default();
        self.finder.points().text_in(span, self.finder.input()).into()
    }

    /// The source between the element's tags.
    pub fn inner_html(&self) -> Cow<'r, str> {
        self.finder.content_span().map_or("".into(), |span| self.finder.source(span))
    }

    /// The source of the whole element, with whichever of its tags were written.
    pub fn outer_html(&self) -> Cow<'r, str> {
        self.finder.source(self.outer_span())
    }

    /// Where [`outer_html`](Self::outer_html) stands, in bytes of UTF-8 from the start of the stream.
    pub fn outer_span(&self) -> Range<u64> {
        let (start, end) = (self.finder.points().front(), self.finder.end_span());
        start.zip(end).map_or(0..0, |(start, end)| start.span.start..end.end)
    }
}

impl fmt::Debug for ElementContent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ElementContent").field(&self.inner_html()).finish()
    }
}

/// # A run of text
impl<'r> TextRun<'r> {
    /// The text that the source has, decoded.
    pub fn text(&self) -> Cow<'r, str> {
        self.view.text()
    }

    /// Whether the text is for a person to read: not in a `script` or `style`, in HTML or in SVG, nor
    /// in other raw text such as an `iframe`'s.
    pub fn is_prose(&self) -> bool {
        let context = self.view.finder.context(self.view.point.slot, self.view.point);
        !context.holds_raw_text()
            && !matches!(context.element, Some((_, Name::SCRIPT | Name::STYLE)))
    }

    /// Whether an element around the text matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.view.open.has_match(selector)
    }

    /// Puts `text` in the place of the run.
    pub fn set_text(&mut self, text: &str) {
        self.replace_with_text(text);
    }
}

/// # A comment
impl<'r> Comment<'r> {
    /// The text that the source has between `<!--` and `-->`.
    pub fn text(&self) -> Cow<'r, str> {
        self.view.text()
    }

    /// Whether an element around the comment matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.view.open.has_match(selector)
    }

    /// Gives the comment another text. Text that would end the comment early is refused.
    pub fn set_text(&mut self, text: &str) {
        self.edits.replace(Form::Comment, text);
    }
}
