//! Choosing the state after a tag, which the standard leaves to the tree builder.

use super::foreign::ForeignContent;
use super::{Options, State};
use crate::names::{KNOWN, Name, Namespace, RAW_TEXT_ELEMENTS, RCDATA_ELEMENTS, TextContent};
use crate::scan::{Concern, Watchlist};
use crate::token::{Dialect, StartTag, Token};

/// The start tags that can change the state under the default options.
pub(super) static WATCHLIST: Watchlist = {
    let (mut names, mut len, mut index) = ([Name::NONE; KNOWN], 0, 0);
    while index < KNOWN {
        let name = Name::from_index(index);
        if name.text_content(true).is_some() || !matches!(name.namespace_in_html(), Namespace::Html)
        {
            names[len] = name;
            len += 1;
        }
        index += 1;
    }
    Watchlist::new(Name::spellings(names).split_at(len).0)
};

impl ForeignContent {
    /// The least concern that [`follow`](Self::follow) must see from here on.
    #[inline]
    pub(super) fn attention(&self, options: &Options) -> Concern {
        if options.self_steering && (options.names.is_some() || self.is_open()) {
            Concern::Tag
        } else {
            Concern::WatchedTag
        }
    }

    /// Takes note of a tag, and returns the state that it switches to, if any.
    pub(super) fn follow(&mut self, token: Token<'_>, options: &Options) -> Option<State> {
        match (options.dialect, token) {
            _ if !options.self_steering => None,
            (Dialect::Python, Token::StartTag(tag)) => {
                match content_state(&tag, options).filter(|_| !tag.self_closing())? {
                    State::ScriptData => Some(State::RawText),
                    state => Some(state),
                }
            }
            (Dialect::Whatwg, Token::StartTag(tag)) => self
                .start_tag(&tag)
                .then(|| content_state(&tag, options))?
                .filter(|_| !(options.xhtml && tag.self_closing())),
            (Dialect::Whatwg, Token::EndTag(tag)) => {
                self.end_tag(&tag);
                None
            }
            _ => None,
        }
    }
}

/// The state for the content of the HTML element that `tag` opens, unless that is the data state.
fn content_state(tag: &StartTag<'_>, options: &Options) -> Option<State> {
    let name = tag.known_name().unwrap_or(Name::NONE);
    let content = name.text_content(options.scripting);
    let Some(names) = options.names.as_deref() else { return content.map(State::for_content) };
    let is_listed = |custom: Option<&[String]>, default: &[Name]| match custom {
        Some(names) => names.iter().any(|name| tag.is(name)),
        None => name.is_in(default),
    };
    if content == Some(TextContent::Plaintext) {
        Some(State::Plaintext)
    } else if is_listed(names.raw_text.as_deref(), &RAW_TEXT_ELEMENTS)
        || options.scripting && name == Name::NOSCRIPT
    {
        Some(if name == Name::SCRIPT { State::ScriptData } else { State::RawText })
    } else {
        is_listed(names.rcdata.as_deref(), &RCDATA_ELEMENTS).then_some(State::Rcdata)
    }
}
