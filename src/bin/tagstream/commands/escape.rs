//! `tagstream escape` and its inverse, `tagstream unescape`.

use std::borrow::Cow;
use std::process::ExitCode;

use tagstream::{Options, State};

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::Files;

#[derive(clap::Args)]
pub struct Escape {
    /// Leave quotes alone, for text between tags
    #[arg(long)]
    no_quotes: bool,
    #[command(flatten)]
    files: Files,
}

impl Escape {
    pub fn run(&self) -> Result<ExitCode> {
        let escape = if self.no_quotes { tagstream::escape_text } else { tagstream::escape };
        convert(&self.files, State::Plaintext, escape)
    }
}

#[derive(clap::Args)]
pub struct Unescape {
    /// Follow the rules for attribute values, which leave ?a=1&copy=2 alone
    #[arg(long)]
    attribute: bool,
    #[command(flatten)]
    files: Files,
}

impl Unescape {
    pub fn run(&self) -> Result<ExitCode> {
        let unescape =
            if self.attribute { tagstream::unescape_attribute } else { tagstream::unescape };
        convert(&self.files, State::Rcdata, unescape)
    }
}

/// In a `state` that no end tag ends, the tokenizer just cuts text where it is safe to convert.
fn convert(files: &Files, state: State, convert: fn(&str) -> Cow<'_, str>) -> Result<ExitCode> {
    let options = Options::new().initial_state(state).eager_text(true);
    Crawl::of_texts(files)?.run(|page, out| {
        page.tokenize(&options, out, |mut pieces, out| {
            pieces.try_for_each(|piece| out.text(&convert(&piece.source())))
        })?;
        page.warnings().next().map_or(Ok(()), |malformed| Err(malformed.into()))
    })
}
