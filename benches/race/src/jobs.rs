//! The table's rows.

use std::cell::RefCell;
use std::hint::black_box;

use tagstream::sanitize::sanitize;
use tagstream::{Dialect, Options, VectorPath};

use crate::{ours, peers};

/// Does the job on one page. If the flag is set, it must return a count of its work; otherwise it
/// may skip counting.
pub type Side = Box<dyn Fn(&str, bool) -> usize>;

pub struct Job {
    pub name: String,
    pub beside: &'static str,
    /// The least ratio that counts, and the one aimed at.
    pub bar_and_goal: Option<(f64, f64)>,
    pub sides: [Side; 2],
    /// How far the two counts may differ, as a share. Peers know less of HTML, or an older standard.
    pub tolerance: f64,
    /// Whether the peer can read a page at all. Other pages are left out on both sides.
    pub can_read: fn(&str) -> bool,
}

fn job(
    name: &str,
    beside: &'static str,
    ours: impl Fn(&str, bool) -> usize + 'static,
    peer: impl Fn(&str, bool) -> usize + 'static,
) -> Job {
    Job {
        name: name.to_owned(),
        beside,
        bar_and_goal: None,
        sides: [Box::new(ours), Box::new(peer)],
        tolerance: 0.02,
        can_read: |_| true,
    }
}

impl Job {
    fn aim(self, bar: f64, goal: f64) -> Self {
        Self { bar_and_goal: Some((bar, goal)), ..self }
    }

    fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }
}

fn tokens(options: Options) -> impl Fn(&str, bool) -> usize {
    move |html, _| ours::tokens(&options, html)
}

/// The links in a sanitizer's output.
fn kept_links(clean: String, count: bool) -> usize {
    if count { clean.matches("</a>").count() } else { black_box(clean).len() }
}

/// A job that appends to a buffer, which it reuses. It counts the `<` that were escaped.
fn escaping(escape: impl Fn(&str, &mut String)) -> impl Fn(&str, bool) -> usize {
    let out = RefCell::new(String::new());
    move |text, count| {
        let mut out = out.borrow_mut();
        out.clear();
        escape(text, &mut out);
        if count { out.matches("&lt;").count() } else { black_box(&*out).len() }
    }
}

/// The three races for every token, on one vector path.
fn every_token(name: &str, path: VectorPath) -> [Job; 3] {
    let options = Options::new().vector_path(path);
    let lol_html = peers::LolHtml::new();
    let brackets = {
        let tokens = tokens(options.clone());
        move |html: &str, count| if count { html.matches('<').count() } else { tokens(html, count) }
    };
    [
        // lol_html reads noscript as raw text.
        job(name, "lol_html", tokens(options.clone().scripting(true)), move |html, _| {
            lol_html.tokens(html)
        })
        .aim(8.0, 15.0),
        Job {
            can_read: |html| peers::quick_xml(html).is_some(),
            ..job(name, "quick-xml", tokens(options), |html, _| peers::quick_xml(html).unwrap())
                .aim(2.5, 5.0)
                .within(0.25)
        },
        job(name, "memchr", brackets, |html, _| peers::memchr(html)).aim(0.35, 0.75),
    ]
}

pub fn with_bars() -> Vec<Job> {
    let lol_html = peers::LolHtml::new();
    let ammonia = ammonia::Builder::default();
    let unescape = |text: &str, _| black_box(tagstream::unescape(text)).len();
    let mut jobs = Vec::from(every_token("every token", VectorPath::best()));
    jobs.extend([
        job(
            "WHATWG dialect",
            "Python dialect",
            tokens(Options::new().dialect(Dialect::Whatwg)),
            tokens(Options::new()),
        )
        .aim(0.9, 1.0),
        job(
            "16 KiB chunks",
            "whole document",
            |html, _| ours::streamed(html),
            tokens(Options::new()),
        )
        .aim(0.75, 0.9)
        .within(0.0),
        job(
            "everything decoded",
            "html5gum",
            |html, _| ours::decoded(html),
            |html, _| peers::html5gum(html),
        )
        .aim(4.0, 8.0)
        .within(0.1),
        job("links", "lol_html", |html, _| ours::links(html), move |html, _| lol_html.links(html))
            .aim(2.5, 5.0),
        job("tree", "scraper", ours::tree, peers::scraper).aim(6.0, 12.0),
        job("sanitize", "ammonia", default_plan, move |html, count| {
            kept_links(ammonia.clean(html).to_string(), count)
        })
        .aim(6.0, 12.0),
        job(
            "escape",
            "v_htmlescape",
            escaping(tagstream::escape_into),
            escaping(v_htmlescape::escape_string),
        )
        .aim(1.0, 2.0),
        job("unescape", "htmlize", unescape, |text, _| black_box(htmlize::unescape(text)).len())
            .aim(1.0, 1.5),
        job("unescape", "html-escape", unescape, |text, _| {
            black_box(html_escape::decode_html_entities(text)).len()
        })
        .aim(1.0, 1.5),
    ]);
    jobs
}

fn default_plan(html: &str, count: bool) -> usize {
    kept_links(sanitize(html).unwrap(), count)
}

pub fn on_narrower_paths() -> Vec<Job> {
    let paths =
        VectorPath::available().into_iter().filter(|path| path.name() != VectorPath::best().name());
    paths.flat_map(|path| every_token(&format!("every token, {}", path.name()), path)).collect()
}

pub fn for_context() -> Vec<Job> {
    let (custom, allowed) = (ours::custom_plan(), ammonia::Builder::default().clone_tags());
    vec![
        job(
            "everything decoded",
            "html5ever's tokenizer",
            |html, _| ours::decoded(html),
            |html, _| peers::html5ever(html),
        ),
        job("tree", "astral-tl, which recovers from no errors", ours::tree, peers::astral_tl)
            .within(0.1),
        job(
            "sanitize, custom policy",
            "default policy",
            move |html, count| kept_links(custom.sanitize(html).unwrap(), count),
            default_plan,
        ),
        job("sanitize", "our parse, then a filter", default_plan, move |html, count| {
            kept_links(ours::parse_then_filter(html, &allowed), count)
        }),
    ]
}
