//! The package's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(tagstream, LimitError, PyValueError, "The input is past one of the limits.");
create_exception!(tagstream, PolicyError, PyValueError, "A sanitizer's lists are unsafe.");
create_exception!(tagstream, SelectorError, PyValueError, "A selector is invalid or unsupported.");

pub fn limit(error: tagstream::Error) -> PyErr {
    // The plain form goes on to name an option of the Rust API.
    LimitError::new_err(format!("{error:#}"))
}
