//! Judging what a parser read back from sanitized output, by the lists in the manual.

use std::collections::{BTreeMap, BTreeSet};

use tagstream::sanitize::{Plan, Policy, RemoteImages, Removal};
use tagstream::tree::{Document, Namespace, Options};
use url::Url;

use super::reference::{DEFAULT_ATTRIBUTES, DEFAULT_TAGS};

const MANUAL: &str = include_str!("../../docs/sanitizer-presets.md");
const PAGE: &str = "https://page.example/";

/// An element, as some parser read it.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub depth: usize,
    pub namespace: String,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub is_empty: bool,
}

pub fn elements(document: &Document<'_>) -> Vec<Seen> {
    let elements = document.root().descendants().filter_map(|node| node.as_element());
    let seen = elements.map(|element| Seen {
        depth: element.node().ancestors().filter(|node| node.as_element().is_some()).count(),
        namespace: element.namespace().url().into(),
        name: element.name().into(),
        attributes: element.attrs().map(|attr| (attr.name().into(), attr.value().into())).collect(),
        is_empty: element.node().children().next().is_none(),
    });
    seen.collect()
}

/// A plan, and what the manual says that it keeps.
pub struct Audit {
    pub name: &'static str,
    pub plan: Plan,
    pub is_document: bool,
    /// The attributes of each namespace and tag.
    allowed: BTreeMap<(&'static str, &'static str), BTreeSet<&'static str>>,
    pub css: Vec<&'static str>,
    schemes: &'static str,
    id_prefix: &'static str,
    loads: Loads,
}

/// What a policy lets a browser load unasked.
enum Loads {
    Anything,
    Local,
    /// Only what is in the message itself.
    Parts,
}

/// Both presets, and policies with SVG, MathML, CSS and frames.
pub fn all() -> [Audit; 5] {
    let email = || Audit {
        id_prefix: "mail-",
        loads: Loads::Parts,
        ..Audit::new("email", Policy::email(), "cid", &["Email"])
    };
    let markdown =
        Audit::new("markdown", Policy::markdown(), "irc ircs xmpp", &["Markdown", "MathML"]);
    let document = Policy::email().whole_document(true);
    let embeds = Policy::new()
        .allow_katex()
        .allow_frames(["video.example", "*.cdn.example"])
        .prefix_ids("u-")
        .base_url("https://base.example/a/")
        .remote_images(RemoteImages::Proxy("/proxy?url=".into()));
    // Escaped, these two would leave text in a table, which a parser moves out.
    let escaping = Policy::new()
        .allow_katex()
        .allow_frames(["video.example", "*.cdn.example"])
        .remove_tags(Removal::Unwrap, ["form", "input"]);
    let rich = ["SVG", "MathML", "KaTeX", "Frames"];
    [
        Audit { id_prefix: "user-content-", ..markdown },
        email(),
        Audit {
            name: "email as a document",
            plan: document.build().unwrap(),
            is_document: true,
            ..email()
        },
        Audit { id_prefix: "u-", loads: Loads::Local, ..Audit::new("embeds", embeds, "", &rich) },
        Audit::new("escaping", escaping.other_tags(Removal::Escape).comments(true), "", &rich),
    ]
}

fn section(heading: &str) -> impl Iterator<Item = &'static str> + use<> {
    let (_, rest) = MANUAL.split_once(&format!("\n## {heading}\n")).unwrap();
    rest.lines().take_while(|line| !line.starts_with("##"))
}

/// Each tag in a section's table, with one of its attributes or with an empty name.
fn table(heading: &str) -> Vec<(&'static str, &'static str)> {
    let rows = section(heading).filter_map(|line| line.strip_prefix('|')?.split_once('|')).skip(2);
    let pairs = rows.flat_map(|(tags, attributes)| {
        let attributes = attributes.trim_end_matches('|').split_whitespace().chain([""]);
        tags.split_whitespace().flat_map(move |tag| attributes.clone().map(move |name| (tag, name)))
    });
    pairs.collect()
}

