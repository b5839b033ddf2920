//! `tagstream text`.

use std::io::Write;
use std::process::ExitCode;

use tagstream::extract::{self, TextOptions};

use super::parts::{self, Parts};
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Json, OutDir, Pages, Records, StreamLimits};
use crate::output::{Answer, Output};
use crate::page::Page;

#[derive(clap::Args)]
pub struct Text {
    /// Put a blank line between paragraphs, and a tab between cells
    #[arg(long)]
    paragraphs: bool,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    limits: StreamLimits,
    #[command(flatten)]
    out_dir: OutDir,
    #[command(flatten)]
    pages: Pages,
}

impl Text {
    pub fn run(&self) -> Result<ExitCode> {
        let options = TextOptions::new().paragraphs(self.paragraphs);
        let stream = self.limits.options(&self.parts.scripting, &self.parts.limits.nodes);
        let crawl = Crawl::of_pages(&self.pages)?.json(self.json.is_on).records(&self.records);
        crawl.out_dir(&self.out_dir).extension("txt").answer(Answer::text("text")).run(
            |page, out| {
                // Only all of an XHTML page tells how it nests, and so what is hidden.
                if self.parts.is_whole_page() && !page.is_xhtml {
                    let stream = stream.clone().implied_table(true);
                    self.stream(page, options.clone().stream(stream), out)
                } else {
                    let document = self.parts.parse(page)?;
                    parts::print(&options.text_of(self.parts.keep(&document, None, out)), out)
                }
            },
        )
    }

    fn stream(
        &self,
        page: &mut Page<'_>,
        options: TextOptions,
        out: &mut Output<'_>,
    ) -> Result<()> {
        page.limit_held(self.limits.max_held.bytes);
        // Past a limit, only the stream gives the text before it.
        if let Some(Ok(text)) = page.short()?.map(|html| options.text(html.text())) {
            return parts::print(&text, out);
        }
        let mut is_mid_line = false;
        let result = page.feed(&mut extract::Text::with_options(options), out, |extractor, out| {
            while let Some(piece) = extractor.next_text()? {
                is_mid_line = !piece.ends_with('\n');
                out.text(piece)?;
            }
            Ok(())
        });
        if is_mid_line && !out.is_json() {
            writeln!(out)?;
        }
        result
    }
}
