//! Which regions are content. Every rule and weight is here.
//!
//! 1. [`trusted_hints`] settles which hints to believe. Some rule a region out, with all that is in it.
//! 2. [`Page`] finds where the prose lies, and whether it makes an article or is spread over a listing.
//! 3. [`Page::score`] adds up the evidence for each region's own text, which is kept if that is positive.
//! 4. [`keep_together`] lets headings, pictures and parts of sentences follow the text around them.
//!
//! The numbers were fitted to labelled pages and rounded. `docs/main-content.md` has the method.

use super::hints::Hints;
use super::outline::{Kind, Region};
use crate::tree::{Document, Node};

/// What is never content, if its hint is believed.
const SURROUNDINGS: Hints =
    Hints::LANDMARK.or(Hints::FURNITURE).or(Hints::ASIDE).or(Hints::COMMENTS);

/// An element with this share of the prose wraps the page, whatever its classes say.
const WRAPPER_SHARE: f32 = 0.6;
/// The same for a landmark, such as a `nav` that was never closed.
const UNCLOSED_SHARE: f32 = 0.95;
/// Classes that would leave less than this share mean something else, as `menu` does for a restaurant.
const MIN_LEFT_SHARE: f32 = 0.2;
/// With more prose than this besides, or this much in an `article`, comments are not a forum's posts.
const MAX_QUESTION_LEN: f32 = 2200.0;
const MIN_ARTICLE_LEN: f32 = 200.0;
/// This much prose side by side is surely an article.
const SURE_ARTICLE_LEN: f32 = 6500.0;
/// A core with less of the prose than this is one post or item among others.
const MIN_PART_SHARE: f32 = 0.35;
/// A region's section is the smallest around it with this much text.
const SECTION_LEN: f32 = 2200.0;
/// Up to this much text under a linked heading tells of another page.
const MAX_TEASER_LEN: f32 = 600.0;
/// This much text is a sentence, which stays or goes whole.
const SENTENCE_LEN: f32 = 20.0;
/// This much is more than a separator, and if it stays, so does what stands in its line.
const WORD_LEN: f32 = 4.0;

/// The verdict on each region, and the index of the smallest that holds all the content.
pub(super) fn judge(document: &Document<'_>, regions: &[Region]) -> (Vec<bool>, usize) {
    let page = Page::new(document, regions);
    let scores =
        Vec::from_iter(page.places().into_iter().enumerate().map(|(at, it)| page.score(at, it)));
    keep_together(&page, &scores)
}

/// How much of a region's own text reads as prose: scraps, repeats and half of a link do not.
fn prose(region: &Region) -> f32 {
    if region.is_repeat { 0.0 } else { (region.len - 0.5 * region.link_len - 5.0).max(0.0) }
}

/// For each region, the sum of `own` over it and all the regions in it.
fn totals(regions: &[Region], own: impl Fn(usize, &Region) -> f32) -> Vec<f32> {
    let mut totals = Vec::from_iter(regions.iter().enumerate().map(|(at, region)| own(at, region)));
    for (at, region) in regions.iter().enumerate().skip(1).rev() {
        totals[region.parent] += totals[at];
    }
    totals
}

