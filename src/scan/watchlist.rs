//! The start tags that end a batch.

/// A dozen or so start tags to stop at, known by the first three letters of their names.
///
/// It is a perfect hash table, whose multiplier is found at compile time.
pub(crate) struct Watchlist {
    multiplier: u32,
    heads: [u32; 32],
}

impl Watchlist {
    pub(crate) const fn new(names: &[&str]) -> Self {
        let mut list = Self { multiplier: 1, heads: [0; 32] };
        let mut index = 0;
        while index < names.len() {
            let name = names[index].as_bytes();
            let head = u32::from_le_bytes([b'<', name[0], name[1], name[2]]);
            if list.heads[list.slot(head)] == 0 {
                list.heads[list.slot(head)] = head;
                index += 1;
            } else {
                list =
                    Self { multiplier: list.multiplier.wrapping_add(0x9E37_79BA), heads: [0; 32] };
                index = 0;
            }
        }
        list
    }

    #[inline]
    const fn slot(&self, head: u32) -> usize {
        (head.wrapping_mul(self.multiplier) >> 27) as usize
    }

    #[inline]
    pub(crate) fn matches(&self, head: [u8; 4]) -> bool {
        let lower_case = u32::from_le_bytes(head) | 0x2020_2000;
        self.heads[self.slot(lower_case)] == lower_case
    }
}
