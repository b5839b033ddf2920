//! Finding a `<meta>` declaration with our own tokenizer.
//!
//! Every declaration spells `charset`, and searching for that word is several times faster than
//! tokenizing. So the tokenizer only runs as far as the word occurs.

use encoding_rs::Encoding;

use super::{PRESCAN, label};
use crate::names::Name;
use crate::scan::find_word;
use crate::token::{Dialect, StartTag, Token};
use crate::tokenizer::{Options, Tokenizer};

const WORD: &[u8; 7] = b"charset";

#[derive(Clone, Copy, Debug)]
pub(super) struct Declaration {
    pub(super) encoding: &'static Encoding,
    /// Where it takes effect: at the end of its tag, or of the prescan if it had to wait for that.
    pub(super) end: u64,
}

fn options() -> Options {
    Options::new().dialect(Dialect::Whatwg)
}

/// The first 1,024 bytes, in which even tags inside scripts and styles count.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding>
pub(super) fn prescan(page: &[u8]) -> Option<Declaration> {
    let start = &page[..page.len().min(PRESCAN)];
    find_word(start, WORD)?;
    let mut from = 0;
    'restart: loop {
        for token in options().self_steering(false).tokenize(&start[from..]) {
            let end = from + token.span().end as usize;
            match token {
                // To the prescan, only `-->` closes a comment.
                Token::Comment(_)
                    if token.raw().starts_with(b"<!--") && token.raw().ends_with(b"--!>") =>
                {
                    from = end + memchr::memmem::find(&start[end..], b"-->")? + 3;
                    continue 'restart;
                }
                Token::StartTag(tag) if tag.is("meta") => {
                    if let Some(encoding) = prescan_rule(&tag) {
                        return Some(Declaration { encoding, end: end as u64 });
                    }
                }
                _ => {}
            }
        }
        return None;
    }
}

/// The prescan decodes no references, and a `charset` attribute has the last word even if it is wrong.
fn prescan_rule(tag: &StartTag<'_>) -> Option<&'static Encoding> {
    let raw = |name| Some(tag.attrs().find(|attr| attr.is(name))?.raw_value().unwrap_or_default());
    match raw("charset") {
        Some(charset) => label::declared(charset),
        None if raw("http-equiv")?.eq_ignore_ascii_case(b"content-type") => {
            label::from_content(raw("content")?)
        }
        None => None,
    }
}

/// A real `meta` tag, by the tree builder's rule. It counts if the prescan finds nothing.
fn real_declaration(token: Token<'_>) -> Option<Declaration> {
    let Token::StartTag(tag) = token else { return None };
    if !tag.is("meta") || find_word(tag.raw(), WORD).is_none() {
        return None;
    }
    let encoding = tag
        .attr("charset")
        .and_then(|charset| label::declared(charset.as_bytes()))
        .or_else(|| {
            tag.attr("http-equiv").filter(|pragma| pragma.eq_ignore_ascii_case("content-type"))?;
            label::from_content(tag.attr("content")?.as_bytes())
        })?;
    Some(Declaration { encoding, end: tag.span().end.max(PRESCAN as u64) })
}

/// The first declaration in a real tag.
pub(super) fn find_real(page: &[u8]) -> Option<Declaration> {
    let mut tokenizer = options().tokenize(page);
    let mut at = 0;
    loop {
        let word = at + find_word(&page[at..], WORD)?;
        let token = tokenizer.find(|token| token.span().end > word as u64)?;
        if let Some(found) = real_declaration(token) {
            return Some(found);
        }
        at = token.span().end as usize;
    }
}

/// Where the `>` of `token` is, if that is a tag with no place in a head. Text does not count, since
/// many pages have a stray character before their head.
fn body_start(token: Token<'_>) -> Option<u64> {
    let name = match token {
        Token::StartTag(tag) => tag.known_name(),
        Token::EndTag(tag) => tag.known_name(),
        _ => return None,
    };
    let is_in_head = name.is_some_and(|name| {
        name.belongs_in_head() || name.is_in(&[Name::HTML, Name::HEAD, Name::NOSCRIPT])
    });
    (!is_in_head).then(|| token.span().end - 1)
}

/// Both searches, over a stream. It also finds where the body starts.
#[derive(Clone, Debug)]
pub(super) struct Watcher {
    start: Vec<u8>,
    tokenizer: Tokenizer,
    /// How many bytes have been fed.
    len: u64,
    /// Whether the word may be among the bytes that the tokenizer holds.
    is_suspect: bool,
    /// The first declaration in a real tag.
    real: Option<Declaration>,
    body: Option<u64>,
}

impl Watcher {
    /// The most that [`feed`](Self::feed) is to be given at once, since it copies that.
    pub(super) const PIECE: usize = 32 * 1024;

    /// How many bytes may wait for the tokenizer, in the hope that they never need it. With one
    /// more piece, that stays within the documented 256 KiB.
    const BACKLOG: usize = 256 * 1024 - Self::PIECE;

    pub(super) fn new() -> Self {
        let tokenizer = Tokenizer::with_options(options().eager_text(true));
        Self { start: Vec::new(), tokenizer, len: 0, is_suspect: false, real: None, body: None }
    }

    /// The bytes that the prescan has read.
    pub(super) fn start(&self) -> &[u8] {
        &self.start
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// The declaration, if it takes effect in `chunk`. After the `last` one, nothing is waited for.
    pub(super) fn feed(&mut self, chunk: &[u8], last: bool) -> Option<Declaration> {
        self.len += chunk.len() as u64;
        let early = &chunk[..chunk.len().min(PRESCAN - self.start.len())];
        self.start.extend_from_slice(early);
        if early.contains(&b'>')
            && let Some(found) = prescan(&self.start)
        {
            // This is only for `body`, and too little to pass the hold limit.
            let _ = self.tokenizer.feed(early);
            return Some(found);
        }
        self.real = self.real.or(self.feed_tokenizer(chunk));
        self.real.filter(|real| last || real.end <= self.len)
    }

    /// Where the [body starts](body_start), if it has.
    pub(super) fn body(&mut self) -> Option<u64> {
        if self.body.is_none() {
            self.body = self.tokenizer.tokens().find_map(body_start);
        }
        self.body
    }

    fn feed_tokenizer(&mut self, chunk: &[u8]) -> Option<Declaration> {
        // Markup that is still open past the hold limit ends the search.
        self.tokenizer.feed(chunk).ok()?;
        let held = self.tokenizer.held();
        let fresh = held.len().saturating_sub(chunk.len() + WORD.len());
        self.is_suspect |= find_word(&held[fresh..], WORD).is_some();
        if !self.is_suspect && held.len() < Self::BACKLOG {
            return None;
        }
        let before = held.len();
        let found = self.tokenizer.tokens().find_map(|token| {
            self.body = self.body.or_else(|| body_start(token));
            real_declaration(token)
        });
        // A tail that is the same token as before, only longer, is not searched again.
        let held = self.tokenizer.held();
        if held.len() < before {
            self.is_suspect = find_word(held, WORD).is_some();
        }
        found
    }
}
