//! Choosing the state after a tag, which the standard leaves to the tree builder.

use super::foreign::ForeignContent;
use super::{CDATA_CONTENT_ELEMENTS, Options, RCDATA_CONTENT_ELEMENTS, State};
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
    pub(super) fn attention(&self, options: &Options) -> u32 {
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
    let spelling = tag.raw_name();
    let is_listed = |custom: Option<&[String]>, default: &[&str]| match custom {
        Some(names) => names.iter().any(|name| tag.is(name)),
        None => default.iter().any(|name| spelling.eq_ignore_ascii_case(name.as_bytes())),
    };
    let names = options.names.as_deref();
    if tag.is("plaintext") {
        Some(State::Plaintext)
    } else if is_listed(names.and_then(|names| names.raw_text.as_deref()), CDATA_CONTENT_ELEMENTS)
        || options.scripting && tag.is("noscript")
    {
        Some(State::RawText)
    } else if is_listed(names.and_then(|names| names.rcdata.as_deref()), RCDATA_CONTENT_ELEMENTS) {
        Some(State::Rcdata)
    } else {
        None
    }
}
