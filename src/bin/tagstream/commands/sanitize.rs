//! `tagstream sanitize`.

use std::process::ExitCode;

use tagstream::sanitize::{Policy, RemoteImages, Removal, UrlContext};

use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Base, OutDir, Pages, Records, TreeLimits, budget};
use crate::output::Answer;

#[derive(clap::Args)]
pub struct Sanitize {
    /// Start from no tags and attributes, not from the default lists
    #[arg(long)]
    text_only: bool,
    /// Start from the lists for rendered Markdown, or for mail
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true, conflicts_with = "text_only")]
    preset: Option<Preset>,
    /// Keep a static subset of SVG, enough for icons
    #[arg(long)]
    svg: bool,
    /// Keep presentation MathML
    #[arg(long)]
    mathml: bool,
    /// Keep what KaTeX renders
    #[arg(long)]
    katex: bool,
    /// Keep sandboxed frames from these hosts, such as video.example or *.example.com
    #[arg(long, value_name = "HOSTS", value_delimiter = ',')]
    frames: Option<Vec<String>>,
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
    /// Keep an attribute only with these values, as in input:type=checkbox,radio
    #[arg(long, value_name = "TAG:NAME=VALUES", value_parser = setting)]
    allow_values: Vec<Setting>,
    /// Keep only these classes: note on all elements, code:language-* on one and by prefix
    #[arg(long, value_name = "CLASSES", value_delimiter = ',')]
    allow_classes: Vec<String>,
    /// Keep style attributes, with only these properties
    #[arg(long, value_name = "PROPERTIES", value_delimiter = ',')]
    allow_css: Option<Vec<String>>,
    /// Keep an element only if it keeps this attribute, as in input:type
    #[arg(long, value_name = "TAG:NAME", value_delimiter = ',', value_parser = attribute)]
    require_attributes: Vec<Attribute>,
    /// Give every such element this attribute, as in a:target=_blank
    #[arg(long, value_name = "TAG:NAME=VALUE", value_parser = setting)]
    force_attribute: Vec<Setting>,
    /// Put this before ids and names, and in the links to them
    #[arg(long, value_name = "PREFIX")]
    id_prefix: Option<String>,
    /// Allow only these URL schemes [default: http,https, and mailto,tel for links]
    #[arg(long, value_name = "SCHEMES", value_delimiter = ',')]
    url_schemes: Option<Vec<String>>,
    /// Allow these URL schemes too
    #[arg(long, value_name = "SCHEMES", value_delimiter = ',')]
    add_url_schemes: Vec<String>,
    #[command(flatten)]
    base: Base,
    /// Remove the URLs of images on other hosts, as the preset for mail does
    #[arg(long, group = "remote")]
    block_remote_images: bool,
    /// Keep the URLs of images on other hosts, even in mail
    #[arg(long, group = "remote")]
    keep_remote_images: bool,
    /// Load images on other hosts through this prefix, such as /proxy?url=
    #[arg(long, value_name = "PREFIX", group = "remote")]
    image_proxy: Option<String>,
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
    /// The most bytes to write for each byte of input [default: 16]
    #[arg(long, value_name = "BYTES", value_parser = budget, allow_negative_numbers = true)]
    output_budget: Option<f64>,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    limits: TreeLimits,
    #[command(flatten)]
    out_dir: OutDir,
    #[command(flatten)]
    pages: Pages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum How {
    Unwrap,
    Drop,
    Escape,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Markdown,
    Email,
}

/// A tag, and the name of an attribute.
type Attribute = (String, String);
/// An attribute, and what follows its `=`.
type Setting = (Attribute, String);

fn attribute(text: &str) -> Result<Attribute> {
    let (tag, name) = text.split_once(':').ok_or("expected a tag and a colon before the name")?;
    Ok((tag.to_owned(), name.to_owned()))
}

fn setting(text: &str) -> Result<Setting> {
    let (name, value) = text.split_once('=').ok_or("expected = and a value after the name")?;
    Ok((attribute(name)?, value.to_owned()))
}

