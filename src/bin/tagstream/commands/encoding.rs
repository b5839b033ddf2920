//! `tagstream encoding`.

use std::io::Write;
use std::process::ExitCode;

use tagstream::{Options, State};

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::Pages;

#[derive(clap::Args)]
pub struct Encoding {
    #[command(flatten)]
    pages: Pages,
}

impl Encoding {
    /// Reads only until the encoding is known.
    pub fn run(&self) -> Result<ExitCode> {
        let options = Options::new().initial_state(State::Plaintext).eager_text(true);
        Crawl::of_pages(&self.pages)?.run(|page, out| {
            let mut reader = page.reader(&options);
            while reader.detection().is_none()
                && let Some(tokens) = reader.next_chunk()?
            {
                tokens.for_each(drop);
            }
            if let Some(found) = reader.detection() {
                writeln!(out, "{}\t{}", found.name(), found.source())?;
            }
            Ok(())
        })
    }
}
