//! The view through which an element is edited.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::cue::{self, Cues, Start};
use super::edits::{Addition, Edits, Removal, Side};
use crate::construct::{Attribute, Origin, has_class};
use crate::names::Namespace;
use crate::serialize::edit::{check_attribute_name, check_element_name, toggle_class};
use crate::token::{Excerpt, StartTag};

/// An element that a selector matches, at its start tag.
///
/// Its edits are made when the rewriter moves on, and one that is refused is an error from that
/// call. A method that takes text escapes it. One with `html` in its name takes markup, which means
/// what it would as a fragment there: what it leaves open is closed.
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
pub struct Element<'r> {
    pub(super) start: &'r Start,
    pub(super) tag: Option<StartTag<'r>>,
    pub(super) content: Option<Content<'r>>,
    pub(super) edits: &'r mut Edits,
}

/// Reading.
impl<'r> Element<'r> {
    /// The name that it has in the source: in lower case, except for SVG names such as `foreignObject`.
    pub fn name(&self) -> &'r str {
        &self.start.name
    }

    /// Whether it is called `name` in the source, in any namespace and any ASCII case.
    pub fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// HTML, SVG or MathML.
    pub fn namespace(&self) -> Namespace {
        self.start.inner.namespace
    }

    /// Whether it has no start tag of its own. An edit that needs one writes it out.
    pub fn is_implied(&self) -> bool {
        self.start.origin != Origin::Written
    }

    /// Whether it matches the selector with this index.
    pub fn is_match(&self, selector: usize) -> bool {
        self.start.matched.contains(&selector)
    }

    /// The indices of all the selectors that it matches, in ascending order.
    pub fn selectors(&self) -> &'r [usize] {
        &self.start.matched
    }

    /// The decoded value of the attribute called `name`, in any ASCII case, with the edits so far.
    pub fn attr(&self, name: &str) -> Option<Cow<'r, str>> {
        match self.edits.attributes().rfind(|change| change.0.eq_ignore_ascii_case(name)) {
            Some((_, value)) => value.map(|value| value.to_owned().into()),
            None => self.tag?.attr(name),
        }
    }

    /// The attributes that it has in the source. They can be edited while this is iterated.
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'r>> + Clone + use<'r> {
        Attribute::all(self.namespace(), self.tag)
    }

    /// Whether `class` is one of the words of its `class` attribute, with the edits so far.
    pub fn has_class(&self, class: &str) -> bool {
        has_class(self.attr("class"), class)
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
        self.edits.wants_content = self.content.is_none();
        self.content
    }
}

/// Editing the tags.
impl Element<'_> {
    /// Sets an attribute where it stands, or adds it. Any repeats of it go.
    pub fn set_attr(&mut self, name: &str, value: &str) {
        let is_valid = check_attribute_name(name).or_else(|error| {
            // Whatever name the source has can be written again, since it stays as it is.
            self.tag.and_then(|tag| tag.attr(name)).map(drop).ok_or(error)
        });
        if self.edits.accept(is_valid).is_some() {
            self.edits.change_attribute(name, Some(value));
        }
    }

    /// Removes an attribute, with any repeats of it.
    pub fn remove_attr(&mut self, name: &str) {
        // An implied element has none, and is not to be written out for this.
        if self.tag.is_some() || self.edits.changes_tag() {
            self.edits.change_attribute(name, None);
        }
    }

    /// Adds a class, unless it has that.
    pub fn add_class(&mut self, class: &str) {
        self.toggle_class(class, true);
    }

    /// Removes a class, if it has that.
    pub fn remove_class(&mut self, class: &str) {
        self.toggle_class(class, false);
    }

    fn toggle_class(&mut self, class: &str, is_wanted: bool) {
        let toggled = toggle_class(self.attr("class").as_deref(), class, is_wanted);
        if let Some(value) = self.edits.accept(toggled).flatten() {
            self.edits.change_attribute("class", Some(&value));
        }
    }

    /// Gives both its tags another name. That cannot be one that would make it void, make its content
    /// text, as `script` does, or put it in another namespace.
    pub fn rename(&mut self, name: &str) {
        if self.edits.accept(check_element_name(name)).is_some() {
            self.edits.rename(name);
        }
    }

    /// Removes its tags, and keeps its content.
    pub fn unwrap(&mut self) {
        if self.edits.removal == Removal::Nothing {
            self.edits.removal = Removal::Tags;
        }
    }
}

/// Removing and adding content. The matches in content that goes are not yielded.
impl Element<'_> {
    /// Removes it with its content.
    pub fn remove(&mut self) {
        self.edits.replace(None);
    }

    /// Puts `text` in its place.
    pub fn replace_with_text(&mut self, text: &str) {
        self.edits.replace(Some(Addition::Text(text)));
    }

    /// Puts `html` in its place, like setting `outerHTML`.
    pub fn replace_with_html(&mut self, html: &str) {
        self.edits.replace(Some(Addition::Html(html)));
    }

    /// Makes `text` its whole content.
    pub fn set_text(&mut self, text: &str) {
        self.edits.set_content(Addition::Text(text));
    }

    /// Makes `html` its whole content, like setting `innerHTML`.
    pub fn set_inner_html(&mut self, html: &str) {
        self.edits.set_content(Addition::Html(html));
    }

    /// Inserts `text` just before it.
    pub fn before_text(&mut self, text: &str) {
        self.edits.add(Side::Before, Addition::Text(text));
    }

    /// Inserts `html` just before it.
    pub fn before_html(&mut self, html: &str) {
        self.edits.add(Side::Before, Addition::Html(html));
    }

    /// Inserts `text` just after it.
    pub fn after_text(&mut self, text: &str) {
        self.edits.add(Side::After, Addition::Text(text));
    }

    /// Inserts `html` just after it.
    pub fn after_html(&mut self, html: &str) {
        self.edits.add(Side::After, Addition::Html(html));
    }

    /// Inserts `text` at the start of its content.
    pub fn prepend_text(&mut self, text: &str) {
        self.edits.add(Side::First, Addition::Text(text));
    }

    /// Inserts `html` at the start of its content.
    pub fn prepend_html(&mut self, html: &str) {
        self.edits.add(Side::First, Addition::Html(html));
    }

    /// Inserts `text` at the end of its content.
    pub fn append_text(&mut self, text: &str) {
        self.edits.add(Side::Last, Addition::Text(text));
    }

    /// Inserts `html` at the end of its content.
    pub fn append_html(&mut self, html: &str) {
        self.edits.add(Side::Last, Addition::Html(html));
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}>", self.namespace().designator(), self.name())
    }
}

/// An element's content as the source has it, from [`Element::content`].
#[derive(Clone, Copy)]
pub struct Content<'r> {
    pub(super) cues: &'r Cues,
    pub(super) page: Excerpt<'r>,
}

impl<'r> Content<'r> {
    /// All the text in it, decoded, with that of any scripts and styles.
    pub fn text(&self) -> Cow<'r, str> {
        cue::text_of(self.cues.element().into_iter().flatten(), self.page)
    }

    /// The source between its tags.
    pub fn inner_html(&self) -> Cow<'r, str> {
        self.span().map_or("".into(), |span| String::from_utf8_lossy(self.page.bytes(span)))
    }

    fn span(&self) -> Option<Range<u64>> {
        let mut cues = self.cues.element()?;
        Some(cues.next()?.span.end..cues.next_back()?.span.start)
    }
}

impl fmt::Debug for Content<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Content").field(&self.inner_html()).finish()
    }
}
