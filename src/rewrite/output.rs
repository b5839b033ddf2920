//! The edited page: source that is kept, and what is written between its pieces.

use std::mem;
use std::ops::Range;

use super::implied;
use super::points::FormattingId;
use crate::encoding::{Encoder, InPlace};
use crate::names::TextContent;
use crate::token::Excerpt;

/// No parser reopens as many formatting elements as this on a real page.
const MAX_SEVERED: usize = 64;

/// What the output is made in.
pub(super) enum Buffer {
    /// For input that is a string, whose pieces need no validation.
    Text(String),
    Bytes(Box<InPlace>),
}

pub(super) struct Output {
    pub(super) buffer: Buffer,
    /// The offset up to which the source has been kept or left out.
    pub(super) at: u64,
    /// Source that has been kept and not copied. If there is any, it is all the output there is to take.
    in_input: Range<u64>,
    /// The tags that the next token implies. They are written if an edit comes between, or takes it away.
    pending: String,
    /// For each formatting tag in `pending`, its element, and whether it ends that.
    pending_formatting: Vec<(FormattingId, bool)>,
    /// Whether the next token would no longer imply them, although it stays.
    must_flush: bool,
    /// `<head>` or `<body>`, to be written unless what comes next implies it.
    deferred: Option<&'static str>,
    /// The formatting elements that the source will reopen but a parser of the output would not, since
    /// their tag was removed or they were given an end tag.
    severed: Vec<FormattingId>,
    tail: Tail,
    /// Whether what comes next did not follow the tail in the source.
    is_seam: bool,
    /// How the element that is being written is read, if that is not as markup.
    pub(super) text_content: Option<TextContent>,
}

/// What the output ends in, if more text could change its meaning.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Settled,
    /// `<`, or in a `title` the start of its end tag.
    Bracket,
    /// `</` as text, which it is only at the end of the input.
    Slash,
    Reference,
    CarriageReturn,
    /// Perhaps the first bytes of a character in UTF-8.
    CutOff,
    /// Perhaps the first bytes of a character in a legacy encoding.
    Malformed,
    /// A start tag after which a newline is dropped.
    Pre,
}

impl Tail {
    /// The tail once `text` has been added.
    fn after(self, text: &[u8]) -> Self {
        if text.ends_with(b">") {
            return Self::Settled;
        }
        let word = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match text[..text.len() - word] {
            [.., b'&'] | [.., b'&', b'#'] => Self::Reference,
            [.., b'<', b'/'] if word == 0 => Self::Slash,
            [.., b'<'] | [.., b'<', b'/'] => Self::Bracket,
            [] if matches!(self, Self::Reference | Self::Bracket) => self,
            [] if self == Self::Slash => Self::Bracket,
            _ if word > 0 => Self::Settled,
            [.., b'\r'] => Self::CarriageReturn,
            [.., 0x80..=0xFF] => match bstr::decode_last_utf8(text).0 {
                None => Self::CutOff,
                Some(char::REPLACEMENT_CHARACTER) => Self::Malformed,
                Some(_) => Self::Settled,
            },
            _ => Self::Settled,
        }
    }

    /// Whether text that starts with `first` would be read together with the tail.
    fn runs_into(self, first: u8) -> bool {
        match self {
            Self::Settled => false,
            Self::Bracket => !matches!(first, b'<' | b'&'),
            Self::Slash => true,
            Self::Reference => first.is_ascii_alphanumeric() || matches!(first, b'#' | b';'),
            Self::CarriageReturn => first == b'\n',
            Self::CutOff => matches!(first, 0x80..=0xBF),
            Self::Malformed => first.is_ascii_digit() || first >= 0x40,
            Self::Pre => matches!(first, b'\n' | b'\r'),
        }
    }
}

/// Whether more markup after `html` could change what its end means.
pub(super) fn ends_open(html: &str) -> bool {
    matches!(
        Tail::Settled.after(html.as_bytes()),
        Tail::Bracket | Tail::Slash | Tail::Reference | Tail::CarriageReturn
    )
}

/// Source and new content.
impl Output {
    pub(super) fn new(buffer: Buffer) -> Self {
        Self {
            buffer,
            at: 0,
            in_input: 0..0,
            pending: String::new(),
            pending_formatting: Vec::new(),
            must_flush: false,
            deferred: None,
            severed: Vec::new(),
            tail: Tail::Settled,
            is_seam: false,
            text_content: None,
        }
    }

    #[inline]
    pub(super) fn encoder(&self) -> Encoder {
        match &self.buffer {
            Buffer::Text(_) => Encoder::UTF_8,
            Buffer::Bytes(page) => page.encoder(),
        }
    }

    /// Whether more than ASCII can be written yet.
    #[inline]
    pub(super) fn knows_encoding(&self) -> bool {
        !matches!(&self.buffer, Buffer::Bytes(page) if !page.is_decided())
    }

    /// Copies the source up to `offset`.
    pub(super) fn keep_to(&mut self, offset: u64, input: Excerpt<'_>) {
        if offset > self.at {
            let text = input.bytes(self.at..offset);
            self.begin_source(text);
            self.note_tail(text);
            self.copy_to(offset, input);
        }
    }

