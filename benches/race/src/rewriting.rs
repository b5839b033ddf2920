//! The rows for rewriting. Both sides take UTF-8 in 16 KiB chunks, read `noscript` as text, and have
//! their selector parsed once.

use std::borrow::Cow;

use lol_html::html_content::{ContentType, Element as TheirElement};
use lol_html::{ElementContentHandlers, HtmlRewriter, Settings};
use tagstream::encoding;
use tagstream::rewrite::{Element, Error, Rewriter, rewrite_with};
use tagstream::stream::StreamOptions;

use crate::job::Job;

const CHUNK: usize = 16 * 1024;
const LINK: &str = r#"<link rel="race" href="/a.css">"#;

pub fn jobs() -> Vec<Job> {
    let rel = job(
        "set `rel` on links",
        "a[href]",
        |a| a.set_attr("rel", "race"),
        |a| a.set_attribute("rel", "race").unwrap(),
    );
    vec![
        rel.bar(2.0),
        on_a_string().bar(2.3).also_on_made_sets(),
        job(
            "append to `head`",
            "head",
            |head| head.append_html(LINK),
            |head| head.append(LINK, ContentType::Html),
        )
        .bar(3.0),
        job("remove `div.ad`", "div.ad", |ad| ad.remove(), |ad| ad.remove()).bar(1.8),
    ]
}

/// Each side takes the whole page as a string, and returns one.
fn on_a_string() -> Job {
    let (ours, theirs) =
        (["a[href]".parse().unwrap()], "a[href]".parse::<lol_html::Selector>().unwrap());
    let our_side = move |html: &str, _| {
        let out = rewrite_with(html, &ours, StreamOptions::new().scripting(true), |a| {
            a.set_attr("rel", "race");
            Ok::<(), Error>(())
        });
        std::hint::black_box(out.unwrap()).len()
    };
    let their_side = move |html: &str, _| {
        let handlers = ElementContentHandlers::default()
            .element(|a: &mut TheirElement<'_, '_>| Ok(a.set_attribute("rel", "race")?));
        let settings = Settings::new()
            .with_strict(false)
            .append_element_content_handler((Cow::Borrowed(&theirs), handlers));
        std::hint::black_box(lol_html::rewrite_str(html, settings).unwrap()).len()
    };
    Job::new("set `rel`, on a string", "lol_html", our_side, their_side)
}

/// Each side counts the bytes of its output.
fn job(
    name: &str,
    selector: &str,
    ours: fn(&mut Element<'_>),
    theirs: fn(&mut TheirElement<'_, '_>),
) -> Job {
    let (our_selector, their_selector) =
        ([selector.parse().unwrap()], selector.parse::<lol_html::Selector>().unwrap());
    let utf_8 = encoding::Options::new().transport("utf-8");
    let our_side = move |html: &str, _| {
        let options = StreamOptions::new().scripting(true);
        let mut rewriter = Rewriter::with_options(&our_selector, options, utf_8.clone()).unwrap();
        let (mut chunks, mut out) =
            (html.as_bytes().chunks(CHUNK), Vec::with_capacity(html.len() * 2));
        while !rewriter.is_finished() {
            match chunks.next() {
                Some(chunk) => rewriter.feed(chunk).unwrap(),
                None => rewriter.close(),
            }
            while let Some(mut element) = rewriter.next_element().unwrap() {
                ours(&mut element);
            }
            out.extend_from_slice(rewriter.take_output());
        }
        std::hint::black_box(out).len()
    };
    let their_side = move |html: &str, _| {
        let handlers =
            ElementContentHandlers::default().element(move |element: &mut TheirElement<'_, '_>| {
                theirs(element);
                Ok(())
            });
        let settings = Settings::new()
            .with_strict(false)
            .append_element_content_handler((Cow::Borrowed(&their_selector), handlers));
        let mut out = Vec::with_capacity(html.len() * 2);
        let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| out.extend_from_slice(bytes));
        html.as_bytes().chunks(CHUNK).for_each(|chunk| rewriter.write(chunk).unwrap());
        rewriter.end().unwrap();
        std::hint::black_box(out).len()
    };
    Job::new(name, "lol_html", our_side, their_side)
}
