//! `tagstream rewrite`.

use std::io::Write;

use crate::{command, output, run};

#[test]
fn every_flag_edits_and_can_be_repeated() {
    #[rustfmt::skip]
    let arguments = [
        "rewrite", "--remove", ".ad", "--remove", "hr", "--unwrap", "font", "--set-attr", "a", "rel", "-x\"",
        "--remove-attr", "a", "ID", "--set-text", "h1", "1 < 2", "--append", "h1", "<i>!", "--prepend", "head", "<meta a>",
        "--before", "a", "[", "--after", "a", "]", "--replace", "img", "<br>",
    ];
    assert_eq!(
        output(
            &arguments,
            "<h1>x</h1><hr><p class=ad>x<p><font><A Id=1 href='/'>a</A></font><img>"
        ),
        r#"<html><head><meta a><h1>1 &lt; 2<i>!</i></h1><p>[<A href='/' rel="-x&quot;">a</A>]<br>"#
    );
}

#[test]
fn the_page_keeps_its_own_encoding() {
    let mut child = command(&["rewrite", "--transport", "cp1251", "--append", "[title=да]", "нет"])
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"<p title=\xE4\xE0>\x98\r\n").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"<p title=\xE4\xE0>\x98\r\n\xED\xE5\xF2");
}

#[test]
fn mistakes_in_the_flags_and_in_a_page_are_told_apart() {
    for (arguments, input, code, message) in [
        (&["--remove", "li:last-child"][..], &b""[..], 2, ":last-child"),
        (&["--set-attr", "a", "b c", ""], b"", 2, "not a valid name"),
        (&["--set-text", "script", "</script>"], b"<script>", 1, "<script>"),
        (&["--max-depth", "3"], b"<b><b><b>", 1, "--max-depth"),
        (&[], b"\xFF\xFE<\0p\0>\0", 1, "UTF-16LE"),
    ] {
        let (found, _, stderr) = run(&[&["rewrite"], arguments].concat(), input);
        assert!(found == code && stderr.contains(message), "{arguments:?}: {found} {stderr}");
    }
}
