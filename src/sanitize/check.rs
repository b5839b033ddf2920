//! Finding the rules of a policy that are malformed, unsafe or in conflict.
//!
//! A rule may override the preset, so only the policy's own rules can conflict with each other.

use std::fmt;

use super::PolicyErrorKind::{self, Contradictory, InvalidName, InvalidUrl, Unsafe};
use super::compile::Compiler;
use super::fates::{SKELETON, WRAPPERS};
use super::plan::ValueKind;
use super::rules::{Rules, css_property, is_name_byte, split_tag};
use super::table::ANY;
use super::{Plan, Policy, PolicyError, RemoteImages, foreign};
use crate::names::{Name, Namespace};
use crate::url::{self, is_scheme_byte};

/// Besides `on*`. `http-equiv` turns `content` into a redirect, whose URL nothing would judge.
const UNSAFE_ATTRIBUTES: &[&str] = &["srcdoc", "http-equiv"];

const UNSAFE_SCHEMES: &[&str] = &["javascript", "vbscript"];

/// They attach scripts, in old browsers and in the mail clients built on them.
const UNSAFE_PROPERTIES: &[&str] = &["-moz-binding", "-ms-behavior", "behavior"];

type Checked = Result<(), PolicyError>;

impl Policy {
    /// A new policy that has this policy as its preset. Rules added afterwards override this policy's rules,
    /// where they would otherwise be refused as contradictory.
    ///
    /// ```
    /// use tagstream::sanitize::{Policy, Removal};
    ///
    /// let members = Policy::new().allow_tag_attributes("img", ["loading"]);
    /// let guests = members.derive().remove_tags(Removal::Drop, ["img"]).build()?;
    /// assert_eq!(guests.sanitize("<b>Hi<img src=a.png>")?, "<b>Hi</b>");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn derive(&self) -> Self {
        let preset = self.all_rules();
        let inherited_error = check(self, &preset).err();
        Self { preset, rules: Rules::default(), inherited_error, ..self.clone() }
    }

    /// Checks the rules, and compiles them into a table of actions.
    ///
    /// # Errors
    ///
    /// Fails, naming the rule, if two rules conflict, a name or URL is malformed, or a rule is unsafe.
    /// Unsafe means allowing `script`, `style`, another raw text element, SVG or MathML beyond their
    /// subsets, an `on*`, `srcdoc` or `http-equiv` attribute, a `javascript` or `vbscript` scheme, or
    /// a CSS property that runs code.
    pub fn build(&self) -> Result<Plan, PolicyError> {
        let rules = self.all_rules();
        check(self, &rules)?;
        Ok(Compiler::new(self, &rules).plan())
    }
}

/// `all` are the policy's rules over its preset.
fn check(policy: &Policy, all: &Rules) -> Checked {
    policy.inherited_error.clone().map_or(Ok(()), Err)?;
    let checker = Checker { policy, own: &policy.rules, all, compiler: Compiler::new(policy, all) };
    checker.tags()?;
    checker.tags_with_rules()?;
    checker.attributes()?;
    checker.prefixes()?;
    checker.forced_and_required()?;
    checker.schemes()?;
    checker.addresses()?;
    checker.css()
}

fn refuse(if_so: bool, kind: PolicyErrorKind, rule: fmt::Arguments<'_>) -> Checked {
    if if_so { Err(PolicyError { kind, rule: rule.to_string() }) } else { Ok(()) }
}

fn conflict(if_so: bool, rule: fmt::Arguments<'_>) -> Checked {
    refuse(if_so, Contradictory, rule)
}

fn name(what: &str, name: &str, is_valid: fn(u8) -> bool) -> Checked {
    let is_invalid = name.is_empty() || !name.bytes().all(is_valid);
    refuse(is_invalid, InvalidName, format_args!("{name:?} cannot be {what}"))
}

/// Checks a rule that allows the `kind` of thing that is called `name`.
fn allowed(kind: &str, name: &str, is_unsafe: bool, is_removed: bool) -> Checked {
    refuse(is_unsafe, Unsafe, format_args!("the {kind} `{name}` cannot be allowed"))?;
    conflict(is_removed, format_args!("the {kind} `{name}` is both allowed and removed"))
}

