//! Parsing new markup for its place.

use std::iter;

use crate::arena::{Edge, NodeId};
use crate::construct::Settings;
use crate::edit::{Context, EditError};
use crate::names::Name;
use crate::serialize::Writer;
use crate::tree::options::check_len;
use crate::tree::sink::{self, DocumentSink};
use crate::tree::{Document, Element, Options};

/// Parses `html`, which has been [checked](Context::check_markup), as a fragment.
pub(super) fn parse(
    context: Context,
    html: &str,
    limits: Settings,
) -> Result<Document<'_>, EditError> {
    let mut driver = context.driver(html, limits, DocumentSink::new(html.len()));
    let parsed = check_len(html.len()).and_then(|()| driver.run_all());
    parsed.and_then(|_| sink::take_document(&mut driver)).map_err(|_| EditError::TooLarge)
}

/// Parses a wrapper. Returns it with the element that is to hold the content, and the inside of that.
pub(super) fn parse_wrapper(
    context: Context,
    html: &str,
    limits: Settings,
) -> Result<(Document<'_>, NodeId, Context), EditError> {
    context.check_holds_markup()?;
    context.for_adding().check_markup(html)?;
    let wrapper = parse(context.for_adding(), html, limits)?;
    let first = wrapper.root().children().find_map(|node| node.as_element());
    let chain = iter::successors(first, |element| element.children().next());
    let holder = chain.clone().last().ok_or(EditError::NoWrapper { offset: None })?.id();
    let inner = chain.fold(context, Context::inside);
    inner.check_holds_markup()?;
    Ok((wrapper, holder, inner))
}

/// Balanced markup for the nodes that `html` makes in `context`.
#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
pub(crate) fn mend(context: Context, html: &str) -> Result<String, EditError> {
    Ok(halves(&parse(context, html, Options::new().settings)?, NodeId::ROOT).0)
}

/// The markup that a wrapper has before and after its content, and the context of that.
#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
pub(crate) fn wrapper_halves(
    context: Context,
    html: &str,
) -> Result<((String, String), Context), EditError> {
    let (wrapper, holder, inner) = parse_wrapper(context, html, Options::new().settings)?;
    Ok((halves(&wrapper, holder), inner))
}

/// The markup of `fragment` before and after the end of the content of `holder`.
fn halves(fragment: &Document<'_>, holder: NodeId) -> (String, String) {
    // In a page, these would stand beside the page's own.
    let is_filler = |it: Element<'_>| {
        matches!(it.data.html_name(), Name::HEAD | Name::BODY)
            && !it.data.is_written
            && it.first_child().is_none()
    };
    let (mut writer, mut middle) = (Writer::new(fragment.lossless_style(), String::new()), 0);
    for edge @ (Edge::Enter(id) | Edge::Leave(id)) in fragment.root().walk() {
        middle = if edge == Edge::Leave(holder) { writer.out.len() } else { middle };
        if !fragment.node(id).as_element().is_some_and(is_filler) {
            fragment.write_lossless(edge, &mut writer);
        }
    }
    let closing = writer.out.split_off(middle);
    (writer.out, closing)
}
