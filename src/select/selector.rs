//! The compiled selector that users hold.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use super::forward::{Matcher, Rules};
use super::program::Program;
use super::{SelectorError, compile, syntax};

/// A list of CSS selectors, compiled once for any number of documents and streams.
///
/// It is cheap to clone, and prints as it was written. With the feature `serde`, it is a string in a
/// config file.
///
/// ```
/// use tagstream::{select::Selector, tree};
///
/// let price: Selector = "th:contains('Price') + td".parse()?;
/// let document = tree::parse("<table><tr><th>Tea<td>Green<tr><th>Price<td>3</table>")?;
/// assert_eq!(document.select_first(&price).unwrap().node().text(), "3");
/// assert_eq!(price.to_string(), "th:contains('Price') + td");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Selector {
    pub(super) program: Arc<Program>,
    /// The rules of the last set that this was the first of, so that they serve every page and thread.
    set: Arc<Mutex<Option<Arc<Rules>>>>,
}

impl Selector {
    /// Compiles one selector, or several with commas between them.
    ///
    /// # Errors
    ///
    /// Fails on bad syntax, on pseudo-elements, and on states such as `:hover`. It also fails past
    /// 65,536 bytes, 32 levels of brackets, or 128 compounds that each depend on the next.
    pub fn parse(source: &str) -> Result<Self, SelectorError> {
        Ok(Self { program: Arc::new(compile::compile(source)?), set: Arc::default() })
    }

    /// The counts of ids; of classes, attributes and pseudo-classes; and of element names. As in CSS,
    /// the rule with the greater specificity wins, and the triples compare in that order.
    ///
    /// A list gives the greatest specificity of its selectors, but in a style sheet each counts alone. So
    /// [`split`](Self::split) a rule's list first:
    ///
    /// ```
    /// let list: tagstream::select::Selector = "li a:not(.b, #c), p".parse()?;
    /// let each: Vec<_> = list.split().iter().map(|selector| selector.specificity()).collect();
    /// assert_eq!(each, [(1, 0, 2), (0, 0, 1)]);
    /// # Ok::<(), tagstream::select::SelectorError>(())
    /// ```
    pub fn specificity(&self) -> (u32, u32, u32) {
        let part = |index: u32| self.program.specificity >> (10 * index) & 0x3FF;
        (part(2), part(1), part(0))
    }

    /// Each selector of the list, in order.
    pub fn split(&self) -> Vec<Self> {
        // What compiles as a list compiles in parts.
        syntax::split(&self.program.source).into_iter().flat_map(Self::parse).collect()
    }

    /// A matcher for one stream. Fails if a selector needs to look ahead.
    pub(crate) fn matcher(selectors: &[Self]) -> Result<Matcher, SelectorError> {
        let programs = selectors.iter().map(|selector| &selector.program);
        let Some(first) = selectors.first() else {
            return Ok(Matcher::new(Arc::new(Rules::new(programs)?)));
        };
        let mut set = first.set.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = match set.as_ref().filter(|rules| rules.are_for(programs.clone())) {
            Some(rules) => rules,
            None => set.insert(Arc::new(Rules::new(programs)?)),
        };
        Ok(Matcher::new(rules.clone()))
    }
}

impl FromStr for Selector {
    type Err = SelectorError;

    fn from_str(source: &str) -> Result<Self, SelectorError> {
        Self::parse(source)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.program.source)
    }
}

impl fmt::Debug for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Selector").field(&self.program.source).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Selector {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.program.source)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Selector {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
