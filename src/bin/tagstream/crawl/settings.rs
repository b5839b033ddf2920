//! What a subcommand and its flags ask of a crawl.

use std::io::{self, IsTerminal};
use std::thread;

use tagstream::encoding;
use tagstream::extract::BaseUrl;

use super::destination::Destination;
use super::inputs::Inputs;
use crate::Result;
use crate::flags::{Base, Corpus, Files, OutDir, Pages, Records};
use crate::output::{Answer, Form};

const PAGES: &[&str] = &["html", "htm", "xhtml", "shtml"];
const PAGES_AND_ARCHIVES: &[&str] = &["html", "htm", "xhtml", "shtml", "warc"];

/// More jobs would gain nothing, and could be more threads than the system allows.
const JOBS_PER_CORE: usize = 4;

/// What the flags say that the inputs hold.
#[derive(Clone, Copy)]
pub(super) enum Holds<'a> {
    Text,
    /// A page each, or an archive of them.
    Pages,
    Records(&'a Records),
}

pub struct Crawl<'a> {
    pub(super) inputs: Inputs<'a>,
    pub(super) holds: Holds<'a>,
    pub(super) encoding: encoding::Options,
    pub(super) base: Option<&'a BaseUrl>,
    pub(super) max_unpacked: u64,
    pub(super) jobs: usize,
    pub(super) destination: Destination<'a>,
    /// What takes the place of a page's extension under a directory.
    pub(super) extension: Option<&'static str>,
    pub(super) form: Form,
    pub(super) answer: Answer<'a>,
    pub(super) has_gaps: bool,
    pub(super) is_styled: bool,
}

impl<'a> Crawl<'a> {
    /// Just these files, one at a time. Plain text declares no encoding, so it is UTF-8 unless a byte
    /// order mark or a flag says otherwise.
    pub fn of_texts(files: &'a Files) -> Result<Self> {
        Ok(Self {
            inputs: Inputs { paths: &files.paths, takes_packed: true, ..Inputs::default() },
            holds: Holds::Text,
            encoding: files.encoding("utf-8")?,
            base: None,
            max_unpacked: files.max_unpacked,
            jobs: 1,
            destination: Destination::Stdout,
            extension: None,
            form: if io::stdout().is_terminal() { Form::Terminal } else { Form::Exact },
            answer: Answer::text("text"),
            has_gaps: false,
            is_styled: false,
        })
    }

    /// Searches directories for pages and archives, and works on several pages at once.
    pub fn of_pages(pages: &'a Pages) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut crawl = Self::of_texts(&pages.files)?;
        (crawl.inputs.extensions, crawl.holds) = (PAGES_AND_ARCHIVES, Holds::Pages);
        crawl.jobs = pages.jobs.map_or(cores, |jobs| jobs.get().min(JOBS_PER_CORE * cores));
        Ok(Self { encoding: pages.encoding()?, ..crawl })
    }

    pub fn of_corpus(Corpus { base, json, records, pages }: &'a Corpus) -> Result<Self> {
        Ok(Self::of_pages(pages)?.base(base).json(json.is_on).records(records))
    }

    pub fn json(self, is_on: bool) -> Self {
        if is_on { Self { form: Form::Lines, ..self } } else { self }
    }

    pub fn base(self, base: &'a Base) -> Self {
        Self { base: base.url.as_ref(), ..self }
    }

    pub fn records(mut self, records: &'a Records) -> Self {
        if records.field.is_some() {
            (self.inputs.extensions, self.holds) = (&["jsonl", "ndjson"], Holds::Records(records));
        }
        self
    }

    pub fn out_dir(mut self, out_dir: &'a OutDir) -> Self {
        if let Some(path) = &out_dir.path {
            (self.inputs.extensions, self.inputs.out_dir) = (PAGES, Some(path.as_path()));
            self.destination = Destination::Directory(path);
        }
        self
    }

    /// What the output is saved as. With `html`, a page keeps its name unless that says XHTML.
    pub fn extension(self, extension: &'static str) -> Self {
        Self { extension: Some(extension), ..self }
    }

    pub fn in_place(mut self, is_on: bool) -> Self {
        if is_on {
            (self.inputs.extensions, self.inputs.takes_packed) = (PAGES, false);
            self.destination = Destination::InPlace;
        }
        self
    }

    /// What `--json` and `--records` are to expect of the work.
    pub fn answer(self, answer: Answer<'a>) -> Self {
        Self { answer, ..self }
    }

    /// Says that the work writes colours, and keeps the page's control characters out by itself.
    pub fn styled(self, is_styled: bool) -> Self {
        Self { is_styled, ..self }
    }

    /// Whether a blank line stands between the outputs of two pages.
    pub fn gaps(self, has_gaps: bool) -> Self {
        Self { has_gaps, ..self }
    }

    /// Applies the flags that outrank others, and fails for those that do not go together.
    pub(super) fn settle(&mut self) -> Result<()> {
        if let Holds::Records(records) = self.holds {
            // JSON has decoded the page already, whatever its `meta` says.
            (self.encoding, self.form) = (self.encoding.clone().encoding("utf-8")?, Form::Members);
            self.answer = records.into.as_ref().map_or(self.answer, |it| self.answer.within(it));
        }
        if !matches!(self.destination, Destination::Stdout) {
            if matches!(self.form, Form::Lines | Form::Members) || self.inputs.reads_stdin() {
                return Err("--out-dir and --in-place take files or directories of pages, and neither --json nor --records".into());
            }
            self.form = Form::Exact;
        }
        Ok(())
    }
}
