//! Building BeautifulSoup's objects directly, as its handlers for `html.parser` would.
//!
//! `tagstream/soup.py` decides when that is safe. Its `_Rules` answers whatever depends on a name.

mod element;
mod tree;

use std::borrow::Cow;
use std::collections::HashMap;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use tagstream::encoding::{self, Source};
use tagstream::{Options, Position, StartTag, Token};

use crate::recent::{Spans, Strings};
use crate::text::{Exact, Text};
use element::{Elements, Spelling};
use tree::Tree;

/// The text of `page`, the name of its encoding unless any would do, and whether bytes were malformed.
#[pyfunction]
pub fn decode(page: &[u8]) -> (Cow<'_, str>, Option<&'static str>, bool) {
    let decoded = encoding::decode(page);
    let (detection, is_malformed) = (decoded.detection(), decoded.is_malformed());
    let is_open = detection.source() == Source::Default && page.is_ascii();
    (decoded.into_text(), (!is_open).then(|| detection.name()), is_malformed)
}

/// Fills the empty soup of `rules` with the nodes of `markup`.
#[pyfunction]
pub fn build_soup(markup: Exact, rules: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = rules.py();
    let mut builder = Builder {
        markup: &markup,
        rules,
        strings: Strings::new(py, &markup),
        elements: Elements::new(rules)?,
        tags: Spans::new(&markup),
        references: HashMap::new(),
        tree: Tree::new(rules.getattr(intern!(py, "soup"))?)?,
        plain_string: rules.getattr(intern!(py, "plain_string"))?,
        text: Cow::Borrowed(""),
        counts_lines: rules.getattr(intern!(py, "counts_lines"))?.is_truthy()?,
        counted: (0, Position::new()),
    };
    let mut tokens = Options::new().convert_charrefs(false).tokenize(&*markup);
    tokens.try_for_each(|token| builder.take(token))?;
    builder.end_text()?;
    builder.tree.finish()
}

struct Builder<'a, 'py> {
    markup: &'a Exact,
    rules: &'a Bound<'py, PyAny>,
    strings: Strings<'a, 'py>,
    elements: Elements<'a, 'py>,
    tags: Spans<'a, Spelling<'py>>,
    /// What bs4 makes of each reference so far.
    references: HashMap<&'a str, Text>,
    tree: Tree<'py>,
    /// The class of text outside elements such as `script`.
    plain_string: Bound<'py, PyAny>,
    /// The text since the last node.
    text: Cow<'a, str>,
    counts_lines: bool,
    /// Where the last start tag starts, as an offset and as a position.
    counted: (usize, Position),
}

impl<'a, 'py> Builder<'a, 'py> {
    fn take(&mut self, token: Token<'a>) -> PyResult<()> {
        let py = self.rules.py();
        match token {
            Token::StartTag(tag) => self.start_tag(tag),
            Token::EndTag(tag) => self.end_tag(tag.name()),
            Token::Data(data) => {
                self.text += data.text();
                Ok(())
            }
            Token::CharRef(reference) => self.reference(reference.name()),
            Token::Comment(comment) => self.markup_string(intern!(py, "comment"), &comment.text()),
            Token::CData(cdata) => self.markup_string(intern!(py, "cdata"), &cdata.text()),
            Token::Decl(decl) => {
                let text: String = decl.text().chars().skip("DOCTYPE ".len()).collect();
                self.markup_string(intern!(py, "doctype"), &text)
            }
            Token::Pi(pi) => {
                let text = self.markup.string(py, &pi.text())?;
                self.rules.call_method1(intern!(py, "note_instruction"), (text,))?;
                self.markup_string(intern!(py, "instruction"), &pi.text())
            }
        }
    }

    fn start_tag(&mut self, tag: StartTag<'a>) -> PyResult<()> {
        self.end_text()?;
        let position = self.counts_lines.then(|| {
            let (offset, position) = &mut self.counted;
            let start = tag.span().start as usize;
            position.advance(&self.markup.as_bytes()[*offset..start]);
            *offset = start;
            *position
        });
        let spelling = self.tags.get(tag.span(), || self.elements.read(tag, &mut self.strings))?;
        let (element, (object, contents)) = (&spelling.element, spelling.make_tag(position)?);
        self.tree.open(object, contents, element.clone())?;
        let is_closed = tag.self_closing();
        if is_closed || element.is_void {
            self.tree.close(element)?;
        }
        if element.is_void && !is_closed {
            element.needless_end_tags.update(|count| count + 1);
        }
        Ok(())
    }

    fn end_tag(&mut self, name: Cow<'a, str>) -> PyResult<()> {
        // Nearly every end tag is that of the current element, which takes no lookup.
        let element = self.tree.current().filter(|element| element.name == name);
        let Some(element) = element.or_else(|| self.elements.find(&name)).cloned() else {
            return self.end_text();
        };
        // Such an end tag does not even end the text before it.
        if let Some(fewer) = element.needless_end_tags.get().checked_sub(1) {
            element.needless_end_tags.set(fewer);
            return Ok(());
        }
        self.end_text()?;
        self.tree.close(&element)
    }

    fn reference(&mut self, name: &'a str) -> PyResult<()> {
        if !self.references.contains_key(name) {
            let text = self.rules.call_method1(intern!(self.rules.py(), "reference"), (name,))?;
            self.references.insert(name, text.extract()?);
        }
        self.text.to_mut().push_str(&self.references[name]);
        Ok(())
    }

    fn end_text(&mut self) -> PyResult<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let text = std::mem::take(&mut self.text);
        let class = self.tree.string_class().unwrap_or(&self.plain_string).clone();
        self.add_string(&class, &text)
    }

    /// Adds a comment or the like, whose class is the attribute of the rules that is named `class`.
    fn markup_string(&mut self, class: &Bound<'py, PyString>, text: &str) -> PyResult<()> {
        self.end_text()?;
        self.add_string(&self.rules.getattr(class)?, text)
    }

    fn add_string(&mut self, class: &Bound<'py, PyAny>, text: &str) -> PyResult<()> {
        let text = match self.tree.keeps_spaces() || !text.trim_ascii_start().is_empty() {
            true => text,
            false if text.contains('\n') => "\n",
            false => " ",
        };
        self.tree.add_string(class, self.strings.get(text)?)
    }
}
