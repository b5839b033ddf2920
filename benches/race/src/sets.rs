//! The folders of real pages, and other kinds of page made from the first of them.

use std::path::Path;

use tagstream::{Dialect, Options, Token};

use crate::{flag, support};

pub struct Set {
    pub name: String,
    pub pages: Vec<String>,
}

/// Makes documents of another kind from a real page.
type Maker = fn(&str) -> Vec<String>;

const MADE: [(&str, Maker); 3] = [
    ("non-Latin", |page| vec![with_text_replaced(page, cyrillic)]),
    ("references", |page| vec![with_text_replaced(page, references)]),
    ("snippets", |page| snippets(page).take(100).collect()),
];

pub fn is_made(set: &str) -> bool {
    MADE.iter().any(|(name, _)| *name == set)
}

/// The sets that the command line asks for, the real ones first.
pub fn wanted(with_made_sets: bool) -> Vec<Set> {
    let is_wanted = |name: &str| match flag("--sets=") {
        Some(names) => names.split(',').any(|wanted| wanted == name),
        None => flag("--quick").is_none() || !is_made(name),
    };
    let folders = support::folders();
    let mut sets = Vec::new();
    for folder in &folders {
        let name = Path::new(folder).file_name().map_or(folder.into(), |end| end.to_string_lossy());
        if is_wanted(&name) {
            sets.push(Set { name: name.into(), pages: support::pages_in(folder) });
        }
    }
    for (name, make) in MADE.into_iter().filter(|(name, _)| with_made_sets && is_wanted(name)) {
        let pages = support::pages().iter().flat_map(|page| make(page)).collect();
        sets.push(Set { name: name.into(), pages });
    }
    sets
}

fn tokens(page: &str) -> impl Iterator<Item = Token<'_>> {
    Options::new().dialect(Dialect::Whatwg).tokenize(page)
}

/// Scripts and styles are left empty, so that the new text is what is measured.
fn with_text_replaced(page: &str, replace: fn(char, &mut String)) -> String {
    let mut out = String::new();
    for token in tokens(page) {
        match token {
            Token::Data(data) if data.is_raw_text() => {}
            Token::Data(data) => data.text().chars().for_each(|c| replace(c, &mut out)),
            _ => out.push_str(&token.raw().to_string()),
        }
    }
    out
}

fn cyrillic(c: char, out: &mut String) {
    match c {
        'a'..='z' => out.extend(char::from_u32(c as u32 - 'a' as u32 + 'а' as u32)),
        _ => tagstream::escape_text_into(c.encode_utf8(&mut [0; 4]), out),
    }
}

fn references(c: char, out: &mut String) {
    match c {
        'e' => out.push_str("&eacute;"),
        'u' => out.push_str("&uuml;"),
        'o' => out.push_str("&#246;"),
        ',' => out.push_str("&nbsp;&ndash;"),
        _ => tagstream::escape_into(c.encode_utf8(&mut [0; 4]), out),
    }
}

/// Runs of whole tokens, of 80 to 120 bytes, with no script or style in them.
fn snippets(page: &str) -> impl Iterator<Item = String> {
    let mut snippet = String::new();
    tokens(page).filter_map(move |token| {
        snippet += &token.raw().to_string();
        let is_code = matches!(token, Token::StartTag(tag) if tag.is("script") || tag.is("style"))
            || matches!(token, Token::Data(data) if data.is_raw_text());
        (is_code || snippet.len() >= 80)
            .then(|| std::mem::take(&mut snippet))
            .filter(|done| !is_code && done.len() <= 120)
    })
}
