//! The flags that narrow a page to some of its parts, which several subcommands share.

use std::io::Write;

use tagstream::extract::{self, MainContent, MarkdownOptions, Table, TextOptions};
use tagstream::select::Selector;
use tagstream::tree::{Document, Node};

use crate::Result;
use crate::flags::{Scripting, TreeLimits};
use crate::output::Output;
use crate::page::Page;

#[derive(clap::Args)]
pub struct Parts {
    /// Keep only the main content, without navigation, banners, related links and comments
    #[arg(long, conflicts_with = "select")]
    main: bool,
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

/// What the flags leave of a page.
pub enum Kept<'d> {
    Main(MainContent<'d>),
    /// In order. One may be inside another.
    Nodes(Vec<Node<'d>>),
}

impl Parts {
    pub fn is_whole_page(&self) -> bool {
        self.select.is_none() && self.remove.is_empty() && !self.main
    }

    /// The tree of the page, without what is to be removed.
    pub fn parse<'p>(&self, page: &'p mut Page<'_>) -> Result<Document<'p>> {
        // Nothing here recurses, or prints a node once for each of its ancestors.
        let mut document = page.parse(&self.limits, |options| {
            options.scripting(self.scripting.is_on).max_depth(usize::MAX)
        })?;
        let unwanted = self.remove.iter().flat_map(|selector| document.select(selector));
        for id in Vec::from_iter(unwanted.map(|element| element.id())) {
            document.remove(id)?;
        }
        Ok(document)
    }

    pub fn keep<'d>(&self, document: &'d Document<'_>, out: &mut Output<'_>) -> Kept<'d> {
        let nodes = match &self.select {
            _ if self.main => return Kept::Main(extract::main_content(document)),
            Some(selector) => document.select(selector).map(Node::from).collect(),
            None => vec![document.root()],
        };
        out.remarks.is_unmatched = nodes.is_empty();
        Kept::Nodes(nodes)
    }
}

impl<'d> Kept<'d> {
    pub fn text(&self, options: &TextOptions, separator: &str) -> String {
        match self {
            Self::Main(main) => options.text_of_main(main),
            Self::Nodes(nodes) => {
                join(outermost(nodes).map(|node| options.text_of(node)), separator)
            }
        }
    }

    pub fn markdown(&self, options: &MarkdownOptions) -> String {
        match self {
            Self::Main(main) => options.markdown_of_main(main),
            Self::Nodes(nodes) => {
                join(outermost(nodes).map(|node| options.markdown_of(node)), "\n\n")
            }
        }
    }

    pub fn tables(&self) -> Result<Vec<Table>> {
        Ok(match self {
            Self::Main(main) => main.tables()?,
            Self::Nodes(nodes) => extract::tables(nodes.iter().copied())?,
        })
    }

    /// Every node of it, in order.
    pub fn nodes(&self, document: &'d Document<'_>) -> Box<dyn Iterator<Item = Node<'d>> + '_> {
        match self {
            Self::Main(main) => {
                Box::new(document.root().descendants().filter(|&node| main.contains(node)))
            }
            Self::Nodes(nodes) => Box::new(
                outermost(nodes).flat_map(|top| [top].into_iter().chain(top.descendants())),
            ),
        }
    }
}

fn outermost<'d>(nodes: &[Node<'d>]) -> impl Iterator<Item = Node<'d>> {
    let mut last = None;
    nodes.iter().copied().filter(move |&node| {
        let is_inner = node.ancestors().any(|outer| last == Some(outer));
        last = if is_inner { last } else { Some(node) };
        !is_inner
    })
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let joined = parts.filter(|part| !part.is_empty()).reduce(|mut all, part| {
        all.truncate(all.strip_suffix('\n').unwrap_or(&all).len());
        all + separator + &part
    });
    joined.unwrap_or_default()
}

/// Prints a page's one string, and ends its last line unless it is in JSON.
pub fn print(text: &str, out: &mut Output<'_>) -> Result<()> {
    out.text(text)?;
    if !out.is_json() && !text.is_empty() && !text.ends_with('\n') {
        writeln!(out)?;
    }
    Ok(())
}
