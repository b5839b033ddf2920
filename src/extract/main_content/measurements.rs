//! Every measurement that the network weighs, by the name that it has in the fitted table.
//!
//! Each is between 0 and about 1.5. After any change here, the table has to be fitted again.

use std::ops::Range;

use super::guess::{Focus, Guess};
use super::letters::Ending;
use super::outline::Kind;
use super::page::{Candidate, Page};

/// Takes measurements, in an order that is always the same.
pub(super) trait Scale {
    fn put(&mut self, subject: &'static str, name: &'static str, value: f32);
}

pub(super) struct Survey<'p> {
    page: &'p Page<'p>,
    guess: Guess,
    /// The page's prose, which is never zero.
    all: f32,
}

// Inlining gives each measurement a fixed place.
impl<'p> Survey<'p> {
    pub(super) fn new(page: &'p Page<'p>) -> Self {
        let guess = Guess::new(page);
        Self { page, all: guess.sums.all() + 1.0, guess }
    }

    /// What is the same for all of the page's blocks.
    pub(super) fn measure_page(&self, scale: &mut impl Scale) {
        let (page, guess, whole) = (self.page, &self.guess, self.page.totals_in(0));
        let core = self.blocks(guess.core.group);
        let above_core = page.headline.map_or(0..0, |at| at.min(core.start)..core.start);
        let mut put = |name, value| scale.put("page", name, value);
        put("prose", size(self.all));
        put("density", self.all / (whole.len + 1) as f32);
        put("links", ratio(whole.link_len, whole.len));
        put("relative_links", page.relative_links);
        put("code", ratio(whole.code_len, whole.len).sqrt());
        put("sentences", ratio(whole.sentences, whole.texts));
        put("stamps", ratio(whole.stamps, whole.texts).sqrt());
        put("pictures", ratio(whole.pictures, whole.texts).min(1.0));
        put("comments", ratio(guess.comments_len, whole.len));
        put("is_thread", flag(page.is_thread));
        put("is_manual", flag(page.is_manual()));
        put("has_main", flag(guess.marked[0] != 0));
        put("has_headline", flag(page.headline.is_some()));
        put("is_titled", flag(page.is_titled));
        put("core_prose", size(guess.core.prose));
        put("core_share", guess.core.prose / self.all);
        put("core_siblings", size(page.scopes[guess.core.group].item.1 as f32));
        put("story_prose", size(guess.story.prose));
        put("story_is_core", flag(guess.story.group == guess.core.group));
        put("prose_above_core", size(guess.sums.of(&above_core)));
        put("links_above_core", size(page.totals(above_core).link_len as f32));
        put("headline_below_core", flag(page.headline.is_some_and(|at| at >= core.end)));
    }

    /// What is particular to the candidate with this `index`, but for its hints.
    #[inline(always)]
    pub(super) fn measure(&self, index: usize, scale: &mut impl Scale) {
        let candidate = &self.page.candidates[index];
        self.text(index, scale);
        self.groups(candidate, scale);
        self.peers(candidate, scale);
        self.course(index, scale);
        self.headline(candidate.at, scale);
        self.focus("core", &self.guess.core, candidate, scale);
        self.focus("story", &self.guess.story, candidate, scale);
        self.markers(candidate, scale);
    }

