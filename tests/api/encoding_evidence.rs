//! What decides an encoding when the evidence is thin, late, damaged or oddly spelled.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_8859_2, SHIFT_JIS, WINDOWS_874, WINDOWS_1250,
    WINDOWS_1251, WINDOWS_1252,
};
use tagstream::encoding::{Decoder, Options, Source};

use crate::common::{decoding, soup};

const KIB: usize = 1024;

/// The name, source and text, which must be the same whole, in one chunk and in small ones.
fn read_with(options: &Options, page: &[u8]) -> (&'static str, Source, String) {
    decoding::check(options, &[page]);
    let chunks: Vec<_> = page.chunks(1 + page.len() / 500).collect();
    let (detection, text) = decoding::check(options, &chunks);
    (detection.name(), detection.source(), text)
}

fn read(page: impl AsRef<[u8]>) -> (&'static str, Source, String) {
    read_with(&Options::new(), page.as_ref())
}

fn assert_survives(encoding: &'static Encoding, text: &str) {
    let (name, _, found) = read(encoding.encode(text).0);
    assert!(found == text, "{} read as {name}: {text:.200}", encoding.name());
}

fn script(len: usize) -> String {
    format!("<script>{}</script>", "x;".repeat(len / 2))
}

/// How many KiB of `page` go in before the encoding is known.
fn kib_until_decided(page: &[u8]) -> Option<usize> {
    let mut decoder = Decoder::new();
    let index = page.chunks(KIB).position(|chunk| {
        decoder.decode(chunk);
        decoder.detection().is_some()
    });
    index.map(|index| index + 1)
}

#[test]
fn the_guess_waits_for_letters() {
    let russian = "<p>Поезда отправляются с главного вокзала каждый час.";
    for opening in ["©", "\x1B", "я", &"<a>»</a>".repeat(2000)] {
        assert_survives(WINDOWS_1251, &format!("{opening} {}{russian}", script(300 * KIB)));
    }
    let declared = [b"\xA9", script(100 * KIB).as_bytes(), b"<meta charset=koi8-r>"].concat();
    assert_eq!(read(declared).0, "KOI8-R");
}

#[test]
fn the_wait_is_as_short_as_the_evidence_allows() {
    let page = |start: &[u8]| [start, script(2048 * KIB).as_bytes()].concat();
    let russian = "Поезда отправляются каждый час. ".repeat(20);
    assert_eq!(kib_until_decided(&page("©".as_bytes())), Some(32));
    assert_eq!(kib_until_decided(&page(&WINDOWS_1251.encode(&russian).0)), Some(32));
    assert_eq!(kib_until_decided(&page(&[b"\x92", russian.as_bytes()].concat())), Some(32));
    assert_eq!(kib_until_decided(&page(b"\xA9")), Some(1024));
    assert_eq!(kib_until_decided(&page(b"\x1B")), Some(1024));
    assert_eq!(read(page(b"\xA9")).1, Source::Default);
}

#[test]
fn a_symbol_out_of_its_place_is_a_letter() {
    for text in ["Nie można było", "Jest już otwarte", "To bardzo łatwe", "Oni mają czas, był tu"]
    {
        assert_survives(WINDOWS_1250, text);
    }
    assert_survives(ISO_8859_2, "Pliki są dostępne, jeśli można");
    for text in ["20 m³, ±x, £5", "©Acme®, Home»News", "¿Quien? ¡Hola! «mot»", "it’s—a\u{A0}b"]
    {
        assert_eq!(
            read(WINDOWS_1252.encode(text).0),
            ("windows-1252", Source::Default, text.to_owned())
        );
    }
}

#[test]
fn hungarian_is_told_from_the_languages_that_share_its_bytes() {
    assert_survives(ISO_8859_2, "A fájl nem található, érvénytelen idő");
    for text in [
        "As informações estão disponíveis já, e há opções",
        "Le coût est sûrement très élevé à Málaga",
        "Kõik õpilased lähevad täna koju, ütles Sánchez",
        "¿Qué está leyendo el niño? Un capítulo más sobre los Nazgûl, según él",
    ] {
        assert_survives(WINDOWS_1252, text);
    }
}

