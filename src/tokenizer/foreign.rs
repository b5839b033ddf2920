//! Following SVG and MathML without a tree, so that `<svg><title>` does not start raw text.
//!
//! This keeps the stack of open elements from the outermost `svg` or `math` inward. What is open
//! outside is unknown; `docs/dialects.md` lists what follows from that.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use smallvec::SmallVec;

use crate::scan::padded;
use crate::token::{EndTag, StartTag};

/// The most elements remembered, which bounds the cost of every search.
const DEPTH: usize = 32;

/// How an open element treats the start tags in it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Html,
    Svg,
    MathMl,
    HtmlIntegrationPoint,
    TextIntegrationPoint,
    /// `annotation-xml` that is not an integration point, in which only `svg` is special.
    Annotation,
}

impl Role {
    fn holds_foreign_content(self) -> bool {
        matches!(self, Self::Svg | Self::MathMl | Self::Annotation)
    }
}

#[derive(Clone, Copy)]
struct Open {
    name: u32,
    role: Role,
}

#[derive(Clone, Default)]
pub(super) struct ForeignContent {
    stack: SmallVec<[Open; DEPTH]>,
}

impl ForeignContent {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(super) fn current_is_foreign(&self) -> bool {
        self.current() != Role::Html
    }

    fn current(&self) -> Role {
        self.stack.last().map_or(Role::Html, |open| open.role)
    }

    /// Follows a start tag, and returns whether it opens an HTML element.
    pub(super) fn start_tag(&mut self, tag: &StartTag<'_>) -> bool {
        if !self.is_open() && !tag.is("svg") && !tag.is("math") {
            return true;
        }
        let folded = Folded::new(tag.raw_name());
        let name = folded.as_bytes();
        let mut is_foreign = match self.current() {
            Role::Html | Role::HtmlIntegrationPoint => false,
            Role::TextIntegrationPoint => matches!(name, b"mglyph" | b"malignmark"),
            Role::Annotation => name != b"svg",
            Role::Svg | Role::MathMl => true,
        };
        if is_foreign && breaks_out(tag) {
            self.leave();
            is_foreign = false;
        }
        let role = match (is_foreign, self.current() == Role::Svg, name) {
            (true, true, b"foreignobject" | b"desc" | b"title") => Role::HtmlIntegrationPoint,
            (true, true, _) | (false, _, b"svg") => Role::Svg,
            (true, _, b"mi" | b"mo" | b"mn" | b"ms" | b"mtext") => Role::TextIntegrationPoint,
            (true, _, b"annotation-xml") if has_html_encoding(tag) => Role::HtmlIntegrationPoint,
            (true, _, b"annotation-xml") => Role::Annotation,
            (true, _, _) | (false, _, b"math") => Role::MathMl,
            (false, _, _) => Role::Html,
        };
        let stays_open = match role {
            Role::Html => self.is_open() && !never_stays_open(name),
            _ => !tag.self_closing(),
        };
        if role == Role::Html {
            self.imply_end_tags(name);
        }
        if stays_open {
            self.push(Open { name: hash(tag.raw_name()), role });
        }
        role == Role::Html
    }

    pub(super) fn end_tag(&mut self, tag: &EndTag<'_>) {
        if !self.is_open() {
            return;
        }
        let name = hash(tag.raw_name());
        // The foreign rules search down to the first HTML element, and the HTML rules search from
        // there down to the first integration point.
        let (mut passed_html, mut passed_boundary) = (false, false);
        for (index, open) in self.stack.iter().enumerate().rev() {
            let is_html = open.role == Role::Html;
            if open.name == name && !(if is_html { passed_boundary } else { passed_html }) {
                self.stack.truncate(index);
                return;
            }
            passed_html |= is_html;
            passed_boundary |= !matches!(open.role, Role::Html | Role::Svg | Role::MathMl);
        }
        match Folded::new(tag.raw_name()).as_bytes() {
            b"p" | b"br" => self.leave(),
            // Table scope reaches through integration points.
            b"table" | b"tbody" | b"tr" | b"td" | b"th" | b"caption" | b"template" => {
                self.stack.clear()
            }
            name if !passed_boundary && is_likely_ancestor(name) => self.stack.clear(),
            _ => {}
        }
    }

