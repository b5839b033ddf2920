//! The command's time over the library's for the same job, on each kind of input.
//!
//! `cargo bench --features cli --bench command -- FOLDER [--only=WORDS] [--beside=PROGRAM]`
//!
//! `--only` keeps the rows and columns whose name has each of its words, such as `text,usual,records`.
//! With `--beside`, the figures say how many times as fast the command is as another build of it.

#[allow(dead_code, reason = "its race takes medians, and a process is better timed by its best")]
mod support;

use std::fmt::Write as _;
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use sha1::{Digest, Sha1};
use tagstream::extract::{self, BaseUrl, Part};
use tagstream::rewrite::Rewriter;
use tagstream::select::Selector;
use tagstream::tree::{self, Document};
use tagstream::{Dialect, Options, encoding};

const ADDRESS: &str = "https://example.org/a/b";
const ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Files,
    Gbk,
    Records,
    Warc,
    Gzip,
}

const FORMS: [(Form, &str); 5] = [
    (Form::Files, "files"),
    (Form::Gbk, "GBK"),
    (Form::Records, "records"),
    (Form::Warc, "WARC"),
    (Form::Gzip, "gzipped"),
];

/// A page, and what the library's caller would have at hand for it.
struct Page<'a> {
    bytes: &'a [u8],
    encoding: &'a encoding::Options,
    address: Option<&'a BaseUrl>,
    links: &'a Selector,
}

impl Page<'_> {
    fn text<T>(&self, job: impl FnOnce(&str) -> T) {
        black_box(job(self.encoding.decode(self.bytes).text()));
    }

    fn tree<T>(&self, job: impl FnOnce(&Document<'_>) -> T) {
        self.text(|html| job(&tree::parse(html).unwrap()));
    }

    fn part<T>(&self, job: impl FnOnce(Part<'_>) -> T) {
        let address = self.address.cloned().into_iter();
        self.tree(|document| job(address.fold(Part::of(document), Part::base_url)));
    }
}

/// A command line, whether it takes `--records`, and the library's calls for the same result.
type Job = (&'static str, bool, fn(&Page<'_>));

const JOBS: [Job; 18] = [
    ("text", true, |page| page.text(extract::text)),
    ("text --json", false, |page| {
        page.text(|html| serde_json::to_string(&extract::text(html).unwrap()))
    }),
    ("text --main", true, |page| page.tree(|tree| extract::main_content(tree).visible_text())),
    ("markdown", true, |page| page.part(|part| part.to_markdown())),
    ("links", true, |page| match page.address {
        Some(_) => page.part(|part| part.links()),
        None => page.text(|html| {
            let tokens = Options::new().dialect(Dialect::Whatwg).tokenize(html);
            lines(tokens.filter_map(extract::link))
        }),
    }),
    ("tables", true, |page| {
        page.part(|part| lines(part.tables().unwrap().iter().map(|it| it.to_csv())))
    }),
    ("extract", true, |page| {
        page.tree(|tree| {
            let part = page.address.cloned().into_iter().fold(Part::of(tree), Part::base_url);
            let metadata = extract::metadata(tree, page.address).into_json();
            let fields = (tree.title(), part.visible_text(), part.to_markdown(), part.links());
            (metadata, serde_json::to_string(&(fields, part.tables().unwrap())))
        })
    }),
    ("select a[href]", true, |page| page.part(|part| part.select(page.links).to_html())),
    ("rewrite --set-attr a[href] rel ugc", false, |page| {
        let (links, options) = (std::slice::from_ref(page.links), Default::default());
        let mut rewriter = Rewriter::with_options(links, options, page.encoding.clone()).unwrap();
        rewriter.pipe(page.bytes, Vec::new(), |link| link.set_attr("rel", "ugc")).unwrap();
    }),
    ("sanitize", true, |page| page.text(tagstream::sanitize::sanitize)),
    ("check --max-errors=0", false, |page| {
        page.text(|html| tagstream::check::document(html).map(drop))
    }),
    ("tokens", false, |page| page.text(|html| lines(tagstream::tokenize(html)))),
    ("tokens --json", false, |page| {
        page.text(|html| {
            let mut json = Vec::new();
            tagstream::tokenize(html).for_each(|it| serde_json::to_writer(&mut json, &it).unwrap());
            json
        })
    }),
    ("tree", false, |page| page.tree(|tree| write!(Discard, "{}", tree.root().dump()))),
    ("tree --format html", false, |page| page.tree(|tree| tree.to_html_with_doctype())),
    ("tree --format events", false, |page| page.tree(|tree| lines(tree.events()))),
    ("escape", false, |page| page.text(|text| tagstream::escape(text).len())),
    ("unescape", false, |page| page.text(|text| tagstream::unescape(text).len())),
];

