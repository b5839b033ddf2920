//! A token in a batch.

/// The variants of [`Token`](crate::Token), in the same order, so that making a token needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    StartTag,
    EndTag,
    Data,
    Comment,
    Decl,
    Pi,
    CData,
    CharRef,
}

/// A token's length and kind, and how much it may matter to steering.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Queued {
    pub(crate) len: u16,
    pub(crate) kind: Kind,
    pub(crate) concern: Concern,
}

/// How likely a token is to change the tokenizer's state.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Concern {
    NoTag,
    /// A tag that the [`Watchlist`](super::Watchlist) has ruled out.
    Tag,
    WatchedTag,
}
