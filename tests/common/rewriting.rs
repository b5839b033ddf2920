//! The rewriter's promises that hold for any page and any edit.

use std::collections::VecDeque;
use std::{io, slice};

use tagstream::edit::{ElementEditor, Host};
use tagstream::encoding;
use tagstream::rewrite::{Error, Node, Rewriter};
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document, EditError, NodeId};

/// What is done to each match.
#[derive(Clone, Copy, Debug)]
pub enum Verb {
    SetAttr(&'static str, &'static str),
    RemoveAttr(&'static str),
    AddClass(&'static str),
    RemoveClass(&'static str),
    Rename(&'static str),
    Remove,
    Unwrap,
    ReplaceWithText(&'static str),
    ReplaceWithHtml(&'static str),
    SetText(&'static str),
    SetInnerHtml(&'static str),
    BeforeText(&'static str),
    BeforeHtml(&'static str),
    AfterText(&'static str),
    AfterHtml(&'static str),
    PrependText(&'static str),
    PrependHtml(&'static str),
    AppendText(&'static str),
    AppendHtml(&'static str),
    WrapHtml(&'static str),
    WrapInnerHtml(&'static str),
}

impl Verb {
    pub fn on<H: Host>(self, element: &mut ElementEditor<'_, H>) {
        match self {
            Self::SetAttr(name, value) => element.set_attr(name, value),
            Self::RemoveAttr(name) => element.remove_attr(name),
            Self::AddClass(class) => element.add_class(class),
            Self::RemoveClass(class) => element.remove_class(class),
            Self::Rename(name) => element.rename(name),
            Self::Remove => element.remove(),
            Self::Unwrap => element.unwrap(),
            Self::ReplaceWithText(text) => element.replace_with_text(text),
            Self::ReplaceWithHtml(html) => element.replace_with_html(html),
            Self::SetText(text) => element.set_text(text),
            Self::SetInnerHtml(html) => element.set_inner_html(html),
            Self::BeforeText(text) => element.before_text(text),
            Self::BeforeHtml(html) => element.before_html(html),
            Self::AfterText(text) => element.after_text(text),
            Self::AfterHtml(html) => element.after_html(html),
            Self::PrependText(text) => element.prepend_text(text),
            Self::PrependHtml(html) => element.prepend_html(html),
            Self::AppendText(text) => element.append_text(text),
            Self::AppendHtml(html) => element.append_html(html),
            Self::WrapHtml(html) => element.wrap_html(html),
            Self::WrapInnerHtml(html) => element.wrap_inner_html(html),
        }
    }

    pub fn on_document(self, document: &mut Document<'_>, id: NodeId) -> Result<(), EditError> {
        match self {
            Self::SetAttr(name, value) => document.set_attr(id, name, value),
            Self::RemoveAttr(name) => document.remove_attr(id, name),
            Self::AddClass(class) => document.add_class(id, class),
            Self::RemoveClass(class) => document.remove_class(id, class),
            Self::Rename(name) => document.rename(id, name),
            Self::Remove => document.remove(id),
            Self::Unwrap => document.unwrap(id),
            Self::ReplaceWithText(text) => document.replace_with_text(id, text),
            Self::ReplaceWithHtml(html) => document.replace_with_html(id, html),
            Self::SetText(text) => document.set_text(id, text),
            Self::SetInnerHtml(html) => document.set_inner_html(id, html),
            Self::BeforeText(text) => document.before_text(id, text),
            Self::BeforeHtml(html) => document.before_html(id, html),
            Self::AfterText(text) => document.after_text(id, text),
            Self::AfterHtml(html) => document.after_html(id, html),
            Self::PrependText(text) => document.prepend_text(id, text),
            Self::PrependHtml(html) => document.prepend_html(id, html),
            Self::AppendText(text) => document.append_text(id, text),
            Self::AppendHtml(html) => document.append_html(id, html),
            Self::WrapHtml(html) => document.wrap_html(id, html),
            Self::WrapInnerHtml(html) => document.wrap_inner_html(id, html),
        }
    }
}

/// Text that would make an element or an attribute if it were ever read as markup.
const HOSTILE: &str = "\n\"'><x-evil x-evil>é";

/// Every verb, with no markup that has the name in [`HOSTILE`].
pub const VERBS: [Verb; 20] = [
    Verb::SetAttr("title", HOSTILE),
    Verb::RemoveAttr("href"),
    Verb::AddClass("new"),
    Verb::Rename("x-new"),
    Verb::Remove,
    Verb::Unwrap,
    Verb::ReplaceWithText(HOSTILE),
    Verb::ReplaceWithHtml("<x-new>a"),
    Verb::SetText(HOSTILE),
    Verb::SetInnerHtml("<!--a"),
    Verb::BeforeText(HOSTILE),
    Verb::BeforeHtml("<x-new></x-new>"),
    Verb::AfterText(HOSTILE),
    Verb::AfterHtml("<x-new><x-in></x-new></x-in>"),
    Verb::PrependText(HOSTILE),
    Verb::PrependHtml("<!--a-->"),
    Verb::AppendText(HOSTILE),
    Verb::AppendHtml("<!--a-->"),
    Verb::WrapHtml("<x-wrap><x-in>"),
    Verb::WrapInnerHtml("<x-wrap>a"),
];

/// A source that gives a chunk for each read.
pub struct Chunks<'a>(pub VecDeque<&'a [u8]>);

impl io::Read for Chunks<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while self.0.front().is_some_and(|chunk| chunk.is_empty()) {
            self.0.pop_front();
        }
        self.0.front_mut().map_or(Ok(0), |chunk| chunk.read(room))
    }
}

pub fn utf_8() -> encoding::Options {
    encoding::Options::new().encoding("utf-8").unwrap()
}

/// The output for `chunks`, with `visit` called for every node.
pub fn streamed<'a>(
    selector: &Selector,
    encoding: &encoding::Options,
    chunks: impl IntoIterator<Item = &'a [u8]>,
    mut visit: impl FnMut(Node<'_>),
) -> Result<Vec<u8>, Error> {
    let selectors = slice::from_ref(selector);
    let mut rewriter = Rewriter::with_options(selectors, StreamOptions::new(), encoding.clone())?;
    let (mut chunks, mut out) = (chunks.into_iter(), Vec::new());
    while !rewriter.is_finished() {
        match chunks.next() {
            Some(chunk) => rewriter.feed(chunk)?,
            None => rewriter.close(),
        }
        while let Some(node) = rewriter.next_node()? {
            visit(node);
        }
        out.extend_from_slice(rewriter.take_output());
    }
    Ok(out)
}

/// Checks that reading everything changes no byte, and that what is read does not depend on `chunks`.
pub fn check_no_edit(selector: &Selector, encoding: &encoding::Options, chunks: &[&[u8]]) {
    let page = chunks.concat();
    let [whole, split] = [&[&page[..]], chunks].map(|chunks| {
        let mut seen = Vec::new();
        let out = streamed(selector, encoding, chunks.iter().copied(), |node| match node {
            Node::Element(mut element) if element.is("li") => {
                seen.push(format!("{:?}", element.content()))
            }
            other => seen.push(format!("{other:?}")),
        });
        assert!(
            out.as_ref() == Ok(&page),
            "{:.2000} changed: {:?}",
            tagstream::BStr::new(&page),
            out.err()
        );
        seen
    });
    assert!(whole == split, "chunking shows in {:.2000}", tagstream::BStr::new(&page));
}

/// Checks that an edit does not depend on `chunks`, that its text stays text, and that the output
/// is of a size with the input. Returns the output, unless the edit was refused.
pub fn check_edit(selector: &Selector, verb: Verb, html: &str, chunks: &[&[u8]]) -> Option<String> {
    let mut count = 0;
    let whole = tagstream::rewrite::rewrite(html, selector, |element| {
        count += 1;
        verb.on(element);
    });
    let split = streamed(selector, &utf_8(), chunks.iter().copied(), |node| {
        if let Node::Element(mut element) = node {
            verb.on(&mut element);
        }
    });
    assert_eq!(
        whole.clone(),
        split.map(|out| String::from_utf8(out).unwrap()),
        "{verb:?} on {selector} in {html:?}"
    );
    let (mut rewriter, mut out) = (
        Rewriter::with_options(slice::from_ref(selector), StreamOptions::new(), utf_8()).ok()?,
        Vec::new(),
    );
    let piped = rewriter
        .pipe(Chunks(chunks.iter().copied().collect()), &mut out, |element| verb.on(element));
    assert_eq!(
        whole.clone().ok(),
        piped.ok().and(String::from_utf8(out).ok()),
        "{verb:?} on {selector} in {html:?}"
    );
    let out = whole.ok()?;
    assert!(out.len() <= 100 * (count + html.len()) + 320_000, "{verb:?} on {html:?}");
    if !html.contains("x-evil") {
        let document = tree::Options::new().scripting(true).parse(&out).ok()?;
        let is_evil = |node: tree::Node<'_>| node.is("x-evil") || node.attr("x-evil").is_some();
        assert!(
            !document.root().descendants().any(is_evil),
            "{verb:?} on {selector} in {html:?}: {out:?}"
        );
    }
    Some(out)
}
