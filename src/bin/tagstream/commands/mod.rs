//! The subcommands. Each file has one's flags and its work.

mod check;
mod encoding;
mod escape;
mod extract;
mod links;
mod markdown;
mod parts;
mod rewrite;
mod sanitize;
mod select;
mod tables;
mod text;
mod tokens;
mod tree;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use crate::Result;

/// Reads HTML fast, and as a browser or Python would.
#[derive(clap::Parser)]
#[command(version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a token a line
    Tokens(tokens::Tokens),
    /// Print the visible text
    Text(text::Text),
    /// Print the visible content as GitHub-flavoured Markdown
    Markdown(markdown::Markdown),
    /// Print a JSON object for each page: its title, metadata, text, Markdown, links or tables
    Extract(extract::Extract),
    /// Print each table of data as CSV
    Tables(tables::Tables),
    /// Print the URL of each link, one a line
    Links(links::Links),
    /// Print the elements that match a CSS selector
    Select(select::Select),
    /// Print the tree that a browser builds
    Tree(tree::Tree),
    /// Print the page with these edits, and otherwise byte for byte
    Rewrite(Box<rewrite::Rewrite>),
    /// Print the HTML with only what a policy allows
    Sanitize(Box<sanitize::Sanitize>),
    /// Print each parse error, with its source line
    Check(check::Check),
    /// Print the encoding's name, a tab, and what decided it
    Encoding(encoding::Encoding),
    /// Escape text for HTML
    Escape(escape::Escape),
    /// Replace character references with their characters
    Unescape(escape::Unescape),
    /// Print a script that completes these commands and their flags in a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Fails only for a mistake in the flags, and before anything is read.
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Tokens(command) => command.run(),
            Self::Text(command) => command.run(),
            Self::Markdown(command) => command.run(),
            Self::Extract(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Links(command) => command.run(),
            Self::Select(command) => command.run(),
            Self::Tree(command) => command.run(),
            Self::Rewrite(command) => command.run(),
            Self::Sanitize(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Encoding(command) => command.run(),
            Self::Escape(command) => command.run(),
            Self::Unescape(command) => command.run(),
            Self::Completions { shell } => print_completions(shell),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let (mut command, mut script) = (Args::command(), Vec::new());
    clap_complete::generate(shell, &mut command, "tagstream", &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
