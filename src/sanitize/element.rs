//! What the rule for a kept element does with one start tag.

use std::borrow::Cow;

use super::hooks::Callback;
use super::plan::{AttributeRule, ElementRule, ValueKind};
use super::rules::is_name_byte;
use super::url_editor::{Site, UrlEditor};
use super::{Edit, Plan, foreign, ids};
use crate::StartTag;
use crate::token::Attribute;

/// The name and the decoded value of an attribute that is kept.
pub(super) type StoredAttribute<'a> = (Cow<'a, str>, Cow<'a, str>);

impl ElementRule {
    pub(super) fn passes_tests(&self, tag: &StartTag<'_>) -> bool {
        self.tests.iter().all(|Callback(test)| test(tag))
    }

    /// Appends to `out` the attributes that the element is to have. Returns false, and appends
    /// nothing, if it lacks a required one.
    #[inline]
    pub(super) fn store_attributes<'a>(
        &self,
        plan: &Plan,
        urls: &mut UrlEditor<'_>,
        attributes: impl Iterator<Item = Attribute<'a>>,
        out: &mut Vec<StoredAttribute<'a>>,
    ) -> bool {
        let start = out.len();
        for attribute in attributes {
            if let Some(kept) = self.keep(plan, urls, &attribute) {
                out.push(kept);
            }
        }
        let has = |wanted: &str| out[start..].iter().any(|(name, _)| name == wanted);
        if !self.required.iter().all(|name| has(name)) {
            out.truncate(start);
            return false;
        }
        if let Some(rel) = self.rel.as_ref().filter(|_| has("href")) {
            out.push(("rel".into(), rel.clone().into()));
        }
        for (name, value) in &self.forced {
            out.push((name.clone().into(), value.clone().into()));
        }
        true
    }

    /// The attribute as it is to be stored, if it stays. Only one that a rule allows is decoded here.
    #[inline]
    fn keep<'a>(
        &self,
        plan: &Plan,
        urls: &mut UrlEditor<'_>,
        attribute: &Attribute<'a>,
    ) -> Option<StoredAttribute<'a>> {
        let raw_name = attribute.raw_name();
        let rule = self.attributes.get(raw_name);
        if rule.is_none() && !self.allows_by_prefix(raw_name) {
            return None;
        }
        let (name, mut value) = (attribute.name(), attribute.value().unwrap_or_default());
        for Callback(edit) in &plan.attribute_hooks {
            match edit(&self.tag, &name, &value) {
                Edit::Drop => return None,
                Edit::Replace(new) => value = Cow::Owned(new),
                Edit::Keep => {}
            }
        }
        if let Some(rule) = rule {
            value = rule.clean(self, plan, urls, value)?;
        }
        Some((name, value))
    }

    #[inline]
    fn allows_by_prefix(&self, name: &[u8]) -> bool {
        self.prefixes.iter().any(|prefix| starts_in_any_case(name, prefix))
            && name.iter().copied().all(is_name_byte)
            && !self.refused.iter().any(|refused| name.eq_ignore_ascii_case(refused.as_bytes()))
    }
}

impl AttributeRule {
    fn clean<'v>(
        &self,
        element: &ElementRule,
        #[cfg_attr(not(any(feature = "css", feature = "url")), allow(unused))] plan: &Plan,
        urls: &mut UrlEditor<'_>,
        mut value: Cow<'v, str>,
    ) -> Option<Cow<'v, str>> {
        let prefix = &*element.id_prefix;
        if let Some(listed) = &self.values {
            value = match self.content {
                _ if self.name == "class" => listed_classes(listed, value),
                // A second cleaning sees the id with its prefix.
                ValueKind::Id
                    if value.strip_prefix(prefix).is_some_and(|id| is_listed(listed, id)) =>
                {
                    Some(value)
                }
                _ => is_listed(listed, &value).then_some(value),
            }?;
        }
        let site =
            |rule| Site { tag: &element.tag, attribute: &self.name, id_prefix: prefix, rule };
        match &self.content {
            ValueKind::Text => Some(value),
            ValueKind::Id => Some(ids::prefix_id(prefix, value)),
            ValueKind::IdList => Some(ids::prefix_list(prefix, &value).into()),
            ValueKind::Urls(rule) => urls.attribute(site(rule), value),
            #[cfg(feature = "url")]
            ValueKind::FrameSource(rule) => {
                super::frames::source(&urls.url(site(rule), &value)?, &plan.frame_hosts)
                    .map(Cow::Owned)
            }
            #[cfg(feature = "css")]
            ValueKind::Style(rule) => {
                let edit = |url: &str| urls.url(site(rule), url).map(Cow::into_owned);
                Some(plan.css.clean(&value, edit)).filter(|style| !style.is_empty()).map(Cow::Owned)
            }
            ValueKind::Paint => foreign::paint(prefix, value),
            ValueKind::Fragment => {
                value.starts_with('#').then(|| ids::prefix_fragment(prefix, value))
            }
        }
    }
}

fn starts_in_any_case(text: &[u8], prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

fn is_listed(listed: &[String], value: &str) -> bool {
    listed.iter().any(|entry| match entry.strip_suffix('*') {
        Some(prefix) => starts_in_any_case(value.as_bytes(), prefix),
        None => value.eq_ignore_ascii_case(entry),
    })
}

/// `classes` without those that are not listed, if any is left.
fn listed_classes<'v>(listed: &[String], classes: Cow<'v, str>) -> Option<Cow<'v, str>> {
    let is_listed = |class: &&str| {
        listed.iter().any(|entry| match entry.strip_suffix('*') {
            Some(prefix) => class.starts_with(prefix),
            None => class == entry,
        })
    };
    let kept: Vec<_> = classes.split_ascii_whitespace().filter(is_listed).collect();
    match kept[..] {
        [] => None,
        [only] if only.len() == classes.len() => Some(classes),
        _ => Some(kept.join(" ").into()),
    }
}
