//! Turning a policy into a plan.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::fates::Fates;
use super::hooks::Callback;
use super::plan::{AttributeRule, AttributeRules, ElementRule, TagRule, TagRules, ValueKind};
use super::rules::{Rules, split_tag};
use super::table::ANY;
use super::url_rule::{RASTER_DATA, UrlRule};
use super::{Plan, Policy, RemoteImages, UrlContext, defaults, foreign, ids};
use crate::names::urls::{self, Syntax};
use crate::names::{KNOWN, Name, Namespace};

/// The plan of the [default policy](Policy::new).
impl Default for Plan {
    fn default() -> Self {
        let policy = Policy::new();
        Compiler::new(&policy, &policy.preset).plan()
    }
}

pub(super) struct Compiler<'p> {
    policy: &'p Policy,
    rules: &'p Rules,
    pub(super) fates: Fates<'p>,
}

impl<'p> Compiler<'p> {
    /// `rules` are all those of `policy`.
    pub(super) fn new(policy: &'p Policy, rules: &'p Rules) -> Self {
        Self { policy, rules, fates: Fates::new(policy, rules) }
    }

    /// Whatever does not parse here has been refused by `check`.
    pub(super) fn plan(&self) -> Plan {
        let policy = self.policy;
        let urls = UrlContext {
            #[cfg(feature = "url")]
            base: policy.base_url.as_ref().and_then(|base| base.parse().ok()),
            hooks: policy.url_hooks.clone(),
        };
        Plan {
            html: self.tags(Namespace::Html),
            svg: self.tags(Namespace::Svg),
            mathml: self.tags(Namespace::MathMl),
            attribute_hooks: policy.attribute_hooks.clone(),
            edits_urls: !urls.is_empty()
                || !self.id_prefix(Namespace::Html).is_empty()
                || !policy.loads_relative
                || matches!(policy.remote_images, RemoteImages::Proxy(_)),
            urls,
            #[cfg(feature = "url")]
            keeps_ids: self.keeps_ids(),
            #[cfg(feature = "url")]
            frame_hosts: (self.rules.frame_hosts.iter())
                .filter_map(|host| super::frames::FrameHost::parse(host))
                .collect(),
            #[cfg(feature = "css")]
            css: super::css::Properties::new(self.rules.css_properties.iter().flatten()),
            switches: policy.switches,
            reads_css: self.rules.css_properties.is_some(),
            output_budget: policy.output_budget,
            tree: if policy.switches.whole_document {
                policy.tree.clone()
            } else {
                policy.tree.clone().context(Namespace::Html, "div")
            },
        }
    }

    #[cfg(feature = "url")]
    fn keeps_ids(&self) -> bool {
        let mut html_tags =
            self.fates.kept.iter().filter(|tag| split_tag(tag).0 == Namespace::Html);
        self.rules.allows_attribute("a", "name")
            || html_tags.any(|tag| self.rules.allows_attribute(tag, "id"))
    }

