//! Finding the address of an image that a script would load later.

use std::borrow::Cow;

use crate::names::urls::Syntax;
use crate::tree::Element;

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

/// Words in the file names of the images that stand in meanwhile.
const PLACEHOLDERS: [&str; 14] = [
    "1px",
    "1x1",
    "blank",
    "clear",
    "empty",
    "gray",
    "grey",
    "lazy",
    "loader",
    "loading",
    "pixel",
    "placeholder",
    "spacer",
    "transparent",
];

pub(super) fn address(image: Element<'_>) -> Option<Cow<'_, str>> {
    let src = image.attr("src").filter(|src| !src.trim_ascii().is_empty());
    // Most images have none of the other attributes, and are in no `picture`.
    let picture = image.parent_element().filter(|parent| parent.is("picture"));
    let has_other =
        picture.is_some() || image.start_tag().is_none_or(|tag| tag.may_have_any(["data", "cset"]));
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
    // A `picture` with a great many children would take as long for each of its images.
    let sources = picture
        .into_iter()
        .flat_map(|picture| picture.node().children().take(32))
        .filter_map(|node| node.as_element());
    let sets = [image]
        .into_iter()
        .chain(sources.filter(|source| source.is("source")))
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
    let is_stand_in = |word: &str| {
        PLACEHOLDERS.contains(&word) || word.contains("placeholder") || word.starts_with("lazy")
    };
    src.starts_with("data:")
        || src.starts_with('#')
        || file.split(|c: char| !c.is_ascii_alphanumeric()).any(is_stand_in)
}
