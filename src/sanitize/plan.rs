//! A compiled policy, and the answers that it gives the tree builder.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::budget::Budget;
use super::policy::Callback;
use super::sink::{Fate, FilterSink};
use super::url::UrlRule;
use super::{Edit, defaults, output};
use crate::names::Name;
use crate::token::Attribute;
use crate::tree::{Document, Error, Namespace, Options, StoredAttribute};

/// A table of actions by tag, from [`Policy::build`](super::Policy::build).
///
/// It never changes, so build it once and share it between threads.
#[derive(Clone)]
pub struct Plan {
    /// By the number of the name.
    pub(super) known: Vec<TagRule>,
    pub(super) custom: HashMap<String, TagRule>,
    pub(super) other: TagRule,
    pub(super) prefixes: Vec<String>,
    pub(super) removed_attributes: BTreeSet<String>,
    pub(super) comments: bool,
    pub(super) callbacks: Vec<Callback>,
    pub(super) output_budget: f64,
    pub(super) tree: Options,
}

#[derive(Clone)]
pub(super) struct TagRule {
    pub(super) fate: Fate,
    /// Whether a rule names the tag for removal.
    pub(super) is_named: bool,
    pub(super) attributes: Vec<AttributeRule>,
    pub(super) rel: Option<String>,
}

#[derive(Clone)]
pub(super) struct AttributeRule {
    pub(super) name: String,
    pub(super) url: Option<UrlRule>,
}

/// Whether `byte` may be in the name of a kept tag or attribute.
pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b':')
}

impl Plan {
    /// Cleans `html`, and writes the result afresh with balanced tags.
    ///
    /// # Errors
    ///
    /// Markup never fails, but input can exceed the [node budget](super::Policy::node_budget), the
    /// [output budget](super::Policy::output_budget) or 4 GiB.
    pub fn sanitize(&self, html: &str) -> Result<String, Error> {
        output::write(&self.filter(html)?)
    }

    /// Cleans `html` into a tree, whose [`to_html`](Document::to_html) is what
    /// [`sanitize`](Self::sanitize) returns.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn parse<'a>(&self, html: &'a str) -> Result<Document<'a>, Error> {
        output::assemble(&self.filter(html)?)
    }

    #[inline]
    fn filter<'a>(&self, html: &'a str) -> Result<output::Parse<'a, '_>, Error> {
        let sink = FilterSink::new(self, html, Budget::new(self.output_budget, html.len()));
        let mut parse = self.tree.construct(html, sink)?;
        parse.sink.merge_repeated_tags();
        parse.sink.check_budget()?;
        Ok(parse)
    }

    #[inline]
    fn rule(&self, name: Name, tag: &str) -> &TagRule {
        let custom = || self.custom.get(tag);
        self.known.get(name.index()).or_else(custom).unwrap_or(&self.other)
    }

    fn allows_by_prefix(&self, attribute: &Attribute<'_>) -> bool {
        let name = attribute.raw_name();
        let starts_with = |prefix: &String| {
            name.get(..prefix.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
        };
        self.prefixes.iter().any(starts_with)
            && name.iter().copied().all(is_name_byte)
            && (self.removed_attributes.is_empty()
                || !self.removed_attributes.contains(&*attribute.name()))
    }

    /// The attribute as it is to be stored, if it stays. One that no rule allows is never decoded.
    #[inline]
    fn keep<'a>(
        &self,
        tag: &str,
        rule: &TagRule,
        attribute: &Attribute<'a>,
    ) -> Option<StoredAttribute<'a>> {
        let raw_name = attribute.raw_name();
        let url = match rule
            .attributes
            .iter()
            .find(|rule| raw_name.eq_ignore_ascii_case(rule.name.as_bytes()))
        {
            Some(rule) => rule.url.as_ref(),
            None if self.allows_by_prefix(attribute) => None,
            None => return None,
        };
        let (name, mut value) = (attribute.name(), attribute.value().unwrap_or_default());
        for Callback(edit) in &self.callbacks {
            match edit(tag, &name, &value) {
                Edit::Drop => return None,
                Edit::Replace(new) => value = Cow::Owned(new),
                Edit::Keep => {}
            }
        }
        url.is_none_or(|url| url.allows(&value)).then_some((name, value))
    }

    #[inline]
    pub(super) fn fate(&self, name: Name, namespace: Namespace, tag: &str) -> Fate {
        let rule = self.rule(name, tag);
        let fate = match rule.fate {
            // What is allowed is the HTML element, never its namesake in SVG or MathML.
            Fate::Keep if namespace != Namespace::Html => self.other.fate,
            fate => fate,
        };
        match fate {
            Fate::Unwrap if !rule.is_named && defaults::is_never_shown(namespace, name) => {
                Fate::Drop
            }
            _ => fate,
        }
    }

    #[inline]
    pub(super) fn attributes<'a>(
        &self,
        name: Name,
        tag: &str,
        attributes: impl Iterator<Item = Attribute<'a>>,
        out: &mut Vec<StoredAttribute<'a>>,
    ) {
        let (rule, start) = (self.rule(name, tag), out.len());
        for attribute in attributes {
            out.extend(self.keep(tag, rule, &attribute));
        }
        if let Some(rel) = &rule.rel
            && out[start..].iter().any(|(name, _)| name == "href")
        {
            out.push(("rel".into(), rel.clone().into()));
        }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}
