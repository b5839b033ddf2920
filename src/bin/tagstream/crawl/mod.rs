//! Running a subcommand's work on every page that the command line names.
//!
//! The inputs are cut into [tasks](task): a page, or a few records. Each task sends its output and its
//! complaints through an [`Outbox`] to the one [`Printer`], in the order of the inputs.

mod destination;
mod inputs;
mod message;
mod ordered;
mod perform;
mod printer;
mod progress;
mod records;
mod sniff;
mod tally;
mod task;
mod unpack;
mod warc;
mod window;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;

use tagstream::encoding;

use crate::Result;
use crate::flags::{Base, Files, Json, OutDir, Pages, Records};
use crate::output::{Answer, Form, Output};
use crate::page::Page;
use destination::Destination;
use inputs::Inputs;
use message::{Message, Outbox};
use perform::Performer;
use printer::Printer;
use progress::Progress;
use tally::Tally;
pub use tally::counted;
use task::{Cutter, Holds, Task};

const PAGES: &[&str] = &["html", "htm", "xhtml", "shtml"];
const PAGES_AND_ARCHIVES: &[&str] = &["html", "htm", "xhtml", "shtml", "warc"];

/// More jobs would gain nothing, and could be more threads than the system allows.
const JOBS_PER_CORE: usize = 4;

pub struct Crawl<'a> {
    inputs: Inputs<'a>,
    holds: Holds,
    jobs: usize,
    is_styled: bool,
    performer: Performer<'a>,
}

impl<'a> Crawl<'a> {
    /// Just these files, one at a time. Plain text declares no encoding, so it is UTF-8 unless a byte
    /// order mark or a flag says otherwise.
    pub fn of_texts(files: &'a Files) -> Result<Self> {
        Ok(Self {
            inputs: Inputs {
                paths: &files.paths,
                extensions: &[],
                takes_packed: true,
                out_dir: None,
            },
            holds: Holds::Text,
            jobs: 1,
            is_styled: false,
            performer: Performer {
                encoding: files.encoding("utf-8")?,
                are_xhtml: None,
                max_unpacked: files.max_unpacked,
                base: None,
                records: None,
                destination: Destination::Stdout,
                form: if io::stdout().is_terminal() { Form::Terminal } else { Form::Exact },
                answer: Answer::text("text"),
                has_gaps: false,
                tally: Tally::default(),
            },
        })
    }

    /// Searches directories for pages and archives, and works on several pages at once.
    pub fn of_pages(pages: &'a Pages) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut crawl = Self::of_texts(&pages.files)?;
        (crawl.inputs.extensions, crawl.holds) = (PAGES_AND_ARCHIVES, Holds::Pages);
        crawl.jobs = pages.jobs.map_or(cores, |jobs| jobs.get().min(JOBS_PER_CORE * cores));
        crawl.performer.encoding = pages.encoding()?;
        crawl.performer.are_xhtml = Some(pages.are_xhtml());
        Ok(crawl)
    }

    pub fn json(self, json: &Json) -> Self {
        self.json_if(json.is_on)
    }

    pub fn json_if(mut self, is_on: bool) -> Self {
        if is_on {
            self.performer.form = Form::Lines;
        }
        self
    }

    pub fn base(mut self, base: &'a Base) -> Self {
        self.performer.base = base.url.as_ref();
        self
    }

    pub fn records(mut self, records: &'a Records) -> Self {
        if records.field.is_some() {
            (self.inputs.extensions, self.holds) = (&["jsonl", "ndjson"], Holds::Records);
            self.performer.records = Some(records);
        }
        self
    }

    pub fn out_dir(mut self, out_dir: &'a OutDir) -> Self {
        if let Some(path) = &out_dir.path {
            (self.inputs.extensions, self.inputs.out_dir) = (PAGES, Some(path.as_path()));
            self.performer.destination = Destination::Directory(path);
        }
        self
    }

    pub fn in_place(mut self, is_on: bool) -> Self {
        if is_on {
            (self.inputs.extensions, self.inputs.takes_packed) = (PAGES, false);
            self.performer.destination = Destination::InPlace;
        }
        self
    }

    /// What `--json` and `--records` are to expect of the work.
    pub fn answer(mut self, answer: Answer<'a>) -> Self {
        self.performer.answer = answer;
        self
    }

    /// Says that the work writes colours, and keeps the page's control characters out by itself.
    pub fn styled(mut self, is_styled: bool) -> Self {
        self.is_styled = is_styled;
        self
    }

    /// Whether a blank line stands between the outputs of two pages.
    pub fn gaps(mut self, has_gaps: bool) -> Self {
        self.performer.has_gaps = has_gaps;
        self
    }

    /// Calls `work` for each page. Pages that fail are reported, and show in the exit code.
    pub fn run(
        self,
        work: impl Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<ExitCode> {
        let Self { inputs, holds, jobs, is_styled, mut performer } = self;
        if holds == Holds::Records {
            // JSON has decoded the page already, whatever its `meta` says.
            performer.encoding = encoding::Options::new().encoding("utf-8")?;
        }
        if !matches!(performer.destination, Destination::Stdout) {
            if performer.form == Form::Lines || holds == Holds::Records || inputs.reads_stdin() {
                return Err("--out-dir and --in-place take files or directories of pages, and neither --json nor --records".into());
            }
            performer.form = Form::Exact;
        }
        Progress::show_during(inputs, |progress| {
            let mut printer = Printer::new(progress, is_styled);
            let mut cutter = Cutter::new(
                holds,
                performer.destination,
                performer.max_unpacked,
                progress,
                &performer.tally,
            );
            let mut tasks = inputs.iter().flat_map(move |input| cutter.tasks(input)).peekable();
            let is_one_page = inputs.is_one_file() && matches!(tasks.peek(), Some(Task::Page(..)));
            let jobs = if is_one_page || inputs.repeats_stdin() { 1 } else { jobs };
            let perform = |task, send: &mut dyn FnMut(Message) -> io::Result<()>| {
                let mut outbox = Outbox::new(send);
                performer.perform(task, &work, &mut outbox)?;
                outbox.flush()
            };
            ordered::run(jobs, tasks, perform, |message| printer.print(message))?;
            // It fails only if the output has been closed, and then the counts would mislead.
            let _ = performer
                .tally
                .summary()
                .try_for_each(|line| printer.print(Message::Warning(line)));
            Ok(printer.exit_code())
        })
    }
}
