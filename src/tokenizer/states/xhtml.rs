//! Where XML reads otherwise than HTML: the text of elements such as `script`, and a doctype.

use bstr::ByteSlice;

use super::{Attempt, Found, State};
use crate::token::Kind;

impl Attempt<'_> {
    /// Whether this is the text of an element in XHTML, which has CDATA sections and references as any
    /// other text does. What `iframe` and its kin hold is markup, and stays as it is written.
    pub(super) fn is_in_xml_text(&self, state: State) -> bool {
        let is_in = |name: &[u8]| {
            let local = self.last_start_tag.rsplit_str(":").next();
            local.is_some_and(|local| local.eq_ignore_ascii_case(name))
        };
        self.options.xhtml
            && match state {
                State::Rcdata | State::ScriptData => true,
                State::RawText => is_in(b"script") || is_in(b"style") || is_in(b"xmp"),
                _ => false,
            }
    }

    /// A doctype, with its internal subset.
    ///
    /// <https://www.w3.org/TR/xml/#NT-doctypedecl>
    pub(super) fn xml_doctype(&mut self) -> Option<Found> {
        if !self.may_rescan() {
            return None;
        }
        let len = doctype_len(self.rest).or(self.closed.then_some(self.rest.len()));
        self.postpone_rescan();
        Some(Found::new(Kind::Decl, len?))
    }
}

fn doctype_len(doctype: &[u8]) -> Option<usize> {
    let mut at = doctype.find_byteset(b"[>")?;
    if doctype[at] == b'>' {
        return Some(at + 1);
    }
    loop {
        at += doctype[at..].find_byteset(b"]<\"'")?;
        let (opener, closer): (usize, &[u8]) = match &doctype[at..] {
            [b']', rest @ ..] => return Some(at + rest.find_byte(b'>')? + 2),
            [b'<'] | [b'<', b'!'] | [b'<', b'!', b'-'] => return None,
            [b'<', b'!', b'-', b'-', ..] => (4, b"-->"),
            [b'<', b'?', ..] => (2, b"?>"),
            [b'<', b'!', ..] => (2, b""),
            // A subset that is never closed must not swallow the page.
            [b'<', ..] => return Some(at),
            quoted => (1, &quoted[..1]),
        };
        at += opener + doctype[at + opener..].find(closer)? + closer.len();
    }
}
