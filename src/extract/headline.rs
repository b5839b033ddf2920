//! Finding the element that holds a page's headline: mostly the heading whose words are in the title.

use std::borrow::Cow;
use std::iter;

use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Document, Element, Node, NodeId, NodeKind};

/// Anything with more nodes or bytes is no headline.
const MAX_NODES: usize = 48;
const MAX_LEN: usize = 600;
/// How many of the candidates that are most like a title are judged by their surroundings too.
const FINALISTS: usize = 8;
/// How many ancestors, and how many of the nodes that follow, count as surroundings.
const NEAR_ANCESTORS: usize = 6;
const NEAR_NODES: usize = 200;
/// A text of this many bytes is prose.
const PROSE_LEN: usize = 120;

/// The scores of a poor candidate and of one that ends the search, and the most that surroundings add.
const MIN_SCORE: f32 = 0.3;
const SURE_SCORE: f32 = 1.0;
const MAX_FROM_SURROUNDINGS: f32 = 0.35;

#[derive(Clone, Copy)]
pub(super) struct Headline<'d> {
    /// A heading or, on a page that does without those, any element.
    pub(super) element: Element<'d>,
    /// Whether a title has its words. If not, it is only the likeliest heading.
    pub(super) is_in_title: bool,
}

pub(super) fn find<'d>(document: &'d Document<'d>) -> Option<Headline<'d>> {
    let (mut page, mut headings) = (Page::default(), Vec::new());
    for element in document.root().elements_in_use() {
        match element.html_name() {
            Name::TITLE | Name::META => page.read_title(element),
            name if name.is_heading() => headings.push(element),
            name if !name.hides_content() => page.read_prose(element),
            _ => {}
        }
    }
    let mut best = page.best(headings.into_iter(), None);
    if best.is_none_or(|it| !it.headline.is_in_title || it.score < SURE_SCORE) {
        let texts = document.root().descendants().filter(|&node| page.may_be_in_title(node));
        best = page.best(texts.filter_map(|text| text.parent()?.as_element()), best);
    }
    best.map(|candidate| candidate.headline)
}

#[derive(Clone, Copy)]
struct Candidate<'d> {
    headline: Headline<'d>,
    score: f32,
    /// Whether its words are the first of the `title`, or the last, but not all of it.
    starts_title: bool,
    ends_title: bool,
}

/// What candidates are measured against.
#[derive(Default)]
struct Page {
    title: Option<Trigrams>,
    /// For social networks. It has the site's name less often, and other words more often.
    social: Option<Trigrams>,
    site_name: Option<Trigrams>,
    /// The elements that start with prose, each with about how many bytes of that there are so far.
    prose: Vec<(NodeId, usize)>,
}

impl Page {
    fn read_prose(&mut self, element: Element<'_>) {
        let text = element.first_child().filter(|child| child.as_element().is_none());
        let len = text.and_then(|text| text.span()).map_or(0, |span| span.len());
        if len >= PROSE_LEN && text.is_some_and(is_text) {
            self.prose.push((element.id(), len + self.prose.last().map_or(0, |it| it.1)));
        }
    }

    /// The share of the page's prose that comes before `element`. Ids are nearly in the page's order.
    fn prose_before(&self, element: Element<'_>) -> f32 {
        let before = &self.prose[..self.prose.partition_point(|it| it.0 < element.id())];
        let len = |prose: &[(NodeId, usize)]| prose.last().map_or(0, |it| it.1) as f32;
        len(before) / (len(&self.prose) + PROSE_LEN as f32)
    }

    fn read_title(&mut self, element: Element<'_>) {
        if element.is_html(Name::TITLE) {
            self.title.get_or_insert_with(|| Trigrams::of(&element.text()));
            return;
        }
        let key = element.attr("property").or_else(|| element.attr("name"));
        let field = match key.as_deref() {
            Some("og:title" | "twitter:title") => &mut self.social,
            Some("og:site_name") => &mut self.site_name,
            _ => return,
        };
        field.get_or_insert_with(|| Trigrams::of(&element.attr("content").unwrap_or_default()));
    }

    fn titles(&self) -> impl Iterator<Item = &Trigrams> {
        self.title.iter().chain(&self.social).filter(|title| !title.hashes.is_empty())
    }

    /// Whether `node` is a short text that starts with words of a title.
    fn may_be_in_title(&self, node: Node<'_>) -> bool {
        if !is_text(node) {
            return false;
        }
        let text = node.text();
        let mut first = trigrams(&text).take(6).peekable();
        first.peek().is_some() && first.all(|it| self.titles().any(|title| title.has(it)))
    }

