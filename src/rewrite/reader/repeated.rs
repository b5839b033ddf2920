//! Matching a second `html` or `body` tag, which adds attributes to an element that has long started.

use smallvec::SmallVec;

use crate::names::Name;
use crate::select::Selector;
use crate::token::StartTag;
use crate::tree;

/// The selectors that would match the element called `name` if `tag` were its only one.
#[cold]
pub(super) fn matched_by(
    tag: StartTag<'_>,
    name: Name,
    selectors: &[Selector],
    is_quirks: bool,
) -> SmallVec<[usize; 2]> {
    let doctype = if is_quirks { "" } else { "<!DOCTYPE html>" };
    let page = [doctype, &String::from_utf8_lossy(tag.raw())].concat();
    let Ok(document) = tree::parse(&page) else { return SmallVec::new() };
    let name = name.spelling().unwrap_or_default();
    let is_match = |selector| document.select(selector).any(|element| element.is(name));
    (0..selectors.len()).filter(|&index| is_match(&selectors[index])).collect()
}
