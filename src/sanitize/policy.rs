//! What the caller wants kept. Nothing is checked until it is compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::tree::Options;

/// What becomes of an element that is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Removal {
    /// Its tags go, and its content stays.
    Unwrap,
    /// It goes with its content.
    Drop,
    /// Its tags become text, as the author spelled them, and its content stays.
    Escape,
}

/// What an [attribute callback](Policy::edit_attributes) decides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Leave the value as it is.
    Keep,
    /// Use this value, given as plain text.
    Replace(String),
    /// Remove the attribute.
    Drop,
}

type EditFn = dyn Fn(&str, &str, &str) -> Edit + Send + Sync;

#[derive(Clone)]
pub(super) struct Callback(pub(super) Arc<EditFn>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

/// What a sanitizer keeps: a preset, and rules that override it. Names may be in any case.
///
/// The order of calls does not matter, except that a setting made twice keeps the later value.
///
/// ```
/// use tagstream::sanitize::{Policy, Removal};
///
/// let plan = Policy::new()
///     .remove_tags(Removal::Drop, ["img"])
///     .allow_attribute_prefixes(["data-"])
///     .link_rel("nofollow")
///     .build()?;
/// let clean = plan.sanitize("<a href=/x data-id=7 id=y><img src=a.png>More</a>")?;
/// assert_eq!(clean, r#"<a href="/x" data-id="7" rel="nofollow">More</a>"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Policy {
    pub(super) has_defaults: bool,
    pub(super) allowed_tags: BTreeSet<String>,
    pub(super) removed_tags: BTreeSet<(String, Removal)>,
    pub(super) other_tags: Removal,
    pub(super) global_attributes: BTreeSet<String>,
    pub(super) tag_attributes: BTreeMap<String, BTreeSet<String>>,
    pub(super) prefixes: BTreeSet<String>,
    pub(super) removed_attributes: BTreeSet<String>,
    pub(super) schemes: Option<BTreeSet<String>>,
    pub(super) schemes_for: BTreeMap<(String, String), BTreeSet<String>>,
    pub(super) relative_urls: bool,
    pub(super) scheme_relative_urls: Option<bool>,
    pub(super) comments: bool,
    pub(super) link_rel: Option<String>,
    pub(super) callbacks: Vec<Callback>,
    pub(super) whole_document: bool,
    pub(super) output_budget: f64,
    pub(super) tree: Options,
}

impl Policy {
    /// The default preset: the usual text, list, table, link and image elements, with `http`,
    /// `https` and relative URLs, and `mailto` and `tel` for links. Script, style, template, SVG and
    /// MathML go with their content, and other tags are unwrapped.
    pub fn new() -> Self {
        Self { has_defaults: true, ..Self::text_only() }
    }

    /// A preset with no tags or attributes, and so the base for a list of your own. It drops the
    /// same content as the default. The result is still HTML: `<` comes out as `&lt;`.
    pub fn text_only() -> Self {
        Self {
            has_defaults: false,
            allowed_tags: BTreeSet::new(),
            removed_tags: BTreeSet::new(),
            other_tags: Removal::Unwrap,
            global_attributes: BTreeSet::new(),
            tag_attributes: BTreeMap::new(),
            prefixes: BTreeSet::new(),
            removed_attributes: BTreeSet::new(),
            schemes: None,
            schemes_for: BTreeMap::new(),
            relative_urls: true,
            scheme_relative_urls: None,
            comments: false,
            link_rel: None,
            callbacks: Vec::new(),
            whole_document: false,
            output_budget: 16.0,
            tree: Options::new(),
        }
    }

    /// Keeps these HTML elements. A cell brings `tr`, a row brings `tbody` and `col` brings
    /// `colgroup`, since a browser would imply them anyway.
    pub fn allow_tags(mut self, tags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.allowed_tags.extend(lower_case(tags));
        self
    }

    /// Removes these elements in the given way, whatever the preset does with them.
    pub fn remove_tags(mut self, how: Removal, tags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.removed_tags.extend(lower_case(tags).map(|tag| (tag, how)));
        self
    }

