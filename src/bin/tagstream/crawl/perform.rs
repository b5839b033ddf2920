//! Performing a task: making each of its pages ready for the work, and saying how that went.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::slice;

use tagstream::encoding;
use tagstream::extract::BaseUrl;

use super::destination::{self, Destination};
use super::inputs::Input;
use super::message::{Message, Outbox};
use super::records::{Batch, Fields};
use super::sniff;
use super::tally::Tally;
use super::task::{OpenPage, Task};
use super::warc::{Capture, Record};
use super::window::Window;
use crate::Result;
use crate::flags::Records;
use crate::output::{Answer, Form, Origin, Output, Remarks};
use crate::page::Page;
use crate::xhtml::Watcher;

/// An address is repeated in each URL of its page, and may come from the same author.
const MAX_ADDRESS: usize = 8 * 1024;

/// What a subcommand does with one page. An error is that page's alone.
type Work<'a> = dyn Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync + 'a;

pub struct Performer<'a> {
    pub encoding: encoding::Options,
    /// Whether all inputs are XHTML, unless they are no pages at all.
    pub are_xhtml: Option<bool>,
    pub max_unpacked: u64,
    pub base: Option<&'a BaseUrl>,
    pub records: Option<&'a Records>,
    pub destination: Destination<'a>,
    pub form: Form,
    pub answer: Answer<'a>,
    pub has_gaps: bool,
    pub tally: Tally,
}

