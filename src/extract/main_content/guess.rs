//! A first guess at where a page's content lies, from its prose and its headline alone.

use super::hints::{Hint, Hints};
use super::page::{Candidate, Page, SURROUNDINGS, prose};
use super::sums::Sums;

/// The hints for what often follows an article's last paragraph.
const ENDINGS: Hints = Hints::of(&[Hint::Comments, Hint::Related, Hint::Sharing, Hint::Tags]);

/// Prose counts half towards the story once this much link text lies between it and the headline.
const HALVING_LINK_LEN: f32 = 150.0;
/// An article's opening paragraph has at least this much prose.
const MIN_OPENING_PROSE: f32 = 70.0;

pub(super) struct Guess {
    /// For each candidate. Repeats, and what is marked as surroundings, count for a tenth.
    pub(super) prose: Vec<f32>,
    /// The same, by block.
    pub(super) sums: Sums,
    /// Where the prose is densest.
    pub(super) core: Focus,
    /// The same, where prose counts for less the further it is from the headline. A short article is
    /// the story, though its comments or the teasers under it are the core.
    pub(super) story: Focus,
    /// The first candidate after the headline that is a paragraph of prose.
    pub(super) opening: Option<usize>,
    /// Of the groups that are marked as main, as an article and as body text: the one with the most prose,
    /// or else the document.
    pub(super) marked: [usize; 3],
    /// By each candidate's first peer.
    pub(super) peers: Vec<Peers>,
    /// For each candidate.
    pub(super) courses: Vec<Course>,
    pub(super) comments_len: u32,
    /// The hints for what surrounds this page's content.
    surroundings: Hints,
}

/// The group with the most prose side by side in it.
pub(super) struct Focus {
    pub(super) group: usize,
    pub(super) prose: f32,
    /// For each group, the smallest that holds both it and this one.
    pub(super) shared: Vec<usize>,
}

/// The totals of the candidates that have the same path of styles.
#[derive(Clone, Copy, Default)]
pub(super) struct Peers {
    pub(super) count: u32,
    pub(super) len: u32,
    pub(super) link_len: u32,
    pub(super) prose: f32,
}

/// What a reader has passed on the way to a candidate, and what comes next.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    /// Running means of the share of the candidates' text that is prose.
    pub(super) density_before: f32,
    pub(super) density_after: f32,
    /// How many blocks with one of the [`ENDINGS`] have come since the opening, and whether comments have.
    pub(super) endings: u32,
    pub(super) follows_comments: bool,
}

impl Guess {
    pub(super) fn new(page: &Page<'_>) -> Self {
        let mut by_block = vec![0.0; page.blocks.len()];
        let (mut amounts, mut comments_len) = (Vec::with_capacity(page.candidates.len()), 0);
        let posts = Hints::from_iter(page.is_thread.then_some(Hint::Comments));
        let surroundings = SURROUNDINGS.without(posts);
        for (index, candidate) in page.candidates.iter().enumerate() {
            let (block, hints) = (&page.blocks[candidate.at], candidate.hints.all());
            let is_doubtful = hints.has_any(surroundings) || candidate.original != index;
            by_block[candidate.at] = prose(block) * if is_doubtful { 0.1 } else { 1.0 };
            amounts.push(by_block[candidate.at]);
            comments_len += if hints.has(Hint::Comments) { block.len() } else { 0 };
        }
        let sums = Sums::new(by_block.into_iter());
        let opening = (0..amounts.len()).find(|&index| {
            Some(page.candidates[index].at) > page.headline && amounts[index] >= MIN_OPENING_PROSE
        });
        let courses = courses(page, &amounts, opening);
        let near = Vec::from_iter(
            amounts.iter().zip(&page.candidates).map(|(all, it)| all * closeness(page, it.at)),
        );

        let mut peers = vec![Peers::default(); amounts.len()];
        for (index, candidate) in page.candidates.iter().enumerate() {
            let (block, peers) = (&page.blocks[candidate.at], &mut peers[candidate.first_peer]);
            peers.count += 1;
            peers.len += block.len();
            peers.link_len += block.link_len;
            peers.prose += amounts[index];
        }
        Self {
            core: Focus::new(page, &amounts),
            story: Focus::new(page, &near),
            marked: [Hint::Main, Hint::Article, Hint::BodyText].map(|marker| {
                let marked = (0..page.groups.len()).filter(|&it| page.scopes[it].own.has(marker));
                let amount = |group: &usize| sums.of(&page.groups[*group].blocks);
                marked.max_by(|a, b| amount(a).total_cmp(&amount(b))).unwrap_or(0)
            }),
            prose: amounts,
            sums,
            opening,
            peers,
            courses,
            comments_len,
            surroundings,
        }
    }

    /// How surely the candidate's markup says that it is no content. A class on much of a page is less sure,
    /// above all if the page has no other paragraph.
    #[inline]
    pub(super) fn doubt(&self, candidate: &Candidate) -> f32 {
        match candidate.hints {
            hints if hints.narrow.or(hints.middle).has_any(self.surroundings) => 1.0,
            hints if hints.wide.has_any(self.surroundings) => match self.opening {
                Some(_) => 0.7,
                None => 0.3,
            },
            _ => 0.0,
        }
    }
}

impl Focus {
    fn new(page: &Page<'_>, amounts: &[f32]) -> Self {
        let mut side_by_side = vec![0.0; page.groups.len()];
        for (candidate, &amount) in page.candidates.iter().zip(amounts) {
            side_by_side[candidate.family] += amount;
            side_by_side[page.scopes[candidate.family].outer] += 0.4 * amount;
        }
        let most = side_by_side.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let (group, prose) = most.unwrap_or_default();
        let mut shared = vec![0; page.groups.len()];
        for (at, other) in page.groups.iter().enumerate() {
            let holds_it = at <= group && other.blocks.contains(&page.groups[group].blocks.start);
            shared[at] = if holds_it { at } else { shared[other.parent] };
        }
        Self { group, prose, shared }
    }
}

/// How much the prose of the block `at` counts towards the story, from 0 to 1.
fn closeness(page: &Page<'_>, at: usize) -> f32 {
    let nearness = |len: u32| HALVING_LINK_LEN / (HALVING_LINK_LEN + len as f32);
    match page.headline {
        Some(headline) if at < headline => 0.3 * nearness(page.totals(at..headline).len),
        Some(headline) => nearness(page.totals(headline..at).link_len),
        None => 1.0,
    }
}

fn courses(page: &Page<'_>, amounts: &[f32], opening: Option<usize>) -> Vec<Course> {
    let running_mean = |mean: f32, index: usize| {
        0.7 * mean + 0.3 * amounts[index] / page.blocks[page.candidates[index].at].len() as f32
    };
    let (mut courses, mut course) = (Vec::with_capacity(amounts.len()), Course::default());
    for (index, candidate) in page.candidates.iter().enumerate() {
        courses.push(course);
        course.density_before = running_mean(course.density_before, index);
        if opening.is_some_and(|opening| index > opening) {
            let hints = candidate.hints.narrow.or(candidate.hints.middle);
            course.endings += u32::from(hints.has_any(ENDINGS));
            course.follows_comments |= hints.has(Hint::Comments);
        }
    }
    for index in (1..courses.len()).rev() {
        courses[index - 1].density_after = running_mean(courses[index].density_after, index);
    }
    courses
}
