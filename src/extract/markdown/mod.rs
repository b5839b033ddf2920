//! GitHub-flavoured Markdown of what a browser shows.
//!
//! `convert` walks the nodes. It collects each paragraph, heading or cell in an `inline` buffer, as
//! plain text with marks between its characters. Only when that is whole can `emphasis` choose
//! delimiters that will parse, and `escape` tell which characters would be taken for markup.
//! `blocks` then puts it inside the open quotes and lists.
//!
//! <https://github.github.com/gfm/>

mod bare_url;
mod blocks;
mod code;
mod content;
mod convert;
mod emphasis;
mod escape;
mod flanking;
mod image;
mod inline;
mod line_start;
mod list;
mod options;
mod table;
mod target;
mod tex;

pub(super) use convert::convert;
pub use options::MarkdownOptions;

use crate::extract::shown::walk::Pruned;
use crate::tree::Node;

impl Node<'_> {
    /// The [visible](Self::visible_text) content of this node as GitHub-flavoured Markdown, with no
    /// newline at its end. [`extract::MarkdownOptions`](MarkdownOptions) has settings.
    ///
    /// ```
    /// let html = "<h1>Tea</h1><ul><li><b>Green </b>or <a href=/black>black</a><li>*none*</ul>";
    /// assert_eq!(
    ///     tagstream::tree::parse(html)?.root().to_markdown(),
    ///     "# Tea\n\n- **Green** or [black](/black)\n- \\*none*"
    /// );
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn to_markdown(&self) -> String {
        convert(Pruned::whole(*self), &MarkdownOptions::new())
    }
}
