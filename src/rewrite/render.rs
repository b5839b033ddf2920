//! Turning new content into the markup that means it where it lands, in characters that the page has.

use std::borrow::Cow;

use super::Error;
use super::tail::ends_open;
use crate::edit::{Addition, Context, Form, Side, xml};
use crate::encoding::Encoder;
use crate::names::{Name, TextContent};
use crate::serialize::{Style, Writer};
use crate::token::{Dialect, Token};
use crate::tokenizer::Options;
use crate::{tree, unescape};

/// What goes on the two sides of a node, or of its content.
pub(super) struct Sides {
    pub(super) opening: String,
    pub(super) closing: String,
    /// What stands between them is read in this.
    pub(super) context: Context,
    /// Whether a wrapper is among them.
    pub(super) wraps: bool,
}

/// Renders `additions` that all go outside a node, or all inside it. Raw text is left to be checked whole.
pub(super) fn sides<'e>(
    additions: impl Iterator<Item = Addition<'e>>,
    mut context: Context,
    encoder: Encoder,
) -> Result<Sides, Error> {
    let (mut opening, mut closing, mut is_inside) = (Vec::new(), Vec::new(), false);
    let mut wrapped = None;
    for Addition { side, form, content: added } in additions {
        is_inside = side.is_inside();
        if form == Form::Wrapper {
            let ((start, end), inner) = tree::wrapper_halves(context, added)?;
            opening.push(markup(start.into(), context, encoder)?);
            closing.push(markup(end.into(), context, encoder)?);
            // A later wrapper of a node goes inside this one, and a later wrapper of content outside.
            wrapped = Some(if is_inside { wrapped.unwrap_or(inner) } else { inner });
            context = if is_inside { context } else { inner };
        } else {
            let is_opening = matches!(side, Side::Before | Side::Start);
            let list = if is_opening { &mut opening } else { &mut closing };
            list.push(content(form, added, context.for_adding(), encoder)?);
        }
    }
    (if is_inside { &mut opening } else { &mut closing }).reverse();
    let (opening, closing) = (opening.concat(), closing.concat());
    Ok(Sides { opening, closing, context: wrapped.unwrap_or(context), wraps: wrapped.is_some() })
}

/// Renders what takes the place of a node. Only this may bring a `head` or `body` of its own.
pub(super) fn replacement(
    form: Form,
    added: &str,
    context: Context,
    encoder: Encoder,
) -> Result<String, Error> {
    let is_page_part = |token| matches!(token, Token::StartTag(tag) if matches!(tag.known_name(), Some(Name::HTML | Name::HEAD | Name::BODY)));
    let has_page_part = context != context.for_adding() && crate::tokenize(added).any(is_page_part);
    content(form, added, if has_page_part { context } else { context.for_adding() }, encoder)
}

pub(super) fn content(
    form: Form,
    added: &str,
    context: Context,
    encoder: Encoder,
) -> Result<String, Error> {
    match form {
        Form::Comment => {
            context.check_comment(added)?;
            check_literal(added, encoder).map(|()| format!("<!--{added}-->"))
        }
        _ if context.holds_raw_text() => check_literal(added, encoder).map(|()| added.to_owned()),
        Form::Text => Ok(text(added, context, encoder)),
        Form::UncheckedHtml => markup(added.into(), context, encoder),
        _ if context.text_content() == Some(TextContent::Rcdata) => {
            Ok(text(&unescape(added), context, encoder))
        }
        // Markup stays as it was written, unless it could act on the page around it.
        _ if context.xhtml && xml::is_well_formed(added) => markup(added.into(), context, encoder),
        _ if context.check_markup(added)? && !context.xhtml && !ends_open(added) => {
            markup(added.into(), context, encoder)
        }
        _ => markup(tree::mend(context, added)?.into(), context, encoder),
    }
}

pub(super) fn text(text: &str, context: Context, encoder: Encoder) -> String {
    let style = if context.xhtml { Style::Xml } else { Style::Lossless };
    let mut writer = Writer::new(style, String::new());
    writer.text(text);
    // The writer escapes only a leading one, and text can come in pieces.
    encoder.with_references(&writer.out.replace('\u{FEFF}', "&#xFEFF;")).into_owned()
}

/// A start tag, with references in its values where its names allow that.
pub(super) fn tag(tag: &str, encoder: Encoder) -> Cow<'_, str> {
    let has_plain_names = |token| matches!(token, Token::StartTag(tag) if tag.raw_name().is_ascii() && tag.attrs().all(|attr| attr.raw_name().is_ascii()));
    if tag.is_ascii() || !crate::tokenize(tag).all(has_plain_names) {
        tag.into()
    } else {
        encoder.with_references(tag)
    }
}

/// Checks text in which references do not count.
pub(super) fn check_literal(text: &str, encoder: Encoder) -> Result<(), Error> {
    let error =
        |character| Error::Unencodable { character, encoding: encoder.name(), offset: None };
    encoder.first_lacking(text).map(error).map_or(Ok(()), Err)
}

fn markup(html: Cow<'_, str>, context: Context, encoder: Encoder) -> Result<String, Error> {
    if matches!(encoder.with_references(&html), Cow::Borrowed(_)) {
        return Ok(html.into_owned());
    }
    let mut out = String::new();
    let options = Options::new().dialect(Dialect::Whatwg).scripting(context.scripting);
    for token in options.xhtml(context.xhtml).self_steering(!context.xhtml).tokenize(&html) {
        let raw = &html[token.span().start as usize..token.span().end as usize];
        let piece = match token {
            Token::Data(data) if !data.is_raw_text() => encoder.with_references(raw),
            Token::StartTag(_) => tag(raw, encoder),
            _ => raw.into(),
        };
        check_literal(&piece, encoder)?;
        out += &piece;
    }
    Ok(out)
}
