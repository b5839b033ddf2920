//! Reading a `style` attribute, and writing what is allowed of it afresh.
//!
//! <https://drafts.csswg.org/css-style-attr/#syntax>

use std::borrow::Cow;
use std::collections::HashMap;

use cssparser::{Delimiter, ParseError, Parser, Token};
use cssparser::{parse_important, serialize_identifier, serialize_name, serialize_string};

/// The functions that compute a value from their arguments alone. Others read the page, as `var` and
/// `attr` do, or take a string for a URL, as `image-set` does.
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "color", "color-mix", "hsl", "hsla", "hwb", "lab", "lch", "light-dark", "oklab", "oklch", "rgb",
    "rgba",
    "calc", "clamp", "fit-content", "max", "min", "minmax", "rect", "repeat",
    "conic-gradient", "linear-gradient", "radial-gradient", "repeating-conic-gradient",
    "repeating-linear-gradient", "repeating-radial-gradient",
    "matrix", "rotate", "scale", "scalex", "scaley", "skew", "skewx", "skewy", "translate",
    "translatex", "translatey",
];

/// How deep functions may nest, which bounds the recursion here.
const MAX_DEPTH: u8 = 8;

/// The allowed properties, each with the keywords that it is held to, if it is.
#[derive(Clone)]
pub(super) struct Properties(HashMap<String, Option<Vec<String>>>);

impl Properties {
    pub(super) fn new<'e>(entries: impl Iterator<Item = &'e String>) -> Self {
        let mut properties = HashMap::new();
        // A bare property sorts before the entries with its keywords, and so overrides them.
        for entry in entries {
            let Some((property, keyword)) = entry.split_once(':') else {
                properties.insert(entry.clone(), None);
                continue;
            };
            if let Some(keywords) = properties.entry(property.into()).or_insert(Some(Vec::new())) {
                keywords.push(keyword.to_owned());
            }
        }
        Self(properties)
    }

    /// The allowed declarations of `style`. `edit_url` gives each URL as it is to be written.
    pub(super) fn clean(
        &self,
        style: &str,
        edit_url: impl FnMut(&str) -> Option<String>,
    ) -> String {
        let mut writer =
            Writer { out: String::with_capacity(style.len()), edit_url, keeps_rest: false };
        let mut parser = Parser::new(style);
        while !parser.is_exhausted() {
            let start = writer.out.len();
            let declaration = |parser: &mut Parser<'_>| or_error(writer.declaration(self, parser));
            if parser.parse_until_after(Delimiter::Semicolon, declaration).is_err() {
                writer.out.truncate(start);
            }
        }
        writer.out
    }
}

fn or_error(written: Option<()>) -> Result<(), ParseError<()>> {
    written.ok_or_else(ParseError::unexpected_token)
}

/// Each method returns `None` if the declaration is to go.
struct Writer<F> {
    out: String,
    edit_url: F,
    /// Whether a refused URL becomes `none`. White text would vanish with its `background`'s colour.
    keeps_rest: bool,
}

impl<F: FnMut(&str) -> Option<String>> Writer<F> {
    fn declaration(&mut self, properties: &Properties, parser: &mut Parser<'_>) -> Option<()> {
        let (property, keywords) =
            properties.0.get_key_value(&*lower_case(parser.expect_ident().ok()?))?;
        parser.expect_colon().ok()?;
        self.out.extend([if self.out.is_empty() { "" } else { ";" }, property, ":"]);
        let (start, source) = (self.out.len(), parser.position());
        self.keeps_rest = property == "background";
        parser
            .parse_until_before(Delimiter::Bang, |parser| or_error(self.values(parser, 0)))
            .ok()?;
        let value = &self.out[start..];
        let is_emptied = value == "none" && parser.slice_from(source).contains('(');
        let is_listed = |list: &Vec<String>| list.iter().any(|own| own.eq_ignore_ascii_case(value));
        if value.is_empty() || is_emptied || !keywords.as_ref().is_none_or(is_listed) {
            return None;
        }
        if parser.try_parse(parse_important).is_ok() {
            self.out.push_str(" !important");
        }
        Some(())
    }

    /// Writes tokens up to the end of the value or block. A comment between two becomes a space, so
    /// that they cannot join.
    fn values(&mut self, parser: &mut Parser<'_>, depth: u8) -> Option<()> {
        let (first, mut needs_space) = (self.out.len(), false);
        loop {
            let start = parser.position();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return Some(());
            };
            if let Token::WhiteSpace(_) | Token::Comment(_) = token {
                needs_space = self.out.len() > first;
                continue;
            }
            if std::mem::take(&mut needs_space) {
                self.out.push(' ');
            }
            let is_call = matches!(token, Token::UnquotedUrl(_) | Token::Function(_));
            match token {
                Token::Ident(name) => serialize_identifier(&name, &mut self.out).ok()?,
                Token::QuotedString(text) => serialize_string(&text, &mut self.out).ok()?,
                Token::Hash(name) | Token::IDHash(name) => {
                    self.out.push('#');
                    serialize_name(&name, &mut self.out).ok()?;
                }
                Token::Number { .. } | Token::Percentage { .. } | Token::Dimension { .. } => {
                    self.number(parser.slice_from(start))?;
                }
                Token::Comma => self.out.push(','),
                Token::Delim(operator @ ('+' | '-' | '*' | '/')) => self.out.push(operator),
                Token::UnquotedUrl(url) => self.url(&url)?,
                Token::Function(name) => match &*lower_case(&name) {
                    "url" => self.quoted_url(parser)?,
                    name if FUNCTIONS.contains(&name) => self.block(name, parser, depth)?,
                    _ => return None,
                },
                Token::ParenthesisBlock if depth > 0 => self.block("", parser, depth)?,
                _ => return None,
            }
            // A URL that has become `none` could run into what follows.
            needs_space = is_call && !self.out.ends_with(')');
        }
    }

    /// The digits stay as they were spelled, since a trip through `f32` would change them.
    fn number(&mut self, spelling: &str) -> Option<()> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"%+-.".contains(&byte);
        spelling.bytes().all(is_plain).then(|| self.out.push_str(spelling))
    }

    fn block(&mut self, function: &str, parser: &mut Parser<'_>, depth: u8) -> Option<()> {
        if depth == MAX_DEPTH {
            return None;
        }
        self.out.extend([function, "("]);
        let keeps_rest = std::mem::take(&mut self.keeps_rest);
        parser.parse_nested_block(|parser| or_error(self.values(parser, depth + 1))).ok()?;
        self.keeps_rest = keeps_rest;
        self.out.push(')');
        Some(())
    }

    fn quoted_url(&mut self, parser: &mut Parser<'_>) -> Option<()> {
        let url =
            parser.parse_nested_block::<_, _, ()>(|parser| Ok(parser.expect_string_cloned()?));
        self.url(&url.ok()?)
    }

    fn url(&mut self, url: &str) -> Option<()> {
        let Some(url) = (self.edit_url)(url) else {
            return self.keeps_rest.then(|| self.out.push_str("none"));
        };
        self.out.push_str("url(");
        serialize_string(&url, &mut self.out).ok()?;
        self.out.push(')');
        Some(())
    }
}

fn lower_case(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
