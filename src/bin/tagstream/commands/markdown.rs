//! `tagstream markdown`.

use std::process::ExitCode;

use tagstream::extract::MarkdownOptions;

use super::parts::{self, Parts};
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Corpus, OutDir};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Markdown {
    #[command(flatten)]
    parts: Parts,
    /// Keep only the text of links
    #[arg(long)]
    no_links: bool,
    /// Leave out images
    #[arg(long)]
    no_images: bool,
    #[command(flatten)]
    out_dir: OutDir,
    #[command(flatten)]
    corpus: Corpus,
}

impl Markdown {
    pub fn run(&self) -> Result<ExitCode> {
        let options = MarkdownOptions::new().links(!self.no_links).images(!self.no_images);
        let crawl = Crawl::of_corpus(&self.corpus)?.out_dir(&self.out_dir).extension("md");
        crawl.answer(Answer::text("markdown")).run(|page, out| {
            let address = page.address.take();
            let document = self.parts.parse(page)?;
            parts::print(&options.markdown_of(self.parts.keep(&document, address, out)), out)
        })
    }
}
