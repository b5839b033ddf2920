//! What a page declares about itself.

mod json_ld;
mod microdata;
mod schema;

use std::collections::HashSet;

pub use microdata::{Item, ItemValue};

use super::Resolver;
use crate::construct::Subject;
use crate::extract::text::words::one_line;
use crate::names::{Name, urls};
use crate::tree::{Document, Element};
use crate::url::BaseUrl;

/// Reads what the page at `address` declares about itself, wherever in it that stands. Nothing is
/// guessed, and URLs are [resolved](Resolver).
///
/// ```
/// let html = "<html lang=en><title>Tea</title><meta property=og:image content=leaf.png>";
/// let document = tagstream::tree::parse(html)?;
/// let metadata = tagstream::extract::metadata(&document, Some(&"https://example.org/".parse()?));
/// assert_eq!((metadata.title.as_deref(), metadata.language.as_deref()), (Some("Tea"), Some("en")));
/// assert_eq!(metadata.property("og:image"), Some("https://example.org/leaf.png"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn metadata(document: &Document<'_>, address: Option<&BaseUrl>) -> Metadata {
    let (mut metadata, urls) = (Metadata::default(), Resolver::new(document, address));
    let (mut has_items, mut default_language) = (false, None);
    let mut blocks = Vec::new();
    for element in document.root().elements_in_use() {
        match element.html_name() {
            Name::HTML => {
                let language = element.attr("lang").or_else(|| element.attr("xml:lang"));
                metadata.language = language.and_then(|it| tidy(&it));
            }
            Name::META => {
                default_language =
                    element.default_language().and_then(|it| tidy(&it)).or(default_language);
                metadata.read_meta(element, &urls);
            }
            Name::LINK => metadata.read_link(element, &urls),
            Name::SCRIPT if has_type(element, &["application/ld+json"]) => {
                let (text, value) = json_ld::read(&element.text());
                if !text.is_empty() {
                    metadata.json_ld.push(text);
                    metadata.is_json.push(value.is_some());
                    blocks.extend(value);
                }
            }
            _ => {}
        }
        has_items = has_items || element.rare_attr("itemscope").is_some();
    }
    metadata.title = document.title();
    metadata.language = metadata.language.or(default_language);
    if has_items {
        metadata.microdata = microdata::items(document, &urls);
    }
    metadata.complete_byline(&blocks);
    metadata
}

/// What [`metadata`] finds. Where a page declares a single value twice, the first counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Metadata {
    /// The text of `title`.
    pub title: Option<String>,
    /// The `meta` named `description`.
    pub description: Option<String>,
    /// The `lang` of `html`, or else a `meta` for `Content-Language`.
    pub language: Option<String>,
    /// The URL of the `link` with `rel=canonical`.
    pub canonical: Option<String>,
    /// Each `link` to the page in another language or form.
    pub alternates: Vec<Link>,
    /// Each `link` to an RSS, Atom or JSON feed.
    pub feeds: Vec<Link>,
    /// Each `link` to an icon.
    pub icons: Vec<Link>,
    /// The directives of every `meta` named `robots`, such as `noindex`, in lower case.
    pub robots: Vec<String>,
    /// Each `author`, `article:author`, `dc.creator` or `citation_author`, or else schema.org's `author`.
    /// Names come before the URLs of profiles.
    pub authors: Vec<String>,
    /// The date from `article:published_time`, `date`, `dc.date` or the like, or else schema.org's
    /// `datePublished`, as it is written.
    pub published: Option<String>,
    /// The same from `article:modified_time`, `og:updated_time`, `dcterms.modified` or `dateModified`.
    pub modified: Option<String>,
    /// Open Graph's properties and their values, in order, since `og:image:width` is about the last `og:image`.
    pub open_graph: Vec<(String, String)>,
    /// The same for Twitter's.
    pub twitter: Vec<(String, String)>,
    /// Each JSON-LD block as compact JSON, without the comments, trailing commas and raw newlines that
    /// pages leave in it. A block that is still malformed is as the page has it.
    pub json_ld: Vec<String>,
    /// For each block, whether it is well-formed.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_json: Vec<bool>,
    /// The top-level items of microdata.
    pub microdata: Vec<Item>,
}

/// A `link` element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Link {
    /// Its `href`, resolved.
    pub url: String,
    /// Its `rel`, in lower case.
    pub rel: String,
    /// Its `type`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub media_type: Option<String>,
    /// The language of what it leads to.
    pub hreflang: Option<String>,
    /// The media query under which it applies.
    pub media: Option<String>,
    /// The sizes of an icon.
    pub sizes: Option<String>,
    /// Its name.
    pub title: Option<String>,
}

/// Each key of one `meta` repeats its content.
const MAX_KEYS: usize = 16;
/// <https://ogp.me/#types>, and Facebook's additions.
const OPEN_GRAPH: &[&str] =
    &["og", "article", "book", "fb", "music", "place", "product", "profile", "video"];
const FEEDS: &[&str] = &[
    "application/atom+xml",
    "application/feed+json",
    "application/rdf+xml",
    "application/rss+xml",
];

