//! What each element means in Markdown.

mod code_block;
mod spans;

use std::cell::OnceCell;

use self::code_block::CodeBlock;
use super::blocks::{Blocks, Leaf};
use super::content::{MarkedText, Span};
use super::escape::{self, Surroundings};
use super::inline::{Gap, Inline};
use super::list::{self, List};
use super::options::MarkdownOptions;
use super::table::Table;
use super::target::Targets;
use super::{code, emphasis, tex};
use crate::construct::Subject;
use crate::extract::shown::display::{Display, Look, Rules};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::{Style, WhiteSpace};
use crate::extract::shown::walk::{Pruned, around, walk};
use crate::extract::table::{Spans, bullet, holds_data};
use crate::names::Name;
use crate::tree::{Element, Node};

pub(crate) fn convert(part: Pruned<'_, '_>, options: &MarkdownOptions) -> String {
    let node = part.top;
    // Buffers that start at a page's usual size save 2%. A small part starts with none.
    let is_page = node.parent().is_none();
    let len = if is_page { (node.document().source().len() / 8).min(32 * 1024) } else { 0 };
    let mut converter = Converter {
        options,
        targets: Targets::new(options),
        open: Vec::with_capacity(len / 256),
        inline: Inline::with_capacity(len / 8),
        spans: Vec::new(),
        blocks: Blocks::with_capacity(len),
        lists: Vec::new(),
        lists_seen: 0,
        paragraph_lists: Vec::new(),
        heading: None,
        task: None,
        table: None,
        is_in_cell: false,
        bullet: None,
        code: None,
        scratch: String::with_capacity(len / 32),
    };
    if around(node).white_space == WhiteSpace::Keep {
        converter.code = Some(CodeBlock { depth: 1, ..CodeBlock::new(node.as_element()) });
    }
    let scripting = node.scripting();
    let rules = Rules { scripting, wants_spans: true, wants_font: true, ..Rules::default() };
    walk(part, rules, &mut converter);
    converter.end_code();
    converter.end_paragraph();
    converter.blocks.into_string()
}

/// What an element's end has to do, besides what its [`Display`] asks for.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Nothing,
    Heading,
    /// Closes the containers beyond this depth.
    Container(usize),
    List,
    /// A paragraph that is an item of one of Word's lists.
    ListParagraph,
    Table,
    Row,
    Cell,
    /// Its text is left out.
    Marker,
}

struct Open<'d> {
    element: Element<'d>,
    exit: Exit,
    /// How many spans were open before it.
    spans: usize,
    /// Whether it is a list paragraph's marker, or in one.
    is_in_marker: bool,
    is_in_list_paragraph: bool,
    classes: OnceCell<tex::Classes>,
}

/// `text` without the newline and indentation at each end, if it stands on lines of its own in the source.
fn without_layout(text: &str) -> &str {
    let inside = text
        .strip_prefix('\n')
        .and_then(|rest| rest.trim_end_matches(['\t', ' ']).strip_suffix('\n'));
    match inside.filter(|_| text.ends_with(['\t', ' '])) {
        Some(inside) if inside.starts_with('\t') => inside.trim_start_matches('\t'),
        Some(inside) => inside.trim_start_matches(' '),
        None if text.starts_with('\n') && text.ends_with('\t') && text.trim_ascii().is_empty() => {
            ""
        }
        None => text,
    }
}

/// How `element` stands where no block of code can be, as in a cell.
#[inline(always)]
fn outside_code(element: Element<'_>, display: Display) -> Display {
    if display == Display::Line && element.is_html(Name::DIV) { Display::Block } else { display }
}

/// Appends the Markdown of a paragraph, heading or cell.
fn write_inline(content: &mut MarkedText, place: Surroundings, out: &mut String) {
    emphasis::choose_spellings(content);
    if content.may_have(Span::Code) {
        code::choose_spellings(content, place == Surroundings::Paragraph);
    }
    escape::write(content, place, out);
}

struct Converter<'o, 'd> {
    options: &'o MarkdownOptions,
    targets: Targets<'o>,
    open: Vec<Open<'d>>,
    inline: Inline,
    /// The spans that the open elements have started.
    spans: Vec<Span>,
    blocks: Blocks,
    lists: Vec<List>,
    lists_seen: usize,
    /// By level, the lists that the last paragraphs have made.
    paragraph_lists: Vec<List>,
    /// The level of the heading that `inline` is collecting.
    heading: Option<usize>,
    /// The box that starts the next paragraph.
    task: Option<&'static str>,
    /// A table in one of its cells is only text.
    table: Option<Table>,
    is_in_cell: bool,
    /// The cell with the bullet of the last row that is a list item.
    bullet: Option<Element<'d>>,
    code: Option<CodeBlock<'d>>,
    /// The Markdown of one block or target.
    scratch: String,
}

