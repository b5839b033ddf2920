//! Writing blocks inside quotes and list items.
//!
//! A container is written only once something is in it, so empty ones leave no trace.

use std::fmt::Write;

/// Deeper containers are flattened, since every line repeats a prefix for each of them.
const MAX_DEPTH: usize = 16;
/// All are flattened once lines have stood in containers so often, which bounds the prefixes to 200 MB.
const MAX_NESTED_LINES: usize = 16 << 20;

/// A block that holds no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaf {
    Paragraph,
    Table,
    /// A heading, a rule or fenced code, which can end a paragraph and need no blank line after.
    Delimited,
    /// The content of an empty container.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Item {
    /// Tells its list from any other.
    pub(super) list: usize,
    /// A renderer counts on from a list's first number, so any other number starts a new part of it.
    pub(super) part: usize,
    pub(super) number: Option<u32>,
    /// Whether its list has blank lines, and so renders with paragraphs.
    pub(super) is_loose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Root,
    Quote,
    Item(Item),
    Leaf(Leaf),
}

struct Container {
    block: Block,
    /// The length of the prefix outside it, once it is started.
    outer_prefix: usize,
    /// Its last child, and the last character of that child's list marker.
    last: Option<(Block, char)>,
}

#[derive(Default)]
pub(super) struct Blocks {
    out: String,
    /// From the root inward.
    containers: Vec<Container>,
    /// How many of them have been written.
    started: usize,
    /// What continues the started containers on a new line.
    prefix: String,
    /// The lines so far, each counted once for each container around it.
    nested_lines: usize,
}

impl Blocks {
    pub(super) fn with_capacity(len: usize) -> Self {
        let root = Container { block: Block::Root, outer_prefix: 0, last: None };
        Self {
            out: String::with_capacity(len),
            containers: vec![root],
            started: 1,
            ..Self::default()
        }
    }

    pub(super) fn into_string(self) -> String {
        self.out
    }

    /// How many quotes and items are open.
    pub(super) fn depth(&self) -> usize {
        self.containers.len() - 1
    }

    /// Whether the innermost container is a list item with nothing in it yet.
    pub(super) fn is_at_item_start(&self) -> bool {
        let last = self.containers[self.started..].last();
        last.is_some_and(|container| matches!(container.block, Block::Item(_)))
    }

    pub(super) fn is_in_quote(&self) -> bool {
        self.containers.last().is_some_and(|container| container.block == Block::Quote)
    }

    pub(super) fn open_quote(&mut self) {
        self.open(Block::Quote);
    }

    pub(super) fn open_item(&mut self, item: Item) {
        self.open(Block::Item(item));
    }

    fn open(&mut self, block: Block) {
        if self.depth() < MAX_DEPTH {
            self.containers.push(Container { block, outer_prefix: 0, last: None });
        }
    }

    /// Closes all containers but the first `depth`.
    pub(super) fn close_to(&mut self, depth: usize) {
        if depth + 1 < self.started {
            self.prefix.truncate(self.containers[depth + 1].outer_prefix);
            self.started = depth + 1;
        }
        self.containers.truncate(depth + 1);
    }

    pub(super) fn write(&mut self, leaf: Leaf, text: &str) {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.write_with(leaf, breaks, |out| out.push_str(text));
    }

    /// The same for what `write` appends, which has at most so many line `breaks`.
    #[inline]
    pub(super) fn write_with(
        &mut self,
        leaf: Leaf,
        breaks: usize,
        write: impl FnOnce(&mut String),
    ) {
        self.nested_lines =
            self.nested_lines.saturating_add((breaks + 2).saturating_mul(self.depth()));
        if self.nested_lines > MAX_NESTED_LINES {
            self.close_to(0);
        }
        self.separate(leaf);
        self.start_containers();
        self.containers[self.started - 1].last = Some((Block::Leaf(leaf), ' '));
        let start = self.out.len();
        write(&mut self.out);
        if leaf == Leaf::Nothing {
            self.out.truncate(self.out.trim_ascii_end().len());
        } else if breaks > 0 && !self.prefix.is_empty() {
            for (index, line) in self.out.split_off(start).split('\n').enumerate() {
                if index > 0 {
                    self.new_line(line.is_empty());
                }
                self.out.push_str(line);
            }
        }
    }

    fn new_line(&mut self, is_blank: bool) {
        self.out.push('\n');
        if !self.prefix.is_empty() {
            self.out.push_str(if is_blank { self.prefix.trim_ascii_end() } else { &self.prefix });
        }
    }

    /// Ends the last block, ahead of `leaf` and the containers that start with it.
    fn separate(&mut self, leaf: Leaf) {
        let parent = &self.containers[self.started - 1];
        let Some((last, _)) = parent.last else { return };
        let next = self.containers.get(self.started).map_or(Block::Leaf(leaf), |next| next.block);
        let is_tight = match (parent.block, last, next) {
            (_, Block::Item(last), Block::Item(next)) if last.list == next.list => !next.is_loose,
            // An item that starts with a blank line ends at a second.
            (_, Block::Leaf(Leaf::Nothing), _) => true,
            (Block::Item(parent), ..) => !parent.is_loose && can_follow(last, next, leaf),
            _ => false,
        };
        if !is_tight {
            self.new_line(true);
        }
        self.new_line(false);
    }

    fn start_containers(&mut self) {
        let mut outer_mark = ' ';
        for index in self.started..self.containers.len() {
            let (block, start) = (self.containers[index].block, self.out.len());
            self.containers[index].outer_prefix = self.prefix.len();
            let mut mark = '>';
            if let Block::Item(item) = block {
                mark = list_mark(item, self.containers[index - 1].last, outer_mark);
                if let Some(number) = item.number {
                    _ = write!(self.out, "{number}");
                }
                self.out.push(mark);
                self.out.push(' ');
                (start..self.out.len()).for_each(|_| self.prefix.push(' '));
            } else {
                self.out.push_str("> ");
                self.prefix.push_str("> ");
            }
            self.containers[index - 1].last = Some((block, mark));
            outer_mark = mark;
        }
        self.started = self.containers.len();
    }
}

/// Whether `next`, which starts with `leaf`, is a block of its own on the line after `last`.
fn can_follow(last: Block, next: Block, leaf: Leaf) -> bool {
    match (last, next) {
        (Block::Leaf(Leaf::Delimited), _) => true,
        (Block::Leaf(Leaf::Table), _) | (Block::Quote, Block::Quote) => false,
        (_, Block::Item(item)) => leaf != Leaf::Nothing && item.number.is_none_or(|n| n == 1),
        _ => matches!(next, Block::Quote | Block::Leaf(Leaf::Delimited)),
    }
}

/// The bullet, or what follows the number. Only a change of mark keeps two lists apart, and the same
/// bullet three times on a line is a rule.
fn list_mark(item: Item, last: Option<(Block, char)>, outer_mark: char) -> char {
    let [usual, other] = if item.number.is_some() { ['.', ')'] } else { ['-', '*'] };
    match last {
        Some((Block::Item(last), mark)) if (last.list, last.part) == (item.list, item.part) => mark,
        Some((_, mark)) if mark == usual => other,
        _ if outer_mark == '-' && usual == '-' => other,
        _ => usual,
    }
}
