//! Editing a start tag in place, so that all else in it keeps its spelling.

use std::mem;
use std::ops::Range;

use bstr::ByteSlice;
use smallvec::{SmallVec, smallvec};

use super::Error;
use super::output::Output;
use super::render;
use crate::edit::{Attributes, Edits};
use crate::encoding::Encoder;
use crate::serialize;
use crate::token::{Excerpt, StartTag};

/// Checks that the names in `edits` can be written, since no reference can stand in a name.
#[inline]
pub(super) fn check(edits: &Edits, encoder: Encoder) -> Result<(), Error> {
    if encoder.takes_all() {
        return Ok(());
    }
    let set = edits.attributes.iter().filter_map(|(name, value)| value.and(Some(name)));
    set.chain(edits.name())
        .filter(|name| !name.is_ascii())
        .try_for_each(|name| render::check_literal(name, encoder))
}

/// Makes the changes to attributes at the start tag that stands at `span`.
#[inline(never)]
pub(super) fn edit(
    span: Range<u64>,
    edits: &Edits,
    input: Excerpt<'_>,
    out: &mut Output,
) -> Result<(), Error> {
    if !edits.attributes.is_empty() {
        check(edits, out.encoder())?;
        write(input.markup(span).start_tag(), edits, false, input, out);
    }
    Ok(())
}

/// A `tag` that is not in the page, with `edits` made.
pub(super) fn spell_out(tag: &str, edits: &Edits, encoder: Encoder) -> String {
    let (input, mut out) = (Excerpt::of_text(tag), Output::default());
    write(input.whole().start_tag(), edits, false, input, &mut out);
    out.keep_to(input.end(), input);
    render::tag(&out.take_text(), encoder).into_owned()
}

/// Copies the source up to the last change to `tag`, making `edits`. If it `must_open`, it loses a `/`
/// before its `>`.
#[inline(always)]
pub(super) fn write(
    tag: StartTag<'_>,
    edits: &Edits,
    must_open: bool,
    input: Excerpt<'_>,
    out: &mut Output,
) {
    // Most edits only add an attribute, and then the others need no parsing. That saves 5% of setting one.
    if matches!(tag.raw().as_bytes(), [.., b'"' | b'\'', b'>'])
        && edits.name().is_none()
        && edits.attributes.iter().all(|(name, _)| !tag.may_have(name))
    {
        out.keep_into_tag(tag.span().end - 1, input);
        for (name, value) in edits.attributes.iter() {
            add(" ", name, value, out);
        }
    } else {
        rewrite(tag, edits.name(), &edits.attributes, must_open, input, out);
    }
}

fn rewrite(
    tag: StartTag<'_>,
    name: Option<&str>,
    changes: &Attributes,
    must_open: bool,
    input: Excerpt<'_>,
    out: &mut Output,
) {
    let span = tag.span();
    // Where the name or the last attribute ends.
    let mut end = span.start + 1 + tag.raw_name().len() as u64;
    if let Some(name) = name {
        out.keep_to(span.start, input);
        out.write(&["<", name].concat());
        out.cut_to(end, input);
    }
    out.keep_into_tag(end, input);
    let mut is_made: SmallVec<[bool; 16]> = smallvec![false; changes.places()];
    let mut awaits_value = false;
    for attr in tag.attrs_with_repeats() {
        match changes.find(attr) {
            None => {
                awaits_value = attr.raw_value().is_some_and(|value| value.is_empty())
                    && attr.raw().trim_ascii_end().ends_with(b"=")
            }
            Some((place, Some(value))) if !is_made[place] => {
                is_made[place] = true;
                out.copy_to(attr.name_span().end, input);
                out.cut_to(attr.span().end, input);
                add("", "", Some(value), out);
            }
            Some(_) => {
                out.copy_to(end, input);
                out.cut_to(attr.span().end, input);
                out.push(separator(input.bytes(attr.span().end..span.end)));
            }
        }
        end = attr.span().end;
    }
    out.copy_to(end, input);
    for (_, name, value) in
        changes.placed().filter(|&(place, _, value)| !is_made[place] && value.is_some())
    {
        // In `<a b=>`, whatever came next would be the value.
        add(if mem::take(&mut awaits_value) { "\"\" " } else { " " }, name, value, out);
    }
    if must_open {
        out.cut_to(span.end - 1, input);
    }
}

#[inline(always)]
fn add(space: &str, name: &str, value: Option<&str>, out: &mut Output) {
    if let Some(value) = value {
        let value = serialize::escape_value(value, out.style());
        out.push_all([space, name, "=\"", &out.encoder().with_references(&value), "\""]);
    }
}

/// What must stand for a removed attribute, so that the `rest` of the tag joins nothing before it.
fn separator(rest: &[u8]) -> &'static str {
    match (rest.first(), rest.trim_ascii_start().first()) {
        (_, Some(b'=')) => " /",
        (Some(next), _) if *next == b'>' || next.is_ascii_whitespace() => "",
        _ => " ",
    }
}
