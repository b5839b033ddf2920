//! `tagstream links`.

use std::process::ExitCode;

use tagstream::{Dialect, extract};

use crate::Result;
use crate::flags::{Json, MaxHeld, Pages, Records, Scripting};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Links {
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

impl Links {
    pub fn run(&self) -> Result<ExitCode> {
        let options = self.max_held.options().dialect(Dialect::Whatwg);
        let options = options.eager_text(true).scripting(self.scripting.is_on);
        let crawl = self.pages.crawl()?.json(&self.json).records(&self.records);
        crawl.answer(Answer::list("links")).run(|page, out| {
            page.for_each_token(&options, out, |token, out| {
                extract::link(token).map_or(Ok(()), |url| out.item("url", &url))
            })
        })
    }
}
