//! `tagstream markdown`.

use std::process::ExitCode;

use tagstream::extract::{BaseUrl, MarkdownOptions};

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Json, OutDir, Pages, Records, Scripting};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Markdown {
    #[command(flatten)]
    parts: Parts,
    /// The page's address, to resolve URLs against along with its base element
    #[arg(long, value_name = "URL")]
    base: Option<BaseUrl>,
    /// Keep only the text of links
    #[arg(long)]
    no_links: bool,
    /// Leave out images
    #[arg(long)]
    no_images: bool,
    #[command(flatten)]
    scripting: Scripting,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    out_dir: OutDir,
    #[command(flatten)]
    pages: Pages,
}

impl Markdown {
    pub fn run(&self) -> Result<ExitCode> {
        let options = MarkdownOptions::new().links(!self.no_links).images(!self.no_images);
        let options = self.base.iter().cloned().fold(options, MarkdownOptions::base_url);
        let crawl = Crawl::of_pages(&self.pages)?
            .out_dir(&self.out_dir)
            .json(&self.json)
            .records(&self.records);
        crawl.answer(Answer::text("markdown")).run(|page, out| {
            self.parts.print(
                page,
                self.scripting.is_on,
                "\n\n",
                out,
                |node| options.markdown_of(node),
                |main| options.markdown_of_main(main),
            )
        })
    }
}