#[test]
fn a_stray_byte_in_utf8_costs_one_character() {
    for text in
        ["<p>Un café, Owner|s note", "|<p>Nie można", "<p>明天下午|二楼的会议室", "Déjà vu|."]
    {
        for stray in [0x92, 0xE9, 0xA0, 0xFF] {
            let page: Vec<_> = text.bytes().map(|b| if b == b'|' { stray } else { b }).collect();
            assert_eq!(read(page), ("UTF-8", Source::Guess, text.replace('|', "\u{FFFD}")));
        }
    }
    let late = [b"Owner\x92s", script(100 * KIB).as_bytes(), "<p>été".as_bytes()].concat();
    assert!(read(late).2.ends_with("<p>été"));
}

#[test]
fn utf8_waits_only_for_the_body_and_its_own_token() {
    for (chunk, ready) in [
        ("<li>café</li><li>tea", "<li>café</li><li>tea"),
        ("<li>café</li><li>crème", "<li>café</li><li>cr"),
        ("café<br>", "café<br>"),
        ("x<title>café</title>", "x<title>caf"),
        ("<img alt=é>", "<img alt=é>"),
        ("<title>café</title><script></script>", "<title>caf"),
        ("<title>café</title>\n<body>", "<title>café</title>\n<body>"),
        ("<p>\x1B$B</p>", "<p>"),
        ("<?xml encoding='latin1'?><p>é</p>", "<?xml encoding='latin1'?><p>"),
    ] {
        assert_eq!(Decoder::new().decode(chunk.as_bytes()), ready.as_bytes(), "{chunk}");
    }
}

#[test]
fn a_short_title_is_not_taken_for_utf8_by_chance() {
    let body =
        "<body><p>无法退出具有未收集结果的管道模式，您可以通过下列命令尝试重建信任度数据库。";
    for title in ["模式", "cd [目录]", "模式模"] {
        assert!(str::from_utf8(&GBK.encode(title).0).is_ok());
        assert_survives(GBK, &format!("<title>{title}</title>{body}"));
    }
}

#[test]
fn a_page_that_opens_in_utf8_and_goes_on_in_another_encoding_keeps_both() {
    let (banner, russian) =
        ("<p>© Café</p>", "<p>Поезда отправляются с главного вокзала каждый час.");
    for meta in ["", "<meta charset=windows-1251>"] {
        let page = [banner.as_bytes(), meta.as_bytes(), &WINDOWS_1251.encode(russian).0].concat();
        let (name, _, text) = read(page);
        assert_eq!((name, text), ("windows-1251", format!("{banner}{meta}{russian}")));
    }
}

#[cfg(feature = "rewrite")]
#[test]
fn a_rewriter_passes_accents_on_and_keeps_the_bytes_of_a_mixed_page() {
    let mut rewriter = tagstream::rewrite::Rewriter::new(&["i".parse().unwrap()]).unwrap();
    let mut step = |chunk: Option<&[u8]>| {
        match chunk {
            Some(chunk) => rewriter.feed(chunk).unwrap(),
            None => rewriter.close(),
        }
        while let Some(mut element) = rewriter.next_element().unwrap() {
            element.remove();
        }
        rewriter.take_output().to_vec()
    };
    assert_eq!(step(Some("<p>café<i>é</i></p>".as_bytes())), "<p>café</p>".as_bytes());
    // One chunk has the rest of the UTF-8, and the declaration that ends it.
    let rest =
        ["<p>日本<i>é</i><meta charset=gbk>".as_bytes(), &GBK.encode("会议<i>室</i>室").0].concat();
    let expected = ["<p>日本<meta charset=gbk>".as_bytes(), &GBK.encode("会议室").0].concat();
    assert_eq!([step(Some(&rest)), step(None)].concat(), expected);
}

#[test]
fn legacy_text_is_not_taken_for_damaged_utf8() {
    let japanese = "明日の午後は、二階の会議室を使うことができません。";
    for (encoding, text) in [
        (GBK, "明天下午二楼的会议室不能使用，请提前安排时间。"),
        (BIG5, "明天下午二樓的會議室不能使用，請提前安排時間。"),
        (EUC_KR, "내일 오후에는 회의실을 사용할 수 없습니다."),
        (WINDOWS_874, "พรุ่งนี้บ่ายห้องประชุมชั้นสองใช้ไม่ได้"),
        (WINDOWS_1251, "Відділ Ліцензій Міністерства"),
        (SHIFT_JIS, japanese),
        (EUC_JP, japanese),
    ] {
        let chars: Vec<_> = text.chars().collect();
        for part in (8..=chars.len()).flat_map(|len| chars.windows(len)) {
            let page = format!("<p>{}</p>", String::from_iter(part));
            assert_ne!(read(encoding.encode(&page).0).0, "UTF-8", "{page}");
        }
    }
}