    #[inline(always)]
    fn text(&self, index: usize, scale: &mut impl Scale) {
        let candidate = &self.page.candidates[index];
        let block = &self.page.blocks[candidate.at];
        let (letters, len) = (block.letters, block.len());
        let previous = self.page.blocks.get(candidate.at.wrapping_sub(1));
        scale.put("text", "len", size(len as f32));
        scale.put("text", "share", (self.guess.prose[index] / self.all).sqrt());
        scale.put("text", "links", ratio(block.link_len, len));
        scale.put("text", "link_count", size(block.links as f32));
        scale.put("text", "bold", ratio(block.bold_len, len));
        scale.put("text", "italic", ratio(block.italic_len, len));
        scale.put("text", "pauses", (10.0 * ratio(letters.pauses, len)).min(1.0));
        scale.put("text", "digits", (2.0 * ratio(letters.digits, len)).min(1.0));
        scale.put("text", "separators", (10.0 * ratio(letters.separators, len)).min(1.0));
        scale.put("text", "follows_picture", flag(previous.is_some_and(|it| it.len() == 0)));
        scale.put("text", "is_repeat", flag(candidate.original != index));
        scale.put("text", "is_repeated", flag(candidate.is_repeated));
        scale.put("text", "is_bare", flag(candidate.family == block.group));
        scale.put("ending", "sentence", flag(block.ending == Ending::Sentence));
        scale.put("ending", "colon", flag(block.ending == Ending::Colon));
        scale.put("ending", "more", flag(matches!(block.ending, Ending::More | Ending::Bracket)));
        scale.put("ending", "link", flag(block.ends_in_link && block.link_len < len));
        scale.put("kind", "paragraph", flag(block.kind == Kind::Paragraph));
        scale.put("kind", "heading", flag(block.is_heading()));
        scale.put("kind", "h2", flag(block.kind == Kind::Heading(2)));
        scale.put("kind", "item", flag(block.kind == Kind::Item));
        scale.put("kind", "code", flag(block.kind == Kind::Code || block.code_len > 0));
        scale.put("kind", "table", flag(block.kind == Kind::Table));
    }

    /// The groups around the block, from the smallest to the largest.
    #[inline(always)]
    fn groups(&self, &Candidate { at, family, .. }: &Candidate, scale: &mut impl Scale) {
        let (page, sums) = (self.page, &self.guess.sums);
        let (scope, around) = (&page.scopes[page.blocks[at].group], &page.scopes[family]);
        let prose_after = |group: usize| size(sums.of(&(at + 1..self.blocks(group).end)));
        let density = |group: usize, len: u32| sums.of(self.blocks(group)) / len as f32;

        let totals = page.totals_in(family);
        scale.put("family", "len", size(totals.len as f32));
        scale.put("family", "links", ratio(totals.link_len, totals.len));
        scale.put("family", "density", density(family, totals.len));
        scale.put("family", "share", self.share(family));
        scale.put("family", "prose_after", prose_after(family));

        let totals = page.totals_in(around.outer);
        scale.put("outer", "sentences", ratio(totals.sentences, totals.texts));
        scale.put("outer", "pictures", ratio(totals.pictures, totals.texts).min(1.0));
        scale.put("outer", "prose_after", prose_after(around.outer));

        let (totals, is_item) = (page.totals_in(scope.item.0), flag(scope.item.0 != 0));
        scale.put("item", "links", is_item * ratio(totals.link_len, totals.len));
        scale.put("item", "has_linked_heading", is_item * flag(totals.linked_headings > 0));

        let totals = page.totals_in(around.section);
        scale.put("section", "share", self.share(around.section));
        scale.put("section", "sentences", ratio(totals.sentences, totals.texts));
        scale.put("section", "prose_after", prose_after(around.section));

        let totals = page.totals_in(scope.branch);
        scale.put("branch", "density", density(scope.branch, totals.len));
        scale.put("branch", "sentences", ratio(totals.sentences, totals.texts));
        scale.put("branch", "repeats", ratio(totals.repeat_len, totals.len));
        scale.put("branch", "pictures", ratio(totals.pictures, totals.texts).min(1.0));
        scale.put("branch", "linked_headings", ratio(totals.linked_headings, totals.headings));
    }

    #[inline(always)]
    fn peers(&self, candidate: &Candidate, scale: &mut impl Scale) {
        let peers = &self.guess.peers[candidate.first_peer];
        let opening = self.guess.opening.map(|index| self.page.candidates[index].first_peer);
        scale.put("peers", "count", size(peers.count as f32));
        scale.put("peers", "len", size(ratio(peers.len, peers.count)));
        scale.put("peers", "links", ratio(peers.link_len, peers.len));
        scale.put("peers", "density", peers.prose / peers.len as f32);
        scale.put("peers", "share", (peers.prose / self.all).sqrt());
        scale.put("peers", "have_opening", flag(opening == Some(candidate.first_peer)));
    }

