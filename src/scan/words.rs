//! Finding words in any ASCII case, mostly to rule out that a tag holds one without parsing it.
//!
//! That makes selecting by class or id about twice as fast, and saves text a fifth of its instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::prefetch::prefetch_beyond;
use super::set::LANES;
use super::{BLOCK, CASE};

/// The bytes that the places in one block are judged by.
type Step = [u8; BLOCK + LANES];

/// Three bytes of a word, and how far each is from its start. They rule out nearly every other place.
#[derive(Clone, Copy)]
struct Probes {
    bytes: [u8; 3],
    offsets: [u8; 3],
}

impl Probes {
    /// Bytes that are far apart rule out the most. `word` must not be empty.
    #[inline]
    fn across(word: &[u8]) -> Self {
        let last = word.len().min(LANES) - 1;
        let offsets = [0, last as u8 / 2, last as u8];
        Self { bytes: offsets.map(|at| word[usize::from(at)] | CASE), offsets }
    }

    #[inline(always)]
    fn places<S: Simd>(self, simd: S, step: &Step) -> mask8x64<S> {
        let mut places = mask8x64::splat(simd, true);
        for index in 0..3 {
            places &= (block(simd, step, self.offsets[index]) | CASE).simd_eq(self.bytes[index]);
        }
        places
    }
}

#[inline(always)]
fn block<S: Simd>(simd: S, step: &Step, offset: u8) -> u8x64<S> {
    u8x64::from_slice(simd, &step[usize::from(offset) % LANES..][..BLOCK])
}

/// The first offset in `range` that is among the `places` of its block, and that `accepts` takes. Near
/// the end of `window`, every offset counts as a place.
#[inline(always)]
fn search<S: Simd>(
    window: &[u8],
    range: Range<usize>,
    places: impl Fn(&Step) -> mask8x64<S>,
    accepts: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut at = range.start;
    while let Some(step) = window[at..].first_chunk() {
        let mut places = places(step).to_bitmask();
        while places != 0 {
            let place = at + places.trailing_zeros() as usize;
            if place >= range.end || accepts(place) {
                return (place < range.end).then_some(place);
            }
            places &= places - 1;
        }
        at += BLOCK;
        if at >= range.end {
            return None;
        }
    }
    (at..range.end).find(|&place| accepts(place))
}

/// The first offset at which `bytes` spell `word`, which must not be empty.
pub(crate) fn find_word(bytes: &[u8], word: &[u8]) -> Option<usize> {
    find_word_in(bytes, 0..bytes.len(), word)
}

/// The same for the offsets in `range`.
pub(crate) fn find_word_in(window: &[u8], range: Range<usize>, word: &[u8]) -> Option<usize> {
    let probes = Probes::across(word);
    let is_at =
        |at: usize| window[at..].get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    dispatch!(Level::new(), simd => search(window, range, #[inline(always)] |step| {
        prefetch_beyond(simd, step, 0);
        probes.places(simd, step)
    }, is_at))
}

/// For each of `words`, which have four bytes or more: false only if it does not start in `window[range]`.
///
/// The words come from a closure so that they are constants inside the dispatch, which is a call.
#[inline(always)]
pub(crate) fn may_have_each<'w, const N: usize>(
    window: &[u8],
    Range { mut start, end }: Range<usize>,
    words: impl Fn() -> [&'w str; N],
) -> [bool; N] {
    // With the same offsets the words share their loads, which saves text a sixth of its time.
    const OFFSETS: [u8; 3] = [0, 2, 3];
    dispatch!(Level::new(), simd => {
        let mut found = [false; N];
        while let Some(step) = window[start..].first_chunk() {
            let in_range = u64::MAX >> BLOCK.saturating_sub(end - start).min(BLOCK - 1);
            for (is_found, word) in found.iter_mut().zip(words()) {
                let bytes = OFFSETS.map(|at| word.as_bytes()[usize::from(at)] | CASE);
                let places = Probes { bytes, offsets: OFFSETS }.places(simd, step);
                *is_found |= places.to_bitmask() & in_range != 0;
            }
            start += BLOCK;
            if start >= end {
                return found;
            }
        }
        [true; N]
    })
}

/// What a tag must have if one of its attributes is to have some text, even written with references.
#[derive(Clone, Copy)]
pub(crate) struct Prefilter {
    probes: Probes,
    /// After an `&`, this byte shows that no part of the text is written as that reference.
    harmless: u8,
    /// The text's length, if it must be a whole value or a word of one.
    word_len: Option<u16>,
}

impl Prefilter {
    /// The prefilter for `text`, unless it is empty or could come from other bytes with no reference.
    pub(crate) fn new(text: &str) -> Option<Self> {
        // Most references in tags are `&amp;`, and none that starts so stands for part of a word.
        let is_word =
            text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let harmless = if is_word { b'a' } else { b' ' };
        (!text.is_empty() && !text.contains(['\n', char::REPLACEMENT_CHARACTER])).then(|| Self {
            probes: Probes::across(text.as_bytes()),
            harmless,
            word_len: None,
        })
    }

    /// The same for a class or an id, which `title` is not in `title=` or `title-bar`.
    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Some(Self { word_len: word.len().try_into().ok(), ..Self::new(word)? })
    }

    /// False only if `window[range]` does not have the text.
    #[inline]
    pub(crate) fn may_be_in(self, window: &[u8], range: Range<usize>) -> bool {
        dispatch!(Level::baseline(), simd => self.may_be_in_with(simd, window, range))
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
                bits |= u32::from(self.may_be_in_with(simd, window, range.clone())) << wanted.trailing_zeros();
                wanted &= wanted - 1;
            }
            bits
        })
    }

    #[inline(always)]
    fn may_be_in_with<S: Simd>(self, simd: S, window: &[u8], range: Range<usize>) -> bool {
        let may_start = |at: usize| {
            let after = self.word_len.and_then(|len| window.get(at + usize::from(len)));
            window[at] == b'&' || after.is_none_or(|byte| matches!(byte, 0..=b'\'' | b'>'))
        };
        search(
            window,
            range,
            #[inline(always)]
            |step| self.places(simd, step),
            may_start,
        )
        .is_some()
    }

    #[inline(always)]
    fn places<S: Simd>(self, simd: S, step: &Step) -> mask8x64<S> {
        let (first, second) = (block(simd, step, 0), block(simd, step, 1));
        self.probes.places(simd, step) | first.simd_eq(b'&') & !second.simd_eq(self.harmless)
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
    fn each_search_finds_a_word_just_where_it_starts_in_the_range() {
        for word in ["q", "nav", "é-1", "a-class-of-more-than-sixteen-bytes"] {
            let (prefilter, bytes) = (Prefilter::new(word).unwrap(), word.as_bytes());
            for place in 0..150 {
                let text = ["x".repeat(place), word.to_ascii_uppercase(), "x".repeat(250)].concat();
                let (window, end) = (text.as_bytes(), place + word.len());
                for range in [0..1, 0..48, 5..70, 20..140] {
                    let is_in = range.contains(&place);
                    assert_eq!(prefilter.may_be_in(window, range.clone()), is_in);
                    assert_eq!(find_word_in(window, range.clone(), bytes), is_in.then_some(place));
                    if word.len() >= 4 {
                        assert_eq!(may_have_each(window, range, || ["leaf", word]), [false, is_in]);
                    }
                }
                assert!(prefilter.may_be_in(&window[..end], 0..end));
                assert_eq!(
                    [end, end - 1].map(|end| find_word(&window[..end], bytes)),
                    [Some(place), None]
                );
            }
        }
    }
}
