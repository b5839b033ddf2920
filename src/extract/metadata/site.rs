//! Telling a site's name from the headline and the authors that it stands beside.

use super::declared::{Declared, Fact, Source};
use super::people;

/// A longer title is not split, and neither is one split at more marks.
const MAX_TITLE_LEN: usize = 1024;
const MAX_MARKS: usize = 32;
/// How many of a site's declared names are compared.
const MAX_NAMES: usize = 4;

/// What a site is called.
pub(super) struct Site<'a> {
    declared: Option<&'a str>,
    title: Option<&'a str>,
    /// The [`letters`] of each declared name, of the host, and of the host's own label.
    names: Vec<String>,
    /// The same of each part of the title.
    title_parts: Vec<String>,
}

impl<'a> Site<'a> {
    pub(super) fn new(declared: &'a Declared) -> Self {
        let all = || {
            declared.all(Fact::SiteName).filter(|it| people::is_name(it) || it.starts_with("www."))
        };
        let hosts =
            declared.all(Fact::Url).filter_map(|url| url.split_once("//")?.1.split('/').next());
        let host = hosts.map(|host| host.trim_start_matches("www.")).next().unwrap_or_default();
        let label = host
            .rsplit('.')
            .skip(1)
            .find(|it| it.len() > 2 && !matches!(*it, "com" | "org" | "gov"));
        let names = all().take(MAX_NAMES).flat_map(|name| [name, parts(name)[0]]);
        let names = names.chain([host]).chain(label).map(letters).filter(|it| !it.is_empty());
        let title = declared.by(Source::Meta, Fact::Title).next();
        let title_parts = title.into_iter().flat_map(parts).map(letters).collect();
        Self { declared: all().next(), title, names: names.collect(), title_parts }
    }

    /// The declared name, or the part of the title that is like the host, or else the title's one part
    /// after the `headline`.
    pub(super) fn name(&self, headline: Option<&str>) -> Option<String> {
        let like_host = || Some(self.split(self.title?)?.1);
        let after_headline = || {
            let parts = parts(self.title?);
            let (&name, rest) = parts.split_last()?;
            let is_short = name.split(' ').count() <= 5 && name.len() > 3;
            let is_name = is_short && !name.contains(|c: char| c.is_ascii_digit());
            (is_name && letters(&rest.concat()) == letters(headline?)).then_some(name)
        };
        self.declared.or_else(like_host).or_else(after_headline).map(String::from)
    }

    /// Whether `text` is the site's name, perhaps with a little more, such as `The` or `Online`.
    pub(super) fn is_called(&self, text: &str) -> bool {
        let text = letters(text);
        self.names.iter().any(|name| {
            let (short, long) = if name.len() < text.len() { (name, &text) } else { (&text, name) };
            short == long
                || short.len() >= 5 && long.len() - short.len() <= 6 && long.contains(short)
        })
    }

    /// Whether `name` is the site's name, a part of the title, or like `example.org`.
    pub(super) fn may_be_called(&self, name: &str) -> bool {
        let is_domain = |end: &str| {
            (2..=3).contains(&end.len()) && end.bytes().all(|it| it.is_ascii_lowercase())
        };
        self.is_called(name)
            || self.title_parts.contains(&letters(name))
            || name.rsplit_once('.').is_some_and(|(_, end)| is_domain(end))
    }

    /// `title` without the site's name, and that name, if `title` starts or ends with it.
    pub(super) fn split<'t>(&self, title: &'t str) -> Option<(&'t str, &'t str)> {
        separators(title).find_map(|(left, right)| {
            let name = [right, parts(right)[0]].into_iter().find(|it| self.is_called(it));
            name.map(|name| (left, name)).or(self.is_called(left).then_some((right, left)))
        })
    }
}

/// The letters and digits of `text`, in lower case.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The parts of `title` between its separators. There is at least one.
pub(super) fn parts(title: &str) -> Vec<&str> {
    let (mut parts, mut rest) = (Vec::new(), title);
    while let Some((left, right)) = separators(rest).next().filter(|_| parts.len() < MAX_MARKS) {
        parts.push(left);
        rest = right;
    }
    parts.push(rest);
    parts
}

/// What stands to the left and right of each separator in `title`.
fn separators(title: &str) -> impl Iterator<Item = (&str, &str)> {
    const MARKS: [char; 14] =
        ['|', '｜', '-', '–', '—', '_', ':', '»', '«', '·', '•', '/', '>', '›'];
    let title = if title.len() > MAX_TITLE_LEN { "" } else { title };
    title.match_indices(MARKS).take(MAX_MARKS).filter_map(|(at, mark)| {
        let (left, right) = (&title[..at], title[at + mark.len()..].trim_start_matches(mark));
        // Chinese and Japanese put no spaces around a separator.
        let is_wide = |c: char| c >= '\u{2E80}';
        let is_separator = matches!(mark, "|" | "｜")
            || left.ends_with(' ') && right.starts_with(' ')
            || matches!(mark, "-" | "_" | "—")
                && (left.ends_with(is_wide) || right.starts_with(is_wide));
        let (left, right) = (left.trim_end(), right.trim_start());
        (is_separator && !left.is_empty() && !right.is_empty()).then_some((left, right))
    })
}
