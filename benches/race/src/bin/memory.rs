//! Peak heap use beside the peers. It is a program of its own, since counting slows allocation.

#[allow(dead_code)]
#[path = "../../../support/mod.rs"]
mod support;

use std::hint::black_box;

fn main() {
    let pages = support::pages();
    let bytes: usize = pages.iter().map(String::len).sum();
    println!("| job | largest peak, KiB | sum of peaks over input size |\n|---|--:|--:|");
    let row = |name: &str, job: &dyn Fn(&str)| {
        let peaks: Vec<u64> =
            pages.iter().map(|page| allocation_counter::measure(|| job(page)).bytes_max).collect();
        let (largest, sum) = (peaks.iter().max().unwrap() / 1024, peaks.iter().sum::<u64>());
        println!("| {name} | {largest} | {:.2} |", sum as f64 / bytes as f64);
    };
    row("tokens, whole document", &|page| {
        tagstream::tokenize(page).for_each(|token| _ = black_box(token))
    });
    row("tokens, 16 KiB chunks", &|page| {
        let mut tokenizer = tagstream::Tokenizer::new();
        for chunk in page.as_bytes().chunks(16 * 1024) {
            tokenizer.feed(chunk).unwrap();
            tokenizer.tokens().for_each(|token| _ = black_box(token));
        }
    });
    row("tree", &|page| drop(black_box(tagstream::tree::parse(page))));
    row("scraper", &|page| drop(black_box(scraper::Html::parse_document(page))));
    row("sanitize", &|page| drop(black_box(tagstream::sanitize::sanitize(page))));
    row("ammonia", &|page| drop(black_box(ammonia::clean(page))));
}
