//! `tagstream check`.

mod diagnostic;

use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;
use tagstream::LineIndex;
use tagstream::check::{Checker, Code, ParseError};
use tagstream::stream::StreamOptions;

use crate::Result;
use crate::crawl::{Crawl, counted};
use crate::flags::{Context, Json, Pages, StreamLimits, TreeLimits};
use crate::output::{Answer, Output};

const MAX_SHOWN: usize = 100;
const MAX_SHOWN_AS_JSON: usize = 10_000;
const CHUNK: usize = 64 * 1024;

#[derive(clap::Args)]
pub struct Check {
    /// Leave out the errors with these codes, such as missing-doctype
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    ignore: Vec<Code>,
    /// The most errors to print for one file; the rest are counted [default: 100, or 10000 as JSON]
    #[arg(long, value_name = "N")]
    max_errors: Option<usize>,
    #[command(flatten)]
    context: Context,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    stream_limits: StreamLimits,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    pages: Pages,
}

fn code(name: &str) -> Result<Code> {
    Code::from_name(name.trim()).ok_or_else(|| {
        let like = Vec::from_iter(Code::all().map(Code::name).filter(|code| code.contains(name)));
        match *like {
            [] => "no error has this code; a report shows each error's in brackets".into(),
            _ => format!("no error has this code; similar ones are {}", like.join(", ")).into(),
        }
    })
}

/// The first few errors of a page, and how many it has.
#[derive(Default)]
struct Findings {
    shown: Vec<ParseError>,
    count: u64,
}

impl Check {
    pub fn run(&self) -> Result<ExitCode> {
        let [errors, files] = [const { AtomicU64::new(0) }; 2];
        let options = self.context.stream(&self.stream_limits, &self.limits.nodes);
        let crawl =
            Crawl::of_pages(&self.pages)?.json(self.json.is_on).answer(Answer::list("errors"));
        let exit_code = crawl.styled(!self.json.is_on).run(|page, out| {
            let options = options.clone().xhtml(page.is_xhtml);
            let html = page.read_whole(self.limits.max_input)?;
            let mut findings = Findings::default();
            // What was found before a limit is worth having.
            let result = self.find(&html, options, &mut findings);
            errors.fetch_add(findings.count, Relaxed);
            files.fetch_add(findings.count.min(1), Relaxed);
            print(&html, findings, out)?;
            result
        })?;
        let (errors, files) = (errors.into_inner(), files.into_inner());
        if errors == 0 {
            return Ok(exit_code);
        }
        if !self.json.is_on {
            let count = format!("found {} in {}", counted(errors, "error"), counted(files, "file"));
            // The exit code is 1 whether or not this can be written.
            let _ = writeln!(anstream::stdout(), "{}", diagnostic::summary(&count));
        }
        Ok(ExitCode::FAILURE)
    }

    fn find(&self, html: &str, options: StreamOptions, findings: &mut Findings) -> Result<()> {
        let default = if self.json.is_on { MAX_SHOWN_AS_JSON } else { MAX_SHOWN };
        let max_shown = self.max_errors.unwrap_or(default);
        let mut checker = Checker::with_options(options);
        for chunk in html.as_bytes().chunks(CHUNK).map(Some).chain([None]) {
            match chunk {
                Some(chunk) => checker.feed(chunk)?,
                None => checker.close(),
            }
            while let Some(error) = checker.next_error()? {
                if !self.ignore.contains(&error.code()) {
                    findings.count += 1;
                    findings.shown.extend((findings.shown.len() < max_shown).then_some(error));
                }
            }
        }
        Ok(())
    }
}

fn print(html: &str, mut findings: Findings, out: &mut Output<'_>) -> io::Result<()> {
    if findings.count == 0 {
        return Ok(());
    }
    let lines = LineIndex::new(html);
    findings.shown.sort_by_key(|error| error.span().start);
    for error in &findings.shown {
        if out.is_json() {
            out.object(&Line::new(error, &lines))?;
        } else {
            writeln!(out, "{}\n", diagnostic::render(error, out.name(), html, &lines))?;
        }
    }
    let rest = findings.count - findings.shown.len() as u64;
    if rest > 0 {
        let note =
            format!("{} not shown; --max-errors raises the limit", counted(rest, "more error"));
        if out.is_json() {
            out.remarks.warnings.push(note);
        } else {
            writeln!(out, "{}\n", diagnostic::note(out.name(), &note))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Line<'a> {
    code: &'static str,
    #[serde(flatten)]
    mark: Mark<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<Mark<'a>>,
}

#[derive(Serialize)]
struct Mark<'a> {
    message: String,
    line: u64,
    column: u64,
    span: [u64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    element: Option<&'a str>,
}

impl<'a> Line<'a> {
    fn new(error: &'a ParseError, lines: &LineIndex<'_>) -> Self {
        let mark = |message, Range::<u64> { start, end }, element| {
            let at = lines.position(start as usize).unwrap_or_default();
            Mark { message, line: at.line(), column: at.column(), span: [start, end], element }
        };
        let related = error.related_span().zip(error.related_message());
        Self {
            code: error.code().name(),
            mark: mark(error.to_string(), error.span(), error.element()),
            related: related.map(|(span, text)| mark(text.into(), span, error.related_element())),
        }
    }
}
