//! The rule for a page of a manual, where lists of links, labels and signatures are content too.

use super::verdicts::{Scored, Verdicts};
use crate::extract::main_content::hints::{Hint, Hints};
use crate::extract::main_content::letters::Ending;
use crate::extract::main_content::outline::Kind;
use crate::extract::main_content::page::{Page, SURROUNDINGS, prose};
use crate::extract::main_content::sums::Sums;

/// The chapter is the smallest group with the headline and this share of the content.
const CHAPTER_SHARE: f32 = 0.93;
/// Unmarked text has at least this chance, since the network has seen few manuals.
const LEAST_CHANCE: f32 = 0.3;
/// Below this chance, a doubtful hint is believed.
const UNLIKELY: f32 = 0.15;
/// An unmarked subheading counts as this much content, whatever stands under it.
const SUBHEADING_LEN: f32 = 100.0;
/// With more content than this above it, the headline is not where the chapter starts.
const MAX_PREAMBLE_LEN: f32 = 200.0;

/// Keeps all of the chapter that is not marked as navigation.
pub(super) fn keep(verdicts: &mut Verdicts<'_>) {
    let (page, mut amounts) = (verdicts.page, vec![0.0; verdicts.is_kept.len()]);
    for it in verdicts.candidates() {
        let least = match it.block.is_heading() && Some(it.at) > page.headline {
            _ if it.hints.all().has_any(SURROUNDINGS) => 0.0,
            true => SUBHEADING_LEN,
            false => LEAST_CHANCE * prose(it.block),
        };
        amounts[it.at] = least.max(it.chance * it.block.len() as f32);
    }
    let amounts = Sums::new(amounts.into_iter());
    let headline = page.headline.filter(|&at| amounts.of(&(0..at)) <= MAX_PREAMBLE_LEN);
    let start = headline.unwrap_or(0);
    let mut holders = (0..page.groups.len()).filter(|&group| {
        let blocks = &page.groups[group].blocks;
        amounts.of(blocks) >= CHAPTER_SHARE * amounts.of(&(start..page.blocks.len()))
            && headline.is_none_or(|at| blocks.contains(&at))
    });
    let is_marked =
        |&group: &usize| page.scopes[group].own.has_any(Hints::of(&[Hint::Main, Hint::Article]));
    let chapter = holders.clone().rfind(is_marked).or(holders.next_back()).unwrap_or(0);
    let (blocks, around) = (&page.groups[chapter].blocks, page.scopes[chapter].hints.all());
    for it in verdicts.candidates().filter(|it| it.at >= start && blocks.contains(&it.at)) {
        verdicts.is_kept[it.at] |= !is_navigation(page, &it, it.hints.all().without(around));
    }
}

fn is_navigation(page: &Page<'_>, it: &Scored<'_>, hints: Hints) -> bool {
    use Hint::*;
    let family = page.totals_in(it.family);
    let is_menu = 2 * family.link_len > family.len && !it.block.is_heading();
    let is_surely = hints.has_any(Hints::of(&[Menu, Footer, Overlay, Fallback]))
        || hints.has(Control) && it.block.ending != Ending::Sentence
        || hints.has(Contents) && it.block.local_link_len > 0;
    // A manual may well be about comments or logins, and puts its remarks in an `aside`.
    let is_probably = hints.has_any(SURROUNDINGS) && (is_menu || it.chance < UNLIKELY)
        || hints.has(Header) && is_menu && it.chance < UNLIKELY;
    (is_surely || is_probably) && it.block.kind != Kind::Code
}