/// Whether the element runs code, or has content that a second parse may read otherwise than ours.
fn is_unsafe_tag(tag: &str) -> bool {
    let name = Name::of(tag);
    name.text_content(true).is_some() || name.namespace_in_html() != Namespace::Html
}

fn is_unsafe_attribute(tag: &str, attribute: &str) -> bool {
    let (namespace, element) = split_tag(tag);
    attribute.starts_with("on")
        || UNSAFE_ATTRIBUTES.contains(&attribute)
        || namespace != Namespace::Html && !foreign::can_have(namespace, element, attribute)
}

struct Checker<'p> {
    policy: &'p Policy,
    own: &'p Rules,
    all: &'p Rules,
    compiler: Compiler<'p>,
}

impl Checker<'_> {
    fn is_kept(&self, tag: &str) -> bool {
        self.compiler.fates.kept.contains(tag)
    }

    fn tags(&self) -> Checked {
        let Self { policy, own, .. } = *self;
        for tag in &own.allowed_tags {
            name("a tag", tag, is_name_byte)?;
            let is_unsafe =
                is_unsafe_tag(tag) && !(policy.switches.whole_document && tag == "title");
            allowed("tag", tag, is_unsafe, false)?;
        }
        for (tag, how) in &own.removed_tags {
            name("a tag", tag, is_name_byte)?;
            let is_frame = tag == "iframe" && !own.frame_hosts.is_empty();
            allowed("tag", tag, false, own.allowed_tags.contains(tag) || is_frame)?;
            let is_twice = own.removal(tag) != Some(*how);
            conflict(is_twice, format_args!("the tag `{tag}` is removed in two ways"))?;
            let is_needed = policy.switches.whole_document && SKELETON.contains(&tag.as_str());
            conflict(is_needed, format_args!("a whole document cannot lose its `{tag}`"))?;
        }
        for (part, wrapper) in WRAPPERS {
            conflict(
                self.is_kept("table") && self.is_kept(part) && !self.is_kept(wrapper),
                format_args!("`{wrapper}` is removed, but a browser implies it around `{part}`"),
            )?;
        }
        Ok(())
    }

    fn tags_with_rules(&self) -> Checked {
        let own = self.own;
        let tested = own.tests.iter().map(|(tag, _)| &**tag);
        let conditional = tested.chain(own.required.tags());
        let others = (own.attributes.tags().chain(own.forced.tags()))
            .chain(own.schemes_for.tags().chain(own.added_schemes.tags()));
        for (tag, is_conditional) in
            others.map(|tag| (tag, false)).chain(conditional.map(|tag| (tag, true)))
        {
            conflict(
                !self.is_kept(tag),
                format_args!("the tag `{tag}` has attribute rules but is not allowed"),
            )?;
            let is_implied = SKELETON.contains(&tag) || WRAPPERS.iter().any(|pair| pair.1 == tag);
            conflict(
                is_conditional && is_implied,
                format_args!("`{tag}` cannot depend on its attributes, since a browser implies it"),
            )?;
        }
        Ok(())
    }

    fn attributes(&self) -> Checked {
        let own = self.own;
        let listed = own.attributes.iter().map(|(tag, attribute, ())| (tag, attribute));
        for (tag, attribute) in listed.chain(own.forced.iter().map(|(tag, name, _)| (tag, name))) {
            name("an attribute", attribute, is_name_byte)?;
            let is_removed = own.removed_attributes.covering(tag, attribute).next().is_some();
            allowed("attribute", attribute, is_unsafe_attribute(tag, attribute), is_removed)?;
        }
        match self.policy.id_prefix.as_deref().unwrap_or_default() {
            "" => Ok(()),
            prefix => name("a prefix for ids", prefix, is_name_byte),
        }
    }

    fn prefixes(&self) -> Checked {
        for prefix in &self.own.prefixes {
            let covered =
                ["on*"].iter().chain(UNSAFE_ATTRIBUTES).find(|name| name.starts_with(&**prefix));
            if let Some(attribute) = covered.or(prefix.starts_with("on").then_some(&"on*")) {
                let rule = format_args!("the prefix `{prefix}` would allow `{attribute}`");
                return refuse(true, Unsafe, rule);
            }
            name("a prefix", prefix, is_name_byte)?;
            allowed("prefix", prefix, false, self.own.removed_prefixes.contains(prefix))?;
        }
        Ok(())
    }

    fn forced_and_required(&self) -> Checked {
        let own = self.own;
        let has_rel = |tag| {
            own.attributes.covering(tag, "rel").next().is_some() || own.forced.has(tag, "rel")
        };
        let allows_rel = own.prefixes.iter().any(|prefix| "rel".starts_with(prefix))
            || ["a", "area"].into_iter().any(has_rel);
        conflict(
            own.link_rel.is_some() && allows_rel,
            format_args!("`rel` is both forced and allowed on links"),
        )?;
        for (tag, attribute, value) in own.forced.iter() {
            let is_refused = match self.compiler.content(tag, attribute) {
                ValueKind::Urls(rule) => !rule.allows(value),
                ValueKind::Fragment => !value.starts_with('#'),
                _ => (tag, attribute) == ("iframe", "src"),
            };
            let rule = format_args!("`{attribute}` on `{tag}` cannot be forced to {value:?}");
            refuse(is_refused, Unsafe, rule)?;
        }
        for (tag, attribute, ()) in own.required.iter() {
            conflict(
                !self.all.allows_attribute(tag, attribute) || self.all.forced.has(tag, attribute),
                format_args!("`{attribute}` on `{tag}` is required, but not left to the author"),
            )?;
        }
        Ok(())
    }

    fn schemes(&self) -> Checked {
        let own = self.own;
        for scheme in own.named_schemes() {
            let is_unsafe = UNSAFE_SCHEMES.contains(&scheme.trim_end_matches(':'));
            allowed("scheme", scheme, is_unsafe, own.removed_schemes.contains(scheme))?;
        }
        for scheme in own.named_schemes().chain(&own.removed_schemes) {
            name("a scheme, which is given without its colon", scheme, is_scheme_byte)?;
        }
        for (tag, attribute, _) in own.schemes_for.iter().chain(own.added_schemes.iter()) {
            conflict(
                tag != ANY && !self.compiler.attributes_of(tag).contains(attribute),
                format_args!("`{attribute}` on `{tag}` has schemes but is not allowed"),
            )?;
        }
        Ok(())
    }

    fn addresses(&self) -> Checked {
        #[cfg(feature = "url")]
        {
            self.policy.base_url.as_deref().map(super::url_context::parse_base).transpose()?;
            for host in &self.own.frame_hosts {
                let is_invalid = super::frames::FrameHost::parse(host).is_none();
                refuse(is_invalid, InvalidUrl, format_args!("{host:?} cannot be a frame's host"))?;
            }
        }
        let RemoteImages::Proxy(prefix) = &self.policy.remote_images else { return Ok(()) };
        refuse(
            !prefix.ends_with(['/', '?', '='])
                || prefix.ends_with("//")
                || url::strip(prefix) != *prefix,
            InvalidUrl,
            format_args!(
                "{prefix:?} cannot be a proxy, which ends in a path's `/`, or in `?` or `=`"
            ),
        )?;
        conflict(
            matches!(self.compiler.content("img", "src"), ValueKind::Urls(rule) if !rule.allows(prefix)),
            format_args!("the proxy {prefix:?} is not an allowed URL"),
        )
    }

    fn css(&self) -> Checked {
        for entry in self.own.css_properties.iter().flatten() {
            let property = css_property(entry);
            name("a CSS property", entry, is_name_byte)?;
            let is_removed = self.own.removed_css_properties.contains(property);
            allowed("property", property, UNSAFE_PROPERTIES.contains(&property), is_removed)?;
        }
        Ok(())
    }
}
