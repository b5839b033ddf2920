//! A plain parse-then-filter sanitizer, which shares no code with the fused one but the raw parse.

use std::cell::RefCell;
use std::collections::HashMap;

use tagstream::sanitize::{Edit, Plan, Policy, Removal};
use tagstream::tree::{Document, Element, Namespace, Node, NodeKind, Options, QuirksMode};
use url::Url;

pub const DEFAULT_TAGS: &str = "a abbr acronym area article aside b bdi bdo blockquote br caption center \
    cite code col colgroup data dd del details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 \
    h6 header hgroup hr i img ins kbd li map mark nav ol p pre q rp rt rtc ruby s samp small span strike \
    strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr";
pub const DEFAULT_ATTRIBUTES: &str = "*:dir *:lang *:title a:href a:hreflang blockquote:cite q:cite del:cite \
    del:datetime ins:cite ins:datetime time:datetime hr:align hr:size hr:width img:align img:alt \
    img:height img:src img:width li:value ol:reversed ol:start ol:type \
    table:align table:summary col:align col:span colgroup:align \
    colgroup:span tbody:align tfoot:align thead:align tr:align td:align td:colspan td:headers td:rowspan \
    th:align th:colspan th:headers th:rowspan th:scope";
const DECLARATION: &str = r#"<meta charset="utf-8">"#;
const VOID: &str = "area br col hr img input wbr";
const SHOWN_APART: &str = "address article aside blockquote body br button caption center dd details dialog \
    dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend \
    li listing main menu nav ol optgroup option p plaintext pre search section summary table td th tr \
    ul xmp";
const NEVER_SHOWN: &str =
    "audio datalist iframe meter noembed noframes progress rp template title video";

fn has(list: &str, name: &str) -> bool {
    list.split(' ').any(|item| item == name)
}

/// A policy as plain lists, from which come both a [`Plan`] and the reference.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    defaults: bool,
    allowed: &'static str,
    dropped: &'static str,
    escaped: &'static str,
    other: Removal,
    /// Also `class`, `data-*`, `srcset` and `action`, a forced `rel`, and a callback.
    rich_attributes: bool,
    relative_urls: bool,
    comments: bool,
    whole_document: bool,
}

pub const DEFAULT: Rules = Rules {
    defaults: true,
    allowed: "",
    dropped: "",
    escaped: "",
    other: Removal::Unwrap,
    rich_attributes: false,
    relative_urls: true,
    comments: false,
    whole_document: false,
};

pub const ALL: [Rules; 9] = [
    DEFAULT,
    Rules { defaults: false, ..DEFAULT },
    Rules {
        allowed: "button font form input nobr object optgroup option section select x-y",
        rich_attributes: true,
        comments: true,
        ..DEFAULT
    },
    Rules { other: Removal::Escape, escaped: "b script svg", relative_urls: false, ..DEFAULT },
    Rules { dropped: "blockquote em font form span video", ..DEFAULT },
    Rules { defaults: false, allowed: "a b div i li p ul", other: Removal::Drop, ..DEFAULT },
    Rules { defaults: false, allowed: "a b div li object p table tbody td tr", ..DEFAULT },
    Rules { whole_document: true, comments: true, ..DEFAULT },
    Rules { allowed: "form template video", ..DEFAULT },
];

fn edit(_tag: &str, attribute: &str, value: &str) -> Edit {
    match attribute {
        "title" if value.contains(' ') => Edit::Drop,
        "class" => Edit::Replace(value.to_uppercase()),
        _ => Edit::Keep,
    }
}

impl Rules {
    pub fn plan(&self) -> Plan {
        let mut policy = if self.defaults { Policy::new() } else { Policy::text_only() }
            .allow_tags(self.allowed.split_whitespace())
            .remove_tags(Removal::Drop, self.dropped.split_whitespace())
            .remove_tags(Removal::Escape, self.escaped.split_whitespace())
            .other_tags(self.other)
            .relative_urls(self.relative_urls)
            .comments(self.comments)
            .whole_document(self.whole_document);
        if self.rich_attributes {
            policy = policy
                .allow_attributes(["class", "srcset", "action"])
                .allow_attribute_prefixes(["data-"])
                .link_rel("nofollow")
                .edit_attributes(edit);
        }
        policy.build().unwrap()
    }

    /// How output is parsed, by the sanitizer and by whoever reads it.
    pub fn options(&self) -> Options {
        if self.whole_document {
            Options::new()
        } else {
            Options::new().context(Namespace::Html, "div")
        }
    }

