//! Collecting the text of a block of code.

use super::Converter;
use crate::construct::Subject;
use crate::extract::markdown::blocks::Leaf;
use crate::extract::markdown::code;
use crate::extract::shown::display::{Display, Listing, Look};
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::text::lines::Lines;
use crate::names::Name;
use crate::tree::Element;

/// A block of code that is being collected.
pub(super) struct CodeBlock<'d> {
    pub(super) element: Option<Element<'d>>,
    pub(super) lines: Lines,
    /// How many elements are open in it. At 0 it has ended, but a pasted line may yet join it.
    pub(super) depth: usize,
}

impl<'d> CodeBlock<'d> {
    pub(super) fn new(element: Option<Element<'d>>) -> Self {
        Self { element, lines: Lines::new(false), depth: 0 }
    }

    /// Whether it is made of paragraphs, each of which is a line.
    pub(super) fn is_pasted_lines(&self) -> bool {
        self.element.is_some_and(|first| first.is("p"))
    }
}

impl<'d> Converter<'_, 'd> {
    /// Starts `element` if it is a block of code or in one, and returns whether it was.
    #[inline(always)]
    pub(super) fn is_taken_by_code(&mut self, element: Element<'d>, look: Look) -> bool {
        if self.code.as_ref().is_none_or(|code| code.depth == 0) {
            let name = element.html_name();
            // That is how editors put code on the clipboard.
            let is_pasted = look.display == Display::Block
                && look.font.is_monospace
                && look.inside.white_space == WhiteSpace::Keep;
            let is_block = name.is_preformatted()
                || is_pasted
                || look.inside.listing == Listing::Fragment && code::is_fragment(element);
            let is_line = name == Name::P && !self.is_in_cell && code::is_pasted_line(element);
            match self.code.as_mut().filter(|code| code.is_pasted_lines()) {
                Some(_) if is_line => {}
                Some(code) if name == Name::BR => {
                    Steps::<()>::text(&mut code.lines, "\n", WhiteSpace::Keep)
                }
                _ if (is_block || is_line) && !self.is_in_cell => {
                    self.end_code();
                    self.end_paragraph_lists();
                    self.end_heading();
                    self.code = Some(CodeBlock::new(Some(element)));
                }
                _ => self.end_code(),
            }
        }
        let Some(code) = &mut self.code else { return false };
        code.depth += 1;
        code.lines.start((), look);
        true
    }

    #[inline(always)]
    pub(super) fn end_code(&mut self) {
        if self.code.is_some() {
            self.write_code();
        }
    }

    #[cold]
    fn write_code(&mut self) {
        let Some(code) = self.code.take() else { return };
        let (is_pasted, CodeBlock { element, lines, .. }) = (code.is_pasted_lines(), code);
        let text = if is_pasted { lines.out.trim_end() } else { &lines.out };
        // Doxygen used to put one of these after each line number.
        let is_padded = element.is_some_and(code::is_fragment)
            && text.lines().all(|line| line.starts_with('\u{A0}'));
        let unpadded = is_padded.then(|| text.replacen('\u{A0}', "", 1).replace("\n\u{A0}", "\n"));
        let text = unpadded.as_deref().unwrap_or(text);
        let is_empty_on_purpose = |pre: Element<'_>| {
            pre.children().any(|code| code.is("code") && code.children().next().is_none())
        };
        if !text.trim_start().is_empty() || element.is_some_and(is_empty_on_purpose) {
            self.scratch.clear();
            let language = element.and_then(code::language).unwrap_or_default();
            code::write_fenced(text, &language, &mut self.scratch);
            self.blocks.write(Leaf::Delimited, &self.scratch);
        }
    }
}
