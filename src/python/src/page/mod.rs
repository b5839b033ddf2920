//! A parsed page. Every object that is made from it keeps it alive, and none can change it.

mod document;
mod element;
mod part;

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use self_cell::self_cell;
use tagstream::encoding;
use tagstream::extract::BaseUrl;
use tagstream::tree::{self, Document as Tree, Node, NodeId};

pub use {document::Document, element::Element, part::Part};

use crate::text::Text;
use crate::{error, gil};

/// Parses a page as a browser does. The encoding of bytes is detected.
///
/// `url` is the page's address, which its URLs are resolved against. `content_type` is the HTTP header.
#[pyfunction]
#[pyo3(signature = (page, url = None, content_type = None))]
pub fn parse(
    py: Python<'_>,
    page: Input,
    url: Option<Text>,
    content_type: Option<Text>,
) -> PyResult<Bound<'_, Document>> {
    let address = url.map(|url| BaseUrl::parse(&url)).transpose();
    let address = address.map_err(|error| PyValueError::new_err(format!("url: {error}")))?;
    let encoding = encoding::Options::new().transport(content_type.as_deref().unwrap_or_default());
    // As in the command, neither deep nesting nor a snippet of rows loses its structure.
    let options =
        tree::Options::new().max_depth(usize::MAX).implied_table(true).xhtml(encoding.is_xhtml());
    let parsed = gil::release_if(py, page.len() >= gil::LARGE, || {
        Parsed::try_new(page, |page| match page {
            Input::Text(text) => options.parse(text),
            Input::Bytes(bytes) => options.parse_decoded(encoding.decode(bytes)),
        })
    });
    let page = Arc::new(Page { parsed: parsed.map_err(error::limit)?, address });
    Document::new(py, page)
}

pub enum Input {
    Text(Text),
    Bytes(PyBackedBytes),
}

impl Input {
    pub fn len(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
        }
    }
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self::Text);
        }
        match object.extract() {
            Ok(bytes) => Ok(Self::Bytes(bytes)),
            Err(_) => {
                let name = object.get_type().name()?;
                Err(PyTypeError::new_err(format!("a page is str or bytes, not {name}")))
            }
        }
    }
}

self_cell!(
    /// A tree, with the input that it borrows from.
    struct Parsed {
        owner: Input,
        #[covariant]
        dependent: Tree,
    }
);

struct Page {
    parsed: Parsed,
    address: Option<BaseUrl>,
}

impl Page {
    fn tree(&self) -> &Tree<'_> {
        self.parsed.borrow_dependent()
    }

    fn node(&self, id: NodeId) -> Node<'_> {
        self.tree().get(id).expect("an id is only ever kept with its own page")
    }
}
