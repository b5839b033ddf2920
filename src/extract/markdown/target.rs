//! Where links and images lead.
//!
//! <https://github.github.com/gfm/#link-destination>

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::content::MarkedText;
use super::escape::{self, Surroundings, completes_reference, is_balanced};
use super::{image, options::MarkdownOptions};
use crate::construct::Subject;
use crate::extract::text::words::one_line;
use crate::extract::urls::{link::href, resolver::Resolver};
use crate::scan::{self, InvisibleOr};
use crate::tree::{Element, Node};
use crate::url;

/// A longer `data:` URL is left out. It would bury the text, and tells a reader nothing.
const MAX_DATA_URL_LEN: usize = 1024;

/// A link up to this long may be repeated any number of times.
pub(super) const SHORT_LEN: usize = 128;

/// How often a longer link is repeated, in its blocks or when a parser reopens it.
pub(super) const MAX_REPEATS: usize = 8;

/// Every renderer must follow parentheses this deep in a destination.
const MAX_PARENTHESES: usize = 3;

/// Writes the targets of one page.
pub(super) struct Targets<'o> {
    options: &'o MarkdownOptions,
    /// It is found for the first URL, since many parts of a page have none.
    urls: OnceCell<Resolver>,
    /// How often each long link has been reopened, by the offset of its start tag.
    repeats: BTreeMap<u64, usize>,
    /// A buffer for each image in turn.
    description: MarkedText,
    /// The address of the last image, and whether that was in a `noscript`.
    last_image: (String, bool),
}

impl<'o> Targets<'o> {
    pub(super) fn new(options: &'o MarkdownOptions) -> Self {
        let (urls, repeats, description, last_image) = Default::default();
        Self { options, urls, repeats, description, last_image }
    }

    fn urls(&self, node: Node<'_>) -> &Resolver {
        self.urls.get_or_init(|| {
            let urls = Resolver::new(node.document(), self.options.base.as_ref());
            Resolver { charset: self.options.charset.or(urls.charset), ..urls }
        })
    }

    /// Writes what goes between a link's parentheses, unless the link is left out.
    pub(super) fn write_link(&mut self, link: Element<'_>, out: &mut String) -> Option<()> {
        if link.node().span().is_none()
            && let Some(tag) = link.start_tag().filter(|tag| tag.raw().len() > SHORT_LEN)
        {
            let repeats = self.repeats.entry(tag.span().start).or_default();
            *repeats = Some(*repeats + 1).filter(|&repeats| repeats <= MAX_REPEATS)?;
        }
        let (_, url) = href(|name| name == "a", |name| link.attr(name))?;
        self.write(&url, link, out)
    }

    /// Writes a whole image, unless it is left out.
    pub(super) fn write_image(&mut self, image: Element<'_>, out: &mut String) -> Option<()> {
        let src = image::address(image)?;
        // A lazy loader's fallback for browsers with no scripts repeats its image.
        let is_fallback = || image.parent().is_some_and(|parent| parent.is("noscript"));
        if self.last_image.0 == src && (self.last_image.1 || is_fallback()) {
            return None;
        }
        self.last_image.1 = is_fallback();
        src.as_ref().clone_into(&mut self.last_image.0);
        out.push_str("![");
        write_description(&image.attr("alt").unwrap_or_default(), &mut self.description, out);
        out.push_str("](");
        self.write(&src, image, out)?;
        out.push(')');
        Some(())
    }

    fn write(&self, url: &str, element: Element<'_>, out: &mut String) -> Option<()> {
        let urls = self.urls(element.node());
        let is_as_written = urls.base.is_none() && is_plain(url);
        let url = if is_as_written { Cow::Borrowed(url) } else { url::clean(url) };
        if is_left_out(&url) {
            return None;
        }
        let url = if urls.base.is_some() { urls.resolve(&url).into() } else { url };
        let title = element.rare_attr("title").filter(|title| !title.trim_ascii().is_empty());
        if url.is_empty() && title.is_some() {
            out.push_str("<>");
        } else if is_as_written || is_plain(&url) {
            out.push_str(&url);
        } else if !url.contains(' ')
            && !url.starts_with('<')
            && is_balanced(&url, *b"()", MAX_PARENTHESES)
        {
            write_literal(&url, "", out);
        } else {
            out.push('<');
            write_literal(&url, "<>", out);
            out.push('>');
        }
        if let Some(title) = title {
            out.push_str(" \"");
            write_literal(&title, "\"", out);
            out.push('"');
        }
        Some(())
    }
}

/// Whether `url` needs no cleaning and no escapes, as nearly all do. A reference needs its `;`.
/// Skipping those steps saves about a twentieth of the time on real pages.
fn is_plain(url: &str) -> bool {
    scan::find::<0>(url.as_bytes(), 0..url.len(), InvisibleOr(*b"();<\\\x7F")) == url.len()
}

fn has_scheme(url: &str, scheme: &str) -> bool {
    url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
}

fn is_left_out(url: &str) -> bool {
    has_scheme(url, "javascript:")
        || has_scheme(url, "vbscript:")
        || has_scheme(url, "data:") && url.len() > MAX_DATA_URL_LEN
}

/// Writes a destination or a title, where only `closers`, backslashes and references are markup.
fn write_literal(text: &str, closers: &str, out: &mut String) {
    // Most titles have nothing to escape, which one pass without branches shows.
    let is_safe =
        |byte: u8| matches!(byte, b' '..=b'~') & !matches!(byte, b'"' | b';' | b'<' | b'>' | b'\\');
    if text.bytes().fold(true, |all, byte| all & is_safe(byte)) {
        return out.push_str(text);
    }
    let mut copied = 0;
    let is_special = |c: char| c.is_control() || matches!(c, '"' | '&' | '<' | '>' | '\\');
    for (at, special) in text.match_indices(is_special) {
        let escaped = match special {
            // Renderers decode references first, so a backslash would not protect this.
            "&" if completes_reference(&text[at + 1..]) => "&amp;",
            // cmark reads on past a quote after any backslash, even an escaped one.
            "\\" if at + 1 == text.len() => "&#92;",
            "\\" => "\\\\",
            "\"" | "<" | ">" if closers.contains(special) => {
                out.extend([&text[copied..at], "\\"]);
                copied = at;
                continue;
            }
            "\"" | "&" | "<" | ">" => continue,
            "\n" => "&#10;",
            _ => " ",
        };
        out.extend([&text[copied..at], escaped]);
        copied = at + special.len();
    }
    out.push_str(&text[copied..]);
}

/// An image's description is read as Markdown too, and then flattened.
fn write_description(alt: &str, content: &mut MarkedText, out: &mut String) {
    content.clear();
    content.text.extend(one_line(alt));
    escape::write(content, Surroundings::Description, out);
}
