//! The rows for trees and for the sanitizer's default policy.

use tagstream::sanitize::sanitize;

use crate::job::{Job, Table, occurrences};
use crate::{ours, peers};

pub fn jobs() -> Vec<Job> {
    let (ammonia, custom) = (ammonia::Builder::default(), ours::custom_plan());
    let allowed = ammonia.clone_tags();
    vec![
        Job::new("tree", "scraper", ours::tree, peers::scraper).bar(12.0).also_on_made_sets(),
        Job::new("tree", "astral-tl", ours::tree, peers::astral_tl).within(0.1),
        Job::new("sanitize", "ammonia", default_plan, move |html, count| {
            kept_links(&ammonia.clean(html).to_string(), count)
        })
        .bar(8.0)
        .also_on_made_sets(),
        Job::new(
            "sanitize, custom policy",
            "default policy",
            move |html, count| kept_links(&custom.sanitize(html).unwrap(), count),
            default_plan,
        )
        .in_table(Table::Ourselves),
        Job::new("sanitize", "our parse, then a filter", default_plan, move |html, count| {
            kept_links(&ours::parse_then_filter(html, &allowed), count)
        })
        .in_table(Table::Ourselves),
    ]
}

fn kept_links(clean: &str, count: bool) -> usize {
    occurrences(clean, "</a>", count)
}

fn default_plan(html: &str, count: bool) -> usize {
    kept_links(&sanitize(html).unwrap(), count)
}
