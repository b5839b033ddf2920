//! What the caller wants kept. Nothing is checked until it is compiled.

mod attributes;
mod urls;

use std::sync::Arc;

use super::hooks::{AttributeHook, Callback, UrlHook};
use super::rules::{Removal, Rules};
use super::table::ANY;
use super::url_rule::RemoteImages;
use super::{PolicyError, defaults};
use crate::StartTag;
use crate::tree::Options;

/// What a sanitizer keeps: a preset, and rules that override it. Names may be in any case.
///
/// The order of calls does not matter, except that a setting made twice keeps the later value.
/// To override a policy of your own, [`derive`](Self::derive) from it.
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
    pub(super) preset: Rules,
    pub(super) rules: Rules,
    /// What was wrong with a policy that this one is derived from.
    pub(super) inherited_error: Option<PolicyError>,
    pub(super) other_tags: Removal,
    pub(super) attribute_hooks: Vec<AttributeHook>,
    /// With none, only the ids of SVG get a prefix.
    pub(super) id_prefix: Option<String>,
    pub(super) relative_urls: bool,
    pub(super) scheme_relative_urls: Option<bool>,
    pub(super) remote_images: RemoteImages,
    #[cfg(feature = "url")]
    pub(super) base_url: Option<String>,
    pub(super) url_hooks: Vec<UrlHook<'static>>,
    pub(super) switches: Switches,
    /// Whether a relative URL that the author wrote may be loaded, with the reader's cookies.
    pub(super) loads_relative: bool,
    pub(super) output_budget: f64,
    pub(super) tree: Options,
}

/// What a plan takes over as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Switches {
    pub(super) comments: bool,
    pub(super) whole_document: bool,
    /// Whether a doctype for limited-quirks mode stays one, rather than becoming `<!DOCTYPE html>`.
    pub(super) keeps_limited_quirks: bool,
    /// Whether a whole document gets a `body` in place of its `frameset`.
    pub(super) implies_body: bool,
    /// Whether offsets are bounded, and kept away from links.
    pub(super) confines_offsets: bool,
}

impl Policy {
    /// The default preset: the usual text, list, table, link and image elements, with `http`,
    /// `https` and relative URLs, and `mailto` and `tel` for links. Script, style, template, SVG and
    /// MathML go with their content, and other tags are [unwrapped](Self::other_tags).
    pub fn new() -> Self {
        Self { preset: defaults::rules(), ..Self::text_only() }
    }

    /// A preset with no tags or attributes, and so the base for a list of your own. It drops the
    /// same content as the default. The result is still HTML: `<` comes out as `&lt;`.
    pub fn text_only() -> Self {
        Self {
            preset: Rules::default(),
            rules: Rules::default(),
            inherited_error: None,
            other_tags: Removal::Unwrap,
            attribute_hooks: Vec::new(),
            id_prefix: None,
            relative_urls: true,
            scheme_relative_urls: None,
            remote_images: RemoteImages::Keep,
            #[cfg(feature = "url")]
            base_url: None,
            url_hooks: Vec::new(),
            switches: Switches::default(),
            loads_relative: true,
            output_budget: 16.0,
            tree: Options::new(),
        }
    }

    /// The preset, as the rules have changed it.
    pub(super) fn all_rules(&self) -> Rules {
        let mut all = self.preset.clone();
        all.overlay(&self.rules);
        all
    }

    /// Keeps these HTML elements. Allowing a cell also allows `tr`, a row `tbody`, and `col`
    /// `colgroup`, since a browser would imply those parents anyway.
    pub fn allow_tags(mut self, tags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.allowed_tags.extend(lower_case(tags));
        self
    }

    /// Keeps none of the elements that the preset keeps, so that [`allow_tags`](Self::allow_tags) gives the
    /// whole list. The preset's attributes stay for the elements on that list.
    pub fn without_preset_tags(mut self) -> Self {
        self.preset.allowed_tags.clear();
        self.preset.frame_hosts.clear();
        self
    }

    /// Removes these elements in the given way, whatever the preset does with them.
    pub fn remove_tags(mut self, how: Removal, tags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.removed_tags.extend(lower_case(tags).map(|tag| (tag, how)));
        self
    }

    /// How to remove elements that no rule names. The default is [`Removal::Unwrap`], which still
    /// drops content that a browser never shows, such as that of `title`, `iframe` or `video`.
    pub fn other_tags(mut self, how: Removal) -> Self {
        self.other_tags = how;
        self
    }

    /// Keeps an allowed `tag` only if its `attribute` is there and survives the other rules. An
    /// element that fails is removed as [other tags](Self::other_tags) are.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::new()
    ///     .allow_tags(["input"])
    ///     .allow_attribute_values("input", "type", ["checkbox"])
    ///     .require_attribute("input", "type")
    ///     .build()?;
    /// let clean = plan.sanitize("<input type=password><input type=checkbox><input>")?;
    /// assert_eq!(clean, r#"<input type="checkbox">"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn require_attribute(mut self, tag: &str, attribute: &str) -> Self {
        self.rules.required.insert(&tag.to_ascii_lowercase(), &attribute.to_ascii_lowercase(), ());
        self
    }

    /// Keeps an allowed `tag` only if its start tag, as the author wrote it, passes `test`. An
    /// element that fails is removed as [other tags](Self::other_tags) are.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::new()
    ///     .keep_if("img", |tag| tag.attr("width").is_none_or(|width| width != "1"))
    ///     .build()?;
    /// assert_eq!(plan.sanitize("<img src=pixel.gif width=1>Hi")?, "Hi");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keep_if(
        mut self,
        tag: &str,
        test: impl Fn(&StartTag<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rules.tests.push((tag.to_ascii_lowercase(), Callback(Arc::new(test))));
        self
    }

    /// Whether comments stay. By default they are removed. Processing instructions are always removed.
    pub fn comments(mut self, keep: bool) -> Self {
        self.switches.comments = keep;
        self
    }

    /// Whether input and output are a whole document, which keeps its `html`, `head`, `title` and
    /// `body`, and declares that it is UTF-8. By default, input and output are a fragment of a body.
    pub fn whole_document(mut self, whole: bool) -> Self {
        self.switches.whole_document = whole;
        self
    }

    /// Whether the input is read as [XHTML](Options::xhtml). The result is HTML either way.
    pub fn xhtml(mut self, xhtml: bool) -> Self {
        self.tree = self.tree.xhtml(xhtml);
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

pub(super) fn lower_case(
    names: impl IntoIterator<Item: AsRef<str>>,
) -> impl Iterator<Item = String> {
    names.into_iter().map(|name| name.as_ref().to_ascii_lowercase())
}

/// The tag of a rule that takes `*` for every element.
fn tag_or_any(tag: &str) -> String {
    if tag == "*" { ANY.to_owned() } else { tag.to_ascii_lowercase() }
}
