//! The `tagstream` command.
//!
//! A file in [`commands`] turns its flags into a function from a [`page::Page`] to an
//! [`output::Output`], and [`crawl`] calls that function for each file or record.

#![forbid(unsafe_code)]
#![allow(clippy::incompatible_msrv, reason = "`rust-version` is the library's")]

mod commands;
mod crawl;
mod flags;
mod json;
mod output;
mod page;
mod terminal;
mod xhtml;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;

/// Any error ends as a line on standard error, so none needs a type of its own.
type Result<T, E = Box<dyn Error + Send + Sync>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    keep_freed_memory();
    commands::Args::parse().command.run().unwrap_or_else(|error| {
        terminal::report(&error);
        ExitCode::from(2)
    })
}

/// glibc gives back a freed block of 128 KiB at once, so each page would fault its buffers in afresh.
/// Once it has freed a larger block, it keeps all that are smaller (`M_MMAP_THRESHOLD` in mallopt(3)).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}
