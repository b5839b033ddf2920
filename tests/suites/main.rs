//! The public suites and real pages, which `tests/fetch-suites.py` fetches.
//!
//! They are ignored in a plain run. `docs/CONTRIBUTING.md` says how to run them.

#[cfg(feature = "cli")]
mod archives;
mod check_tokens;
mod check_tree;
#[cfg(feature = "markdown")]
mod cmark;
#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod data;
#[cfg(feature = "rewrite")]
mod edit_oracles;
mod encoding;
mod events;
#[cfg(feature = "markdown")]
mod extract;
#[cfg(feature = "markdown")]
mod extract_oracles;
mod oracles;
#[cfg(all(feature = "css", feature = "url"))]
mod preset_oracles;
mod python;
#[cfg(feature = "rewrite")]
mod rewrite;
mod sanitize;
#[cfg(feature = "select")]
mod select;
#[cfg(feature = "select")]
mod select_oracles;
mod tree;
mod whatwg;
