//! Detection and decoding, whole and streamed.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use tagstream::encoding::{Decoder, Options, Source, decode};
use tagstream::{Dialect, extract};

use crate::common::{decoding, soup};

fn detect(options: &Options, page: impl AsRef<[u8]>) -> (&'static str, Source) {
    let (detection, _) = decoding::check(options, &page.as_ref().chunks(1).collect::<Vec<_>>());
    (detection.name(), detection.source())
}

#[test]
fn each_step_outranks_the_next() {
    let (none, served) = (
        Options::new(),
        Options::new().transport("Text/HTML; a=\"b;charset=gbk\"; Charset=\"koi8-r\""),
    );
    let page = "\u{FEFF}<?xml version='1.0' encoding='euc-kr'?><meta charset=big5>é";
    assert_eq!(
        detect(&served.clone().encoding(" Latin2 ").unwrap(), page),
        ("ISO-8859-2", Source::Override)
    );
    assert_eq!(detect(&served, page), ("UTF-8", Source::Bom));
    assert_eq!(detect(&served, &page[3..]), ("KOI8-R", Source::Transport));
    assert_eq!(detect(&none, &page[3..]), ("Big5", Source::Meta));
    assert_eq!(detect(&none, page[3..].replace("meta", "p")), ("EUC-KR", Source::XmlDeclaration));
    assert_eq!(detect(&none, "é"), ("UTF-8", Source::ValidUtf8));
    assert_eq!(
        detect(&none, WINDOWS_1251.encode("Расписание поездов").0),
        ("windows-1251", Source::Guess)
    );
    assert_eq!(detect(&none, "plain"), ("windows-1252", Source::Default));
}

#[test]
fn unknown_labels_fail_only_as_overrides() {
    assert!(Options::new().encoding("utf-9").unwrap_err().to_string().contains("\"utf-9\""));
    let page = "<meta charset=utf-9><meta charset=UTF-16>";
    assert_eq!(
        detect(&Options::new().transport("text/html; charset=utf-9"), page),
        ("UTF-8", Source::Meta)
    );
}

#[test]
fn only_the_prescan_looks_inside_scripts() {
    let page = "<script>'<meta charset=gbk>'</script><meta charset=big5>";
    assert_eq!(detect(&Options::new(), page).0, "GBK");
    assert_eq!(detect(&Options::new(), " ".repeat(1024) + page).0, "Big5");
    assert_eq!(
        detect(&Options::new(), "<!-- --!><meta charset=gbk> --><meta charset=big5>").0,
        "Big5"
    );
}

#[test]
fn a_declaration_counts_until_the_window_closes() {
    let after = |before: &str, gap| format!("{before}{}<META CHARSET=gbk>", "<p>x".repeat(gap));
    assert_eq!(detect(&Options::new(), after("", 100_000)), ("GBK", Source::Meta));
    assert_eq!(detect(&Options::new(), after("é", 8000)), ("GBK", Source::Meta));
    assert_eq!(detect(&Options::new(), after("é", 8200)), ("UTF-8", Source::ValidUtf8));
}

#[test]
fn in_xhtml_the_declaration_and_valid_utf8_outrank_meta() {
    let served = Options::new().transport("Application/XHTML+XML; x=y");
    let page = |declaration: &str, meta: &str, text: &[u8]| {
        [format!("{declaration}<html><meta charset='{meta}'/><p>").as_bytes(), text].concat()
    };
    let (latin2, bare) = ("<?xml version='1.0' encoding='latin2'?>", "<?xml version='1.0'?>");
    for xhtml in [served, Options::new().xhtml(true)] {
        for (page, expected) in [
            (page(latin2, "utf-8", b"\xB3"), ("ISO-8859-2", Source::XmlDeclaration)),
            (page(bare, "latin1", "é".as_bytes()), ("UTF-8", Source::ValidUtf8)),
            (page("", "latin1", "é".as_bytes()), ("UTF-8", Source::ValidUtf8)),
            (page("", "latin1", b"ascii"), ("UTF-8", Source::Default)),
            // No XML parser reads this, so nothing is gained by losing its text.
            (page("", "koi8-r", b"\xC4\xC1"), ("KOI8-R", Source::Meta)),
        ] {
            assert_eq!(detect(&xhtml, page), expected);
        }
        assert_eq!(detect(&xhtml.transport("gbk"), latin2), ("GBK", Source::Transport));
    }
}

