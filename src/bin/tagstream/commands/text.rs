//! `tagstream text`.

use std::io::Write;
use std::process::ExitCode;

use tagstream::Dialect;
use tagstream::extract::{self, TextOptions};

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Json, MaxHeld, Pages, Records, Scripting};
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
    scripting: Scripting,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    max_held: MaxHeld,
    #[command(flatten)]
    pages: Pages,
}

impl Text {
    pub fn run(&self) -> Result<ExitCode> {
        let scripting = self.scripting.is_on;
        let options = TextOptions::new().paragraphs(self.paragraphs).scripting(scripting);
        let separator = if self.paragraphs { "\n\n" } else { "\n" };
        let crawl = Crawl::of_pages(&self.pages)?.json(&self.json).records(&self.records);
        crawl.answer(Answer::text("text")).run(|page, out| {
            if self.parts.is_whole_page() {
                self.stream(page, options.clone(), out)
            } else {
                self.parts.print(page, scripting, separator, out, |node| options.text_of(node))
            }
        })
    }

    fn stream(
        &self,
        page: &mut Page<'_>,
        options: TextOptions,
        out: &mut Output<'_>,
    ) -> Result<()> {
        let tokens = self.max_held.options().dialect(Dialect::Whatwg);
        let tokens = tokens.eager_text(true).scripting(self.scripting.is_on);
        let (mut extractor, mut piece) = (extract::Text::with_options(options), String::new());
        let mut is_mid_line = false;
        let result = page.for_each_token(&tokens, out, |token, out| {
            piece.clear();
            extractor.push(token, &mut piece);
            if piece.is_empty() {
                return Ok(());
            }
            is_mid_line = !piece.ends_with('\n');
            out.text(&piece)
        });
        if is_mid_line && !out.is_json() {
            writeln!(out)?;
        }
        result
    }
}
