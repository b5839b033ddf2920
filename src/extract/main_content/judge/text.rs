//! The rules for running text and its headings.

use super::verdicts::{SUSPECT, Scored, Verdicts};
use crate::extract::main_content::hints::{Hint, Hints};
use crate::extract::main_content::letters::Ending;
use crate::extract::main_content::outline::Kind;
use crate::extract::main_content::page::{Page, SURROUNDINGS, prose};

const WIDGETS: Hints = {
    use Hint::*;
    Hints::of(&[Menu, Footer, Overlay, Appeal, Sharing, Advert])
};
/// The chance that overrules one of those hints.
const WIDGET_CHANCE: f32 = 0.85;
/// A gap is within the content if this much of the text around it is kept.
const DENSE_SHARE: f32 = 0.6;
/// The chance that a block in a gap needs: if something speaks against it, and if it is among links or a heading.
const SUSPECT_CHANCE: f32 = 0.3;
const LEAST_CHANCE: f32 = 0.05;
/// With this much prose, a sentence is one however many links it has.
const SENTENCE_PROSE: f32 = 20.0;
/// The chance that a heading needs: above the content's first text, and to stay with nothing under it.
const OPENING_CHANCE: f32 = 0.15;
const ORPHAN_CHANCE: f32 = 0.7;
/// What comes before the headline is a scrap up to this length, and this share of the content.
const MAX_SCRAP_LEN: f32 = 400.0;
const MAX_SCRAP_SHARE: f32 = 0.25;

/// Keeps the blocks that raise the F1 score to be expected, which are those with a chance of over half that
/// score. So a doubtful page keeps its likeliest blocks.
pub(super) fn keep_likely(verdicts: &mut Verdicts<'_>) {
    let half_score = |least: f32| {
        let (mut right, mut kept, mut wanted) = (0.0, 0.0, f32::MIN_POSITIVE);
        for it in verdicts.candidates() {
            let len = it.block.len() as f32;
            wanted += it.chance * len;
            if it.chance >= least {
                (right, kept) = (right + it.chance * len, kept + len);
            }
        }
        right / (kept + wanted)
    };
    let least = (0..3).fold(0.0, |least, _| half_score(least));
    for it in verdicts.candidates() {
        let is_notice = it.hints.narrow.or(it.hints.middle).has(Hint::Fallback);
        verdicts.is_kept[it.at] =
            it.chance >= least && !is_notice && !is_widget(verdicts.page, &it);
    }
}

/// Whether the block is in a small box whose markup leaves little doubt. On a page with little else, the
/// network takes too much for content.
fn is_widget(page: &Page<'_>, it: &Scored<'_>) -> bool {
    it.chance < WIDGET_CHANCE && it.hints.narrow.among(telling_hints(page, it)).has_any(WIDGETS)
}

/// Keeps what is within the content, unless it is both unlikely and marked as something else.
pub(super) fn fill_gaps(verdicts: &mut Verdicts<'_>) {
    let (page, kept) = (verdicts.page, verdicts.kept());
    let standings = kept.standings();
    for it in verdicts.candidates() {
        let standing = standings[it.block.group];
        let gap = standing.gap.map_or(page.totals(it.at..it.at + 1), |gap| page.totals_in(gap));
        // A table may well be longer than the text that it stands in.
        let aside_len = if it.block.is_whole() && gap.texts == 1 { gap.len } else { 0 };
        if verdicts.is_kept[it.at] || kept.share(standing.host, aside_len) < DENSE_SHARE {
            continue;
        }
        let hints = telling_hints(page, &it).without(page.scopes[standing.host].hints.all());
        // An `aside` with no links is a writer's own remark.
        let hints = hints.without(Hints::from_iter((gap.link_len == 0).then_some(Hint::Sidebar)));
        let is_sentence = it.block.ending == Ending::Sentence && prose(it.block) > SENTENCE_PROSE;
        let is_links = 2 * gap.link_len > gap.len && !(is_sentence && gap.texts == 1);
        let is_suspect = hints.has_any(SUSPECT) || is_links || page.is_copy(it.index);
        let is_plain = gap.texts == 1 || gap.link_len == 0 || it.block.is_whole();
        let is_complete = it.block.ending == Ending::Sentence;
        let is_last_list =
            it.block.kind == Kind::Item && gap.link_len == 0 && it.at >= kept.span.end;
        verdicts.is_kept[it.at] = match (kept.span.contains(&it.at), is_suspect) {
            (true, false) => is_plain || it.chance >= LEAST_CHANCE,
            (true, true) => it.chance >= SUSPECT_CHANCE && !is_widget(page, &it),
            (false, false) if it.block.kind == Kind::Code => true,
            (false, false) if it.block.kind == Kind::Table || is_last_list => {
                page.scopes[standing.host].is_in_article || it.chance >= LEAST_CHANCE
            }
            (false, false) => is_complete && it.chance >= SUSPECT_CHANCE,
            (false, true) => false,
        };
    }
}