impl<'d> Steps<Element<'d>> for Converter<'_, 'd> {
    #[inline(always)]
    fn start(&mut self, element: Element<'d>, look: Look) {
        if self.is_taken_by_code(element, look) {
            return;
        }
        let (name, spans) = (element.html_name(), self.spans.len());
        let is_item = name == Name::P && look.font.list_level > Some(0) && !self.is_in_cell;
        if !is_item {
            self.end_paragraph_lists();
        }
        let display = outside_code(element, look.display);
        let exit = match display {
            Display::Break => {
                self.line_break();
                Exit::Nothing
            }
            Display::Inline | Display::Line if !name.is_heading() => {
                let is_marker = look.font.list_level == Some(0)
                    && !self.paragraph_lists.is_empty()
                    && list::fits_marker(element);
                if is_marker { Exit::Marker } else { Exit::Nothing }
            }
            _ if self.is_in_cell
                || look.display == Display::InlineBlock && !name.is_heading()
                || name == Name::IMG =>
            {
                self.separate(element, display);
                Exit::Nothing
            }
            _ if is_item => self.start_list_paragraph(element, look.font.list_level.unwrap_or(1)),
            _ if look.inside.is_invisible && name == Name::HR => Exit::Nothing,
            _ => self.start_block(element, display),
        };
        self.start_spans(element, look);
        let is_in_marker =
            exit == Exit::Marker || self.open.last().is_some_and(|open| open.is_in_marker);
        let is_in_list_paragraph =
            is_item || self.open.last().is_some_and(|open| open.is_in_list_paragraph);
        let classes = OnceCell::new();
        self.open.push(Open { element, exit, spans, is_in_marker, is_in_list_paragraph, classes });
    }

    #[inline(always)]
    fn end(&mut self, display: Display) {
        if let Some(code) = self.code.as_mut().filter(|code| code.depth > 0) {
            code.depth -= 1;
            return Steps::<()>::end(&mut code.lines, display);
        }
        self.end_code();
        self.end_paragraph_lists();
        let Some(Open { element, exit, spans, .. }) = self.open.pop() else { return };
        while let Some(span) = (self.spans.len() > spans).then(|| self.spans.pop()).flatten() {
            self.inline.end(span);
        }
        match (exit, display, &mut self.table) {
            (Exit::Heading, ..) => self.end_heading(),
            (Exit::Container(depth), ..) => self.close_containers(depth),
            (Exit::List, ..) => {
                let depth = self.lists.pop().map_or(0, |list| list.depth);
                self.close_containers(depth);
            }
            (Exit::Table, ..) => self.end_table(),
            (Exit::Row, _, Some(table)) => table.end_row(),
            (Exit::Cell, Display::Cell(spans), _) => self.end_cell(element, spans),
            (_, Display::RowGroup, Some(table)) if !self.is_in_cell => table.end_group(),
            _ => {}
        }
        self.separate(element, outside_code(element, display));
    }

    #[inline]
    fn text(&mut self, text: &str, white_space: WhiteSpace) {
        let is_styled = white_space != WhiteSpace::Collapse
            && self.code.as_ref().is_none_or(CodeBlock::is_pasted_lines);
        let text = if is_styled { without_layout(text) } else { text };
        if let Some(code) = self.code.as_mut().filter(|code| code.depth > 0) {
            return Steps::<()>::text(&mut code.lines, text, white_space);
        }
        if (self.code.is_some() || !self.paragraph_lists.is_empty())
            && !text.trim_ascii().is_empty()
        {
            self.end_code();
            self.end_paragraph_lists();
        }
        let parent = self.open.last();
        match parent.and_then(|parent| tex::undelimited(text, parent.element, &parent.classes)) {
            _ if parent.is_some_and(|parent| parent.is_in_marker) => {}
            Some((tex, is_block)) => {
                self.formula(&Formula { linear: String::new(), tex: tex.to_owned(), is_block })
            }
            None if white_space == WhiteSpace::Collapse => self.inline.text(text),
            None => self.text_with_lines(text, white_space),
        }
    }

    fn space(&mut self) {
        match self.code.as_mut().filter(|code| code.depth > 0) {
            Some(code) => Steps::<()>::space(&mut code.lines),
            None => self.inline.widen(Gap::Space),
        }
    }

    fn formula(&mut self, formula: &Formula) {
        if let Some(code) = self.code.as_mut().filter(|code| code.depth > 0) {
            return Steps::<()>::formula(&mut code.lines, formula);
        }
        self.end_code();
        let is_block = formula.is_block && !self.is_in_cell && self.heading.is_none();
        let set_apart = |this: &mut Self| match is_block {
            true => this.end_paragraph(),
            false => this.inline.widen(if formula.is_block { Gap::Space } else { Gap::None }),
        };
        set_apart(self);
        match tex::one_line(formula.tex()) {
            line if line.is_empty() => self.inline.text(formula.text()),
            line if !is_block => tex::write_inline(&line, &mut self.inline),
            line if tex::is_plain(&line, &self.inline) => self.inline.whole(&format!("$${line}$$")),
            _ => {
                self.scratch.clear();
                tex::write_fenced(formula.tex(), &mut self.scratch);
                self.blocks.write(Leaf::Delimited, &self.scratch);
            }
        }
        set_apart(self);
    }
}

