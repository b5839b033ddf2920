//! Start tags and end tags.

use std::borrow::Cow;
use std::ops::Range;

use bstr::BStr;

use super::attribute::{Attribute, Attributes};
#[cfg(feature = "select")]
use super::parts;
use super::parts::Splitter;
use super::{Dialect, Lexeme, syntax};
use crate::names::{Name, known_element};

/// A start tag, such as `<a href="/">` or `<br/>`. Its attributes are parsed when asked for.
///
/// ```
/// let token = tagstream::tokenize(r#"<INPUT value="R&amp;D" disabled>"#).next();
/// let Some(tagstream::Token::StartTag(tag)) = token else { unreachable!() };
/// assert!(tag.is("input"));
/// assert_eq!(tag.attr("value").unwrap(), "R&D");
/// assert_eq!(tag.attrs().map(|attr| attr.name()).collect::<Vec<_>>(), ["value", "disabled"]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StartTag<'a>(pub(crate) Lexeme<'a>);

impl<'a> StartTag<'a> {
    /// The name in lower case. It allocates only for an unusual name in another case.
    ///
    /// To `match` on it, borrow it as a `&str`:
    ///
    /// ```
    /// # use tagstream::Token;
    /// let tags = tagstream::tokenize("<A href=/tea><IMG src=tea.png><p>").filter_map(Token::as_start_tag);
    /// let urls = tags.filter_map(|tag| match &*tag.name() {
    ///     "a" | "link" => tag.attr("href"),
    ///     "img" | "script" => tag.attr("src"),
    ///     _ => None,
    /// });
    /// assert_eq!(urls.collect::<Vec<_>>(), ["/tea", "tea.png"]);
    /// ```
    #[inline(always)]
    pub fn name(&self) -> Cow<'a, str> {
        // The lookup saves 7% of decoding.
        let range = self.name_range();
        match known_element(self.0.input(), range.clone()) {
            Some(known) => Cow::Borrowed(known),
            None => self.0.fold(range),
        }
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.0.input()[self.name_range()])
    }

    /// Whether the tag is called `name`, in any ASCII case. This decodes nothing.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        has_initial(&self.0, 1, name) && self.0.dialect.is_name(self.raw_name(), name)
    }

    /// The decoded value of the first attribute called `name`, in any ASCII case.
    ///
    /// A bare attribute, like `hidden`, gives the empty string, so `None` means that there is no
    /// such attribute. [`Attribute::value`] tells bare from empty.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Cow<'a, str>> {
        for parts in Splitter::new(self.0.input(), self.0.range()) {
            let attribute = Attribute::new(self.0, parts);
            if attribute.is(name) {
                return Some(attribute.value().unwrap_or_default());
            }
        }
        None
    }

    /// Whether `class` is one of the words of its `class` attribute, in the same case.
    pub fn has_class(&self, class: &str) -> bool {
        has_class(self.attr("class"), class)
    }

    /// False only if no attribute has the text of `prefilter` in its name or value. This parses nothing.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn may_hold(&self, prefilter: crate::scan::Prefilter) -> bool {
        prefilter.may_be_in(self.0.input(), self.0.range())
    }

    /// For each of `words`, which have four letters or more: false only if the tag's source lacks it. This
    /// parses nothing.
    #[inline(always)]
    pub(crate) fn may_have_each<'w, const N: usize>(
        &self,
        words: impl Fn() -> [&'w str; N],
    ) -> [bool; N] {
        // A third of all tags are as short as `<li>` or `<span>`.
        if self.0.end - self.0.start < "<a href>".len() {
            return [false; N];
        }
        crate::scan::may_have_each(self.0.input(), self.0.range(), words)
    }

    /// False only if no attribute has `name`. Beyond ASCII, the source may spell a name otherwise.
    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn may_have(&self, name: &str) -> bool {
        name.is_empty() || !name.is_ascii() || self.find_word(name).is_some()
    }

    /// Whether an attribute has `name`, which is in lower-case letters, digits and hyphens.
    ///
    /// Looking at the first attribute alone saves 4% of the instructions of setting `rel` on `a[href]`,
    /// and finding a later one with no parsing saves a query by attribute up to 7%.
    #[cfg(feature = "select")]
    #[inline(always)]
    pub(crate) fn has(&self, name: &str) -> bool {
        parts::is_named_at(self.0.input(), self.name_range().end, name) || self.has_later(name)
    }

    #[cfg(feature = "select")]
    #[inline(never)]
    fn has_later(self, name: &str) -> bool {
        let (input, range) = (self.0.input(), self.0.range());
        self.find_word(name).map(|word| word - 1).is_some_and(|at| {
            parts::is_named_at(input, at, name) && parts::ends_attribute(input, range.start..at)
                || Splitter::new(input, range).any(|parts| Attribute::new(self.0, parts).is(name))
        })
    }

    #[cfg(feature = "select")]
    #[inline]
    fn find_word(&self, word: &str) -> Option<usize> {
        crate::scan::find_word_in(self.0.input(), self.0.start + 1..self.0.end, word.as_bytes())
    }

    /// The attributes in source order. The WHATWG dialect leaves out those that repeat a name, as a
    /// browser does. To edit the source, use [`attrs_with_repeats`](Self::attrs_with_repeats).
    #[inline]
    pub fn attrs(&self) -> Attributes<'a> {
        Attributes::new(self.0, self.0.dialect == Dialect::Python)
    }

    /// Every attribute in source order, in either dialect, even those that repeat a name.
    ///
    /// Once an attribute is cut from the source, a repeat of it takes effect. So cut every repeat too:
    ///
    /// ```
    /// use tagstream::{Dialect, Options, Token};
    ///
    /// let html = "<a onclick=a() ONCLICK=b()>";
    /// let token = Options::new().dialect(Dialect::Whatwg).tokenize(html).next();
    /// let Some(Token::StartTag(tag)) = token else { unreachable!() };
    /// assert_eq!(tag.attrs().count(), 1);
    /// let cuts: Vec<_> = tag.attrs_with_repeats().map(|attr| attr.span()).collect();
    /// assert_eq!(cuts, [3..14, 15..26]);
    /// ```
    #[inline]
    pub fn attrs_with_repeats(&self) -> Attributes<'a> {
        Attributes::new(self.0, true)
    }

    /// Whether the tag ends in `/>`, with a slash that is not part of an unquoted value.
    #[inline]
    pub fn self_closing(&self) -> bool {
        match self.0.bytes() {
            [.., b'"', b' ', b'/', b'>'] => true,
            [.., b'/', b'>'] => self.is_slash_free(),
            _ => false,
        }
    }

    /// Whether the last attribute ends before the tag's last slash.
    #[inline(never)]
    fn is_slash_free(self) -> bool {
        let last = Splitter::new(self.0.input(), self.0.range()).last();
        last.is_none_or(|last| last.at.end < self.0.end - 1)
    }

    /// The name's number, if it is a known one.
    #[inline(always)]
    pub(crate) fn known_name(&self) -> Option<Name> {
        syntax::known_tag_name(self.0.input(), self.0.start + 1)
    }

    #[inline]
    fn name_range(&self) -> Range<usize> {
        syntax::tag_name(self.0.input(), self.0.start + 1)
    }
}

