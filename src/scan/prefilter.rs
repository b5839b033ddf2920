//! Ruling out that a tag holds some text, without parsing its attributes.
//!
//! That makes selecting by class or id about twice as fast.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::set::LANES;
use super::{BLOCK, CASE};

/// What a tag must have if one of its attributes is to have some text.
#[derive(Clone, Copy)]
pub(crate) struct Prefilter {
    /// Three bytes of the text, and how far each is from its start.
    probes: [(u8, u8); 3],
    /// After an `&`, this byte shows that no part of the text is written as that reference.
    harmless: u8,
    /// The text's length, if it must be a whole value or a word of one.
    word_len: Option<u16>,
}

impl Prefilter {
    /// The prefilter for `text`, unless it is empty or could come from other bytes with no reference.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let last = text.len().min(LANES).checked_sub(1)?;
        let probes = [0, last / 2, last].map(|at| (text.as_bytes()[at] | CASE, at as u8));
        // Most references in tags are `&amp;`, and none that starts so stands for part of a word.
        let is_word =
            text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let harmless = if is_word { b'a' } else { b' ' };
        (!text.contains(['\n', char::REPLACEMENT_CHARACTER])).then_some(Self {
            probes,
            harmless,
            word_len: None,
        })
    }

    /// The same for a class or an id, which `title` is not in `title=` or `title-bar`.
    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Some(Self { word_len: word.len().try_into().ok(), ..Self::new(word)? })
    }

    /// False only if `window[range]` does not have the text, in any ASCII case or with references.
    #[inline]
    pub(crate) fn may_be_in(self, window: &[u8], range: Range<usize>) -> bool {
        dispatch!(Level::baseline(), simd => self.search(simd, window, range))
    }

    /// The same for the `wanted` ones of `ranges`, a bit each. That is worth choosing the widest vectors for.
    pub(crate) fn may_be_in_each(
        self,
        window: &[u8],
        ranges: &[Range<usize>; 32],
        mut wanted: u32,
    ) -> u32 {
        dispatch!(Level::new(), simd => {
            let mut bits = 0;
            while let Some(range) = ranges.get(wanted.trailing_zeros() as usize) {
                bits |= u32::from(self.search(simd, window, range.clone())) << wanted.trailing_zeros();
                wanted &= wanted - 1;
            }
            bits
        })
    }

    #[inline(always)]
    fn search<S: Simd>(self, simd: S, window: &[u8], range: Range<usize>) -> bool {
        let mut at = range.start;
        while let Some(bytes) = window[at..].first_chunk() {
            let mut places = self.places(simd, bytes);
            while places != 0 {
                let place = at + places.trailing_zeros() as usize;
                if place >= range.end || self.may_start(&window[place..]) {
                    return place < range.end;
                }
                places &= places - 1;
            }
            if range.end - at <= BLOCK {
                return false;
            }
            at += BLOCK;
        }
        true
    }

    #[inline]
    fn may_start(self, rest: &[u8]) -> bool {
        let after = self.word_len.and_then(|len| rest.get(usize::from(len)));
        rest.starts_with(b"&") || after.is_none_or(|byte| matches!(byte, 0..=b'\'' | b'>'))
    }

    /// A bit for each place in the first block where the text may start.
    #[inline(always)]
    fn places<S: Simd>(self, simd: S, bytes: &[u8; BLOCK + LANES]) -> u64 {
        let from = |offset: u8| &bytes[usize::from(offset) % LANES..][..BLOCK];
        let mut is_text = mask8x64::splat(simd, true);
        for (byte, offset) in self.probes {
            is_text &= (u8x64::from_slice(simd, from(offset)) | CASE).simd_eq(byte);
        }
        let is_reference = u8x64::from_slice(simd, from(0)).simd_eq(b'&')
            & !u8x64::from_slice(simd, from(1)).simd_eq(self.harmless);
        (is_text | is_reference).to_bitmask()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_passed_over_only_if_it_cannot_be_in_the_text() {
        for (name, text) in crate::entities::html5().iter() {
            let window = format!("&{name:100}");
            for piece in text.chars().filter_map(|c| Prefilter::new(&c.to_string())) {
                assert!(piece.may_be_in(window.as_bytes(), 0..1), "{name}");
            }
        }
        assert!(
            !Prefilter::new("nav").unwrap().may_be_in(format!("{:100}", "&amp;").as_bytes(), 0..5)
        );
    }

    #[test]
    fn a_word_is_found_only_where_it_can_end() {
        let is_found = |tag: &str| {
            Prefilter::of_word("nav")
                .unwrap()
                .may_be_in(format!("{tag:100}").as_bytes(), 0..tag.len())
        };
        assert!(
            ["nav>", "nav'", "nav\"", "nav\n", "nav&#32;", "n&#97;v>", "nav=1 id=nav>"]
                .into_iter()
                .all(is_found)
        );
        assert!(!["nav=1>", "nav-bar>", "navy>"].into_iter().any(is_found));
    }

    #[test]
    fn a_prefilter_is_found_just_where_the_text_or_a_reference_starts_in_the_range() {
        for text in ["q", "nav", "é-1", "a-class-of-more-than-sixteen-bytes"] {
            let prefilter = Prefilter::new(text).unwrap();
            for spelling in [text, &text.to_ascii_uppercase(), "&"] {
                for place in 0..150 {
                    let window = ["x".repeat(place), spelling.into(), "x".repeat(250)].concat();
                    for range in [0..1, 0..48, 5..54, 20..140] {
                        let expected = range.contains(&place);
                        assert_eq!(prefilter.may_be_in(window.as_bytes(), range), expected);
                    }
                    let cut_short = &window.as_bytes()[..place + spelling.len()];
                    assert!(prefilter.may_be_in(cut_short, 0..cut_short.len()));
                }
            }
        }
    }
}
