//! From each block's chance of being content to a verdict.
//!
//! The network finds where the content is. The rules here then keep it whole: to leave something out
//! from within it takes stronger evidence than to keep it.

mod chapter;
mod footnotes;
mod pictures;
mod text;
mod verdicts;

use self::verdicts::Verdicts;
use super::hints::{Hint, Hints};
use super::outline::Outline;
use super::page::{Page, prose};
use crate::tree::{Document, NodeId};

/// The hints for what an empty shell shows. Such text counts for a tenth.
const SHELL: Hints = Hints::of(&[Hint::Fallback, Hint::Footer, Hint::Menu, Hint::Overlay]);
/// Content with this much prose is as likely as not to be real.
const HALF_SURE_PROSE: f32 = 45.0;

pub(super) struct Verdict {
    /// For each block.
    pub(super) is_kept: Vec<bool>,
    /// The smallest group that holds all that is kept.
    pub(super) holder: NodeId,
    /// How much of what is kept reads as prose.
    pub(super) prose: f32,
    pub(super) confidence: f32,
}

pub(super) fn judge(
    document: &Document<'_>,
    outline: &Outline,
    page: &Page<'_>,
    chances: &[f32],
) -> Verdict {
    let mut verdicts = Verdicts::new(page, chances);
    text::keep_likely(&mut verdicts);
    if verdicts.is_kept.contains(&true) {
        if page.is_manual() {
            chapter::keep(&mut verdicts);
        }
        text::fill_gaps(&mut verdicts);
        footnotes::keep(&mut verdicts, document, outline);
        text::match_headings(&mut verdicts);
        pictures::keep(&mut verdicts, document);
        text::start_at_headline(&mut verdicts);
    }
    if !verdicts.candidates().any(|it| verdicts.is_kept[it.at]) {
        verdicts.is_kept.fill(true);
    }
    sum_up(verdicts)
}

fn sum_up(verdicts: Verdicts<'_>) -> Verdict {
    let (mut len, mut likely_len, mut amount) = (f32::MIN_POSITIVE, 0.0, 0.0);
    for it in verdicts.candidates().filter(|it| verdicts.is_kept[it.at]) {
        len += it.block.len() as f32;
        likely_len += it.chance * it.block.len() as f32;
        amount += prose(it.block) * if it.hints.all().has_any(SHELL) { 0.1 } else { 1.0 };
    }
    let confidence = (likely_len / len).sqrt() * amount / (amount + HALF_SURE_PROSE);
    let (groups, is_kept) = (verdicts.page.groups, verdicts.is_kept);
    let ends = [is_kept.iter().position(|&it| it), is_kept.iter().rposition(|&it| it)];
    let holder = groups.iter().rfind(|it| ends.iter().flatten().all(|end| it.blocks.contains(end)));
    Verdict {
        holder: holder.unwrap_or(&groups[0]).node,
        prose: amount,
        confidence: (100.0 * confidence).round() / 100.0,
        is_kept,
    }
}
