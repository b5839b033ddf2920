//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use tagstream::sanitize::{Policy, Removal};
use tagstream::tree::Namespace;
use tagstream::{Dialect, Options, tree};

/// Reads HTML fast, and as a browser or Python would.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print a token a line
    Tokens(Tokens),
    /// Print the visible text
    Text(Stream),
    /// Print the URL of each link, one a line
    Links(Stream),
    /// Print the tree that a browser builds
    Tree(Tree),
    /// Print the HTML with only what a policy allows
    Sanitize(Box<Sanitize>),
    /// Print the encoding's name, a tab, and what decided it
    Encoding(Pages),
    /// Escape text for HTML
    Escape(Escape),
    /// Replace character references with their characters
    Unescape(Unescape),
}

#[derive(clap::Args)]
pub struct Files {
    /// Files to read, each as a document of its own; standard input if none, or for -
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Read in this encoding, whatever the input says
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,
}

#[derive(clap::Args)]
pub struct Pages {
    #[command(flatten)]
    pub files: Files,
    /// The charset that the page was served with: a label or a whole Content-Type
    #[arg(long, value_name = "LABEL")]
    pub transport: Option<String>,
}

#[derive(clap::Args)]
pub struct Stream {
    #[command(flatten)]
    pub pages: Pages,
    /// The most bytes to hold for one unfinished tag or comment [default: 64 MiB]
    #[arg(long, value_name = "BYTES")]
    max_held: Option<usize>,
}

impl Stream {
    pub fn options(&self, dialect: Dialect) -> Options {
        self.max_held.into_iter().fold(Options::new().dialect(dialect), Options::max_held)
    }
}

#[derive(clap::Args)]
pub struct Tokens {
    /// Print JSON objects, with spans, lines and columns
    #[arg(long)]
    pub json: bool,
    /// Whose rules to follow
    #[arg(long, value_enum, default_value = "python", ignore_case = true)]
    dialect: DialectName,
    /// Make each character reference a token of its own
    #[arg(long)]
    keep_charrefs: bool,
    /// Read noscript as raw text
    #[arg(long)]
    scripting: bool,
    /// Feed the tokenizer at most N bytes at a time
    #[arg(long, value_name = "N")]
    pub chunk_size: Option<NonZeroUsize>,
    #[command(flatten)]
    pub stream: Stream,
}

#[derive(Clone, Copy, ValueEnum)]
enum DialectName {
    Python,
    Whatwg,
}

impl Tokens {
    pub fn options(&self) -> Options {
        let dialect = match self.dialect {
            DialectName::Python => Dialect::Python,
            DialectName::Whatwg => Dialect::Whatwg,
        };
        self.stream.options(dialect).convert_charrefs(!self.keep_charrefs).scripting(self.scripting)
    }
}

#[derive(clap::Args)]
pub struct Tree {
    /// What to print
    #[arg(long, value_enum, default_value = "dump", ignore_case = true)]
    pub format: Format,
    /// Parse a fragment inside this element, such as td, "svg path" or "math mi"
    #[arg(long, value_name = "ELEMENT", value_parser = context)]
    context: Option<(Namespace, String)>,
    /// Read noscript as raw text
    #[arg(long)]
    scripting: bool,
    /// The most nodes to build for each byte of input [default: 1]
    #[arg(long, value_name = "NODES")]
    node_budget: Option<f64>,
    #[command(flatten)]
    pub pages: Pages,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// The format of the html5lib tests
    Dump,
    /// The standard's serialization
    Html,
    /// An event a line
    Events,
}

fn context(value: &str) -> Result<(Namespace, String), &'static str> {
    match *value.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>() {
        [name] => Ok((Namespace::Html, name.to_owned())),
        ["svg", name] => Ok((Namespace::Svg, name.to_owned())),
        ["math", name] => Ok((Namespace::MathMl, name.to_owned())),
        _ => Err("expected an element's name, alone or after \"svg \" or \"math \""),
    }
}

