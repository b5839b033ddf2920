//! `tagstream sanitize`.

use std::process::ExitCode;

use tagstream::sanitize::{Policy, Removal};

use crate::Result;
use crate::flags::{Pages, Records, TreeLimits, budget};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Sanitize {
    /// Start from no tags and attributes, not from the default lists
    #[arg(long)]
    text_only: bool,
    /// Keep these elements
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    allow_tags: Vec<String>,
    /// Remove these elements' tags, and keep their content
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    unwrap_tags: Vec<String>,
    /// Remove these elements with their content
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    drop_tags: Vec<String>,
    /// Show these elements' tags as text
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    escape_tags: Vec<String>,
    /// What becomes of elements that no rule names
    #[arg(long, value_enum, default_value = "unwrap", value_name = "HOW", ignore_case = true)]
    other_tags: How,
    /// Keep these attributes: class on all elements, a:target on one, data-* by prefix
    #[arg(long, value_name = "ATTRIBUTES", value_delimiter = ',')]
    allow_attributes: Vec<String>,
    /// Remove these attributes everywhere
    #[arg(long, value_name = "ATTRIBUTES", value_delimiter = ',')]
    remove_attributes: Vec<String>,
    /// Allow only these URL schemes [default: http,https, and mailto,tel for links]
    #[arg(long, value_name = "SCHEMES", value_delimiter = ',')]
    url_schemes: Option<Vec<String>>,
    /// Remove relative URLs, //host ones included
    #[arg(long)]
    no_relative_urls: bool,
    /// Give every link this rel
    #[arg(long, value_name = "REL")]
    link_rel: Option<String>,
    /// Keep comments
    #[arg(long)]
    keep_comments: bool,
    /// Read and print a whole document, not a fragment
    #[arg(long)]
    document: bool,
    /// The most bytes to write for each byte of input [default: 16]
    #[arg(long, value_name = "BYTES", value_parser = budget, allow_negative_numbers = true)]
    output_budget: Option<f64>,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    pages: Pages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum How {
    Unwrap,
    Drop,
    Escape,
}

impl Sanitize {
    pub fn run(&self) -> Result<ExitCode> {
        let plan = self.policy().build()?;
        let crawl = self.pages.crawl()?.records(&self.records);
        crawl.answer(Answer::text("sanitized")).run(|page, out| {
            out.text(&plan.sanitize(&page.read_whole(self.limits.max_input)?)?)?;
            Ok(out.end_on_terminal()?)
        })
    }

    fn policy(&self) -> Policy {
        let preset = if self.text_only { Policy::text_only() } else { Policy::new() };
        let mut policy = preset
            .allow_tags(&self.allow_tags)
            .remove_tags(Removal::Unwrap, &self.unwrap_tags)
            .remove_tags(Removal::Drop, &self.drop_tags)
            .remove_tags(Removal::Escape, &self.escape_tags)
            .other_tags(match self.other_tags {
                How::Unwrap => Removal::Unwrap,
                How::Drop => Removal::Drop,
                How::Escape => Removal::Escape,
            })
            .remove_attributes(&self.remove_attributes)
            .relative_urls(!self.no_relative_urls)
            .comments(self.keep_comments)
            .whole_document(self.document);
        for attribute in &self.allow_attributes {
            policy = match (attribute.split_once(':'), attribute.strip_suffix('*')) {
                (Some((tag, name)), _) => policy.allow_tag_attributes(tag, [name]),
                (None, Some(prefix)) => policy.allow_attribute_prefixes([prefix]),
                (None, None) => policy.allow_attributes([attribute]),
            };
        }
        policy = self.url_schemes.iter().fold(policy, Policy::url_schemes);
        policy = self.link_rel.as_deref().into_iter().fold(policy, Policy::link_rel);
        policy = self.output_budget.into_iter().fold(policy, Policy::output_budget);
        self.limits.node_budget.into_iter().fold(policy, Policy::node_budget)
    }
}
