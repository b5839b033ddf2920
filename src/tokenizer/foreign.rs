//! Following SVG and MathML without a tree, so that `<svg><title>` does not start raw text.
//!
//! This keeps the stack of open elements from the outermost `svg` or `math` inward. What is open
//! outside is unknown; `docs/dialects.md` lists what follows from that.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use smallvec::SmallVec;

use crate::names::{Name, Namespace, Role};
use crate::token::{EndTag, StartTag};

/// The most elements remembered, which bounds the cost of every search.
const DEPTH: usize = 32;

#[derive(Clone, Copy)]
struct Unclosed {
    name: Name,
    namespace: Namespace,
    role: Role,
}

#[derive(Clone, Default)]
pub(super) struct ForeignContent {
    stack: SmallVec<[Unclosed; DEPTH]>,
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
        let name = tag.known_name().unwrap_or_else(|| hashed(tag.raw_name()));
        let namespace = match self.stack.last() {
            Some(parent) if !parent.role.reads_as_html(name) => {
                if name.breaks_out(|name| tag.attr(name)) {
                    self.leave();
                    Namespace::Html
                } else {
                    parent.namespace
                }
            }
            _ => name.namespace_in_html(),
        };
        let role = Role::of(namespace, name, |name| tag.attr(name));
        let stays_open = match role {
            Role::Html if !self.is_open() => false,
            Role::Html => {
                self.imply_end_tags(name);
                !never_stays_open(name)
            }
            _ => !tag.self_closing(),
        };
        if stays_open {
            self.push(Unclosed { name, namespace, role });
        }
        role == Role::Html
    }

    pub(super) fn end_tag(&mut self, tag: &EndTag<'_>) {
        if !self.is_open() {
            return;
        }
        let name = tag.known_name().unwrap_or_else(|| hashed(tag.raw_name()));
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
            passed_boundary |= !matches!(open.role, Role::Html | Role::Foreign);
        }
        match name {
            _ if name.end_tag_breaks_out() => self.leave(),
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
    fn push(&mut self, open: Unclosed) {
        if self.stack.len() == DEPTH {
            let kind = |open: &Unclosed| (open.namespace, open.role);
            let repeat = self.stack.windows(2).position(|pair| kind(&pair[0]) == kind(&pair[1]));
            self.stack.remove(repeat.unwrap_or(0) + 1);
        }
        self.stack.push(open);
    }
}

/// An unknown name's FNV-1a hash, kept clear of the known names.
fn hashed(name: &[u8]) -> Name {
    let mix = |hash: u32, byte: &u8| {
        (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
    };
    Name::from_index((name.iter().fold(0x811C_9DC5, mix) | 1 << 31) as usize)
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
        || name.always_breaks_out()
        || matches!(name, Name::A | Name::BUTTON | Name::LABEL | Name::OBJECT);
    is_container && !never_stays_open(name) && name != Name::FORM
}