#[test]
fn a_real_meta_counts_where_the_prescan_misses_it() {
    for page in [
        "<script>x='<!--'</script><meta charset=koi8-r>",
        "<title><a b='</title><meta charset=koi8-r>",
        "<!-- --!><title></title><meta charset=koi8-r>",
        "<meta charset=koi8&#45;r>",
        "<meta charset=x http-equiv=content-type content='text/html; charset=koi8-r'>",
        "<script>'<!--'</script><meta charset=koi8-r><meta charset=gbk>",
    ] {
        for page in [page.to_owned(), page.to_owned() + &script(2 * KIB)] {
            assert_eq!(read(&page), ("KOI8-R", Source::Meta, page.clone()));
        }
    }
}

#[test]
fn content_type_follows_the_standards() {
    let none = "windows-1252";
    for (header, expected) in [
        (" GBK ", "GBK"),
        ("text/html;charset=gbk, text/html;charset=big5", "Big5"),
        ("text/html;charset=gbk, TEXT/HTML", "GBK"),
        ("text/html;charset=gbk, text/html;charset=big5, text/html", "GBK"),
        ("text/html;charset=gbk, */*, nonsense,", "GBK"),
        ("text/plain;charset=gbk, text/html", none),
        ("text/html;charset=gbk, x/x, text/html", none),
        (r#"text/html;x=",x/x";charset=gbk"#, "GBK"),
        (r#"text/html;x=", text/html;charset=gbk"#, none),
        ("text/html;charset=;charset=gbk", "GBK"),
        ("text/html;;x;charset; charset=gbk ;charset=big5", "GBK"),
        (r#"text/html;charset="";charset=gbk"#, none),
        (r#"text/html;charset="\g\b\k"big5"#, "GBK"),
        (r#"text/html;charset="gbk"#, "GBK"),
        (r#"text/html;x="\";charset=big5";charset=gbk"#, "GBK"),
        (r#"text/html;x=a";charset=gbk"#, "GBK"),
        ("text/html;charset=\x7F;charset=gbk", "GBK"),
        ("text/html;charset =gbk", none),
        ("text/html;charset='gbk'", none),
        ("text /html;charset=gbk", none),
        ("html;charset=gbk", none),
    ] {
        assert_eq!(read_with(&Options::new().transport(header), b"x").0, expected, "{header}");
    }
}

#[test]
fn utf16_without_an_order_follows_the_mark() {
    let forced = |label, page| read_with(&Options::new().encoding(label).unwrap(), page);
    let is = |name| (name, Source::Override, "é".to_owned());
    for label in ["utf-16", " UTF-16 ", "ucs-2", "unicode"] {
        assert_eq!(forced(label, b"\xFE\xFF\0\xE9"), is("UTF-16BE"));
        assert_eq!(forced(label, b"\xFF\xFE\xE9\0"), is("UTF-16LE"));
        assert_eq!(forced(label, b"\xE9\0"), is("UTF-16LE"));
    }
    assert_eq!(forced("utf-16le", b"\xFE\xFF\0\xE9").0, "UTF-16LE");
}

#[test]
fn the_replacement_encoding_spares_the_ascii_before_its_declaration() {
    let before = "<p>a<meta charset=iso-2022-kr>";
    assert_eq!(read(format!("{before}<p>b")).2, format!("{before}\u{FFFD}"));
    assert_eq!(read_with(&Options::new().transport("iso-2022-kr"), b"<p>a").2, "\u{FFFD}");
}

#[test]
fn chunking_never_changes_a_late_decision() {
    let mut rng = fastrand::Rng::with_seed(12);
    let letters = WINDOWS_1251.encode("каждый час ").0.repeat(40);
    let parts: [&[u8]; 8] = [
        b"\xA9",
        b"\x1B",
        "é ".as_bytes(),
        b"\xC3",
        b"by\xB3o",
        &letters,
        b"<meta charset=iso-2022-kr>",
        b"<script>'<!--'</script>",
    ];
    for _ in 0..300 {
        let mut page = Vec::new();
        // Each part lands within a few bytes of a point at which the window is judged.
        for end in [0, 32, 64, 128].into_iter().take(rng.usize(1..=4)) {
            page.resize((end * KIB).saturating_sub(rng.usize(..4)).max(page.len()), b' ');
            page.extend(
                parts[rng.usize(..parts.len())].iter().take([0, 999][rng.usize(..4).min(1)]),
            );
        }
        decoding::check(&Options::new(), &soup::split(&mut rng, &page));
    }
}
