//! The one pass over what a page shows: its text as blocks, and the elements that group them.

use std::ops::Range;

use super::letters::{Ending, Letters};
use crate::construct::Subject;
use crate::extract::shown::display::{Display, Look, Rules};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::shown::walk::{Pruned, walk};
use crate::extract::table::holds_data;
use crate::names::Name;
use crate::tree::{Element, Node, NodeId};

/// A link within the page, with no more text than this, refers to a footnote.
pub(super) const MAX_NOTE_MARK_LEN: u32 = 8;
/// A button with more text than this says something of its own.
const MAX_TOOL_LEN: u32 = 24;

#[derive(Default)]
pub(super) struct Outline {
    pub(super) blocks: Vec<Block>,
    /// Each comes after its parent. The first is the document, which is its own parent.
    pub(super) groups: Vec<Group>,
    /// By the index of each node's id, for the elements that are shown.
    pub(super) places: Vec<Option<Place>>,
    /// Buttons and edit links that stand in a block, but are no part of what it says.
    pub(super) tools: Vec<NodeId>,
    /// The links that may refer to footnotes.
    pub(super) note_marks: Vec<NodeId>,
    /// The number of links to other pages, and of those that give a path from this page's own folder.
    pub(super) links: u32,
    pub(super) relative_links: u32,
    /// Whether a `link` names such a file as the one before this page, after it or above it.
    pub(super) is_in_series: bool,
    /// Whether there is a `base`, so that no path is from the page's own folder.
    pub(super) has_base: bool,
    #[cfg(test)]
    pub(super) texts: Vec<String>,
}

/// The text and pictures between two blank lines or block boundaries. It is kept or left out whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The innermost group that holds all of it.
    pub(super) group: usize,
    pub(super) kind: Kind,
    pub(super) letters: Letters,
    pub(super) ending: Ending,
    pub(super) ends_in_link: bool,
    /// How much of its [length](Letters::len) is in links, in links within the page, and so on.
    pub(super) link_len: u32,
    pub(super) local_link_len: u32,
    pub(super) bold_len: u32,
    pub(super) italic_len: u32,
    pub(super) code_len: u32,
    pub(super) links: u32,
    pub(super) pictures: u32,
    /// The parent of its longest text node and that node's length, or else its first picture.
    pub(super) holder: Option<(NodeId, u32)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Other,
    Paragraph,
    /// With its level.
    Heading(u8),
    Item,
    /// Code and tables of data are one block each, so they stay whole.
    Code,
    Table,
}

/// An element that holds whole blocks.
pub(super) struct Group {
    pub(super) node: NodeId,
    pub(super) parent: usize,
    pub(super) blocks: Range<usize>,
}

/// Where an element stands among the blocks.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// It has a part in the blocks `first..end`.
    pub(super) first: u32,
    pub(super) end: u32,
    /// The block of the text that follows it.
    pub(super) next: u32,
}

impl Outline {
    pub(super) fn new(page: Pruned<'_, '_>) -> Self {
        let root = page.top;
        let outline = Self {
            groups: vec![Group { node: root.id(), parent: 0, blocks: 0..0 }],
            places: vec![None; root.document().len()],
            #[cfg(test)]
            texts: vec![String::new()],
            ..Self::default()
        };
        let mut reader = Reader::new(outline, root);
        walk(page, Rules { scripting: root.scripting(), ..Rules::default() }, &mut reader);
        reader.end_block();
        reader.outline.groups[0].blocks.end = reader.outline.blocks.len();
        reader.outline
    }

    /// The blocks that `node` has a part in.
    pub(super) fn blocks_of(&self, node: NodeId) -> Range<usize> {
        self.places[node.index()].map_or(0..0, |place| place.first as usize..place.end as usize)
    }
}

impl Block {
    pub(super) fn len(&self) -> u32 {
        self.letters.len
    }

    pub(super) fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading(_))
    }

    /// Whether it is code or a table, with no blocks in it.
    pub(super) fn is_whole(&self) -> bool {
        matches!(self.kind, Kind::Code | Kind::Table)
    }

    fn is_blank(&self) -> bool {
        self.len() == 0 && self.pictures == 0
    }
}