    /// The likeliest of `elements` and the `best` so far. Of equals, the first wins.
    fn best<'d>(
        &self,
        elements: impl Iterator<Item = Element<'d>>,
        mut best: Option<Candidate<'d>>,
    ) -> Option<Candidate<'d>> {
        let mut candidates = Vec::from_iter(elements.filter_map(|it| self.by_words(it)));
        // For `Tea | The Post`, a page shows `The Post` and then, with no prose between, `Tea`.
        let prose_before = |it: &Candidate<'_>| self.prose_before(it.headline.element);
        if let Some(own) = candidates.iter().position(|it| it.starts_title) {
            let level = prose_before(&candidates[own]);
            let sites = candidates[..own]
                .iter_mut()
                .filter(|it| it.ends_title && prose_before(it) == level);
            sites.for_each(|site| site.score -= 1.2);
        }
        candidates.retain(|it| !(it.ends_title && best.is_some_and(|best| best.starts_title)));
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        for mut candidate in candidates.into_iter().take(FINALISTS) {
            let to_beat = best.map_or(MIN_SCORE, |it| it.score);
            if candidate.score + MAX_FROM_SURROUNDINGS > to_beat {
                candidate.score += by_surroundings(candidate.headline.element);
                best = Some(candidate).filter(|it| it.score > to_beat).or(best);
            }
        }
        best
    }

    fn by_words<'d>(&self, element: Element<'d>) -> Option<Candidate<'d>> {
        let text = short_text(element)?;
        let own = Vec::from_iter(trigrams(&text));
        let (mut best, mut worst, mut is_in_title) = (0.0, 1.0, false);
        for title in self.titles() {
            let (precision, recall) = title.compare(&own);
            let likeness = precision * recall.sqrt();
            (best, worst) = (likeness.max(best), likeness.min(worst));
            is_in_title |= precision >= 0.7 && recall >= 0.2;
        }
        let title = self.title.as_ref().filter(|_| !own.is_empty());
        let starts = title.is_some_and(|title| title.hashes.starts_with(&own));
        let ends = title.is_some_and(|title| title.hashes.ends_with(&own));
        is_in_title |= starts && element.name_id().is_heading();
        let rank = match element.html_name() {
            Name::H1 if text.contains(char::is_alphanumeric) => 0.6,
            Name::H2 if is_in_title => 0.2,
            Name::H2 if !own.is_empty() => 0.05,
            name if is_in_title && name.is_heading() => 0.1,
            _ if is_in_title => -0.25,
            _ => return None,
        };
        let is_site_name = self.site_name.as_ref().is_some_and(|name| {
            let (precision, recall) = name.compare(&own);
            precision >= 0.9 && recall >= 0.6
        });
        let likeness = if is_site_name { -0.3 } else { 0.6 * best + 0.4 * worst.min(best) };
        Some(Candidate {
            headline: Headline { element, is_in_title },
            score: rank + likeness - 0.5 * self.prose_before(element),
            starts_title: starts && !ends && !is_site_name,
            ends_title: ends && !starts,
        })
    }
}

/// What the markup around `element` adds to its score.
fn by_surroundings(element: Element<'_>) -> f32 {
    let inside = || element.descendants().filter_map(|node| node.as_element());
    let around = || iter::successors(Some(element), Element::parent_element).take(NEAR_ANCESTORS);
    let near = || around().take(2).chain(inside());
    let is_site_name = near().any(leads_home)
        || near()
            .any(|it| is_called(it, &["logo", "brand", "site-title", "site-name", "sitename"]));
    let is_aside = around().any(|it| {
        matches!(it.html_name(), Name::ASIDE | Name::DIALOG | Name::FOOTER | Name::LI | Name::NAV)
            || is_called(it, &["breadcrumb", "modal"])
    });
    let is_unseen = around().any(|it| {
        it.name_id().hides_content()
            || matches!(it.html_name(), Name::OPTION | Name::TEXTAREA)
            || it.rare_attr("hidden").is_some()
    });
    let is_named = around().take(2).any(|it| is_called(it, &["tit", "headline", "heading"]));
    let is_in_article = around().any(|it| matches!(it.html_name(), Name::ARTICLE | Name::MAIN));
    let is_heading = element.name_id().is_heading();
    let is_link = !is_heading && around().take(2).any(|it| it.is_html(Name::A));
    sum([
        (is_site_name, -0.9),
        (is_aside, -0.3),
        (is_unseen, -0.8),
        (is_link, -0.1),
        (is_named, 0.1),
        (is_in_article, 0.1),
        (is_before_prose(element), 0.15),
    ])
}