    /// If not, what an unwrapped cell held is left in its row, and a second cleaning moves it out.
    pub fn keeps_tables_whole(&self) -> bool {
        !has(self.allowed, "table")
    }

    pub fn context(&self) -> Option<&'static str> {
        (!self.whole_document).then_some("div")
    }

    /// `None` keeps the element.
    fn removal(&self, element: Element<'_>) -> Option<Removal> {
        let name = element.name();
        let is_allowed = self.defaults && has(DEFAULT_TAGS, name)
            || has(self.allowed, name)
            || self.whole_document && has("html head title body", name);
        if has(self.escaped, name) {
            Some(Removal::Escape)
        } else if is_allowed && element.namespace() == Namespace::Html && !has(self.dropped, name) {
            None
        } else if has(self.dropped, name)
            || has("math script selectedcontent style svg template", name)
            || self.other == Removal::Unwrap && is_never_shown(element)
        {
            Some(Removal::Drop)
        } else {
            Some(self.other)
        }
    }

    fn allows_attribute(&self, tag: &str, name: &str, value: &str) -> bool {
        let is_data = name.starts_with("data-")
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c));
        let is_listed = |tag| self.defaults && has(DEFAULT_ATTRIBUTES, &format!("{tag}:{name}"));
        let is_allowed = is_listed("*")
            || is_listed(tag)
            || self.rich_attributes && (is_data || has("class srcset action", name));
        is_allowed
            && match name {
                "href" => self.allows_url(value, "http https mailto tel"),
                "src" | "cite" | "action" => self.allows_url(value, "http https"),
                "srcset" => srcset_urls(value).iter().all(|url| self.allows_url(url, "http https")),
                _ => true,
            }
    }

    /// The `url` crate reads the scheme. The host is replaced, since one that does not parse is harmless.
    fn allows_url(&self, value: &str, schemes: &str) -> bool {
        let Some((start, rest)) = value.split_once(':') else { return self.relative_urls };
        let Ok(url) = Url::parse(&format!("{start}://host")) else { return self.relative_urls };
        let after = rest.replace(['\t', '\n', '\r'], "").replace('\\', "/");
        has(schemes, url.scheme())
            && (self.relative_urls || !url.is_special() || after.starts_with("//"))
    }

    /// `None` if the raw parse exceeds its budget.
    pub fn sanitize(&self, html: &str) -> Option<String> {
        let document = self.options().parse(html).ok()?;
        let quirks = document.quirks_mode() == QuirksMode::Quirks;
        let mut filter = Filter {
            rules: self,
            html,
            quirks,
            kept: Vec::new(),
            ends_in_word: false,
            is_apart: false,
            out: String::new(),
        };
        filter.node(document.root());
        Some(filter.out)
    }

    /// Panics if `document`, read back from our output, has anything outside the policy.
    pub fn assert_within(&self, document: &Document<'_>) {
        for node in document.root().descendants() {
            match node.kind() {
                _ if self.whole_document && node.is("meta") && node.to_html() == DECLARATION => {}
                NodeKind::Element(element) => {
                    assert_eq!(self.removal(element), None, "{element:?} in {document:?}");
                    for attr in element.attrs() {
                        let is_forced = self.rich_attributes
                            && (attr.name(), attr.value()) == ("rel", "nofollow");
                        assert!(
                            is_forced
                                || self.allows_attribute(element.name(), attr.name(), attr.value()),
                            "{attr:?} in {document:?}"
                        );
                    }
                }
                NodeKind::Comment(_) => assert!(self.comments, "{document:?}"),
                NodeKind::Text | NodeKind::Doctype(_) => {}
                other => panic!("{other:?} in {document:?}"),
            }
        }
    }

    /// Checks the fused run against the reference, and reads its output back. Returns the output.
    pub fn check(&self, plan: &Plan, html: &str) -> Option<String> {
        let clean = plan.sanitize(html).ok()?;
        if let Some(expected) = self.sanitize(html) {
            assert_eq!(
                clean.contains(DECLARATION),
                self.whole_document || expected.contains(DECLARATION)
            );
            assert_eq!(
                clean.replace(DECLARATION, ""),
                expected.replace(DECLARATION, ""),
                "{html:?} by {self:?}"
            );
        }
        assert_eq!(plan.parse(html).unwrap().to_html(), clean, "{html:?} by {self:?}");
        for scripting in [false, true] {
            self.assert_within(&self.options().scripting(scripting).parse(&clean).unwrap());
        }
        if !self.whole_document {
            assert_stays_in_its_place(&clean);
        }
        Some(clean)
    }
}

