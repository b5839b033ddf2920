//! A compiled policy.

use std::collections::HashMap;
use std::fmt;

use super::budget::Budget;
use super::element::ElementRule;
use super::policy::AttributeHook;
use super::sink::{Fate, FilterSink};
use super::{UrlContext, offsets, output};
use crate::StartTag;
use crate::names::{Name, Namespace};
use crate::tree::{Document, Error, Options};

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
    pub(super) comments: bool,
    pub(super) keeps_limited_quirks: bool,
    pub(super) implies_body: bool,
    pub(super) whole_document: bool,
    pub(super) confines_offsets: bool,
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
    Remove(Fate),
}

impl Plan {
    /// Cleans `html`, and writes the result afresh with balanced tags.
    ///
    /// # Errors
    ///
    /// Markup never fails, but input can exceed the [node budget](super::Policy::node_budget), the
    /// [output budget](super::Policy::output_budget) or 4 GiB.
    pub fn sanitize(&self, html: &str) -> Result<String, Error> {
        self.sanitize_with(html, &UrlContext::new())
    }

    /// Like [`sanitize`](Self::sanitize), with a base or callbacks for this call's URLs.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn sanitize_with(&self, html: &str, context: &UrlContext<'_>) -> Result<String, Error> {
        output::write(&self.filter(html, context)?)
    }

    /// Cleans `html` into a tree, whose [`to_html`](Document::to_html) is what
    /// [`sanitize`](Self::sanitize) returns.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn parse<'a>(&self, html: &'a str) -> Result<Document<'a>, Error> {
        self.parse_with(html, &UrlContext::new())
    }

    /// Like [`parse`](Self::parse), with a base or callbacks for this call's URLs.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn parse_with<'a>(
        &self,
        html: &'a str,
        context: &UrlContext<'_>,
    ) -> Result<Document<'a>, Error> {
        output::assemble(&self.filter(html, context)?)
    }

    #[inline]
    fn filter<'a, 'p>(
        &'p self,
        html: &'a str,
        context: &'p UrlContext<'p>,
    ) -> Result<output::Parse<'a, 'p>, Error> {
        let sink =
            FilterSink::new(self, context, html, Budget::new(self.output_budget, html.len()));
        let mut parse = self.tree.construct(html, sink)?;
        parse.sink.merge_repeated_tags();
        if self.implies_body {
            parse.sink.imply_body();
        }
        if self.whole_document {
            parse.sink.declare_encoding();
        }
        if self.confines_offsets {
            offsets::confine(&mut parse.sink);
        }
        parse.sink.check_budget()?;
        Ok(parse)
    }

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
        rules
            .known
            .get(name.index())
            .or_else(|| rules.custom.get(&*tag?.name()))
            .unwrap_or(&rules.other)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}
