//! Keeping apart the words that a removed element showed apart.
//!
//! A space goes in only where two things would otherwise touch. The output has no removed elements,
//! so a second cleaning adds none.

use crate::arena::Span;
use crate::names::{KNOWN, Name};
use crate::scan::Window;
use crate::unescape::Rules;

/// What was written last on the current line.
#[derive(Clone, Copy)]
enum Last {
    /// Nothing that a word could run into.
    Nothing,
    /// An element that is seen for itself, such as an image.
    Element,
    /// It is decoded only if a removed element follows.
    Text(Span, Rules),
}

/// Each method takes the name of an HTML element, or `NONE`. Those that return a `bool` say whether a
/// space must come first.
pub(super) struct Spacing<'a> {
    source: &'a str,
    last: Last,
    /// Whether a removed element has set what comes next apart from `last`.
    is_apart: bool,
}

/// Whether a browser shows the element's content apart from what is around it.
#[inline]
fn sets_apart(name: Name) -> bool {
    // The list as a table saves 2% of sanitizing.
    static TABLE: [bool; KNOWN] = {
        let (mut table, mut index) = ([false; KNOWN], 0);
        while index < KNOWN {
            let name = Name::from_index(index);
            table[index] = name.displays_as_block()
                || matches!(name, Name::BR | Name::BUTTON | Name::TD | Name::TH);
            index += 1;
        }
        table
    };
    TABLE.get(name.index()) == Some(&true)
}

impl<'a> Spacing<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, last: Last::Nothing, is_apart: false }
    }

    /// At either end of a removed element.
    #[inline]
    pub(super) fn removed(&mut self, name: Name) {
        self.is_apart |= sets_apart(name);
    }

    /// After a tag that has become text, and so stands between words itself.
    pub(super) fn escaped_tag(&mut self) {
        self.last = Last::Nothing;
    }

    #[inline]
    pub(super) fn kept_start(&mut self, name: Name) -> bool {
        if sets_apart(name) {
            self.last = Last::Nothing;
        }
        self.is_apart && self.take_gap()
    }

    #[inline]
    pub(super) fn kept_end(&mut self, name: Name) {
        if sets_apart(name) {
            self.last = Last::Nothing;
        } else if name.is_void() || name.hides_content() {
            (self.last, self.is_apart) = (Last::Element, false);
        }
    }

    #[inline]
    pub(super) fn text(&mut self, span: Span, rules: Rules) -> bool {
        let needs_space =
            self.is_apart && self.take_gap() && !self.has_space(span, rules, <[u8]>::first);
        self.last = Last::Text(span, rules);
        needs_space
    }

    /// Whether the gap needs a space on its left side's account. Either way it is then settled.
    fn take_gap(&mut self) -> bool {
        self.is_apart = false;
        match std::mem::replace(&mut self.last, Last::Nothing) {
            Last::Nothing => false,
            Last::Element => true,
            Last::Text(span, rules) => !self.has_space(span, rules, <[u8]>::last),
        }
    }

    /// Whether a text has a space at one `end`, which a reference may spell.
    fn has_space(&self, span: Span, rules: Rules, end: fn(&[u8]) -> Option<&u8>) -> bool {
        let is_space = |text: &str| end(text.as_bytes()).is_some_and(u8::is_ascii_whitespace);
        let text = &self.source[span.range()];
        is_space(text) || is_space(&rules.apply_within(Window::Text(self.source), span.range()))
    }
}
