//! Tokens as the insertion modes see them: names as integers, and the rest on loan.

use std::borrow::Cow;

use crate::names::Name;
use crate::token::{Characters, StartTag, Token};

#[derive(Clone, Copy)]
pub(super) enum TreeToken<'t> {
    Start(Tag<'t>),
    End(Name),
    Text(&'t Characters<'t>),
    /// A comment, or what goes wherever one would: a processing instruction, or a tag that the caller
    /// has declared self-closing.
    Comment(&'t Token<'t>),
    Doctype(&'t Token<'t>),
    Eof,
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'t> {
    pub(super) name: Name,
    pub(super) written: Option<&'t StartTag<'t>>,
}

impl<'t> Tag<'t> {
    /// A start tag that the author did not write.
    pub(super) const fn implied(name: Name) -> Self {
        Self { name, written: None }
    }

    pub(super) fn attr(self, name: &str) -> Option<Cow<'t, str>> {
        self.written?.attr(name)
    }

    pub(super) fn self_closing(self) -> bool {
        self.written.is_some_and(StartTag::self_closing)
    }

    pub(super) fn is_hidden_input(self) -> bool {
        self.name == Name::INPUT
            && self.attr("type").is_some_and(|kind| kind.eq_ignore_ascii_case("hidden"))
    }
}
