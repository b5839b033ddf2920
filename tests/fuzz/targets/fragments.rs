//! A snippet gains no tag of a page, and new markup keeps its elements or is refused, as in a `Document`.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/rewriting.rs"]
mod rewriting;

use libfuzzer_sys::fuzz_target;
use rewriting::VERBS;
use tagstream::rewrite::rewrite;
use tagstream::{Dialect, Options, Token, tree};

fn has_any(html: &str, words: &[&str]) -> bool {
    words.iter().any(|word| html.contains(word))
}

fn count_start_tags(html: &str) -> usize {
    let tokens = Options::new().dialect(Dialect::Whatwg).tokenize(html);
    tokens.filter(|token| matches!(token, Token::StartTag(_))).count()
}

fuzz_target!(|data: &[u8]| {
    let [verb, snippet @ ..] = data else { return };
    let html = String::from_utf8_lossy(&snippet[..snippet.len().min(256)]).to_ascii_lowercase();
    if bounds::parse(&tree::Options::new(), &html).is_none() {
        return;
    }
    let (all, verb) = ("*".parse().unwrap(), VERBS[usize::from(*verb) % VERBS.len()]);
    if !has_any(&html, &["doctype", "html", "head", "body", "frameset"])
        && let Ok(out) = rewrite(&html, &all, |element| verb.on(element))
    {
        assert!(!has_any(&out, &["<html", "<head", "<body"]), "{verb:?} on {html:?} gives {out:?}");
    }

    let div = "div".parse().unwrap();
    let on_stream = rewrite("<div></div>", &div, |div| div.append_html(&html)).ok();
    let mut document = tree::parse("<div></div>").unwrap();
    let is_made = document.edit(&div, |div| div.append_html(&html)).is_ok();
    assert_eq!(on_stream.is_some(), is_made, "{html:?}");
    // In these, only tree construction knows what is a tag.
    if let Some(out) = on_stream.filter(|_| !has_any(&html, &["svg", "math", "noscript"])) {
        let div = document.select_first(&div).unwrap().node();
        let elements = div.descendants().filter(|node| node.name().is_some()).count();
        assert!(elements >= count_start_tags(&html), "{html:?}");
        assert!(count_start_tags(&out) > count_start_tags(&html), "{html:?} gives {out:?}");
    }
});
