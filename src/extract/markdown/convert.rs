//! What each element means in Markdown.

use super::blocks::{Blocks, Leaf};
use super::content::Span;
use super::escape::{self, Place};
use super::inline::{Gap, Inline};
use super::list::List;
use super::table::{self, Table};
use super::target::Targets;
use super::{MarkdownOptions, code, emphasis};
use crate::construct::Subject;
use crate::extract::display::Display;
use crate::extract::shown::{Shown, Step};
use crate::names::Name;
use crate::tree::{Element, Node};

pub(super) fn convert(node: Node<'_>, options: &MarkdownOptions) -> String {
    let mut converter = Converter {
        options,
        targets: Targets::new(options.base.as_ref()),
        shown: Shown::new(node, false),
        exits: Vec::new(),
        inline: Inline::default(),
        blocks: Blocks::new(),
        lists: Vec::new(),
        lists_seen: 0,
        heading: None,
        task: None,
        table: None,
        is_in_cell: false,
        scratch: String::new(),
    };
    if converter.shown.is_preformatted() {
        converter.write_code_block(node.as_element());
    }
    while let Some(step) = converter.shown.next() {
        match step {
            Step::Start(element, display) => converter.start(element, display),
            Step::End(element, display) => converter.end(element, display),
            Step::Text(text) => converter.text(&text),
            Step::Space => converter.inline.widen(Gap::Space),
        }
    }
    converter.end_paragraph();
    converter.blocks.into_string()
}

/// What an element's end has to do, besides what its [`Display`] asks for.
#[derive(Clone, Copy)]
enum Exit {
    Nothing,
    Span(Span),
    Heading,
    /// Closes the containers beyond this depth.
    Container(usize),
    List,
    Table,
    Row,
    Cell,
}

struct Converter<'o, 'd> {
    options: &'o MarkdownOptions,
    targets: Targets<'o>,
    shown: Shown<'d>,
    /// One for each open element.
    exits: Vec<Exit>,
    inline: Inline,
    blocks: Blocks,
    lists: Vec<List>,
    lists_seen: usize,
    /// The level of the heading that `inline` is collecting.
    heading: Option<usize>,
    /// The box that starts the next paragraph.
    task: Option<&'static str>,
    /// Tables of data hold no other table.
    table: Option<Table>,
    is_in_cell: bool,
    /// The Markdown of one block or target.
    scratch: String,
}