/// Unlike `io::sink`, it has what is written formatted.
struct Discard;

impl std::fmt::Write for Discard {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        black_box(text);
        Ok(())
    }
}

fn lines(items: impl Iterator<Item: std::fmt::Display>) -> String {
    let mut lines = String::new();
    items.for_each(|item| writeln!(lines, "{item}").unwrap());
    lines
}

/// Pages as they are stored in one form.
struct Stored {
    form: Form,
    paths: Vec<PathBuf>,
    /// The lengths of each WARC record's headers and of its page.
    layout: Vec<(usize, usize)>,
}

impl Stored {
    fn new(form: Form, pages: &[String], folder: &Path) -> io::Result<Self> {
        let (mut files, mut all, mut layout) = (Vec::new(), Vec::new(), Vec::new());
        for page in pages {
            match form {
                Form::Files => files.push(page.as_bytes().to_vec()),
                Form::Gbk => files.push(encoding_rs::GBK.encode(page).0.into()),
                Form::Records => writeln!(all, "{}", serde_json::json!({"id": 1, "html": page}))?,
                Form::Warc | Form::Gzip => {
                    let record = record(page);
                    layout.push((record.len() - page.len() - 4, page.len()));
                    let level = Compression::default();
                    match form {
                        Form::Gzip => {
                            GzEncoder::new(&mut all, level).write_all(record.as_bytes())?
                        }
                        _ => all.extend_from_slice(record.as_bytes()),
                    }
                }
            }
        }
        files.extend(Some(all).filter(|all| !all.is_empty()));
        fs::create_dir_all(folder)?;
        let paths = Vec::from_iter((0..files.len()).map(|index| folder.join(index.to_string())));
        paths.iter().zip(files).try_for_each(|(path, bytes)| fs::write(path, bytes))?;
        Ok(Self { form, paths, layout })
    }

    /// Does `job` on each page, after the least that any program must do to get at it.
    fn run_library(&self, job: fn(&Page<'_>), is_text: bool) {
        let (address, links) = (ADDRESS.parse().unwrap(), "a[href]".parse().unwrap());
        let encoding = match self.form {
            Form::Gbk => encoding::Options::new().transport("gbk"),
            Form::Files if !is_text => encoding::Options::new(),
            _ => encoding::Options::new().transport("utf-8"),
        };
        let address = Some(&address).filter(|_| !self.layout.is_empty());
        let job = |bytes: &[u8]| job(&Page { bytes, encoding: &encoding, address, links: &links });
        let mut bytes = Vec::new();
        for path in &self.paths {
            if matches!(self.form, Form::Files | Form::Gbk) {
                job(&fs::read(path).unwrap());
                continue;
            }
            let mut file = io::BufReader::with_capacity(64 << 10, fs::File::open(path).unwrap());
            let mut read = |source: &mut dyn Read, head: usize, len: usize| {
                bytes.resize(head + len + 4, 0);
                source.read_exact(&mut bytes).unwrap();
                job(&bytes[head..head + len]);
            };
            match self.form {
                Form::Records => io::BufRead::lines(file).for_each(|line| {
                    let record: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
                    job(record["html"].as_str().unwrap().as_bytes());
                }),
                Form::Warc => {
                    self.layout.iter().for_each(|&(head, len)| read(&mut file, head, len))
                }
                _ => {
                    let mut file = flate2::bufread::MultiGzDecoder::new(file);
                    self.layout.iter().for_each(|&(head, len)| read(&mut file, head, len));
                }
            }
        }
    }

    fn run_command(&self, program: &str, line: &str, is_text: bool) {
        let mut command = Command::new(program);
        command.args(line.split(' ')).args(&self.paths).args((!is_text).then_some("--jobs=1"));
        command.args(match self.form {
            Form::Gbk => Some("--encoding=gbk"),
            Form::Records => Some("--records=html"),
            _ => None,
        });
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        assert!(status.success() || line.starts_with("check"), "{line}: {status}");
    }
}

fn record(page: &str) -> String {
    let block = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{page}");
    format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:x>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n\
         WARC-Target-URI: {ADDRESS}\r\nWARC-Block-Digest: sha1:{}\r\n\
         Content-Type: application/http; msgtype=response\r\nContent-Length: {}\r\n\r\n{block}\r\n\r\n",
        data_encoding::BASE32.encode(&Sha1::digest(&block)),
        block.len()
    )
}