/// Panics if `clean`, put into a page, closes any of the page's elements.
pub fn assert_stays_in_its_place(clean: &str) {
    let page = format!("<!doctype html><div><table><tr><td><ul><li><section>{clean}<x-after>");
    let document = Options::new().max_depth(usize::MAX).parse(&page).unwrap();
    let after = document.root().descendants().find(|node| node.is("x-after")).unwrap();
    let around = after.ancestors().filter_map(|node| Some(node.as_element()?.name()));
    assert_eq!(
        around.collect::<Vec<_>>().join(" "),
        "section li ul td tr tbody table div body html",
        "{clean:?}"
    );
}

pub fn srcset_urls(value: &str) -> Vec<String> {
    let (mut urls, mut chars) = (Vec::new(), value.chars().peekable());
    loop {
        while chars.next_if(|c| c.is_ascii_whitespace() || *c == ',').is_some() {}
        let url: String = chars.by_ref().take_while(|c| !c.is_ascii_whitespace()).collect();
        if url.is_empty() {
            return urls;
        }
        while !url.ends_with(',') && chars.next_if(|c| *c != ',' && *c != '(').is_some()
            || !url.ends_with(',') && chars.next_if_eq(&'(').is_some() && chars.any(|c| c == ')')
        {
        }
        urls.push(url.trim_end_matches(',').to_owned());
    }
}

fn is_html_among(list: &str, element: Element<'_>) -> bool {
    element.namespace() == Namespace::Html && has(list, element.name())
}

fn is_never_shown(element: Element<'_>) -> bool {
    let list = match element.namespace() {
        Namespace::Html => NEVER_SHOWN,
        Namespace::Svg => "defs desc symbol title",
        _ => "annotation annotation-xml",
    };
    has(list, element.name())
}

/// A kept element that is being written.
struct Open<'a> {
    name: &'a str,
    /// If it is a template, the names of its children so far. They bear on how the next is read.
    children: Vec<&'a str>,
}

struct Filter<'a> {
    rules: &'a Rules,
    html: &'a str,
    quirks: bool,
    /// The kept elements around the current node.
    kept: Vec<Open<'a>>,
    /// Whether more text would touch what has been written.
    ends_in_word: bool,
    /// Whether a removed element showed the two apart.
    is_apart: bool,
    out: String,
}

impl<'a> Filter<'a> {
    fn node(&mut self, node: Node<'a>) {
        match node.kind() {
            NodeKind::Document => node.children().for_each(|child| self.node(child)),
            NodeKind::Doctype(_) if !self.quirks => self.out += "<!DOCTYPE html>",
            NodeKind::Text => self.text(&node.text()),
            NodeKind::Comment(_) if self.rules.comments => self.out += &node.to_html(),
            NodeKind::Element(element) => match self.rules.removal(element) {
                None if self.can_stand_here(element.name()) => self.kept_element(element),
                None if is_never_shown(element) => self.removed_element(element, Removal::Drop),
                how => self.removed_element(element, how.unwrap_or(Removal::Unwrap)),
            },
            _ => {}
        }
    }

    fn removed_element(&mut self, element: Element<'a>, how: Removal) {
        let (node, is_escaped) = (element.node(), how == Removal::Escape);
        self.is_apart |= is_html_among(SHOWN_APART, element);
        self.tag_as_text(node.span().filter(|_| is_escaped));
        if how != Removal::Drop {
            node.children().for_each(|child| self.node(child));
        }
        self.is_apart |= is_html_among(SHOWN_APART, element);
        self.tag_as_text(element.end_tag_span().filter(|_| is_escaped));
    }

    fn keep_apart(&mut self) {
        if std::mem::take(&mut self.is_apart) && std::mem::take(&mut self.ends_in_word) {
            let is_in_pre = self.kept.iter().any(|open| open.name == "pre");
            self.text(if is_in_pre { "\n" } else { " " });
        }
    }

