//! The words of the headline, from its element or from a title.

use super::declared::{Declared, Fact, Source};
use super::site::{self, Site, letters};
use super::tidy;
use crate::extract::headline::{self, Headline};
use crate::tree::{Element, Node};

/// How many of the declared titles are compared.
const MAX_TITLES: usize = 6;
/// A shorter part of a heading is not the headline by itself.
const MIN_PART_LEN: usize = 16;

/// A heading that a title confirms comes first, since titles are cut and reworded for search engines.
pub(super) fn text(
    found: Option<Headline<'_>>,
    declared: &Declared,
    site: &Site<'_>,
) -> Option<String> {
    let titles = Vec::from_iter(declared.all(Fact::Title).take(MAX_TITLES));
    let shown = found.and_then(|it| without_kicker(it.element, &titles));
    let confirmed = shown.as_deref().filter(|_| found.is_some_and(|it| it.is_in_title));
    let mut declared =
        [Source::Citation, Source::Schema].into_iter().flat_map(|it| declared.by(it, Fact::Title));
    let text = match confirmed.or(declared.next()).or(shown.as_deref()) {
        Some(text) => site.split(text).map_or(text, |(rest, _)| rest),
        None => in_titles(&titles, site)?,
    };
    Some(text.to_owned())
}

fn in_titles<'t>(titles: &[&'t str], site: &Site<'_>) -> Option<&'t str> {
    let title = *titles.iter().find(|title| !site.is_called(title)).or(titles.first())?;
    // If another title has more, that is the site's name.
    let is_bare = titles.iter().any(|other| other.len() > title.len() && other.contains(title));
    match site.split(title) {
        Some((rest, _)) => Some(rest),
        None if is_bare => Some(title),
        None => site::parts(title).into_iter().rev().max_by_key(|part| part.len()),
    }
}

/// The text of `heading`, less a line over or under the headline, such as its topic or its date.
fn without_kicker(heading: Element<'_>, titles: &[&str]) -> Option<String> {
    let whole = without_controls(heading)?;
    let is_most = |part: &String| part.len() >= MIN_PART_LEN.max(whole.len() / 2 + 1);
    let named = heading.children().filter(|&it| headline::is_called(it, &["headline", "title"]));
    let named = named.filter_map(without_controls).last();
    let text = named.filter(|it| is_most(it) && whole.ends_with(it)).unwrap_or(whole.clone());

    let titles = Vec::from_iter(titles.iter().map(|title| letters(title)));
    let is_in_title = |text: &String| titles.iter().any(|title| title.contains(&letters(text)));
    let parts = heading.descendants().filter_map(|node| spaced(&node.text()));
    let mut parts = parts.filter(|part| is_most(part) && text.contains(part));
    if is_in_title(&text) { Some(text) } else { parts.find(is_in_title).or(Some(text)) }
}

/// Manuals put a button, or a link such as `¶`, at the start or the end of each heading.
fn without_controls(heading: Element<'_>) -> Option<String> {
    let is_permalink = |node: &Node<'_>| {
        node.attr("href").is_some_and(|it| it.contains('#'))
            && !node.text().contains(char::is_alphanumeric)
    };
    let whole = heading.visible_text();
    let mut text = whole.trim();
    for control in heading.descendants().filter(|node| node.is("button") || is_permalink(node)) {
        let label = control.visible_text();
        let rest = text.strip_suffix(&label).or(text.strip_prefix(&label)).map(str::trim);
        text = rest.filter(|rest| !rest.is_empty()).unwrap_or(text);
    }
    spaced(text)
}

/// `text` on one line. Publishing systems put a no-break space before a headline's last word.
fn spaced(text: &str) -> Option<String> {
    tidy(&text.replace('\u{A0}', " "))
}
