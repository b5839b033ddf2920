//! What only an element has.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use tagstream::tree::{self, NodeId};

use super::part::parse_selector;
use super::{Page, Part};
use crate::text::Text;

/// An element of a parsed page. Two are equal if they are the same element.
#[pyclass(frozen, extends = Part, module = "tagstream")]
pub struct Element;

type Found<'py> = PyResult<Option<Bound<'py, Element>>>;

#[pymethods]
impl Element {
    /// The tag name, which for HTML is in lower case.
    #[getter]
    fn name<'a>(this: &'a Bound<'_, Self>) -> &'a str {
        element(this).name()
    }

    /// The value of an attribute, as written and so not resolved. It is `""` if bare, and `None` if missing.
    fn attr<'a>(this: &'a Bound<'_, Self>, name: Text) -> Option<Cow<'a, str>> {
        element(this).attr(&name)
    }

    /// All attributes, in their order.
    #[getter]
    fn attrs<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        element(this).attrs().map(|attribute| attribute.into_pair()).into_py_dict(this.py())
    }

    /// All text inside, shown or not, like the DOM's `textContent`.
    fn text<'a>(this: &'a Bound<'_, Self>) -> Cow<'a, str> {
        let node = part(this).node();
        part(this).work(this.py(), || node.text())
    }

    /// The parent element, or `None`.
    #[getter]
    fn parent<'py>(this: &Bound<'py, Self>) -> Found<'py> {
        found(this, element(this).parent_element())
    }

    /// The child elements.
    #[getter]
    fn children<'py>(this: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, Self>>> {
        element(this).children().map(|child| part(this).element(this.py(), child.id())).collect()
    }

    /// Whether it matches a CSS selector.
    fn matches(this: &Bound<'_, Self>, selector: Text) -> PyResult<bool> {
        Ok(element(this).matches(&parse_selector(&selector)?))
    }

    /// The nearest of itself and its ancestors that matches a CSS selector, or `None`.
    fn closest<'py>(this: &Bound<'py, Self>, selector: Text) -> Found<'py> {
        found(this, element(this).closest(&parse_selector(&selector)?))
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        identity(this) == identity(other)
    }

    fn __hash__(this: &Bound<'_, Self>) -> u64 {
        let mut hasher = DefaultHasher::new();
        identity(this).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        format!("<Element {}>", element(this).name().escape_debug())
    }
}

fn part<'a>(this: &'a Bound<'_, Element>) -> &'a Part {
    this.as_super().get()
}

fn element<'a>(this: &'a Bound<'_, Element>) -> tree::Element<'a> {
    part(this).node().as_element().expect("only elements are wrapped")
}

fn found<'py>(this: &Bound<'py, Element>, other: Option<tree::Element<'_>>) -> Found<'py> {
    other.map(|other| part(this).element(this.py(), other.id())).transpose()
}

fn identity(this: &Bound<'_, Element>) -> (*const Page, NodeId) {
    (Arc::as_ptr(&part(this).page), part(this).top)
}
