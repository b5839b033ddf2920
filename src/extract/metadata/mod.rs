//! What a page declares about itself, and the facts of its article.
//!
//! `meta` elements and `schema` fill in `declared`. Where that falls short, `byline` searches the
//! `layout` of the shown text. `article` chooses between the two.

mod article;
mod byline;
mod dates;
mod declared;
mod heading;
mod json_ld;
mod layout;
mod microdata;
mod people;
mod schema;
mod site;

use article::Article;
use declared::{Declared, Fact, Source};
pub use microdata::{Item, ItemValue};

use super::Resolver;
use crate::construct::Subject;
use crate::extract::text::words::tidy;
use crate::names::{Name, urls};
use crate::tree::{Document, Element};
use crate::url::BaseUrl;

/// Reads what the page at `address` declares about itself, in its head or its body. The headline, site's
/// name, authors and dates are also looked for in the visible text. URLs are [resolved](Resolver).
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
    let (mut blocks, mut declared) = (json_ld::Blocks::default(), Declared::default());
    for element in document.root().elements_in_use() {
        match element.html_name() {
            Name::HTML => {
                let language = element.attr("lang").or_else(|| element.attr("xml:lang"));
                metadata.language = language.and_then(|it| tidy(&it));
            }
            Name::META => {
                default_language =
                    element.default_language().and_then(|it| tidy(&it)).or(default_language);
                metadata.read_meta(element, &urls, &mut declared);
            }
            Name::LINK => metadata.read_link(element, &urls, &mut declared),
            Name::SCRIPT if has_type(element, &["application/ld+json"]) => {
                blocks.add(&element.text())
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
    (metadata.json_ld, metadata.is_json) = (blocks.texts, blocks.is_json);
    schema::read(&blocks.values, &metadata.microdata, &mut declared);
    for (fact, value) in [
        (Fact::Title, metadata.title.as_deref()),
        (Fact::Language, metadata.language.as_deref()),
        (Fact::Url, metadata.canonical.as_deref().filter(|url| url.contains('/'))),
        (Fact::Url, address.map(BaseUrl::as_str)),
    ] {
        declared.add(fact, Source::Meta, value.unwrap_or_default());
    }
    let Article { headline, site_name, authors, published, modified } =
        Article::of(document, &declared);
    let image = declared.all(Fact::Image).next().map(|url| urls.resolve(url));
    Metadata { headline, site_name, image, authors, published, modified, ..metadata }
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
    /// The article's headline, without the site's name.
    pub headline: Option<String>,
    /// What the site is called.
    pub site_name: Option<String>,
    /// The URL of the picture that the page gives for itself.
    pub image: Option<String>,
    /// The names of the authors, never their URLs.
    pub authors: Vec<String>,
    /// When the article was published, in ISO 8601. It is usually a day such as `2020-01-31`, perhaps with
    /// a time and an offset, but a page may declare only a year or a month.
    pub published: Option<String>,
    /// When the article was last changed, in the same form as `published`.
    pub modified: Option<String>,
    /// Open Graph's properties and their values, in order, since `og:image:width` is about the last `og:image`.
    pub open_graph: Vec<(String, String)>,
    /// Twitter's properties and their values, in order.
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
    /// The language of the page that it leads to.
    pub hreflang: Option<String>,
    /// The media query under which it applies.
    pub media: Option<String>,
    /// The sizes of an icon.
    pub sizes: Option<String>,
    /// Its `title`.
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

    /// All the fields as one JSON object. A well-formed block of JSON-LD is embedded as JSON, with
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

    fn read_meta(&mut self, meta: Element<'_>, urls: &Resolver, declared: &mut Declared) {
        // Twitter's own docs once showed `value`.
        let Some(content) = meta.attr("content").or_else(|| meta.attr("value")) else { return };
        // Pages put any key in either attribute, and some in both. Only RDFa's `property` is a list.
        let [properties, name] = ["property", "name"].map(|it| meta.attr(it).unwrap_or_default());
        let mut keys: Vec<String> = Vec::new();
        for key in properties.split_ascii_whitespace().take(MAX_KEYS).chain([name.trim_ascii()]) {
            let key = key.to_ascii_lowercase();
            if !keys.contains(&key) {
                self.read_property(&key, &content, urls);
                declared.add_meta(&key, &content);
                keys.push(key);
            }
        }
    }

    fn read_property(&mut self, key: &str, content: &str, urls: &Resolver) {
        match key {
            "description" => self.description = self.description.take().or_else(|| tidy(content)),
            "robots" => {
                let directives = content.split(',').filter_map(tidy);
                self.robots.extend(directives.map(|it| it.to_ascii_lowercase()));
            }
            _ => {}
        }
        let list = match key.split_once(':') {
            Some(("twitter", _)) => &mut self.twitter,
            Some((prefix, _)) if OPEN_GRAPH.contains(&prefix) => &mut self.open_graph,
            _ => return,
        };
        let content = content.trim_ascii();
        let is_url = urls::is_social_url(key) && !content.is_empty();
        list.push((key.into(), if is_url { urls.resolve(content) } else { content.into() }));
    }

    fn read_link(&mut self, link: Element<'_>, urls: &Resolver, declared: &mut Declared) {
        let attr = |name| link.attr(name).and_then(|value| tidy(&value));
        let (Some(rel), Some(href)) = (attr("rel"), link.attr("href")) else { return };
        let rel = rel.to_ascii_lowercase();
        let has = |wanted| rel.split(' ').any(|word| word == wanted);
        if has("canonical") && self.canonical.is_none() {
            self.canonical = Some(urls.resolve(&href)).filter(|url| !url.is_empty());
        }
        if has("image_src") {
            declared.add(Fact::Image, Source::Loose, &href);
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
        let url = urls.resolve(&href);
        list.push(Link { url, rel, media_type, hreflang, media, sizes, title });
    }
}

fn has_type(element: Element<'_>, types: &[&str]) -> bool {
    let value = element.attr("type").unwrap_or_default();
    let essence = value.split(';').next().unwrap_or_default().trim_ascii();
    types.iter().any(|known| essence.eq_ignore_ascii_case(known))
}
