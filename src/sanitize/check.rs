//! Finding the rules of a policy that are malformed, unsafe or in conflict.

use super::PolicyErrorKind::{self, Contradictory, InvalidName, Unsafe};
use super::compile::{SKELETON, WRAPPERS};
use super::plan::is_name_byte;
use super::sink::Fate;
use super::url::is_scheme_byte;
use super::{Policy, PolicyError};

/// Elements that run code, or whose content a second parse may read otherwise than ours did.
#[rustfmt::skip]
const UNSAFE_TAGS: &[&str] = &[
    "iframe", "math", "noembed", "noframes", "noscript", "plaintext", "script", "style", "svg",
    "textarea", "title", "xmp",
];

/// Besides `on*`. `http-equiv` turns `content` into a redirect, whose URL nothing would judge.
const UNSAFE_ATTRIBUTES: &[&str] = &["srcdoc", "http-equiv"];

const UNSAFE_SCHEMES: &[&str] = &["javascript", "vbscript"];

type Checked = Result<(), PolicyError>;

pub(super) fn check(policy: &Policy) -> Checked {
    tags(policy)?;
    attributes(policy)?;
    schemes(policy)
}

fn refuse(if_so: bool, kind: PolicyErrorKind, rule: std::fmt::Arguments<'_>) -> Checked {
    if if_so { Err(PolicyError { kind, rule: rule.to_string() }) } else { Ok(()) }
}

fn name(what: &str, name: &str, is_valid: fn(u8) -> bool) -> Checked {
    refuse(
        name.is_empty() || !name.bytes().all(is_valid),
        InvalidName,
        format_args!("{name:?} cannot be {what}"),
    )
}

fn tags(policy: &Policy) -> Checked {
    for tag in &policy.allowed_tags {
        name("a tag", tag, is_name_byte)?;
        let is_unsafe =
            UNSAFE_TAGS.contains(&tag.as_str()) && !(policy.whole_document && tag == "title");
        refuse(is_unsafe, Unsafe, format_args!("the tag `{tag}` cannot be allowed"))?;
    }
    let fates = policy.fates();
    let is_kept = |tag: &str| fates.get(tag) == Some(&Fate::Keep);
    for (tag, how) in &policy.removed_tags {
        name("a tag", tag, is_name_byte)?;
        refuse(
            policy.allowed_tags.contains(tag),
            Contradictory,
            format_args!("the tag `{tag}` is both allowed and removed"),
        )?;
        refuse(
            fates.get(tag.as_str()) != Some(&Fate::from(*how)),
            Contradictory,
            format_args!("the tag `{tag}` is removed in two ways"),
        )?;
        let is_needed = policy.whole_document && SKELETON.contains(&tag.as_str());
        refuse(is_needed, Contradictory, format_args!("a whole document cannot lose its `{tag}`"))?;
    }
    for (part, wrapper) in WRAPPERS {
        let is_orphan = is_kept("table") && is_kept(part) && !is_kept(wrapper);
        refuse(
            is_orphan,
            Contradictory,
            format_args!("`{wrapper}` is removed, but a browser implies it around `{part}`"),
        )?;
    }
    for tag in policy.tag_attributes.keys().chain(policy.schemes_for.keys().map(|(tag, _)| tag)) {
        refuse(
            !is_kept(tag),
            Contradictory,
            format_args!("the tag `{tag}` has attribute rules but is not allowed"),
        )?;
    }
    Ok(())
}

fn attributes(policy: &Policy) -> Checked {
    for attribute in policy.global_attributes.iter().chain(policy.tag_attributes.values().flatten())
    {
        name("an attribute", attribute, is_name_byte)?;
        let is_unsafe =
            attribute.starts_with("on") || UNSAFE_ATTRIBUTES.contains(&attribute.as_str());
        refuse(is_unsafe, Unsafe, format_args!("the attribute `{attribute}` cannot be allowed"))?;
        let is_removed = policy.removed_attributes.contains(attribute);
        refuse(
            is_removed,
            Contradictory,
            format_args!("the attribute `{attribute}` is both allowed and removed"),
        )?;
    }
    for prefix in &policy.prefixes {
        let covered =
            ["on*"].iter().chain(UNSAFE_ATTRIBUTES).find(|name| name.starts_with(prefix.as_str()));
        if let Some(attribute) = covered.or(prefix.starts_with("on").then_some(&"on*")) {
            return refuse(
                true,
                Unsafe,
                format_args!("the prefix `{prefix}` would allow `{attribute}`"),
            );
        }
        name("a prefix", prefix, is_name_byte)?;
    }
    let has_prefix = policy.prefixes.iter().any(|prefix| "rel".starts_with(prefix));
    let allows_rel =
        has_prefix || ["a", "area"].iter().any(|tag| policy.attributes_of(tag).contains("rel"));
    refuse(
        policy.link_rel.is_some() && allows_rel,
        Contradictory,
        format_args!("`rel` is both forced and allowed on links"),
    )
}

fn schemes(policy: &Policy) -> Checked {
    for scheme in policy.schemes.iter().chain(policy.schemes_for.values()).flatten() {
        let is_unsafe = UNSAFE_SCHEMES.contains(&scheme.trim_end_matches(':'));
        refuse(is_unsafe, Unsafe, format_args!("the scheme `{scheme}` cannot be allowed"))?;
        name("a scheme, which is given without its colon", scheme, is_scheme_byte)?;
    }
    for (tag, attribute) in policy.schemes_for.keys() {
        let is_allowed = policy.attributes_of(tag).contains(attribute.as_str());
        refuse(
            !is_allowed,
            Contradictory,
            format_args!("`{attribute}` on `{tag}` has schemes but is not allowed"),
        )?;
    }
    Ok(())
}
