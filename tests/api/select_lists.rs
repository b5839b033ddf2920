//! Long lists and repeated queries, which take shortcuts that a single query does not.

use fastrand::Rng;
use tagstream::select::{Matches, Selector};
use tagstream::tree::{self, Document, NodeId};

const WORDS: [&str; 6] = ["a", "A", "nav", "nav-bar", "é", "a-class-of-over-sixteen-bytes"];

fn page(random: &mut Rng) -> String {
    let mut html = String::from(["", "<!DOCTYPE html>"][random.usize(..2)]);
    for _ in 0..40 {
        let [a, b] = [(); 2].map(|()| WORDS[random.usize(..WORDS.len())]);
        let name = ["div", "span", "x-y", "svg", "template"][random.usize(..5)];
        html += &match random.usize(..7) {
            0 => format!("<{name} class='{a}\n{b} {a}'>"),
            1 => format!("<{name} CLASS={a} id={b} class={b}>"),
            2 => format!("<{name} id={}>", a.replace('a', "&#97;")),
            3 => format!("<{name} title={a} class=\"{b}&#32;{a}\">"),
            _ => format!("</{name}>"),
        };
    }
    html
}

fn selector(random: &mut Rng) -> String {
    let [a, b] = [(); 2].map(|()| WORDS[random.usize(..WORDS.len())]);
    let forms = [
        ".A",
        "#A",
        "x-y.A",
        ".A.B",
        ".A #B",
        ".A + .B",
        "[class~=A i]",
        ".A:nth-child(2 of .B)",
        ".A > div",
    ];
    forms[random.usize(..forms.len())].replace('B', "\0").replace('A', a).replace('\0', b)
}

/// What testing each element finds, with a selector that names no word on top.
fn expected(document: &Document<'_>, source: &str) -> Vec<NodeId> {
    let selector = Selector::parse(&format!(":is({source})")).unwrap();
    document.select(&selector).map(|element| element.id()).collect()
}

fn found(document: &Document<'_>, source: &str) -> Vec<NodeId> {
    document.select(&source.parse().unwrap()).map(|element| element.id()).collect()
}

#[test]
fn a_document_answers_alike_however_often_it_is_asked_and_edited() {
    let mut random = Rng::with_seed(29);
    for _ in 0..200 {
        let html = page(&mut random);
        let mut document = tree::parse(&html).unwrap();
        for round in 0..24 {
            let list = Vec::from_iter((0..[1, 1, 2, 9][round % 4]).map(|_| selector(&mut random)))
                .join(",");
            assert_eq!(found(&document, &list), expected(&document, &list), "{list} in {html}");
            if round % 8 == 7 {
                let body = found(&document, "body")[0];
                document.add_class(body, WORDS[round / 8]).unwrap();
                document.prepend_html(body, "<p class=nav><b id=a></b>").unwrap();
            }
        }
    }
}

/// The start of each match, with the indices of its selectors.
fn on_stream(html: &str, selectors: &[Selector]) -> Vec<(u64, usize)> {
    let (mut matches, mut all) = (Matches::new(selectors).unwrap(), Vec::new());
    matches.feed(html).unwrap();
    matches.close();
    while let Some(found) = matches.next_match().unwrap() {
        let start = found.element().span().unwrap().start;
        all.extend(found.selectors().iter().map(|&index| (start, index)));
    }
    all
}

#[test]
fn a_large_set_finds_what_its_selectors_find_alone() {
    let mut random = Rng::with_seed(50);
    for _ in 0..200 {
        let html = page(&mut random);
        let set = Vec::from_iter((0..12).map(|_| Selector::parse(&selector(&mut random)).unwrap()));
        // These sets start with the same selector, which keeps the rules of the last.
        for len in [12, 12, 7, 12] {
            let alone = |index| {
                on_stream(&html, &set[index..=index]).into_iter().map(move |it| (it.0, index))
            };
            let together = on_stream(&html, &set[..len]);
            let mut expected = Vec::from_iter((1..len).chain([0]).flat_map(alone));
            expected.sort_unstable();
            assert_eq!(together, expected, "{set:?} in {html}");
        }
    }
}
