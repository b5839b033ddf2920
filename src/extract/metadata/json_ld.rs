//! Reading a block of JSON-LD as pages write it, which is often not quite JSON.

use std::borrow::Cow;

use serde_json::Value;

/// What once hid a script from old browsers and XML parsers. A mark comes before its own prefix.
const MARKS: [&str; 6] = ["//<![CDATA[", "//]]>", "<![CDATA[", "]]>", "//-->", "-->"];

/// Only so many bytes of a page's blocks are parsed, since values take up to 80 times as much memory.
const MAX_READ_LEN: usize = 4 << 20;

/// A page's blocks.
#[derive(Default)]
pub(super) struct Blocks {
    /// What callers get, since a `Value` rounds long numbers and sorts keys.
    pub(super) texts: Vec<String>,
    /// For each of those, whether it is known to be well-formed.
    pub(super) is_json: Vec<bool>,
    pub(super) values: Vec<Value>,
    read_len: usize,
}

impl Blocks {
    /// Adds the JSON in `script`, on one line. A script that is beyond mending is added as it is.
    pub(super) fn add(&mut self, script: &str) {
        let json = mend(script);
        if json.is_empty() {
            return;
        }
        let fits = self.read_len + json.len() <= MAX_READ_LEN;
        let value = fits.then(|| parse(&json)).flatten();
        let is_json = value.is_some();
        self.read_len += if fits { json.len() } else { 0 };
        self.values.extend(value);
        self.texts.push(if is_json || !fits { json } else { script.trim().to_owned() });
        self.is_json.push(is_json);
    }
}

/// JSON allows a number such as `1e999`, which no `Value` can hold. No fact is one, so 0 stands in.
fn parse(json: &str) -> Option<Value> {
    serde_json::from_str(json).ok().or_else(|| {
        let (mut finite, mut rest) = (String::new(), json);
        while let Some((token, after)) = rest.split_at_checked(token_len(rest).max(1)) {
            let is_huge = token.parse().is_ok_and(f64::is_infinite) && is_json_number(token);
            (finite, rest) = (finite + if is_huge { "0" } else { token }, after);
        }
        serde_json::from_str(&finite).ok()
    })
}

/// Whether `number`, which Rust can read, is also JSON's, as `+1`, `01` and `1.` are not.
fn is_json_number(number: &str) -> bool {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    !fraction.is_empty() && (digits == "0" || digits.starts_with(|c| matches!(c, '1'..='9')))
}

/// Takes out spaces, comments, marks, trailing commas and a final `;`.
fn mend(script: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(script.len()), skip_filler(script));
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_len(rest));
        rest = skip_filler(after);
        match first {
            '"' => json += &mend_string(token),
            ',' if rest.is_empty() || rest.starts_with([']', '}']) => {}
            ';' if rest.is_empty() => {}
            // Two numbers must not join.
            _ if is_in_literal(first) && rest.starts_with(is_in_literal) => {
                json.extend([token, " "])
            }
            _ => json += token,
        }
    }
    json
}

fn skip_filler(mut text: &str) -> &str {
    fn after<'t>(text: &'t str, end: &str) -> &'t str {
        text.split_once(end).map_or("", |(_, rest)| rest)
    }
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        text = if !text.starts_with(['/', '<', ']', '-']) {
            return text;
        } else if let Some(rest) = MARKS.iter().find_map(|mark| text.strip_prefix(mark)) {
            rest
        } else if let Some(rest) = text.strip_prefix("<!--") {
            let wraps_json = rest.trim_start().starts_with(['{', '[', '/']);
            if wraps_json { rest } else { after(rest, "-->") }
        } else if let Some(rest) = text.strip_prefix("/*") {
            after(rest, "*/")
        } else if let Some(rest) = text.strip_prefix("//") {
            after(rest, "\n")
        } else {
            return text;
        };
    }
}

/// The length of the string, literal or other character that `text` starts with.
fn token_len(text: &str) -> usize {
    match text.chars().next() {
        Some('"') => {
            let mut is_escaped = true;
            let end = text.bytes().position(|byte| {
                let is_end = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                is_end
            });
            end.map_or(text.len(), |quote| quote + 1)
        }
        Some(c) if is_in_literal(c) => text.find(|c| !is_in_literal(c)).unwrap_or(text.len()),
        other => other.map_or(0, char::len_utf8),
    }
}

fn is_in_literal(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.')
}

/// Spells `string` with the fewest escapes. Pages often leave a raw newline in one, and search
/// engines take that for a space.
fn mend_string(string: &str) -> Cow<'_, str> {
    if !string.bytes().any(|byte| byte == b'\\' || byte < b' ') {
        return string.into();
    }
    let spaced = string.replace(|c| c < ' ', " ");
    serde_json::from_str(&spaced).map_or(spaced, |text| Value::String(text).to_string()).into()
}
