//! What a page declares about its article in schema.org's terms, in JSON-LD or in microdata.
//!
//! <https://schema.org/CreativeWork>

use std::collections::HashMap;
use std::slice;

use serde_json::Value;

use super::declared::{Declared, Fact, Source};
use super::microdata::{Item, ItemValue};

/// Only so many things are asked for the facts, and so many of a thing's types are read, since each
/// can be referred to many times. A longer text is no name.
const MAX_WORKS: usize = 32;
const MAX_TYPES: usize = 8;
const MAX_NAME_LEN: usize = 256;

pub(super) fn read(blocks: &[Value], items: &[Item], declared: &mut Declared) {
    let graph = Graph::new(blocks);
    let nodes = blocks.iter().flat_map(list).flat_map(|top| list(top.get("@graph").unwrap_or(top)));
    let tops = nodes.map(Thing::Json).chain(items.iter().map(Thing::Item));
    let things = tops.flat_map(|top| graph.values(top, "mainEntity").take(1).chain([top]));
    let mut works = Vec::from_iter(things.map(|thing| (Kind::of(thing), thing)));
    works.sort_by_key(|&(kind, _)| kind);

    for &(_, site) in works.iter().filter(|(kind, _)| *kind == Kind::Site).take(MAX_WORKS) {
        declared.add(Fact::SiteName, Source::Schema, &graph.name(site).unwrap_or_default());
    }
    let mut has_authors = false;
    for &(kind, work) in works.iter().take(MAX_WORKS).filter(|(kind, _)| *kind < Kind::Site) {
        // A video may be the page's subject, or only stand in an article that declares nothing.
        let source = if kind == Kind::Media { Source::Loose } else { Source::Schema };
        for (property, fact) in [
            ("headline", Fact::Title),
            ("datePublished", Fact::Published),
            ("dateCreated", Fact::Published),
            ("uploadDate", Fact::Published),
            ("dateModified", Fact::Modified),
        ] {
            declared.add(fact, source, graph.text(work, property).unwrap_or_default());
        }
        let images = graph.values(work, "image").take(1).chain(graph.values(work, "thumbnailUrl"));
        let image = images.take(2).find_map(|image| {
            image.text().or(graph.text(image, "url")).or(graph.text(image, "contentUrl"))
        });
        declared.add(Fact::Image, source, image.unwrap_or_default());
        let publisher = graph.values(work, "publisher").next().and_then(|it| graph.name(it));
        declared.add(Fact::SiteName, source, &publisher.unwrap_or_default());
        if !has_authors {
            let authors = |property| Vec::from_iter(graph.authors(work, property));
            let found = ["author", "creator"].into_iter().map(authors).find(|it| !it.is_empty());
            has_authors = found.is_some();
            found.into_iter().flatten().for_each(|(fact, name)| declared.add(fact, source, &name));
        }
    }
}

/// What a thing is to the page, from the likeliest to be its article.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Article,
    Unknown,
    Media,
    Site,
    /// It has other authors and dates than the page.
    Other,
}

impl Kind {
    fn of(thing: Thing<'_>) -> Self {
        let types = match thing {
            Thing::Json(node) => Vec::from_iter(
                list(&node["@type"]).iter().take(MAX_TYPES).filter_map(Value::as_str),
            ),
            Thing::Item(item) => Vec::from_iter(item.types.iter().map(String::as_str)),
            Thing::Text(_) => return Self::Other,
        };
        let kind = |name: &str| match name.rsplit(['/', ':']).next().unwrap_or(name) {
            "Question" | "Recipe" | "Report" => Self::Article,
            name if name.ends_with("Article") || name.ends_with("Posting") => Self::Article,
            "AudioObject" | "VideoObject" => Self::Media,
            "WebSite" => Self::Site,
            "Answer" | "Comment" | "Review" | "UserComments" => Self::Other,
            "ImageObject" | "Organization" | "Person" => Self::Other,
            "ListItem" | "SiteNavigationElement" => Self::Other,
            _ => Self::Unknown,
        };
        let kinds = types.into_iter().filter(|it| it.len() <= MAX_NAME_LEN).map(kind);
        kinds.min().unwrap_or(Self::Unknown)
    }
}