/// An open element, and what holds inside it.
#[derive(Clone, Copy)]
struct Open {
    node: NodeId,
    name: Name,
    /// The block that it starts in, and that block's length then.
    first: u32,
    offset: u32,
    /// It becomes a group only once a block ends in it.
    group: Option<u32>,
    ends_blocks: bool,
    kind: Kind,
    link: Link,
    is_bold: bool,
    is_italic: bool,
    is_code: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    None,
    Local,
    Away,
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    open: Vec<Open>,
    block: Block,
    /// How many of the open elements hold all of `block`, and how many are groups.
    holding: usize,
    grouped: usize,
    follows_break: bool,
    /// Where the last `[` stands in `block`.
    bracket: Option<u32>,
    /// A button that is a tool, unless its sentence goes on.
    last_button: Option<NodeId>,
}

impl Reader {
    fn new(outline: Outline, root: Node<'_>) -> Self {
        let document = Open {
            node: root.id(),
            name: Name::NONE,
            first: 0,
            offset: 0,
            group: Some(0),
            ends_blocks: true,
            kind: Kind::Other,
            link: Link::None,
            is_bold: false,
            is_italic: false,
            is_code: false,
        };
        Self { outline, open: vec![document], grouped: 1, ..Self::default() }
    }

    fn inner(&self) -> &Open {
        &self.open[self.open.len() - 1]
    }

    /// Comes before anything is added to the block.
    fn add(&mut self) {
        if self.block.is_blank() {
            self.holding = self.open.len();
        }
        self.follows_break = false;
    }

    #[inline]
    fn end_block(&mut self) {
        if !self.block.is_blank() {
            self.push_block();
        }
    }

    fn push_block(&mut self) {
        let (groups, first) = (&mut self.outline.groups, self.outline.blocks.len());
        for at in self.grouped..self.holding {
            let parent = self.open[at - 1].group.unwrap_or(0) as usize;
            self.open[at].group = Some(groups.len() as u32);
            groups.push(Group { node: self.open[at].node, parent, blocks: first..first });
        }
        self.grouped = self.grouped.max(self.holding);
        let holder = self.open[self.holding - 1];
        let block = std::mem::take(&mut self.block);
        let group = holder.group.unwrap_or(0) as usize;
        self.outline.blocks.push(Block { group, kind: holder.kind, ..block });
        self.outline.tools.extend(self.last_button.take());
        self.bracket = None;
        #[cfg(test)]
        self.outline.texts.push(String::new());
    }

    /// Notes what the inline element `closed` is for, if it lies within the block.
    fn end_inline(&mut self, closed: &Open) {
        let len = self.block.len().saturating_sub(closed.offset);
        if len == 0 || len > MAX_TOOL_LEN {
            return;
        }
        if closed.name == Name::A && closed.link == Link::Local && len <= MAX_NOTE_MARK_LEN {
            self.outline.note_marks.push(closed.node);
        }
        match closed.kind {
            Kind::Code if closed.name == Name::BUTTON => self.outline.tools.push(closed.node),
            _ if closed.offset == 0 => {}
            // As in `History [edit]`, in any language.
            Kind::Heading(_) => {
                let is_bracketed =
                    self.bracket == Some(closed.offset) && self.block.ending == Ending::Bracket;
                if is_bracketed
                    && self.block.link_len > self.block.local_link_len
                    && !closed.is_code
                {
                    self.outline.tools.push(closed.node);
                }
            }
            Kind::Table => {}
            _ if closed.name == Name::BUTTON => {
                self.outline.tools.extend(self.last_button.replace(closed.node))
            }
            _ => {}
        }
    }
}

