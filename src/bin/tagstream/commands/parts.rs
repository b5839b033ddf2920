//! The flags that narrow a page to some of its parts, which `text` and `markdown` share.

use std::io::Write;

use tagstream::extract::{MainContent, main_content};
use tagstream::select::Selector;
use tagstream::tree::{self, Node};

use crate::Result;
use crate::flags::TreeLimits;
use crate::output::Output;
use crate::page::Page;

#[derive(clap::Args)]
pub struct Parts {
    /// Keep only the elements that match; one inside another counts once
    #[arg(long, value_name = "SELECTOR")]
    select: Option<Selector>,
    /// Keep only the main content, without navigation, banners, related links and comments
    #[arg(long, conflicts_with = "select")]
    main: bool,
    /// Leave out the elements that match, before anything is selected
    #[arg(long, value_name = "SELECTOR")]
    remove: Vec<Selector>,
    #[command(flatten)]
    pub limits: TreeLimits,
}

impl Parts {
    pub fn is_whole_page(&self) -> bool {
        self.select.is_none() && self.remove.is_empty() && !self.main
    }

    /// Prints what `convert` makes of each part of the page, with `separator` between them.
    pub fn print(
        &self,
        page: &mut Page<'_>,
        scripting: bool,
        separator: &str,
        out: &mut Output<'_>,
        convert: impl Fn(Node<'_>) -> String,
        convert_main: impl Fn(&MainContent<'_>) -> String,
    ) -> Result<()> {
        let mut document = page.parse(&self.limits, |options| options.scripting(scripting))?;
        let unwanted = self.remove.iter().flat_map(|selector| document.select(selector));
        for id in Vec::from_iter(unwanted.map(|element| element.node().id())) {
            document.remove(id)?;
        }
        let mut is_first = true;
        for part in self.selected(&document) {
            let text =
                if self.main { convert_main(&main_content(&document)) } else { convert(part) };
            if !text.is_empty() {
                out.text(if std::mem::take(&mut is_first) { "" } else { separator })?;
                out.text(text.strip_suffix('\n').unwrap_or(&text))?;
            }
        }
        if !is_first && !out.is_json() {
            writeln!(out)?;
        }
        Ok(())
    }

    fn selected<'d>(&self, document: &'d tree::Document<'_>) -> Vec<Node<'d>> {
        let Some(selector) = &self.select else { return vec![document.root()] };
        let mut parts: Vec<Node<'d>> = Vec::new();
        for element in document.select(selector) {
            if !element.node().ancestors().any(|outer| parts.last() == Some(&outer)) {
                parts.push(element.node());
            }
        }
        parts
    }
}
