//! Seeded property tests of the tokenizer.

use fastrand::Rng;

use crate::common::{promises, soup};

#[test]
fn the_four_promises_hold_on_soup() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..6000 {
        let input = soup::bytes(&mut rng, 60);
        promises::check(&promises::options(rng.u8(..)), &soup::split(&mut rng, &input));
    }
}

/// Few distinct bytes reach the odd corners of a tag, across the edges of the vector path's blocks.
#[test]
fn the_four_promises_hold_on_dense_punctuation() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..6000 {
        let parts = [
            "<a ", "<a ", "</a", ">", ">", "=", "=", "\"", "'", " ", "/", "b", "<", "&", "<!--",
            "-", "\x01",
        ];
        let padding = "x".repeat(rng.usize(..64));
        let input: String = [&*padding]
            .into_iter()
            .chain((0..rng.usize(..90)).map(|_| parts[rng.usize(..parts.len())]))
            .collect();
        promises::check(&promises::options(rng.u8(..)), &soup::split(&mut rng, input.as_bytes()));
    }
}

#[test]
fn the_four_promises_hold_on_arbitrary_bytes_and_long_runs() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let noise: Vec<u8> = (0..rng.usize(..500)).map(|_| rng.u8(..)).collect();
        let unit = ["<a>", "<a>x", ">", "<p class=\"a\">text</p>", "x"][rng.usize(..5)];
        let input = [unit.repeat(rng.usize(..1200)).as_bytes(), &noise].concat();
        promises::check(&promises::options(rng.u8(..)), &soup::split(&mut rng, &input));
    }
}

#[test]
fn text_and_bytes_decode_alike() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let (html, options) = (soup::text(&mut rng, 30), promises::options(rng.u8(..)));
        assert_eq!(
            tagstream::snapshot(options.tokenize(&html)),
            tagstream::snapshot(options.tokenize(html.as_bytes()))
        );
    }
}

/// What the marks cannot settle is decided in the middle of a batch, which then goes on.
#[test]
fn the_four_promises_hold_on_long_runs_of_awkward_markup() {
    let long_value = format!("<a b='>{}'>", "x".repeat(700));
    let parts = [
        "<a b='>' c=\"<\">",
        "</a b='>'>",
        "<a href=?a&amp;b>",
        "<a <b>",
        &long_value,
        "a < b",
        "='>",
        "<!-- <b> -->",
        "<!-->",
        "<?a>",
        "<!doctype>",
        "</3>",
        "&amp;",
        "&#38",
        "&no",
        "& ",
        "<b>",
        "é",
    ];
    let mut rng = Rng::with_seed(6);
    for _ in 0..400 {
        let some: Vec<_> = (0..rng.usize(1..6)).map(|_| parts[rng.usize(..parts.len())]).collect();
        let input: String = (0..rng.usize(..200)).map(|_| some[rng.usize(..some.len())]).collect();
        promises::check(&promises::options(rng.u8(..)), &soup::split(&mut rng, input.as_bytes()));
    }
}

#[test]
fn a_feed_yields_what_the_byte_wise_states_would_and_decodes_it_alike() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..2000 {
        let (input, options) = (soup::bytes(&mut rng, 60), promises::options(rng.u8(..)));
        let bytewise = options.clone().vector_path(tagstream::VectorPath::BYTEWISE);
        let mut tokenizers = [options, bytewise].map(tagstream::Tokenizer::with_options);
        for chunk in soup::split(&mut rng, &input) {
            let [fast, plain] = tokenizers.each_mut().map(|tokenizer| {
                tokenizer.feed(chunk).unwrap();
                tagstream::snapshot(tokenizer)
            });
            assert_eq!(fast, plain, "{:?}", tagstream::BStr::new(&input));
        }
    }
}