impl<'d> Steps<Element<'d>> for Reader {
    fn start(&mut self, element: Element<'d>, look: Look) {
        use Display::{Break, Inline, InlineBlock, Line};
        let (mut open, name) = (*self.inner(), element.html_name());
        let is_whole = matches!(open.kind, Kind::Code | Kind::Table);
        open.ends_blocks =
            !is_whole && !matches!(look.display, Inline | InlineBlock | Break | Line);
        let is_blank_line =
            look.display == Break && std::mem::replace(&mut self.follows_break, true);
        if open.ends_blocks || is_blank_line && !is_whole {
            self.end_block();
        }
        if open.ends_blocks {
            open.kind = kind(element, open.kind);
        }
        match name {
            Name::A => {
                if let Some(url) = element.attr("href") {
                    open.link = if url.starts_with('#') { Link::Local } else { Link::Away };
                    self.block.links += 1;
                    self.outline.links += u32::from(open.link == Link::Away);
                    self.outline.relative_links += u32::from(is_relative(&url));
                }
            }
            Name::BASE => self.outline.has_base |= element.attr("href").is_some(),
            Name::LINK
                if element.attr("rel").is_some_and(|it| matches!(&*it, "next" | "prev" | "up")) =>
            {
                self.outline.is_in_series |= element.attr("href").is_some_and(|it| is_relative(&it))
            }
            Name::SELECT => open.link = Link::Away,
            Name::B | Name::STRONG => open.is_bold = true,
            Name::EM | Name::I | Name::SMALL => open.is_italic = true,
            Name::CODE | Name::KBD | Name::SAMP | Name::TT | Name::VAR => open.is_code = true,
            Name::IMG | Name::VIDEO => {
                self.add();
                self.block.pictures += 1;
                self.block.holder.get_or_insert((element.id(), 0));
            }
            _ => {}
        }
        let (first, offset) = (self.outline.blocks.len() as u32, self.block.len());
        self.open.push(Open { node: element.id(), name, first, offset, group: None, ..open });
    }

    fn end(&mut self, _: Display) {
        if self.inner().ends_blocks {
            self.end_block();
            self.block.links = 0;
        }
        let Some(closed) = self.open.pop() else { return };
        self.holding = self.holding.min(self.open.len());
        self.grouped = self.grouped.min(self.open.len());
        let next = self.outline.blocks.len() as u32;
        if let Some(group) = closed.group {
            self.outline.groups[group as usize].blocks.end = next as usize;
        } else if closed.first == next {
            self.end_inline(&closed);
        }
        let end = next + u32::from(!self.block.is_blank());
        self.outline.places[closed.node.index()] = Some(Place { first: closed.first, end, next });
    }

    fn text(&mut self, text: &str, _: WhiteSpace) {
        let text = text.trim_ascii().trim_matches(|c: char| c.is_whitespace() || c.is_control());
        if text.is_empty() {
            return;
        }
        self.add();
        self.last_button = None;
        let (open, block) = (self.open[self.open.len() - 1], &mut self.block);
        if text.starts_with('[') {
            self.bracket = Some(block.len());
        }
        let len = block.letters.add(text);
        let len_if = |condition: bool| if condition { len } else { 0 };
        block.ending = Ending::of(text);
        block.ends_in_link = open.link == Link::Away;
        block.link_len += len_if(open.link != Link::None);
        block.local_link_len += len_if(open.link == Link::Local);
        block.bold_len += len_if(open.is_bold);
        block.italic_len += len_if(open.is_italic);
        block.code_len += len_if(open.is_code);
        if block.holder.is_none_or(|(_, longest)| len > longest) {
            block.holder = Some((open.node, len));
        }
        #[cfg(test)]
        self.outline.texts.last_mut().into_iter().for_each(|all| all.extend([text, " "]));
    }

    fn space(&mut self) {}

    fn formula(&mut self, formula: &Formula) {
        let len = self.block.len();
        self.text(formula.text(), WhiteSpace::Collapse);
        self.block.code_len += self.block.len() - len;
    }
}

/// Whether `url` names a file by its path from the page's own folder. Its fragment may be `#t:Monad`.
fn is_relative(url: &str) -> bool {
    !url.starts_with(['/', '#'])
        && !url.is_empty()
        && matches!(url.bytes().find(|it| b":?#".contains(it)), None | Some(b'#'))
}

/// The kind of the blocks directly in `element`, whose parent's are of the kind `outer`.
fn kind(element: Element<'_>, outer: Kind) -> Kind {
    match element.html_name() {
        Name::H1 => Kind::Heading(1),
        Name::H2 => Kind::Heading(2),
        Name::P | Name::BLOCKQUOTE => Kind::Paragraph,
        Name::LI => Kind::Item,
        Name::TABLE if holds_data(element) => Kind::Table,
        name if name.is_preformatted() => Kind::Code,
        name if name.is_heading() => Kind::Heading(3),
        _ if matches!(outer, Kind::Heading(_)) => outer,
        _ => Kind::Other,
    }
}