impl Metadata {
    /// The first value of a property of Open Graph or Twitter, such as `og:title`.
    pub fn property(&self, name: &str) -> Option<&str> {
        let mut all = self.open_graph.iter().chain(&self.twitter);
        all.find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// All the fields as one JSON object. Each well-formed block of JSON-LD is in it as JSON, with
    /// every digit of its numbers, and any other block as a string.
    ///
    /// ```
    /// let document = tagstream::tree::parse(r#"<script type=application/ld+json>{ "a": 1.10 };</script>"#)?;
    /// let json = tagstream::extract::metadata(&document, None).into_json();
    /// assert!(json.contains(r#""json_ld":[{"a":1.10}]"#));
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    #[cfg(feature = "serde")]
    pub fn into_json(mut self) -> String {
        let blocks = std::mem::take(&mut self.json_ld).into_iter().enumerate();
        let blocks = Vec::from_iter(blocks.map(|(at, block)| match self.is_json.get(at) {
            Some(true) => block,
            _ => serde_json::Value::String(block).to_string(),
        }));
        // serde has no way to pass JSON through. No string can hold this key's bare quotes.
        let json = serde_json::to_string(&self).expect("all keys are strings");
        json.replacen(r#""json_ld":[]"#, &format!(r#""json_ld":[{}]"#, blocks.join(",")), 1)
    }

    /// Takes from schema.org what no `meta` has said.
    fn complete_byline(&mut self, blocks: &[serde_json::Value]) {
        let is_url = |author: &String| author.contains("://");
        let things = schema::Things::new(blocks, &self.microdata);
        let values = |property| things.values(property).into_iter().filter_map(tidy);
        if self.authors.iter().all(is_url) {
            self.authors.extend(values("author"));
        }
        self.published = self.published.take().or_else(|| values("datePublished").next());
        self.modified = self.modified.take().or_else(|| values("dateModified").next());
        let mut seen = HashSet::new();
        self.authors.retain(|author| seen.insert(author.clone()));
        self.authors.sort_by_key(is_url);
    }

    fn read_meta(&mut self, meta: Element<'_>, urls: &Resolver) {
        // Twitter's own docs once showed `value`.
        let Some(content) = meta.attr("content").or_else(|| meta.attr("value")) else { return };
        // Pages put any key in either attribute, and some in both.
        let names = [meta.attr("property"), meta.attr("name")].map(Option::unwrap_or_default);
        let mut keys: Vec<String> = Vec::new();
        for key in names.iter().flat_map(|it| it.split_ascii_whitespace()).take(MAX_KEYS) {
            let key = key.to_ascii_lowercase();
            if !keys.contains(&key) {
                self.read_property(&key, &content, urls);
                keys.push(key);
            }
        }
    }

    fn read_property(&mut self, key: &str, content: &str, urls: &Resolver) {
        let first = |field: &mut Option<String>| *field = field.take().or_else(|| tidy(content));
        match key {
            "description" => first(&mut self.description),
            "robots" => {
                let directives = content.split(',').filter_map(tidy);
                self.robots.extend(directives.map(|it| it.to_ascii_lowercase()));
            }
            "author" | "article:author" | "citation_author" | "dc.creator" | "dcterms.creator" => {
                self.authors.extend(tidy(content));
            }
            "article:published_time"
            | "og:article:published_time"
            | "og:published_time"
            | "citation_date"
            | "citation_publication_date"
            | "date"
            | "dc.date"
            | "dc.date.issued"
            | "dcterms.created"
            | "dcterms.date"
            | "dcterms.issued"
            | "pubdate" => first(&mut self.published),
            "article:modified_time"
            | "og:article:modified_time"
            | "og:updated_time"
            | "dc.date.modified"
            | "dcterms.modified"
            | "last-modified" => first(&mut self.modified),
            _ => {}
        }
        let list = match key.split_once(':') {
            Some(("twitter", _)) => &mut self.twitter,
            Some((prefix, _)) if OPEN_GRAPH.contains(&prefix) => &mut self.open_graph,
            _ => return,
        };
        let content = content.trim_ascii();
        let is_url = urls::is_social_url(key) && !content.is_empty();
        list.push((
            key.to_owned(),
            if is_url { urls.resolve(content) } else { content.to_owned() },
        ));
    }

    fn read_link(&mut self, link: Element<'_>, urls: &Resolver) {
        let attr = |name| link.attr(name).and_then(|value| tidy(&value));
        let (Some(rel), Some(href)) = (attr("rel"), link.attr("href")) else { return };
        let rel = rel.to_ascii_lowercase();
        let has = |wanted| rel.split(' ').any(|word| word == wanted);
        if has("canonical") && self.canonical.is_none() {
            self.canonical = Some(urls.resolve(&href)).filter(|url| !url.is_empty());
        }
        let list = if has("feed") || has("alternate") && has_type(link, FEEDS) {
            &mut self.feeds
        } else if rel.split([' ', '-']).any(|word| word == "icon") {
            &mut self.icons
        } else if has("alternate") && !has("stylesheet") || has("amphtml") {
            &mut self.alternates
        } else {
            return;
        };
        let [media_type, hreflang, media, sizes, title] =
            ["type", "hreflang", "media", "sizes", "title"].map(attr);
        list.push(Link {
            url: urls.resolve(&href),
            rel,
            media_type,
            hreflang,
            media,
            sizes,
            title,
        });
    }
}

/// `text` on one line, unless it is blank.
fn tidy(text: &str) -> Option<String> {
    Some(String::from_iter(one_line(text))).filter(|line| !line.is_empty())
}

fn has_type(element: Element<'_>, types: &[&str]) -> bool {
    let value = element.attr("type").unwrap_or_default();
    let essence = value.split(';').next().unwrap_or_default().trim_ascii();
    types.iter().any(|known| essence.eq_ignore_ascii_case(known))
}
