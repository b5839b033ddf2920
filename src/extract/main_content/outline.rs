//! The one pass of measurements: a page as nested regions, each with the text directly in it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

use super::hints::Hints;
use crate::construct::Subject;
use crate::extract::shown::display::{Display, Look, Rules};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::shown::walk::{Pruned, walk};
use crate::extract::table::holds_data;
use crate::extract::text::words::{Piece, pieces};
use crate::names::Name;
use crate::tree::{Element, Node, NodeId};

/// A block, a picture, or an inline element with a hint. It is kept or left out with all of its own text.
///
/// Lengths are in bytes of UTF-8. That needs no spaces between words, and a Chinese character counts
/// as three letters, which is about what it says.
pub(super) struct Region {
    pub(super) node: NodeId,
    /// The index of the region that it is in. The document is first, and is its own parent.
    pub(super) parent: usize,
    pub(super) kind: Kind,
    pub(super) hints: Hints,
    pub(super) len: f32,
    /// How much of `len` is in links.
    pub(super) link_len: f32,
    /// Whether an earlier region has the same text.
    pub(super) is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An `h1`.
    Title,
    Heading,
    Paragraph,
    /// These two have no regions in them, so they stay whole.
    Code,
    Table,
    Picture,
    Block,
    Inline,
}

/// The regions of what `root` shows, each after its parent.
pub(super) fn measure(root: Node<'_>) -> Vec<Region> {
    let mut outline = Outline {
        regions: vec![Region::new(root.id(), 0, Kind::Block, Hints::NONE)],
        inner: Open::default(),
        outer: Vec::new(),
        hashes: vec![DefaultHasher::new()],
        seen: HashSet::new(),
    };
    let rules = Rules { scripting: root.scripting(), ..Rules::default() };
    walk(Pruned { wants_streamed: true, ..Pruned::whole(root) }, rules, &mut outline);
    outline.regions
}

impl Region {
    fn new(node: NodeId, parent: usize, kind: Kind, hints: Hints) -> Self {
        Self { node, parent, kind, hints, len: 0.0, link_len: 0.0, is_repeat: false }
    }
}

/// What holds inside an open element.
#[derive(Clone, Copy, Default)]
struct Open {
    region: usize,
    is_in_link: bool,
    /// Whether no element in it is a region. In code, `comment` is the class of a comment.
    is_whole: bool,
}

struct Outline {
    regions: Vec<Region>,
    inner: Open,
    outer: Vec<Open>,
    /// Of the text so far, for each open region.
    hashes: Vec<DefaultHasher>,
    seen: HashSet<u64>,
}

impl<'d> Steps<Element<'d>> for Outline {
    fn start(&mut self, element: Element<'d>, look: Look) {
        self.outer.push(self.inner);
        let name = element.html_name();
        if !self.inner.is_whole {
            let (kind, hints) = (kind(element, look.display), Hints::of(element));
            if kind != Kind::Inline || hints != Hints::NONE && !look.inside.is_in_heading {
                self.regions.push(Region::new(element.id(), self.inner.region, kind, hints));
                self.hashes.push(DefaultHasher::new());
                self.inner.region = self.regions.len() - 1;
            }
            self.inner.is_whole = matches!(kind, Kind::Code | Kind::Table) || name == Name::CODE;
        }
        self.inner.is_in_link |= name == Name::A && element.attr("href").is_some();
    }

    fn end(&mut self, _: Display) {
        let index = self.inner.region;
        self.inner = self.outer.pop().unwrap_or_default();
        if let Some(hash) = self.hashes.pop_if(|_| index != self.inner.region) {
            let region = &mut self.regions[index];
            region.is_repeat = region.len > 0.0 && !self.seen.insert(hash.finish());
        }
    }

    fn text(&mut self, text: &str, _: WhiteSpace) {
        let region = &mut self.regions[self.inner.region];
        for piece in pieces(text) {
            let Piece::Words(words) = piece else { continue };
            let words = words.trim();
            region.len += words.len() as f32;
            region.link_len += if self.inner.is_in_link { words.len() as f32 } else { 0.0 };
            self.hashes.last_mut().into_iter().for_each(|hash| hash.write(words.as_bytes()));
        }
    }

    fn space(&mut self) {}

    fn formula(&mut self, formula: &Formula) {
        self.text(formula.text(), WhiteSpace::Collapse);
    }
}

fn kind(element: Element<'_>, display: Display) -> Kind {
    use Display::{Break, Inline, InlineBlock, Line};
    match element.html_name() {
        Name::IMG | Name::PICTURE | Name::VIDEO => Kind::Picture,
        _ if matches!(display, Inline | InlineBlock | Break | Line) => Kind::Inline,
        Name::H1 => Kind::Title,
        Name::P | Name::BLOCKQUOTE => Kind::Paragraph,
        Name::TABLE if holds_data(element) => Kind::Table,
        name if name.is_preformatted() => Kind::Code,
        name if name.is_heading() => Kind::Heading,
        _ => Kind::Block,
    }
}
