//! A stream against a whole page, and the reader against both.

#![no_main]

#[allow(dead_code)]
#[path = "../../common/decoding.rs"]
mod decoding;
mod split;

use libfuzzer_sys::fuzz_target;
use split::split;
use std::io::Read;

use tagstream::encoding::Options;
use tagstream::io::Reader;

fuzz_target!(|data: &[u8]| {
    let [flags, first, second, input @ ..] = data else { return };
    let options = Options::new().transport(
        ["", "", "", "utf-8", "utf-16be", "iso-2022-jp", "gbk", ""][usize::from(flags % 8)],
    );
    // Padding in the middle lets a small input straddle the prescan's end or the window's.
    let (before, after) = input.split_at(input.len() / 2);
    let padding = [0, 0, 1024, 32 * 1024][usize::from(flags >> 6)].max(input.len() * 3 / 4)
        - input.len() * 3 / 4;
    let page = [before, &b" ".repeat(padding), after].concat();
    let (detection, text) = decoding::check(&options, &split(&page, [*first, second | 0x0F]));

    let (head, tail) = page.split_at(page.len().min(usize::from(*first)));
    let mut reader = Reader::with_options(head.chain(tail), tagstream::Options::new(), options);
    let mut read = Vec::new();
    while let Some(tokens) = reader.next_chunk().unwrap() {
        tokens.for_each(|token| read.extend_from_slice(token.raw()));
    }
    assert_eq!(
        (reader.detection(), String::from_utf8_lossy(&read)),
        (Some(detection), text.into())
    );
});
