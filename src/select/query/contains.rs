//! `:contains()`, for all the elements of a subtree in one pass over its text.

use memchr::memmem::FinderRev;

use super::memo::Memo;
use super::relatives::{Reach, Visit};
use crate::select::program::Key;
use crate::tree::{Element, Node, NodeKind};

/// Whether the text of `element` and all in it contains `needle`.
pub(super) fn contains(
    memo: &mut Memo,
    key: Key,
    reach: Reach,
    element: Element<'_>,
    needle: &str,
) -> bool {
    if needle.is_empty() || reach.content(element).is_none() {
        return needle.is_empty();
    }
    if memo.get(key, element).is_none() && answer_within(memo, key, reach, element.node(), needle) {
        // The query is climbing, and would read the same text again for each further ancestor.
        answer_within(memo, key, reach, reach.top(element), needle);
    }
    memo.get(key, element) == Some(true)
}

/// Answers for `top` and every element in it, and returns whether any had an answer already.
fn answer_within(memo: &mut Memo, key: Key, reach: Reach, top: Node<'_>, needle: &str) -> bool {
    let mut search = Search::new(needle);
    // Where the text of each open element starts.
    let mut starts = Vec::new();
    let mut is_repeat = false;
    for visit in reach.tour(top) {
        match visit {
            Visit::Enter(_) => starts.push(search.len),
            Visit::Leaf(node) if matches!(node.kind(), NodeKind::Text) => search.push(&node.text()),
            Visit::Leaf(_) => {}
            Visit::Leave(element) => {
                is_repeat |= memo.get(key, element).is_some();
                memo.set(key, element, search.last_match >= starts.pop());
            }
        }
    }
    if let Some(element) = top.as_element() {
        memo.set(key, element, search.last_match.is_some());
    }
    is_repeat
}

/// A search through text that comes in pieces.
struct Search<'n> {
    finder: FinderRev<'n>,
    /// As much of the text's end as a match could still start in.
    tail: Vec<u8>,
    len: usize,
    last_match: Option<usize>,
}

impl<'n> Search<'n> {
    fn new(needle: &'n str) -> Self {
        Self { finder: FinderRev::new(needle), tail: Vec::new(), len: 0, last_match: None }
    }

    fn push(&mut self, text: &str) {
        self.tail.extend_from_slice(text.as_bytes());
        self.len += text.len();
        if let Some(at) = self.finder.rfind(&self.tail) {
            self.last_match = Some(self.len - self.tail.len() + at);
        }
        self.tail.drain(..(self.tail.len() + 1).saturating_sub(self.finder.needle().len()));
    }
}
