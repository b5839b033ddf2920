//! Performing a task: making each of its pages ready for the work, and saying how that went.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tagstream::encoding;
use tagstream::extract::BaseUrl;

use super::destination::{self, Destination};
use super::inputs::Input;
use super::message::{Message, Outbox, say};
use super::records::{Batch, Fields};
use super::settings::{Crawl, Holds};
use super::sniff;
use super::tally::Tally;
use super::task::{OpenPage, Task};
use super::warc::{Capture, Record};
use super::window::Window;
use crate::Result;
use crate::output::{Origin, Output, Remarks, Sink};
use crate::page::Page;
use crate::xhtml::Watcher;

/// An address is repeated in each URL of its page, and may come from the same author.
const MAX_ADDRESS: usize = 8 * 1024;

pub struct Performer<'a> {
    pub crawl: &'a Crawl<'a>,
    /// What a subcommand does with one page. An error is that page's alone.
    pub work: &'a (dyn Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync),
    pub tally: &'a Tally,
}

impl Performer<'_> {
    /// Fails only if nothing more can be printed.
    pub fn perform(&self, task: Task, outbox: &mut Outbox<'_>) -> io::Result<()> {
        match task {
            Task::Say(message) => say(outbox, message),
            Task::Records(input, batch) => self.batch(&input, &batch, outbox),
            Task::Archive(input, records) => {
                records.into_iter().try_for_each(|record| self.record(&input, record, outbox))
            }
            Task::Page(mut page) => {
                self.start_page(outbox)?;
                let result = match page.target.take() {
                    Some(path) => self.file_to_file(&mut page, &path),
                    None => self.file(&mut page, outbox),
                };
                report(&page.input, result, outbox)
            }
        }?;
        outbox.flush()
    }

    fn start_page(&self, outbox: &mut Outbox<'_>) -> io::Result<()> {
        if self.crawl.has_gaps { say(outbox, Message::Gap) } else { Ok(()) }
    }

    fn file_to_file(&self, page: &mut OpenPage, path: &Path) -> Result<Remarks> {
        let mut file = BufWriter::new(destination::begin(path)?);
        let remarks = self.file(page, &mut file)?;
        if !(remarks.is_unchanged && matches!(self.crawl.destination, Destination::InPlace)) {
            destination::finish(file.into_inner().map_err(io::IntoInnerError::into_error)?, path)?;
        }
        Ok(remarks)
    }

    fn file(&self, open: &mut OpenPage, sink: &mut Sink<'_>) -> Result<Remarks> {
        let OpenPage { input, source, len, .. } = open;
        sniff::refuse_garbage(source, &self.crawl.encoding)?;
        let address = self.crawl.base.and_then(|base| input.address(base));
        let url = address.as_ref().map(BaseUrl::as_str);
        let page = Page::new(
            source,
            *len,
            self.encoding(input.has_extension(&["xhtml", "xht"])),
            address.clone(),
        );
        self.page(page, Origin { file: &input.name(), url, record: &[] }, sink)
    }

    fn record(&self, input: &Input, record: Record, outbox: &mut Outbox<'_>) -> io::Result<()> {
        let offset = record.offset;
        match record.into_capture() {
            Ok(Some(capture)) => {
                self.start_page(outbox)?;
                let result = self.capture(input, &capture, outbox);
                self.tally.captures.add(result.is_ok());
                self.tally.truncated.add(result.is_ok() && capture.is_truncated());
                let url = capture.url.as_deref().unwrap_or("no URL");
                report(&format_args!("{input}: {offset}: {url:.200}"), result, outbox)
            }
            Ok(None) => {
                self.tally.passed_over.add(true);
                Ok(())
            }
            Err(error) => report(&format_args!("{input}: {offset}"), Err(error), outbox),
        }
    }

    fn capture(&self, input: &Input, capture: &Capture, sink: &mut Sink<'_>) -> Result<Remarks> {
        let body = capture.body(self.crawl.max_unpacked)?;
        let encoding = self.encoding(capture.is_xhtml()).transport(&capture.content_type);
        sniff::refuse_garbage(&mut Window::new(&body[..body.len().min(512)]), &encoding)?;
        let (mut source, address) = (&*body, self.address(capture.url.as_deref()));
        let warning = address.as_ref().err().map(|error| format!("{error}, so URLs stay relative"));
        let address = address.unwrap_or_default();
        let page = Page::new(&mut source, Some(body.len() as u64), encoding, address);
        let url = capture.url.as_deref().filter(|url| url.len() <= MAX_ADDRESS);
        let origin = Origin { file: &input.name(), url, record: &capture.record };
        let mut remarks = self.page(page, origin, sink)?;
        remarks.warnings.extend(warning);
        Ok(remarks)
    }

    fn batch(&self, input: &Input, batch: &Batch, outbox: &mut Outbox<'_>) -> io::Result<()> {
        let Crawl { holds: Holds::Records(flags), answer, encoding, .. } = self.crawl else {
            return Ok(());
        };
        let fields = Fields { flags, results: answer.fields() };
        batch.lines().try_for_each(|line| {
            let result = line.convert(fields, outbox, &|html, url, result| {
                let (mut source, len) = (html.as_bytes(), Some(html.len() as u64));
                let page = Page::new(&mut source, len, encoding.clone(), self.address(url)?);
                self.page(page, Origin::default(), result)
            })?;
            report(&format_args!("{input}: line {}", line.number), result, outbox)
        })
    }

    /// What the flags say of a page's encoding, and that it is XHTML if they or its input say so.
    fn encoding(&self, is_xhtml: bool) -> encoding::Options {
        let Crawl { encoding, holds, .. } = self.crawl;
        encoding.clone().xhtml(encoding.is_xhtml() || is_xhtml && !matches!(holds, Holds::Text))
    }

    /// The address of a page whose record gives `url`.
    fn address(&self, url: Option<&str>) -> Result<Option<BaseUrl>> {
        let Some(url) = url else { return Ok(self.crawl.base.cloned()) };
        if url.len() > MAX_ADDRESS {
            return Err("the page's address is over the limit of 8 KiB".into());
        }
        let resolved = self.crawl.base.and_then(|base| base.resolve(url));
        let address = BaseUrl::parse(resolved.as_deref().unwrap_or(url));
        Ok(Some(address.map_err(|error| format!("the page's address {url:?}: {error}"))?))
    }

    /// Every page comes through here, whatever held it.
    fn page(&self, mut page: Page<'_>, origin: Origin<'_>, sink: &mut Sink<'_>) -> Result<Remarks> {
        let Crawl { holds, form, answer, .. } = *self.crawl;
        page.watcher = (matches!(holds, Holds::Pages) && !page.is_xhtml).then(Watcher::new);
        let mut out = Output::new(sink, form, answer, origin);
        let result = (self.work)(&mut page, &mut out);
        let mut remarks = out.finish(result.is_ok())?;
        remarks.warnings.splice(..0, page.warnings());
        self.tally.add_page(&remarks);
        result.map(|()| remarks)
    }
}

fn report(place: &dyn Display, result: Result<Remarks>, outbox: &mut Outbox<'_>) -> io::Result<()> {
    match result {
        Ok(it) => it.warnings.iter().try_for_each(|it| say(outbox, Message::warning(place, it))),
        Err(error) => say(outbox, Message::failure(place, &*error)),
    }
}
