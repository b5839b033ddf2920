//! Turning new content into the bytes that mean it where it lands.

use std::borrow::Cow;
use std::mem;

use super::cue::Context;
use super::edits::Addition;
use super::reader::missing_closer;
use super::{EditError, Error};
use crate::construct::tokenizer_options;
use crate::encoding::Encoder;
use crate::names::{Name, TextContent};
use crate::serialize::edit::{check_comment, check_raw_text, ends_noscript};
use crate::serialize::{Style, Writer};
use crate::stream::{StreamOptions, Structure};
use crate::token::{Dialect, Token};
use crate::tokenizer::Options;
use crate::{tree, unescape};

#[derive(Clone, Copy)]
pub(super) struct Renderer {
    pub(super) encoder: Encoder,
    pub(super) scripting: bool,
}

impl Renderer {
    /// `additions` as content of the element `context`. Raw text is to be [checked](Self::check_raw_text).
    pub(super) fn content<'a>(
        self,
        additions: impl Iterator<Item = Addition<&'a str>>,
        context: Context,
    ) -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        for addition in additions {
            match addition {
                _ if context.html_name().is_void() => {
                    return Err(EditError::cannot_hold(context.name).into());
                }
                Addition::Text(text) | Addition::Html(text) if context.holds_raw_text() => {
                    self.literal(text, &mut out)?
                }
                Addition::Text(text) => self.text(text, &mut out),
                Addition::Html(html) if context.text_content == Some(TextContent::Rcdata) => {
                    self.text(&unescape(html), &mut out)
                }
                Addition::Html(html) => self.html(&self.balanced(html, context)?, &mut out)?,
            }
        }
        Ok(out)
    }

    /// Checks the `whole` text that an element such as `script` is to have.
    pub(super) fn check_raw_text(self, whole: &str, context: Context) -> Result<(), EditError> {
        if context.is_in_noscript && ends_noscript(whole) {
            return Err(EditError::text_ends(Name::NOSCRIPT));
        }
        check_raw_text(context.name, whole, self.scripting)
    }

    pub(super) fn comment(self, text: &str, context: Context) -> Result<Vec<u8>, Error> {
        check_comment(text)?;
        self.check_raw_text(text, context)?;
        let mut out = Vec::new();
        ["<!--", text, "-->"].into_iter().try_for_each(|part| self.literal(part, &mut out))?;
        Ok(out)
    }

    pub(super) fn text(self, text: &str, out: &mut Vec<u8>) {
        let mut writer = Writer::new(Style::Lossless, String::new());
        writer.text(text);
        self.encoder.encode(&writer.out, out);
    }

    /// Appends `="value"`, by way of `scratch`.
    pub(super) fn value(self, value: &str, scratch: &mut String, out: &mut Vec<u8>) {
        scratch.clear();
        let mut writer = Writer::new(Style::Lossless, mem::take(scratch));
        writer.value(value);
        *scratch = writer.out;
        self.encoder.encode(scratch, out);
    }

    /// Appends text in which references do not count.
    pub(super) fn literal(self, text: &str, out: &mut Vec<u8>) -> Result<(), Error> {
        self.encoder.encode_literally(text, out).map_err(Error::unencodable)
    }

    fn html(self, html: &str, out: &mut Vec<u8>) -> Result<(), Error> {
        if self.encoder.encode_literally(html, out).is_ok() {
            return Ok(());
        }
        let check =
            |literal: &[u8]| self.literal(&String::from_utf8_lossy(literal), &mut Vec::new());
        for token in
            Options::new().dialect(Dialect::Whatwg).scripting(self.scripting).tokenize(html)
        {
            match token {
                Token::Data(data) if !data.is_raw_text() => {}
                Token::StartTag(tag) => {
                    check(tag.raw_name())?;
                    tag.attrs().try_for_each(|attr| check(attr.raw_name()))?;
                }
                other => check(other.raw())?,
            }
        }
        self.encoder.encode(html, out);
        Ok(())
    }

    /// Markup that means in the page what `html` means as a fragment. That is `html` itself, unless
    /// it leaves something open or has a tag that could act on the page around it.
    fn balanced(self, html: &str, mut context: Context) -> Result<Cow<'_, str>, Error> {
        // As for `insertAdjacentHTML`, so that no head or body is implied.
        if context.html_name() == Name::HTML {
            context = Context::BODY;
        }
        let mut options = StreamOptions::new().scripting(self.scripting);
        options.settings.context = Some((context.namespace, context.name));
        if !html.contains('<') || is_balanced(html, &options)? {
            return Ok(html.into());
        }
        let fragment = tree::Options { settings: options.settings }.parse(html);
        Ok(fragment.map_err(|_| EditError::TooLarge)?.to_html_with_doctype().into())
    }
}

fn is_balanced(html: &str, options: &StreamOptions) -> Result<bool, Error> {
    let mut structure = Structure::in_source_order(options);
    let mut tokens = tokenizer_options().tokenize(html);
    while let Some(token) = structure.read(&mut tokens) {
        structure.take(&token)?;
        let is_whole = match token {
            Token::Data(data) => data.discarded().is_none() && !data.raw().ends_with(b"</"),
            Token::Comment(comment) => missing_closer(comment.raw()).is_none(),
            Token::CData(section) => section.raw().ends_with(b"]]>"),
            _ => structure.has_event(),
        };
        if !is_whole {
            return Ok(false);
        }
    }
    Ok(!structure.parse().has_dormant_formatting() && structure.depth() == 0)
}