/// A block's hints, less those of a paragraph's own classes, which mostly name its topic or its style.
fn telling_hints(page: &Page<'_>, it: &Scored<'_>) -> Hints {
    if !matches!(it.block.kind, Kind::Paragraph | Kind::Item) || it.block.link_len > 0 {
        return it.hints.all();
    }
    let around = page.scopes[page.groups[it.block.group].parent].hints.all();
    around.or(it.hints.all().without(SURROUNDINGS.without(Hints::of(&[Hint::Advert]))))
}

/// Lets a heading go with what it heads.
pub(super) fn match_headings(verdicts: &mut Verdicts<'_>) {
    let (page, span) = (verdicts.page, verdicts.kept().span);
    // The next block that is kept, and where the text under a heading here would end.
    let (mut next_kept, mut end) = (None, page.blocks.len());
    for it in verdicts.candidates().rev() {
        let is_kept = &mut verdicts.is_kept[it.at];
        if it.block.is_heading() {
            let has_text = page.totals(it.at + 1..end).texts > 0;
            match next_kept.filter(|&next| next < end || next == end && !has_text) {
                Some(next) => {
                    let is_direct = page.groups[it.family].blocks.contains(&next)
                        && page.totals(it.at + 1..next).link_len == 0;
                    let is_link = page.totals(it.at..it.at + 1).linked_headings > 0;
                    let is_likely = it.chance
                        > if span.contains(&it.at) { LEAST_CHANCE } else { OPENING_CHANCE };
                    *is_kept |= is_direct && is_likely && !is_link;
                }
                None => *is_kept &= !has_text || it.chance >= ORPHAN_CHANCE || page.is_manual(),
            }
            let heads_only_its_box = it.hints.narrow.or(it.hints.middle).has_any(SURROUNDINGS)
                && page.groups[it.family].blocks.start == it.at
                && next_kept.is_none_or(|next| !page.groups[it.family].blocks.contains(&next));
            *is_kept &= !heads_only_its_box;
            end = it.at;
        }
        next_kept = if *is_kept { Some(it.at) } else { next_kept };
    }
}

/// Keeps the headline, and leaves out the scraps that come before it.
pub(super) fn start_at_headline(verdicts: &mut Verdicts<'_>) {
    let Some(headline) = verdicts.page.headline else { return };
    let (blocks, kept) = (verdicts.page.blocks, verdicts.kept());
    if kept.len.of(&(0..headline)) <= MAX_SCRAP_LEN.min(MAX_SCRAP_SHARE * kept.len.all()) {
        // Plain text under a heading may only repeat the title.
        let is_kept_heading = |at: usize| verdicts.is_kept[at] && blocks[at].is_heading();
        if blocks[headline].is_heading() || !(0..headline).any(is_kept_heading) {
            verdicts.is_kept[..headline].fill(false);
        }
        verdicts.is_kept[headline] = true;
    }
}
