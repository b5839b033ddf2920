//! `tagstream text`.

use std::io::Write;
use std::process::ExitCode;

use tagstream::{Dialect, extract};

use crate::Result;
use crate::flags::{Json, MaxHeld, Pages, Records, Scripting};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Text {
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
        let options = self.max_held.options().dialect(Dialect::Whatwg);
        let options = options.eager_text(true).scripting(self.scripting.is_on);
        let crawl = self.pages.crawl()?.json(&self.json).records(&self.records);
        crawl.answer(Answer::text("text")).run(|page, out| {
            let (mut extractor, mut piece) = (extract::Text::new(), String::new());
            let mut is_mid_line = false;
            let result = page.for_each_token(&options, out, |token, out| {
                piece.clear();
                extractor.push(token, &mut piece);
                is_mid_line = piece.bytes().last().map_or(is_mid_line, |last| last != b'\n');
                out.text(&piece)
            });
            if is_mid_line && !out.is_json() {
                writeln!(out)?;
            }
            result
        })
    }
}
