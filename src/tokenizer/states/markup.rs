//! What follows `<` in the data state.

use super::{Attempt, Found, Verdict};
use crate::scan::find;
use crate::token::syntax::{self, CDATA_OPEN, DOCTYPE_OPEN, PiTarget};
use crate::token::{Dialect, Kind};

/// Whether markup starts at `here`.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#tag-open-state>
pub(super) fn starts(here: &[u8]) -> Verdict {
    match here {
        b"<" | b"</" => Verdict::Undecided,
        [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..] => Verdict::Yes,
        _ => Verdict::No,
    }
}

impl Attempt<'_> {
    /// The markup at the start of `rest`.
    ///
    /// An opener that is cut short, such as `<!doc`, passes for a bogus comment. That is right at
    /// the end of input, and harmless before it: with no `>` yet, nothing is decided.
    pub(in crate::tokenizer) fn markup(&mut self) -> Option<Found> {
        let rest = self.rest;
        let is_doctype = || {
            rest.get(..DOCTYPE_OPEN.len())
                .is_some_and(|opener| opener.eq_ignore_ascii_case(DOCTYPE_OPEN))
        };
        match rest[1..] {
            [b'/', b'>', ..] => Some(Found::discarded(3)),
            [b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => self.tag(Kind::EndTag),
            [b'!', b'-', b'-', ..] => self.comment(),
            [b'!', ..] if is_doctype() && self.options.xhtml => self.xml_doctype(),
            [b'!', ..] if is_doctype() => self.until_bracket(Kind::Decl, 2, |_| true),
            [b'!', ..] if self.cdata_allowed && rest.starts_with(CDATA_OPEN) => {
                self.cdata_section(CDATA_OPEN.len())
            }
            [b'!' | b'/', ..] => self.until_bracket(Kind::Comment, 2, |_| true),
            [b'?', ..] => self.processing_instruction(),
            _ => self.tag(Kind::StartTag),
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#comment-start-state>
    fn comment(&mut self) -> Option<Found> {
        let is_xml = self.options.xhtml;
        self.until_bracket(Kind::Comment, 4, |content| match content {
            // To XML, `<!-->` only starts one.
            [] | [b'-'] => !is_xml,
            _ => matches!(content, [.., b'-', b'-'] | [.., b'-', b'-', b'!']),
        })
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#cdata-section-state>
    pub(super) fn cdata_section(&mut self, start: usize) -> Option<Found> {
        self.until_bracket(Kind::CData, start, |content| content.ends_with(b"]]"))
    }

    fn processing_instruction(&mut self) -> Option<Found> {
        // In XML it runs to `?>`. The ones that pages get wrong, such as `<?xml …>`, must not swallow them.
        let is_xml = self.options.xhtml && !self.rest.starts_with(b"<?xml");
        // Nor must `<?x>`. Looking back only to the last `>` keeps this linear.
        let is_bare = |content: &[u8]| {
            content.iter().rev().all(|&byte| byte != b'>' && !byte.is_ascii_whitespace())
        };
        let closes = |content: &[u8]| !is_xml || content.ends_with(b"?") || is_bare(content);
        let found = self.until_bracket(Kind::Pi, 2, closes)?;
        if self.options.dialect == Dialect::Python {
            return Some(found);
        }
        let markup = &self.rest[..found.len];
        Some(match syntax::pi_target(markup) {
            PiTarget::Invalid => Found::new(Kind::Comment, found.len),
            PiTarget::Valid if markup.ends_with(b">") => found,
            PiTarget::Valid | PiTarget::Unfinished => Found::discarded(found.len),
        })
    }

    /// A token whose content starts at `start`. It runs to the first `>` for which `closes` accepts
    /// the content so far, or to the end of input.
    fn until_bracket(
        &mut self,
        kind: Kind,
        start: usize,
        closes: impl Fn(&[u8]) -> bool,
    ) -> Option<Found> {
        let rest = self.rest;
        let mut at = start.max(self.progress.scanned);
        loop {
            at = find::<32>(rest, at..rest.len(), *b">");
            if at == rest.len() {
                self.progress.scanned = at;
                return self.closed.then(|| Found::new(kind, at));
            }
            if closes(&rest[start..at]) {
                return Some(Found::new(kind, at + 1));
            }
            at += 1;
        }
    }
}
