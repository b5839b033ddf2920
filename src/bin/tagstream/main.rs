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
    commands::Args::parse().command.run().unwrap_or_else(|error| {
        terminal::report(&error);
        ExitCode::from(2)
    })
}
