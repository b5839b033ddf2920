//! `tagstream rewrite`.

use std::fs;
use std::io::Write;

use crate::cli::scratch;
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
        r#"<head><meta a><h1>1 &lt; 2<i>!</i></h1><p>[<A href='/' rel="-x&quot;">a</A>]<br>"#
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
        (&["--remove", "p", "--max-depth", "3"], b"<b><b><b>", 1, "--max-depth"),
        (&[], b"<meta charset=iso-2022-jp>", 1, "ISO-2022-JP"),
    ] {
        let (found, _, stderr) = run(&[&["rewrite"], arguments].concat(), input);
        assert!(found == code && stderr.contains(message), "{arguments:?}: {found} {stderr}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let pages =
        [("a.html", "<p>a"), ("none.html", "<hr>"), ("refused.html", "<p>a<svg><p/><script>")];
    let root = scratch::directory("in-place", pages);
    let path = |name| format!("{root}/{name}");
    fs::set_permissions(path("a.html"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(path("a.html"), path("link.html")).unwrap();
    let untouched = fs::metadata(path("none.html")).unwrap().ino();

    let edits = ["--append", "p", "!", "--set-text", "script", "</script>"];
    let (code, stdout, stderr) = run(&[&["rewrite", "--in-place", &root], &edits[..]].concat(), "");
    assert!(
        code == 1 && stdout.is_empty() && stderr.contains("refused.html: cannot edit at byte 13"),
        "{stderr}"
    );
    let read = |name| fs::read_to_string(path(name)).unwrap();
    assert_eq!(["a.html", "link.html", "refused.html"].map(read), ["<p>a!", "<p>a!", pages[2].1]);
    assert_eq!(fs::metadata(path("a.html")).unwrap().mode() & 0o777, 0o640);
    assert_eq!(fs::metadata(path("none.html")).unwrap().ino(), untouched);
    assert!(
        fs::symlink_metadata(path("link.html")).unwrap().is_symlink()
            && fs::read_dir(&root).unwrap().count() == 4
    );
}

#[test]
fn a_folder_of_pages_becomes_a_folder_of_results() {
    let root = scratch::directory("out-dir", [("a.html", "<p><b>a"), ("in/a.html", "<p>b")]);
    let out_dir = format!("{root}/out");
    for (command, name, expected) in [
        ("rewrite", "a.html", "<p><b>a"),
        ("sanitize", "a.html", "<p><b>a</b></p>"),
        ("text", "a.txt", "a\n"),
        ("markdown", "a.md", "**a**\n"),
    ] {
        assert_eq!(
            run(&[command, "--out-dir", &out_dir, &root], ""),
            (0, String::new(), String::new())
        );
        assert_eq!(fs::read_to_string(format!("{out_dir}/{name}")).unwrap(), expected);
        assert!(
            fs::exists(format!("{out_dir}/in/{name}")).unwrap()
                && !fs::exists(format!("{out_dir}/out")).unwrap()
        );
    }
    let [first, second] = ["a.html", "in/a.html"].map(|name| format!("{root}/{name}"));
    for (arguments, code, message) in [
        (&[&*root, &root][..], 1, "would overwrite it"),
        (&[&*out_dir, &first, &second], 1, "an earlier page"),
        (&[&*out_dir], 2, "take files or directories"),
    ] {
        let (found, _, stderr) = run(&[&["sanitize", "--out-dir"], arguments].concat(), "");
        assert!(found == code && stderr.contains(message), "{stderr}");
    }
}
