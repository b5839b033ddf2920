//! What the markup and the shape of a page say about each of its groups and blocks.

use std::ops::Range;

use super::hints::{self, Hint, Hints};
use super::letters::{Ending, mix};
use super::outline::{Block, Group, Kind, Outline};
use super::sums::Sums;
use crate::construct::Subject;
use crate::extract::headline::Headline;
use crate::names::Name;
use crate::tree::{Document, Element, Node};

/// The hints for what surrounds the content.
pub(super) const SURROUNDINGS: Hints = {
    use Hint::*;
    Hints::of(&[Menu, Footer, Overlay, Appeal, Sharing, Advert, Related, Sidebar, Comments])
};
/// The hints for an element that holds an article.
const ARTICLE: Hints = Hints::of(&[Hint::Article, Hint::BodyText]);
/// The hints that say something of an element even if it wraps the page.
const CONTAINERS: Hints = {
    use Hint::*;
    Hints::of(&[Main, Article, BodyText, Content, Thread, Product, Fallback])
};

/// A landmark with this share of the prose was never closed.
const UNCLOSED_SHARE: f32 = 0.9;
/// A hint is [wide](Reach) from this share of the prose on, and narrow up to this much text.
const WIDE_SHARE: f32 = 0.4;
const MAX_NARROW_LEN: u32 = 200;
/// With this much prose in an article, the comments are no part of the content.
const MIN_ARTICLE_PROSE: f32 = 150.0;
/// A block's section is the smallest group around it with this much text.
const SECTION_LEN: u32 = 1800;
/// This much repeated text in five blocks may be a [copy](Page::is_copy).
const MIN_COPY_LEN: u32 = 250;
/// Text outside links counts as prose past this length.
const SCRAP_LEN: u32 = 25;

pub(super) struct Page<'o> {
    pub(super) blocks: &'o [Block],
    pub(super) groups: &'o [Group],
    /// For each group.
    pub(super) scopes: Vec<Scope>,
    /// The blocks that have text and are in no landmark. Only these are scored.
    pub(super) candidates: Vec<Candidate>,
    /// The headline's first block.
    pub(super) headline: Option<usize>,
    /// Whether the page's title confirms the headline.
    pub(super) is_titled: bool,
    /// Whether the markup around the headline says that it is a forum's, whose comments are its content.
    pub(super) is_thread: bool,
    /// The share of its links that are [relative](Outline::relative_links).
    pub(super) relative_links: f32,
    is_in_folder: bool,
    /// For each block and for the end, the totals of the blocks before, outside landmarks.
    before: Vec<Totals>,
}

/// What holds inside a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub(super) own: Hints,
    pub(super) hints: Reach,
    /// Whether it is in a [landmark](Hint::Landmark), in a notice that lies over the page, or in an
    /// article's comments.
    pub(super) is_in_landmark: bool,
    is_in_main: bool,
    pub(super) is_in_article: bool,
    is_in_comments: bool,
    /// A hash of its style and those of the groups around it.
    pub(super) path: u64,
    pub(super) depth: u32,
    /// The smallest group around it that has more blocks.
    pub(super) outer: usize,
    pub(super) section: usize,
    /// The largest group that holds it and not the headline.
    pub(super) branch: usize,
    /// The innermost of it and its ancestors that has several blocks and siblings of its style, as a
    /// post or a teaser has, and the number of those.
    pub(super) item: (usize, u32),
}

/// Hints, by how much of the page the element that gives them holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) narrow: Hints,
    pub(super) middle: Hints,
    pub(super) wide: Hints,
}

impl Reach {
    pub(super) fn all(self) -> Hints {
        self.narrow.or(self.middle).or(self.wide)
    }

    /// Their numbers among the network's inputs.
    pub(super) fn rows(self) -> impl Iterator<Item = usize> {
        let reaches = [self.narrow, self.middle, self.wide].into_iter().enumerate();
        reaches.flat_map(|(reach, hints)| hints.numbers().map(move |it| reach * Hint::COUNT + it))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub(super) at: usize,
    pub(super) hints: Reach,
    /// The smallest group that holds it and another block.
    pub(super) family: usize,
    /// The first candidates with the same text, and with the same [path](Scope::path).
    pub(super) original: usize,
    pub(super) first_peer: usize,
    pub(super) is_repeated: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) len: u32,
    pub(super) link_len: u32,
    pub(super) code_len: u32,
    /// The length of the blocks whose text has come before.
    pub(super) repeat_len: u32,
    pub(super) texts: u32,
    pub(super) sentences: u32,
    /// Short blocks with digits, such as dates and prices.
    pub(super) stamps: u32,
    pub(super) headings: u32,
    pub(super) linked_headings: u32,
    pub(super) pictures: u32,
}

