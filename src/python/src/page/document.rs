//! What only a whole page has.

use std::sync::Arc;

use pyo3::prelude::*;
use tagstream::extract;

use super::{Page, Part};

/// A parsed page, from `parse`.
#[pyclass(frozen, extends = Part, module = "tagstream")]
pub struct Document;

impl Document {
    pub(super) fn new(py: Python<'_>, page: Arc<Page>) -> PyResult<Bound<'_, Self>> {
        let root = page.tree().root().id();
        Bound::new(py, PyClassInitializer::from(Part::whole(page, root)).add_subclass(Self))
    }
}

#[pymethods]
impl Document {
    /// The text of the page's `title` on one line, or `None`.
    fn title(this: &Bound<'_, Self>) -> Option<String> {
        this.as_super().get().page.tree().title()
    }

    /// The page without its navigation, sidebars, footers and the like.
    fn main_content(this: &Bound<'_, Self>) -> Part {
        this.as_super().get().cut(this.py(), true, Vec::new())
    }

    /// What the page says about itself, with the keys of `tagstream extract --fields metadata`.
    fn metadata<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, part) = (this.py(), this.as_super().get());
        let (tree, address) = (part.page.tree(), part.page.address.as_ref());
        let json = part.work(py, || extract::metadata(tree, address).into_json());
        py.import("json")?.call_method1("loads", (json,))
    }
}
