//! Editing a page as it streams past.
//!
//! The output parses to the DOM that the same edit gives in a browser, and every byte that no edit
//! touches stays as it was. [The manual](crate::manual::rewriting) has the details, and what no markup can express.
//!
//! ```
//! use tagstream::{rewrite::rewrite, select::Selector};
//!
//! let ads = Selector::parse("div.ad")?;
//! let html = rewrite("<table><td><div class=ad>Buy<td>Keep</table>", &ads, |ad| ad.remove())?;
//! assert_eq!(html, "<table><td><td>Keep</table>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For chunks, several selectors, text and comments, use a [`Rewriter`].

mod cue;
mod editor;
mod edits;
mod element;
mod error;
mod leaf;
mod output;
mod reader;
mod render;
mod rewriter;
mod scaffold;
mod tag;

use std::slice;

pub use element::{Content, Element};
pub use error::Error;
pub use leaf::{Comment, Text};
pub use rewriter::{Node, Rewriter};

use crate::encoding;
use crate::select::Selector;
pub use crate::serialize::edit::EditError;
use crate::stream::StreamOptions;

/// Calls `edit` with each element of `html` that matches `selector`, and returns the edited page.
///
/// # Errors
///
/// Fails if the selector needs to look ahead, if an edit is refused, or past a limit of
/// [`StreamOptions`]. Nothing is too long to hold, since the page is in memory anyway.
pub fn rewrite(
    html: &str,
    selector: &Selector,
    mut edit: impl FnMut(&mut Element<'_>),
) -> Result<String, Error> {
    let options = StreamOptions::new().max_held(usize::MAX);
    let mut rewriter =
        Rewriter::with_options(slice::from_ref(selector), options, encoding::Options::utf_8())?;
    let mut out = Vec::with_capacity(html.len() + html.len() / 16);
    for chunk in html.as_bytes().chunks(Rewriter::CHUNK).chain([&[][..]]) {
        out.extend_from_slice(rewriter.edit_chunk(chunk, &mut edit)?);
    }
    // Edits are text, and are made between characters.
    Ok(String::from_utf8(out)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}