/// The best time of `second` over the best of `first`, which take turns, and that of `first`.
fn race(first: impl Fn(), second: impl Fn()) -> (f64, f64) {
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for (best, side) in best.iter_mut().zip([&first as &dyn Fn(), &second]) {
            let start = Instant::now();
            side();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    (best[1] / best[0], best[0])
}

fn main() -> io::Result<()> {
    let flag = |name| env::args().find_map(|it| it.strip_prefix(name).map(String::from));
    let (only, beside) = (flag("--only=").unwrap_or_default(), flag("--beside="));
    let usual = support::pages();
    let paragraphs = usual.iter().flat_map(|page| page.match_indices("<p").map(|it| &page[it.0..]));
    let tiny = Vec::from_iter(paragraphs.take(5000).map(|it| it.chars().take(500).collect()));
    let sets = [("tiny", tiny), ("huge", vec![usual.concat()]), ("usual", usual)];

    let scratch = tempfile::tempdir()?;
    for (size, pages) in &sets {
        let is_wanted =
            |line, form| only.split(',').all(|it| format!("{size} {form} {line}").contains(it));
        let forms = FORMS.iter().filter(|(_, form)| JOBS.iter().any(|job| is_wanted(job.0, form)));
        let stored =
            |(form, name): &(_, &str)| Stored::new(*form, pages, &scratch.path().join(name));
        let inputs = forms.clone().map(stored).collect::<io::Result<Vec<_>>>()?;
        let names = Vec::from_iter(forms.map(|(_, name)| *name));
        if !names.is_empty() {
            println!("\n| {size} pages | MB/s | {} |", names.join(" | "));
            println!("|---|{}", "--:|".repeat(names.len() + 1));
        }
        for (line, takes_records, job) in JOBS {
            if !FORMS.iter().any(|(_, form)| names.contains(form) && is_wanted(line, form)) {
                continue;
            }
            let (is_text, mut speed, mut row) = (line.ends_with("escape"), None, String::new());
            for input in &inputs {
                if input.form == Form::Records && !takes_records
                    || is_text && !input.layout.is_empty()
                {
                    row += " |";
                    continue;
                }
                let ours = || input.run_command(env!("CARGO_BIN_EXE_tagstream"), line, is_text);
                let (ratio, seconds) = match &beside {
                    Some(other) => race(ours, || input.run_command(other, line, is_text)),
                    None => race(ours, || input.run_library(job, is_text)),
                };
                speed.get_or_insert(
                    pages.iter().map(String::len).sum::<usize>() as f64 / seconds / 1e6,
                );
                row += &format!(" {:.2} |", if beside.is_some() { ratio } else { 1.0 / ratio });
            }
            speed.into_iter().for_each(|speed| println!("| `{line}` | {speed:.0} |{row}"));
        }
    }
    Ok(())
}
