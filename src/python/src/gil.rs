//! Letting other threads run.

use pyo3::marker::Ungil;
use pyo3::prelude::*;

/// The bytes of input from which a job is worth the wait to get the GIL back.
pub const LARGE: usize = 16 << 10;

/// Does `job`, without the GIL if it `is_large`.
pub fn release_if<T: Ungil>(py: Python<'_>, is_large: bool, job: impl Ungil + FnOnce() -> T) -> T {
    if is_large { py.detach(job) } else { job() }
}
