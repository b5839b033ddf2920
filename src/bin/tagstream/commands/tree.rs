//! `tagstream tree`.

use std::io::Write;
use std::process::ExitCode;

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Context, Pages, TreeLimits};

#[derive(clap::Args)]
pub struct Tree {
    /// What to print
    #[arg(long, value_enum, default_value = "dump", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    context: Context,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    pages: Pages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The format of the html5lib tests
    Dump,
    /// HTML that reads back as the same tree, and says that it is UTF-8
    Html,
    /// An event a line
    Events,
}

impl Tree {
    pub fn run(&self) -> Result<ExitCode> {
        Crawl::of_pages(&self.pages)?.run(|page, out| {
            let document = page.parse(&self.limits, |options| self.context.tree(options))?;
            Ok(match self.format {
                Format::Dump => write!(out, "{}", document.root().dump()),
                Format::Html => {
                    out.text(&document.to_html_with_doctype()).and_then(|()| out.end_on_terminal())
                }
                Format::Events => out.lines(document.events()),
            }?)
        })
    }
}
