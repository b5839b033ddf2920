//! The visible text of a stream of tokens.

use crate::token::{StartTag, Token};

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
