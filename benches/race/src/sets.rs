//! Other kinds of page, made from the given ones.

use tagstream::{Dialect, Options, Token};

pub struct Set {
    pub name: &'static str,
    pub pages: Vec<String>,
}

pub fn all(pages: Vec<String>) -> Vec<Set> {
    let each = |rewrite: fn(Token<'_>, &mut String)| {
        pages.iter().map(|page| rewritten(page, rewrite)).collect()
    };
    let others = [
        Set { name: "old style", pages: each(old_style) },
        Set { name: "non-Latin", pages: each(|token, out| replace_text(token, out, cyrillic)) },
        Set { name: "references", pages: each(|token, out| replace_text(token, out, references)) },
        Set {
            name: "snippets",
            pages: pages.iter().flat_map(|page| snippets(page).take(100)).collect(),
        },
    ];
    [Set { name: "pages", pages }].into_iter().chain(others).collect()
}

fn tokens(page: &str) -> impl Iterator<Item = Token<'_>> {
    Options::new().dialect(Dialect::Whatwg).tokenize(page)
}

fn rewritten(page: &str, rewrite: fn(Token<'_>, &mut String)) -> String {
    let mut out = String::new();
    tokens(page).for_each(|token| rewrite(token, &mut out));
    out
}

/// Upper-case names, single quotes or none, and CRLF. With no scripts, styles or indentation, it has
/// over twice the tags per byte.
fn old_style(token: Token<'_>, out: &mut String) {
    match token {
        Token::StartTag(tag) => {
            out.extend(["<", &tag.name().to_ascii_uppercase()]);
            for attr in tag.attrs() {
                let value = attr.raw_value().unwrap_or_default().to_string().replace('\'', "&#39;");
                let is_word = !value.is_empty()
                    && value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.#%".contains(c));
                let quote = if is_word { "" } else { "'" };
                out.extend([" ", &attr.name().to_ascii_uppercase(), "=", quote, &value, quote]);
            }
            out.push_str(if tag.self_closing() { " />" } else { ">" });
        }
        Token::EndTag(tag) => out.extend(["</", &tag.name().to_ascii_uppercase(), ">"]),
        Token::Data(data) if data.is_raw_text() => {}
        _ => out.push_str(
            &token
                .raw()
                .to_string()
                .split('\n')
                .map(str::trim_start)
                .collect::<Vec<_>>()
                .join("\r\n"),
        ),
    }
}

/// Scripts and styles are left empty, so that the new text is what is measured.
fn replace_text(token: Token<'_>, out: &mut String, replace: fn(char, &mut String)) {
    match token {
        Token::Data(data) if data.is_raw_text() => {}
        Token::Data(data) => data.text().chars().for_each(|c| replace(c, out)),
        _ => out.push_str(&token.raw().to_string()),
    }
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
