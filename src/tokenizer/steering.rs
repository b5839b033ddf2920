//! Choosing the state after a tag, which the standard leaves to the tree builder.

use super::foreign::ForeignContent;
use super::{CDATA_CONTENT_ELEMENTS, Options, RCDATA_CONTENT_ELEMENTS, State};
use crate::names::Name;
use crate::scan::{Entry, Watchlist};
use crate::token::{Dialect, StartTag, Token};

/// The start tags that can change the state under the default options.
pub(super) static WATCHLIST: Watchlist = Watchlist::new(&[
    "script",
    "style",
    "xmp",
    "iframe",
    "noembed",
    "noframes",
    "noscript",
    "plaintext",
    "textarea",
    "title",
    "svg",
    "math",
]);

#[derive(Clone, Default)]
pub(super) struct Steering {
    foreign: ForeignContent,
}

impl Steering {
    /// The tags that [`follow`](Self::follow) must see from here on, as [`Entry`] flags.
    #[inline]
    pub(super) fn attention(&self, options: &Options) -> u16 {
        if !options.self_steering {
            0
        } else if options.names.is_some() || self.foreign.is_open() {
            Entry::TAG
        } else {
            Entry::WATCHED
        }
    }

    pub(super) fn is_in_foreign_element(&self) -> bool {
        self.foreign.current_is_foreign()
    }

    /// Takes note of a tag, and returns the state that it switches to, if any.
    pub(super) fn follow(&mut self, token: Token<'_>, options: &Options) -> Option<State> {
        match (options.dialect, token) {
            (Dialect::Python, Token::StartTag(tag)) => {
                content_state(&tag, options).filter(|_| !tag.self_closing())
            }
            (Dialect::Whatwg, Token::StartTag(tag)) => {
                let is_html = self.foreign.start_tag(&tag);
                match is_html.then(|| content_state(&tag, options))?? {
                    State::RawText if tag.is("script") => Some(State::ScriptData),
                    state => Some(state),
                }
            }
            (Dialect::Whatwg, Token::EndTag(tag)) => {
                self.foreign.end_tag(&tag);
                None
            }
            _ => None,
        }
    }
}

/// The state for the content of the HTML element that `tag` opens, unless that is the data state.
fn content_state(tag: &StartTag<'_>, options: &Options) -> Option<State> {
    let Some(names) = options.names.as_deref() else {
        // The default lists, as numbers.
        return match Name::known(tag.0.input(), tag.name_range())? {
            Name::PLAINTEXT => Some(State::Plaintext),
            Name::TEXTAREA | Name::TITLE => Some(State::Rcdata),
            Name::NOSCRIPT if options.scripting => Some(State::RawText),
            name => name.holds_raw_text().then_some(State::RawText),
        };
    };
    let is_listed = |custom: Option<&[String]>, default: &[&str]| match custom {
        Some(names) => names.iter().any(|name| tag.is(name)),
        None => default.iter().any(|name| tag.raw_name().eq_ignore_ascii_case(name.as_bytes())),
    };
    if tag.is("plaintext") {
        Some(State::Plaintext)
    } else if is_listed(names.raw_text.as_deref(), CDATA_CONTENT_ELEMENTS)
        || options.scripting && tag.is("noscript")
    {
        Some(State::RawText)
    } else if is_listed(names.rcdata.as_deref(), RCDATA_CONTENT_ELEMENTS) {
        Some(State::Rcdata)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::KNOWN;

    #[test]
    fn the_default_lists_agree_with_their_numbers() {
        let listed = Options::new().raw_text_elements(CDATA_CONTENT_ELEMENTS.iter().copied());
        for name in (1..KNOWN).filter_map(|number| Name(number as u32).spelling()) {
            let html = format!("<{name}>");
            let Some(Token::StartTag(tag)) = crate::tokenize(&html).next() else {
                panic!("{html}")
            };
            assert_eq!(
                content_state(&tag, &Options::new()),
                content_state(&tag, &listed),
                "{html}"
            );
        }
    }
}
