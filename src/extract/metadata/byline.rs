//! The authors and dates that a page shows: those that are marked as such, or stand near the headline.
//!
//! Each candidate's evidence is added up, and the best is taken if it has enough. The weights were
//! set on the labelled articles that the manual names.

use std::ops::Range;

use jiff::civil::Date;

use super::dates::Locale;
use super::layout::{Hints, Layout, Span};
use super::people;
use crate::construct::Subject;
use crate::extract::headline::sum;
use crate::names::Name;

const ENOUGH_FOR_A_DATE: f32 = 2.2;
const ENOUGH_FOR_AUTHORS: f32 = 2.2;

/// How many bytes before a date may say what date it is, and how many a list of names may have.
const MAX_LABEL_LEN: usize = 40;
const MAX_NAMES_LEN: usize = 240;

/// Parts of the words that say that a date is of a later change.
#[rustfmt::skip]
const UPDATED: &[&str] = &[
    "update", "modifi", "revised", "edited", "aktualis", "aktualiz", "ändert", "änderung", "à jour", "actualiz",
    "atualiz", "aggiorn", "bijgewerkt", "uppdat", "oppdat", "opdat", "päivit", "frissít", "güncel", "обновл",
    "оновл", "ενημερ", "更新", "수정",
];

/// In ISO 8601.
pub(super) struct Dates {
    pub(super) published: Option<String>,
    pub(super) modified: Option<String>,
}

/// A date that the page shows.
struct Dated {
    iso: String,
    range: Range<usize>,
    hints: Hints,
}