impl Audit {
    fn new(name: &'static str, policy: Policy, schemes: &'static str, sections: &[&str]) -> Self {
        let mut allowed = BTreeMap::<_, BTreeSet<_>>::new();
        let mut add = |namespace: Namespace, pairs: Vec<(&'static str, &'static str)>| {
            for (tag, attribute) in pairs {
                allowed.entry((namespace.url(), tag)).or_default().insert(attribute);
            }
        };
        add(Namespace::Html, DEFAULT_TAGS.split(' ').map(|tag| (tag, "")).collect());
        let pairs = DEFAULT_ATTRIBUTES.split(' ').filter_map(|pair| pair.split_once(':'));
        add(
            Namespace::Html,
            pairs.map(|(tag, name)| (if tag == "*" { "any" } else { tag }, name)).collect(),
        );
        for &heading in sections {
            match heading {
                "SVG" => add(Namespace::Svg, table(heading)),
                "MathML" => add(Namespace::MathMl, table(heading)),
                _ => add(Namespace::Html, table(heading)),
            }
        }
        if sections.contains(&"KaTeX") {
            add(Namespace::MathMl, vec![("mpadded", "class"), ("mtd", "class")]);
            let mathml = table("MathML");
            let shared = || mathml.iter().filter(|(tag, _)| *tag == "any").map(|&(_, name)| name);
            let tags = mathml.iter().filter(|(tag, _)| !["any", "math"].contains(tag));
            add(
                Namespace::Html,
                tags.flat_map(|&(tag, _)| shared().map(move |name| (tag, name))).collect(),
            );
        }
        let quoted = sections
            .iter()
            .flat_map(|heading| section(heading))
            .filter_map(|line| line.strip_prefix("> "));
        let css = quoted.flat_map(str::split_whitespace).collect();
        let plan = policy.build().unwrap();
        Self {
            name,
            plan,
            is_document: false,
            allowed,
            css,
            schemes,
            id_prefix: "",
            loads: Loads::Anything,
        }
    }

    pub fn options(&self) -> Options {
        if self.is_document {
            Options::new()
        } else {
            Options::new().context(Namespace::Html, "div")
        }
    }

    /// Cleans `html`, and reads the output back with our own parser. Returns the output.
    pub fn check(&self, html: &str) -> String {
        let (clean, document) = (self.plan.sanitize(html).unwrap(), self.plan.parse(html).unwrap());
        let case = || format!("{html:?} gives {clean:?} by {}", self.name);
        assert_eq!(document.to_html(), clean, "{}", case());
        let meant = elements(&document);
        assert!(meant.iter().all(|element| self.allows(element)), "{}", case());
        for scripting in [false, true] {
            let read = self.options().scripting(scripting).parse(&clean).unwrap();
            assert_eq!(elements(&read), meant, "{}", case());
        }
        assert_eq!(self.plan.sanitize(&clean).unwrap(), clean, "again: {}", case());
        clean
    }

    pub fn allows(&self, element: &Seen) -> bool {
        let (namespace, tag) = (&*element.namespace, &*element.name);
        let is_html = namespace == Namespace::Html.url();
        let is_skeleton = is_html && ["html", "head", "title", "body"].contains(&tag);
        if is_html && tag == "meta" {
            return self.is_document && element.attributes == [("charset".into(), "utf-8".into())];
        }
        let has = |namespace, tag, name| {
            self.allowed.get(&(namespace, tag)).is_some_and(|names| names.contains(name))
        };
        let value =
            |name| element.attributes.iter().find(|pair| pair.0 == name).map(|pair| &*pair.1);
        let is_listed = |name| {
            let is_shared = is_html
                || ["dir", "lang", "style", "title"].contains(&name)
                || name.starts_with("data-");
            has(namespace, tag, name)
                || has(namespace, "any", name)
                || is_shared && has(Namespace::Html.url(), "any", name)
        };
        let is_allowed =
            if is_skeleton { self.is_document } else { has(namespace, tag, "") && tag != "any" };
        is_allowed
            && element
                .attributes
                .iter()
                .all(|(name, value)| is_listed(name) && self.allows_value(element, name, value))
            && match tag {
                "input" => {
                    value("type").is_some_and(|kind| kind.eq_ignore_ascii_case("checkbox"))
                        && value("disabled").is_some()
                }
                "iframe" => {
                    element.is_empty && value("sandbox") == Some("") && value("src").is_some()
                }
                _ => true,
            }
    }

