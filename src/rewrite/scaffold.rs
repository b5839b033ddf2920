//! The implied `html`, `head` and `body` tags, which are written only if nothing else implies them.
//!
//! An edit to a page's first element takes away the token that implied them. What takes its place
//! nearly always does as well, and a snippet should not gain them for nothing.

use crate::names::Name;

const TAGS: &str = "<html><head></head><body>";

/// The tag that the output lacks at one place, until it is known what follows there.
#[derive(Default)]
pub(super) struct Scaffold {
    /// `<head>` or `<body>`, either of which implies those before it.
    tag: Option<&'static str>,
    at: usize,
}

impl Scaffold {
    /// Takes the `tags` that belong at the end of `out`, unless they are other ones.
    pub(super) fn defer(&mut self, tags: &str, out: &mut Vec<u8>) -> bool {
        let last = ["<head>", "<body>"].into_iter().find(|last| tags.ends_with(last));
        let is_deferred = last.is_some() && TAGS.contains(tags);
        if is_deferred {
            self.resolve(out);
            (self.tag, self.at) = (last, out.len());
        }
        is_deferred
    }

    /// Inserts the tag into `out` if what has come after it needs that, before `out` is taken.
    pub(super) fn release(&mut self, out: &mut Vec<u8>) {
        self.resolve(out);
        self.at = 0;
    }

    fn resolve(&mut self, out: &mut Vec<u8>) {
        if let Some(tag) = self.tag.take_if(|_| out.len() > self.at)
            && !is_implied_by(&out[self.at..], tag == "<body>")
        {
            out.splice(self.at..self.at, tag.bytes());
        }
    }
}

/// Whether the first token of `markup` is sure to open the head, and also the body if that is asked.
fn is_implied_by(markup: &[u8], with_body: bool) -> bool {
    match markup {
        [b'<', rest @ ..] if rest.first().is_some_and(u8::is_ascii_alphabetic) => {
            let is_end = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
            let name = rest.split(is_end).next().unwrap_or_default();
            match Name::of(&String::from_utf8_lossy(name)) {
                Name::HTML | Name::HEAD => false,
                Name::BODY | Name::FRAMESET | Name::NOSCRIPT => !with_body,
                name => !with_body || !name.belongs_in_head(),
            }
        }
        // A reference may be a space, and higher bytes a byte order mark.
        [first, ..] => matches!(first, b'!'..=0xEE) && !matches!(first, b'<' | b'&'),
        [] => false,
    }
}
