//! The visible text and the links of a page, a token at a time and in constant memory.
//!
//! Both expect tokens in [`Dialect::Whatwg`](crate::Dialect::Whatwg).
//!
//! ```
//! use tagstream::{Dialect, Options, extract};
//!
//! let html = "<h1>Tea</h1><script>x()</script><p>Green  or <a href=' /black '>black</a>";
//! let (mut extractor, mut text, mut links) = (extract::Text::new(), String::new(), Vec::new());
//! for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
//!     extractor.push(token, &mut text);
//!     links.extend(extract::link(token));
//! }
//! assert_eq!(text, "Tea\nGreen or black");
//! assert_eq!(links, ["/black"]);
//! ```

use std::borrow::Cow;
use std::fmt::Write;

use crate::token::{StartTag, Token};

/// The URL of a hyperlink: the `href` of an `a` or `area` start tag, if it is not empty.
///
/// It is not resolved, not even against `<base>`, and one inside a `template` counts too.
/// As in a browser, spaces around it and tabs and newlines in it are ignored,
/// and other control characters are percent-encoded, so it is always one line.
pub fn link(token: Token<'_>) -> Option<Cow<'_, str>> {
    let Token::StartTag(tag) = token else { return None };
    let href = (tag.is("a") || tag.is("area")).then(|| tag.attr("href"))??;
    let trimmed = href.trim_matches(|c| c <= ' ');
    if trimmed.len() == href.len() && !href.contains(char::is_control) {
        return Some(href).filter(|href| !href.is_empty());
    }
    let mut url = String::new();
    for c in trimmed.chars().filter(|c| !matches!(c, '\t' | '\n' | '\r')) {
        if c.is_control() {
            c.encode_utf8(&mut [0; 4])
                .bytes()
                .try_for_each(|byte| write!(url, "%{byte:02X}"))
                .ok()?;
        } else {
            url.push(c);
        }
    }
    (!url.is_empty()).then_some(Cow::Owned(url))
}

/// What separates the next word from the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// Collects a page's visible text, with its title.
///
/// Each block starts a line, and whitespace collapses except in elements such as `pre`. Scripts,
/// styles, templates and control characters are left out. CSS is not consulted, and a `pre` lasts
/// until its own end tag.
#[derive(Clone, Debug, Default)]
pub struct Text {
    gap: Gap,
    /// Whether the last character written was not a newline.
    is_mid_line: bool,
    /// In `xmp` or `plaintext`, the only raw text that is shown.
    shows_raw_text: bool,
    /// In a `script` or `style`. In SVG their content is not raw text.
    in_code: bool,
    /// Open `svg` and `math` elements, in which `template` means nothing.
    foreign: usize,
    templates: usize,
    preformatted: usize,
}

impl Text {
    /// An extractor at the start of a page.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends to `out` what `token` adds to the text. `out` may be emptied between calls.
    pub fn push(&mut self, token: Token<'_>, out: &mut String) {
        match token {
            Token::StartTag(tag) => self.start_tag(&tag),
            Token::EndTag(tag) => self.end_tag(&tag.name()),
            _ if self.in_code || self.templates > 0 => {}
            Token::Data(data) if self.shows_raw_text || !data.is_raw_text() => {
                self.write(&data.text(), out)
            }
            Token::CData(cdata) => self.write(&cdata.text(), out),
            Token::CharRef(reference) => self.write(&reference.text(), out),
            _ => {}
        }
    }

    fn start_tag(&mut self, tag: &StartTag<'_>) {
        let name = tag.name();
        self.shows_raw_text = matches!(&*name, "xmp" | "plaintext");
        self.in_code = matches!(&*name, "script" | "style") && !tag.self_closing();
        self.foreign += usize::from(matches!(&*name, "svg" | "math") && !tag.self_closing());
        self.templates += usize::from(name == "template" && self.foreign == 0);
        self.preformatted += usize::from(is_preformatted(&name));
        self.separate(&name);
    }

    fn end_tag(&mut self, name: &str) {
        self.in_code = false;
        self.foreign = self.foreign.saturating_sub(usize::from(matches!(name, "svg" | "math")));
        self.templates = self.templates.saturating_sub(usize::from(name == "template"));
        self.preformatted = self.preformatted.saturating_sub(usize::from(is_preformatted(name)));
        self.separate(name);
    }

    fn separate(&mut self, name: &str) {
        if self.templates == 0 {
            self.gap = self.gap.max(gap_around(name));
        }
    }

    fn write(&mut self, text: &str, out: &mut String) {
        for c in text.chars() {
            if c.is_ascii_whitespace() && self.preformatted == 0 {
                self.gap = self.gap.max(Gap::Space);
            } else if !c.is_control() || matches!(c, '\n' | '\t') {
                match self.gap {
                    Gap::Line | Gap::Space if !self.is_mid_line || c == '\n' => {}
                    Gap::Line => out.push('\n'),
                    Gap::Space => out.push(' '),
                    Gap::None => {}
                }
                out.push(c);
                (self.gap, self.is_mid_line) = (Gap::None, c != '\n');
            }
        }
    }
}

fn is_preformatted(name: &str) -> bool {
    matches!(name, "pre" | "listing" | "textarea" | "xmp" | "plaintext")
}

#[rustfmt::skip]
fn gap_around(name: &str) -> Gap {
    match name {
        "address" | "article" | "aside" | "blockquote" | "body" | "br" | "caption" | "center" | "dd"
        | "details" | "dialog" | "dir" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure"
        | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup" | "hr"
        | "legend" | "li" | "listing" | "main" | "menu" | "nav" | "ol" | "optgroup" | "option" | "p"
        | "plaintext" | "pre" | "search" | "section" | "summary" | "table" | "textarea" | "title"
        | "tr" | "ul" | "xmp" => Gap::Line,
        "button" | "desc" | "input" | "select" | "td" | "text" | "th" => Gap::Space,
        _ => Gap::None,
    }
}
