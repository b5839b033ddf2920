//! Noticing a match whose tags enclose content that a browser has outside it.
//!
//! In `<a><div>1</a>2`, the `2` is outside the link, and in `<table>1<tr>` the `1` is before the table. On
//! a stream both come before the element's end, and would go with it if it were removed.

use std::iter;

use super::{MATCH, Match};
use crate::construct::Origin;
use crate::stream::{DOCUMENT, Records, Slot};

/// The matches that new content is outside of, although they have not ended.
#[derive(Default)]
pub(super) struct Spills {
    /// For each open node that was moved out of a table: the matches that it was written in, and its parent.
    fostered: Vec<(Vec<Slot>, Slot)>,
    /// The formatting elements that a block has been moved out of.
    left: Vec<Slot>,
}

/// How a match's content stands to it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Extent {
    #[default]
    Inside,
    /// Any more content is outside it.
    Left,
    Spilled,
}

impl Extent {
    /// Nothing that follows is between the match's tags.
    pub(super) fn end(&mut self) {
        if *self == Self::Left {
            *self = Self::Inside;
        }
    }
}

/// The matches from `from` outwards, up to the element `to`.
fn matches_between(records: &Records, from: Slot, to: Slot) -> impl Iterator<Item = Slot> {
    iter::successors(Some(from), |&slot| Some(records[slot].holder))
        .take_while(move |&slot| slot != to && slot != DOCUMENT)
        .filter(|&slot| records[slot].note == MATCH)
}

impl Spills {
    /// Whether it must hear of every node.
    #[inline]
    pub(super) fn is_watching(&self) -> bool {
        !self.fostered.is_empty() || !self.left.is_empty()
    }

    /// The next node is written in the table part `from`, and goes into `parent`.
    pub(super) fn foster(&mut self, records: &Records, from: Slot, parent: Slot) {
        self.fostered.push((matches_between(records, from, parent).collect(), parent));
    }

    /// A child of `parent` has ended.
    pub(super) fn end_child(&mut self, parent: Slot) {
        self.fostered.pop_if(|fostered| fostered.1 == parent);
    }

    /// The adoption agency moves a block from the element `from` to `parent`.
    pub(super) fn move_block(
        &mut self,
        records: &Records,
        from: Slot,
        mut parent: Slot,
        matches: &mut [Match],
    ) {
        // The move has put at most three copies around the block.
        for _ in 0..3 {
            if records[parent].origin == Origin::Adopted {
                parent = records[parent].holder;
            }
        }
        for slot in matches_between(records, from, parent) {
            // What the block has had so far goes into a copy of a formatting element, and stays in no other.
            if !records[slot].name.is_formatting() {
                matches[slot].extent = Extent::Spilled;
            } else if matches[slot].extent == Extent::Inside {
                matches[slot].extent = Extent::Left;
                self.left.push(slot);
            }
        }
    }

    /// Text or an embedded resource is inserted.
    #[cold]
    pub(super) fn add_content(&mut self, matches: &mut [Match]) {
        for slot in self.fostered.drain(..).flat_map(|fostered| fostered.0) {
            matches[slot].extent = Extent::Spilled;
        }
        for slot in self.left.drain(..) {
            if matches[slot].extent == Extent::Left {
                matches[slot].extent = Extent::Spilled;
            }
        }
    }
}