    fn allows_value(&self, element: &Seen, name: &str, value: &str) -> bool {
        let is_svg = element.namespace == Namespace::Svg.url();
        let is_reference =
            |url: &str| url == "#" || url.starts_with(&format!("#{}", self.id_prefix));
        match name {
            "id" | "name" => value.is_empty() || value.starts_with(self.id_prefix),
            "class" if self.name == "markdown" => value.split(' ').all(|class| class != "modal"),
            "href" | "xlink:href" if is_svg => is_reference(value),
            "clip-path" | "fill" | "mask" | "stroke" => {
                let rest = value.strip_prefix("url(#").unwrap_or(value).to_lowercase();
                !["url(", "\\", "'", "\""].iter().any(|part| rest.contains(part))
            }
            "src" if element.name == "iframe" => Url::parse(value).is_ok_and(|url| {
                let origin = url.origin().ascii_serialization();
                origin == "https://video.example"
                    || origin.starts_with("https://") && origin.ends_with(".cdn.example")
            }),
            "href" | "cite" | "usemap" => self.allows_url(value, false),
            "src" | "background" => self.allows_url(value, true),
            "srcset" => {
                super::reference::srcset_urls(value).iter().all(|url| self.allows_url(url, true))
            }
            "style" => self.allows_css_urls(value),
            _ => true,
        }
    }

    fn allows_url(&self, url: &str, is_loaded: bool) -> bool {
        // A URL that does not parse leads nowhere.
        let Ok(url) = Url::parse(PAGE).unwrap().join(url) else { return true };
        let is_raster = ["data:image/gif", "data:image/jpeg", "data:image/png"]
            .iter()
            .any(|it| url.as_str().to_ascii_lowercase().starts_with(it));
        let common = if is_loaded { "http https" } else { "http https mailto tel" };
        common.split(' ').chain(self.schemes.split(' ')).any(|scheme| scheme == url.scheme())
            && match self.loads {
                Loads::Local if is_loaded => url.as_str().starts_with(PAGE),
                Loads::Parts if is_loaded => url.scheme() == "cid",
                _ => true,
            }
            || is_loaded && matches!(self.loads, Loads::Parts) && is_raster
    }

    /// Whether the URLs in `css` are allowed. Both we and browsers write each as `url("…")`.
    pub fn allows_css_urls(&self, css: &str) -> bool {
        let (mut chars, mut outside) = (css.chars(), String::new());
        while let Some(c) = chars.next() {
            match c {
                '\\' => drop(chars.next()),
                '"' => {
                    let mut string = String::new();
                    while let Some(c) = chars.next().filter(|&c| c != '"') {
                        string.extend(if c == '\\' { chars.next() } else { Some(c) });
                    }
                    if let Some(before) = outside.strip_suffix("url(") {
                        outside.truncate(before.len());
                        if !self.allows_url(&string, true) {
                            return false;
                        }
                    }
                }
                _ => outside.push(c.to_ascii_lowercase()),
            }
        }
        !["url(", "image-set(", "src(", "var(", "expression("]
            .iter()
            .any(|call| outside.contains(call))
    }
}

/// Panics unless `plan` keeps all of `html`, the spacing of its CSS aside.
pub fn assert_kept_whole(plan: &Plan, html: &str) {
    let read = |html: &str| {
        let document = Options::new().context(Namespace::Html, "div").parse(html).unwrap();
        let mut elements = elements(&document);
        for element in &mut elements {
            for (_, style) in element.attributes.iter_mut().filter(|(name, _)| name == "style") {
                *style = style.replace(' ', "").trim_end_matches(';').into();
            }
            element.attributes.retain(|(name, value)| name != "style" || !value.is_empty());
            element.attributes.sort();
        }
        (elements, document.root().text().to_string())
    };
    let ((before, text), (after, kept_text)) = (read(html), read(&plan.sanitize(html).unwrap()));
    before.iter().zip(&after).for_each(|(before, after)| assert_eq!(before, after, "in {html}"));
    assert_eq!((before.len(), text), (after.len(), kept_text));
}