impl Layout<'_> {
    /// `in_url` is the date in the page's URL.
    pub(super) fn dates(&self, locale: &Locale, in_url: Option<Date>) -> Dates {
        let locale = &locale.as_in(&self.text);
        let marked = self.spans.iter().filter_map(|span| marked_date(span, locale));
        let written = locale.dates_in(&self.text).map(|(date, range)| Dated {
            iso: date.to_string(),
            hints: self.hints_at(range.start),
            range,
        });
        // Older dates are what an article is about.
        let is_of_the_web = |it: &Dated| it.iso.as_str() >= "1990" || it.hints.has(Hints::DECLARED);
        let dates = Vec::from_iter(marked.chain(written).filter(is_of_the_web));
        let own =
            |it: &&Dated| self.article.contains(&it.range.start) && !it.hints.has(Hints::ASIDE);
        let mut days = dates.iter().filter(own).map(|it| it.iso.get(..10));
        let is_only_day = days.next().is_some_and(|first| days.all(|day| day == first));
        let in_url = in_url.map(|date| date.to_string());

        let judged = |is_change: bool| {
            let dates = dates.iter().filter(|it| self.is_change(it) == is_change).map(|dated| {
                let is_in_url = in_url.as_ref().is_some_and(|day| dated.iso.starts_with(day));
                let support = sum([(is_in_url, 3.0), (is_only_day && own(&dated), 0.9)]);
                (self.date_score(dated) + support, &dated.iso)
            });
            best(dates, ENOUGH_FOR_A_DATE).cloned()
        };
        Dates { published: judged(false), modified: judged(true) }
    }

    fn date_score(&self, Dated { range, hints, .. }: &Dated) -> f32 {
        let line = self.line_at(range.start);
        let is_at_edge = range.start - line.start < 30 || line.end.saturating_sub(range.end) < 4;
        let is_in_prose =
            self.is_in_prose(range.start) && !hints.has(Hints::DATE | Hints::PUBLISHED);
        self.place_score(range, *hints)
            + sum([
                (hints.has(Hints::DECLARED) && hints.has(Hints::PUBLISHED | Hints::MODIFIED), 4.0),
                (hints.has(Hints::DATE | Hints::MODIFIED), 1.0),
                (hints.has(Hints::PUBLISHED), 1.2),
                (hints.has(Hints::BYLINE | Hints::AUTHOR), 0.7),
                (is_in_prose, if is_at_edge { -1.2 } else { -3.0 }),
                (is_in_prose && range.start == line.start, 0.9),
                (self.headline.contains(&range.start) && !hints.has(Hints::DATE), -2.0),
            ])
    }

    /// Whether `dated` is of a later change. The class `updated` does not say so: hAtom demands it of
    /// every entry.
    fn is_change(&self, Dated { range, hints, .. }: &Dated) -> bool {
        if hints.has(Hints::DECLARED) && hints.has(Hints::PUBLISHED | Hints::MODIFIED) {
            return !hints.has(Hints::PUBLISHED);
        }
        // A label may have a line to itself, as in a `dl`.
        let line = self.line_at(range.start.saturating_sub(1));
        let is_label = line.end > range.start
            || line.len() < MAX_LABEL_LEN && !self.headline.contains(&line.start);
        let before = if is_label { &self.text[line.start..range.start] } else { "" };
        let label = Vec::from_iter(
            before.chars().rev().take(MAX_LABEL_LEN).take_while(|c| !c.is_numeric()),
        );
        let label = String::from_iter(label.iter().rev()).to_lowercase();
        UPDATED.iter().any(|word| label.contains(word))
    }

    /// A page with no date is seldom an article, so there a name needs more to show for it.
    pub(super) fn authors(&self, locale: &Locale, is_dated: bool) -> Option<Vec<String>> {
        let is_marked = |hints: Hints| is_dated || hints.has(Hints::AUTHOR | Hints::BYLINE);
        let spans = self.spans.iter().filter(|span| span.own.has(Hints::AUTHOR | Hints::PROFILE));
        let marked = spans.filter(|span| is_marked(span.hints)).filter_map(|span| {
            if span.element.is_html(Name::META) {
                let names = people::in_value(&span.element.attr("content")?);
                let score = self.place_score(&span.range, span.hints) + ENOUGH_FOR_AUTHORS + 1.0;
                return (!names.is_empty()).then_some((score, names));
            }
            let (at, names) = self.names_at(span.range.start, locale)?;
            (at < span.range.end).then(|| (self.author_score(at, self.hints_at(at)), names))
        });
        let label_ends = self.short_lines().flat_map(|line| {
            people::label_ends(&self.text[line.clone()]).map(move |end| line.start + end)
        });
        let labelled = label_ends.filter_map(|end| {
            let (at, names) = self.names_at(end, locale)?;
            let (hints, is_full) = (self.hints_at(at), people::is_full(&names[0]));
            (is_full || is_marked(hints)).then(|| (self.author_score(at, hints) + 1.0, names))
        });
        best(marked.chain(labelled), ENOUGH_FOR_AUTHORS).or_else(|| self.names_beside_date(locale))
    }

    /// A full name with nothing to mark it, but that it shares a line by the headline with a date.
    fn names_beside_date(&self, locale: &Locale) -> Option<Vec<String>> {
        let lines_over = self.text[..self.headline.start].split_inclusive('\n').rev().take(1);
        let lines_under = self.text[self.headline.end..].split_inclusive('\n').take(3);
        let mut lines = lines_under.chain(lines_over).filter(|line| line.len() < MAX_NAMES_LEN / 2);
        lines.find_map(|line| {
            let (_, date) = locale.dates_in(line).next()?;
            let mut parts = [&line[..date.start], &line[date.end..]]
                .into_iter()
                .flat_map(|it| it.split(['|', '·', '•', '–', '—', '\t']));
            parts.find_map(people::alone).map(|name| vec![name])
        })
    }

    fn names_at(&self, start: usize, locale: &Locale) -> Option<(usize, Vec<String>)> {
        let rest = &self.text[start..];
        let end = (0..=MAX_NAMES_LEN.min(rest.len())).rfind(|&end| rest.is_char_boundary(end))?;
        // In `Ann Reed March 5, 2020`, the month is no part of the name.
        let date = locale.dates_in(&rest[..end]).next();
        let (at, names) = people::at_start(&rest[..date.map_or(end, |(_, range)| range.start)])?;
        Some((start + at, names))
    }

    fn author_score(&self, at: usize, hints: Hints) -> f32 {
        self.place_score(&(at..at), hints)
            + sum([
                (hints.has(Hints::DECLARED) && hints.has(Hints::AUTHOR), 1.5),
                (hints.has(Hints::AUTHOR), 1.5),
                (hints.has(Hints::PROFILE), 0.8),
                (hints.has(Hints::BYLINE), 0.5),
                (self.is_in_prose(at), -2.0),
                (self.headline.contains(&at), -4.0),
            ])
    }

    /// A byline is just over the headline, or under it and perhaps a summary, or ends the article.
    fn place_score(&self, range: &Range<usize>, hints: Hints) -> f32 {
        let over = self.headline.start.saturating_sub(range.end) as f32;
        let under = range.start.saturating_sub(self.headline.end) as f32;
        let nearness =
            if over > 0.0 { 2.4 / (1.0 + over / 100.0) } else { 2.6 / (1.0 + under / 700.0) };
        // Right by the headline, a "comment" is a thread's first post and a "sidebar" is the article's own.
        let aside = -(1.0 + over / 50.0 + under / 300.0).min(5.0);
        let is_in_article = self.article.contains(&range.start);
        nearness + sum([(is_in_article, 0.6), (hints.has(Hints::ASIDE), aside)])
    }
}

/// The date in an attribute of `time`, or of an element that is marked as one.
fn marked_date(span: &Span<'_>, locale: &Locale) -> Option<Dated> {
    if !span.own.has(Hints::DATE | Hints::PUBLISHED | Hints::MODIFIED) {
        return None;
    }
    let mut values =
        ["datetime", "content", "title"].into_iter().filter_map(|it| span.element.attr(it));
    let iso = values.find_map(|value| locale.to_iso(&value)).filter(|iso| iso.len() >= 10)?;
    Some(Dated { iso, range: span.range.clone(), hints: span.hints })
}

/// The first of the candidates with the highest score, if that is `enough`.
fn best<T>(candidates: impl Iterator<Item = (f32, T)>, enough: f32) -> Option<T> {
    candidates.filter(|it| it.0 >= enough).min_by(|a, b| b.0.total_cmp(&a.0)).map(|it| it.1)
}
