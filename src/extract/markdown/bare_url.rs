//! Keeping GitHub's linking of bare URLs from swallowing what follows one.
//!
//! From `http://` or `www.` to the next space or `<`, GitHub takes every byte as it stands. A
//! backslash there would show, and what it had escaped could become markup. So such a URL gets a
//! backslash of its own, as in `http\://`, which makes it plain text. Any other is left alone.
//!
//! <https://github.github.com/gfm/#autolinks-extension->

use std::ops::Range;

/// What GitHub leaves out of the link at its end.
const TRAILING: [char; 10] = ['?', '!', '.', ',', ':', '*', '_', '~', '\'', '"'];

/// The offset of the `:` or `.` by which each URL in `text` is recognized.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'.', bytes).filter(move |&at| {
        let follows =
            |word: &[u8]| bytes[at.saturating_sub(word.len())..at].eq_ignore_ascii_case(word);
        match bytes[at..] {
            [b':', b'/', b'/', ..] => follows(b"http") || follows(b"https") || follows(b"ftp"),
            [b'.', ..] => follows(b"www"),
            _ => false,
        }
    })
}

/// Escapes each URL that would swallow markup. `texts` are the parts of `markdown` that are text
/// outside links and code, in order.
pub(super) fn escape(markdown: &mut String, texts: &[Range<usize>]) {
    let mut to_escape = Vec::new();
    // One verdict serves all the URLs in a word, which keeps the time linear.
    let (mut word_end, mut is_harmless) = (0, true);
    // No URL is shorter than `www.`, and between marks most text is.
    for text in texts.iter().filter(|text| text.len() >= 4) {
        for at in starts(&markdown[text.clone()]).map(|at| text.start + at) {
            if at >= word_end {
                let rest = &markdown[at..];
                let word = rest.split([' ', '\n', '<']).next().unwrap_or(rest);
                let link = linked_part(word);
                is_harmless = at + link.len() <= text.end && !link.contains('\\');
                word_end = at + word.len();
            }
            to_escape.extend((!is_harmless).then_some(at));
        }
    }
    let Some(&first) = to_escape.first() else { return };
    let tail = markdown.split_off(first);
    for (&at, next) in to_escape.iter().zip(to_escape[1..].iter().chain([&(first + tail.len())])) {
        markdown.extend(["\\", &tail[at - first..next - first]]);
    }
}

/// As much of `word` as GitHub could take for the link.
fn linked_part(word: &str) -> &str {
    let has_parenthesis = word.contains('(');
    word.trim_end_matches(|c| TRAILING.contains(&c) || c == ')' && !has_parenthesis)
}
