//! The flags that narrow a page to some of its parts, which several subcommands share.

use std::io::Write;

use tagstream::extract::{self, BaseUrl, Part};
use tagstream::select::Selector;
use tagstream::tree::Document;

use crate::Result;
use crate::flags::{Scripting, TreeLimits};
use crate::output::Output;
use crate::page::Page;

#[derive(clap::Args)]
pub struct Parts {
    /// Keep only the main content, without navigation, banners, related links and comments
    #[arg(long, conflicts_with = "select")]
    pub main: bool,
    /// Keep only the elements that match; one inside another counts once
    #[arg(long, value_name = "SELECTOR")]
    select: Option<Selector>,
    /// Leave out the elements that match, before anything is selected
    #[arg(long, value_name = "SELECTOR")]
    remove: Vec<Selector>,
    #[command(flatten)]
    pub scripting: Scripting,
    #[command(flatten)]
    pub limits: TreeLimits,
}

impl Parts {
    pub fn is_whole_page(&self) -> bool {
        self.select.is_none() && self.remove.is_empty() && !self.main
    }

    /// The tree of the page, without what is to be removed.
    pub fn parse<'p>(&self, page: &'p mut Page<'_>) -> Result<Document<'p>> {
        // Nothing here recurses, or prints a node once for each of its ancestors.
        let mut document = page.parse(&self.limits, |options| {
            options.scripting(self.scripting.is_on).implied_table(true).max_depth(usize::MAX)
        })?;
        // Every selector sees the whole page.
        let unwanted = Vec::from_iter(self.remove.iter().map(|it| Part::of(&document).select(it)));
        for id in Vec::from_iter(unwanted.iter().flat_map(Part::roots).map(|node| node.id())) {
            document.remove(id)?;
        }
        Ok(document)
    }

    /// What the flags leave of the page at `address`.
    pub fn keep<'d>(
        &self,
        document: &'d Document<'_>,
        address: Option<BaseUrl>,
        out: &mut Output<'_>,
    ) -> Part<'d> {
        let part = if self.main { extract::main_content(document) } else { Part::of(document) };
        let part = self.select.iter().fold(part, Part::select);
        out.remarks.is_unmatched = part.is_empty();
        address.into_iter().fold(part, Part::base_url)
    }
}

/// Prints a page's one string, and ends its last line unless it is in JSON.
pub fn print(text: &str, out: &mut Output<'_>) -> Result<()> {
    out.text(text)?;
    if !out.is_json() && !text.is_empty() && !text.ends_with('\n') {
        writeln!(out)?;
    }
    Ok(())
}
