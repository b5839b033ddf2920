//! The tokenizer's four promises, as one check.

use tagstream::{BStr, Dialect, Options, OwnedToken, Position, Token, Tokenizer, VectorPath};

pub fn whole(options: &Options, input: &[u8]) -> Vec<OwnedToken> {
    options.tokenize(input).map(Token::into_owned).collect()
}

pub fn streamed<'a>(
    options: &Options,
    chunks: impl IntoIterator<Item = &'a [u8]>,
) -> Vec<OwnedToken> {
    let mut tokenizer = Tokenizer::with_options(options.clone());
    let mut tokens = Vec::new();
    for chunk in chunks {
        tokenizer.feed(chunk).unwrap();
        tokens.extend(tokenizer.tokens().map(Token::into_owned));
    }
    tokenizer.close();
    tokens.extend(tokenizer.tokens().map(Token::into_owned));
    tokens
}

/// One of the eight combinations of dialect, `convert_charrefs` and `scripting`.
pub fn options(bits: u8) -> Options {
    let dialect = if bits & 1 == 0 { Dialect::Python } else { Dialect::Whatwg };
    Options::new().dialect(dialect).convert_charrefs(bits & 2 == 0).scripting(bits & 4 != 0)
}

/// Every token as a line, with neighbouring text joined, and the position after them all.
fn meaning(tokens: &[OwnedToken]) -> (String, Position) {
    let (mut lines, mut position) = (String::new(), Position::new());
    for token in tokens.iter().map(OwnedToken::as_token) {
        position.advance(token.raw());
        match token {
            Token::Data(data) => lines += &data.text(),
            Token::Decl(decl) => lines += &format!("\n{token} {:?}\n", decl.doctype()),
            Token::Pi(pi) => lines += &format!("\n{token} {} {}\n", pi.target(), pi.data()),
            _ => lines += &format!("\n{token} {:?}\n", token.span()),
        }
    }
    (lines, position)
}

fn assert_nothing_is_lost(tokens: &[OwnedToken], input: &[u8]) {
    let mut joined = Vec::new();
    for token in tokens.iter().map(OwnedToken::as_token) {
        assert!(!token.raw().is_empty());
        assert_eq!(token.span().start, joined.len() as u64);
        joined.extend_from_slice(token.raw());
        assert_eq!(token.span().end, joined.len() as u64);
    }
    assert_eq!(BStr::new(&joined), BStr::new(input));
}

pub fn check(options: &Options, chunks: &[&[u8]]) {
    let input = chunks.concat();
    let shown = BStr::new(&input);
    let expected = whole(&options.clone().vector_path(VectorPath::BYTEWISE), &input);
    assert_nothing_is_lost(&expected, &input);
    for path in VectorPath::available() {
        assert_eq!(
            whole(&options.clone().vector_path(path), &input),
            expected,
            "{path:?} on {shown:?}"
        );
    }
    assert_eq!(streamed(options, chunks.iter().copied()), expected, "chunks {chunks:?}");

    // A borrowed token sees the input after it, and must decode as its copy does.
    assert_eq!(
        tagstream::snapshot(options.tokenize(&input)),
        tagstream::snapshot(&expected),
        "{shown:?}"
    );

    let pieces = streamed(&options.clone().eager_text(true), chunks.iter().copied());
    assert_nothing_is_lost(&pieces, &input);
    assert_eq!(meaning(&pieces), meaning(&expected), "eager text in chunks {chunks:?}");
}
