//! What becomes of each element under a policy.

use std::collections::BTreeSet;

use super::Removal::{Drop, Unwrap};
use super::rules::{Rules, split_tag};
use super::{Policy, Removal, defaults};
use crate::names::{Name, Namespace};

/// What a whole document keeps, whatever the preset.
pub(super) const SKELETON: &[&str] = &["html", "head", "body"];

/// Each part of a table, and the wrapper that a parser implies around it. Inner parts come first.
pub(super) const WRAPPERS: &[(&str, &str)] =
    &[("td", "tr"), ("th", "tr"), ("tr", "tbody"), ("col", "colgroup")];

pub(super) struct Fates<'p> {
    rules: &'p Rules,
    other: Removal,
    /// The tags of the kept elements.
    pub(super) kept: BTreeSet<&'p str>,
}

impl<'p> Fates<'p> {
    /// `rules` are all those of `policy`.
    pub(super) fn new(policy: &Policy, rules: &'p Rules) -> Self {
        let mut kept: BTreeSet<_> = rules.allowed_tags.iter().map(String::as_str).collect();
        kept.remove("title");
        if policy.switches.whole_document {
            kept.extend(SKELETON);
            kept.extend(rules.removal("title").is_none().then_some("title"));
        }
        for (part, wrapper) in WRAPPERS {
            if kept.contains(part) && rules.removal(wrapper).is_none() {
                kept.insert(wrapper);
            }
        }
        kept.retain(|tag| match split_tag(tag).0 {
            Namespace::Svg => rules.allowed_tags.contains("svg svg"),
            Namespace::MathMl => rules.allowed_tags.contains("math math"),
            _ => true,
        });
        Self { rules, other: policy.other_tags, kept }
    }

    /// The fate of an element that is not kept.
    pub(super) fn removal(&self, namespace: Namespace, name: &str) -> Removal {
        let is_in_kept_svg = namespace == Namespace::Svg && self.kept.contains("svg svg");
        let is_never_shown = defaults::is_never_shown(namespace, Name::of(name));
        match self.rules.removal(name) {
            Some(how) => how,
            None if defaults::DROPPED.contains(&name) => Drop,
            // Only these two draw their content where it stands.
            None if is_in_kept_svg && matches!(name, "a" | "switch") => Unwrap,
            None if is_in_kept_svg || is_never_shown && self.other == Unwrap => Drop,
            None => self.other,
        }
    }
}