    fn kept_element(&mut self, element: Element<'a>) {
        let name = element.name();
        self.ends_in_word &= !has(SHOWN_APART, name);
        self.keep_apart();
        self.out.extend(["<", name]);
        let mut has_href = false;
        for attr in element.attrs() {
            let value = match edit(name, attr.name(), attr.value()) {
                Edit::Drop if self.rules.rich_attributes => continue,
                Edit::Replace(value) => value,
                _ => attr.value().to_owned(),
            };
            if self.rules.allows_attribute(name, attr.name(), &value) {
                has_href |= attr.name() == "href";
                self.out +=
                    &format!(" {}=\"{}\"", attr.name(), escape(&value).replace('"', "&quot;"));
            }
        }
        self.out += if has_href && self.rules.rich_attributes { " rel=\"nofollow\">" } else { ">" };
        if let Some(Open { name: "template", children }) = self.kept.last_mut()
            && !children.contains(&name)
        {
            children.push(name);
        }
        self.kept.push(Open { name, children: Vec::new() });
        element.node().children().for_each(|child| self.node(child));
        self.kept.pop();
        if has(SHOWN_APART, name) {
            self.ends_in_word = false;
        } else if has(VOID, name) || is_never_shown(element) {
            (self.ends_in_word, self.is_apart) = (true, false);
        }
        if !has(VOID, name) {
            self.out.extend(["</", name, ">"]);
        }
    }

    fn tag_as_text(&mut self, span: Option<std::ops::Range<usize>>) {
        if let Some(span) = span {
            self.is_apart = false;
            self.text(
                &self.html[span]
                    .replace("\r\n", "\n")
                    .replace('\r', "\n")
                    .replace('\0', "\u{FFFD}"),
            );
            self.ends_in_word = false;
        }
    }

    fn text(&mut self, text: &str) {
        let is_space = |c: char| c.is_ascii_whitespace();
        self.ends_in_word &= !text.starts_with(is_space);
        self.keep_apart();
        self.ends_in_word = !text.ends_with(is_space);
        let follows_pre = text.starts_with('\n')
            && self.kept.last().is_some_and(|open| open.name == "pre")
            && self.out.rfind('<').is_some_and(|at| {
                let tag = &self.out[at..];
                (tag == "<pre>" || tag.starts_with("<pre ")) && tag.ends_with('>')
            });
        if follows_pre {
            self.out.push('\n');
        }
        let limit = usize::from(self.out.is_empty() && text.starts_with('\u{FEFF}'));
        self.out += &escape(text).replacen('\u{FEFF}', "&#xFEFF;", limit);
    }

    /// Whether a parser that met the start tag here would make an element of it, and leave the kept
    /// ones open. We ask the parser: a comment before each end tag shows whether that element still is.
    fn can_stand_here(&self, name: &str) -> bool {
        let mut markup = String::from(if self.quirks { "" } else { "<!doctype html>" });
        for (level, open) in self.kept.iter().enumerate() {
            markup += &format!("<{} level={level}>", open.name);
            markup.extend(open.children.iter().map(|child| format!("<{child}></{child}>")));
        }
        markup += &format!("<{name} new>");
        let mut child = name;
        for (level, open) in self.kept.iter().enumerate().rev() {
            // A row may have brought a `tbody` with it.
            let is_wrapped = child == "tr" && has("table template", open.name);
            markup +=
                &format!("</{child}>{}<!--{level}-->", if is_wrapped { "</tbody>" } else { "" });
            child = open.name;
        }
        let ask = |(markup, _): &(String, bool)| {
            let document = self.rules.options().max_depth(usize::MAX).parse(markup).unwrap();
            let nodes = || document.root().descendants();
            let is_in_place = |node: Node<'_>| match node.kind() {
                NodeKind::Comment(level) => {
                    let parent = node.parent().and_then(|parent| parent.as_element());
                    parent.and_then(|parent| parent.attr("level")) == Some(level.text())
                }
                _ => true,
            };
            nodes()
                .filter_map(|node| node.as_element())
                .any(|element| element.attr("new").is_some())
                && nodes().all(is_in_place)
        };
        let question = (markup, self.rules.whole_document);
        ANSWERS.with_borrow_mut(|answers| {
            // A fuzzer never stops asking.
            if answers.len() > 100_000 {
                answers.clear();
            }
            *answers.entry(question).or_insert_with_key(ask)
        })
    }
}

thread_local! {
    static ANSWERS: RefCell<HashMap<(String, bool), bool>> = RefCell::default();
}

fn escape(text: &str) -> String {
    tagstream::escape_text(text).replace('\u{A0}', "&nbsp;").replace('\r', "&#13;")
}
