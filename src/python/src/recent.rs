//! A page repeats itself, so what was lately made of a name, a short text or a whole tag is used again.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::text::Exact;

/// The last value for each hash. A collision costs only the making, so no page can make this slow.
struct Recent<K, V>(Vec<Option<(K, V)>>);

impl<K: PartialEq, V> Recent<K, V> {
    fn new(source: &Exact) -> Self {
        let places = (source.len() / 64).next_power_of_two().min(1024);
        Self(Vec::from_iter((0..places).map(|_| None)))
    }

    #[inline(always)]
    fn get(&mut self, key: K, ends: Ends, make: impl FnOnce() -> PyResult<V>) -> PyResult<&V> {
        let index = ends.hash() & (self.0.len() - 1);
        let place = &mut self.0[index];
        place.take_if(|(known, _)| *known != key);
        match place {
            Some((_, value)) => Ok(value),
            None => Ok(&place.insert((key, make()?)).1),
        }
    }
}

/// The length of some bytes, and a word from each end. Up to 16 bytes, nothing is left out.
#[derive(Clone, Copy, PartialEq)]
struct Ends(usize, u64, u64);

impl Ends {
    #[inline]
    fn of(bytes: &[u8]) -> Self {
        let len = bytes.len();
        if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(len, u64::from_le_bytes(head), u64::from_le_bytes(tail))
        } else if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(len, u32::from_le_bytes(head).into(), u32::from_le_bytes(tail).into())
        } else {
            Self(len, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0)
        }
    }

    #[inline]
    fn hash(self) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let Self(len, head, tail) = self;
        ((head ^ tail.rotate_left(29)).wrapping_add(len as u64).wrapping_mul(GOLDEN) >> 48) as usize
    }
}

/// The `str`s of one source.
pub struct Strings<'a, 'py> {
    py: Python<'py>,
    source: &'a Exact,
    short: Recent<Ends, Bound<'py, PyString>>,
}

impl<'a, 'py> Strings<'a, 'py> {
    pub fn new(py: Python<'py>, source: &'a Exact) -> Self {
        Self { py, source, short: Recent::new(source) }
    }

    /// A `str` of `text`, which was made from the source.
    #[inline]
    pub fn get(&mut self, text: &str) -> PyResult<Bound<'py, PyString>> {
        let make = || self.source.string(self.py, text);
        if text.len() > 16 {
            return make();
        }
        let ends = Ends::of(text.as_bytes());
        self.short.get(ends, ends, make).cloned()
    }
}

/// What was read from the tags or attributes of one source.
pub struct Spans<'a, T> {
    source: &'a [u8],
    known: Recent<&'a [u8], T>,
}

impl<'a, T> Spans<'a, T> {
    pub fn new(source: &'a Exact) -> Self {
        Self { source: source.as_bytes(), known: Recent::new(source) }
    }

    #[inline(always)]
    pub fn get(&mut self, span: Range<u64>, read: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        let bytes = &self.source[span.start as usize..span.end as usize];
        self.known.get(bytes, Ends::of(bytes), read)
    }
}