    /// How to remove elements that no rule names. The default is [`Removal::Unwrap`], which still
    /// drops content that a browser never shows, such as that of `title`, `iframe` or `video`.
    pub fn other_tags(mut self, how: Removal) -> Self {
        self.other_tags = how;
        self
    }

    /// Keeps these attributes on every kept element. The CSS in `style` is not checked.
    pub fn allow_attributes(mut self, attributes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.global_attributes.extend(lower_case(attributes));
        self
    }

    /// Keeps these attributes on `tag`, which must be allowed.
    pub fn allow_tag_attributes(
        mut self,
        tag: &str,
        attributes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.tag_attributes
            .entry(tag.to_ascii_lowercase())
            .or_default()
            .extend(lower_case(attributes));
        self
    }

    /// Keeps attributes that start with one of these, such as `data-` or `aria-`, on every kept
    /// element. The rest of the name may have ASCII letters, digits, `-`, `_`, `.` and `:`.
    pub fn allow_attribute_prefixes(
        mut self,
        prefixes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.prefixes.extend(lower_case(prefixes));
        self
    }

    /// Removes these attributes everywhere, even if the preset or a prefix allows them.
    pub fn remove_attributes(mut self, attributes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.removed_attributes.extend(lower_case(attributes));
        self
    }

    /// Replaces the schemes that absolute URLs may have, in every attribute. Leave out the colon.
    pub fn url_schemes(mut self, schemes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.schemes = Some(lower_case(schemes).collect());
        self
    }

    /// Replaces the schemes for one allowed attribute of one tag. This also marks an attribute of
    /// your own, such as `data-src`, as holding a URL.
    pub fn url_schemes_for(
        mut self,
        tag: &str,
        attribute: &str,
        schemes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let key = (tag.to_ascii_lowercase(), attribute.to_ascii_lowercase());
        self.schemes_for.insert(key, lower_case(schemes).collect());
        self
    }

    /// Whether URLs such as `/path`, `page.html` and `#top` stay. They do by default.
    pub fn relative_urls(mut self, allow: bool) -> Self {
        self.relative_urls = allow;
        self
    }

    /// Whether URLs such as `//host/path` stay. By default they do if relative URLs do.
    pub fn scheme_relative_urls(mut self, allow: bool) -> Self {
        self.scheme_relative_urls = Some(allow);
        self
    }

    /// Whether comments stay. They go by default, and processing instructions always do.
    pub fn comments(mut self, keep: bool) -> Self {
        self.comments = keep;
        self
    }

    /// Gives every `a` and `area` that has an `href` this `rel`, such as `nofollow noopener`.
    pub fn link_rel(mut self, rel: &str) -> Self {
        self.link_rel = Some(rel.to_owned());
        self
    }

    /// Calls `edit(tag, attribute, value)` for each allowed attribute, with the value decoded.
    /// URLs are judged afterwards, so the callback can mend one but cannot let a bad one through.
    /// Several callbacks run in the order that they were added.
    pub fn edit_attributes(
        mut self,
        edit: impl Fn(&str, &str, &str) -> Edit + Send + Sync + 'static,
    ) -> Self {
        self.callbacks.push(Callback(Arc::new(edit)));
        self
    }

    /// Whether input and output are a whole document, which keeps its `html`, `head`, `title` and
    /// `body`. By default they are a fragment of a body.
    pub fn whole_document(mut self, whole: bool) -> Self {
        self.whole_document = whole;
        self
    }

    /// Sets the tree's [node budget](Options::node_budget).
    pub fn node_budget(mut self, nodes_per_byte: f64) -> Self {
        self.tree = self.tree.node_budget(nodes_per_byte);
        self
    }

    /// How many bytes the result may have for each byte of input, on top of 1,024 that any input
    /// gets. The default is 16; real pages need less than 1. Anything below zero, or NaN, counts as zero.
    pub fn output_budget(mut self, bytes_per_byte: f64) -> Self {
        self.output_budget = bytes_per_byte;
        self
    }
}

impl Default for Policy {
    fn default() -> Self {
        Self::new()
    }
}

fn lower_case(names: impl IntoIterator<Item: AsRef<str>>) -> impl Iterator<Item = String> {
    names.into_iter().map(|name| name.as_ref().to_ascii_lowercase())
}
