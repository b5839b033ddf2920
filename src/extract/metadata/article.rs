//! Settling an article's facts. What the page declares comes first, then what it shows, then its URL.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::dates::{self, Locale};
use super::declared::{Declared, Fact, Source};
use super::layout::Layout;
use super::people;
use super::site::Site;
use super::site::letters;
use crate::extract::headline;
use crate::tree::Document;

/// The fields of [`Metadata`](super::Metadata) that have these names.
pub(super) struct Article {
    pub(super) headline: Option<String>,
    pub(super) site_name: Option<String>,
    pub(super) authors: Vec<String>,
    pub(super) published: Option<String>,
    pub(super) modified: Option<String>,
}

impl Article {
    pub(super) fn of(document: &Document<'_>, declared: &Declared) -> Self {
        let site = Site::new(declared);
        let locale = Locale::new(declared.all(Fact::Language).next().unwrap_or_default());
        let heading = headline::find(document);
        // A page that declares everything is spared this walk.
        let layout = LazyCell::new(|| Layout::of(document, heading.map(|it| it.element)));

        let date = |fact| declared.all(fact).find_map(|value| locale.to_iso(value));
        let (mut published, mut modified) = (date(Fact::Published), date(Fact::Modified));
        if published.is_none() {
            let in_url = declared.all(Fact::Url).find_map(dates::in_url);
            let shown = layout.dates(&locale, in_url);
            published = shown.published.or(in_url.map(|date| date.to_string()));
            modified = modified.or(shown.modified);
        }
        let is_dated = published.is_some() || modified.is_some();
        let authors = authors(declared, &site, || layout.authors(&locale, is_dated));
        let headline = super::heading::text(heading, declared, &site);
        let site_name = site.name(headline.as_deref());
        Self { headline, site_name, authors, published, modified }
    }
}

/// Many sites declare their own name, or a user's, as every article's author. A byline comes before that.
fn authors(
    declared: &Declared,
    site: &Site<'_>,
    shown: impl FnOnce() -> Option<Vec<String>>,
) -> Vec<String> {
    // The `meta` named `author` is often the same for a whole site.
    let sources =
        [Source::Citation, Source::Schema, Source::OpenGraph, Source::Meta, Source::Loose];
    let lists = sources.map(|source| {
        let single = declared.by(source, Fact::Author).filter(|it| people::is_name(it));
        let several = declared.by(source, Fact::Authors).flat_map(people::in_value);
        Vec::from_iter(several.chain(single.map(String::from)))
    });
    let with = |is_good: fn(&str) -> bool| {
        lists.iter().find(|list| list.iter().any(|name| is_good(name) && !site.may_be_called(name)))
    };
    let good = with(people::is_full).or_else(|| with(|name| name.starts_with(char::is_uppercase)));
    let mut names = good
        .cloned()
        .or_else(shown)
        .or_else(|| lists.into_iter().find(|it| !it.is_empty()))
        .unwrap_or_default();
    let has_person = names.iter().any(|name| !site.may_be_called(name));
    let mut seen = HashSet::new();
    names.retain(|name| !(has_person && site.may_be_called(name)) && seen.insert(letters(name)));
    names
}
