//! The flags that several subcommands take.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use tagstream::extract::BaseUrl;
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Namespace};
use tagstream::{Options, encoding};

use crate::Result;

// Clap would show doc comments on these structs as the description of each command that has them.

#[derive(clap::Args)]
pub struct Files {
    /// Files to read, each as a document of its own; standard input if none, or for -
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Read in this encoding, whatever the input says
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// Refuse a page that is compressed or in an archive, record or mail, and is longer than this [default: 64 MiB]
    #[arg(long, value_name = "BYTES", default_value_t = 64 << 20, hide_default_value = true)]
    pub max_unpacked: u64,
}

impl Files {
    pub fn encoding(&self, transport: &str) -> Result<encoding::Options> {
        let options = encoding::Options::new().transport(transport);
        Ok(self.encoding.iter().try_fold(options, |options, label| options.encoding(label))?)
    }
}

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help(
    "Pages or WARC archives, compressed or not, or directories to search for them; standard input if none, or for -"
)))]
pub struct Pages {
    #[command(flatten)]
    pub files: Files,
    /// The charset that the page was served with: a label or a whole Content-Type
    #[arg(long, value_name = "LABEL")]
    transport: Option<String>,
    /// Read as XHTML, in which /> closes any element and CDATA is text [default: for .xhtml files, and
    /// for --transport application/xhtml+xml]
    #[arg(long)]
    xhtml: bool,
    /// How many pages to work on at once [default: one for each core; at most four for each]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

impl Pages {
    pub fn encoding(&self) -> Result<encoding::Options> {
        Ok(self.files.encoding(self.transport.as_deref().unwrap_or_default())?.xhtml(self.xhtml))
    }
}

#[derive(clap::Args)]
pub struct Json {
    /// Print a JSON object a line, each with the file that it is from
    #[arg(id = "json", long)]
    pub is_on: bool,
}

#[derive(clap::Args)]
pub struct Records {
    /// Read JSON Lines with HTML in this field, and print each record with its result
    #[arg(id = "records", long, value_name = "FIELD", conflicts_with_all = ["encoding", "transport"])]
    pub field: Option<String>,
    /// The field of each record that gets the result
    #[arg(long, value_name = "FIELD", requires = "records")]
    pub into: Option<String>,
    /// The field of each record that has the page's address, to resolve URLs against
    #[arg(long, value_name = "FIELD", requires = "records")]
    pub url_field: Option<String>,
}

#[derive(clap::Args)]
pub struct Base {
    /// The page's address, to resolve URLs against; for a directory, the address of that directory
    #[arg(id = "base", long, value_name = "URL")]
    pub url: Option<BaseUrl>,
}

// Pages that may be records, may have an address, and may be answered in JSON.
#[derive(clap::Args)]
pub struct Corpus {
    #[command(flatten)]
    pub base: Base,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub records: Records,
    #[command(flatten)]
    pub pages: Pages,
}

#[derive(clap::Args)]
pub struct OutDir {
    /// Write a file for each page under this directory, at the same relative path
    #[arg(id = "out-dir", long, value_name = "DIR")]
    pub path: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Scripting {
    /// Read noscript as raw text, as a browser that runs scripts does
    #[arg(id = "scripting", long)]
    pub is_on: bool,
}

#[derive(clap::Args)]
pub struct Context {
    /// Parse a fragment inside this element, such as td, "svg path" or "math mi"
    #[arg(id = "context", long, value_name = "ELEMENT", value_parser = context)]
    element: Option<(Namespace, String)>,
    #[command(flatten)]
    scripting: Scripting,
}

impl Context {
    pub fn tree(&self, options: tree::Options) -> tree::Options {
        let options = options.scripting(self.scripting.is_on);
        self.element.iter().fold(options, |it, (namespace, name)| it.context(*namespace, name))
    }

    pub fn stream(&self, limits: &StreamLimits, nodes: &NodeBudget) -> StreamOptions {
        let options = limits.options(&self.scripting, nodes);
        self.element.iter().fold(options, |it, (namespace, name)| it.context(*namespace, name))
    }
}

fn context(value: &str) -> Result<(Namespace, String)> {
    match *value.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>() {
        [name] => Ok((Namespace::Html, name.to_owned())),
        ["svg", name] => Ok((Namespace::Svg, name.to_owned())),
        ["math", name] => Ok((Namespace::MathMl, name.to_owned())),
        _ => Err("expected an element's name, alone or after \"svg \" or \"math \"".into()),
    }
}

#[derive(clap::Args)]
pub struct MaxHeld {
    /// The most bytes to hold for one unfinished tag, comment or match [default: 64 MiB]
    #[arg(id = "max-held", long, value_name = "BYTES")]
    pub bytes: Option<usize>,
}

impl MaxHeld {
    pub fn options(&self) -> Options {
        self.bytes.into_iter().fold(Options::new(), Options::max_held)
    }
}

#[derive(clap::Args)]
pub struct StreamLimits {
    #[command(flatten)]
    pub max_held: MaxHeld,
    /// How deep elements may nest on a stream [default: 10000]
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
}

impl StreamLimits {
    pub fn options(&self, scripting: &Scripting, nodes: &NodeBudget) -> StreamOptions {
        let options = StreamOptions::new().scripting(scripting.is_on);
        let options = self.max_depth.into_iter().fold(options, StreamOptions::max_depth);
        let options = self.max_held.bytes.into_iter().fold(options, StreamOptions::max_held);
        nodes.per_byte.into_iter().fold(options, StreamOptions::node_budget)
    }
}

#[derive(clap::Args)]
pub struct NodeBudget {
    /// The most nodes to make for each byte of input [default: 1]
    #[arg(id = "node-budget", long, value_name = "NODES", value_parser = budget)]
    #[arg(allow_negative_numbers = true)]
    pub per_byte: Option<f64>,
}

#[derive(clap::Args)]
pub struct TreeLimits {
    #[command(flatten)]
    pub nodes: NodeBudget,
    /// Refuse a page that is longer than this [default and most: under 4 GiB]
    #[arg(long, value_name = "BYTES", default_value_t = u32::MAX, hide_default_value = true)]
    pub max_input: u32,
}

impl TreeLimits {
    pub fn options(&self) -> tree::Options {
        self.nodes.per_byte.into_iter().fold(tree::Options::new(), tree::Options::node_budget)
    }
}

pub fn budget(value: &str) -> Result<f64> {
    let budget = value.parse().ok().filter(|&budget: &f64| budget >= 0.0);
    budget.ok_or_else(|| "expected a number from 0 up, such as 2.5".into())
}
