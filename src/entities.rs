//! The named character references, under the names of Python's `html.entities`.
//!
//! ```
//! use tagstream::entities::{codepoint2name, entitydefs, html5, name2codepoint};
//!
//! assert_eq!(html5().get("amp;"), Some("&"));
//! assert_eq!(name2codepoint().get("copy"), Some(0xA9));
//! assert_eq!(codepoint2name().get(0xA9), Some("copy"));
//! assert_eq!(entitydefs().iter().len(), 252);
//! ```

use std::fmt;

use crate::scan::{self, WordTable};

include!(concat!(env!("OUT_DIR"), "/entities.rs"));

/// All 2,231 names of the HTML standard, and the one or two characters that each stands for.
///
/// A name is keyed with its `;`, and also without where the standard allows that.
pub fn html5() -> Table<&'static str, &'static str> {
    Table(&HTML5)
}

/// The 252 names of HTML 4, without `;`, and their code points.
pub fn name2codepoint() -> Table<&'static str, u32> {
    Table(&NAME2CODEPOINT)
}

/// The reverse of [`name2codepoint`].
pub fn codepoint2name() -> Table<u32, &'static str> {
    Table(&CODEPOINT2NAME)
}

/// The 252 names of HTML 4, without `;`, and their characters.
pub fn entitydefs() -> Table<&'static str, &'static str> {
    Table(&ENTITYDEFS)
}

/// The character of the common name, with its `;`, that starts at `window[start]`, and where it ends.
#[inline]
pub(crate) fn common(window: &[u8], start: usize) -> Option<(usize, char)> {
    let (word, len) = scan::prefix_through(&window[start..], b';');
    Some((start + len, COMMON_CHARACTERS[usize::from(COMMON.find(word, len)?)]))
}

/// A table that was built at compile time, with O(1) lookup.
#[derive(Clone, Copy)]
pub struct Table<K: 'static, V: 'static>(&'static phf::Map<K, V>);

impl<K: Copy, V: Copy> Table<K, V> {
    /// Every key with its value, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, V)> + use<K, V> {
        self.0.entries().map(|(&key, &value)| (key, value))
    }
}

impl<V: Copy> Table<&'static str, V> {
    /// The value for `name`, which is case-sensitive and has no `&`.
    pub fn get(&self, name: &str) -> Option<V> {
        self.0.get(name).copied()
    }
}

impl<V: Copy> Table<u32, V> {
    /// The value for `codepoint`.
    pub fn get(&self, codepoint: u32) -> Option<V> {
        self.0.get(&codepoint).copied()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Table<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
