//! `tagstream tables`.

use std::io::Write;
use std::process::ExitCode;

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::Corpus;
use crate::output::Answer;

#[derive(clap::Args)]
#[command(mut_arg("select", |flag| flag.help(
    "Keep only the tables that match, whatever they are for, and the tables of data in other matches"
)))]
pub struct Tables {
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    corpus: Corpus,
}

impl Tables {
    pub fn run(&self) -> Result<ExitCode> {
        let crawl = Crawl::of_corpus(&self.corpus)?;
        crawl.gaps(!self.corpus.json.is_on).answer(Answer::list("tables")).run(|page, out| {
            let document = self.parts.parse(page)?;
            for (index, table) in self.parts.keep(&document, None, out).tables()?.iter().enumerate()
            {
                if out.is_json() {
                    out.object(table)?;
                } else {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    out.write_all(table.to_csv().as_bytes())?;
                }
            }
            Ok(())
        })
    }
}
