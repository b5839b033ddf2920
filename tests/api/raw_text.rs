//! Every element that holds text, on every vector path and at every place in a block.

use tagstream::{Options, Token, VectorPath};

use crate::common::promises;

/// What would be tags, a comment or an end tag anywhere else.
const CONTENT: &str = "<b class='a'>x</b><!-- y --></other>";

fn tokens(options: &Options, html: &str) -> Vec<(bool, String)> {
    let described = |token: Token<'_>| (matches!(token, Token::Data(_)), token.raw().to_string());
    options.tokenize(html).map(described).collect()
}

/// Checks that `<name>` is followed by one run of `text`, and then by the tags in `after`.
fn check(name: &str, text: &str, after: &[&str]) {
    for (padding, bits) in (1..=130).flat_map(|padding| [(padding, 4), (padding, 5)]) {
        let options = promises::options(bits);
        let before = [(true, "p".repeat(padding)), (false, format!("<{name}>"))];
        let expected: Vec<_> = (before.into_iter().chain([(true, text.to_owned())]))
            .chain(after.iter().map(|&tag| (false, tag.to_owned())))
            .collect();
        let html: String = expected.iter().map(|(_, raw)| raw.as_str()).collect();
        for path in VectorPath::available() {
            assert_eq!(tokens(&options.clone().vector_path(path), &html), expected, "{path:?}");
        }
        promises::check(&options, &Vec::from_iter(html.as_bytes().chunks(padding)));
    }
}

#[test]
fn text_runs_to_the_elements_own_end_tag() {
    for name in
        "iframe noembed noframes NOFRAMES noscript script style textarea title xmp".split(' ')
    {
        let text = format!("{CONTENT}</{name}x>").repeat(3);
        check(name, &text, &[&format!("</{name}>"), "<i>"]);
    }
}

#[test]
fn nothing_ends_plaintext() {
    for name in ["plaintext", "PlainText"] {
        check(name, &format!("{CONTENT}</plaintext>").repeat(3), &[]);
    }
}
