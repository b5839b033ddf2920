//! The verdicts so far, which each rule revises.

use std::ops::Range;

use crate::extract::main_content::hints::{Hint, Hints};
use crate::extract::main_content::outline::Block;
use crate::extract::main_content::page::{Page, Reach, SURROUNDINGS};
use crate::extract::main_content::sums::Sums;

/// The hints that are evidence against something within the content.
pub(super) const SUSPECT: Hints = {
    use Hint::*;
    let more = [SmallPrint, Contents, Tags, Form, Control, Byline, Hidden, Fallback];
    SURROUNDINGS.or(Hints::of(&more))
};

pub(super) struct Verdicts<'p> {
    pub(super) page: &'p Page<'p>,
    /// For each block.
    pub(super) is_kept: Vec<bool>,
    chances: &'p [f32],
}

/// A candidate, with its block and its chance.
pub(super) struct Scored<'p> {
    pub(super) index: usize,
    pub(super) at: usize,
    pub(super) block: &'p Block,
    pub(super) hints: Reach,
    pub(super) family: usize,
    pub(super) chance: f32,
}

/// Where the text that is kept lies.
pub(super) struct Kept<'p> {
    page: &'p Page<'p>,
    pub(super) len: Sums,
    /// From its first block to its last, leaving the headline aside.
    pub(super) span: Range<usize>,
}

/// Where a group stands towards the text that is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The smallest group around it that has some of that text, which may be the group itself.
    pub(super) host: usize,
    /// The largest group around it that has none.
    pub(super) gap: Option<usize>,
}

impl<'p> Verdicts<'p> {
    pub(super) fn new(page: &'p Page<'p>, chances: &'p [f32]) -> Self {
        Self { page, chances, is_kept: vec![false; page.blocks.len()] }
    }

    pub(super) fn candidates(&self) -> impl DoubleEndedIterator<Item = Scored<'p>> + use<'p> {
        let page = self.page;
        page.candidates.iter().zip(self.chances).enumerate().map(|(index, (it, &chance))| Scored {
            index,
            at: it.at,
            block: &page.blocks[it.at],
            hints: it.hints,
            family: it.family,
            chance,
        })
    }

    pub(super) fn kept(&self) -> Kept<'p> {
        let (page, all) = (self.page, 0..self.page.blocks.len());
        let len = |at: usize| if self.is_kept[at] { page.blocks[at].len() as f32 } else { 0.0 };
        let is_body = |&at: &usize| len(at) > 0.0 && page.headline != Some(at);
        let (first, last) = (all.clone().find(is_body), all.clone().rfind(is_body));
        let span = first.unwrap_or(0)..last.map_or(0, |last| last + 1);
        Kept { page, len: Sums::new(all.map(len)), span }
    }
}

impl Kept<'_> {
    /// The share of the group's text that is kept, leaving `aside_len` of the rest aside.
    pub(super) fn share(&self, group: usize, aside_len: u32) -> f32 {
        let len = self.page.totals_in(group).len.saturating_sub(aside_len);
        self.len.of(&self.page.groups[group].blocks) / len.max(1) as f32
    }

    /// For each group.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let mut standings = vec![Standing::default(); self.page.groups.len()];
        for (at, group) in self.page.groups.iter().enumerate().skip(1) {
            let outer = standings[group.parent];
            standings[at] = match self.len.of(&group.blocks) > 0.0 {
                true => Standing { host: at, gap: None },
                false => Standing { gap: outer.gap.or(Some(at)), ..outer },
            };
        }
        standings
    }
}