/// A node or a value, in either syntax.
#[derive(Clone, Copy)]
enum Thing<'a> {
    Json(&'a Value),
    Item(&'a Item),
    Text(&'a str),
}

impl<'a> Thing<'a> {
    fn text(self) -> Option<&'a str> {
        match self {
            Self::Json(value) => value.as_str().or(value["@value"].as_str()),
            Self::Item(_) => None,
            Self::Text(text) => Some(text),
        }
    }
}

/// The nodes of JSON-LD by their `@id`, wherever they are defined.
struct Graph<'a>(HashMap<&'a str, &'a Value>);

impl<'a> Graph<'a> {
    fn new(blocks: &'a [Value]) -> Self {
        let (mut nodes, mut pending) = (HashMap::new(), Vec::from_iter(blocks));
        while let Some(value) = pending.pop() {
            pending.extend(value.as_array().into_iter().flatten());
            pending.extend(value.as_object().into_iter().flat_map(|it| it.values()));
            if let Some(id) = value["@id"].as_str() {
                let known = nodes.entry(id).or_insert(value);
                *known = fuller(known, value);
            }
        }
        Self(nodes)
    }

    /// The values of a property of `thing`. A reference stands for the node that it refers to.
    fn values(&self, thing: Thing<'a>, property: &str) -> impl Iterator<Item = Thing<'a>> {
        let (json, microdata) = match thing {
            Thing::Json(node) => (node.get(property), None),
            Thing::Item(item) => (None, item.properties.get(property)),
            Thing::Text(_) => (None, None),
        };
        let json = json.into_iter().flat_map(|it| list(it.get("@list").unwrap_or(it)));
        let json = json.map(|value| {
            let id = value["@id"].as_str().or(value.as_str()).filter(|_| value["name"].is_null());
            let node = id.filter(|id| id.len() <= MAX_NAME_LEN).and_then(|id| self.0.get(id));
            Thing::Json(node.map_or(value, |node| fuller(value, node)))
        });
        json.chain(microdata.into_iter().flatten().map(|value| match value {
            ItemValue::Text(text) => Thing::Text(text),
            ItemValue::Item(item) => Thing::Item(item),
        }))
    }

    fn text(&self, thing: Thing<'a>, property: &str) -> Option<&'a str> {
        self.values(thing, property).next()?.text()
    }

    /// What a person, an organization or a site is called.
    fn name(&self, thing: Thing<'a>) -> Option<String> {
        let is_name = |text: &&str| text.len() <= MAX_NAME_LEN && !text.trim().is_empty();
        let part = |property| self.text(thing, property).filter(is_name);
        if let Some(name) = thing.text().filter(is_name).or_else(|| part("name")) {
            return Some(name.to_owned());
        }
        let parts = ["givenName", "additionalName", "familyName"].into_iter().filter_map(part);
        Some(Vec::from_iter(parts).join(" ")).filter(|name| !name.is_empty())
    }

    fn authors(&self, work: Thing<'a>, property: &str) -> impl Iterator<Item = (Fact, String)> {
        self.values(work, property).filter_map(|author| {
            // An organization's name may have an "and" in it.
            let is_one = self.text(author, "@type").is_some_and(|it| it.ends_with("Organization"));
            Some((if is_one { Fact::Author } else { Fact::Authors }, self.name(author)?))
        })
    }
}

/// Of two mentions of a node, the one that says more.
fn fuller<'a>(a: &'a Value, b: &'a Value) -> &'a Value {
    let len = |node: &Value| node.as_object().map_or(0, |it| it.len());
    if len(b) > len(a) { b } else { a }
}

/// In JSON-LD, one value stands for a list of it.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(slice::from_ref(value), Vec::as_slice)
}
