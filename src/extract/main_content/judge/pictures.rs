//! The rules for pictures and captions.

use std::iter;

use super::verdicts::{SUSPECT, Standing, Verdicts};
use crate::extract::main_content::hints::{self, Hint, Hints};
use crate::tree::Document;

/// How far above its caption a figure can be, and how many blocks of text it can have.
const MAX_FIGURE_LEVELS: usize = 4;
const MAX_FIGURE_TEXTS: u32 = 4;
/// The share of the text around a picture that must be kept: amid the content, and at either end of it.
const AMID_SHARE: f32 = 0.5;
const EDGE_SHARE: f32 = 0.9;

/// An article's header has no more text than this.
const MAX_HEADER_LEN: f32 = 400.0;

/// Lets a picture go with the text around it, and a caption with its picture, code or table.
pub(super) fn keep(verdicts: &mut Verdicts<'_>, document: &Document<'_>) {
    let (page, kept, figures) = (verdicts.page, verdicts.kept(), figures(verdicts));
    let (standings, mut reader) = (kept.standings(), hints::Reader::new());
    let start = page.headline.map_or(kept.span.start, |at| at.min(kept.span.start));
    let longest =
        verdicts.candidates().filter(|it| verdicts.is_kept[it.at]).max_by_key(|it| it.block.len());
    let body = longest.map(|it| &page.groups[it.family].blocks);
    for (at, block) in page.blocks.iter().enumerate() {
        let figure = figures[block.group];
        let is_text = block.len() > 0 && figure.is_none();
        if verdicts.is_kept[at] || is_text || page.scopes[block.group].is_in_landmark {
            continue;
        }
        let whole = figure.unwrap_or(block.group);
        let Standing { host, gap } = standings[whole];
        if figure.is_some() && gap.is_none() {
            verdicts.is_kept[at] = block.len() == 0 || !is_control(verdicts, block.group, whole);
            continue;
        }
        // A figure stands where its first block does, so that it gets one verdict.
        let place = figure.map_or(at, |it| page.groups[it].blocks.start);
        let captions_len = figure.map_or(0, |it| page.totals_in(it).len);
        let share = kept.share(host, captions_len);
        let is_amid = match (start..kept.span.end).contains(&place) {
            true => share >= AMID_SHARE,
            false => share >= EDGE_SHARE && host != 0 && page.scopes[host].depth > 0,
        };
        // A figure above the text, and not beside it, is in the article's header and goes as its caption does.
        let is_in_header = figure.is_some()
            && !page.is_manual()
            && body.is_some_and(|it| place < it.start)
            && kept.len.of(&(0..place)) < MAX_HEADER_LEN;
        if is_amid && !is_in_header && gap.is_none_or(|it| page.totals_in(it).len == captions_len) {
            let own = figure.is_none().then(|| page.inline_hints(document, block, &mut reader));
            let hints = page.scopes[whole].hints.all().or(own.unwrap_or(Hints::NONE));
            verdicts.is_kept[at] = !hints.without(page.scopes[host].hints.all()).has_any(SUSPECT)
                && (block.len() == 0 || !is_control(verdicts, block.group, whole));
        }
    }
}

/// Whether `group` is a part of `figure` such as a button to enlarge it.
fn is_control(verdicts: &Verdicts<'_>, group: usize, figure: usize) -> bool {
    let hints = |group: usize| verdicts.page.scopes[group].hints.all();
    hints(group).without(hints(figure)).has_any(Hints::of(&[Hint::Control, Hint::Sharing]))
}

/// For each group, the figure that it is in: the smallest group with a caption and what it is about.
fn figures(verdicts: &Verdicts<'_>) -> Vec<Option<usize>> {
    let page = verdicts.page;
    let mut figures = vec![None; page.groups.len()];
    for caption in verdicts.candidates().filter(|it| it.hints.all().has(Hint::Caption)) {
        let has_subject = |&group: &usize| {
            let totals = page.totals_in(group);
            totals.pictures > 0
                || totals.texts > 1 && !page.scopes[group].hints.all().has(Hint::Caption)
        };
        let around =
            iter::successors(Some(caption.block.group), |&it| Some(page.groups[it].parent));
        let figure = around.take(MAX_FIGURE_LEVELS).find(has_subject);
        if let Some(figure) = figure.filter(|&it| page.totals_in(it).texts <= MAX_FIGURE_TEXTS) {
            figures[figure] = Some(figure);
        }
    }
    for (at, group) in page.groups.iter().enumerate() {
        figures[at] = figures[at].or(figures[group.parent]);
    }
    figures
}
