//! Opening each input, and cutting it into tasks by what it turns out to be.

use std::iter;
use std::path::PathBuf;

use tagstream::encoding;

use super::destination::{Destination, Targets};
use super::inputs::{Input, XHTML};
use super::lines::{Batch, Batches};
use super::message::Message;
use super::progress::Progress;
use super::settings::{Crawl, Holds};
use super::tally::Tally;
use super::unpack::{Compression, Limited, Source};
use super::warc::{Archive, Record};
use super::window::Window;
use super::{mail, sniff};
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
    pub is_packed: bool,
    pub is_mail: bool,
    /// The file that its output goes to.
    pub target: Option<PathBuf>,
}

type Tasks = Box<dyn Iterator<Item = Task> + Send>;

pub struct Cutter<'a> {
    pub crawl: &'a Crawl<'a>,
    pub progress: &'a Progress,
    pub tally: &'a Tally,
    pub targets: Targets,
}

impl Cutter<'_> {
    pub fn tasks(&mut self, input: Result<Input, Message>) -> Tasks {
        let tasks =
            input.and_then(|it| self.cut(&it).map_err(|error| Message::failure(&it, &*error)));
        tasks.unwrap_or_else(|message| Box::new(iter::once(Task::Say(message))))
    }

    fn cut(&mut self, input: &Input) -> Result<Tasks> {
        let Crawl { holds, destination, max_unpacked, .. } = *self.crawl;
        let mut target = None;
        if let Destination::InPlace = destination {
            target = self.targets.in_place(input)?;
            if target.is_none() {
                return Ok(Box::new(iter::empty()));
            }
        }
        let (file, len) = (self.progress.count(input.open()?), input.size());
        let mut source: Source = Window::with_len(Box::new(file), len);
        let (is_text, is_named_so) = (matches!(holds, Holds::Text), input.has_extension(&["warc"]));
        let mut compression = Compression::of(&mut source);
        // The name, or a later record, tells where the first is damaged.
        if compression.is_none() && !is_text && sniff::advice(source.peek(0)).is_none() {
            compression = Archive::compression_after_damage(&mut source);
        }
        if let Some(compression) = compression {
            if !is_text
                && compression == Compression::Gzip
                && (is_named_so || Archive::is_in_gzip(&mut source))
            {
                return self.archive(input, Archive::of_gzip(source, max_unpacked));
            }
            source = compression.unpack(source)?;
        }
        if !is_text && (is_named_so || Archive::is_in(&mut source, compression)) {
            return self.archive(input, Archive::new(source, compression, max_unpacked));
        }
        if let Holds::Records(_) = holds {
            return records(input.clone(), source);
        }

        let is_packed = compression.is_some();
        if is_packed {
            source = Window::new(Box::new(Limited::new(source, max_unpacked)));
        }
        let is_mail = !is_text && mail::is_at_start(&mut source);
        match destination {
            Destination::InPlace if is_packed || is_mail => {
                let what = if is_packed { "compressed" } else { "a MIME message" };
                Err(format!("this is {what}, so it cannot be edited in place; use --out-dir"))?;
            }
            Destination::Directory(directory) => {
                let is_due = |it: &&str| *it != "html" || input.has_extension(XHTML);
                let extension = self.crawl.extension.filter(is_due).or(is_mail.then_some("html"));
                target = Some(self.targets.under(directory, input, extension)?);
            }
            _ => {}
        }
        let (input, len) = (input.clone(), len.filter(|_| !is_packed));
        let page = OpenPage { input, source, len, is_packed, is_mail, target };
        Ok(Box::new(iter::once(Task::Page(page))))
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

fn records(input: Input, mut source: Source) -> Result<Tasks> {
    let (start, encoding) = (sniff::start(&mut source), encoding::Options::new());
    sniff::refuse_wide(start, &encoding)?;
    // A damaged record costs only itself.
    if !start.starts_with(b"{") {
        sniff::refuse_binary(start, &encoding)?;
    }
    Ok(Box::new(Batches::new(source).map(move |batch| match batch {
        Ok(batch) => Task::Records(input.clone(), batch),
        Err(error) => Task::Say(Message::failure(&input, &*error)),
    })))
}
