//! A compiled policy.

use std::collections::HashMap;
use std::{array, fmt};

use super::hooks::{AttributeHook, Test};
use super::policy::Switches;
use super::url_rule::UrlRule;
use super::{Removal, UrlContext};
use crate::StartTag;
use crate::names::{Name, Namespace};
use crate::tree::Options;

/// A table of actions by tag, from [`Policy::build`](super::Policy::build).
///
/// It never changes, so build it once and share it between threads.
///
/// ```
/// let plan = tagstream::sanitize::Policy::text_only().allow_tags(["b"]).build()?;
/// assert_eq!(plan.sanitize("<b onclick=go()>Hi</b> <i>there")?, "<b>Hi</b> there");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Plan {
    pub(super) html: TagRules,
    pub(super) svg: TagRules,
    pub(super) mathml: TagRules,
    pub(super) attribute_hooks: Vec<AttributeHook>,
    /// The policy's own base and callbacks.
    pub(super) urls: UrlContext<'static>,
    /// Whether any rule can change a URL, rather than only refuse it.
    pub(super) edits_urls: bool,
    /// Whether a fragment link can point at something in the result.
    #[cfg(feature = "url")]
    pub(super) keeps_ids: bool,
    #[cfg(feature = "url")]
    pub(super) frame_hosts: Vec<super::frames::FrameHost>,
    #[cfg(feature = "css")]
    pub(super) css: super::css::Properties,
    pub(super) switches: Switches,
    /// Whether a kept `style` is one that we have written.
    pub(super) reads_css: bool,
    pub(super) output_budget: f64,
    pub(super) tree: Options,
}

/// The rules for the elements of one namespace.
#[derive(Clone)]
pub(super) struct TagRules {
    /// By the number of the name.
    pub(super) known: Vec<TagRule>,
    pub(super) custom: HashMap<String, TagRule>,
    pub(super) other: TagRule,
}

#[derive(Clone)]
pub(super) enum TagRule {
    Keep(Box<ElementRule>),
    Remove(Removal),
}

/// What becomes of an element. Whatever it is, the element steers the parse as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Keep,
    Remove(Removal),
}

#[derive(Clone)]
pub(super) struct ElementRule {
    pub(super) tag: String,
    pub(super) attributes: AttributeRules,
    pub(super) prefixes: Vec<String>,
    /// The names that no prefix lets through.
    pub(super) refused: Vec<String>,
    pub(super) forced: Vec<(String, String)>,
    /// Forced where there is an `href`.
    pub(super) rel: Option<String>,
    pub(super) required: Vec<String>,
    pub(super) tests: Vec<Test>,
    pub(super) id_prefix: String,
    /// What becomes of an element that fails a test or lacks a required attribute.
    pub(super) on_failure: Removal,
}

/// An element's rules, in buckets by name, which saves a preset 3% beside one list.
#[derive(Clone)]
pub(super) struct AttributeRules {
    rules: Vec<AttributeRule>,
    /// Where each bucket starts, and where the last one ends.
    starts: [u32; BUCKETS + 1],
}

const BUCKETS: usize = 64;

impl AttributeRules {
    pub(super) fn new(mut rules: Vec<AttributeRule>) -> Self {
        let bucket_of = |rule: &AttributeRule| bucket(rule.name.as_bytes());
        rules.sort_by_key(bucket_of);
        let start = |index| rules.partition_point(|rule| bucket_of(rule) < index) as u32;
        Self { starts: array::from_fn(start), rules }
    }

    /// The rule for `name`, in any ASCII case.
    #[inline]
    pub(super) fn get(&self, name: &[u8]) -> Option<&AttributeRule> {
        let [start, end] = [0, 1].map(|next| self.starts[bucket(name) + next] as usize);
        self.rules[start..end].iter().find(|rule| name.eq_ignore_ascii_case(rule.name.as_bytes()))
    }
}

#[inline]
fn bucket(name: &[u8]) -> usize {
    (name.first().map_or(0, |&first| usize::from(first | 0x20)) + 11 * name.len()) % BUCKETS
}

#[derive(Clone)]
pub(super) struct AttributeRule {
    pub(super) name: String,
    /// The values that it may have, if they are listed. For `class`, those that each class may have.
    pub(super) values: Option<Vec<String>>,
    pub(super) content: ValueKind,
}

/// What an attribute's value is to a browser.
#[derive(Clone)]
pub(super) enum ValueKind {
    Text,
    Id,
    IdList,
    Urls(UrlRule),
    #[cfg(feature = "url")]
    FrameSource(UrlRule),
    #[cfg(feature = "css")]
    Style(UrlRule),
    /// In SVG, a colour or a reference to an element.
    Paint,
    /// In SVG, a URL that may only be a fragment.
    Fragment,
}

impl Plan {
    /// The rule for an element. One whose name is not a known one always has a `tag`.
    #[inline]
    pub(super) fn rule(
        &self,
        namespace: Namespace,
        name: Name,
        tag: Option<&StartTag<'_>>,
    ) -> &TagRule {
        let rules = match namespace {
            Namespace::Html => &self.html,
            Namespace::Svg => &self.svg,
            _ => &self.mathml,
        };
        let custom = || rules.custom.get(&*tag?.name());
        rules.known.get(name.index()).or_else(custom).unwrap_or(&rules.other)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}