    #[inline(always)]
    fn course(&self, index: usize, scale: &mut impl Scale) {
        let (course, at) = (&self.guess.courses[index], self.page.candidates[index].at);
        let next = self.page.candidates.get(index + 1).map(|it| &self.page.blocks[it.at]);
        scale.put("course", "position", self.guess.sums.of(&(0..at)) / self.all);
        scale.put("course", "density_before", course.density_before);
        scale.put("course", "density_after", course.density_after);
        scale.put("course", "next_links", next.map_or(1.0, |it| ratio(it.link_len, it.len())));
        scale.put("course", "endings", size(course.endings as f32));
        scale.put("course", "follows_comments", flag(course.follows_comments));
    }

    #[inline(always)]
    fn headline(&self, at: usize, scale: &mut impl Scale) {
        let (page, headline) = (self.page, self.page.headline.unwrap_or(at));
        let since = page.totals((headline + 1).min(at)..at);
        scale.put("headline", "is", flag(page.headline == Some(at)));
        scale.put("headline", "is_later", flag(at < headline));
        scale.put("headline", "blocks_between", size(at.abs_diff(headline) as f32));
        scale.put("headline", "links_between", size(since.link_len as f32));
        scale.put("headline", "stamps_between", size(since.stamps as f32));
    }

    #[inline(always)]
    fn focus(
        &self,
        subject: &'static str,
        focus: &Focus,
        candidate: &Candidate,
        scale: &mut impl Scale,
    ) {
        let (page, &Candidate { at, family, .. }) = (self.page, candidate);
        let (blocks, group) = (self.blocks(focus.group), page.blocks[at].group);
        let between = if at < blocks.start { at + 1..blocks.start } else { blocks.end.min(at)..at };
        let shared = page.scopes[focus.shared[group]].depth;
        let levels_to = |group: usize| size(page.scopes[group].depth.abs_diff(shared) as f32);
        let is_like = page.scopes[family].path == page.scopes[focus.group].path;
        scale.put(subject, "is_in", flag(blocks.contains(&at)));
        scale.put(subject, "is_like", flag(is_like));
        scale.put(subject, "is_later", flag(at < blocks.start));
        scale.put(subject, "links_between", size(page.totals(between).link_len as f32));
        scale.put(subject, "shared", self.share(focus.shared[group]));
        scale.put(subject, "levels_up", levels_to(focus.group));
        scale.put(subject, "levels_down", levels_to(group));
    }

    #[inline(always)]
    fn markers(&self, candidate: &Candidate, scale: &mut impl Scale) {
        let [main, article, body_text] = self.guess.marked;
        let is_in = |group: usize| self.blocks(group).contains(&candidate.at);
        let is_in_body_text = body_text != 0 && is_in(body_text);
        scale.put("marked", "outside_main", flag(!is_in(main)) * self.share(main));
        scale.put("marked", "outside_article", flag(!is_in(article)) * self.share(article));
        scale.put("marked", "outside_body_text", flag(!is_in(body_text)) * self.share(body_text));
        scale.put("marked", "inside_body_text", flag(is_in_body_text) * self.share(body_text));
        // The script gives this one a unit of its own, with a fixed weight.
        scale.put("marked", "as_surroundings", self.guess.doubt(candidate));
    }

    fn blocks(&self, group: usize) -> &Range<usize> {
        &self.page.groups[group].blocks
    }

    /// The group's share of the page's prose.
    fn share(&self, group: usize) -> f32 {
        self.guess.sums.of(self.blocks(group)) / self.all
    }
}

fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

fn ratio(part: u32, whole: u32) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// About a tenth of the binary logarithm, up to that of 32,768. It is read from the number's bits,
/// so it is the same on every machine.
fn size(amount: f32) -> f32 {
    let bits = (amount.min(32768.0) + 1.0).to_bits() - 1.0_f32.to_bits();
    bits as i32 as f32 * (0.1 / (1 << 23) as f32)
}
