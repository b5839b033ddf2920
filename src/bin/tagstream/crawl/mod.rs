//! Running a subcommand's work on every page that the command line names.
//!
//! The inputs are cut into tasks: a file, or a few records. Each task sends its output and its
//! complaints through an [`Outbox`] to the one [`Printer`], in the order of the inputs.

mod destination;
mod inputs;
mod message;
mod ordered;
mod printer;
mod progress;
mod records;

use std::collections::HashSet;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use tagstream::encoding;

use crate::flags::{Files, Json, OutDir, Pages, Records};
use crate::output::{Answer, Form, Output};
use crate::page::Page;
use crate::xhtml::Watcher;
use crate::{Result, sniff};
use destination::Destination;
use inputs::{Input, Inputs};
use message::{Message, Outbox};
use printer::Printer;
use progress::Progress;
use records::{Batch, Batches, Fields};

/// More jobs would gain nothing, and could be more threads than the system allows.
const JOBS_PER_CORE: usize = 4;

/// What a subcommand does with one page. An error is that page's alone.
type Work<'a> = dyn Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync + 'a;

enum Task {
    Page(Input),
    /// A page, and the file that its output goes to.
    File(Input, PathBuf),
    Records(Input, Batch),
    /// Finding or opening an input went wrong.
    Say(Message),
}

/// What came of a page, besides its output.
struct Done {
    warnings: Vec<String>,
    is_unchanged: bool,
}

pub struct Crawl<'a> {
    inputs: Inputs<'a>,
    encoding: encoding::Options,
    /// Whether all inputs are XHTML, unless they are no pages at all.
    are_xhtml: Option<bool>,
    jobs: usize,
    destination: Destination<'a>,
    form: Form,
    answer: Answer,
    is_styled: bool,
    /// The field of each record that has the HTML, if the inputs are records.
    field: Option<&'a str>,
    into: Option<&'a str>,
}

impl<'a> Crawl<'a> {
    /// Just these files, one at a time. Plain text declares no encoding, so it is UTF-8 unless a byte
    /// order mark or a flag says otherwise.
    pub fn of_texts(files: &'a Files) -> Result<Self> {
        Ok(Self {
            inputs: Inputs { paths: &files.paths, extensions: &[], out_dir: None },
            encoding: files.encoding("utf-8")?,
            are_xhtml: None,
            jobs: 1,
            destination: Destination::Stdout,
            form: if io::stdout().is_terminal() { Form::Terminal } else { Form::Exact },
            answer: Answer::text("text"),
            is_styled: false,
            field: None,
            into: None,
        })
    }

