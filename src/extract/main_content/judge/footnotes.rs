//! The rule for footnotes, which often stand apart from their text and look like small print.

use std::collections::HashSet;

use super::verdicts::Verdicts;
use crate::extract::main_content::hints::{Hint, Hints};
use crate::extract::main_content::outline::{MAX_NOTE_MARK_LEN, Outline};
use crate::tree::{Document, Node, NodeId};

/// What a link refers to is a section, and no note, past this length.
const MAX_NOTE_LEN: u32 = 2000;

/// Keeps what the marks in kept text refer to.
pub(super) fn keep(verdicts: &mut Verdicts<'_>, document: &Document<'_>, outline: &Outline) {
    let page = verdicts.page;
    let is_in_kept_text = |&&mark: &&NodeId| {
        let at = outline.blocks_of(mark).start;
        verdicts.is_kept[at] && 2 * page.blocks[at].link_len < page.blocks[at].len()
    };
    let marks = Vec::from_iter(outline.note_marks.iter().filter(is_in_kept_text).copied());
    let urls = Vec::from_iter(marks.iter().filter_map(|&it| Node::new(document, it).attr("href")));
    let ids = HashSet::<&str>::from_iter(urls.iter().filter_map(|url| url.get(1..)));
    // No note starts before this block.
    let Some(mut done) = marks.first().map(|&mark| outline.blocks_of(mark).end) else { return };

    for element in document.root().elements_in_use() {
        let mut note = outline.blocks_of(element.id());
        let Some(block) = page.blocks.get(note.start).filter(|_| note.start >= done) else {
            continue;
        };
        note.end = note.end.max(note.start + 1);
        let len = page.totals(note.clone()).len;
        // A label on a line of its own is followed by its note.
        if (1..=MAX_NOTE_MARK_LEN).contains(&len) {
            note.end = page.blocks.len().min(note.end + 1);
        }
        let is_target = |name| element.attr(name).is_some_and(|id| ids.contains(&*id));
        let hints = page.scopes[block.group].hints.all();
        if !(verdicts.is_kept[note.start] && verdicts.is_kept[note.end - 1])
            && len <= MAX_NOTE_LEN
            && !hints.has_any(Hints::of(&[Hint::Comments, Hint::Menu]))
            && (is_target("id") || is_target("name"))
        {
            done = note.end;
            verdicts.is_kept[note].fill(true);
        }
    }
    for it in verdicts.candidates().filter(|it| it.hints.all().has(Hint::Footnote)) {
        verdicts.is_kept[it.at] = true;
    }
}
