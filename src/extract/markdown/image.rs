//! Finding the address of an image that a script would load later.

use std::borrow::Cow;
use std::iter;

use crate::construct::Subject;
use crate::names::urls::Syntax;
use crate::tree::{Element, Node};

/// Where lazy loaders keep the address, and where they keep a `srcset`.
const ADDRESSES: [&str; 9] = [
    "data-src",
    "data-lazy-src",
    "data-original",
    "data-lazy",
    "data-original-src",
    "data-actualsrc",
    "data-echo",
    "data-url",
    "data-hi-res-src",
];
const SETS: [&str; 3] = ["srcset", "data-srcset", "data-lazy-srcset"];

/// The words that name an image that stands in meanwhile, and those that may stand beside them.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "1px", "1x1", "blank", "clear", "empty", "gray", "grey", "lazy", "lazyload", "lazyloading",
    "loader", "loading", "pixel", "spacer", "spinner", "trans", "transparent",
];
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "ajax", "bg", "default", "dot", "icon", "image", "img", "large", "load", "min", "px", "small",
    "square", "thumb", "white",
];

pub(super) fn address(image: Element<'_>) -> Option<Cow<'_, str>> {
    let src = image.attr("src").filter(|src| !src.trim_ascii().is_empty());
    // Most images have none of the other attributes, and are in no `picture`.
    let picture = image.parent_element().filter(|parent| parent.is("picture"));
    let has_other = picture.is_some() || image.may_have_each(|| ["data", "srcset"]).contains(&true);
    if !has_other {
        return src;
    }
    let is_lazy = || image.attr("class").is_some_and(|class| class.contains("lazy"));
    let is_real = |url: &Cow<'_, str>| {
        !url.trim_ascii().is_empty() && !url.starts_with("data:") && !url.contains(['{', '<'])
    };
    let kept = || ADDRESSES.iter().filter_map(|name| image.attr(name)).find(is_real);
    if src.as_deref().is_some_and(|src| !is_placeholder(src)) {
        return is_lazy().then(kept).flatten().or(src);
    }
    // The sources are those since the last image, or each of many would repeat them.
    let siblings = iter::successors(image.previous_sibling(), Node::previous_sibling);
    let mut sources = Vec::from_iter(
        siblings
            .take_while(|node| picture.is_some() && !node.is("img"))
            .filter_map(|node| node.as_element()),
    );
    sources.reverse();
    let sets = [image]
        .into_iter()
        .chain(sources.into_iter().filter(|source| source.is("source")))
        .flat_map(|it| SETS.map(|name| it.attr(name)))
        .flatten();
    let first =
        |set: Cow<'_, str>| Some(Cow::Owned(set[Syntax::Srcset.urls(&set).next()?].to_owned()));
    kept().or_else(|| sets.filter_map(first).find(is_real)).or(src)
}

fn is_placeholder(src: &str) -> bool {
    let file = src
        .split(['?', '#'])
        .next()
        .and_then(|path| path.rsplit('/').next())
        .unwrap_or_default()
        .to_ascii_lowercase();
    let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
    let words = || stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    // A size, a version or a hash.
    let is_number = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    src.starts_with("data:")
        || src.starts_with('#')
        || stem.contains("placeholder")
        || words().any(|word| PLACEHOLDERS.contains(&word))
            && words().all(|word| {
                PLACEHOLDERS.contains(&word) || FILLERS.contains(&word) || is_number(word)
            })
}
