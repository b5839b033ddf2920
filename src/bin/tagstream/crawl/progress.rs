//! The progress bar, which appears on a terminal once a run has proved long.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::inputs::Inputs;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
const BAR: &str = "{wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left";
const SPINNER: &str = "{spinner} {bytes}, {bytes_per_sec}";

/// Counts the bytes that have been read.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn show_during<T>(inputs: Inputs<'_>, run: impl FnOnce(&Self) -> T) -> T {
        let progress = Self(ProgressBar::hidden());
        let is_being_typed = inputs.reads_stdin() && io::stdin().is_terminal();
        if is_being_typed || !io::stderr().is_terminal() {
            return run(&progress);
        }
        thread::scope(|scope| {
            // Nothing is sent: the other thread waits for this end to be dropped.
            let (_running, end) = mpsc::channel();
            let progress = &progress;
            scope.spawn(move || progress.draw_until(&end, inputs));
            run(progress)
        })
    }

    fn draw_until(&self, end: &Receiver<()>, inputs: Inputs<'_>) {
        let lasts = |time| end.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if !lasts(DELAY) {
            return;
        }
        let inputs = inputs.iter().flatten().take_while(|_| lasts(Duration::ZERO));
        let total: Option<u64> = inputs.map(|input| input.size()).sum();
        if let Ok(style) = ProgressStyle::with_template(total.map_or(SPINNER, |_| BAR)) {
            self.0.set_style(style);
        }
        self.0.set_length(total.unwrap_or(0));
        self.0.set_draw_target(ProgressDrawTarget::stderr());
        while !self.0.is_finished() && lasts(TICK) {
            self.0.tick();
        }
        self.dismiss();
    }

    pub fn count<R: Read>(&self, source: R) -> impl Read + use<R> {
        self.0.wrap_read(source)
    }

    /// Takes the bar off the screen while `print` writes whole lines.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    /// Takes the bar off the screen for good.
    pub fn dismiss(&self) {
        if !self.0.is_finished() {
            self.0.finish_and_clear();
        }
    }
}
