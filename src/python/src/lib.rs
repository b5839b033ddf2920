//! The native half of the Python package. `tagstream/_native.pyi` has its types.

mod error;
mod gil;
mod page;
mod parser;
mod recent;
mod sanitize;
mod soup;
mod text;

use pyo3::prelude::*;
use pyo3::types::PyString;

use text::Exact;

/// Replaces `&`, `<` and `>` with references, and both quotes unless `quote` is false.
#[pyfunction]
#[pyo3(signature = (text, quote = true))]
fn escape<'py>(
    py: Python<'py>,
    text: Exact,
    #[pyo3(from_py_with = PyAnyMethods::is_truthy)] quote: bool,
) -> PyResult<Bound<'py, PyString>> {
    text.string(py, &if quote { tagstream::escape(&text) } else { tagstream::escape_text(&text) })
}

/// Replaces named and numeric references with their characters.
#[pyfunction]
fn unescape(py: Python<'_>, text: Exact) -> PyResult<Bound<'_, PyString>> {
    text.string(py, &tagstream::unescape(&text))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        error::{LimitError, PolicyError, SelectorError},
        escape,
        page::{Document, Element, Part, parse},
        parser::Run,
        sanitize::Plan,
        soup::{build_soup, decode},
        unescape,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
