//! What tokenizing allocates, by a counting allocator.

use allocation_counter::measure;
use tagstream::{Dialect, Options, Tokenizer};

fn page() -> String {
    let odd = format!(
        "<svg>{}</svg><a b='>'><!-- <x> --><script>{}</script>",
        "<g>".repeat(100),
        "a<b;".repeat(5000)
    );
    (include_str!("../examples/page.html").to_owned() + &odd).repeat(20)
}

fn all_options() -> impl Iterator<Item = Options> {
    let dialects =
        [Dialect::Python, Dialect::Whatwg].map(|dialect| Options::new().dialect(dialect));
    dialects.into_iter().flat_map(|options| [options.clone(), options.convert_charrefs(false)])
}

#[test]
fn a_whole_document_allocates_nothing() {
    let page = page();
    for options in all_options() {
        assert_eq!(measure(|| assert!(options.tokenize(&page).count() > 1000)).count_total, 0);
    }
}

#[test]
fn a_stream_allocates_nothing_once_its_buffer_has_grown() {
    let page = page();
    for options in all_options() {
        let mut tokenizer = Tokenizer::with_options(options);
        let mut pass = || {
            for chunk in page.as_bytes().chunks(1460) {
                tokenizer.feed(chunk).unwrap();
                tokenizer.tokens().for_each(drop);
            }
        };
        let first = measure(&mut pass);
        assert!(first.count_total > 0 && first.bytes_max < 128 * 1024, "{first:?}");
        assert_eq!(measure(&mut pass).count_total, 0);
    }
}

#[test]
#[cfg(feature = "sanitize")]
fn the_sanitizer_does_not_store_what_it_drops() {
    let plan = tagstream::sanitize::Plan::default();
    let allocations = |repeats| {
        let html = format!(
            "<p{}><svg>{}</svg>",
            " onclick='&amp;'",
            "<g a='&amp;'>x</y>&amp;</g>".repeat(repeats)
        );
        measure(|| assert_eq!(plan.sanitize(&html).unwrap(), "<p></p>")).count_total
    };
    assert_eq!(allocations(100_000), allocations(1));
}

#[test]
fn comparing_names_allocates_nothing() {
    for options in all_options() {
        let is_link = |token| match token {
            tagstream::Token::StartTag(tag) => tag.is("link") || tag.attr("kind").is_some(),
            tagstream::Token::EndTag(tag) => tag.is("link"),
            _ => false,
        };
        let tokens = options.tokenize("<LI KEY KÉ></LI><LÉ><L\0><LINK></Link><a KIND>");
        assert_eq!(
            measure(|| assert_eq!(tokens.filter(|&t| is_link(t)).count(), 3)).count_total,
            0
        );
    }
}