    /// Like [`keep_to`](Self::keep_to), for an offset in a tag or at its end.
    #[inline(always)]
    pub(super) fn keep_into_tag(&mut self, offset: u64, input: Excerpt<'_>) {
        self.begin_source(input.bytes(self.at..offset));
        self.tail = Tail::Settled;
        self.copy_to(offset, input);
    }

    /// Leaves out the source up to `offset`.
    pub(super) fn skip_to(&mut self, offset: u64, input: Excerpt<'_>) {
        self.is_seam |= offset > self.at;
        self.cut_to(offset, input);
    }

    /// Writes new content, which the encoding has all of.
    pub(super) fn write(&mut self, mut text: &str) {
        let Some(first) = text.bytes().next() else { return };
        let tail =
            if ends_open(text) { Tail::Settled.after(text.as_bytes()) } else { Tail::Settled };
        self.resolve_deferred(text.as_bytes());
        if self.tail.runs_into(first) && !self.separate() && first.is_ascii() {
            self.push(&format!("&#{first};"));
            text = &text[1..];
        }
        self.push(text);
        (self.tail, self.is_seam) = (tail, true);
    }

    /// Writes all that is left of the source, and from now on each chunk as it comes.
    pub(super) fn pass(&mut self, input: Excerpt<'_>) {
        self.copy_from_input(input);
        let rest = self.at.min(input.end())..input.end();
        match &mut self.buffer {
            Buffer::Text(out) => out.push_str(input.text(rest.clone()).unwrap_or_default()),
            Buffer::Bytes(page) => page.pass(input.bytes(rest.clone())),
        }
        self.at = u64::MAX;
    }

    /// The output for input that was a string.
    pub(super) fn into_text(self) -> String {
        if let Buffer::Text(text) = self.buffer { text } else { String::new() }
    }

    #[inline]
    pub(super) fn is_passing(&self) -> bool {
        self.at == u64::MAX
    }

    /// Whether the output ends in the source, with nothing waiting to be written.
    #[inline]
    pub(super) fn is_unbroken(&self) -> bool {
        !self.is_seam && !self.must_flush && self.deferred.is_none()
    }

    /// Notes that the output now ends in `text` from the source.
    pub(super) fn note_tail(&mut self, text: &[u8]) {
        self.tail = match self.tail.after(text) {
            Tail::Malformed if !matches!(&self.buffer, Buffer::Bytes(page) if page.is_transcoded()) => {
                Tail::Settled
            }
            tail => tail,
        };
    }

    /// Notes that the tail is in a comment or raw text, where `</` starts nothing by itself.
    pub(super) fn note_literal(&mut self) {
        if self.tail == Tail::Slash {
            self.tail = Tail::Bracket;
        }
    }

    /// Notes that a start tag such as `<pre>` has just been written.
    pub(super) fn note_pre(&mut self) {
        (self.tail, self.is_seam) = (Tail::Pre, true);
    }

    /// Keeps the newline that the source has after such a tag, if it still follows one.
    pub(super) fn keep_skipped_newline(&mut self, end: u64, input: Excerpt<'_>) {
        if self.tail == Tail::Pre {
            self.tail = Tail::Settled;
            self.keep_to(end, input);
        } else {
            self.skip_to(end, input);
        }
    }

    /// Prepares for `text` from the source, which implies the pending tags by itself.
    #[inline]
    fn begin_source(&mut self, text: &[u8]) {
        if !self.is_unbroken() {
            self.mend_seam(text);
        }
        self.pending.clear();
        self.pending_formatting.clear();
    }

    fn mend_seam(&mut self, text: &[u8]) {
        if mem::take(&mut self.must_flush) {
            self.flush();
        }
        self.resolve_deferred(text);
        if mem::take(&mut self.is_seam)
            && text.first().is_some_and(|&first| self.tail.runs_into(first))
        {
            self.separate();
            self.tail = Tail::Settled;
        }
    }

    /// Keeps what follows apart from the tail, with something that a parser drops. Returns `false`
    /// if that takes a reference instead. In raw text there is no way, and the whole has been checked.
    fn separate(&mut self) -> bool {
        match (self.tail, self.text_content) {
            (Tail::Pre, _) => self.push("\n"),
            (Tail::Slash, None) => self.push(">&lt;/"),
            (_, None) => self.push("</>"),
            (_, Some(content)) => return content != TextContent::Rcdata,
        }
        true
    }
}

/// Handing bytes out. A chunk with no edit is lent straight from the input, which saves 5% where edits are few.
impl Output {
    /// Like [`keep_to`](Self::keep_to), but the output is likely to be taken next.
    pub(super) fn keep_last_to(&mut self, offset: u64, input: Excerpt<'_>) {
        match &self.buffer {
            Buffer::Bytes(page)
                if page.is_utf_8()
                    && page.out.is_empty()
                    && self.is_unbroken()
                    && offset > self.at =>
            {
                self.in_input = mem::replace(&mut self.at, offset)..offset;
                let text = input.bytes(self.in_input.clone());
                self.begin_source(text);
                self.note_tail(text);
            }
            _ => self.keep_to(offset, input),
        }
    }