impl Tree {
    pub fn options(&self) -> tree::Options {
        let options =
            self.node_budget.into_iter().fold(tree::Options::new(), tree::Options::node_budget);
        let options = self
            .context
            .iter()
            .fold(options, |options, (namespace, name)| options.context(*namespace, name));
        options.scripting(self.scripting)
    }
}

#[derive(clap::Args)]
pub struct Sanitize {
    /// Start from no tags and attributes, not from the default lists
    #[arg(long)]
    text_only: bool,
    /// Keep these elements
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    allow_tags: Vec<String>,
    /// Remove these elements' tags, and keep their content
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    unwrap_tags: Vec<String>,
    /// Remove these elements with their content
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    drop_tags: Vec<String>,
    /// Show these elements' tags as text
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    escape_tags: Vec<String>,
    /// What becomes of elements that no rule names
    #[arg(long, value_enum, default_value = "unwrap", value_name = "HOW", ignore_case = true)]
    other_tags: How,
    /// Keep these attributes: class on all elements, a:target on one, data-* by prefix
    #[arg(long, value_name = "ATTRIBUTES", value_delimiter = ',')]
    allow_attributes: Vec<String>,
    /// Remove these attributes everywhere
    #[arg(long, value_name = "ATTRIBUTES", value_delimiter = ',')]
    remove_attributes: Vec<String>,
    /// Allow only these URL schemes [default: http,https, and mailto,tel for links]
    #[arg(long, value_name = "SCHEMES", value_delimiter = ',')]
    url_schemes: Option<Vec<String>>,
    /// Remove relative URLs, //host ones included
    #[arg(long)]
    no_relative_urls: bool,
    /// Give every link this rel
    #[arg(long, value_name = "REL")]
    link_rel: Option<String>,
    /// Keep comments
    #[arg(long)]
    keep_comments: bool,
    /// Read and print a whole document, not a fragment
    #[arg(long)]
    document: bool,
    /// The most nodes to build for each byte of input [default: 1]
    #[arg(long, value_name = "NODES")]
    node_budget: Option<f64>,
    #[command(flatten)]
    pub pages: Pages,
}

#[derive(Clone, Copy, ValueEnum)]
enum How {
    Unwrap,
    Drop,
    Escape,
}

impl Sanitize {
    pub fn policy(&self) -> Policy {
        let preset = if self.text_only { Policy::text_only() } else { Policy::new() };
        let mut policy = preset
            .allow_tags(&self.allow_tags)
            .remove_tags(Removal::Unwrap, &self.unwrap_tags)
            .remove_tags(Removal::Drop, &self.drop_tags)
            .remove_tags(Removal::Escape, &self.escape_tags)
            .other_tags(match self.other_tags {
                How::Unwrap => Removal::Unwrap,
                How::Drop => Removal::Drop,
                How::Escape => Removal::Escape,
            })
            .remove_attributes(&self.remove_attributes)
            .relative_urls(!self.no_relative_urls)
            .comments(self.keep_comments)
            .whole_document(self.document);
        for attribute in &self.allow_attributes {
            policy = match (attribute.split_once(':'), attribute.strip_suffix('*')) {
                (Some((tag, name)), _) => policy.allow_tag_attributes(tag, [name]),
                (None, Some(prefix)) => policy.allow_attribute_prefixes([prefix]),
                (None, None) => policy.allow_attributes([attribute]),
            };
        }
        policy = self.url_schemes.iter().fold(policy, Policy::url_schemes);
        policy = self.link_rel.as_deref().into_iter().fold(policy, Policy::link_rel);
        self.node_budget.into_iter().fold(policy, Policy::node_budget)
    }
}

#[derive(clap::Args)]
pub struct Escape {
    /// Leave quotes alone, for text between tags
    #[arg(long)]
    pub no_quotes: bool,
    #[command(flatten)]
    pub files: Files,
}

#[derive(clap::Args)]
pub struct Unescape {
    /// Follow the rules for attribute values, which leave ?a=1&copy=2 alone
    #[arg(long)]
    pub attribute: bool,
    #[command(flatten)]
    pub files: Files,
}