    /// Searches directories for pages, and works on several at once.
    pub fn of_pages(pages: &'a Pages) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            inputs: Inputs {
                paths: &pages.files.paths,
                extensions: &["html", "htm", "xhtml", "shtml"],
                out_dir: None,
            },
            encoding: pages.encoding()?,
            are_xhtml: Some(pages.are_xhtml()),
            jobs: pages.jobs.map_or(cores, |jobs| jobs.get().min(JOBS_PER_CORE * cores)),
            ..Self::of_texts(&pages.files)?
        })
    }

    pub fn json(mut self, json: &Json) -> Self {
        if json.is_on {
            self.form = Form::Lines;
        }
        self
    }

    pub fn records(mut self, records: &'a Records) -> Self {
        (self.field, self.into) = (records.field.as_deref(), records.into.as_deref());
        if self.field.is_some() {
            self.inputs.extensions = &["jsonl", "ndjson"];
        }
        self
    }

    pub fn out_dir(mut self, out_dir: &'a OutDir) -> Self {
        self.inputs.out_dir = out_dir.path.as_deref();
        self.destination = self.inputs.out_dir.map_or(self.destination, Destination::Directory);
        self
    }

    pub fn in_place(mut self, is_on: bool) -> Self {
        if is_on {
            self.destination = Destination::InPlace;
        }
        self
    }

    /// What `--json` and `--records` are to expect of the work.
    pub fn answer(mut self, answer: Answer) -> Self {
        self.answer = answer;
        self
    }

    /// Says that the work writes colours, and keeps the page's control characters out by itself.
    pub fn styled(mut self, is_styled: bool) -> Self {
        self.is_styled = is_styled;
        self
    }

    /// Calls `work` for each page. Pages that fail are reported, and show in the exit code.
    pub fn run(
        mut self,
        work: impl Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<ExitCode> {
        if self.field.is_some() {
            // JSON has decoded the page already, whatever its `meta` says.
            self.encoding = encoding::Options::new().encoding("utf-8")?;
        }
        if !matches!(self.destination, Destination::Stdout) {
            if self.form == Form::Lines || self.field.is_some() || self.inputs.reads_stdin() {
                return Err("--out-dir and --in-place take files or directories of pages, and neither --json nor --records".into());
            }
            self.form = Form::Exact;
        }
        let is_one_task = self.field.is_none() && self.inputs.is_one_file();
        let jobs = if is_one_task || self.inputs.repeats_stdin() { 1 } else { self.jobs };
        Progress::show_during(self.inputs, |progress| {
            let mut printer = Printer::new(progress, self.is_styled);
            let mut claimed = HashSet::new();
            let tasks =
                self.inputs.iter().flat_map(|input| self.tasks(input, progress, &mut claimed));
            let perform = |task, send: &mut dyn FnMut(Message) -> io::Result<()>| {
                let mut outbox = Outbox::new(send);
                self.perform(task, &work, progress, &mut outbox)?;
                outbox.flush()
            };
            ordered::run(jobs, tasks, perform, |message| printer.print(message))?;
            Ok(printer.exit_code())
        })
    }

    fn tasks(
        &self,
        input: Result<Input, Message>,
        progress: &Progress,
        claimed: &mut HashSet<PathBuf>,
    ) -> Box<dyn Iterator<Item = Task> + Send> {
        let task = match input {
            Ok(input) if !matches!(self.destination, Destination::Stdout) => {
                match self.destination.claim(&input, claimed) {
                    Ok(Some(path)) => Task::File(input, path),
                    Ok(None) => return Box::new(iter::empty()),
                    Err(error) => Task::Say(Message::failure(&input, &*error)),
                }
            }
            Ok(input) if self.field.is_none() => Task::Page(input),
            Ok(input) => {
                match input.open().and_then(|source| Batches::new(Box::new(progress.count(source))))
                {
                    Ok(batches) => {
                        return Box::new(batches.map(move |batch| match batch {
                            Ok(batch) => Task::Records(input.clone(), batch),
                            Err(error) => Task::Say(Message::failure(&input, &*error)),
                        }));
                    }
                    Err(error) => Task::Say(Message::failure(&input, &*error)),
                }
            }
            Err(message) => Task::Say(message),
        };
        Box::new(iter::once(task))
    }

    /// Fails only if nothing more can be printed.
    fn perform(
        &self,
        task: Task,
        work: &Work<'_>,
        progress: &Progress,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let (done, input) = match task {
            Task::Say(message) => return outbox.say(message),
            Task::Records(input, batch) => return self.batch(&input, &batch, work, outbox),
            Task::Page(input) => (self.page(&input, work, progress, outbox), input),
            Task::File(input, path) => (self.page_to_file(&input, &path, work, progress), input),
        };
        match done {
            Ok(done) => {
                done.warnings.iter().try_for_each(|text| outbox.say(Message::warning(&input, text)))
            }
            Err(error) => outbox.say(Message::failure(&input, &*error)),
        }
    }

    fn page_to_file(
        &self,
        input: &Input,
        path: &Path,
        work: &Work<'_>,
        progress: &Progress,
    ) -> Result<Done> {
        let mut file = BufWriter::new(destination::begin(path)?);
        let done = self.page(input, work, progress, &mut file)?;
        if !(done.is_unchanged && matches!(self.destination, Destination::InPlace)) {
            destination::finish(file.into_inner().map_err(io::IntoInnerError::into_error)?, path)?;
        }
        Ok(done)
    }

    fn page(
        &self,
        input: &Input,
        work: &Work<'_>,
        progress: &Progress,
        sink: &mut dyn Write,
    ) -> Result<Done> {
        let mut source =
            sniff::refuse_garbage(BufReader::new(progress.count(input.open()?)), &self.encoding)?;
        let mut page = Page::new(&mut source, input.size(), &self.encoding);
        page.is_xhtml = self.are_xhtml.is_some_and(|all| all || input.is_xhtml());
        page.watcher = (self.are_xhtml.is_some() && !page.is_xhtml).then(Watcher::new);
        let file = input.name();
        let mut out = Output::new(sink, self.form, self.answer, &file);
        let result = work(&mut page, &mut out);
        let warnings = page.warnings().chain(out.warning.take()).collect();
        let done = Done { warnings, is_unchanged: out.is_unchanged };
        out.finish(result.is_ok())?;
        result.map(|()| done)
    }

    fn batch(
        &self,
        input: &Input,
        batch: &Batch,
        work: &Work<'_>,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let (page, file) = (self.field.unwrap_or_default(), input.name());
        let result = self.into.unwrap_or(self.answer.field);
        let fields = Fields { page, result, may_replace: self.into.is_some() };
        let work = |html: &str, result: &mut dyn Write| {
            let mut out = Output::new(result, Form::Field, self.answer, &file);
            let mut source = html.as_bytes();
            let mut page = Page::new(&mut source, Some(html.len() as u64), &self.encoding);
            page.is_xhtml = self.are_xhtml == Some(true);
            work(&mut page, &mut out)?;
            Ok(out.finish(true)?)
        };
        for line in batch.lines() {
            if let Some(error) = line.convert(fields, outbox, work)? {
                outbox.say(Message::Failure(format!("{input}: line {}: {error}", line.number)))?;
            }
        }
        Ok(())
    }
}