impl<'d> Converter<'_, 'd> {
    /// Text that keeps its newlines, and is no block of code.
    fn text_with_lines(&mut self, text: &str, white_space: WhiteSpace) {
        for line in text.split_inclusive('\n') {
            let words = line.trim_start_matches(' ');
            let starts_line = self.inline.is_empty() || self.inline.gap() >= Gap::HardBreak;
            // Markdown drops the spaces at the start of a line, or takes them for code.
            if starts_line
                && white_space == WhiteSpace::Keep
                && !self.is_in_cell
                && !words.trim_ascii().is_empty()
            {
                self.inline.text(&"\u{A0}".repeat(line.len() - words.len()));
                self.inline.text(words.trim_end_matches('\n'));
            } else {
                self.inline.text(line.trim_end_matches('\n'));
            }
            if line.ends_with('\n') {
                self.line_break();
            }
        }
    }

    /// Keeps what follows the edge of an element apart from what came before.
    #[inline(always)]
    fn separate(&mut self, element: Element<'d>, display: Display) {
        match display {
            Display::Inline | Display::Break | Display::Line | Display::RowGroup => {}
            // An image that floats does not end the sentence that it stands in.
            _ if display == Display::InlineBlock || element.is_html(Name::IMG) => {
                self.inline.widen(Gap::Space)
            }
            Display::Cell(_) if self.is_in_cell => self.inline.widen(Gap::Space),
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

    #[inline(always)]
    fn start_block(&mut self, element: Element<'d>, display: Display) -> Exit {
        let name = element.html_name();
        // A heading that was never closed would swallow the page.
        let has_structure = name.is_heading()
            || matches!(name, Name::BLOCKQUOTE | Name::HR | Name::LI | Name::TABLE);
        if has_structure || name == Name::P && !self.inline.is_empty() {
            self.end_heading();
        }
        self.separate(element, display);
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
            (Name::TABLE, None) if holds_data(element) => {
                self.table = Some(Table::new());
                Exit::Table
            }
            (Name::TR, None) => self.start_row_for_layout(element),
            (Name::TD, None) if self.bullet == Some(element) => Exit::Marker,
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

    /// A row of a bullet and a sentence is an item, in one list with the like rows of the tables beside it.
    fn start_row_for_layout(&mut self, row: Element<'d>) -> Exit {
        let (depth, Some(cell)) = (self.blocks.depth(), bullet(row)) else { return Exit::Nothing };
        (self.bullet, self.task) = (Some(cell), None);
        self.blocks.open_item(List::implied(depth).next_item(row));
        Exit::Container(depth)
    }

    /// Word writes a list as paragraphs, each with its level and its marker.
    fn start_list_paragraph(&mut self, paragraph: Element<'d>, level: u8) -> Exit {
        self.end_heading();
        let level = usize::from(level).min(self.paragraph_lists.len() + 1);
        self.paragraph_lists.truncate(level);
        if self.paragraph_lists.len() < level {
            self.lists_seen += 1;
            self.paragraph_lists.push(List::of_paragraphs(self.lists_seen, self.blocks.depth()));
        }
        let is_marker = |node: &Node<'_>| {
            node.attr("style")
                .is_some_and(|style| Style::parse(&style, true).font.list_level == Some(0))
        };
        let marker = paragraph.descendants().take(16).find(is_marker).map(|marker| marker.text());
        let list = &mut self.paragraph_lists[level - 1];
        self.blocks.close_to(list.depth);
        self.blocks.open_item(list.next_marked(&marker.unwrap_or_default()));
        Exit::ListParagraph
    }

    /// Ends those lists, unless this is in one of their paragraphs.
    #[inline]
    fn end_paragraph_lists(&mut self) {
        if let Some(first) = self.paragraph_lists.first()
            && !self.open.last().is_some_and(|open| open.is_in_list_paragraph)
        {
            self.close_containers(first.depth);
            self.paragraph_lists.clear();
        }
    }

    fn close_containers(&mut self, depth: usize) {
        self.end_paragraph();
        self.blocks.close_to(depth);
        self.task = None;
    }

    #[inline]
    fn end_paragraph(&mut self) {
        if self.inline.is_empty() { self.inline.clear() } else { self.write_paragraph() }
    }

    fn write_paragraph(&mut self) {
        let (leaf, place, start) = match self.heading {
            Some(level) => (Leaf::Delimited, Surroundings::Heading, Some(&"###### "[6 - level..])),
            None => {
                let task = self.task.filter(|_| self.blocks.is_at_item_start());
                (Leaf::Paragraph, Surroundings::Paragraph, task)
            }
        };
        let content = self.inline.finish();
        self.blocks.write_with(leaf, content.breaks, |out| {
            out.extend(start);
            write_inline(content, place, out);
        });
        self.inline.clear();
    }

    fn end_heading(&mut self) {
        self.end_paragraph();
        self.heading = None;
    }

    fn end_cell(&mut self, cell: Element<'d>, spans: Spans) {
        self.scratch.clear();
        if !self.inline.is_empty() {
            write_inline(self.inline.finish(), Surroundings::Cell, &mut self.scratch);
        }
        self.inline.clear();
        self.is_in_cell = false;
        if let Some(table) = &mut self.table {
            table.add_cell(cell, spans, &self.scratch);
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
}
