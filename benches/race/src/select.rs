//! The rows for CSS selectors. Both peers read `noscript` as text, so we do too.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hint::black_box;

use lol_html::html_content::Element;
use lol_html::{ElementContentHandlers, Settings};
use tagstream::select::{Matches, Selector};
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document};

use crate::job::Job;
use crate::peers;

const CHUNK: usize = 16 * 1024;
const USUAL: &[&str] =
    &["a[href]", "div p", "ul > li a", "table > tbody > tr > td", "div[class*=content] img"];
/// scraper finds fewer of these, since it never ignores their case in quirks mode.
const CLASSES: &[&str] = &[".title", "#content"];

pub fn jobs() -> Vec<Job> {
    let (ours, theirs) = (our_select(USUAL), their_select(USUAL));
    vec![
        Job::new(
            "parse and select",
            "scraper",
            move |html, _| ours(&parse(html)),
            move |html, _| theirs(&scraper::Html::parse_document(html)),
        )
        .bar(8.0),
        select_alone("select on a tree", USUAL).bar(1.0),
        select_alone("a class and an id, on a tree", CLASSES).bar(1.2).within(0.1),
        select_alone("50 queries by class and id", &words(50)).bar(4.0).within(0.1),
        select_alone("a list of 50, on a tree", &[words(50).join(",")]).bar(4.0).within(0.1),
        select_alone("a list of 1,000, on a tree", &[words(1000).join(",")]).bar(50.0).within(0.1),
        // lol_html implies no `tbody`, and closes nothing that has no end tag.
        on_a_stream("select on a stream", USUAL).bar(2.2),
        on_a_stream("50 selectors, on a stream", &words(50)).bar(3.0),
        on_a_stream("1,000 selectors, on a stream", &words(1000)).bar(30.0),
        Job {
            can_read: |html| scah::parse(html, &scah_queries()).is_ok(),
            ..Job::new("select on a stream", "scah", our_stream(USUAL), scah_stream())
                .bar(1.8)
                .within(0.1)
        },
    ]
}

/// Selectors such as a content blocker has: three classes to one id, of which a few are on most pages.
fn words(count: usize) -> Vec<String> {
    const STEMS: [&str; 10] = [
        "ad", "banner", "promo", "sponsor", "share", "social", "popup", "sidebar", "related",
        "widget",
    ];
    const ENDS: [&str; 10] =
        ["", "s", "-box", "-top", "-bar", "-link", "-wrapper", "-container", "_unit", "Slot"];
    let selector = |at: usize| {
        let number = if at < 100 { String::new() } else { (at / 100).to_string() };
        [if at % 4 == 3 { "#" } else { "." }, STEMS[at % 10], ENDS[at / 10 % 10], &number].concat()
    };
    (0..count).map(selector).collect()
}

fn on_a_stream(name: &str, sources: &[impl AsRef<str>]) -> Job {
    let sources = &Vec::from_iter(sources.iter().map(AsRef::as_ref));
    Job::new(name, "lol_html", our_stream(sources), their_stream(sources)).within(0.1)
}

fn scah_queries() -> Vec<scah::Query<'static>> {
    let query =
        |source: &&'static str| scah::Query::all(source, scah::Save::name_only()).unwrap().build();
    USUAL.iter().map(query).collect()
}

/// It takes only a whole string.
fn scah_stream() -> impl Fn(&str, bool) -> usize {
    let queries = scah_queries();
    move |html, _| {
        black_box(scah::parse_without_text_capture(html, &queries).unwrap()).elements.len()
    }
}

fn parse(html: &str) -> Document<'_> {
    tree::Options::new().scripting(true).parse(html).unwrap()
}

fn our_selectors(sources: &[&str]) -> Vec<Selector> {
    sources.iter().map(|source| source.parse().unwrap()).collect()
}

fn our_select(sources: &[&str]) -> impl Fn(&Document<'_>) -> usize + use<> {
    let selectors = our_selectors(sources);
    move |document| selectors.iter().map(|it| document.select(it).map(black_box).count()).sum()
}

fn their_select(sources: &[&str]) -> impl Fn(&scraper::Html) -> usize + use<> {
    let selectors: Vec<_> =
        sources.iter().map(|it| scraper::Selector::parse(it).unwrap()).collect();
    move |document| selectors.iter().map(|it| document.select(it).map(black_box).count()).sum()
}

/// scraper keeps the classes that it has split. We start each time as on a new document, since an edit
/// drops the index that queries build.
fn select_alone(name: &str, sources: &[impl AsRef<str>]) -> Job {
    let sources = &Vec::from_iter(sources.iter().map(AsRef::as_ref));
    let (ours, theirs) = (our_select(sources), their_select(sources));
    let afresh = move |document: &mut Document<'_>| {
        let html = document.root().children().find_map(|node| node.as_element()).unwrap().id();
        document.remove_attr(html, "race").unwrap();
        ours(document)
    };
    Job::new(
        name,
        "scraper",
        once_parsed(|html| parse(html).into_owned(), afresh),
        once_parsed(scraper::Html::parse_document, move |document| theirs(document)),
    )
}

/// A side that parses each page in the untimed pass that counts, and only selects after that.
fn once_parsed<D>(
    parse: fn(&str) -> D,
    select: impl Fn(&mut D) -> usize,
) -> impl Fn(&str, bool) -> usize {
    let documents = RefCell::new(HashMap::new());
    move |html, count| {
        if count {
            documents.borrow_mut().insert(html.as_ptr(), parse(html));
        }
        select(documents.borrow_mut().get_mut(&html.as_ptr()).unwrap())
    }
}

fn our_stream(sources: &[&str]) -> impl Fn(&str, bool) -> usize + use<> {
    let selectors = our_selectors(sources);
    move |html, _| {
        let options = StreamOptions::new().scripting(true);
        let (mut matches, mut count) = (Matches::with_options(&selectors, options).unwrap(), 0);
        for chunk in html.as_bytes().chunks(CHUNK).map(Some).chain([None]) {
            match chunk {
                Some(chunk) => matches.feed(chunk).unwrap(),
                None => matches.close(),
            }
            while let Some(found) = matches.next_match().unwrap() {
                count += black_box(found).selectors().len();
            }
        }
        count
    }
}

fn their_stream(sources: &[&str]) -> impl Fn(&str, bool) -> usize + use<> {
    let selectors: Vec<lol_html::Selector> = sources.iter().map(|it| it.parse().unwrap()).collect();
    move |html, _| {
        let count = Cell::new(0);
        let on_match = |element: &mut Element<'_, '_>| {
            black_box(element);
            count.set(count.get() + 1);
            Ok(())
        };
        let settings = selectors.iter().fold(Settings::new(), |settings, selector| {
            let handlers = ElementContentHandlers::default().element(on_match);
            settings.append_element_content_handler((Cow::Borrowed(selector), handlers))
        });
        peers::rewrite(settings, html, CHUNK);
        count.get()
    }
}
