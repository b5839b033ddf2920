//! What a `Decoder` keeps of a huge chunk, by a counting allocator.

#![cfg(feature = "encoding")]

use allocation_counter::measure;
use tagstream::encoding::Decoder;

const KIB: usize = 1024;

fn page(start: &[u8]) -> Vec<u8> {
    [start, &b"<p>Some text.".repeat(600 * KIB)].concat()
}

#[test]
fn a_chunk_that_needs_no_change_is_not_copied() {
    for (start, mark) in [("", 0), ("é", 0), ("\u{FEFF}", 3), ("<meta charset=utf-8>", 0)] {
        let (page, mut decoder) = (page(start.as_bytes()), Decoder::new());
        let heap = measure(|| assert_eq!(decoder.decode(&page).len(), page.len() - mark));
        // A buffer that grows is counted at both its sizes.
        assert!(heap.bytes_max < 512 * KIB as u64, "{start}: {heap:?}");
        assert!(heap.bytes_current < 260 * KIB as i64, "{start}: {heap:?}");
    }
}

#[test]
fn a_huge_output_goes_with_the_next_chunk() {
    let (page, mut decoder) = (page(b"<meta charset=koi8-r>\xD1"), Decoder::new());
    let heap = measure(|| {
        assert_eq!(decoder.decode(&page).len(), page.len() + 1);
        assert_eq!(decoder.decode(b"\xD1"), "я".as_bytes());
    });
    assert!(heap.bytes_current < 256 * KIB as i64, "{heap:?}");
}
