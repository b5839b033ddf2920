//! Running a subcommand's work on every page that the command line names.
//!
//! The inputs are cut into [tasks](task): a page, or a few records. Each task sends its output and its
//! complaints through an [outbox](message::Outbox) to the one [`Printer`], in the order of the inputs.

mod destination;
mod inputs;
mod lines;
mod mail;
mod message;
mod ordered;
mod perform;
mod printer;
mod progress;
mod records;
mod save;
mod settings;
mod sniff;
mod tally;
mod task;
mod unpack;
mod warc;
mod window;
mod zstandard;

use std::process::ExitCode;

use crate::Result;
use crate::output::Output;
use crate::page::Page;
use destination::{Destination, Targets};
use message::Message;
use perform::Performer;
use printer::Printer;
use progress::Progress;
pub use settings::Crawl;
use tally::Tally;
pub use tally::counted;
use task::{Cutter, Task};

impl Crawl<'_> {
    /// Calls `work` for each page. Pages that fail are reported, and show in the exit code.
    pub fn run(
        mut self,
        work: impl Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync,
    ) -> Result<ExitCode> {
        self.settle()?;
        let (crawl, inputs, tally) = (&self, self.inputs, &Tally::default());
        let (mut found, mut targets) = (inputs.iter(), Targets::default());
        if !matches!(crawl.destination, Destination::Stdout) {
            // All inputs must be known before the first output can be known to spare them.
            let all = Vec::from_iter(found);
            targets = Targets::new(inputs.paths, all.iter().flatten());
            if let (Destination::Directory(directory), None | Some("html")) =
                (crawl.destination, crawl.extension)
            {
                let spared = targets.spare_pages_in(directory, inputs);
                spared
                    .map_err(|error| format!("cannot write in {}: {error}", directory.display()))?;
            }
            found = Box::new(all.into_iter());
            save::defer_signals()?;
        }
        Progress::show_during(inputs, |progress| {
            let mut printer = Printer::new(progress, crawl.is_styled);
            let mut cutter = Cutter { crawl, progress, tally, targets };
            let mut tasks = found.flat_map(move |input| cutter.tasks(input)).peekable();
            let is_one_page = inputs.is_one_file() && matches!(tasks.peek(), Some(Task::Page(..)));
            ordered::run(
                if is_one_page || inputs.repeats_stdin() { 1 } else { crawl.jobs },
                tasks,
                |task, send, wait_for_turn| {
                    let performer = Performer { crawl, work: &work, tally, wait_for_turn };
                    performer.perform(task, &mut message::outbox(send))
                },
                |message| printer.print(message),
            )?;
            // It fails only if the output has been closed, and then the counts would mislead.
            let _ = tally.summary().try_for_each(|line| printer.print(Message::Warning(line)));
            Ok(printer.exit_code())
        })
    }
}
