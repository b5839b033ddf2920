//! The largest font that an element could have, which is what an `em` in it could be.

use super::length::{Basis, EM, Length, PERCENT, declarations, words};
use crate::names::Name;
use crate::sanitize::element::StoredAttribute;

/// The largest size that has a name: `xxx-large`, or `<font size=7>`.
const LARGEST_NAMED: f32 = 3.0 * EM;

/// In `em`, the sizes of KaTeX's classes `size1` to `size11`.
const KATEX_SIZES: [f32; 11] = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.44, 1.728, 2.074, 2.488];

/// In pixels, and never less than the `outer` font, since a later rule may undo a smaller size.
#[inline]
pub(super) fn largest(name: Name, attributes: &[StoredAttribute<'_>], outer: f32) -> f32 {
    let by_name = match name {
        Name::H1 => 2.0,
        Name::H2 => 1.5,
        Name::BIG | Name::H3 => 1.2,
        _ => 1.0,
    };
    let by_attribute = |(attribute, value): &StoredAttribute<'_>| match &**attribute {
        "style" => declarations(value)
            .filter(|(_, property, _)| matches!(*property, "font" | "font-size"))
            .flat_map(|(_, _, value)| words(value))
            // Those are a family, a weight or a line's height.
            .filter(|word| !word.starts_with('"') && word.parse::<f32>().is_err())
            .fold(0.0, |size, word| of_word(word, outer).max(size)),
        "font-size" | "mathsize" => of_word(value.trim_ascii(), outer),
        "size" if name == Name::FONT => of_font_element(value.trim_ascii()),
        "scriptlevel" => outer * script_scale(value.trim_ascii()),
        "class" => outer * katex_scale(value),
        _ => 0.0,
    };
    attributes.iter().map(by_attribute).fold(outer * by_name, f32::max)
}

/// The largest size that one word of `font` or `font-size` could give.
fn of_word(word: &str, outer: f32) -> f32 {
    match (&*word.to_ascii_lowercase(), Length::parse(word, outer)) {
        ("inherit", _) => outer,
        ("larger" | "big", _) => outer * 1.2,
        ("large", _) => 18.0,
        ("x-large", _) => 24.0,
        ("xx-large", _) => 32.0,
        ("xxx-large" | "-webkit-xxx-large", _) => LARGEST_NAMED,
        (_, Some(Length { pixels, basis: Basis::Box })) => outer * pixels / PERCENT / 100.0,
        (_, Some(length)) => length.pixels,
        (_, None) => f32::INFINITY,
    }
}

/// <https://html.spec.whatwg.org/multipage/rendering.html#rules-for-parsing-a-legacy-font-size>
fn of_font_element(size: &str) -> f32 {
    match size {
        _ if size.starts_with('-') => EM,
        "1" | "2" | "3" | "+0" => EM,
        "4" | "+1" => 18.0,
        "5" | "+2" => 24.0,
        _ => LARGEST_NAMED,
    }
}

/// Each level of script that is taken away makes a font larger by this much.
fn script_scale(level: &str) -> f32 {
    match level.strip_prefix('-').map(str::parse::<f32>) {
        None => 1.0,
        Some(levels) => levels.map_or(f32::INFINITY, |levels| 0.71_f32.powf(-levels)),
    }
}

/// `reset-size6 size11` changes from one size to another, and so multiplies when it nests.
fn katex_scale(classes: &str) -> f32 {
    let sizes = |prefix| {
        classes.split_ascii_whitespace().filter_map(move |class: &str| {
            KATEX_SIZES.get(class.strip_prefix(prefix)?.parse::<usize>().ok()?.checked_sub(1)?)
        })
    };
    let to = sizes("size").fold(0.0, |to, &size| f32::max(to, size));
    to / sizes("reset-size").fold(f32::INFINITY, |from, &size| from.min(size))
}