impl Sanitize {
    pub fn run(&self) -> Result<ExitCode> {
        let (html_plan, xhtml_plan) = (self.policy().build()?, self.policy().xhtml(true).build()?);
        let crawl = Crawl::of_pages(&self.pages)?.base(&self.base).records(&self.records);
        let crawl = crawl.out_dir(&self.out_dir).extension("html");
        crawl.answer(Answer::text("sanitized")).run(|page, out| {
            let is_xhtml = page.is_xhtml;
            let urls = page.address.iter().try_fold(UrlContext::new(), UrlContext::base_url)?;
            let (html, budget) = page.read_for_tree(&self.limits)?;
            let own_plan = budget
                .map(|it| self.policy().xhtml(is_xhtml).node_budget(it).build())
                .transpose()?;
            let plan = own_plan.as_ref().unwrap_or(if is_xhtml { &xhtml_plan } else { &html_plan });
            out.text(&plan.sanitize_with(html.text(), &urls)?)?;
            Ok(out.end_on_terminal()?)
        })
    }

    fn policy(&self) -> Policy {
        let mut policy = match self.preset {
            Some(Preset::Markdown) => Policy::markdown(),
            Some(Preset::Email) => Policy::email(),
            None if self.text_only => Policy::text_only(),
            None => Policy::new(),
        };
        policy = self.url_rules(self.attribute_rules(self.element_rules(policy)));
        policy = self.output_budget.into_iter().fold(policy, Policy::output_budget);
        policy = self.limits.nodes.per_byte.into_iter().fold(policy, Policy::node_budget);
        policy.comments(self.keep_comments).whole_document(self.document)
    }

    fn element_rules(&self, mut policy: Policy) -> Policy {
        policy = if self.svg { policy.allow_svg() } else { policy };
        policy = if self.mathml { policy.allow_mathml() } else { policy };
        policy = if self.katex { policy.allow_katex() } else { policy };
        (self.frames.iter().fold(policy, Policy::allow_frames))
            .allow_tags(&self.allow_tags)
            .remove_tags(Removal::Unwrap, &self.unwrap_tags)
            .remove_tags(Removal::Drop, &self.drop_tags)
            .remove_tags(Removal::Escape, &self.escape_tags)
            .other_tags(match self.other_tags {
                How::Unwrap => Removal::Unwrap,
                How::Drop => Removal::Drop,
                How::Escape => Removal::Escape,
            })
    }

    fn attribute_rules(&self, mut policy: Policy) -> Policy {
        for attribute in &self.allow_attributes {
            policy = match (attribute.split_once(':'), attribute.strip_suffix('*')) {
                (Some((tag, name)), _) => policy.allow_tag_attributes(tag, [name]),
                (None, Some(prefix)) => policy.allow_attribute_prefixes([prefix]),
                (None, None) => policy.allow_attributes([attribute]),
            };
        }
        for ((tag, name), values) in &self.allow_values {
            policy = policy.allow_attribute_values(tag, name, values.split(','));
        }
        for class in &self.allow_classes {
            let (tag, class) = class.split_once(':').unwrap_or(("*", class));
            policy = policy.allow_classes(tag, [class]);
        }
        for (tag, name) in &self.require_attributes {
            policy = policy.require_attribute(tag, name);
        }
        for ((tag, name), value) in &self.force_attribute {
            policy = policy.force_attribute(tag, name, value);
        }
        policy = self.allow_css.iter().fold(policy, Policy::allow_css_properties);
        policy = self.id_prefix.as_deref().into_iter().fold(policy, Policy::prefix_ids);
        policy = self.link_rel.as_deref().into_iter().fold(policy, Policy::link_rel);
        policy.remove_attributes(&self.remove_attributes)
    }

    fn url_rules(&self, mut policy: Policy) -> Policy {
        policy = self.url_schemes.iter().fold(policy, Policy::url_schemes);
        policy = self.base.url.iter().fold(policy, Policy::base_url);
        let remote_images = match &self.image_proxy {
            Some(prefix) => Some(RemoteImages::Proxy(prefix.clone())),
            None if self.block_remote_images => Some(RemoteImages::Block),
            None => self.keep_remote_images.then_some(RemoteImages::Keep),
        };
        policy = remote_images.into_iter().fold(policy, Policy::remote_images);
        policy.add_url_schemes(&self.add_url_schemes).relative_urls(!self.no_relative_urls)
    }
}
