//! The text functions and entity tables.

use std::borrow::Cow;

use tagstream::entities::{codepoint2name, entitydefs, html5, name2codepoint};
use tagstream::{
    escape, escape_into, escape_text_into, unescape, unescape_attribute, unescape_attribute_into,
    unescape_into,
};

#[test]
fn every_name_decodes_as_its_table_says() {
    assert_eq!((html5().iter().len(), name2codepoint().iter().len()), (2231, 252));
    for (name, text) in html5().iter() {
        assert_eq!(unescape(&format!("&{name}")), text);
        assert_eq!(unescape_attribute(&format!("&{name} and more")), format!("{text} and more"));
    }
    for (name, codepoint) in name2codepoint().iter() {
        assert_eq!(codepoint2name().get(codepoint), Some(name));
        assert_eq!(entitydefs().get(name), Some(&*char::from_u32(codepoint).unwrap().to_string()));
    }
}

#[test]
fn numbers_decode_as_in_python() {
    assert_eq!(
        unescape("&#0;&#13;&#128;&#x81;&#xD800;&#x110000;"),
        "\u{FFFD}\r€\u{81}\u{FFFD}\u{FFFD}"
    );
    assert_eq!(unescape("[&#1;&#x7F;&#xFDD0;&#xFFFF;&#x10FFFE;]"), "[]");
    assert_eq!(unescape(&format!("&#{}65;&#{}", "0".repeat(5000), "9".repeat(5000))), "A\u{FFFD}");
}

#[test]
fn attribute_rules_spare_query_strings() {
    assert_eq!(unescape("?a=1&copy=2&notit;"), "?a=1©=2¬it;");
    assert_eq!(unescape_attribute("?a=1&copy=2&notit;&copy-"), "?a=1&copy=2&notit;©-");
}

#[test]
fn unchanged_text_is_borrowed() {
    assert!(matches!(escape("plain é"), Cow::Borrowed(_)));
    assert!(matches!(unescape("R&D & &nosuch; &#; &"), Cow::Borrowed(_)));
}

#[test]
fn appending_keeps_what_was_there() {
    let mut out = String::from("<");
    escape_into("'", &mut out);
    escape_text_into("'<", &mut out);
    unescape_into("&copy=", &mut out);
    unescape_attribute_into("&copy=", &mut out);
    assert_eq!(out, "<&#x27;'&lt;©=&copy=");
}

#[test]
fn escape_equals_plain_replacement_at_every_alignment() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let parts =
            ["a", "é", "😀", "&", "<", ">", "\"", "'", "\0", "thirty bytes of plain old text"];
        let text: String = (0..rng.usize(..40)).map(|_| parts[rng.usize(..parts.len())]).collect();
        let expected = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert_eq!(escape(&text), expected.replace('"', "&quot;").replace('\'', "&#x27;"));
    }
}