impl Performer<'_> {
    /// Fails only if nothing more can be printed.
    pub fn perform(&self, task: Task, work: &Work<'_>, outbox: &mut Outbox<'_>) -> io::Result<()> {
        match task {
            Task::Say(message) => outbox.say(message),
            Task::Records(input, batch) => self.batch(&input, &batch, work, outbox),
            Task::Archive(input, records) => {
                records.into_iter().try_for_each(|record| self.record(&input, record, work, outbox))
            }
            Task::Page(mut page) => {
                self.start_page(outbox)?;
                let result = match page.target.take() {
                    Some(path) => self.page_to_file(&mut page, &path, work),
                    None => self.page(&mut page, work, outbox),
                };
                report(&page.input, result, outbox)
            }
        }
    }

    fn start_page(&self, outbox: &mut Outbox<'_>) -> io::Result<()> {
        if self.has_gaps { outbox.say(Message::Gap) } else { Ok(()) }
    }

    fn page_to_file(&self, page: &mut OpenPage, path: &Path, work: &Work<'_>) -> Result<Remarks> {
        let mut file = BufWriter::new(destination::begin(path)?);
        let remarks = self.page(page, work, &mut file)?;
        if !(remarks.is_unchanged && matches!(self.destination, Destination::InPlace)) {
            destination::finish(file.into_inner().map_err(io::IntoInnerError::into_error)?, path)?;
        }
        Ok(remarks)
    }

    fn page(&self, open: &mut OpenPage, work: &Work<'_>, sink: &mut dyn Write) -> Result<Remarks> {
        let OpenPage { input, source, len, .. } = open;
        sniff::refuse_garbage(source, &self.encoding)?;
        let mut page = Page::new(source, *len, &self.encoding);
        page.is_xhtml =
            self.are_xhtml.is_some_and(|all| all || input.has_extension(&["xhtml", "xht"]));
        page.watcher = (self.are_xhtml.is_some() && !page.is_xhtml).then(Watcher::new);
        page.address = self.base.and_then(|base| input.address(base));
        let url = page.address.as_ref().map(|address| address.as_str().to_owned());
        self.work_on(page, self.form, &Origin { file: input.name(), url, record: None }, work, sink)
    }

    fn record(
        &self,
        input: &Input,
        record: Record,
        work: &Work<'_>,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let place = record.place;
        match record.into_capture() {
            Ok(Some(capture)) => {
                self.start_page(outbox)?;
                let result = self.capture(input, &capture, work, outbox);
                self.tally.captures.add(result.is_ok());
                self.tally.truncated.add(result.is_ok() && capture.record.truncated.is_some());
                let url = capture.url.as_deref().unwrap_or("no URL");
                report(&format_args!("{input}: {place}: {url:.200}"), result, outbox)
            }
            Ok(None) => {
                self.tally.passed_over.add(true);
                Ok(())
            }
            Err(error) => report(&format_args!("{input}: {place}"), Err(error), outbox),
        }
    }

    fn capture(
        &self,
        input: &Input,
        capture: &Capture,
        work: &Work<'_>,
        sink: &mut dyn Write,
    ) -> Result<Remarks> {
        let body = capture.body(self.max_unpacked)?;
        let encoding = self.encoding.clone().transport(&capture.content_type);
        sniff::refuse_garbage(&mut Window::new(&body[..body.len().min(512)]), &encoding)?;
        let mut source = &*body;
        let mut page = Page::new(&mut source, Some(body.len() as u64), &encoding);
        page.is_xhtml = self.are_xhtml == Some(true) || capture.is_xhtml();
        page.watcher = (!page.is_xhtml).then(Watcher::new);
        let address = self.address(capture.url.as_deref());
        page.address = address.as_ref().ok().cloned().flatten();
        let url = capture.url.clone().filter(|url| url.len() <= MAX_ADDRESS);
        let origin = Origin { file: input.name(), url, record: Some(&capture.record) };
        let mut remarks = self.work_on(page, self.form, &origin, work, sink)?;
        remarks
            .warnings
            .extend(address.err().map(|error| format!("{error}, so URLs stay relative")));
        Ok(remarks)
    }

    fn batch(
        &self,
        input: &Input,
        batch: &Batch,
        work: &Work<'_>,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<()> {
        let Some(Records { field: Some(page), into, url_field }) = self.records else {
            return Ok(());
        };
        let is_spread = into.is_none() && !self.answer.fields.is_empty();
        let result = into.as_deref().unwrap_or(self.answer.field);
        let results = if is_spread { self.answer.fields } else { slice::from_ref(&result) };
        let fields = Fields {
            page,
            url: url_field.as_deref(),
            results,
            is_spread,
            may_replace: into.is_some(),
        };
        let origin = Origin { file: input.name(), ..Origin::default() };
        for line in batch.lines() {
            let mut remarks = Remarks::default();
            let error = line.convert(
                fields,
                outbox,
                |html: &str, url: Option<&str>, result: &mut dyn Write| {
                    let mut source = html.as_bytes();
                    let mut page = Page::new(&mut source, Some(html.len() as u64), &self.encoding);
                    (page.is_xhtml, page.address) =
                        (self.are_xhtml == Some(true), self.address(url)?);
                    remarks = self.work_on(page, Form::Field, &origin, work, result)?;
                    Ok(())
                },
            )?;
            let result = error.map_or(Ok(remarks), |error| Err(error.into()));
            report(&format_args!("{input}: line {}", line.number), result, outbox)?;
        }
        Ok(())
    }

    /// The address of a page whose record gives `url`.
    fn address(&self, url: Option<&str>) -> Result<Option<BaseUrl>> {
        let Some(url) = url else { return Ok(self.base.cloned()) };
        if url.len() > MAX_ADDRESS {
            return Err("the page's address is over the limit of 8 KiB".into());
        }
        let resolved = self.base.and_then(|base| base.resolve(url));
        let address = BaseUrl::parse(resolved.as_deref().unwrap_or(url));
        Ok(Some(address.map_err(|error| format!("the page's address {url:?}: {error}"))?))
    }

    fn work_on(
        &self,
        mut page: Page<'_>,
        form: Form,
        origin: &Origin<'_>,
        work: &Work<'_>,
        sink: &mut dyn Write,
    ) -> Result<Remarks> {
        let mut out = Output::new(sink, form, self.answer, origin);
        let result = work(&mut page, &mut out);
        let mut remarks = out.finish(result.is_ok())?;
        remarks.warnings.splice(..0, page.warnings());
        self.tally.add_page(&remarks);
        result.map(|()| remarks)
    }
}

fn report(place: &dyn Display, result: Result<Remarks>, outbox: &mut Outbox<'_>) -> io::Result<()> {
    match result {
        Ok(remarks) => {
            remarks.warnings.iter().try_for_each(|it| outbox.say(Message::warning(place, it)))
        }
        Err(error) => outbox.say(Message::failure(place, &*error)),
    }
}