impl<'d> Converter<'_, 'd> {
    fn start(&mut self, element: Element<'d>, display: Display) {
        let exit = match display {
            Display::Inline | Display::InlineBlock => {
                self.separate(display);
                self.start_inline(element)
            }
            Display::Break => {
                self.line_break();
                Exit::Nothing
            }
            _ if self.is_in_cell => {
                self.separate(display);
                if element.html_name().is_preformatted() {
                    self.start_span(Span::Code)
                } else {
                    Exit::Nothing
                }
            }
            _ if element.html_name().is_preformatted() => {
                self.end_heading();
                return self.write_code_block(Some(element));
            }
            _ => self.start_block(element, display),
        };
        self.exits.push(exit);
    }

    fn end(&mut self, element: Element<'d>, display: Display) {
        match self.exits.pop().unwrap_or(Exit::Nothing) {
            Exit::Nothing => {}
            Exit::Span(span) => self.inline.end(span),
            Exit::Heading => self.end_heading(),
            Exit::Container(depth) => self.close_containers(depth),
            Exit::List => {
                let depth = self.lists.pop().map_or(0, |list| list.depth);
                self.close_containers(depth);
            }
            Exit::Table => self.end_table(),
            Exit::Row => self.table.iter_mut().for_each(Table::end_row),
            Exit::Cell => self.end_cell(element),
        }
        self.separate(display);
    }

    fn text(&mut self, text: &str) {
        if !self.shown.is_preformatted() {
            return self.inline.text(text);
        }
        // Only a cell has preformatted text that is not a block of code.
        for line in text.split_inclusive('\n') {
            self.inline.text(line.trim_end_matches('\n'));
            if line.ends_with('\n') {
                self.line_break();
            }
        }
    }

    /// Keeps what follows the edge of an element apart from what came before.
    fn separate(&mut self, display: Display) {
        match display {
            Display::Inline | Display::Break => {}
            Display::InlineBlock => self.inline.widen(Gap::Space),
            _ if self.is_in_cell || self.heading.is_some() => self.line_break(),
            _ => self.end_paragraph(),
        }
    }

    fn line_break(&mut self) {
        match self.inline.gap() {
            _ if self.is_in_cell => self.inline.widen(Gap::HtmlBreak),
            _ if self.heading.is_some() => self.inline.widen(Gap::Space),
            Gap::HardBreak => self.end_paragraph(),
            _ => self.inline.widen(Gap::HardBreak),
        }
    }

    fn start_inline(&mut self, element: Element<'d>) -> Exit {
        let span = match element.name_id() {
            // Of emphasis within its own kind, Markdown can tell only these apart.
            Name::EM => return self.start_span(Span::Emphasis),
            Name::STRONG if self.inline.innermost() == Some(Span::Emphasis) => {
                return self.start_span(Span::Strong);
            }
            Name::CITE | Name::DFN | Name::I | Name::VAR => Span::Emphasis,
            Name::B | Name::STRONG => Span::Strong,
            Name::DEL | Name::S | Name::STRIKE => Span::Strikethrough,
            Name::SUB => Span::Subscript,
            Name::SUP => Span::Superscript,
            Name::CODE | Name::KBD | Name::SAMP | Name::TT => Span::Code,
            Name::A if self.options.links => return self.start_link(element),
            Name::IMG if self.options.images => {
                self.scratch.clear();
                if self.targets.write_image(element, &mut self.scratch).is_some() {
                    self.inline.whole(&self.scratch);
                }
                return Exit::Nothing;
            }
            Name::INPUT => {
                self.note_task(element);
                return Exit::Nothing;
            }
            _ => return Exit::Nothing,
        };
        if self.inline.is_in(span) { Exit::Nothing } else { self.start_span(span) }
    }

    fn start_span(&mut self, span: Span) -> Exit {
        if self.inline.start(span) { Exit::Span(span) } else { Exit::Nothing }
    }

    fn start_link(&mut self, link: Element<'d>) -> Exit {
        self.scratch.clear();
        let is_started = self.targets.write_link(link, &mut self.scratch).is_some()
            && self.inline.start_link(&self.scratch);
        if is_started { Exit::Span(Span::Link) } else { Exit::Nothing }
    }

    fn note_task(&mut self, input: Element<'d>) {
        let is_first =
            self.table.is_none() && self.blocks.is_at_item_start() && self.inline.is_empty();
        if is_first && input.attr_is("type", "checkbox") {
            self.task = Some(if input.attr("checked").is_some() { "[x] " } else { "[ ] " });
        }
    }

    fn start_block(&mut self, element: Element<'d>, display: Display) -> Exit {
        let name = element.html_name();
        // A heading that was never closed would swallow the page.
        let has_structure = name.is_heading()
            || matches!(name, Name::BLOCKQUOTE | Name::HR | Name::LI | Name::TABLE);
        if has_structure || name == Name::P && !self.inline.is_empty() {
            self.end_heading();
        }
        self.separate(display);
        let depth = self.blocks.depth();
        match (name, &mut self.table) {
            (Name::BLOCKQUOTE, _) => {
                self.task = None;
                self.blocks.open_quote();
                Exit::Container(depth)
            }
            (Name::DIR | Name::MENU | Name::OL | Name::UL, _) => {
                self.lists_seen += 1;
                self.lists.push(List::new(element, self.lists_seen, depth));
                Exit::List
            }
            (Name::LI, _) => self.start_item(element),
            (Name::HR, _) => {
                // After a bullet or under a paragraph, dashes mean something else.
                self.blocks.write(Leaf::Delimited, if depth == 0 { "---" } else { "___" });
                Exit::Nothing
            }
            (Name::TABLE, None) if table::holds_data(element) => {
                self.table = Some(Table::new());
                Exit::Table
            }
            (Name::TR, Some(table)) if !table.is_in_row() => {
                table.start_row();
                Exit::Row
            }
            (Name::TD | Name::TH, Some(table)) if table.is_in_row() => {
                self.is_in_cell = true;
                Exit::Cell
            }
            _ if name.is_heading() => {
                self.heading = element.name()[1..].parse().ok();
                Exit::Heading
            }
            _ => Exit::Nothing,
        }
    }

    /// An item stays open until the next one, so that whatever stands between them belongs to it.
    fn start_item(&mut self, element: Element<'d>) -> Exit {
        let depth = self.blocks.depth();
        let is_direct = |list: &&mut List| {
            depth == list.depth || depth == list.depth + 1 && !self.blocks.is_in_quote()
        };
        let (item, exit) = match self.lists.last_mut().filter(is_direct) {
            Some(list) => {
                self.blocks.close_to(list.depth);
                (list.next_item(element), Exit::Nothing)
            }
            None => (List::implied(depth).next_item(element), Exit::Container(depth)),
        };
        self.task = None;
        self.blocks.open_item(item);
        // One that is empty on purpose shows its marker. One with only an icon in it is noise.
        if element.node().first_child().is_none() && self.blocks.is_at_item_start() {
            self.blocks.write(Leaf::Nothing, "");
        }
        exit
    }

    fn close_containers(&mut self, depth: usize) {
        self.end_paragraph();
        self.blocks.close_to(depth);
        self.task = None;
    }

    /// Appends the Markdown of what `inline` has collected to `scratch`.
    fn take_inline(&mut self, place: Place) {
        let content = self.inline.finish();
        emphasis::choose_spellings(content);
        code::choose_spellings(content, place == Place::Paragraph);
        escape::write(content, place, &mut self.scratch);
        self.inline.clear();
    }

    fn end_paragraph(&mut self) {
        if self.inline.is_empty() {
            return self.inline.clear();
        }
        self.scratch.clear();
        let (leaf, place) = if let Some(level) = self.heading {
            self.scratch.push_str(&"###### "[6 - level..]);
            (Leaf::Delimited, Place::Heading)
        } else {
            self.scratch.extend(self.task.filter(|_| self.blocks.is_at_item_start()));
            (Leaf::Paragraph, Place::Paragraph)
        };
        self.take_inline(place);
        self.blocks.write(leaf, &self.scratch);
    }

    fn end_heading(&mut self) {
        self.end_paragraph();
        self.heading = None;
    }

    fn end_cell(&mut self, cell: Element<'d>) {
        self.scratch.clear();
        if self.inline.is_empty() {
            self.inline.clear()
        } else {
            self.take_inline(Place::Cell)
        }
        self.is_in_cell = false;
        if let Some(table) = &mut self.table {
            table.add_cell(cell, &self.scratch);
        }
    }

    fn end_table(&mut self) {
        self.scratch.clear();
        if let Some(table) = self.table.take() {
            table.write(&mut self.scratch);
        }
        if !self.scratch.is_empty() {
            self.blocks.write(Leaf::Table, &self.scratch);
        }
    }

    /// Writes the rest of the innermost element, which keeps its whitespace, and leaves it.
    fn write_code_block(&mut self, element: Option<Element<'d>>) {
        let text = self.shown.rest_as_text(false);
        let is_code =
            |element: Element<'_>| element.node().children().any(|child| child.is("code"));
        if !text.trim_start().is_empty() || element.is_some_and(is_code) {
            self.scratch.clear();
            let language = element.and_then(code::language).unwrap_or_default();
            code::write_fenced(&text, &language, &mut self.scratch);
            self.blocks.write(Leaf::Delimited, &self.scratch);
        }
    }
}