impl Totals {
    fn of(block: &Block, is_repeat: bool) -> Self {
        Self {
            len: block.len(),
            link_len: block.link_len,
            code_len: if block.kind == Kind::Code { block.len() } else { block.code_len },
            repeat_len: if is_repeat { block.len() } else { 0 },
            texts: u32::from(block.len() > 0),
            sentences: u32::from(block.ending == Ending::Sentence),
            stamps: u32::from(block.len() < 60 && block.letters.digits >= 3),
            headings: u32::from(block.is_heading()),
            linked_headings: u32::from(
                block.is_heading() && 2 * (block.link_len - block.local_link_len) > block.len(),
            ),
            pictures: block.pictures,
        }
    }

    fn combine(self, other: Self, by: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            len: by(self.len, other.len),
            link_len: by(self.link_len, other.link_len),
            code_len: by(self.code_len, other.code_len),
            repeat_len: by(self.repeat_len, other.repeat_len),
            texts: by(self.texts, other.texts),
            sentences: by(self.sentences, other.sentences),
            stamps: by(self.stamps, other.stamps),
            headings: by(self.headings, other.headings),
            linked_headings: by(self.linked_headings, other.linked_headings),
            pictures: by(self.pictures, other.pictures),
        }
    }
}

/// How much of a block reads as prose. Scraps and links count for little, as a listing has nothing else.
pub(super) fn prose(block: &Block) -> f32 {
    (block.len() - block.link_len).saturating_sub(SCRAP_LEN) as f32 + 0.1 * block.len() as f32
}

impl<'o> Page<'o> {
    pub(super) fn new(
        document: &Document<'_>,
        outline: &'o Outline,
        headline: Option<Headline<'_>>,
    ) -> Self {
        let has_text = |&at: &usize| outline.blocks[at].len() > 0;
        let mut page = Self {
            blocks: &outline.blocks,
            groups: &outline.groups,
            scopes: Vec::with_capacity(outline.groups.len()),
            candidates: Vec::with_capacity(outline.blocks.len()),
            headline: headline.and_then(|it| outline.blocks_of(it.element.id()).find(has_text)),
            is_titled: headline.is_some_and(|it| it.is_in_title),
            is_thread: false,
            is_in_folder: !outline.has_base
                && (outline.is_in_series || outline.relative_links > outline.links / 2),
            relative_links: outline.relative_links as f32 / outline.links.max(1) as f32,
            before: Vec::with_capacity(outline.blocks.len() + 1),
        };
        let mut reader = hints::Reader::new();
        page.read_groups(document, &mut reader);
        page.rule_out_comments();
        page.list_candidates();
        page.add_up();
        page.place_groups();
        page.place_candidates(document, &mut reader);
        page
    }

    pub(super) fn totals(&self, blocks: Range<usize>) -> Totals {
        self.before[blocks.end].combine(self.before[blocks.start], u32::wrapping_sub)
    }

    pub(super) fn totals_in(&self, group: usize) -> Totals {
        self.totals(self.groups[group].blocks.clone())
    }

    /// Whether it looks like documentation, which has much code or is a folder of files that link to each other.
    pub(super) fn is_manual(&self) -> bool {
        self.is_in_folder || self.totals_in(0).code_len > self.totals_in(0).len / 10
    }

    /// Whether the candidate repeats a long passage in another style, as a layout for phones or a quoting
    /// reply does. A writer who repeats something keeps its style.
    pub(super) fn is_copy(&self, index: usize) -> bool {
        let candidate = &self.candidates[index];
        let around = candidate.at.saturating_sub(2)..self.blocks.len().min(candidate.at + 3);
        self.candidates[candidate.original].first_peer != candidate.first_peer
            && self.totals(around).repeat_len >= MIN_COPY_LEN
    }

    /// Whether the candidate and the one before it are links in one list, which stays or goes whole.
    pub(super) fn continues_menu(&self, index: usize) -> bool {
        let is_link = |it: &Candidate| {
            self.blocks[it.at].link_len == self.blocks[it.at].len() && self.headline != Some(it.at)
        };
        let [previous, it] = &self.candidates[index.saturating_sub(1)..=index] else {
            return false;
        };
        (previous.family, previous.first_peer) == (it.family, it.first_peer)
            && is_link(previous)
            && is_link(it)
    }

    pub(super) fn holds_headline(&self, group: usize) -> bool {
        self.headline.is_some_and(|at| self.groups[group].blocks.contains(&at))
    }

