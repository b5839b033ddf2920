//! The edited page: source that is kept, and what is written between its pieces.

use std::mem;
use std::ops::Range;

use super::implied;
use super::marker::FormattingId;
use super::tail::{Tail, ends_open};
use crate::encoding::{self, Encoder, InPlace, Then};
use crate::names::TextContent;
use crate::serialize::Style;
use crate::token::Excerpt;

/// No parser reopens as many formatting elements as this on a real page.
const MAX_SEVERED: usize = 64;

/// What the output is made in.
enum Buffer {
    /// For input that is a string, whose pieces need no validation.
    Text(String),
    Bytes(Box<InPlace>),
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[derive(Default)]
pub(super) struct Output {
    buffer: Buffer,
    /// The bytes that were taken last, unless they were lent from the input.
    taken: Vec<u8>,
    at: u64,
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
    text_content: Option<TextContent>,
    is_xhtml: bool,
}

/// Source and new content.
impl Output {
    /// The output for a string of `len` bytes.
    #[inline(always)]
    pub(super) fn of_text(len: usize, is_xhtml: bool) -> Self {
        let buffer = Buffer::Text(String::with_capacity(len + len / 16 + 64));
        Self { buffer, is_xhtml, ..Self::default() }
    }

    /// The output for chunks, in their own encoding.
    pub(super) fn of_bytes(encoding: encoding::Options, is_xhtml: bool) -> Self {
        Self { buffer: Buffer::Bytes(InPlace::new(encoding).into()), is_xhtml, ..Self::default() }
    }

    /// The offset up to which the source has been kept or left out.
    pub(super) fn offset(&self) -> u64 {
        self.at
    }

    /// Says how the element that is being written is read, if that is not as markup.
    pub(super) fn set_text_content(&mut self, content: Option<TextContent>) {
        self.text_content = content;
    }

    #[inline]
    pub(super) fn encoder(&self) -> Encoder {
        match &self.buffer {
            Buffer::Text(_) => Encoder::UTF_8,
            Buffer::Bytes(page) => page.encoder(),
        }
    }

    pub(super) fn style(&self) -> Style {
        if self.is_xhtml { Style::Xml } else { Style::Lossless }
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
        let is_open = ends_open(text) || text.ends_with(']');
        let tail = if is_open { Tail::Settled.after(text.as_bytes()) } else { Tail::Settled };
        self.resolve_deferred(text.as_bytes());
        if self.tail.runs_into(first) && !self.separate() && first.is_ascii() {
            self.push(&format!("&#{first};"));
            text = &text[1..];
        }
        self.push(text);
        (self.tail, self.is_seam) = (tail, true);
    }

    /// Writes all that is left of the source, and from now on each chunk as it comes.
    pub(super) fn pass_on(&mut self, input: Excerpt<'_>) {
        self.stop_lending(input);
        let rest = self.note_passed_on(input);
        match &mut self.buffer {
            Buffer::Text(out) => out.push_str(input.text(rest).unwrap_or_default()),
            Buffer::Bytes(page) => page.pass(input.bytes(rest)),
        }
    }

    /// Notes that the output has the rest of `input`, and returns where that stands.
    pub(super) fn note_passed_on(&mut self, input: Excerpt<'_>) -> Range<u64> {
        let rest = self.at.clamp(input.start(), input.end())..input.end();
        if !rest.is_empty() {
            self.note_tail(input.bytes(rest.clone()));
        }
        self.at = rest.end;
        rest
    }

    /// The output for input that was a string.
    pub(super) fn take_text(&mut self) -> String {
        if let Buffer::Text(text) = &mut self.buffer { mem::take(text) } else { String::new() }
    }

    /// Whether the output ends in the source, with nothing waiting to be written.
    #[inline]
    pub(super) fn is_unbroken(&self) -> bool {
        !self.is_seam && !self.must_flush && self.deferred.is_none()
    }

    /// Notes that the output now ends in `text` from the source.
    fn note_tail(&mut self, text: &[u8]) {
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
            (Tail::SquareBracket, _) if !self.is_xhtml => {}
            (Tail::Pre, _) => self.push(if self.is_xhtml { "" } else { "\n" }),
            (Tail::Slash, None) => self.push(">&lt;/"),
            (_, None) => self.push(if self.is_xhtml { "<!---->" } else { "</>" }),
            (_, Some(content)) => return content != TextContent::Rcdata,
        }
        true
    }
}

/// Bytes in and out. A chunk with no edit is lent straight from the input, which saves 5% where edits are few.
impl Output {
    /// As for [`InPlace::push`].
    pub(super) fn decode(
        &mut self,
        chunk: &[u8],
        then: Then,
        take: impl FnMut(&[u8]) -> bool,
    ) -> Result<(), &'static str> {
        let Buffer::Bytes(page) = &mut self.buffer else { return Ok(()) };
        page.push(chunk, then, take)
    }

    /// Takes a chunk that is not to be read.
    pub(super) fn keep_unread(&mut self, chunk: &[u8]) {
        if let Buffer::Bytes(page) = &mut self.buffer {
            page.keep(chunk);
        }
    }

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

    /// Call this before more is written, and before `input` goes.
    #[inline]
    pub(super) fn stop_lending(&mut self, input: Excerpt<'_>) {
        if let (false, Buffer::Bytes(page)) = (self.in_input.is_empty(), &mut self.buffer) {
            page.copy(input.bytes(mem::take(&mut self.in_input)));
        }
    }

    /// The bytes that have not been taken.
    pub(super) fn take<'o>(&'o mut self, input: Excerpt<'o>) -> &'o [u8] {
        self.taken.clear();
        match &mut self.buffer {
            Buffer::Bytes(page) if self.in_input.is_empty() => {
                mem::swap(&mut self.taken, &mut page.out);
                &self.taken
            }
            _ => input.bytes(mem::take(&mut self.in_input)),
        }
    }

    /// Gives back bytes that have just been taken.
    pub(super) fn put_back(&mut self, bytes: &[u8]) {
        if let Buffer::Bytes(page) = &mut self.buffer {
            page.out.extend(bytes);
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
