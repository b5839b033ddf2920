//! Noticing a page that is read as HTML, and loses content because it was written as XHTML.

use tagstream::bstr::ByteSlice;
use tagstream::{
    CDATA_CONTENT_ELEMENTS, Dialect, Options, RCDATA_CONTENT_ELEMENTS, Token, Tokenizer,
};

/// How much of a stream is kept, to tell whether a suspect tag is one or only stands in a script.
const CONTEXT: usize = 512 * 1024;
const CHUNK: usize = 16 * 1024;

/// Watches for a tag such as `<script/>`, which takes the markup after it for its text.
///
/// Few pages have anything that looks like one, and only those are tokenized.
#[derive(Default)]
pub struct Watcher {
    /// The last bytes, until there is a tokenizer.
    context: Vec<u8>,
    tokenizer: Option<Box<Tokenizer>>,
    /// The name of such a tag, while its text lasts, and whether that has been more than whitespace.
    open: Option<(String, bool)>,
    /// Whether that text has had a start tag in it, which settles the matter.
    has_swallowed: bool,
}

impl Watcher {
    /// Takes all of a page.
    pub fn read(&mut self, page: &[u8]) {
        if has_suspect(page, 0) {
            self.tokenize(page);
        }
    }

    /// Takes the next bytes of a stream.
    pub fn feed(&mut self, chunk: &[u8]) {
        if self.tokenizer.is_some() {
            return self.tokenize(chunk);
        }
        if self.context.len() > 2 * CONTEXT {
            self.context.drain(..self.context.len() - CONTEXT);
        }
        let from = self.context.len().saturating_sub(1);
        self.context.extend_from_slice(chunk);
        if has_suspect(&self.context, from) {
            let context = std::mem::take(&mut self.context);
            self.tokenize(&context);
        }
    }

    fn tokenize(&mut self, bytes: &[u8]) {
        let options = || Options::new().dialect(Dialect::Whatwg).eager_text(true);
        let tokenizer =
            self.tokenizer.get_or_insert_with(|| Tokenizer::with_options(options()).into());
        for chunk in bytes.chunks(CHUNK) {
            if self.has_swallowed || tokenizer.feed(chunk).is_err() {
                return;
            }
            for token in &mut **tokenizer {
                match (token, &mut self.open) {
                    (Token::Data(data), Some((_, has_text))) => {
                        *has_text |= !data.raw().trim_ascii().is_empty();
                        let is_tag = |pair: &[u8]| pair[0] == b'<' && pair[1].is_ascii_alphabetic();
                        self.has_swallowed |= data.raw().windows(2).any(is_tag);
                    }
                    _ if self.has_swallowed => {}
                    (Token::StartTag(tag), _)
                        if tag.self_closing() && is_suspect(&tag.raw()[1..]) =>
                    {
                        self.open = Some((tag.name().into(), false))
                    }
                    _ => self.open = None,
                }
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        let (name, _) = self.open.as_ref().filter(|(_, has_text)| *has_text)?;
        Some(format!(
            "in HTML, <{name}/> does not close, so the markup after it is its text; if this is XHTML, pass --xhtml"
        ))
    }
}

/// Whether a page with this `start` has an XML declaration and XHTML's namespace.
pub fn is_declared(start: &[u8]) -> bool {
    start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start).starts_with(b"<?xml")
        && start.contains_str("http://www.w3.org/1999/xhtml")
}

/// Whether a `/>` at or after `from` seems to end the start tag of an element that holds only text.
fn has_suspect(bytes: &[u8], from: usize) -> bool {
    // Searching no further back than this, or than the last `/>`, keeps the time linear.
    let mut searched = from.saturating_sub(CHUNK);
    bytes[from..].find_iter("/>").any(|end| {
        let before = &bytes[std::mem::replace(&mut searched, from + end)..=from + end];
        before.rfind_byte(b'<').is_some_and(|start| is_suspect(&before[start + 1..]))
    })
}

/// Whether `tag`, from its name on, is that of such an element.
fn is_suspect(tag: &[u8]) -> bool {
    let len = tag
        .iter()
        .take(16)
        .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-')
        .count();
    let mut names = CDATA_CONTENT_ELEMENTS.iter().chain(RCDATA_CONTENT_ELEMENTS);
    names.any(|name| tag[..len].eq_ignore_ascii_case(name.as_bytes()))
}
