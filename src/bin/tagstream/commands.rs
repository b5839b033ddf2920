//! Each command: a call into the library, between an input and the output.

use std::borrow::Cow;
use std::error::Error;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use tagstream::encoding::Detection;
use tagstream::io::Reader;
use tagstream::sanitize::Plan;
use tagstream::{Dialect, Options, Position, State, Token, extract, tree};

use crate::args::{Command, Format};
use crate::input::Input;
use crate::json;
use crate::output::{Output, report};

pub enum Failure {
    /// One input failed, and the others can still be read.
    Input(Box<dyn Error>),
    Output(io::Error),
}

fn input_failed(error: impl Into<Box<dyn Error>>) -> Failure {
    Failure::Input(error.into())
}

type Convert = fn(&str) -> Cow<'_, str>;

/// A command with its flags checked and compiled.
pub enum Job {
    Tokens { options: Options, json: bool, chunk_size: Option<NonZeroUsize> },
    Text(Options),
    Links(Options),
    Tree(tree::Options, Format),
    Sanitize(Box<Plan>),
    Encoding,
    Convert(Convert, State),
}

impl Job {
    pub fn new(command: Command) -> Result<(Self, Vec<Input>), Box<dyn Error>> {
        Ok(match command {
            Command::Tokens(args) => (
                Self::Tokens {
                    options: args.options(),
                    json: args.json,
                    chunk_size: args.chunk_size,
                },
                Input::pages(args.stream.pages)?,
            ),
            Command::Text(args) => (
                Self::Text(args.options(Dialect::Whatwg).eager_text(true)),
                Input::pages(args.pages)?,
            ),
            Command::Links(args) => (
                Self::Links(args.options(Dialect::Whatwg).eager_text(true)),
                Input::pages(args.pages)?,
            ),
            Command::Tree(args) => {
                (Self::Tree(args.options(), args.format), Input::pages(args.pages)?)
            }
            Command::Sanitize(args) => {
                (Self::Sanitize(Box::new(args.policy().build()?)), Input::pages(args.pages)?)
            }
            Command::Encoding(pages) => (Self::Encoding, Input::pages(pages)?),
            Command::Escape(args) => {
                let convert =
                    if args.no_quotes { tagstream::escape_text } else { tagstream::escape };
                (Self::Convert(convert, State::Plaintext), Input::texts(args.files)?)
            }
            Command::Unescape(args) => {
                let convert = if args.attribute {
                    tagstream::unescape_attribute
                } else {
                    tagstream::unescape
                };
                (Self::Convert(convert, State::Rcdata), Input::texts(args.files)?)
            }
        })
    }

    pub fn run(&self, input: &Input, out: &mut Output) -> Result<(), Failure> {
        let malformed = match self {
            Self::Tokens { options, json, chunk_size } => {
                tokens(input, options, *json, *chunk_size, out)?
            }
            Self::Text(options) => text(input, options, out)?,
            Self::Links(options) => stream(input, options, None, out, |token, out| {
                extract::link(token).map_or(Ok(()), |url| writeln!(out, "{url}"))
            })?,
            Self::Tree(options, format) => whole(input, |html| {
                let document = options.parse(html).map_err(input_failed)?;
                print_tree(&document, *format, out).map_err(Failure::Output)
            })?,
            Self::Sanitize(plan) => whole(input, |html| {
                let clean = plan.sanitize(html).map_err(input_failed)?;
                out.write_all(clean.as_bytes())
                    .and_then(|()| out.end_on_terminal())
                    .map_err(Failure::Output)
            })?,
            Self::Encoding => return encoding(input, out),
            Self::Convert(convert, state) => return convert_text(input, *convert, *state, out),
        };
        if let Some(detection) = malformed {
            out.flush().map_err(Failure::Output)?;
            report(&format_args!("{input}: warning: {}", malformed_message(detection)));
        }
        Ok(())
    }
}

/// The encoding, if the input had bytes that are malformed in it.
type Malformed = Option<Detection>;