/// The weights of the evidence that holds.
pub(super) fn sum<const N: usize>(evidence: [(bool, f32); N]) -> f32 {
    evidence.into_iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum()
}

/// Whether the class or id of `element` has one of `words`. The body's are about the whole page.
pub(super) fn is_called(element: Element<'_>, words: &[&str]) -> bool {
    let mut names = ["class", "id"].into_iter().filter_map(|name| element.attr(name));
    !matches!(element.html_name(), Name::HTML | Name::BODY)
        && names.any(|name| {
            let name = name.to_ascii_lowercase();
            words.iter().any(|word| name.contains(word))
        })
}

/// Whether `element` links to the front page of a site.
fn leads_home(element: Element<'_>) -> bool {
    let Some(href) = element.attr("href") else { return false };
    let path = match href.split_once("//") {
        Some((_, address)) => address.split_once('/').map_or("", |(_, path)| path),
        None if href.is_empty() => return false,
        None => href.trim_start_matches('/'),
    };
    path.is_empty() || element.attr_is("rel", "home")
}

fn is_before_prose(element: Element<'_>) -> bool {
    let (mut next, mut is_entered) = (Some(element.node()), false);
    for _ in 0..NEAR_NODES {
        let Some(node) = next else { break };
        if is_text(node) && node.text().trim_ascii().len() >= PROSE_LEN {
            return true;
        }
        let is_shown = node.as_element().is_some_and(|it| !it.name_id().hides_content());
        let onward = node.first_child().filter(|_| is_entered && is_shown).or(node.next_sibling());
        (next, is_entered) = (onward.or(node.parent()), onward.is_some());
    }
    false
}

/// The text in `element`, unless there is too much for a headline.
fn short_text(element: Element<'_>) -> Option<Cow<'_, str>> {
    if element.descendants().nth(MAX_NODES).is_some() {
        return None;
    }
    let texts = element.descendants().filter(|&node| is_text(node));
    let text = texts.fold(Cow::Borrowed(""), |text, node| text + node.text());
    (text.len() <= MAX_LEN).then_some(text)
}

fn is_text(node: Node<'_>) -> bool {
    matches!(node.kind(), NodeKind::Text) && !node.is_indentation()
}

/// A text as a set of trigrams. Comparing those needs no spaces between words, and bears with other
/// punctuation, endings and word order.
struct Trigrams {
    hashes: Vec<usize>,
    /// A bit for each possible hash.
    bits: [u64; TRIGRAM_HASHES / 64],
}

const TRIGRAM_HASHES: usize = 1 << 13;

impl Trigrams {
    fn of(text: &str) -> Self {
        let (hashes, mut bits) = (Vec::from_iter(trigrams(text).take(MAX_LEN)), [0; _]);
        hashes.iter().for_each(|hash| bits[hash / 64] |= 1 << (hash % 64));
        Self { hashes, bits }
    }

    fn has(&self, hash: usize) -> bool {
        self.bits[hash / 64] >> (hash % 64) & 1 == 1
    }

    /// The share of `other` that is in this set, and the share of this set that it makes up.
    fn compare(&self, other: &[usize]) -> (f32, f32) {
        let shared = other.iter().filter(|&&hash| self.has(hash)).count() as f32;
        (shared / other.len().max(1) as f32, (shared / self.hashes.len().max(1) as f32).min(1.0))
    }
}

/// A hash of each run of three letters or digits in `text`, whatever their case.
fn trigrams(text: &str) -> impl Iterator<Item = usize> {
    let lower = |c: char| match c.is_ascii() {
        true => c.to_ascii_lowercase(),
        false => c.to_lowercase().next().unwrap_or(c),
    };
    let letters = text.chars().filter(|c| c.is_alphanumeric()).map(lower);
    let runs = letters.scan(0, |run: &mut u64, letter| {
        *run = (*run << 21 | u64::from(letter)) & (u64::MAX >> 1);
        Some(*run)
    });
    let hash = |run: u64| run.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - TRIGRAM_HASHES.ilog2());
    runs.skip(2).map(move |run| hash(run) as usize)
}
