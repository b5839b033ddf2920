//! The insertion modes, a file to a family.

mod after_body;
mod body;
mod body_end;
mod body_start;
mod foreign;
mod head;
mod table;
mod table_parts;
mod template;
mod xml;

pub(super) use table::is_stray;

use super::token::TreeToken;
use super::{Constructor, ParseError, Sink};
use crate::names::Name;
use crate::token::Characters;

/// <https://html.spec.whatwg.org/multipage/parsing.html#the-insertion-mode>
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    InBody,
    Text,
    InTable,
    InTableText,
    InCaption,
    InColumnGroup,
    InTableBody,
    InRow,
    InCell,
    InTemplate,
    AfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterBody,
    AfterAfterFrameset,
    /// Not the standard's: the only mode with [`nests_as_xml`](super::Settings::nests_as_xml).
    Xml,
}

/// What is left to do after a mode has seen a token.
#[must_use]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Done,
    /// Dispatch the token again.
    Reprocess,
    /// Dispatch what is left of a run of text after this many bytes.
    ReprocessAfter(usize),
}

impl<S: Sink> Constructor<S> {
    #[inline]
    pub(super) fn in_current_mode(&mut self, token: TreeToken<'_>) -> Flow {
        match self.mode {
            Mode::Initial => self.initial(token),
            Mode::BeforeHtml => self.before_html(token),
            Mode::BeforeHead => self.before_head(token),
            Mode::InHead => self.in_head(token),
            Mode::InHeadNoscript => self.in_head_noscript(token),
            Mode::AfterHead => self.after_head(token),
            Mode::InBody => self.in_body(token),
            Mode::Text => self.in_text(token),
            Mode::InTable => self.in_table(token),
            Mode::InTableText => self.in_table_text(token),
            Mode::InCaption => self.in_caption(token),
            Mode::InColumnGroup => self.in_column_group(token),
            Mode::InTableBody => self.in_table_body(token),
            Mode::InRow => self.in_row(token),
            Mode::InCell => self.in_cell(token),
            Mode::InTemplate => self.in_template(token),
            Mode::AfterBody | Mode::AfterAfterBody => self.after_body(token),
            Mode::InFrameset => self.in_frameset(token),
            Mode::AfterFrameset | Mode::AfterAfterFrameset => self.after_frameset(token),
            Mode::Xml => self.in_xml(token),
        }
    }

    fn reprocess_in(&mut self, mode: Mode) -> Flow {
        self.mode = mode;
        Flow::Reprocess
    }

    /// Hands the whitespace at the start of `text` to `handle`, and the rest to the dispatcher.
    fn take_space(
        &mut self,
        text: &Characters<'_>,
        handle: impl FnOnce(&mut Self, &Characters<'_>),
    ) -> Flow {
        let len = text.space_len();
        handle(self, &text.before(len));
        Flow::ReprocessAfter(len)
    }

    /// Drops `text` up to its first whitespace, where nothing else has a place.
    fn ignore_word(&mut self, text: &Characters<'_>) -> Flow {
        self.error(ParseError::Ignored);
        Flow::ReprocessAfter(text.word_len())
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately>
    pub(super) fn reset_insertion_mode(&mut self) {
        #[rustfmt::skip]
        const DECIDERS: &[Name] = &[
            Name::TD, Name::TH, Name::TR, Name::TBODY, Name::THEAD, Name::TFOOT, Name::CAPTION,
            Name::COLGROUP, Name::TABLE, Name::TEMPLATE, Name::HEAD, Name::BODY, Name::FRAMESET,
        ];
        let slot = if self.stack.len() > 1 { self.stack.find_any(DECIDERS) } else { None };
        let open = slot.map(|slot| self.stack[slot].name);
        let root = if self.is_fragment() { self.context } else { Name::HTML };
        self.mode = match open.unwrap_or(root) {
            _ if self.settings.nests_as_xml => Mode::Xml,
            Name::TD | Name::TH if open.is_some() => Mode::InCell,
            Name::TR => Mode::InRow,
            Name::TBODY | Name::THEAD | Name::TFOOT => Mode::InTableBody,
            Name::CAPTION => Mode::InCaption,
            Name::COLGROUP => Mode::InColumnGroup,
            Name::TABLE => Mode::InTable,
            Name::TEMPLATE => self.template_modes.last().copied().unwrap_or(Mode::InTemplate),
            Name::HEAD if open.is_some() => Mode::InHead,
            Name::FRAMESET => Mode::InFrameset,
            Name::HTML if self.head.is_none() => Mode::BeforeHead,
            Name::HTML => Mode::AfterHead,
            _ => Mode::InBody,
        };
    }
}
