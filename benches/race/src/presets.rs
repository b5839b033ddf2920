//! The rows for the sanitizer's presets. ammonia gets the same lists, from the manual's tables.

use ammonia::Builder;
use tagstream::sanitize::Policy;

use crate::job::{Job, occurrences};

const MANUAL: &str = include_str!("../../../docs/sanitizer-presets.md");

pub fn jobs() -> Vec<Job> {
    vec![
        job("sanitize, markdown preset", Policy::markdown(), markdown()),
        job(
            "sanitize, email preset",
            Policy::email().remote_images(tagstream::sanitize::RemoteImages::Keep),
            email(),
        ),
    ]
}

fn job(name: &str, policy: Policy, ammonia: Builder<'static>) -> Job {
    let plan = policy.build().unwrap();
    // Kept attributes are where the presets' work lies.
    let kept = |clean: &str, count| occurrences(clean, "=\"", count);
    Job::new(
        name,
        "ammonia",
        move |html, count| kept(&plan.sanitize(html).unwrap(), count),
        move |html, count| kept(&ammonia.clean(html).to_string(), count),
    )
    .bar(6.0)
    .within(0.05)
}

fn section(heading: &str) -> impl Iterator<Item = &'static str> + use<> {
    let (_, rest) = MANUAL.split_once(&format!("\n## {heading}\n")).unwrap();
    rest.lines().take_while(|line| !line.starts_with("##"))
}

/// ammonia set up as our default policy, with the tables of these sections.
fn with_tables(headings: &[&str]) -> Builder<'static> {
    let mut builder = Builder::default();
    builder
        .link_rel(None)
        .url_schemes(["http", "https", "mailto", "tel"].into())
        .add_tags(["tfoot"])
        .add_generic_attributes(["dir"])
        .add_clean_content_tags(["audio", "iframe", "svg", "template", "title", "video"]);
    for heading in headings {
        let rows =
            section(heading).filter_map(|line| line.strip_prefix('|')?.split_once('|')).skip(2);
        let (shared, rows): (Vec<_>, Vec<_>) = rows.partition(|(tags, _)| tags.trim() == "any");
        for (tags, own) in rows {
            for tag in tags.split_whitespace() {
                // Classes have lists of their own.
                let names = own.split_whitespace().filter(|name| !["class", "|"].contains(name));
                builder.add_tags([tag]).add_tag_attributes(tag, names);
                if *heading == "MathML" {
                    builder.add_tag_attributes(tag, shared[0].1.split_whitespace());
                }
            }
        }
        if *heading != "MathML" {
            builder.add_generic_attributes(shared[0].1.split_whitespace());
        }
    }
    builder
}

/// ammonia cannot test an element or match a prefix, so its filter does what it can of that.
fn markdown() -> Builder<'static> {
    let mut builder = with_tables(&["Markdown", "MathML"]);
    builder
        .add_url_schemes(["irc", "ircs", "xmpp"])
        .rm_tag_attributes("input", ["type"])
        .add_tag_attribute_values("input", "type", ["checkbox"])
        .add_tag_attributes("code", ["class"])
        .add_allowed_classes("li", ["footnote-item", "task-list-item"])
        .add_allowed_classes("section", ["footnotes"])
        .add_allowed_classes("sup", ["footnote-ref"])
        .attribute_filter(|tag, attribute, value| {
            let is_kept = match (tag, attribute) {
                ("code", "class") => value.starts_with("language-"),
                ("a" | "li", "id") => value.starts_with("fn") || value.starts_with("footnote"),
                (_, "class") => value.starts_with("footnote") || value.starts_with("task-list"),
                _ => true,
            };
            is_kept.then_some(value.into())
        });
    builder
}

fn email() -> Builder<'static> {
    let properties = section("Email").filter_map(|line| line.strip_prefix("> "));
    let mut builder = with_tables(&["Email"]);
    builder
        .add_url_schemes(["cid"])
        .add_clean_content_tags(["math"])
        .id_prefix(Some("mail-"))
        .filter_style_properties(properties.flat_map(str::split_whitespace).collect());
    builder
}
