//! Following SVG and MathML without a tree, so that `<svg><title>` does not start raw text.
//!
//! This keeps the stack of open elements from the outermost `svg` or `math` inward. What is open
//! outside is unknown; `docs/dialects.md` lists what follows from that.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use std::ops::Range;

use smallvec::SmallVec;

use crate::names::Name;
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
    name: Name,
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
        let name = identify(tag.0.input(), tag.name_range());
        let mut is_foreign = match self.current() {
            Role::Html | Role::HtmlIntegrationPoint => false,
            Role::TextIntegrationPoint => matches!(name, Name::MGLYPH | Name::MALIGNMARK),
            Role::Annotation => name != Name::SVG,
            Role::Svg | Role::MathMl => true,
        };
        if is_foreign && breaks_out(name, tag) {
            self.leave();
            is_foreign = false;
        }
        let role = match (is_foreign, self.current() == Role::Svg, name) {
            (true, true, Name::FOREIGNOBJECT | Name::DESC | Name::TITLE) => {
                Role::HtmlIntegrationPoint
            }
            (true, true, _) | (false, _, Name::SVG) => Role::Svg,
            (true, _, Name::MI | Name::MO | Name::MN | Name::MS | Name::MTEXT) => {
                Role::TextIntegrationPoint
            }
            (true, _, Name::ANNOTATION_XML) if has_html_encoding(tag) => Role::HtmlIntegrationPoint,
            (true, _, Name::ANNOTATION_XML) => Role::Annotation,
            (true, _, _) | (false, _, Name::MATH) => Role::MathMl,
            (false, _, _) => Role::Html,
        };
        let stays_open = match role {
            Role::Html if !self.is_open() => false,
            Role::Html => {
                self.imply_end_tags(name);
                !never_stays_open(name)
            }
            _ => !tag.self_closing(),
        };
        if stays_open {
            self.push(Open { name, role });
        }
        role == Role::Html
    }

    pub(super) fn end_tag(&mut self, tag: &EndTag<'_>) {
        if !self.is_open() {
            return;
        }
        let name = Name::known(tag.0.input(), tag.inside())
            .unwrap_or_else(|| identify(tag.0.input(), tag.name_range()));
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
        match name {
            Name::P | Name::BR => self.leave(),
            // Table scope reaches through integration points.
            Name::TABLE
            | Name::TBODY
            | Name::TR
            | Name::TD
            | Name::TH
            | Name::CAPTION
            | Name::TEMPLATE => self.stack.clear(),
            _ if !passed_boundary && is_likely_ancestor(name) => self.stack.clear(),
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
    fn imply_end_tags(&mut self, name: Name) {
        let mut close = |name: Name| {
            if self.stack.last().is_some_and(|open| open.role == Role::Html && open.name == name) {
                self.stack.pop();
            }
        };
        if name.closes_p() {
            close(Name::P);
        }
        if name.has_implied_end() {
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

/// The name at `window[range]`: a known one, or else its FNV-1a hash, kept clear of the known ones.
#[inline]
fn identify(window: &[u8], range: Range<usize>) -> Name {
    let mix = |hash: u32, byte: &u8| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
    };
    Name::known(window, range.clone())
        .unwrap_or_else(|| Name(window[range].iter().fold(0x811C_9DC5, mix) | 1 << 31))
}

/// Whether `tag`, which is called `name`, ends foreign content.
pub(crate) fn breaks_out(name: Name, tag: &StartTag<'_>) -> bool {
    name.breaks_out()
        || name == Name::FONT
            && tag.attrs().any(|attr| attr.is("color") || attr.is("face") || attr.is("size"))
}

/// Whether an `annotation-xml` element with this tag is an HTML integration point.
pub(crate) fn has_html_encoding(tag: &StartTag<'_>) -> bool {
    tag.attr("encoding").is_some_and(|encoding| {
        encoding.eq_ignore_ascii_case("text/html")
            || encoding.eq_ignore_ascii_case("application/xhtml+xml")
    })
}

/// Void elements, and start tags that a body ignores.
fn never_stays_open(name: Name) -> bool {
    name.is_void()
        || matches!(name, Name::BODY | Name::FRAMESET | Name::HEAD | Name::HTML | Name::IMAGE)
}

/// Whether an unmatched end tag probably closes an HTML element around the foreign content, and
/// so the content too. A stray `</path>` does not, nor does `</form>`.
fn is_likely_ancestor(name: Name) -> bool {
    let is_container = name.closes_p()
        || name.breaks_out()
        || matches!(name, Name::A | Name::BUTTON | Name::LABEL | Name::OBJECT);
    is_container && !never_stays_open(name) && name != Name::FORM
}
