//! What a page declares about its article, before any of that is believed.

use crate::unescape::unescape_attribute;

use super::tidy;

/// A longer value is none of the facts, unless it is the URL of an image.
const MAX_LEN: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    /// The headline, often with the site's name.
    Title,
    SiteName,
    Image,
    /// One author, as a catalogue has it.
    Author,
    /// One author or a list, as someone typed it.
    Authors,
    Published,
    Modified,
    Language,
    /// The page's own address.
    Url,
}

/// Who says so, from the most trusted to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// The keys of libraries and journals.
    Citation,
    OpenGraph,
    /// HTML's own elements, and other well-known keys.
    Meta,
    Schema,
    /// A key that only sounds right, or that may be about something else.
    Loose,
}

impl Source {
    pub(super) const ALL: [Self; 5] =
        [Self::Citation, Self::OpenGraph, Self::Meta, Self::Schema, Self::Loose];
}

#[derive(Default)]
pub(super) struct Declared(Vec<(Fact, Source, String)>);

impl Declared {
    pub(super) fn add(&mut self, fact: Fact, source: Source, value: &str) {
        if value.len() <= MAX_LEN {
            // Templates escape JSON as if it were HTML, and attributes twice.
            self.0.extend(tidy(&unescape_attribute(value)).map(|value| (fact, source, value)));
        }
    }

    /// Takes note of a `meta`, whose `key` is in lower case.
    pub(super) fn add_meta(&mut self, key: &str, content: &str) {
        if let Some((fact, source)) = known(key).or_else(|| Some((loose(key)?, Source::Loose))) {
            self.add(fact, source, content);
        }
    }

    pub(super) fn by(&self, source: Source, fact: Fact) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |it| (it.0, it.1) == (fact, source)).map(|it| &*it.2)
    }

    /// The values of `fact`, the most trusted first.
    pub(super) fn all(&self, fact: Fact) -> impl Iterator<Item = &str> {
        Source::ALL.into_iter().flat_map(move |source| self.by(source, fact))
    }
}

fn known(key: &str) -> Option<(Fact, Source)> {
    use Fact::*;
    use Source::*;
    if let Some(term) =
        ["dc.", "dc:", "dcterms.", "dcterms:"].iter().find_map(|it| key.strip_prefix(it))
    {
        return match term {
            "title" => Some((Title, Loose)),
            "creator" => Some((Authors, Meta)),
            "created" | "date" | "date.created" | "date.issued" | "issued" => {
                Some((Published, Meta))
            }
            "date.modified" | "modified" => Some((Modified, Meta)),
            _ => None,
        };
    }
    Some(match key.strip_prefix("og:").filter(|it| it.starts_with("article:")).unwrap_or(key) {
        "citation_title" => (Title, Citation),
        "citation_author" => (Author, Citation),
        "citation_date" | "citation_publication_date" => (Published, Citation),
        "og:title" => (Title, OpenGraph),
        "og:locale" => (Language, Loose),
        "og:url" => (Url, Loose),
        "og:site_name" => (SiteName, OpenGraph),
        "og:image" | "og:image:secure_url" | "og:image:url" => (Image, OpenGraph),
        "article:author" => (Authors, OpenGraph),
        "article:published_time" | "og:published_time" => (Published, OpenGraph),
        "article:modified_time" | "og:updated_time" => (Modified, OpenGraph),
        "author" => (Authors, Meta),
        "date" | "pubdate" => (Published, Meta),
        "last-modified" => (Modified, Meta),
        "twitter:image" | "twitter:image:src" => (Image, Meta),
        "twitter:title" => (Title, Loose),
        "application-name" | "citation_journal_title" => (SiteName, Loose),
        _ => return None,
    })
}

/// Each publishing system and tracker has keys of its own, such as `sw-pubdate` and `x:author_name`.
fn loose(key: &str) -> Option<Fact> {
    if key.contains(char::is_whitespace) {
        return None;
    }
    let key = key.replace(|c: char| !c.is_ascii_alphabetic(), "");
    let has = |words: &[&str]| words.iter().any(|word| key.contains(word));
    let ends = |words: &[&str]| words.iter().any(|word| key.ends_with(word));
    if has(&["modif", "updated", "lastmod", "revised"]) {
        Some(Fact::Modified)
    } else if has(&["pub", "creat", "release"]) && has(&["date", "time"]) || ends(&["published"]) {
        Some(Fact::Published)
    } else {
        ends(&["author", "authors", "authorname", "byl", "byline"]).then_some(Fact::Authors)
    }
}
