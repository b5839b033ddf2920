//! What a browser shows of a page, as steps that text, Markdown, tables and main content all follow.

pub(super) mod display;
pub(super) mod formula;
pub(super) mod highlighters;
pub(super) mod steps;
pub(super) mod style;
pub(super) mod viewer;
#[cfg(feature = "tree")]
pub(super) mod walk;
