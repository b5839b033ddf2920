//! Performing a task: making each of its pages ready for the work, and saying how that went.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tagstream::encoding;
use tagstream::extract::BaseUrl;

use super::destination::Destination;
use super::inputs::{Input, XHTML};
use super::lines::Batch;
use super::message::{Message, Outbox, say};
use super::records::Converter;
use super::settings::{Crawl, Holds};
use super::tally::Tally;
use super::task::{OpenPage, Task};
use super::unpack::{Limited, too_large};
use super::warc::{Capture, Record};
use super::{mail, save, sniff};
use crate::Result;
use crate::output::{Origin, Output, Remarks, Sink};
use crate::page::{Bound, LARGE, Page, Source};
use crate::xhtml::{self, Watcher};

/// An address is repeated in each URL of its page, and may come from the same author.
const MAX_ADDRESS: usize = 8 * 1024;

pub struct Performer<'a> {
    pub crawl: &'a Crawl<'a>,
    /// What a subcommand does with one page. An error is that page's alone.
    pub work: &'a (dyn Fn(&mut Page<'_>, &mut Output<'_>) -> Result<()> + Sync),
    pub tally: &'a Tally,
    pub wait_for_turn: &'a dyn Fn(),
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
        let mut draft = BufWriter::new(save::draft(path));
        let remarks = self.file(page, &mut draft)?;
        let draft = draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        match self.crawl.destination {
            Destination::InPlace if remarks.is_unchanged => {}
            Destination::InPlace => save::replace(path, draft)?,
            _ => save::copy(path, draft, &page.input)?,
        }
        Ok(remarks)
    }

    fn file(&self, open: &mut OpenPage, sink: &mut Sink<'_>) -> Result<Remarks> {
        let OpenPage { input, source, len, is_packed, is_mail, .. } = open;
        let address = self.crawl.base.and_then(|base| input.address(base));
        let origin =
            Origin { file: &input.name(), url: address.as_ref().map(BaseUrl::as_str), record: &[] };
        if *is_mail {
            return self.mail(source, address.as_ref(), origin, sink);
        }
        let (start, encoding) = (sniff::start(source), self.encoding(input.has_extension(XHTML)));
        sniff::refuse_wide(start, &encoding)?;
        sniff::refuse_binary(start, &encoding)?;
        let may_be_xhtml =
            xhtml::is_declared(start) && !input.has_extension(&["html", "htm", "shtml"]);
        let mut page = Page::new(Source::Stream(source, *len), encoding, address.clone());
        page.may_be_xhtml = may_be_xhtml;
        page.bound = is_packed.then(|| self.bound());
        self.page(page, origin, sink)
    }

    fn mail(
        &self,
        source: impl Read,
        address: Option<&BaseUrl>,
        origin: Origin<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Remarks> {
        let (mut message, mut all) = (Vec::new(), Remarks::default());
        Limited::new(source, self.crawl.max_unpacked).read_to_end(&mut message)?;
        self.bound().wait_if_large(message.len());
        let bodies = mail::bodies(&message, self.crawl.max_unpacked)?;
        let (sound, damaged): (Vec<_>, Vec<_>) = bodies.into_iter().partition(Result::is_ok);
        // The first damage is reported once the rest has been printed.
        for body in sound.into_iter().chain(damaged) {
            let body = body?;
            // A mail's own is often no more than a file's name.
            let own = body.url.and_then(|url| self.address(Some(&url)).ok()?);
            let address = own.as_ref().or(address);
            let encoding = self.encoding(false).transport(&body.content_type);
            let page = Page::new(Source::Bytes(body.html.into()), encoding, address.cloned());
            let origin = Origin { url: address.map(BaseUrl::as_str), ..origin };
            all.warnings.extend(self.page(page, origin, sink)?.warnings);
        }
        Ok(all)
    }

    fn record(&self, input: &Input, mut record: Record, outbox: &mut Outbox<'_>) -> io::Result<()> {
        let offset = record.offset;
        let place = format_args!("{input}: {offset}");
        let (capture, has_changed) = match record.open() {
            Ok(opened) => opened,
            Err(error) => return report(&place, Err(error), outbox),
        };
        if has_changed {
            report(&place, Err("it does not match its WARC-Block-Digest".into()), outbox)?;
        }
        let Some(capture) = capture else {
            self.tally.passed_over.add(true);
            return Ok(());
        };
        self.start_page(outbox)?;
        let result = self.capture(input, &capture, outbox);
        let url = capture.url.as_deref().unwrap_or("no URL");
        report(&format_args!("{place}: {url:.200}"), result, outbox)
    }

    fn capture(
        &self,
        input: &Input,
        capture: &Capture<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Remarks> {
        // A large body is not even unpacked before its turn.
        let payload = capture.payload(self.crawl.max_unpacked.min(LARGE as u64)).or_else(|_| {
            (self.wait_for_turn)();
            capture.payload(self.crawl.max_unpacked)
        })?;
        let encoding = self.encoding(capture.is_xhtml).transport(&capture.content_type);
        let start = &payload.bytes[..payload.bytes.len().min(sniff::SAMPLE)];
        sniff::refuse_wide(start, &encoding)?;
        // Any crawl has some that their server took for pages, and the archive is sound all the same.
        if sniff::refuse_binary(start, &encoding).is_err() {
            self.tally.passed_over.add(true);
            let warnings = vec!["it was served as a page, but is binary data".into()];
            return Ok(Remarks { warnings, ..Remarks::default() });
        }
        let truncated = capture.truncated.as_deref().or(payload.is_cut.then_some("short"));
        let record = [
            ("warc_record_id", capture.id.as_deref()),
            ("warc_date", capture.date.as_deref()),
            ("warc_truncated", truncated),
        ];
        let url = capture.url.as_deref().filter(|url| url.len() <= MAX_ADDRESS);
        let address = self.address(capture.url.as_deref());
        let warning = address.as_ref().err().map(|error| format!("{error}, so URLs stay relative"));
        let page = Page::new(Source::Bytes(payload.bytes), encoding, address.unwrap_or_default());
        let mut remarks =
            self.page(page, Origin { file: &input.name(), url, record: &record }, sink)?;
        remarks.warnings.extend(warning);
        remarks.warnings.extend(payload.is_in_doubt.then(|| "its body's checksum is wrong".into()));
        self.tally.captures.add(true);
        self.tally.truncated.add(truncated.is_some());
        Ok(remarks)
    }

    fn batch(&self, input: &Input, batch: &Batch, outbox: &mut Outbox<'_>) -> io::Result<()> {
        let Crawl { holds: Holds::Records(flags), answer, encoding, .. } = self.crawl else {
            return Ok(());
        };
        let mut converter = Converter::new(flags, answer.fields());
        batch.lines().try_for_each(|line| {
            self.bound().wait_if_large(line.bytes.len());
            let result = converter.convert(line, outbox, &|html, url, result| {
                let source = Source::Bytes(html.as_bytes().into());
                let page = Page::new(source, encoding.clone(), self.address(url)?);
                self.page(page, Origin::default(), result)
            })?;
            report(&format_args!("{input}: line {}", line.number), result, outbox)
        })
    }

    fn bound(&self) -> Bound<'_> {
        Bound { max_len: self.crawl.max_unpacked, wait_for_turn: self.wait_for_turn }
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
    fn page<'p>(
        &'p self,
        mut page: Page<'p>,
        origin: Origin<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Remarks> {
        let Crawl { holds, form, answer, max_unpacked, .. } = *self.crawl;
        if let Source::Bytes(bytes) = &page.source {
            if bytes.len() as u64 > max_unpacked {
                return Err(too_large(max_unpacked).into());
            }
            page.bound = Some(self.bound());
        }
        page.watcher = (!matches!(holds, Holds::Text) && !page.is_xhtml).then(Watcher::default);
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