    #[inline]
    pub(super) fn is_in_input(&self) -> bool {
        !self.in_input.is_empty()
    }

    /// Call this before more is written, and before `input` goes.
    pub(super) fn copy_from_input(&mut self, input: Excerpt<'_>) {
        if let (true, Buffer::Bytes(page)) = (self.is_in_input(), &mut self.buffer) {
            page.copy(input.bytes(mem::take(&mut self.in_input)));
        }
    }

    /// The bytes that have not been taken, which may move to `spare`.
    pub(super) fn take<'o>(&mut self, input: Excerpt<'o>, spare: &'o mut Vec<u8>) -> &'o [u8] {
        spare.clear();
        match &mut self.buffer {
            Buffer::Bytes(page) if self.in_input.is_empty() => {
                mem::swap(spare, &mut page.out);
                spare
            }
            _ => input.bytes(mem::take(&mut self.in_input)),
        }
    }
}

/// The inside of a tag, where nothing needs keeping apart.
impl Output {
    #[inline(always)]
    pub(super) fn copy_to(&mut self, offset: u64, input: Excerpt<'_>) {
        let span = mem::replace(&mut self.at, offset)..offset;
        match &mut self.buffer {
            // Every cut is at markup or between two characters.
            Buffer::Text(out) => out.push_str(input.text(span).unwrap_or_default()),
            Buffer::Bytes(page) => page.copy(input.bytes(span)),
        }
    }

    #[inline]
    pub(super) fn cut_to(&mut self, offset: u64, input: Excerpt<'_>) {
        if let (Buffer::Bytes(page), true) = (&mut self.buffer, offset > self.at) {
            page.skip(input.bytes(self.at..offset));
        }
        self.at = self.at.max(offset);
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.push_all([text]);
    }

    #[inline(always)]
    pub(super) fn push_all<const N: usize>(&mut self, texts: [&str; N]) {
        match &mut self.buffer {
            Buffer::Text(out) => {
                for text in texts {
                    out.push_str(text)
                }
            }
            Buffer::Bytes(page) => page.write(texts),
        }
    }
}

/// Tags that the source leaves out.
impl Output {
    pub(super) fn imply(&mut self, markup: &[&str]) {
        self.pending.extend(markup.iter().copied());
    }

    /// For a copy that the parser makes of a formatting element. One that a parser of the output would
    /// not make is written now.
    pub(super) fn imply_copy(&mut self, id: FormattingId, tag: &str) {
        self.imply(&[tag]);
        self.pending_formatting.push((id, false));
        if self.severed.contains(&id) {
            self.flush();
        }
    }

    /// For the end tag that would keep a formatting element from being reopened.
    pub(super) fn imply_formatting_end(&mut self, id: FormattingId, name: &str) {
        if !self.severed.contains(&id) {
            self.imply(&["</", name, ">"]);
            self.pending_formatting.push((id, true));
        }
    }

    /// Writes the pending tags.
    pub(super) fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let mut tags = mem::take(&mut self.pending);
        match implied::last_of(&tags) {
            Some(last) => self.deferred = Some(last),
            None => {
                self.resolve_deferred(tags.as_bytes());
                // Such markup starts with `<` or closes a comment, and so runs into nothing else.
                if self.tail == Tail::Slash {
                    self.separate();
                }
                self.push(&self.encoder().with_references(&tags));
                (self.tail, self.is_seam) = (Tail::Settled, false);
            }
        }
        tags.clear();
        self.pending = tags;
        for (id, is_end) in mem::take(&mut self.pending_formatting) {
            if is_end { self.sever(id) } else { self.rejoin(id) }
        }
    }

    /// Flushes if that keeps new content out of formatting that would otherwise reopen around it.
    pub(super) fn flush_formatting(&mut self) {
        if !self.pending_formatting.is_empty() {
            self.flush();
        }
    }

    /// Has all the tags that the next token implies written before it.
    pub(super) fn flush_later(&mut self) {
        self.must_flush = true;
    }

    /// Flushes, but stays in the body.
    pub(super) fn flush_at_end(&mut self) {
        for tag in ["</html>", "</body>"] {
            self.pending.truncate(self.pending.strip_suffix(tag).unwrap_or(&self.pending).len());
        }
        self.flush();
    }

    pub(super) fn sever(&mut self, id: FormattingId) {
        if self.severed.len() == MAX_SEVERED {
            self.severed.remove(0);
        }
        self.severed.push(id);
    }

    /// Notes that a formatting element's tag has been written again.
    pub(super) fn rejoin(&mut self, id: FormattingId) {
        self.severed.retain(|&other| other != id);
    }

    fn resolve_deferred(&mut self, next: &[u8]) {
        if let Some(tag) = self.deferred.take().filter(|tag| !implied::is_implied_by(tag, next)) {
            self.push(tag);
        }
    }
}
