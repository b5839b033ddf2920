//! A `str` as UTF-8, which has no place for the lone surrogates that a `str` may hold.

use std::collections::HashSet;
use std::ops::{Deref, Range};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyString};

const SURROGATES: Range<u32> = 0xD800..0xE000;
/// Planes with no characters, and so none that has a case or is a space.
const EMPTY_PLANES: Range<u32> = 0x4_0000..0xE_0000;
const BLOCK: u32 = SURROGATES.end - SURROGATES.start;

/// Text as a browser takes it from a script: a lone surrogate becomes U+FFFD.
pub enum Text {
    Lent(PyBackedStr),
    Mended(String),
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let string = object.cast::<PyString>()?;
        if let Ok(lent) = string.to_owned().try_into() {
            return Ok(Self::Lent(lent));
        }
        let units = code_units(&string, "utf-16-le", u16::from_le_bytes)?;
        Ok(Self::Mended(String::from_utf16_lossy(&units)))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Lent(text) => text,
            Self::Mended(text) => text,
        }
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

/// Text whose parts go back to Python as they came. Characters that it does not use stand in for its
/// surrogates meanwhile.
pub struct Exact {
    text: Text,
    /// The character that stands in for the first surrogate.
    stand_ins: Option<u32>,
}

impl Exact {
    /// A `str` of `part`, which was made from this text.
    #[inline]
    pub fn string<'py>(&self, py: Python<'py>, part: &str) -> PyResult<Bound<'py, PyString>> {
        match self.stand_ins {
            None => Ok(PyString::new(py, part)),
            Some(first) => with_surrogates(py, part, first),
        }
    }
}

impl FromPyObject<'_, '_> for Exact {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text: Text = object.extract()?;
        let stand_ins = match &text {
            Text::Lent(_) => None,
            Text::Mended(mended) => unused_block(mended),
        };
        let Some(first) = stand_ins else { return Ok(Self { text, stand_ins }) };
        let stand_in = |code| match SURROGATES.contains(&code) {
            true => char::from_u32(code - SURROGATES.start + first),
            false => char::from_u32(code),
        };
        let codes = code_units(&object, "utf-32-le", u32::from_le_bytes)?;
        Ok(Self { text: Text::Mended(codes.into_iter().filter_map(stand_in).collect()), stand_ins })
    }
}

impl Deref for Exact {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

fn code_units<const N: usize, Unit>(
    string: &Bound<'_, PyAny>,
    encoding: &str,
    unit: fn([u8; N]) -> Unit,
) -> PyResult<Vec<Unit>> {
    // A subclass may have an `encode` of its own.
    let class = string.py().get_type::<PyString>();
    let bytes = class.call_method1("encode", (string, encoding, "surrogatepass"))?;
    Ok(bytes.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter().copied().map(unit).collect())
}

/// The start of a block that `text` has no character of, even by a reference.
fn unused_block(text: &str) -> Option<u32> {
    let decoded = tagstream::unescape(text);
    let codes = decoded.chars().map(u32::from).filter(|code| EMPTY_PLANES.contains(code));
    let used: HashSet<_> = codes.map(|code| code - code % BLOCK).collect();
    // A plane ends in two noncharacters, whose references decode to nothing.
    let ends_plane = |first: u32| (first + BLOCK).is_multiple_of(0x1_0000);
    EMPTY_PLANES.step_by(BLOCK as usize).find(|&first| !ends_plane(first) && !used.contains(&first))
}

#[cold]
fn with_surrogates<'py>(py: Python<'py>, text: &str, first: u32) -> PyResult<Bound<'py, PyString>> {
    let original = |code| match (first..first + BLOCK).contains(&code) {
        true => code - first + SURROGATES.start,
        false => code,
    };
    let bytes: Vec<_> = text.chars().flat_map(|c| original(c.into()).to_le_bytes()).collect();
    let bytes = PyBytes::new(py, &bytes);
    PyString::from_encoded_object(&bytes, Some(c"utf-32-le"), Some(c"surrogatepass"))
}
