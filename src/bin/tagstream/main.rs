//! The `tagstream` command.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod input;
mod json;
mod output;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

use args::Args;
use commands::{Failure, Job};
use output::{Output, report};

fn main() -> ExitCode {
    let (job, inputs) = match Job::new(Args::parse().command) {
        Ok(prepared) => prepared,
        Err(error) => {
            report(&error);
            return ExitCode::from(2);
        }
    };
    let mut out = Output::new();
    let mut status = ExitCode::SUCCESS;
    for input in &inputs {
        let result = job.run(input, &mut out);
        match out.flush().map_err(Failure::Output).and(result) {
            Ok(()) => {}
            Err(Failure::Input(error)) => {
                report(&format_args!("{input}: {error}"));
                status = ExitCode::FAILURE;
            }
            Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => break,
            Err(Failure::Output(error)) => {
                report(&format_args!("standard output: {error}"));
                return ExitCode::FAILURE;
            }
        }
    }
    status
}
