//! `tagstream tokens`.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use tagstream::{Dialect, Position, Token};

use crate::crawl::Crawl;
use crate::flags::{MaxHeld, Pages, Scripting};
use crate::{Result, json};

#[derive(clap::Args)]
pub struct Tokens {
    /// Print JSON objects, with spans, lines and columns
    #[arg(long)]
    json: bool,
    /// Whose rules to follow
    #[arg(long, value_enum, default_value = "python", ignore_case = true)]
    dialect: DialectName,
    /// Make each character reference a token of its own
    #[arg(long)]
    keep_charrefs: bool,
    #[command(flatten)]
    scripting: Scripting,
    /// Feed the tokenizer at most N bytes at a time
    #[arg(long, value_name = "N")]
    chunk_size: Option<NonZeroUsize>,
    #[command(flatten)]
    max_held: MaxHeld,
    #[command(flatten)]
    pages: Pages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    Python,
    Whatwg,
}

impl Tokens {
    pub fn run(&self) -> Result<ExitCode> {
        let dialect = match self.dialect {
            DialectName::Python => Dialect::Python,
            DialectName::Whatwg => Dialect::Whatwg,
        };
        let options = self.max_held.options().dialect(dialect);
        let options = options.convert_charrefs(!self.keep_charrefs).scripting(self.scripting.is_on);
        Crawl::of_pages(&self.pages)?.run(|page, out| {
            page.limit_reads(self.chunk_size);
            page.limit_held(self.max_held.bytes);
            let mut at = Position::new();
            page.tokenize(&options, out, |tokens, out| {
                if !self.json {
                    return out.lines(tokens);
                }
                let start = |token: &Token<'_>| {
                    let start = [("line", at.line()), ("column", at.column())];
                    at.advance(token.raw());
                    start
                };
                json::write_joined(out, tokens, start)
            })
        })
    }
}