    /// Pops to the nearest HTML element or integration point.
    fn leave(&mut self) {
        while self.current().holds_foreign_content() {
            self.stack.pop();
        }
    }

    /// Closes the elements whose end tags authors commonly leave out before the start tag `name`.
    fn imply_end_tags(&mut self, name: &[u8]) {
        let mut close = |name: &[u8]| {
            if self
                .stack
                .last()
                .is_some_and(|open| open.role == Role::Html && open.name == hash(name))
            {
                self.stack.pop();
            }
        };
        if is_block(name) {
            close(b"p");
        }
        if matches!(name, b"li" | b"dd" | b"dt" | b"option") {
            close(name);
        }
    }

    /// When the stack is full, forgets the outermost element that changes nothing, or failing
    /// that the one inside the root.
    fn push(&mut self, open: Open) {
        if self.stack.len() == DEPTH {
            let repeat = self.stack.windows(2).position(|pair| pair[0].role == pair[1].role);
            self.stack.remove(repeat.unwrap_or(0) + 1);
        }
        self.stack.push(open);
    }
}

/// A name in lower case, cut off past the length of any name that matters here.
struct Folded([u8; 16], usize);

impl Folded {
    fn new(name: &[u8]) -> Self {
        Self(padded(name).map(|byte| byte.to_ascii_lowercase()), name.len().min(16))
    }

    fn as_bytes(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

/// FNV-1a of the name in lower case.
fn hash(name: &[u8]) -> u32 {
    name.iter().fold(0x811C_9DC5, |hash, byte| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
    })
}

/// Whether `tag` ends foreign content.
pub(crate) fn breaks_out(tag: &StartTag<'_>) -> bool {
    match Folded::new(tag.raw_name()).as_bytes() {
        b"font" => tag.attrs().any(|attr| attr.is("color") || attr.is("face") || attr.is("size")),
        name => is_breakout_name(name),
    }
}

/// Whether an `annotation-xml` element with this tag is an HTML integration point.
pub(crate) fn has_html_encoding(tag: &StartTag<'_>) -> bool {
    tag.attr("encoding").is_some_and(|encoding| {
        encoding.eq_ignore_ascii_case("text/html")
            || encoding.eq_ignore_ascii_case("application/xhtml+xml")
    })
}

#[rustfmt::skip]
fn is_breakout_name(name: &[u8]) -> bool {
    matches!(name,
        b"b" | b"big" | b"blockquote" | b"body" | b"br" | b"center" | b"code" | b"dd" | b"div"
        | b"dl" | b"dt" | b"em" | b"embed" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"head"
        | b"hr" | b"i" | b"img" | b"li" | b"listing" | b"menu" | b"meta" | b"nobr" | b"ol" | b"p"
        | b"pre" | b"ruby" | b"s" | b"small" | b"span" | b"strong" | b"strike" | b"sub" | b"sup"
        | b"table" | b"tt" | b"u" | b"ul" | b"var")
}

/// Void elements, and start tags that a body ignores.
#[rustfmt::skip]
fn never_stays_open(name: &[u8]) -> bool {
    matches!(name,
        b"area" | b"base" | b"basefont" | b"bgsound" | b"body" | b"br" | b"col" | b"embed"
        | b"frame" | b"frameset" | b"head" | b"hr" | b"html" | b"image" | b"img" | b"input"
        | b"keygen" | b"link" | b"meta" | b"param" | b"source" | b"track" | b"wbr")
}

#[rustfmt::skip]
fn is_block(name: &[u8]) -> bool {
    matches!(name,
        b"address" | b"article" | b"aside" | b"blockquote" | b"dd" | b"details" | b"dialog" | b"div"
        | b"dl" | b"dt" | b"fieldset" | b"figcaption" | b"figure" | b"footer" | b"h1" | b"h2"
        | b"h3" | b"h4" | b"h5" | b"h6" | b"header" | b"hr" | b"li" | b"main" | b"nav" | b"ol"
        | b"p" | b"pre" | b"section" | b"summary" | b"ul")
}

/// Whether an unmatched end tag probably closes an HTML element around the foreign content, and
/// so the content too. A stray `</path>` does not.
fn is_likely_ancestor(name: &[u8]) -> bool {
    !never_stays_open(name)
        && (is_block(name)
            || is_breakout_name(name)
            || matches!(name, b"a" | b"button" | b"label" | b"object"))
}
