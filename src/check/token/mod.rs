//! The tokenizer's errors, found by reading a token's bytes again.
//!
//! Two readers go over the bytes: one for characters that are wrong anywhere, and one for the syntax
//! of the token's kind. Each stops at its next find, so a token with a million errors needs no list.

mod characters;
mod comment;
mod doctype;
mod reference;
mod tag;
mod text;

use std::iter::FusedIterator;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Code, ParseError};
use crate::token::{Discarded, Form, Token};
use crate::tokenizer::{State, Storage, Tokenizer};
use characters::Characters;
use tag::Tag;
use text::Text;

/// An error, with offsets in its token.
#[derive(Clone, Debug)]
struct Found {
    code: Code,
    span: Range<usize>,
    /// The byte at which the standard's states notice it, which decides the order.
    noticed: usize,
    related: Option<Range<usize>>,
}

impl Found {
    /// An error that shows at the first byte of `span`.
    fn at_start(code: Code, span: Range<usize>) -> Self {
        Self { code, noticed: span.start, span, related: None }
    }

    /// An error that shows at the byte after `span`.
    fn at_end(code: Code, span: Range<usize>) -> Self {
        Self { code, noticed: span.end, span, related: None }
    }
}

/// The few errors that one step of a reader finds, in order.
type Finds = SmallVec<[Found; 2]>;

/// The reader of a token's syntax.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each tag an allocation")]
enum Syntax {
    Tag(Tag),
    Text(Text),
    Comment(Option<usize>),
    /// Nothing more is to be found.
    Done,
}

/// The errors in one token, from [`Token::errors`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TokenErrors<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) reading: Reading,
}

/// How far a token has been read. It borrows nothing, so it can go on over a copy of the bytes.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    offset: u64,
    characters: Characters,
    syntax: Syntax,
    finds: Finds,
}

impl<'a> Token<'a> {
    /// The parse errors in this token, in the order that the standard reports them.
    ///
    /// The checks assume [`Dialect::Whatwg`](crate::Dialect::Whatwg). Two errors can come after the
    /// last token; [`Tokenizer::end_error`] reports those.
    ///
    /// ```
    /// use tagstream::{Dialect, Options};
    ///
    /// let tokens = Options::new().dialect(Dialect::Whatwg).tokenize("<a b='1'c>&copy 2026");
    /// let codes: Vec<_> = tokens.flat_map(|token| token.errors()).map(|e| e.code().name()).collect();
    /// assert_eq!(
    ///     codes,
    ///     ["missing-whitespace-between-attributes", "missing-semicolon-after-character-reference"]
    /// );
    /// ```
    pub fn errors(&self) -> TokenErrors<'a> {
        let bytes: &[u8] = self.raw();
        let mut finds = Finds::new();
        let mut if_unclosed = |code, is_closed: bool| {
            finds.extend((!is_closed).then(|| Found::at_end(code, 0..bytes.len())));
            Syntax::Done
        };
        let mut allows_nul = matches!(self, Self::CData(_) | Self::Pi(_));
        let syntax = match self {
            Self::StartTag(_) | Self::EndTag(_) => Syntax::Tag(Tag::new(bytes)),
            Self::Data(data) => match (data.discarded(), data.0.form) {
                (Some(Discarded::UnfinishedTag), _) => Syntax::Tag(Tag::new(bytes)),
                (Some(Discarded::EmptyEndTag), _) => {
                    finds.push(Found::at_start(Code::MissingEndTagName, 0..bytes.len()));
                    Syntax::Done
                }
                (Some(Discarded::UnfinishedPi), _) => {
                    allows_nul = true;
                    if_unclosed(Code::EofInProcessingInstruction, false)
                }
                (None, Form::RawText) => Syntax::Done,
                (None, Form::Rcdata) => Syntax::Text(Text::default()),
                (None, _) => Syntax::Text(Text::among_tags(data.0.end == data.0.input().len())),
            },
            Self::CharRef(_) => Syntax::Text(Text::default()),
            Self::Comment(_) if bytes.starts_with(comment::OPEN) => {
                Syntax::Comment(Some(comment::OPEN.len()))
            }
            Self::Comment(_) => {
                finds.push(comment::bogus(bytes));
                Syntax::Done
            }
            Self::Decl(_) => {
                doctype::read(bytes, &mut finds);
                Syntax::Done
            }
            Self::Pi(_) => if_unclosed(Code::EofInProcessingInstruction, bytes.ends_with(b">")),
            Self::CData(cdata) => if_unclosed(Code::EofInCdata, cdata.content().end < bytes.len()),
        };
        let characters = Characters::new(bytes, allows_nul);
        let reading = Reading { offset: self.span().start, characters, syntax, finds };
        TokenErrors { bytes, reading }
    }
}

impl Reading {
    /// Reads on to the next error, if none is at hand, and returns whether there is one.
    pub(super) fn has_error(&mut self, bytes: &[u8]) -> bool {
        if self.finds.is_empty() {
            match &mut self.syntax {
                Syntax::Tag(tag) => tag.read_on(bytes, &mut self.finds),
                Syntax::Text(text) => text.read_on(bytes, &mut self.finds),
                Syntax::Comment(next) => comment::read_on(bytes, next, &mut self.finds),
                Syntax::Done => {}
            }
            if self.finds.is_empty() {
                self.syntax = Syntax::Done;
            }
        }
        !self.finds.is_empty() || self.characters.has_error()
    }

    fn next_found(&mut self, bytes: &[u8]) -> Option<Found> {
        if !self.has_error(bytes) {
            return None;
        }
        let limit = self.finds.first().map_or(usize::MAX, |found| found.noticed);
        let character = self.characters.next_before(bytes, limit);
        character.or_else(|| (!self.finds.is_empty()).then(|| self.finds.remove(0)))
    }

    pub(super) fn next_error(&mut self, bytes: &[u8]) -> Option<ParseError> {
        let Found { code, span, related, .. } = self.next_found(bytes)?;
        let in_input =
            |part: Range<usize>| self.offset + part.start as u64..self.offset + part.end as u64;
        let (span, related_span) = (in_input(span), related.map(in_input));
        Some(ParseError { code, span, related_span, detail: None })
    }
}

impl Iterator for TokenErrors<'_> {
    type Item = ParseError;

    fn next(&mut self) -> Option<ParseError> {
        self.reading.next_error(self.bytes)
    }
}

impl FusedIterator for TokenErrors<'_> {}

impl<I: Storage> Tokenizer<I> {
    /// The parse error that no token's bytes show: the input ended after `<!--` in a script, or
    /// before any byte of a CDATA section that was [open from the start](State::CdataSection).
    ///
    /// Call this once the input has ended and every token is taken. [`Token::errors`] has the other errors.
    pub fn end_error(&self) -> Option<ParseError> {
        let (offset, state, is_escaped) = self.standing();
        let code = match state {
            State::CdataSection => Code::EofInCdata,
            State::ScriptData if is_escaped => Code::EofInScriptHtmlCommentLikeText,
            _ => return None,
        };
        Some(ParseError::new(code, offset..offset))
    }
}
