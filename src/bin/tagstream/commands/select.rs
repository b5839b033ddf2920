//! `tagstream select`.

use std::borrow::Cow;
use std::io::Write;
use std::process::ExitCode;
use std::str::FromStr;
use std::{io, slice};

use serde_json::Map;
use tagstream::extract::{BaseUrl, Part, Resolver};
use tagstream::select::{Matches, Selector, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree::Element;

use crate::crawl::Crawl;
use crate::flags::{Context, Corpus, StreamLimits, TreeLimits};
use crate::output::{Answer, Output};
use crate::page::Page;
use crate::{Result, json};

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
    /// Print a JSON object for each match, with the visible text of the first SEL in it, or its
    /// attribute, or null; with no SEL, the match's own
    #[arg(long = "field", value_name = "NAME=SEL[@ATTR]", group = "what")]
    fields: Vec<Field>,
    /// Build no tree of the page, so that it can be of any size; the selector cannot look ahead
    #[arg(long, conflicts_with_all = ["max_input", "base"])]
    stream: bool,
    #[command(flatten)]
    context: Context,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    stream_limits: StreamLimits,
    #[command(flatten)]
    corpus: Corpus,
}

#[derive(Clone)]
struct Field {
    name: String,
    selector: Option<Selector>,
    attribute: Option<String>,
}

impl FromStr for Field {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(flag: &str) -> Result<Self> {
        let named =
            flag.split_once('=').filter(|(name, _)| !name.is_empty() && !name.contains('['));
        let (name, rest) =
            named.ok_or("expected a name and =, as in price=.price or url=a@href")?;
        // In a selector, `@` stands only in a string or after a backslash.
        let split = rest.rsplit_once('@').filter(|(selector, attribute)| {
            !selector.ends_with('\\') && !attribute.contains(['"', '\'', ']', ')'])
        });
        let (selector, attribute) =
            split.map_or((rest, None), |(it, name)| (it, Some(name.trim())));
        if attribute == Some("") {
            return Err("expected an attribute's name after @".into());
        }
        let selector = (!selector.trim().is_empty()).then(|| selector.parse()).transpose()?;
        Ok(Self { name: name.to_owned(), selector, attribute: attribute.map(String::from) })
    }
}

impl Select {
    pub fn run(&self) -> Result<ExitCode> {
        if self.stream {
            // A selector that looks ahead is a mistake in the flags, and no one page's.
            Matches::new(self.selectors())
                .map_err(|error| format!("{error}; leave out --stream to select on a tree"))?;
        }
        let names = Vec::from_iter(self.fields.iter().map(|field| &*field.name));
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) || self.corpus.json.is_on && *name == "file" {
                return Err(format!("two fields would be named {name:?}").into());
            }
        }
        let answer = if self.count { Answer::single("count") } else { Answer::list("matches") };
        let answer = if names.contains(&"url") { answer.with_own_url() } else { answer };
        let crawl = Crawl::of_corpus(&self.corpus)?;
        // A page with an address of its own is in memory already.
        crawl.answer(answer).run(|page, out| match self.stream && page.address.is_none() {
            false => self.select_on_tree(page, out),
            true if self.count || self.attr.is_some() => self.select_start_tags(page, out),
            true => self.select_subtrees(page, out),
        })
    }

    fn select_on_tree(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let address = page.address.take();
        let document = page.parse(&self.limits, |options| self.context.tree(options))?;
        if self.count {
            return Ok(out.item("count", &document.select(&self.selector).count())?);
        }
        let urls = address.map(|address| (Resolver::new(&document, Some(&address)), address));
        Ok(document.select(&self.selector).try_for_each(|it| self.print(it, urls.as_ref(), out))?)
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
                self.print(subtree.element(), None, out)?;
            }
            Ok(())
        })
    }

    fn print(
        &self,
        element: Element<'_>,
        urls: Option<&(Resolver, BaseUrl)>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let attr = |element: Element<'_>, name: &str| {
            urls.map_or_else(|| element.attr(name), |(urls, _)| urls.attr(element, name))
                .map(String::from)
        };
        let value = |field: &Field| {
            let found =
                field.selector.as_ref().map_or(Some(element), |it| element.select_first(it))?;
            let Some(name) = &field.attribute else { return Some(found.visible_text()) };
            attr(found, name)
        };
        let fields =
            Map::from_iter(self.fields.iter().map(|it| (it.name.clone(), value(it).into())));
        match &self.attr {
            Some(name) => print_value(attr(element, name).map(Cow::Owned), out),
            None if self.text => out.item("text", &element.visible_text()),
            None if fields.is_empty() => {
                let html = urls.map(|(_, url)| Part::of(element).base_url(url.clone()).to_html());
                out.item("html", &html.unwrap_or_else(|| element.to_html()))
            }
            None if out.is_json() => out.object(&fields),
            None => json::write(out, &fields).and_then(|()| writeln!(out)),
        }
    }

    fn selectors(&self) -> &[Selector] {
        slice::from_ref(&self.selector)
    }

    fn stream_options(&self, page: &mut Page<'_>) -> StreamOptions {
        page.limit_held(self.stream_limits.max_held.bytes);
        self.context.stream(&self.stream_limits, &self.limits.nodes).xhtml(page.is_xhtml)
    }
}

fn print_value(value: Option<Cow<'_, str>>, out: &mut Output<'_>) -> io::Result<()> {
    value.map_or(Ok(()), |value| out.item("value", &value))
}