fn malformed_message(detection: Detection) -> String {
    format!(
        "bytes that are not valid {} became U+FFFD; --encoding names another encoding",
        detection.name()
    )
}

fn stream(
    input: &Input,
    options: &Options,
    chunk_size: Option<NonZeroUsize>,
    out: &mut Output,
    mut print: impl FnMut(Token<'_>, &mut Output) -> io::Result<()>,
) -> Result<Malformed, Failure> {
    let source = input.open(chunk_size).map_err(input_failed)?;
    let mut reader = Reader::with_options(source, options.clone(), input.encoding.clone());
    while let Some(mut tokens) = reader.next_chunk().map_err(input_failed)? {
        // A flush a chunk keeps a pipeline moving when the input is slow.
        tokens
            .try_for_each(|token| print(token, out))
            .and_then(|()| out.flush())
            .map_err(Failure::Output)?;
    }
    Ok(reader.detection().filter(|_| reader.is_malformed()))
}

fn whole(
    input: &Input,
    print: impl FnOnce(&str) -> Result<(), Failure>,
) -> Result<Malformed, Failure> {
    let mut bytes = Vec::new();
    input.open(None).and_then(|mut source| source.read_to_end(&mut bytes)).map_err(input_failed)?;
    let page = input.encoding.decode(&bytes);
    print(page.text())?;
    Ok(page.is_malformed().then(|| page.detection()))
}

fn tokens(
    input: &Input,
    options: &Options,
    json: bool,
    chunk_size: Option<NonZeroUsize>,
    out: &mut Output,
) -> Result<Malformed, Failure> {
    let mut position = Position::new();
    stream(input, options, chunk_size, out, |token, out| {
        if !json {
            return writeln!(out, "{token}");
        }
        let start = position;
        position.advance(token.raw());
        json::write_line(out, token, start)
    })
}

fn text(input: &Input, options: &Options, out: &mut Output) -> Result<Malformed, Failure> {
    let (mut extractor, mut piece, mut is_mid_line) = (extract::Text::new(), String::new(), false);
    let result = stream(input, options, None, out, |token, out| {
        piece.clear();
        extractor.push(token, &mut piece);
        is_mid_line = piece.bytes().last().map_or(is_mid_line, |last| last != b'\n');
        out.write_all(piece.as_bytes())
    });
    if is_mid_line {
        writeln!(out).map_err(Failure::Output)?;
    }
    result
}

fn print_tree(document: &tree::Document<'_>, format: Format, out: &mut Output) -> io::Result<()> {
    match format {
        Format::Dump => write!(out, "{}", document.root().dump()),
        Format::Html => document.write_html(&mut *out).and_then(|()| out.end_on_terminal()),
        Format::Events => document.events().try_for_each(|event| writeln!(out, "{event}")),
    }
}

/// Reads only until the encoding is known.
fn encoding(input: &Input, out: &mut Output) -> Result<(), Failure> {
    let options = Options::new().initial_state(State::Plaintext).eager_text(true);
    let mut reader = Reader::with_options(
        input.open(None).map_err(input_failed)?,
        options,
        input.encoding.clone(),
    );
    while reader.detection().is_none()
        && let Some(tokens) = reader.next_chunk().map_err(input_failed)?
    {
        tokens.for_each(drop);
    }
    let print = |found: Detection| writeln!(out, "{}\t{}", found.name(), found.source());
    reader.detection().map_or(Ok(()), print).map_err(Failure::Output)
}

/// In a `state` that no end tag ends, the tokenizer just cuts text where it is safe to convert.
fn convert_text(
    input: &Input,
    convert: Convert,
    state: State,
    out: &mut Output,
) -> Result<(), Failure> {
    let options = Options::new().initial_state(state).eager_text(true);
    let malformed = stream(input, &options, None, out, |piece, out| {
        out.write_all(convert(&String::from_utf8_lossy(piece.raw())).as_bytes())
    })?;
    malformed.map_or(Ok(()), |detection| Err(input_failed(malformed_message(detection))))
}
