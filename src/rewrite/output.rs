//! The edited page: source that is kept, and what is written between its pieces.

use std::io::Write;
use std::mem;

use super::cue::FormattingId;
use super::scaffold::Scaffold;
use crate::encoding::InPlace;
use crate::names::TextContent;

pub(super) struct Output {
    pub(super) page: InPlace,
    bytes: Vec<u8>,
    scaffold: Scaffold,
    /// The tags that the next token implies. They are written if an edit comes between, or takes it away.
    owed: String,
    /// For each formatting tag in `owed`, its element, and whether it ends that.
    owed_formatting: Vec<(FormattingId, bool)>,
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
            [.., b'<'] | [.., b'<', b'/'] => Self::Bracket,
            [] if matches!(self, Self::Reference | Self::Bracket) => self,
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
            Self::Reference => first.is_ascii_alphanumeric() || matches!(first, b'#' | b';'),
            Self::CarriageReturn => first == b'\n',
            Self::CutOff => matches!(first, 0x80..=0xBF),
            Self::Malformed => first.is_ascii_digit() || first >= 0x40,
            Self::Pre => matches!(first, b'\n' | b'\r'),
        }
    }
}

impl Output {
    /// No parser reopens as many as this on a real page, and the list must not grow with the page.
    const MAX_SEVERED: usize = 64;

    pub(super) fn new(page: InPlace) -> Self {
        Self {
            page,
            bytes: Vec::new(),
            scaffold: Scaffold::default(),
            owed: String::new(),
            owed_formatting: Vec::new(),
            severed: Vec::new(),
            tail: Tail::Settled,
            is_seam: false,
            text_content: None,
        }
    }

    /// Takes a chunk, or the end of the page. See [`InPlace::push`].
    pub(super) fn push(&mut self, chunk: Option<&[u8]>) -> Result<&[u8], &'static str> {
        self.page.push(chunk, &mut self.bytes)
    }

    /// Replaces `out` with what has been written since the last call.
    pub(super) fn take(&mut self, out: &mut Vec<u8>) {
        self.scaffold.release(&mut self.bytes);
        out.clear();
        mem::swap(out, &mut self.bytes);
    }

    /// What has been written and not taken, and then the rest of the source.
    pub(super) fn into_rest(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(self.page.rest());
        self.scaffold.release(&mut self.bytes);
        self.bytes
    }

    /// Copies the source up to `offset`.
    pub(super) fn keep_to(&mut self, offset: u64) {
        let text = self.page.text_to(offset);
        let Some(&first) = text.first() else { return };
        let must_separate = mem::take(&mut self.is_seam) && self.tail.runs_into(first);
        let tail = match if must_separate { Tail::Settled } else { self.tail }.after(text) {
            Tail::Malformed if !self.page.is_transcoded() => Tail::Settled,
            tail => tail,
        };
        self.owed.clear();
        self.owed_formatting.clear();
        if must_separate {
            self.separate();
        }
        self.tail = tail;
        self.bytes.extend_from_slice(self.page.advance(offset));
    }

    /// Leaves out the source up to `offset`.
    pub(super) fn skip_to(&mut self, offset: u64) {
        self.is_seam |= !self.page.advance(offset).is_empty();
    }

    pub(super) fn write(&mut self, mut bytes: &[u8]) {
        let Some(&first) = bytes.first() else { return };
        // New content is well formed, though in a legacy encoding it is no UTF-8.
        let tail = match Tail::Settled.after(bytes) {
            Tail::CutOff | Tail::Malformed => Tail::Settled,
            tail => tail,
        };
        if self.tail.runs_into(first) && !self.separate() && first.is_ascii() {
            // Writing to a vector cannot fail.
            let _ = write!(self.bytes, "&#{first};");
            bytes = &bytes[1..];
        }
        self.bytes.extend_from_slice(bytes);
        (self.tail, self.is_seam) = (tail, true);
    }

    /// Within a tag: copies the source up to `start`, and writes `bytes` for the rest up to `end`.
    pub(super) fn splice(&mut self, start: u64, end: u64, bytes: &[u8]) {
        self.bytes.extend_from_slice(self.page.advance(start));
        self.page.advance(end);
        self.bytes.extend_from_slice(bytes);
        self.owed.clear();
        self.owed_formatting.clear();
        (self.tail, self.is_seam) = (Tail::Settled, false);
    }

    /// Keeps what follows apart from the tail, with something that a parser drops. Returns `false`
    /// if that takes a reference instead. In raw text there is no way, and the whole has been checked.
    fn separate(&mut self) -> bool {
        match (self.tail, self.text_content) {
            (Tail::Pre, _) => self.bytes.push(b'\n'),
            (_, None) => self.bytes.extend_from_slice(b"</>"),
            (_, Some(content)) => return content != TextContent::Rcdata,
        }
        true
    }

    /// Whether the output ends in the source, with no edit after that.
    pub(super) fn is_unbroken(&self) -> bool {
        !self.is_seam
    }

    /// Notes that a start tag such as `<pre>` has just been written.
    pub(super) fn note_pre(&mut self) {
        (self.tail, self.is_seam) = (Tail::Pre, true);
    }

    /// Keeps the newline that the source has after such a tag, if it still follows one.
    pub(super) fn skipped_newline(&mut self, end: u64) {
        if self.tail == Tail::Pre {
            self.splice(end, end, b"");
        } else {
            self.skip_to(end);
        }
    }

    pub(super) fn owe(&mut self, markup: &[&str]) {
        self.owed.extend(markup.iter().copied());
    }

    /// Owes the tag of a copy that the parser makes of a formatting element. One that a parser of
    /// the output would not make is written now.
    pub(super) fn owe_copy(&mut self, id: FormattingId, tag: &str) {
        self.owe(&[tag]);
        self.owed_formatting.push((id, false));
        if self.severed.contains(&id) {
            self.settle();
        }
    }

    /// Owes the end tag that would keep a formatting element from being reopened.
    pub(super) fn owe_formatting_end(&mut self, id: FormattingId, name: &str) {
        if !self.severed.contains(&id) {
            self.owe(&["</", name, ">"]);
            self.owed_formatting.push((id, true));
        }
    }

    /// Writes the tags that are owed.
    pub(super) fn settle(&mut self) {
        if self.owed.is_empty() {
            return;
        }
        if !self.scaffold.defer(&self.owed, &mut self.bytes) {
            // Such markup starts with `<` or closes a comment, so it needs no separating.
            self.page.encoder().encode(&self.owed, &mut self.bytes);
            (self.tail, self.is_seam) = (Tail::Settled, false);
        }
        self.owed.clear();
        for (id, is_end) in mem::take(&mut self.owed_formatting) {
            if is_end { self.sever(id) } else { self.rejoin(id) }
        }
    }

    /// Settles if that keeps new content out of formatting that would otherwise reopen around it.
    pub(super) fn settle_formatting(&mut self) {
        if !self.owed_formatting.is_empty() {
            self.settle();
        }
    }

    pub(super) fn sever(&mut self, id: FormattingId) {
        if self.severed.len() == Self::MAX_SEVERED {
            self.severed.remove(0);
        }
        self.severed.push(id);
    }

    /// Notes that a formatting element's tag has been written again.
    pub(super) fn rejoin(&mut self, id: FormattingId) {
        self.severed.retain(|&other| other != id);
    }
}
