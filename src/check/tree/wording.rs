//! The mistakes that tree construction shows, and how each is put to a person.

use std::ops::Range;

use crate::check::error::Detail;
use crate::check::{Code, ParseError};
use crate::names::Name;

/// The most characters of a name that a message shows.
const MAX_SHOWN: usize = 60;

/// A place that a message can speak of.
#[derive(Clone)]
pub(super) struct Mention {
    pub(super) span: Range<u64>,
    /// The name of the tag that is there.
    name: Option<String>,
    shown: String,
}

impl Mention {
    /// `opener` is `<` or `</`.
    pub(super) fn tag(opener: &str, name: &str, span: Range<u64>) -> Self {
        let start = name.chars().take(MAX_SHOWN).collect::<String>();
        let cut = if start.len() < name.len() { "…" } else { "" };
        let shown = format!("`{opener}{}{cut}>`", start.escape_debug());
        Self { span, name: Some(name.to_owned()), shown }
    }

    pub(super) fn other(what: &str, span: Range<u64>) -> Self {
        Self { span, name: None, shown: what.to_owned() }
    }
}

/// A mistake at some place. A [`Mention`] in it is the other place.
pub(super) enum Mistake {
    /// The code says it all.
    Plain(Code),
    /// This start tag has no end tag, before the mentioned token or at all.
    Unclosed(Option<Mention>),
    SelfClosing,
    AfterBody,
    /// It is moved before the mentioned table.
    Fostered(Option<Mention>),

    // Start tags and text.
    Dropped,
    Misplaced(Name),
    NestedIn(Mention),
    Repeats(Mention),

    // End tags.
    NothingToEnd(Name),
    EndedEarlyBy(Mention),
    BlockedBy(Mention),
    Mismatches(Mention),
    MisnestedWith(Mention),
}

impl Mistake {
    pub(super) fn at(self, here: Mention) -> ParseError {
        use Code::*;

        let misplaced = if here.name.is_some() { MisplacedStartTag } else { MisplacedText };
        let (code, predicate) = match &self {
            Self::Plain(code) => return ParseError::new(*code, here.span),
            Self::Unclosed(None) => (UnclosedElement, "has no end tag"),
            Self::Unclosed(Some(_)) => (UnclosedElement, "has no end tag before {}"),
            Self::SelfClosing => (
                NonVoidHtmlElementStartTagWithTrailingSolidus,
                "is not ended by `/>`, and needs an end tag",
            ),
            Self::AfterBody => (ContentAfterBody, "comes after the end of the body"),
            Self::Fostered(_) => {
                (ContentMovedOutOfTable, "is in no cell, and is moved before its table")
            }
            Self::Dropped => (misplaced, "has no place here, and is ignored"),
            Self::Misplaced(name) => (misplaced, why_misplaced(*name)),
            Self::NestedIn(_) => (misplaced, "cannot stand in {}"),
            Self::Repeats(_) => (misplaced, "comes after its element has started"),
            Self::NothingToEnd(name) if name.is_void() => {
                (StrayEndTag, "is for a void element, which has no end tag")
            }
            Self::NothingToEnd(_) => (StrayEndTag, "has no open element to end"),
            Self::EndedEarlyBy(_) => (StrayEndTag, "comes after {} has ended its element"),
            Self::BlockedBy(_) => (StrayEndTag, "cannot end its element while {} is open"),
            Self::Mismatches(_) => (MismatchedEndTag, "ends {}"),
            Self::MisnestedWith(_) => (MisnestedFormatting, "comes while {} is still open"),
        };
        let (other, related_message) = self.other_place().unzip();
        let predicate = predicate.replace("{}", other.as_ref().map_or("", |other| &other.shown));
        let (related_span, related_element) = other.map(|other| (other.span, other.name)).unzip();
        let detail = Detail {
            message: format!("{} {predicate}", here.shown),
            element: here.name,
            related_element: related_element.flatten(),
            related_message,
        };
        ParseError { code, span: here.span, related_span, detail: Some(Box::new(detail)) }
    }

    fn other_place(self) -> Option<(Mention, &'static str)> {
        Some(match self {
            Self::Unclosed(other) => (other?, "this cuts it off"),
            Self::Fostered(other) => (other?, "it goes before this"),
            Self::NestedIn(other) | Self::BlockedBy(other) | Self::MisnestedWith(other) => {
                (other, "this is still open")
            }
            Self::Repeats(other) | Self::Mismatches(other) => (other, "it starts here"),
            Self::EndedEarlyBy(other) => (other, "it cannot hold this, and ends before it"),
            _ => return None,
        })
    }
}

fn why_misplaced(name: Name) -> &'static str {
    match name {
        Name::TD | Name::TH => "needs a `<tr>` around it",
        Name::FORM | Name::INPUT => "cannot stand in a table outside a cell",
        Name::RB | Name::RP | Name::RT | Name::RTC => "belongs directly in a `<ruby>`",
        Name::IMAGE => "is read as `<img>`",
        _ if name.belongs_in_head() => "stands between the head and the body",
        _ => "is not allowed here",
    }
}
