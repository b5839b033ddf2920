//! Text and comments on their way to becoming events.

use std::ops::Range;

use super::record::RecordId;
use crate::unescape::Rules;

/// A node that is not an element.
#[derive(Clone)]
pub(super) struct Leaf {
    pub(super) kind: LeafKind,
    pub(super) parent: RecordId,
    pub(super) span: Range<u64>,
    /// Where its bytes start among the sink's copies, if they may have left the input at hand.
    pub(super) copy: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum LeafKind {
    Text(Rules),
    Comment,
    Doctype,
    Pi,
}

/// Leaves that wait for their turn. A comment after `</body>` follows the body in a tree, yet the
/// body can still gain content. Whitespace after `</head>` is in the same position.
#[derive(Clone, Default)]
pub(super) struct Waiting {
    leaves: Vec<(Leaf, Vec<u8>)>,
    size: usize,
}

impl Waiting {
    /// About how many bytes may wait. Past that they come out early.
    const LIMIT: usize = 64 * 1024;

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.size > Self::LIMIT
    }

    pub(super) fn push(&mut self, leaf: Leaf, bytes: &[u8]) {
        self.size += bytes.len() + size_of::<Leaf>();
        self.leaves.push((leaf, bytes.to_vec()));
    }

    pub(super) fn into_leaves(self) -> impl Iterator<Item = (Leaf, Vec<u8>)> {
        self.leaves.into_iter()
    }
}
