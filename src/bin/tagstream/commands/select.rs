//! `tagstream select`.

use std::borrow::Cow;
use std::process::ExitCode;
use std::{io, slice};

use tagstream::select::{Matches, Selector, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree::Element;

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Json, Pages, Records, Scripting, StreamLimits, TreeLimits};
use crate::output::{Answer, Output};
use crate::page::Page;

#[derive(clap::Args)]
#[command(mut_arg("max-held", |flag| flag.requires("stream")))]
#[command(mut_arg("max_depth", |flag| flag.requires("stream")))]
pub struct Select {
    /// A CSS selector, or several with commas between them
    selector: Selector,
    /// Print each match's visible text, not its HTML
    #[arg(long, group = "what")]
    text: bool,
    /// Print this attribute, of each match that has it
    #[arg(long, value_name = "NAME", group = "what")]
    attr: Option<String>,
    /// Print only how many matches each page has
    #[arg(long, group = "what")]
    count: bool,
    /// Build no tree of the page, so that it can be of any size; the selector cannot look ahead
    #[arg(long, conflicts_with = "max_input")]
    stream: bool,
    #[command(flatten)]
    scripting: Scripting,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    stream_limits: StreamLimits,
    #[command(flatten)]
    pages: Pages,
}

impl Select {
    pub fn run(&self) -> Result<ExitCode> {
        if self.stream {
            // A selector that looks ahead is a mistake in the flags, and no one page's.
            Matches::new(self.selectors())
                .map_err(|error| format!("{error}; leave out --stream to select on a tree"))?;
        }
        let answer = if self.count { Answer::single("count") } else { Answer::list("matches") };
        let crawl = Crawl::of_pages(&self.pages)?.json(&self.json).records(&self.records);
        crawl.answer(answer).run(|page, out| match self.stream {
            false => self.select_on_tree(page, out),
            true if self.count || self.attr.is_some() => self.select_start_tags(page, out),
            true => self.select_subtrees(page, out),
        })
    }

    fn select_on_tree(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let document =
            page.parse(&self.limits, |options| options.scripting(self.scripting.is_on))?;
        let mut matches = document.select(&self.selector);
        if self.count {
            return Ok(out.item("count", &matches.count())?);
        }
        Ok(matches.try_for_each(|element| self.print(element, out))?)
    }

    fn select_start_tags(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let mut matches = Matches::with_options(self.selectors(), self.stream_options(page))?;
        let mut count = 0u64;
        page.feed(&mut matches, out, |matches, out| {
            while let Some(found) = matches.next_match()? {
                count += 1;
                print_value(self.attr.as_ref().and_then(|name| found.element().attr(name)), out)?;
            }
            Ok(())
        })?;
        if self.count {
            out.item("count", &count)?;
        }
        Ok(())
    }

    fn select_subtrees(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let mut subtrees = Subtrees::with_options(self.selectors(), self.stream_options(page))?;
        page.feed(&mut subtrees, out, |subtrees, out| {
            while let Some(subtree) = subtrees.next_subtree()? {
                self.print(subtree.element(), out)?;
            }
            Ok(())
        })
    }

    fn print(&self, element: Element<'_>, out: &mut Output<'_>) -> io::Result<()> {
        match &self.attr {
            Some(name) => print_value(element.attr(name), out),
            None if self.text => out.item("text", &element.node().visible_text()),
            None => out.item("html", &element.node().to_html()),
        }
    }

    fn selectors(&self) -> &[Selector] {
        slice::from_ref(&self.selector)
    }

    fn stream_options(&self, page: &Page<'_>) -> StreamOptions {
        self.stream_limits.options(&self.scripting, &self.limits.nodes).xhtml(page.is_xhtml)
    }
}

fn print_value(value: Option<Cow<'_, str>>, out: &mut Output<'_>) -> io::Result<()> {
    value.map_or(Ok(()), |value| out.item("value", &value))
}
