//! Making the edits that are due where a match ends.

use std::borrow::Cow;
use std::ops::Range;

use super::Editor;
use crate::rewrite::cue::End;
use crate::rewrite::edits::Removal;

/// The edits that wait for an element's end.
pub(super) struct Ending {
    pub(super) removal: Removal,
    pub(super) last: Vec<u8>,
    pub(super) after: Vec<u8>,
    /// The name, for an end tag that is to be written in place of the source's.
    pub(super) name: Cow<'static, str>,
    pub(super) replaces_end_tag: bool,
    /// Whether its text was read as raw or RCDATA, and now stands among markup.
    pub(super) escapes_text: bool,
    /// For a script or the like, what is added before and after its text.
    pub(super) around_raw_text: [String; 2],
}

impl Editor {
    /// An end tag after which its element goes on. If it cannot stay, one is written where that ends.
    pub(super) fn early_end_tag(&mut self, span: Range<u64>, slot: usize) {
        let is_dropping = self.is_dropping();
        let open = self.open.iter_mut().rfind(|open| open.slot == slot);
        if let Some(ending) = open.and_then(|open| open.ending.as_mut())
            && (is_dropping || ending.replaces_end_tag || ending.removal != Removal::Nothing)
        {
            ending.replaces_end_tag = true;
            self.out.settle();
            self.out.skip_to(span.end);
        }
    }

    pub(super) fn end_match(&mut self, span: Range<u64>, mut end: End) {
        let open = self.open.pop().unwrap_or_default();
        open.matched.iter().for_each(|&selector| self.open_counts[selector] -= 1);
        self.dropping.take_if(|dropping| *dropping == self.open.len());
        end.has_edited_tag = open.has_edited_tag;
        let (formatting, is_after_body) = (end.formatting, end.is_after_body);
        let Some(ending) = open.ending else {
            self.out.text_content = None;
            return self.pass_end(span, end);
        };
        let loses_tag = ending.removal != Removal::Nothing || ending.replaces_end_tag;
        if loses_tag || !ending.last.is_empty() {
            self.out.settle();
        } else if !ending.after.is_empty() {
            self.out.settle_formatting();
        }
        // A second `body` tag does nothing but take the parser back into the body.
        if is_after_body && ending.last.trim_ascii_start().starts_with(b"<!") {
            self.out.write(b"<body>");
        }
        self.out.write(&ending.last);
        self.out.text_content = None;
        if loses_tag {
            self.out.skip_to(span.end);
            if ending.removal == Removal::Nothing {
                self.out.owe(&["</", &ending.name, ">"]);
                self.out.settle();
            }
            formatting.into_iter().for_each(|id| self.out.sever(id));
        } else {
            self.pass_end(span, end);
            if !ending.after.is_empty() {
                self.out.settle();
            }
        }
        self.out.write(&ending.after);
    }
}