fn one_if(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// For each region, its own hints and those of the regions around it, as far as they can be believed.
fn trusted_hints(regions: &[Region]) -> Vec<Hints> {
    let all_prose = totals(regions, |_, region| prose(region));
    let mains = totals(regions, |at, it| one_if(it.hints.has(Hints::MAIN) && all_prose[at] > 0.0));
    let mut hints = vec![Hints::NONE; regions.len()];
    for (at, region) in regions.iter().enumerate() {
        let is_landmark = region.hints.has(Hints::LANDMARK)
            && mains[at] == 0.0
            && all_prose[at] < UNCLOSED_SHARE * all_prose[0];
        hints[at] = if is_landmark { Hints::LANDMARK } else { hints[region.parent] };
    }

    let is_inside = |at: usize| !hints[at].has(Hints::LANDMARK);
    let inner_prose = totals(regions, |at, region| one_if(is_inside(at)) * prose(region));
    let titles = totals(regions, |at, it| one_if(it.kind == Kind::Title && is_inside(at)));
    let code = totals(regions, |_, region| one_if(region.kind == Kind::Code) * prose(region));
    for (at, region) in regions.iter().enumerate() {
        let mut own = region.hints.without(Hints::LANDMARK);
        // Highlighters wrap code in a `code-toolbar`, and references put it in an `aside`.
        let holds_code = code[at] > 0.5 * inner_prose[at];
        if inner_prose[at] > WRAPPER_SHARE * inner_prose[0] || mains[at] > 0.0 || holds_code {
            own =
                own.among(Hints::MAIN.or(Hints::ARTICLE).or(Hints::BODY_TEXT).or(Hints::COMMENTS));
        }
        if mains[at] + titles[at] > 0.0 {
            own = own.without(Hints::COMMENTS);
        }
        hints[at] = hints[at].or(hints[region.parent]).or(own);
    }

    let named = Hints::FURNITURE.or(Hints::ASIDE).or(Hints::FALLBACK);
    let left = regions.iter().zip(&hints).filter(|(_, it)| !it.has(named.or(Hints::LANDMARK)));
    if left.map(|(region, _)| prose(region)).sum::<f32>() < MIN_LEFT_SHARE * inner_prose[0] {
        hints.iter_mut().for_each(|hints| *hints = hints.without(named));
    }
    if are_comments_posts(regions, &hints) {
        hints.iter_mut().for_each(|hints| *hints = hints.without(Hints::COMMENTS));
    }
    hints
}

/// In a forum, the comments are what the page is for.
fn are_comments_posts(regions: &[Region], hints: &[Hints]) -> bool {
    let (mut comments, mut rest, mut article) = (0.0, 0.0, 0.0);
    for (region, hints) in regions.iter().zip(hints) {
        if !hints.has(SURROUNDINGS) {
            rest += prose(region);
            article += one_if(hints.has(Hints::ARTICLE.or(Hints::BODY_TEXT))) * prose(region);
        } else if !hints.without(Hints::COMMENTS).has(SURROUNDINGS) {
            comments += prose(region);
        }
    }
    rest < comments.min(MAX_QUESTION_LEN) && article < MIN_ARTICLE_LEN
}

/// What is known of the page as a whole. Each list has a total for each region.
struct Page<'r> {
    regions: &'r [Region],
    hints: Vec<Hints>,
    len: Vec<f32>,
    link_len: Vec<f32>,
    pictures: Vec<f32>,
    /// One past the last region in each.
    ends: Vec<usize>,
    prose: Vec<f32>,
    /// The region with the most prose side by side in it, and its share of all.
    core: (usize, f32),
    /// Whether each is in the core, or in a region with its classes, as a later part of an article is.
    is_like_core: Vec<bool>,
    /// From 0 for a listing, whose prose is scattered, to 1 for an article.
    is_article: f32,
    /// Where the first `h1` is.
    title: usize,
    marked: [Marked; 3],
}

/// Of the regions with a hint that marks content, the one with the most prose, and its share of all.
struct Marked {
    hint: Hints,
    at: usize,
    share: f32,
}

/// Where a region stands.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The smallest region that has more text than this one's own.
    group: usize,
    section: usize,
    /// Whether it is in a short group, outside the core, whose heading is a link.
    is_in_teaser: bool,
    /// The largest share of the prose that a sibling of it or of an ancestor has, if that has more.
    rival: f32,
    /// The share of the prose that comes before it.
    position: f32,
}

