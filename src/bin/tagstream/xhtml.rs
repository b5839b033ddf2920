//! Noticing a page that is read as HTML, and loses its content because it was written as XHTML.

use tagstream::bstr::ByteSlice;
use tagstream::{Dialect, Options, Token, Tokenizer};

/// A page with no sign of XHTML, and no such tag this early, is not watched further.
const FIRST: usize = 16 * 1024;
const SIGNS: [&str; 3] = ["<?xml", "w3.org/1999/xhtml", "DTD XHTML"];

/// Watches for a tag such as `<script/>`, after which all the rest is that element's text.
pub struct Watcher {
    tokenizer: Option<Tokenizer>,
    /// The first bytes.
    start: Vec<u8>,
    /// The last token, if that is a start tag with a slash.
    self_closed: Option<String>,
    has_swallowed: bool,
}

impl Watcher {
    pub fn new() -> Self {
        let options = Options::new().dialect(Dialect::Whatwg).eager_text(true);
        Self {
            tokenizer: Some(Tokenizer::with_options(options)),
            start: Vec::new(),
            self_closed: None,
            has_swallowed: false,
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(FIRST - self.start.len()));
        self.start.extend_from_slice(first);
        self.tokenize(first);
        if !first.is_empty()
            && self.start.len() == FIRST
            && self.self_closed.is_none()
            && !SIGNS.iter().any(|sign| self.start.contains_str(sign))
        {
            self.tokenizer = None;
        }
        rest.chunks(FIRST).for_each(|chunk| self.tokenize(chunk));
    }

    fn tokenize(&mut self, chunk: &[u8]) {
        self.tokenizer.take_if(|tokenizer| tokenizer.feed(chunk).is_err());
        for token in self.tokenizer.iter_mut().flatten() {
            match token {
                Token::StartTag(tag) if tag.self_closing() && !tagstream::is_void(&tag.name()) => {
                    (self.self_closed, self.has_swallowed) = (Some(tag.name().into()), false)
                }
                // Anywhere else, `<` would have started a tag.
                Token::Data(data) => {
                    self.has_swallowed |=
                        self.self_closed.is_some() && data.raw().contains_str("</")
                }
                _ => (self.self_closed, self.has_swallowed) = (None, false),
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        let name =
            self.self_closed.as_ref().filter(|_| self.has_swallowed && self.tokenizer.is_some())?;
        Some(format!(
            "in HTML, <{name}/> does not close, so the rest of the page is its text; if this is XHTML, pass --xhtml"
        ))
    }
}
