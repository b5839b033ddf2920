//! What it costs to detect an encoding rather than be told it.
//!
//! `cargo bench --bench encoding -- FOLDER`

mod support;

use std::hint::black_box;

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use support::race;
use tagstream::encoding::{Options, Source};
use tagstream::io::Reader;

fn read(options: &Options, page: &[u8]) -> usize {
    let mut reader = Reader::with_options(page, tagstream::Options::new(), options.clone());
    let mut count = 0;
    while let Some(tokens) = reader.next_chunk().unwrap() {
        count += tokens.map(black_box).count();
    }
    count
}

fn main() {
    let undeclared = |page: &String| {
        page.replace("charset", "x").replace("CHARSET", "x").replace("encoding=", "x=")
    };
    let pages: Vec<String> = support::pages().iter().map(undeclared).collect();
    let (unknown, given) = (Options::new(), Options::new().encoding("utf-8").unwrap());

    println!("| undeclared UTF-8 | time over that with the encoding given |\n|---|--:|");
    let row = |name: &str, job: &dyn Fn(&Options, &[u8]) -> usize| {
        let all = |options| pages.iter().map(|page| job(options, page.as_bytes())).sum::<usize>();
        assert_eq!(all(&given), all(&unknown));
        println!("| {name} | {:.2} |", race(|| all(&given), || all(&unknown)).ratio);
    };
    row("every token, through `Reader`", &read);
    row("every token, after `decode`", &|options, page| {
        tagstream::tokenize(options.decode(page).text()).map(black_box).count()
    });
    row("`decode` alone", &|options, page| options.decode(page).text().len());

    println!(
        "\n| undeclared, and dense in its script | size | time that the guess adds, ms |\n|---|--:|--:|"
    );
    for (encoding, sentence) in [
        (WINDOWS_1252, "Un dessert très apprécié, à déguster tiède. "),
        (WINDOWS_1251, "Поезда отправляются с главного вокзала каждый час. "),
        (SHIFT_JIS, "明日の午後は、二階の会議室を使うことができません。"),
        (GBK, "明天下午二楼的会议室不能使用，请提前安排时间。"),
    ] {
        for repeats in [1000, 20_000] {
            let page = encoding.encode(&format!("<p>{sentence}").repeat(repeats)).0.into_owned();
            let (given, found) = (
                Options::new().encoding(encoding.name()).unwrap(),
                unknown.decode(&page).detection(),
            );
            assert_eq!((found.name(), found.source()), (encoding.name(), Source::Guess));
            let [told, guessed] = race(|| given.decode(&page), || unknown.decode(&page)).seconds;
            println!(
                "| {} | {} KB | {:.2} |",
                encoding.name(),
                page.len() / 1000,
                (guessed - told) * 1e3
            );
        }
    }
}
