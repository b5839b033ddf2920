//! Checks and generators that the test binaries and the fuzz targets share.

// Each binary uses its own part.
#![allow(dead_code)]

#[cfg(all(feature = "css", feature = "url"))]
pub mod audit;
#[cfg(feature = "encoding")]
pub mod decoding;
pub mod events;
pub mod hostile;
pub mod promises;
pub mod python;
#[cfg(feature = "sanitize")]
pub mod reference;
#[cfg(feature = "markdown")]
pub mod rendering;
#[cfg(feature = "tree")]
pub mod replica;
#[cfg(feature = "rewrite")]
pub mod rewriting;
#[cfg(feature = "rewrite")]
pub mod same_edits;
pub mod selectors;
pub mod soup;
#[cfg(feature = "rewrite")]
pub mod xhtml;
