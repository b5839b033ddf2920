//! Text that a browser has outside an element stays when that element or its content goes, or the edit is refused.

use tagstream::rewrite::{EditError, Error, rewrite};
use tagstream::tree;

use crate::common::rewriting::{Verb, Verb::*, check_edit};
use crate::common::soup;

const DROPPING: [Verb; 3] = [Remove, ReplaceWithText(""), SetInnerHtml("")];

#[test]
fn an_edit_that_would_take_outside_content_along_is_refused() {
    for html in [
        "<a class=x><div>Ad</a><p>Article",
        "<a class=x><div>Ad</a><img src=photo>",
        "<a class=x><div>Ad<a href=b>Next",
        "<b><span class=x><p>Article</b>",
        "<table class=x>Article<tr>",
        "<table><tr class=x><p>Article</table>",
    ] {
        for verb in DROPPING {
            let result = rewrite(html, &".x".parse().unwrap(), |element| verb.on(element));
            assert!(
                matches!(result, Err(Error::Edit(EditError::Misnested { .. }))),
                "{html}: {result:?}"
            );
        }
    }
}

#[test]
fn misnesting_that_loses_nothing_is_no_reason_to_refuse() {
    for (html, expected) in [
        ("<a class=x><div>Ad</a> </div>Article", "Article"),
        ("<table class=x><br><font> <tr><td>Ad</table>Article", "<font>Article"),
        ("<div class=x><table>Ad</table><b><p>Ad</b>Ad</div>Article", "Article"),
    ] {
        assert_eq!(rewrite(html, &".x".parse().unwrap(), |it| it.remove()).unwrap(), expected);
    }
}

#[test]
fn no_word_outside_a_match_is_lost() {
    let names =
        ["a", "b", "i", "div", "p", "span", "table", "tr", "td", "form", "li", "nobr", "button"];
    let (mut rng, selector, mut refused) = (fastrand::Rng::with_seed(5), ".x".parse().unwrap(), 0);
    for _ in 0..6000 {
        let token = |number| match (rng.u8(..8), names[rng.usize(..names.len())]) {
            (0, name) => format!("<{name} class=x>"),
            (1..4, name) => format!("<{name}>"),
            (4 | 5, name) => format!("</{name}>"),
            _ => format!("w{number}. "),
        };
        let html = String::from_iter((0..14).map(token));
        let verb = DROPPING[rng.usize(..DROPPING.len())];
        let Some(out) = check_edit(&selector, verb, &html, &soup::split(&mut rng, html.as_bytes()))
        else {
            refused += 1;
            continue;
        };
        let mut document = tree::Options::new().implied_table(true).parse(&html).unwrap();
        document.remove_all(&selector).unwrap();
        for word in document.root().text().split_whitespace() {
            assert!(out.contains(word), "{verb:?} on {html:?} gives {out:?}");
        }
    }
    assert!((50..600).contains(&refused), "{refused}");
}