impl<'r> Page<'r> {
    fn new(document: &Document<'_>, regions: &'r [Region]) -> Self {
        let hints = trusted_hints(regions);
        let own_prose = |at: usize, it: &Region| {
            prose(it) * if hints[at].has(SURROUNDINGS) { 0.1 } else { 1.0 }
        };
        let (len, prose) = (totals(regions, |_, it| it.len), totals(regions, own_prose));
        let share = |len: f32| len / (prose[0] + 1.0);

        let mut side_by_side = vec![0.0; regions.len()];
        for (at, region) in regions.iter().enumerate() {
            side_by_side[at] += own_prose(at, region);
            side_by_side[region.parent] += one_if(at > 0) * own_prose(at, region);
        }
        let most = side_by_side.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let (core, core_len) = most.unwrap_or_default();

        let classes = |at: usize| Node::new(document, regions[at].node).attr("class");
        let core_classes =
            classes(core).filter(|it| !it.is_empty() && share(core_len) > MIN_PART_SHARE);
        let mut is_like_core = vec![false; regions.len()];
        for (at, region) in regions.iter().enumerate() {
            let may_be_part = core_classes.is_some() && at > core && prose[at] > 0.0;
            is_like_core[at] = at == core
                || is_like_core[region.parent]
                || may_be_part && classes(at) == core_classes;
        }

        let is_title = |&at: &usize| {
            regions[at].kind == Kind::Title && len[at] > 0.0 && !hints[at].has(Hints::LANDMARK)
        };
        let marker = |hint| {
            let marked = (0..regions.len()).filter(|&at| regions[at].hints.has(hint));
            let most = marked.max_by(|&a, &b| prose[a].total_cmp(&prose[b]));
            Marked { hint, at: most.unwrap_or(0), share: most.map_or(0.0, |at| share(prose[at])) }
        };
        let mut ends = Vec::from_iter(1..=regions.len());
        for (at, region) in regions.iter().enumerate().rev() {
            ends[region.parent] = ends[region.parent].max(ends[at]);
        }
        Self {
            ends,
            is_like_core,
            core: (core, share(core_len)),
            is_article: (core_len / SURE_ARTICLE_LEN).sqrt().max(0.6 * share(core_len)).min(1.0),
            title: (0..regions.len()).find(is_title).unwrap_or(0),
            marked: [Hints::MAIN, Hints::ARTICLE, Hints::BODY_TEXT].map(marker),
            link_len: totals(regions, |_, region| region.link_len),
            pictures: totals(regions, |_, region| one_if(region.kind == Kind::Picture)),
            regions,
            hints,
            len,
            prose,
        }
    }

    fn is_in(&self, outer: usize, at: usize) -> bool {
        (outer..self.ends[outer]).contains(&at)
    }

    fn places(&self) -> Vec<Place> {
        let (mut largest_child, mut own) = (vec![0.0_f32; self.regions.len()], self.prose.clone());
        for (region, &prose) in self.regions.iter().zip(&self.prose).skip(1) {
            largest_child[region.parent] = largest_child[region.parent].max(prose);
            own[region.parent] -= prose;
        }
        let linked_headings =
            totals(self.regions, |_, it| one_if(is_heading(it) && it.link_len > 0.9 * it.len));
        let (mut places, mut before) = (Vec::<Place>::with_capacity(self.regions.len()), 0.0);
        let all = self.prose[0] + 1.0;
        for (at, region) in self.regions.iter().enumerate() {
            let outer = places.get(region.parent).copied().unwrap_or_default();
            let (is_group, rival) = (self.len[at] > region.len, largest_child[region.parent]);
            places.push(Place {
                group: if is_group { at } else { outer.group },
                section: if is_group && self.len[at] >= SECTION_LEN { at } else { outer.section },
                is_in_teaser: outer.is_in_teaser
                    || linked_headings[at] == 1.0
                        && self.len[at] < MAX_TEASER_LEN
                        && !self.is_in(self.core.0, at)
                        && !self.is_in(at, self.core.0),
                rival: outer.rival.max(one_if(self.prose[at] < rival) * rival / all),
                position: before / all,
            });
            before += own[at];
        }
        places
    }

