//! What a document, an element and the main content all have.

use std::collections::HashSet;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use self_cell::self_cell;
use tagstream::extract::{self, Part as Content};
use tagstream::select::Selector;
use tagstream::tree::{Node, NodeId};

use super::{Element, Page};
use crate::text::Text;
use crate::{error, gil};

/// The nodes from which a job on an element counts as large.
const MANY_NODES: usize = 200;

/// A page, an element or the main content, less what `without` has left out.
#[pyclass(frozen, subclass, module = "tagstream")]
pub struct Part {
    pub(super) page: Arc<Page>,
    pub(super) top: NodeId,
    /// `None` for all that is in `top`.
    cut: Option<Box<Cut>>,
}

/// How a part was cut from its page, and the result.
struct Cut {
    is_main: bool,
    without: Vec<Selector>,
    kept: Kept,
}

self_cell!(
    struct Kept {
        owner: Arc<Page>,
        #[covariant]
        dependent: Content,
    }
);

#[pymethods]
impl Part {
    /// The text that a browser shows, in lines.
    fn visible_text(&self, py: Python<'_>) -> String {
        self.work(py, || self.content().visible_text())
    }

    /// GitHub's Markdown.
    fn to_markdown(&self, py: Python<'_>) -> String {
        self.work(py, || self.content().to_markdown())
    }

    /// The markup, which is not sanitized.
    fn to_html(&self, py: Python<'_>) -> String {
        self.work(py, || self.content().to_html())
    }

    /// The URL of each hyperlink, in order, and resolved if the page has an address.
    fn links(&self, py: Python<'_>) -> Vec<String> {
        self.work(py, || self.content().links())
    }

    /// Each table of data, as a dict with the keys `caption`, `header_rows` and `rows`.
    fn tables<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let tables = self.work(py, || self.content().tables()).map_err(error::limit)?;
        let dict = |table: extract::Table| {
            let dict = PyDict::new(py);
            dict.set_item("caption", table.caption)?;
            dict.set_item("header_rows", table.header_rows)?;
            dict.set_item("rows", table.rows)?;
            Ok(dict)
        };
        tables.into_iter().map(dict).collect()
    }

    /// For the main content, how sure it is that this is a page's real content, from 0 to 1. Else `None`.
    fn confidence(&self) -> Option<f64> {
        let confidence = self.cut.as_ref()?.kept.borrow_dependent().confidence()?;
        // It has two decimals, which widening alone would spoil.
        Some((f64::from(confidence) * 100.0).round() / 100.0)
    }

    /// The elements inside that match a CSS selector, in document order.
    fn select<'py>(&self, py: Python<'py>, selector: Text) -> PyResult<Vec<Bound<'py, Element>>> {
        let selector = parse_selector(&selector)?;
        let found = self.work(py, || Vec::from_iter(self.matches(&selector)));
        found.into_iter().map(|id| self.element(py, id)).collect()
    }

    /// The first of those, or `None`.
    fn select_first<'py>(
        &self,
        py: Python<'py>,
        selector: Text,
    ) -> PyResult<Option<Bound<'py, Element>>> {
        let selector = parse_selector(&selector)?;
        self.work(py, || self.matches(&selector).next()).map(|id| self.element(py, id)).transpose()
    }

    /// This part, less the elements that match a CSS selector. The page does not change.
    fn without(&self, py: Python<'_>, selector: Text) -> PyResult<Self> {
        let cut = self.cut.as_deref();
        let mut without = cut.map(|cut| cut.without.clone()).unwrap_or_default();
        without.push(parse_selector(&selector)?);
        Ok(self.cut(py, cut.is_some_and(|cut| cut.is_main), without))
    }
}

impl Part {
    pub(super) fn whole(page: Arc<Page>, top: NodeId) -> Self {
        Self { page, top, cut: None }
    }

    pub(super) fn cut(&self, py: Python<'_>, is_main: bool, without: Vec<Selector>) -> Self {
        let kept = self.work(py, || {
            Kept::new(self.page.clone(), |page| {
                let all = match is_main {
                    true => extract::main_content(page.tree()),
                    false => Content::of(page.node(self.top)),
                };
                without.iter().fold(all, Content::without)
            })
        });
        let cut = Some(Box::new(Cut { is_main, without, kept }));
        Self { page: self.page.clone(), top: self.top, cut }
    }

    pub(super) fn node(&self) -> Node<'_> {
        self.page.node(self.top)
    }

    pub(super) fn element<'py>(
        &self,
        py: Python<'py>,
        id: NodeId,
    ) -> PyResult<Bound<'py, Element>> {
        let part = Self::whole(self.page.clone(), id);
        Bound::new(py, PyClassInitializer::from(part).add_subclass(Element))
    }

    /// Does a `job` on this part, without the GIL if the part is large.
    pub(super) fn work<T: Send>(&self, py: Python<'_>, job: impl Send + FnOnce() -> T) -> T {
        let (node, len) = (self.node(), self.page.tree().source().len());
        let is_much = || node.parent().is_none() || node.descendants().nth(MANY_NODES).is_some();
        gil::release_if(py, len >= gil::LARGE && is_much(), job)
    }

    fn content(&self) -> Content<'_> {
        let content = match &self.cut {
            Some(cut) => cut.kept.borrow_dependent().clone(),
            None => Content::of(self.node()),
        };
        self.page.address.iter().cloned().fold(content, Content::base_url)
    }

    fn matches(&self, selector: &Selector) -> impl Iterator<Item = NodeId> {
        let nodes = self.cut.as_ref().map(|cut| cut.kept.borrow_dependent().nodes());
        let kept: Option<HashSet<_>> = nodes.map(|nodes| nodes.map(|node| node.id()).collect());
        let ids = self.node().select(selector).map(|element| element.id());
        ids.filter(move |id| kept.as_ref().is_none_or(|kept| kept.contains(id)))
    }
}

pub(super) fn parse_selector(source: &str) -> PyResult<Selector> {
    Selector::parse(source).map_err(|error| error::SelectorError::new_err(error.to_string()))
}