/// An end tag, such as `</a>`.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::EndTag(tag)) = tokenize("</DIV >").next() else { panic!() };
/// assert!(tag.is("div") && tag.raw_name() == "DIV");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EndTag<'a>(pub(crate) Lexeme<'a>);

impl<'a> EndTag<'a> {
    /// The name in lower case. It allocates only for an unusual name in another case.
    #[inline(always)]
    pub fn name(&self) -> Cow<'a, str> {
        match known_element(self.0.input(), self.inside()) {
            Some(known) => Cow::Borrowed(known),
            None => self.0.fold(self.name_range()),
        }
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.0.input()[self.name_range()])
    }

    /// Whether the tag is called `name`, in any ASCII case. This decodes nothing.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        has_initial(&self.0, 2, name) && self.0.dialect.is_name(self.raw_name(), name)
    }

    /// The name's number, if it is a known one.
    #[inline(always)]
    pub(crate) fn known_name(&self) -> Option<Name> {
        syntax::known_tag_name(self.0.input(), self.0.start + 2)
    }

    /// True only if it has `name` and nothing else. That takes no search and no lookup.
    #[inline(always)]
    pub(crate) fn is_just(&self, name: Name) -> bool {
        let head = self.0.input().get(self.0.start + 2..).and_then(<[u8]>::first_chunk);
        head.is_some_and(|&head| name.ends_tag_at(head))
    }

    /// Nearly always this is just the name, which then needs no search. That saves 3% of decoding.
    #[inline]
    fn inside(&self) -> Range<usize> {
        self.0.start + 2..self.0.end - 1
    }

    #[inline]
    fn name_range(&self) -> Range<usize> {
        syntax::tag_name(self.0.input(), self.0.start + 2)
    }
}

/// Whether `class` is one of the words in the `value` of a `class` attribute.
pub(crate) fn has_class(value: Option<Cow<'_, str>>, class: &str) -> bool {
    value.is_some_and(|value| value.split_ascii_whitespace().any(|word| word == class))
}

/// Whether `name` may be the one at offset `at` of `tag`. A tag's name starts with an ASCII letter,
/// and that alone rules out most tags, which saves 6% of finding links.
#[inline]
fn has_initial(tag: &Lexeme<'_>, at: usize, name: &str) -> bool {
    name.bytes().next().is_some_and(|initial| initial | 0x20 == tag.input()[tag.start + at] | 0x20)
}

#[cfg(feature = "rewrite")]
#[cfg(test)]
mod tests {
    use crate::{Dialect, Options, Token};

    #[test]
    fn searching_for_an_attribute_agrees_with_parsing() {
        const PIECES: &[&str] = &[
            " rel=", " rel=", "rel", "REL", "ral", " ", "\n", "=", "=\"", "='", "\"", "x\"", "'",
            "/", ">", "\0",
        ];
        let (mut random, mut found) = (fastrand::Rng::with_seed(5), [0; 2]);
        for _ in 0..100_000 {
            let mut html = format!(
                "<a{}",
                [String::new(), format!(" {}", "y".repeat(random.usize(40..140)))]
                    [random.usize(..2)]
            );
            html.extend((0..random.usize(..8)).map(|_| PIECES[random.usize(..PIECES.len())]));
            html += &format!("\"'> rel={}", "z".repeat(random.usize(..140)));
            let token = Options::new().dialect(Dialect::Whatwg).tokenize(&html).next();
            let Some(Token::StartTag(tag)) = token else { continue };
            assert_eq!(tag.has("rel"), tag.attr("rel").is_some(), "{html:?}");
            assert!(tag.attrs().all(|attribute| tag.may_have(&attribute.name())), "{html:?}");
            found[usize::from(tag.has("rel"))] += 1;
        }
        assert!(found.iter().all(|&count| count > 10_000), "{found:?}");
    }
}
