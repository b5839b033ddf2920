//! The "in body" and "text" modes. The tags of "in body" have a file each.

use super::{Flow, Mode};
use crate::construct::token::TreeToken;
use crate::construct::{Constructor, ParseError, Sink};
use crate::names::Name;
use crate::token::Characters;

impl<S: Sink> Constructor<S> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>
    #[inline(never)]
    pub(super) fn in_body(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Start(tag) => self.start_tag_in_body(tag),
            TreeToken::End(Name::HTML) => {
                self.end_tag_in_body(Name::BODY);
                if self.mode == Mode::AfterBody {
                    return Flow::Reprocess;
                }
            }
            TreeToken::End(name) => self.end_tag_in_body(name),
            TreeToken::Text(text) => self.text_in_body(text),
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) => return self.ignore(),
            TreeToken::Eof if !self.template_modes.is_empty() => return self.in_template(token),
            TreeToken::Eof => self.report_open_at_end(),
        }
        Flow::Done
    }

    #[inline(always)]
    pub(in crate::construct) fn text_in_body(&mut self, text: &Characters<'_>) {
        self.report_nul(text);
        if text.vanishes() {
            return;
        }
        self.reconstruct_formatting();
        self.insert_text(text);
        self.frameset_ok = self.frameset_ok && text.is_blank();
    }

    #[inline]
    pub(super) fn report_nul(&mut self, text: &Characters<'_>) {
        if S::HEARS_ERRORS && text.has_nul() {
            self.error(ParseError::Nul);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incdata>
    pub(super) fn in_text(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) => self.insert_text(text),
            TreeToken::End(_) => {
                self.pop_at_end_tag();
                self.mode = self.original_mode;
            }
            // The end of input, or markup from a tokenizer that steers itself and has guessed wrongly.
            _ => {
                self.error_at(ParseError::LeftOpen, self.stack.top());
                self.pop();
                return self.reprocess_in(self.original_mode);
            }
        }
        Flow::Done
    }
}