#[test]
fn lone_symbols_and_cut_characters_are_not_guessed_at() {
    assert_eq!(decode(b"News \xBB Sport, \xB11").text(), "News » Sport, ±1");
    let cut = decode(&"é€".as_bytes()[..4]);
    assert_eq!((cut.text(), cut.is_malformed()), ("é\u{FFFD}", true));
    assert_eq!(decode(b"caf\xE9").text(), "café");
}

#[test]
fn ascii_is_not_held_up_and_utf8_is_not_copied() {
    let mut decoder = Decoder::new();
    assert_eq!(decoder.decode(b"<p>caf\xC3\xA9"), b"<p>caf");
    assert_eq!((decoder.detection(), decoder.finish()), (None, "é".as_bytes()));
    for page in ["é", "\u{FEFF}é", "ascii"] {
        assert!(matches!(decode(page.as_bytes()).into_text(), Cow::Borrowed(_)));
    }
}

fn text_and_links(page: &[u8]) -> (String, Vec<String>) {
    let (_, html) = decoding::check(&Options::new(), &page.chunks(5).collect::<Vec<_>>());
    let tokens = tagstream::Options::new().dialect(Dialect::Whatwg).tokenize(&html);
    (extract::text(&html).unwrap(), tokens.filter_map(extract::link).map(String::from).collect())
}

#[test]
fn a_page_reads_the_same_however_it_is_saved() {
    let japanese = ("会議室の予約", "明日の午後は、二階の会議室を使うことができません。");
    let pages = [
        (WINDOWS_1252, ("Crème brûlée", "Un dessert très apprécié – à déguster “tiède”.")),
        (WINDOWS_1251, ("Расписание", "Поезда отправляются с главного вокзала каждый час.")),
        (GBK, ("会议室预订", "明天下午二楼的会议室不能使用，请提前安排时间。")),
        (SHIFT_JIS, japanese),
        (EUC_JP, japanese),
        (ISO_2022_JP, japanese),
    ];
    for (legacy, (title, body)) in pages {
        let expected = (format!("{title}\n{body}\n{title}"), vec![format!("/{title}")]);
        let page = |meta: &str| {
            format!("<title>{title}</title>\n{meta}<p>{body}\n<p><a\nhref='/{title}'>{title}</a>\n")
        };
        for respell in [
            |page: String| page,
            |page: String| page.replace('\n', "\r\n").replace("<p", "<P").replace("href", "HREF"),
        ] {
            let plain = respell(page(""));
            let marked = format!("\u{FEFF}{plain}");
            let mut saved = vec![
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                marked.into_bytes(),
            ];
            for encoding in [UTF_8, legacy] {
                saved.push(
                    encoding
                        .encode(&respell(page(&format!("<meta charset={}>", encoding.name()))))
                        .0
                        .into(),
                );
                // ISO-2022-JP is never guessed.
                saved.extend((encoding != ISO_2022_JP).then(|| encoding.encode(&plain).0.into()));
            }
            saved
                .iter()
                .for_each(|bytes| assert_eq!(text_and_links(bytes), expected, "{}", legacy.name()));
        }
    }
}

#[test]
fn chunking_never_changes_the_answer() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..1500 {
        let label = ["gbk", "utf-8", "iso-2022-jp", "iso-2022-kr", "x"][rng.usize(..5)];
        let gap = " ".repeat([0, 0, 1000, 32_700][rng.usize(..4)]);
        let page = [
            soup::bytes(&mut rng, 4),
            format!("{gap}<meta charset={label}>").into(),
            soup::bytes(&mut rng, 9),
        ]
        .concat();
        decoding::check(&Options::new(), &soup::split(&mut rng, &page));
    }
}

#[test]
fn chunking_never_changes_what_is_presumed() {
    const PARTS: [&[u8]; 19] = [
        b"\xC3\xA9",
        b"\xC3\xA9",
        b"\xE6\x97\xA5",
        b"\xC3",
        b"\xE9\xE8 ",
        b"\x1B",
        b" ",
        b"a",
        b"&a",
        b"<",
        b">",
        b"<p>",
        b"<title>",
        b"</title>",
        b"<b x='",
        b"'>",
        b"<meta charset=gbk>",
        b"<meta charset=koi8&#45;r>",
        b"<?xml encoding='latin2'?>",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let mut page = b" ".repeat([0, 0, 1000][rng.usize(..3)]);
        (0..rng.usize(..10)).for_each(|_| page.extend(PARTS[rng.usize(..PARTS.len())]));
        let options = Options::new().xhtml(rng.u8(..4) == 0);
        decoding::check(&options, &[&page]);
        decoding::check(&options, &page.chunks(rng.usize(1..4)).collect::<Vec<_>>());
    }
}
