//! Editing a start tag in place, so that all else in it keeps its spelling.

use std::ops::Range;

use smallvec::SmallVec;

use super::Error;
use super::edits::Edits;
use super::render::Renderer;
use crate::token::StartTag;

/// Replacements for parts of a tag, in order.
#[derive(Default)]
pub(super) struct Splices {
    /// Each part's span, and where its replacement ends in `bytes`.
    parts: Vec<(Range<u64>, usize)>,
    bytes: Vec<u8>,
    /// Room for a value before it is encoded.
    escaped: String,
}

/// The last thing that was asked for an attribute.
struct Change<'e> {
    name: &'e str,
    value: Option<&'e str>,
    /// When it was first asked for. New attributes are written in that order.
    order: usize,
    is_made: bool,
}

/// One change for each name, sorted by name.
fn changes(edits: &Edits) -> SmallVec<[Change<'_>; 4]> {
    let mut changes = SmallVec::<[Change<'_>; 4]>::new();
    for (order, (name, value)) in edits.attributes().enumerate() {
        changes.push(Change { name, value, order, is_made: false });
    }
    changes.sort_by_key(|change| change.name);
    changes.dedup_by(|later, earlier| {
        let is_same = later.name == earlier.name;
        if is_same {
            earlier.value = later.value;
        }
        is_same
    });
    changes
}

impl Splices {
    pub(super) fn iter(&self) -> impl Iterator<Item = (Range<u64>, &[u8])> {
        let mut start = 0;
        self.parts.iter().map(move |(span, end)| {
            (span.clone(), &self.bytes[std::mem::replace(&mut start, *end)..*end])
        })
    }

    /// Works out the splices that make `edits` to `tag`. If it `must_open`, it loses a `/` before its `>`.
    pub(super) fn plan(
        &mut self,
        tag: StartTag<'_>,
        edits: &Edits,
        must_open: bool,
        renderer: Renderer,
    ) -> Result<(), Error> {
        self.parts.clear();
        self.bytes.clear();
        let (span, mut changes) = (tag.span(), changes(edits));
        let after = |offset: u64| &tag.raw()[(offset - span.start) as usize..];
        // Where the name or the last attribute ends.
        let mut end = span.start + 1 + tag.raw_name().len() as u64;
        if let Some(name) = edits.name() {
            renderer.literal(name, &mut self.bytes)?;
            self.replace(span.start + 1..end);
        }
        let mut awaits_value = false;
        for attr in tag.attrs_with_repeats() {
            let found = match &changes[..] {
                [only] => attr.is(only.name).then_some(0),
                _ => changes.binary_search_by(|change| change.name.cmp(&attr.name())).ok(),
            };
            match found.map(|index| &mut changes[index]) {
                None => {
                    awaits_value = attr.raw_value().is_some_and(|value| value.is_empty())
                        && attr.raw().trim_ascii_end().ends_with(b"=")
                }
                Some(Change { value: Some(value), is_made: is_made @ false, .. }) => {
                    *is_made = true;
                    renderer.value(value, &mut self.escaped, &mut self.bytes);
                    self.replace(attr.name_span().end..attr.span().end);
                }
                Some(_) => {
                    self.bytes.extend_from_slice(separator(after(attr.span().end)));
                    self.replace(end..attr.span().end);
                }
            }
            end = attr.span().end;
        }

        changes.sort_by_key(|change| change.order);
        for Change { name, value, .. } in changes.iter().filter(|change| !change.is_made) {
            let Some(value) = value else { continue };
            // In `<a b=>`, whatever came next would be the value.
            self.bytes.extend_from_slice(if awaits_value { b"\"\" " } else { b" " });
            awaits_value = false;
            renderer.literal(name, &mut self.bytes)?;
            renderer.value(value, &mut self.escaped, &mut self.bytes);
        }
        self.replace(end..if must_open { span.end - 1 } else { end });
        Ok(())
    }

    /// Replaces `span` with the bytes that have been added since the last call.
    fn replace(&mut self, span: Range<u64>) {
        self.parts.push((span, self.bytes.len()));
    }
}

/// What must stand for a removed attribute, so that the `rest` of the tag joins nothing before it.
fn separator(rest: &[u8]) -> &'static [u8] {
    match (rest.first(), rest.trim_ascii_start().first()) {
        (_, Some(b'=')) => b" /",
        (Some(next), _) if *next == b'>' || next.is_ascii_whitespace() => b"",
        _ => b" ",
    }
}
