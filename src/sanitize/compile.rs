//! Turning a policy into a plan.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::plan::{AttributeRule, TagRule};
use super::sink::Fate;
use super::url::UrlRule;
use super::{Plan, Policy, PolicyError, Removal, defaults};
use crate::names::{KNOWN, Name, urls};
use crate::tree::Namespace;

/// What a whole document keeps, whatever the preset.
pub(super) const SKELETON: &[&str] = &["html", "head", "body"];

/// Each part of a table, and the wrapper that a parser implies around it. Inner parts come first.
pub(super) const WRAPPERS: &[(&str, &str)] =
    &[("td", "tr"), ("th", "tr"), ("tr", "tbody"), ("col", "colgroup")];

impl Policy {
    /// Checks the rules, and compiles them into a table of actions.
    ///
    /// # Errors
    ///
    /// Fails, naming the rule, if two rules conflict, a name is malformed, or a rule is unsafe.
    /// Unsafe means allowing `script`, `style`, another raw text element, SVG, MathML, an `on*`,
    /// `srcdoc` or `http-equiv` attribute, or a `javascript` or `vbscript` scheme.
    pub fn build(&self) -> Result<Plan, PolicyError> {
        super::check::check(self)?;
        Ok(self.compile())
    }

    pub(super) fn compile(&self) -> Plan {
        let fate = self.other_tags.into();
        let other = TagRule { fate, is_named: false, attributes: Vec::new(), rel: None };
        let mut known = vec![other.clone(); KNOWN];
        let mut custom = HashMap::new();
        for (tag, fate) in self.fates() {
            let rule = if fate == Fate::Keep {
                self.kept_tag(tag)
            } else {
                TagRule { fate, is_named: true, ..other.clone() }
            };
            match Name::known(tag.as_bytes(), 0..tag.len()) {
                Some(name) => known[name.index()] = rule,
                None => drop(custom.insert(tag.to_owned(), rule)),
            }
        }
        Plan {
            known,
            custom,
            other,
            prefixes: self.prefixes.iter().cloned().collect(),
            removed_attributes: self.removed_attributes.clone(),
            comments: self.comments,
            callbacks: self.callbacks.clone(),
            output_budget: self.output_budget,
            tree: if self.whole_document {
                self.tree.clone()
            } else {
                self.tree.clone().context(Namespace::Html, "div")
            },
        }
    }

    /// The fate of every tag that the preset or a rule names.
    pub(super) fn fates(&self) -> BTreeMap<&str, Fate> {
        let mut fates: BTreeMap<&str, Fate> =
            defaults::DROPPED.iter().map(|&tag| (tag, Fate::Drop)).collect();
        if self.has_defaults {
            fates.extend(defaults::TAGS.iter().map(|&tag| (tag, Fate::Keep)));
        }
        if self.whole_document {
            fates.extend(SKELETON.iter().chain(&["title"]).map(|&tag| (tag, Fate::Keep)));
        }
        fates.extend(self.allowed_tags.iter().map(|tag| (tag.as_str(), Fate::Keep)));
        fates.extend(self.removed_tags.iter().map(|(tag, how)| (tag.as_str(), Fate::from(*how))));
        for (part, wrapper) in WRAPPERS {
            if fates.get(part) == Some(&Fate::Keep) {
                fates.entry(wrapper).or_insert(Fate::Keep);
            }
        }
        fates
    }

    /// The attributes of `tag` that have a rule of their own: those allowed by name, and those
    /// allowed by a prefix that hold URLs.
    pub(super) fn attributes_of<'p>(&'p self, tag: &'p str) -> BTreeSet<&'p str> {
        let mut names = BTreeSet::new();
        if self.has_defaults {
            names.extend(defaults::GLOBAL_ATTRIBUTES.iter().chain(defaults::attributes_of(tag)));
        }
        let own = self.tag_attributes.get(tag).into_iter().flatten();
        names.extend(own.chain(&self.global_attributes).map(String::as_str));

        let marked = self.schemes_for.keys().filter(|key| key.0 == tag).map(|key| key.1.as_str());
        let urls = urls::ATTRIBUTES.iter().map(|&(name, _)| name).chain(marked);
        names.extend(
            urls.filter(|name| self.prefixes.iter().any(|prefix| name.starts_with(prefix))),
        );

        names.retain(|name| !self.removed_attributes.contains(*name));
        names
    }

    fn kept_tag(&self, tag: &str) -> TagRule {
        let rule =
            |name: &str| AttributeRule { name: name.to_owned(), url: self.url_rule(tag, name) };
        TagRule {
            fate: Fate::Keep,
            is_named: false,
            attributes: self.attributes_of(tag).into_iter().map(rule).collect(),
            rel: self.link_rel.clone().filter(|_| defaults::is_link(tag)),
        }
    }

    fn url_rule(&self, tag: &str, attribute: &str) -> Option<UrlRule> {
        let own = self.schemes_for.get(&(tag.to_owned(), attribute.to_owned()));
        let listed = urls::ATTRIBUTES.iter().find(|&&(name, _)| name == attribute);
        Some(UrlRule {
            syntax: listed.map(|&(_, syntax)| syntax).or(own.map(|_| urls::Syntax::One))?,
            schemes: match own.or(self.schemes.as_ref()) {
                Some(schemes) => schemes.iter().cloned().collect(),
                None => defaults::schemes_of(tag, attribute)
                    .iter()
                    .map(|&scheme| scheme.to_owned())
                    .collect(),
            },
            relative: self.relative_urls,
            scheme_relative: self.scheme_relative_urls.unwrap_or(self.relative_urls),
        })
    }
}

/// The plan of the [default policy](Policy::new).
impl Default for Plan {
    fn default() -> Self {
        Policy::new().compile()
    }
}

impl From<Removal> for Fate {
    fn from(removal: Removal) -> Self {
        match removal {
            Removal::Unwrap => Self::Unwrap,
            Removal::Drop => Self::Drop,
            Removal::Escape => Self::Escape,
        }
    }
}
