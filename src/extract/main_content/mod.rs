//! The main content of a page.
//!
//! 1. `outline` reads what the page shows into blocks of text, and the groups that hold them.
//! 2. `page` adds what their markup `hints` at, and `guess` finds where the prose lies.
//! 3. `measurements` describes each block, and the fitted `network` gives its chance of being content.
//! 4. `judge` makes verdicts of those chances, by rules that keep the content whole.
//! 5. `marks` notes the nodes that are left out, for the writers of text, Markdown and HTML.

#[cfg(test)]
mod fitting;
mod guess;
mod hidden;
mod hints;
mod judge;
mod letters;
mod marks;
mod measurements;
mod network;
mod outline;
mod page;
mod sums;

use self::hidden::Hidden;
use self::network::Network;
use self::outline::Outline;
use self::page::Page;
use super::headline::{self, Headline};
use super::part::{Main, Part};
use super::shown::walk::Pruned;
use crate::tree::{Document, Node, NodeId};

/// A hidden article is looked for if the content has less prose than this. It must have this much
/// more, and several times as much.
const SHELL_PROSE: f32 = 250.0;
/// Below this confidence, a hidden article need not be marked as one.
const SHELL_CONFIDENCE: f32 = 0.1;

/// Finds what a page is about: its article, posts, products or documentation, without the navigation,
/// banners, sharing, related links and comments around them. The page's headline, if found, comes first.
///
/// The result is never empty for a page that shows text, so ask [`Part::confidence`] whether the page has
/// any real content. The time taken is in proportion to the page's size.
///
/// ```
/// let html = "<nav><a href=/>Home</a></nav>\
///     <article><h1>Tea</h1><p>Green tea is steamed soon after it is picked.</article>\
///     <footer>© The tea shop</footer>";
/// let document = tagstream::tree::parse(html)?;
/// let main = tagstream::extract::main_content(&document);
/// assert_eq!(main.visible_text(), "Tea\nGreen tea is steamed soon after it is picked.");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
pub fn main_content<'d>(document: &'d Document<'_>) -> Part<'d> {
    Part::main(find(document, &network::FITTED))
}

fn find<'d>(document: &'d Document<'_>, network: &Network) -> Main<'d> {
    let headline = headline::find(document);
    let (shown, prose) = find_with(document, network, headline, None);
    let hidden = (prose < SHELL_PROSE).then(|| hidden::largest(document.root())).flatten();
    let is_article = |it: &Hidden<'_>| {
        it.len as f32 > SHELL_PROSE + 3.0 * prose
            && (it.is_marked || shown.confidence < SHELL_CONFIDENCE)
    };
    let Some(Hidden { element, h1, .. }) = hidden.filter(is_article) else { return shown };
    let headline = h1.map(|element| Headline { element, is_in_title: true }).or(headline);
    find_with(document, network, headline, Some(element.id())).0
}

/// The content if `revealed` were shown, and how much prose it has.
fn find_with<'d>(
    document: &'d Document<'_>,
    network: &Network,
    headline: Option<Headline<'_>>,
    revealed: Option<NodeId>,
) -> (Main<'d>, f32) {
    let root = document.root();
    let outline = Outline::new(Pruned { wants_deferred: true, revealed, ..Pruned::whole(root) });
    let page = Page::new(document, &outline, headline);
    let verdict = judge::judge(document, &outline, &page, &network.chances(&page));
    let main = Main {
        holder: Node::new(document, verdict.holder),
        is_left_out: marks::marks(root, &outline, &verdict.is_kept),
        revealed,
        confidence: verdict.confidence,
    };
    (main, verdict.prose)
}
