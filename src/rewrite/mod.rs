//! Editing a page as it streams past.
//!
//! The output parses to the DOM that the same edit gives in a browser, with a few exceptions, and every byte
//! that no edit touches stays as it was. [The manual](crate::manual::rewriting) has the details and the exceptions.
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

#[cfg(feature = "futures")]
mod body;
mod editor;
mod engine;
mod error;
mod finder;
mod implied;
mod marker;
mod open;
mod output;
mod plan;
mod render;
mod repeated;
mod rewriter;
mod tag;
mod tail;
mod view;
mod xhtml;

use std::slice;

use engine::Engine;
pub use error::Error;
use output::Output;
pub use rewriter::Rewriter;
pub use view::{Comment, Element, ElementContent, Node, OnComment, OnStream, OnText, TextRun};

pub use crate::edit::error::EditError;
use crate::select::Selector;
use crate::stream::StreamOptions;

/// Calls `edit` with each element of `html` that matches `selector`, and returns the edited page.
///
/// # Errors
///
/// Fails if the selector needs to look ahead, if an edit is refused, or past a limit of
/// [`StreamOptions`]. `max_held` does not apply, since the page is in memory anyway.
pub fn rewrite(
    html: &str,
    selector: &Selector,
    mut edit: impl FnMut(&mut Element<'_>),
) -> Result<String, Error> {
    rewrite_with(html, slice::from_ref(selector), StreamOptions::new(), |element| {
        edit(element);
        Ok(())
    })
}

/// Like [`rewrite`], but `edit` is called after each element has ended, and also gets the element's content.
///
/// ```
/// let mut number = 0;
/// let html = tagstream::rewrite::rewrite_content("<h2>Tea</h2><h2>Cake</h2>", &"h2".parse()?, |h2, content| {
///     number += 1;
///     h2.set_attr("id", &format!("{number}-{}", content.text()));
/// })?;
/// assert_eq!(html, r#"<h2 id="1-Tea">Tea</h2><h2 id="2-Cake">Cake</h2>"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`rewrite`].
pub fn rewrite_content(
    html: &str,
    selector: &Selector,
    mut edit: impl FnMut(&mut Element<'_>, ElementContent<'_>),
) -> Result<String, Error> {
    rewrite(html, selector, |element| {
        element.content().into_iter().for_each(|it| edit(element, it))
    })
}

/// Like [`rewrite`], with several selectors, with options such as a fragment's context, and with an edit
/// that can fail with the caller's own error.
///
/// ```
/// use tagstream::rewrite::rewrite_with;
/// use tagstream::stream::{Namespace, StreamOptions};
///
/// let in_table = StreamOptions::new().context(Namespace::Html, "tbody");
/// let rows = rewrite_with("<tr><td data-n=2>", &["tr".parse()?, "td".parse()?], in_table, |element| {
///     match element.attr("data-n") {
///         Some(n) => element.set_text(&"*".repeat(n.parse()?)),
///         None => element.add_class("row"),
///     }
///     Ok::<(), Box<dyn std::error::Error>>(())
/// })?;
/// assert_eq!(rows, r#"<tr class="row"><td data-n=2>**"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`rewrite`], or with the first error from `edit`.
pub fn rewrite_with<E: From<Error>>(
    html: &str,
    selectors: &[Selector],
    options: StreamOptions,
    mut edit: impl FnMut(&mut Element<'_>) -> Result<(), E>,
) -> Result<String, E> {
    let matcher = Selector::matcher(selectors).map_err(Error::from)?.entering_shadow_roots();
    let out = Output::of_text(html.len(), options.settings.xhtml);
    let mut engine = Engine::new(Some(html), matcher, options.max_held(usize::MAX), out);
    while let Some(mut element) = engine.next_element()? {
        edit(&mut element)?;
    }
    Ok(engine.take_text())
}
