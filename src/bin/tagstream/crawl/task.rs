//! Opening each input, and cutting it into tasks by what it turns out to be.

use std::collections::HashSet;
use std::iter;
use std::path::PathBuf;

use niffler::send::compression::Format;
use tagstream::encoding;

use super::destination::Destination;
use super::inputs::Input;
use super::message::Message;
use super::progress::Progress;
use super::records::{Batch, Batches};
use super::settings::{Crawl, Holds};
use super::sniff;
use super::tally::Tally;
use super::unpack::{self, Limited, Source};
use super::warc::{Archive, Record};
use super::window::Window;
use crate::Result;

pub enum Task {
    Page(OpenPage),
    Records(Input, Batch),
    Archive(Input, Vec<Record>),
    /// Finding or opening an input went wrong.
    Say(Message),
}

pub struct OpenPage {
    pub input: Input,
    pub source: Source,
    /// The length in bytes, if that is known before reading.
    pub len: Option<u64>,
    /// The file that its output goes to.
    pub target: Option<PathBuf>,
}

type Tasks = Box<dyn Iterator<Item = Task> + Send>;

pub struct Cutter<'a> {
    pub crawl: &'a Crawl<'a>,
    pub progress: &'a Progress,
    pub tally: &'a Tally,
    /// The files that earlier pages' outputs go to.
    pub claimed: HashSet<PathBuf>,
}

impl Cutter<'_> {
    pub fn tasks(&mut self, input: Result<Input, Message>) -> Tasks {
        let tasks =
            input.and_then(|it| self.cut(&it).map_err(|error| Message::failure(&it, &*error)));
        tasks.unwrap_or_else(|message| Box::new(iter::once(Task::Say(message))))
    }

    fn cut(&mut self, input: &Input) -> Result<Tasks> {
        let Crawl { holds, destination, max_unpacked, .. } = *self.crawl;
        let target = match destination {
            Destination::Stdout => None,
            _ => match destination.claim(input, &mut self.claimed)? {
                None => return Ok(Box::new(iter::empty())),
                path => path,
            },
        };
        let mut source: Source = Window::new(Box::new(self.progress.count(input.open()?)));
        let format = unpack::format(&mut source);
        let is_packed = format != Format::No;
        // The name tells where the first record is damaged.
        let (may_be_archive, is_named_so) =
            (!matches!(holds, Holds::Text), input.has_extension(&["warc"]));
        if may_be_archive
            && format == Format::Gzip
            && (is_named_so || Archive::is_at_gzip_start(&mut source))
        {
            return self.archive(input, Archive::of_gzip(source, max_unpacked));
        }
        let mut source = unpack::unpack(source, format)?;
        if may_be_archive && (is_named_so || Archive::is_at_start(&mut source)) {
            return self.archive(input, Archive::new(source, is_packed, max_unpacked));
        }

        let input = input.clone();
        if let Holds::Records(_) = holds {
            sniff::refuse_garbage(&mut source, &encoding::Options::new())?;
            return Ok(Box::new(Batches::new(source).map(move |batch| match batch {
                Ok(batch) => Task::Records(input.clone(), batch),
                Err(error) => Task::Say(Message::failure(&input, &*error)),
            })));
        }
        if is_packed {
            if matches!(destination, Destination::InPlace) {
                return Err(
                    "this is compressed, so it cannot be edited in place; use --out-dir".into()
                );
            }
            source = Window::new(Box::new(Limited::new(source, max_unpacked)));
        }
        let len = input.size().filter(|_| !is_packed);
        Ok(Box::new(iter::once(Task::Page(OpenPage { input, source, len, target }))))
    }

    fn archive(&self, input: &Input, archive: Archive) -> Result<Tasks> {
        if let Holds::Records(_) = self.crawl.holds {
            return Err("this is a WARC archive, and not JSON Lines; leave out --records".into());
        }
        if !matches!(self.crawl.destination, Destination::Stdout) {
            return Err("this is a WARC archive, whose pages have no paths to write to".into());
        }
        self.tally.archives.add(true);
        let input = input.clone();
        Ok(Box::new(archive.map(move |records| Task::Archive(input.clone(), records))))
    }
}
