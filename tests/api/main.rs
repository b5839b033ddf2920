//! Tests through the public API that need nothing but this repository.

#[cfg(feature = "metadata")]
mod article_facts;
mod check_tokens;
mod check_tree;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "encoding", feature = "markdown"))]
mod documents;
#[cfg(feature = "rewrite")]
mod edit;
#[cfg(feature = "encoding")]
mod encoding;
#[cfg(feature = "encoding")]
mod encoding_evidence;
mod events;
mod extract;
#[cfg(all(feature = "encoding", feature = "markdown"))]
mod formulas;
#[cfg(feature = "tree")]
mod insertion_modes;
#[cfg(all(feature = "tokio", feature = "futures"))]
mod io_async;
#[cfg(feature = "encoding")]
mod io_blocking;
mod later_changes;
#[cfg(feature = "markdown")]
mod main_content;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "markdown")]
mod markdown_rendering;
#[cfg(all(feature = "encoding", feature = "markdown"))]
mod markdown_tables;
#[cfg(feature = "metadata")]
mod metadata;
#[cfg(feature = "rewrite")]
mod misnested_removal;
#[cfg(all(feature = "markdown", feature = "sanitize", feature = "select"))]
mod part;
#[cfg(feature = "sanitize")]
mod policies;
#[cfg(all(feature = "css", feature = "url"))]
mod presets;
mod properties;
#[cfg(all(feature = "futures", feature = "rewrite"))]
mod proxy;
mod python_manual;
mod raw_text;
#[cfg(feature = "rewrite")]
mod rewrite;
#[cfg(feature = "rewrite")]
mod same_edits;
#[cfg(feature = "sanitize")]
mod sanitize;
#[cfg(feature = "select")]
mod select;
#[cfg(feature = "select")]
mod select_lists;
#[cfg(feature = "select")]
mod select_stream;
mod snapshots;
#[cfg(feature = "rewrite")]
mod snippets;
#[cfg(feature = "tree")]
mod tables;
mod text;
mod tokenizer;
mod tokens;
#[cfg(feature = "tree")]
mod tree;
#[cfg(feature = "tree")]
mod tree_places;
mod urls;
#[cfg(feature = "tree")]
mod visible_text;
mod whatwg;
#[cfg(feature = "tree")]
mod write;
#[cfg(feature = "rewrite")]
mod xhtml_editing;
#[cfg(feature = "tree")]
mod xhtml_reading;
