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
/// scraper splits classes once and keeps them, where we read them from the start tag. It finds fewer,
/// since it never ignores their case in quirks mode.
const CLASSES: &[&str] = &[".title", "#content", "div.content a"];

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
        select_alone("select by class and id", CLASSES).within(0.1),
        // lol_html implies no `tbody`, and closes nothing that has no end tag.
        Job::new("select on a stream", "lol_html", our_stream(USUAL), their_stream(USUAL))
            .bar(2.2)
            .within(0.1),
    ]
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

fn select_alone(name: &str, sources: &[&str]) -> Job {
    let ours = our_select(sources);
    Job::new(
        name,
        "scraper",
        once_parsed(|html| parse(html).into_owned(), move |document| ours(document)),
        once_parsed(scraper::Html::parse_document, their_select(sources)),
    )
}

/// A side that parses each page in the untimed pass that counts, and only selects after that.
fn once_parsed<D>(
    parse: fn(&str) -> D,
    select: impl Fn(&D) -> usize,
) -> impl Fn(&str, bool) -> usize {
    let documents = RefCell::new(HashMap::new());
    move |html, count| {
        if count {
            documents.borrow_mut().insert(html.as_ptr(), parse(html));
        }
        select(&documents.borrow()[&html.as_ptr()])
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
