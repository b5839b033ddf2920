//! An allow-list sanitizer that runs while the tree is built.
//!
//! A [`Policy`] says what may stay. It compiles once into a [`Plan`], which the tree builder
//! consults as it inserts. [The manual](crate::manual::sanitizing) has the default lists and what is promised.
//! Inline CSS and the preset for mail need the feature `css`; bases and frames need `url`.
//!
//! ```
//! let clean = tagstream::sanitize::sanitize("<p onclick=go()>Hi <script>steal()</script><b>there")?;
//! assert_eq!(clean, "<p>Hi <b>there</b></p>");
//! # Ok::<(), tagstream::tree::Error>(())
//! ```

mod check;
mod clean;
mod compile;
#[cfg(feature = "css")]
mod css;
mod defaults;
mod element;
mod error;
mod fates;
mod foreign;
#[cfg(feature = "url")]
mod frames;
mod hooks;
mod ids;
mod nesting;
mod offsets;
mod output;
mod plan;
mod policy;
mod presets;
mod rules;
mod sink;
mod spacing;
mod table;
mod url_context;
mod url_editor;
mod url_rule;

use std::sync::LazyLock;

pub use error::{PolicyError, PolicyErrorKind};
pub use hooks::{CandidateUrl, Edit};
pub use plan::Plan;
pub use policy::Policy;
pub use rules::Removal;
pub use url_context::UrlContext;
pub use url_rule::RemoteImages;

#[doc(no_inline)]
pub use crate::tree::Error;

/// Cleans an HTML fragment by the [default policy](Policy::new).
///
/// The result is safe as the content of an HTML element such as `div`. It is not safe in an
/// attribute, a script, a `textarea` or SVG.
///
/// # Errors
///
/// Malformed markup is no error, but input can exceed the [node budget](Policy::node_budget), the
/// [output budget](Policy::output_budget) or 4 GiB.
pub fn sanitize(html: &str) -> Result<String, Error> {
    static DEFAULT: LazyLock<Plan> = LazyLock::new(Plan::default);
    DEFAULT.sanitize(html)
}
