//! The URLs in a style sheet or a `style` attribute.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

/// Blocks nest by recursion, and no real style sheet comes near this.
const MAX_DEPTH: usize = 32;

/// Each URL, and where it stands in `css` with its quotes or its `url(`.
pub(super) fn urls(css: &str) -> Vec<(String, Range<usize>)> {
    let mut found = Vec::new();
    search(&mut Parser::new(css), false, 0, &mut found);
    found
}

fn search(
    parser: &mut Parser<'_>,
    are_strings_urls: bool,
    depth: usize,
    found: &mut Vec<(String, Range<usize>)>,
) {
    let (mut follows_import, mut is_in_namespace) = (false, false);
    loop {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        let Ok(token) = parser.next().cloned() else { return };
        let is_named =
            |name: &str, names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        match &token {
            // What names a namespace is never loaded.
            Token::AtKeyword(name) => is_in_namespace = is_named(name, &["namespace"]),
            Token::Semicolon => is_in_namespace = false,
            _ if is_in_namespace => {}
            Token::UnquotedUrl(url) => {
                found.push((url.to_string(), start..parser.position().byte_index()))
            }
            Token::QuotedString(url) if are_strings_urls || follows_import => {
                found.push((url.to_string(), start..parser.position().byte_index()))
            }
            Token::Function(_) | Token::ParenthesisBlock | Token::CurlyBracketBlock
                if depth < MAX_DEPTH =>
            {
                let takes_urls = matches!(&token, Token::Function(name) if is_named(name, &["url", "src", "image-set", "-webkit-image-set"]));
                _ = parser.parse_nested_block(|inside| {
                    search(inside, takes_urls, depth + 1, found);
                    Ok::<(), ParseError<()>>(())
                });
            }
            _ => {}
        }
        follows_import = matches!(&token, Token::AtKeyword(name) if is_named(name, &["import"]));
    }
}