    fn id_prefix(&self, namespace: Namespace) -> &'p str {
        let default = if namespace == Namespace::Svg { ids::USER_CONTENT } else { "" };
        self.policy.id_prefix.as_deref().unwrap_or(default)
    }

    fn tags(&self, namespace: Namespace) -> TagRules {
        let rule = |name: &str| {
            let tag = [namespace.designator(), name].concat();
            if self.fates.kept.contains(&*tag) {
                TagRule::Keep(Box::new(self.element(&tag)))
            } else {
                TagRule::Remove(self.fates.removal(namespace, name))
            }
        };
        let known =
            (0..KNOWN).map(|index| rule(Name::from_index(index).spelling().unwrap_or_default()));
        let kept = self.fates.kept.iter().map(|tag| split_tag(tag).1);
        let removed = self.rules.removed_tags.iter().map(|(name, _)| name.as_str());
        let custom: HashMap<_, _> = (kept.chain(removed).chain(["switch"]))
            .filter(|name| Name::of(name) == Name::NONE)
            .map(|name| (name.to_owned(), rule(name)))
            .collect();
        TagRules { known: known.collect(), custom, other: rule("") }
    }

    fn element(&self, tag: &str) -> ElementRule {
        let (rules, (namespace, name)) = (self.rules, split_tag(tag));
        let mut forced: Vec<_> = (rules.forced.attributes(tag))
            .filter_map(|name| Some((name.to_owned(), rules.forced.get(tag, name)?.clone())))
            .collect();
        let mut required: Vec<_> = rules.required.attributes(tag).map(String::from).collect();
        if tag == "iframe" {
            required.push("src".into());
            forced
                .extend((!rules.forced.has(tag, "sandbox")).then(|| ("sandbox".into(), "".into())));
        }
        let rel = rules.link_rel.clone().filter(|_| defaults::is_link(tag));
        let replaced: Vec<_> = forced
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(rel.as_ref().map(|_| "rel"))
            .collect();
        let prefixes = (rules.prefixes.iter())
            .filter(|prefix| namespace == Namespace::Html || foreign::is_inert_prefix(prefix));
        let refused = rules.removed_attributes.attributes(tag).chain(replaced.iter().copied());
        let tests = rules.tests.iter().filter(|(own, _)| own == tag);
        let mut tests = Vec::from_iter(tests.map(|(_, test)| test.clone()));
        if tag == "meta" && self.policy.switches.whole_document {
            // The result is UTF-8, and has a declaration of its own.
            tests.push(Callback(Arc::new(|tag| tag.attr("charset").is_none())));
        }
        let own = self.attributes_of(tag).into_iter().filter(|name| !replaced.contains(name));
        ElementRule {
            tag: tag.to_owned(),
            attributes: AttributeRules::new(own.map(|name| self.attribute(tag, name)).collect()),
            prefixes: prefixes.cloned().collect(),
            refused: refused.map(String::from).collect(),
            tests,
            id_prefix: self.id_prefix(namespace).to_owned(),
            on_failure: self.fates.removal(namespace, name),
            forced,
            rel,
            required,
        }
    }

    /// The attributes of `tag` that have a rule of their own: those allowed by name, and those
    /// allowed by a prefix that are more than text.
    pub(super) fn attributes_of(&self, tag: &str) -> BTreeSet<&'p str> {
        let (rules, (namespace, element)) = (self.rules, split_tag(tag));
        let mut names: BTreeSet<_> = rules.attributes.attributes(tag).collect();
        if !rules.prefixes.is_empty() {
            names.extend(urls::ATTRIBUTES.iter().map(|&(name, _)| name));
            names.extend(rules.schemes_for.attributes(tag));
            names.extend(rules.added_schemes.attributes(tag).filter(|&name| name != ANY));
            names.extend(ids::REFERENCES.iter().chain(&["id", "name", "style"]));
        }
        names.retain(|name| {
            rules.allows_attribute(tag, name)
                && (namespace == Namespace::Html || foreign::can_have(namespace, element, name))
        });
        names
    }

    fn attribute(&self, tag: &str, name: &str) -> AttributeRule {
        let mut lists = self.rules.values.covering(tag, name).peekable();
        let values = lists.peek().is_some().then(|| lists.flatten().cloned().collect());
        AttributeRule { name: name.to_owned(), values, content: self.content(tag, name) }
    }

    pub(super) fn content(&self, tag: &str, name: &str) -> ValueKind {
        let namespace = split_tag(tag).0;
        let has_prefix = !self.id_prefix(namespace).is_empty();
        // In MathML, `form` says where an operator stands.
        let is_reference =
            ids::REFERENCES.contains(&name) && (namespace == Namespace::Html || name != "form");
        match name {
            #[cfg(feature = "css")]
            "style" if self.rules.css_properties.is_some() => {
                ValueKind::Style(self.url_rule(tag, name, Syntax::One))
            }
            #[cfg(feature = "url")]
            "src" if tag == "iframe" => ValueKind::FrameSource(UrlRule {
                schemes: vec!["https".into()],
                remote: RemoteImages::Keep,
                ..self.url_rule(tag, name, Syntax::One)
            }),
            "href" | "xlink:href" if namespace == Namespace::Svg => ValueKind::Fragment,
            _ if namespace == Namespace::Svg && foreign::PAINTS.contains(&name) => ValueKind::Paint,
            _ => match self.url_syntax(tag, name) {
                Some(syntax) => ValueKind::Urls(self.url_rule(tag, name, syntax)),
                None if has_prefix && ids::is_id(tag, name) => ValueKind::Id,
                None if has_prefix && is_reference => ValueKind::IdList,
                None => ValueKind::Text,
            },
        }
    }

    fn url_syntax(&self, tag: &str, name: &str) -> Option<Syntax> {
        let listed = urls::ATTRIBUTES.iter().find(|&&(own, _)| own == name);
        let is_marked =
            self.rules.schemes_for.has(tag, name) || self.rules.added_schemes.has(tag, name);
        listed.map(|&(_, syntax)| syntax).or(is_marked.then_some(Syntax::One))
    }

    fn url_rule(&self, tag: &str, name: &str, syntax: Syntax) -> UrlRule {
        let Self { policy, rules, .. } = *self;
        let own = rules.schemes_for.get(tag, name);
        let mut schemes: Vec<String> = match own.or(rules.schemes.as_ref()) {
            Some(schemes) => schemes.iter().cloned().collect(),
            None => defaults::schemes_of(tag, name).iter().map(|&scheme| scheme.into()).collect(),
        };
        let added_everywhere = rules.added_schemes.get(ANY, ANY).filter(|_| own.is_none());
        let added = rules.added_schemes.get(tag, name).into_iter().chain(added_everywhere);
        schemes.extend(added.flatten().cloned());
        schemes.retain(|scheme| !rules.removed_schemes.contains(scheme));
        let is_loaded = defaults::is_loaded(tag, name);
        let allows_data = is_loaded && !rules.removed_schemes.contains("data");
        schemes.retain(|scheme| scheme != RASTER_DATA || allows_data);
        UrlRule {
            syntax,
            schemes,
            relative: policy.relative_urls,
            scheme_relative: policy.scheme_relative_urls.unwrap_or(policy.relative_urls),
            is_loaded,
            authored_relative: !is_loaded || policy.loads_relative,
            remote: if is_loaded { policy.remote_images.clone() } else { RemoteImages::Keep },
        }
    }
}
