//! MIME messages: mail, and a browser's `.mhtml`.

use std::fs;

use super::packing::gzip;
use super::scratch::directory;
use crate::{output, run};

fn multipart(kind: &str, parts: &[&str]) -> String {
    let boundary = kind.split(';').next().unwrap();
    let parts = String::from_iter(parts.iter().map(|part| format!("--{boundary}\n{part}\n")));
    format!(
        "Content-Type: multipart/{kind};\n boundary={boundary}\n\npreamble\n{parts}--{boundary}--\n"
    )
}

const HTML: &str = "Content-Type: text/html; charset=koi8-r\nContent-Transfer-Encoding: quoted-printable\n\n<p>=DE=\n=C1=CA";

#[test]
fn a_message_gives_what_a_mail_reader_shows() {
    let (plain, frame) =
        ("Content-Type: text/plain\n\na <b>\n  c", "Content-Type: text/html\n\nframe");
    let attached = "Content-Type: text/html\nContent-Disposition: attachment\n\nattached";
    let related = multipart("related", &[HTML, frame]);
    for (message, expected) in [
        (HTML.to_owned(), "чай\n"),
        (plain.to_owned(), "a <b>\n  c\n"),
        (
            "CONTENT-TYPE: TEXT/HTML\nContent-Transfer-Encoding: BASE64\n\nPHA+\ndGVh".into(),
            "tea\n",
        ),
        (multipart("alternative", &[plain, &related]), "чай\n"),
        (
            multipart("related; start=\"<a>\"", &[frame, &format!("Content-ID: <a>\n{HTML}")]),
            "чай\n",
        ),
        (
            multipart("mixed", &[HTML, attached, "Content-Type: image/gif\n\nGIF", frame]),
            "чай\nframe\n",
        ),
        (
            multipart("mixed", &["\nsee", &format!("Content-Type: message/rfc822\n\n{HTML}")]),
            "see\nчай\n",
        ),
    ] {
        let message = format!("From: a@example.org\nSubject: Tea\n and <b>\n{message}");
        let envelope = format!("From a@example.org Thu Jan  1 00:00:00 1970\n{message}");
        for saved in [
            message.replace('\n', "\r\n"),
            message.replace('\n', "\r"),
            format!("\u{FEFF}\r\n{message}"),
            envelope,
        ] {
            assert_eq!(output(&["text"], &saved), expected, "{saved}");
        }
        assert_eq!(output(&["text"], gzip(message.as_bytes())), expected);
    }
}

#[test]
fn a_saved_page_has_its_address() {
    let page =
        "Content-Type: text/html\nContent-Location: https://example.org/a/\n\n<a href=b></a>";
    let saved =
        format!("From: <Saved by Blink>\nMIME-Version: 1.0\n{}", multipart("related", &[page]));
    assert_eq!(output(&["links"], saved), "https://example.org/a/b\n");
}

#[test]
fn text_that_only_starts_like_a_header_is_a_page() {
    for text in
        ["Note: tea", "From here on\nContent-Type: x <b>\nno field", "To: me\n\nContent-Type: x"]
    {
        assert!(output(&["text"], text).starts_with(&text[..6]), "{text}");
    }
    assert_eq!(output(&["escape"], "Content-Type: a/b\n\nc"), "Content-Type: a/b\n\nc");
}

#[test]
fn a_message_that_cannot_be_read_is_refused_by_name() {
    for (message, cause) in [
        (format!("From a\n{HTML}\n\nFrom b\n{HTML}"), "mailbox"),
        ("Content-Type: image/gif\n\nGIF".into(), "no HTML or text"),
        ("Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n*".into(), "damaged"),
        ("Content-Type: message/rfc822\n\n".repeat(20), "nest"),
        (multipart("mixed", &[""; 2000]), "too many lines"),
    ] {
        let (code, stdout, stderr) = run(&["text", "--max-unpacked=30000"], message);
        assert!(code == 1 && stdout.is_empty() && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn damage_costs_only_its_part() {
    let bad = "Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n*";
    let cut = multipart("mixed", &[HTML]).replace("--mixed--", "");
    for (message, cause) in [(multipart("mixed", &[bad, HTML, bad]), "damaged"), (cut, "cut off")] {
        let (code, stdout, stderr) = run(&["text"], message);
        assert!(code == 1 && stdout == "чай\n" && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_message_is_never_replaced_by_its_page() {
    let root = directory("mail", [("a.eml", HTML)]);
    let mail = format!("{root}/a.eml");
    assert_eq!(run(&["rewrite", "--remove=p", "--in-place", &mail], "").0, 1);
    output(&["sanitize", "--out-dir", &root, &mail], "");
    assert_eq!(fs::read_to_string(format!("{root}/a.html")).unwrap(), "<p>чай</p>");
    assert_eq!(fs::read_to_string(mail).unwrap(), HTML);
}
