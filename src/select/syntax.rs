//! Calling the `selectors` crate's parser within limits, and saying what it found wrong and where.

use cssparser::{BasicParseErrorKind, ParseError, ParseErrorKind, Parser, Token};
use selectors::SelectorList;
use selectors::parser::{ParseRelative, SelectorParseErrorKind};

use super::grammar::{Fault, Grammar, Html};
use super::{SelectorError, SelectorErrorKind};

const MAX_LEN: usize = 65_536;
/// The parser recurses for each bracket.
const MAX_NESTING: u8 = 32;

/// Parses a user's selector.
pub(super) fn parse(source: &str) -> Result<SelectorList<Html>, SelectorError> {
    let too_big = |message| SelectorError::new(SelectorErrorKind::Limit, message);
    if source.len() > MAX_LEN {
        return Err(too_big(format!("the selector is longer than {MAX_LEN} bytes")));
    }
    let (mut input, mut ends) = (Parser::new(source), Vec::new());
    input.set_nested_block_limit(MAX_NESTING);
    if push_token_ends(&mut input, &mut ends).is_err() {
        let error = too_big(format!("the selector nests deeper than {MAX_NESTING} brackets"));
        return Err(error.at(source, ends.last().map_or(0, |end| end - 1)));
    }
    parse_with(&Grammar::default(), source).map_err(|error| {
        let offset = locate(source, &ends);
        match source.as_bytes()[offset..] {
            // Pages have such names, and the parser only sees a number or a colour.
            [b'#' | b'.', b'0'..=b'9', ..] => {
                let message =
                    "a name cannot start with a digit; write `[id='1']` or `[class~='1']`";
                SelectorError::new(SelectorErrorKind::Syntax, message)
            }
            _ => error,
        }
        .at(source, offset)
    })
}

/// The source of each selector in a list that has been parsed.
pub(super) fn split(source: &str) -> Vec<&str> {
    let items = Parser::new(source).parse_comma_separated(|item| {
        item.skip_whitespace();
        let start = item.position();
        while item.next().is_ok() {}
        Ok::<_, ParseError<()>>(item.slice_from(start))
    });
    items.unwrap_or_default()
}

/// Parses one of our own definitions, which may have the prefixes `html|` and `svg|`.
pub(super) fn parse_definition(source: &str) -> Result<SelectorList<Html>, SelectorError> {
    parse_with(&Grammar { has_prefixes: true, ..Grammar::default() }, source)
}

fn parse_with(grammar: &Grammar, source: &str) -> Result<SelectorList<Html>, SelectorError> {
    let list = SelectorList::parse(grammar, &mut Parser::new(source), ParseRelative::No);
    match grammar.refusal.take() {
        Some(refusal) => Err(refusal),
        None => list.map_err(|error| SelectorError::new(SelectorErrorKind::Syntax, explain(error))),
    }
}

/// Notes where each token ends. It fails only at the parser's limit on nesting.
fn push_token_ends(input: &mut Parser<'_>, ends: &mut Vec<usize>) -> Result<(), ParseError<()>> {
    while let Ok(token) = input.next() {
        let opens = matches!(
            token,
            Token::Function(_)
                | Token::ParenthesisBlock
                | Token::SquareBracketBlock
                | Token::CurlyBracketBlock
        );
        ends.push(input.position().byte_index());
        if opens {
            input.parse_nested_block(|inside| push_token_ends(inside, ends))?;
            ends.push(input.position().byte_index());
        }
    }
    Ok(())
}

/// Where a bad selector goes wrong: after its longest prefix that parses.
///
/// The parser's errors have no position. CSS closes open brackets at the end, so a prefix that stops
/// short of the error is at most a few tokens from one that parses, and that allows bisection.
fn locate(source: &str, token_ends: &[usize]) -> usize {
    const TOKENS_PER_STEP: usize = 16;

    let last_good = |ends: &[usize]| {
        ends.iter().copied().rfind(|&end| parse_with(&Grammar::default(), &source[..end]).is_ok())
    };
    let steps: Vec<&[usize]> = token_ends.chunks(TOKENS_PER_STEP).collect();
    let good_steps = steps.partition_point(|ends| last_good(ends).is_some());
    let good = steps[..good_steps].last().and_then(|ends| last_good(ends)).unwrap_or(0);
    source.len() - source[good..].trim_ascii_start().len()
}

fn explain(error: ParseError<Fault>) -> String {
    use SelectorParseErrorKind as Kind;

    let kind = match error.kind {
        ParseErrorKind::Basic(BasicParseErrorKind::EndOfInput) => {
            return "the selector is incomplete".into();
        }
        ParseErrorKind::Basic(_) => Kind::UnexpectedIdent,
        ParseErrorKind::Custom(Fault::Syntax(kind)) => kind,
        ParseErrorKind::Custom(Fault::UnknownPseudoClass(name)) => {
            return format!("`:{name}` is not a pseudo-class");
        }
    };
    let message = match kind {
        Kind::EmptySelector => "expected a name, `.class`, `#id`, `[attribute]` or `:pseudo-class`",
        Kind::DanglingCombinator => "expected a selector after the combinator",
        Kind::ClassNeedsIdent => "expected a class name after the dot",
        Kind::NoQualifiedNameInAttributeSelector
        | Kind::InvalidQualNameInAttr
        | Kind::ExpectedBarInAttr => "expected an attribute's name",
        Kind::UnexpectedTokenInAttributeSelector => "expected `]` or an operator such as `=`",
        Kind::BadValueInAttr => "this attribute value needs quotes",
        Kind::ExpectedNamespace => "no namespace prefix is declared, so only `*|` can be used",
        Kind::ExplicitNamespaceUnexpectedToken => "expected a name after `|`",
        Kind::PseudoElementExpectedIdent => "expected a name after `:`",
        Kind::InvalidState => "`:has()` cannot nest, and no list can hold a pseudo-element",
        _ => "unexpected text, which may need quotes or a backslash",
    };
    message.into()
}