    /// Starts each group's scope with its own hints, and finds the landmarks. What is in those is not read.
    fn read_groups(&mut self, document: &Document<'_>, reader: &mut hints::Reader) {
        let prose = Sums::new(self.blocks.iter().map(prose));
        let element = |group: &Group| Node::new(document, group.node).as_element();
        let is_main = |group: &&Group| element(group).is_some_and(|it| it.is_html(Name::MAIN));
        let main = self.groups.iter().find(is_main).map(|group| &group.blocks);
        for (at, group) in self.groups.iter().enumerate() {
            let outer = self.scopes.get(group.parent).copied().unwrap_or_default();
            let markup = element(group).filter(|_| !outer.is_in_landmark).map(|it| reader.read(it));
            let markup = markup.unwrap_or_default();
            let wraps_page = || {
                prose.of(&group.blocks) >= UNCLOSED_SHARE * prose.all()
                    && (self.headline.is_none() || self.holds_headline(at))
                    || main.is_some_and(|it| group.blocks.contains(&it.start))
                    || self.holds_headline(at) && prose.of(&group.blocks) > WIDE_SHARE * prose.all()
            };
            let own = markup.hints.without(self.idle_hints(group, element(group)));
            // An article may be about cookies, but then it is marked as one or follows its headline.
            let is_notice = || {
                let since = self.headline.map(|at| at + 1..group.blocks.start);
                let is_first =
                    since.is_some_and(|it| it.start <= it.end && prose.of(&it) < SCRAP_LEN as f32);
                own.has(Hint::Overlay)
                    && !outer.is_in_main
                    && !outer.is_in_article
                    && !is_first
                    && !self.holds_headline(at)
            };
            self.scopes.push(Scope {
                own,
                is_in_comments: outer.is_in_comments
                    || own.has(Hint::Comments) && !self.holds_headline(at) && !wraps_page(),
                is_in_main: outer.is_in_main || own.has(Hint::Main),
                is_in_article: outer.is_in_article || own.has_any(ARTICLE),
                is_in_landmark: outer.is_in_landmark
                    || (markup.hints.has(Hint::Landmark) || is_notice()) && !wraps_page(),
                path: mix(outer.path, markup.style),
                ..Scope::default()
            });
        }
    }

    /// The hints that say nothing of `group`. On a heading or a sentence, a class names its topic or its style.
    fn idle_hints(&self, group: &Group, element: Option<Element<'_>>) -> Hints {
        let name = element.map_or(Name::NONE, |it| it.html_name());
        let is_text = self.blocks.get(group.blocks.start).is_some_and(|block| {
            let is_sentence = name == Name::P && block.ending == Ending::Sentence;
            let is_sibling = |at: usize| {
                let other = self.blocks.get(at).filter(|it| it.kind == Kind::Paragraph);
                other.is_some_and(|it| self.groups[it.group].parent == group.parent)
            };
            let is_among_others =
                || is_sibling(group.blocks.start.wrapping_sub(1)) || is_sibling(group.blocks.end);
            name.is_heading() || is_sentence && block.link_len == 0 && is_among_others()
        });
        Hints::of(&[Hint::Landmark]).or(if is_text { SURROUNDINGS } else { Hints::NONE })
    }

    fn is_in_landmark(&self, block: &Block) -> bool {
        self.scopes[block.group].is_in_landmark
    }

    /// Where the markup shows an article of some length beside the comments, the page is no forum's.
    fn rule_out_comments(&mut self) {
        let marks_thread =
            |at: usize| self.scopes[at].own.has(Hint::Thread) && self.holds_headline(at);
        self.is_thread = (0..self.groups.len()).any(marks_thread);
        let in_article = self.blocks.iter().filter(|block| {
            let scope = &self.scopes[block.group];
            scope.is_in_article && !scope.is_in_comments && !scope.is_in_landmark
        });
        if !self.is_thread && in_article.map(prose).sum::<f32>() >= MIN_ARTICLE_PROSE {
            self.scopes.iter_mut().for_each(|scope| scope.is_in_landmark |= scope.is_in_comments);
        }
    }

    fn list_candidates(&mut self) {
        let is_candidate =
            |&at: &usize| self.blocks[at].len() > 0 && !self.is_in_landmark(&self.blocks[at]);
        let places = Vec::from_iter((0..self.blocks.len()).filter(is_candidate));
        let blocks = places.iter().map(|&at| &self.blocks[at]);
        let originals = first_equals(blocks.clone().map(|block| block.letters.hash));
        let peers = first_equals(blocks.map(|block| self.scopes[block.group].path));
        for (index, at) in places.into_iter().enumerate() {
            let (original, first_peer) = (originals[index], peers[index]);
            self.candidates.push(Candidate { at, original, first_peer, ..Candidate::default() });
            self.candidates[original].is_repeated = original != index;
        }
    }

