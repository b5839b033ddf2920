//! `tagstream extract`.

use std::process::ExitCode;

use tagstream::extract::{self, TextOptions};

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Base, Pages, Records};
use crate::output::{Answer, Output};
use crate::page::Page;

const FIELDS: [&str; 7] =
    ["title", "metadata", "text", "markdown", "links", "tables", "confidence"];

#[derive(clap::Args)]
pub struct Extract {
    /// What to give for each page, separated by commas [default: all]. --main adds confidence
    #[arg(long, value_delimiter = ',', value_parser = FIELDS, ignore_case = true)]
    fields: Vec<String>,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    base: Base,
    /// The output is always JSON
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    pages: Pages,
}

impl Extract {
    pub fn run(&self) -> Result<ExitCode> {
        let is_wanted = |&name: &&str| {
            let is_implied =
                if name == "confidence" { self.parts.main } else { self.fields.is_empty() };
            is_implied || self.fields.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let fields = Vec::from_iter(FIELDS.into_iter().filter(is_wanted));
        let crawl =
            Crawl::of_pages(&self.pages)?.json(true).base(&self.base).records(&self.records);
        crawl.answer(Answer::object(&fields)).run(|page, out| self.print(&fields, page, out))
    }

    fn print(&self, fields: &[&str], page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let address = page.address.take();
        let document = self.parts.parse(page)?;
        let part = self.parts.keep(&document, address.clone(), out);
        // This alone can fail, and then nothing of the line is printed.
        let tables = fields.contains(&"tables").then(|| part.tables()).transpose()?;
        for &name in fields {
            match name {
                "title" => out.field(name, &document.title()),
                "metadata" => {
                    out.raw_field(name, &extract::metadata(&document, address.as_ref()).into_json())
                }
                "text" => out.field(name, &TextOptions::new().text_of(&part)),
                "markdown" => out.field(name, &part.to_markdown()),
                "links" => out.field(name, &part.links()),
                "confidence" => out.field(name, &part.confidence()),
                _ => out.field(name, &tables),
            }?;
        }
        Ok(())
    }
}
