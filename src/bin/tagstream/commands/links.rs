//! `tagstream links`.

use std::process::ExitCode;

use serde::Serialize;
use tagstream::Dialect;
use tagstream::extract::{self, FoundUrl, UrlKind, UrlOptions, Urls};

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Corpus, NodeBudget, Scripting, StreamLimits};
use crate::output::{Answer, Output};
use crate::page::Page;

#[derive(clap::Args)]
pub struct Links {
    /// Print every URL: of images, scripts, forms and the rest too
    #[arg(long)]
    all: bool,
    /// Resolve URLs against the page's base element
    #[arg(long)]
    resolve: bool,
    #[command(flatten)]
    scripting: Scripting,
    #[command(flatten)]
    limits: StreamLimits,
    #[command(flatten)]
    nodes: NodeBudget,
    #[command(flatten)]
    corpus: Corpus,
}

#[derive(Serialize)]
struct Line<'a> {
    url: &'a str,
    element: &'a str,
    attribute: &'a str,
    rel: Option<&'a str>,
    text: Option<&'a str>,
    span: [u64; 2],
    line: u64,
    column: u64,
}

impl Links {
    pub fn run(&self) -> Result<ExitCode> {
        let crawl = Crawl::of_corpus(&self.corpus)?;
        crawl.answer(Answer::list("links").with_own_url()).run(|page, out| {
            if self.all || self.corpus.json.is_on {
                self.print_urls(page, out)
            } else if self.resolve || page.address.is_some() {
                self.print_links(page, out)
            } else {
                self.print_hrefs(page, out)
            }
        })
    }

    /// Tokens are enough for this, and have no limit on depth.
    fn print_hrefs(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let options = self.limits.max_held.options().dialect(Dialect::Whatwg);
        let options = options.eager_text(true).scripting(self.scripting.is_on);
        page.limit_held(self.limits.max_held.bytes);
        page.tokenize(&options, out, |tokens, out| {
            tokens.filter_map(extract::link).try_for_each(|url| out.item("url", &url))
        })
    }

    fn url_options(&self, page: &mut Page<'_>) -> UrlOptions {
        page.limit_held(self.limits.max_held.bytes);
        let stream = self.limits.options(&self.scripting, &self.nodes).xhtml(page.is_xhtml);
        // What a pipe brings may never end, and an archive's page may have millions of URLs.
        let late_base = if page.is_whole() { 256 << 20 } else { 4 << 20 };
        let options = UrlOptions::new().stream(stream).resolve(self.resolve).late_base(late_base);
        page.address.take().into_iter().fold(options, UrlOptions::base_url)
    }

    fn print_links(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let mut links = extract::Links::with_options(self.url_options(page));
        page.feed(&mut links, out, |links, out| {
            while let Some(url) = links.next_link()? {
                out.item("url", &url)?;
            }
            Ok(())
        })
    }

    fn print_urls(&self, page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let mut urls = Urls::with_options(self.url_options(page));
        page.feed(&mut urls, out, |urls, out| {
            while let Some(found) = urls.next_url()? {
                if self.all || found.kind() == UrlKind::Link {
                    self.print(&found, out)?;
                }
            }
            Ok(())
        })
    }

    fn print(&self, found: &FoundUrl, out: &mut Output<'_>) -> std::io::Result<()> {
        if !self.corpus.json.is_on {
            return out.item("url", &found.url());
        }
        out.object(&Line {
            url: found.url(),
            element: found.element(),
            attribute: found.attribute(),
            rel: found.rel(),
            text: found.text(),
            span: [found.span().start, found.span().end],
            line: found.position().line(),
            column: found.position().column(),
        })
    }
}
