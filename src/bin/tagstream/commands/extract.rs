//! `tagstream extract`.

use std::process::ExitCode;

use serde::Serialize;
use serde_json::value::RawValue;
use tagstream::extract::{self, Table, TextOptions};

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Base, Pages, Records};
use crate::output::{Answer, Output};
use crate::page::Page;

const FIELDS: [&str; 6] = ["title", "metadata", "text", "markdown", "links", "tables"];

#[derive(clap::Args)]
pub struct Extract {
    /// What to give for each page, separated by commas [default: all]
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

/// Each is `None` unless it was asked for.
#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    markdown: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tables: Option<Vec<Table>>,
}

impl Extract {
    pub fn run(&self) -> Result<ExitCode> {
        let is_wanted = |name: &&str| {
            self.fields.is_empty() || self.fields.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let fields = Vec::from_iter(FIELDS.into_iter().filter(is_wanted));
        let crawl =
            Crawl::of_pages(&self.pages)?.json_if(true).base(&self.base).records(&self.records);
        crawl.answer(Answer::object(&fields)).run(|page, out| self.print(&fields, page, out))
    }

    fn print(&self, fields: &[&str], page: &mut Page<'_>, out: &mut Output<'_>) -> Result<()> {
        let address = page.address.take();
        let document = self.parts.parse(page)?;
        let part = self.parts.keep(&document, address.clone(), out);
        let wants = |name| fields.contains(&name);
        let metadata =
            || RawValue::from_string(extract::metadata(&document, address.as_ref()).into_json());
        let line = Line {
            title: wants("title").then(|| document.title()),
            metadata: wants("metadata").then(metadata).transpose()?,
            text: wants("text").then(|| TextOptions::new().text_of(&part)),
            markdown: wants("markdown").then(|| part.to_markdown()),
            links: wants("links").then(|| part.links()),
            tables: wants("tables").then(|| part.tables()).transpose()?,
        };
        Ok(out.object(&line)?)
    }
}