    /// The evidence that a region's own text is content. It is `None` if it has none, or is ruled out.
    fn score(&self, at: usize, place: Place) -> Option<f32> {
        let (region, hints) = (&self.regions[at], self.hints[at]);
        // In a listing, the captions are the names of its items.
        let is_caption = hints.has(Hints::CAPTION) && self.is_article > 0.3;
        if region.len == 0.0 || hints.has(SURROUNDINGS.or(Hints::FALLBACK)) || is_caption {
            return None;
        }
        let Place { group, section, is_in_teaser, rival, position } = place;
        let is_in_core = self.is_like_core[at];
        let hinted = |hint| one_if(hints.has(hint));
        let links = |at: usize| self.link_len[at] / self.len[at];
        let prose = |at: usize| self.prose[at] / self.len[at];
        let own_links = region.link_len / region.len;
        let is_menu = own_links.min(links(group)) > 0.7
            && self.pictures[group] == 0.0
            && !is_in_core
            && !is_heading(region);
        let unmarked = self.marked.iter().map(|it| (1.0 - hinted(it.hint)) * it.share);
        let outside =
            self.marked.iter().map(|it| one_if(!self.is_in(it.at, at)) * it.share.powi(3));
        let by_kind = match region.kind {
            Kind::Code | Kind::Table => 1.0,
            Kind::Title | Kind::Heading => 0.5,
            Kind::Paragraph => 0.2,
            _ => 0.0,
        };
        let evidence = [
            // The text itself.
            1.0 + by_kind,
            0.3 * (region.len / 200.0).min(1.0),
            -1.5 * one_if(region.is_repeat && !is_in_core && region.kind != Kind::Code),
            // What its markup says.
            -hinted(Hints::HEADER),
            -0.6 * hinted(Hints::FORM),
            -1.2 * hinted(Hints::BYLINE),
            -2.0 * hinted(Hints::CONTROL),
            -2.0 * unmarked.sum::<f32>(),
            -0.6 * outside.sum::<f32>(),
            // Links are the content of a listing, and lead away from an article.
            (1.3 - 0.2 * self.is_article) * own_links + 1.4 * links(section),
            -(0.5 + 2.4 * self.is_article) * links(group),
            -0.6 * one_if(is_menu),
            -1.5 * one_if(is_in_teaser) * self.is_article,
            // The company that it keeps.
            0.3 * prose(group) + 0.9 * prose(section),
            if is_in_core { 0.5 } else { -0.6 * self.core.1 - 0.2 * self.is_article },
            -0.6 * rival - 0.8 * self.is_article,
            // Content starts at the title, and trails off.
            -one_if(at < self.title),
            -0.6 * (position + position.powi(8)),
        ];
        Some(evidence.iter().sum())
    }
}

fn is_heading(region: &Region) -> bool {
    matches!(region.kind, Kind::Title | Kind::Heading)
}

fn keep_together(page: &Page<'_>, scores: &[Option<f32>]) -> (Vec<bool>, usize) {
    let regions = page.regions;
    let (mut is_kept, mut is_next_kept) = (vec![false; regions.len()], false);
    for (at, region) in regions.iter().enumerate().rev() {
        let Some(score) = scores[at] else { continue };
        let by_next = one_if(is_heading(region)) * if is_next_kept { 0.9 } else { -0.9 };
        is_next_kept = score + by_next > 0.0;
        is_kept[at] = is_next_kept;
    }
    for (at, region) in regions.iter().enumerate() {
        match (region.kind, regions[region.parent].len) {
            (Kind::Inline, SENTENCE_LEN..) => is_kept[at] = is_kept[region.parent],
            (Kind::Inline, WORD_LEN..) => is_kept[at] |= is_kept[region.parent],
            _ => {}
        }
    }

    let kept = totals(regions, |at, region| one_if(is_kept[at]) * region.len);
    if kept[0] == 0.0 {
        return (vec![true; regions.len()], 0);
    }
    let is_outermost = |&at: &usize| kept[at] == kept[0];
    let top = (0..regions.len()).rfind(is_outermost).unwrap_or(0);

    // What has no text, such as a picture, goes with most of the nearest text.
    let scored = totals(regions, |at, region| one_if(scores[at].is_some()) * region.len);
    let has_kept_text = |&at: &usize| is_kept[at] && regions[at].len > 0.0;
    let (first, last) =
        ((0..regions.len()).find(has_kept_text), (0..regions.len()).rfind(has_kept_text));
    let span = first.unwrap_or(0)..last.map_or(0, |last| page.ends[last]);
    let mut is_amid_content = vec![false; regions.len()];
    for (at, region) in regions.iter().enumerate().take(page.ends[top]).skip(top) {
        let is_amid = if scored[at] > 0.0 {
            kept[at] > 0.5 * scored[at]
        } else {
            is_amid_content[region.parent]
        };
        let is_ruled_out = page.hints[at].has(SURROUNDINGS.or(Hints::CONTROL).or(Hints::BYLINE));
        let is_logo = page.hints[at].has(Hints::HEADER)
            && !page.hints[at].has(Hints::MAIN.or(Hints::ARTICLE));
        let is_within =
            span.contains(&at) || page.is_in(page.core.0, at) || page.hints[at].has(Hints::ARTICLE);
        is_amid_content[at] = is_amid;
        is_kept[at] |= region.len == 0.0 && is_amid && is_within && !is_ruled_out && !is_logo;
    }
    (is_kept, top)
}
