//! Making the `str`s of one page. Names, indentation and short values repeat, so they are made once.

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::text::Exact;

/// The length of a short string, and two words that cover its bytes.
type Key = (usize, u64, u64);

pub struct Strings<'a, 'py> {
    py: Python<'py>,
    source: &'a Exact,
    /// The last string to hash to each place. Its length is a power of two.
    recent: Vec<Option<(Key, Bound<'py, PyString>)>>,
}

impl<'a, 'py> Strings<'a, 'py> {
    pub fn new(py: Python<'py>, source: &'a Exact) -> Self {
        let places = (source.len() / 32).next_power_of_two().min(1024);
        Self { py, source, recent: vec![None; places] }
    }

    /// A `str` of `text`, which was made from the source.
    #[inline]
    pub fn get(&mut self, text: &str) -> PyResult<Bound<'py, PyString>> {
        let Some(key) = key(text.as_bytes()) else { return self.source.string(self.py, text) };
        let index = hash(key) & (self.recent.len() - 1);
        match &mut self.recent[index] {
            Some((known, string)) if *known == key => Ok(string.clone()),
            place => Ok(place.insert((key, self.source.string(self.py, text)?)).1.clone()),
        }
    }
}

#[inline]
fn key(bytes: &[u8]) -> Option<Key> {
    let len = bytes.len();
    let (head, tail) = match len {
        0 => (0, 0),
        1..4 => (u16::from_le_bytes([bytes[0], bytes[len / 2]]).into(), bytes[len - 1].into()),
        4..8 => (
            u32::from_le_bytes(*bytes.first_chunk()?).into(),
            u32::from_le_bytes(*bytes.last_chunk()?).into(),
        ),
        8..=16 => {
            (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?))
        }
        _ => return None,
    };
    Some((len, head, tail))
}

#[inline]
fn hash((len, head, tail): Key) -> usize {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    ((head ^ tail.rotate_left(29)).wrapping_add(len as u64).wrapping_mul(GOLDEN) >> 48) as usize
}