    fn add_up(&mut self) {
        let mut totals = Totals::default();
        self.before.push(totals);
        let mut candidates = self.candidates.iter().enumerate().peekable();
        for (at, block) in self.blocks.iter().enumerate() {
            let candidate = candidates.next_if(|(_, it)| it.at == at);
            let is_repeat = candidate.is_some_and(|(index, it)| it.original != index);
            if !self.is_in_landmark(block) {
                totals = totals.combine(Totals::of(block, is_repeat), u32::wrapping_add);
            }
            self.before.push(totals);
        }
    }

    /// Completes the scopes.
    fn place_groups(&mut self) {
        let own_prose = |block| if self.is_in_landmark(block) { 0.0 } else { prose(block) };
        let prose = Sums::new(self.blocks.iter().map(own_prose));
        let styles = self.groups.iter().zip(&self.scopes);
        let first_alike = first_equals(styles.map(|(it, scope)| mix(scope.path, it.parent as u64)));
        let mut alike = vec![0; self.groups.len()];
        first_alike.iter().for_each(|&first| alike[first] += 1);

        for (at, group) in self.groups.iter().enumerate().skip(1) {
            let (outer, scope) = (self.scopes[group.parent], self.scopes[at]);
            let (totals, holds_headline) = (self.totals_in(at), self.holds_headline(at));
            // Highlighters wrap code in a `code-toolbar`, and references put it in an `aside`.
            let own = if totals.code_len > totals.len / 2 {
                scope.own.without(SURROUNDINGS)
            } else {
                scope.own
            };
            let mut hints = outer.hints;
            if prose.of(&group.blocks) > WIDE_SHARE * prose.all() {
                let wraps_page = holds_headline || prose.of(&group.blocks) >= prose.all();
                let own = if wraps_page { own.among(CONTAINERS) } else { own };
                hints.wide = hints.wide.or(own);
            } else if totals.len > MAX_NARROW_LEN {
                hints.middle = hints.middle.or(own);
            } else {
                hints.narrow = hints.narrow.or(own);
            }
            let is_smaller = totals.texts < self.totals_in(group.parent).texts;
            let siblings = alike[first_alike[at]];
            let branches_off =
                holds_headline || group.parent == 0 || self.holds_headline(group.parent);
            self.scopes[at] = Scope {
                hints,
                depth: outer.depth + u32::from(is_smaller),
                outer: if is_smaller { group.parent } else { outer.outer },
                section: if totals.len >= SECTION_LEN { at } else { outer.section },
                branch: if branches_off { at } else { outer.branch },
                item: if siblings > 1 && totals.texts > 1 { (at, siblings) } else { outer.item },
                ..scope
            };
        }
    }

    /// Gives each candidate its hints and its family.
    fn place_candidates(&mut self, document: &Document<'_>, reader: &mut hints::Reader) {
        for index in 0..self.candidates.len() {
            let block = &self.blocks[self.candidates[index].at];
            let scope = &self.scopes[block.group];
            let narrow = scope.hints.narrow.or(self.inline_hints(document, block, reader));
            let is_alone = self.totals_in(block.group).texts == 1;
            self.candidates[index].hints = Reach { narrow, ..scope.hints };
            self.candidates[index].family = if is_alone { scope.outer } else { block.group };
        }
    }

    /// The hints of the inline elements that hold most of `block`, such as a `span` with a byline.
    pub(super) fn inline_hints(
        &self,
        document: &Document<'_>,
        block: &Block,
        reader: &mut hints::Reader,
    ) -> Hints {
        const MAX_LEVELS: usize = 3;
        let holder = block.holder.filter(|&(_, len)| 2 * len >= block.len());
        let innermost = holder.and_then(|(node, _)| Node::new(document, node).as_element());
        let is_inline = |it: &Element<'_>| it.id() != self.groups[block.group].node;
        std::iter::successors(innermost.filter(|_| !block.is_whole()), Element::parent_element)
            .take(MAX_LEVELS)
            .take_while(is_inline)
            .fold(Hints::NONE, |hints, element| hints.or(reader.read(element).hints))
    }
}

/// For each hash, the index of the first that equals it. In a crowd of collisions, one counts as new.
fn first_equals(hashes: impl ExactSizeIterator<Item = u64>) -> Vec<usize> {
    const MAX_PROBES: usize = 16;
    let mask = (2 * hashes.len()).next_power_of_two() - 1;
    let mut table = vec![(0, 0); mask + 1];
    let first = |(at, hash): (usize, u64)| {
        let hash = hash | 1;
        let mut slots = (0..MAX_PROBES).map(|probe| ((hash >> 32) as usize + probe) & mask);
        let Some(slot) = slots.find(|&slot| [0, hash].contains(&table[slot].0)) else { return at };
        if table[slot].0 == 0 {
            table[slot] = (hash, at);
        }
        table[slot].1
    };
    hashes.enumerate().map(first).collect()
}
