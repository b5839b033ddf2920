//! The flags for the sanitizer's presets and rules.

use crate::{output, run};

/// Runs `sanitize` with flags between spaces.
fn clean(flags: &str, html: &str) -> String {
    output(&Vec::from_iter(["sanitize"].into_iter().chain(flags.split(' '))), html)
        .replace('"', "'")
}

#[test]
fn presets_take_further_flags() {
    let html = "<h1 id=a style=color:red><img src=cid:1></h1><input type=checkbox>";
    assert_eq!(
        clean("--preset markdown --id-prefix u- --drop-tags img", html),
        "<h1 id='u-a'></h1><input type='checkbox' disabled=''>"
    );
    assert_eq!(
        clean("--preset email", html),
        "<h1 id='mail-a' style='color:red'><img src='cid:1'></h1>"
    );
}

#[test]
fn flags_for_attributes() {
    let flags = "--allow-tags input --allow-values input:type=radio,checkbox --require-attributes input:type \
        --force-attribute input:title=a=b,c --allow-classes note,b:hl-* --allow-css color,position:relative";
    assert_eq!(
        clean(flags, "<input><input type=radio><b class='note x hl-a' style='top:0;color:red'>"),
        "<input type='radio' title='a=b,c'><b class='note hl-a' style='color:red'></b>"
    );
}

#[test]
fn flags_for_urls() {
    let html = "<a href=ftp://a></a><img src=b>";
    assert_eq!(
        clean("--add-url-schemes ftp --base https://c.example/d/", html),
        "<a href='ftp://a'></a><img src='https://c.example/d/b'>"
    );
    assert_eq!(clean("--block-remote-images", "<img src=//a>"), "<img>");
    assert_eq!(clean("--image-proxy /p/", "<img src=http://a>"), "<img src='/p/http%3A%2F%2Fa'>");
}

#[test]
fn flags_for_frames_and_foreign_elements() {
    let html = "<iframe src=//v.example></iframe><svg></svg><math></math><span class=mord></span>";
    assert_eq!(
        clean("--frames v.example --svg", html),
        "<iframe src='https://v.example/' sandbox=''></iframe><svg></svg><span></span>"
    );
    assert_eq!(clean("--mathml", html), "<math></math><span></span>");
    assert_eq!(clean("--katex", html), "<svg></svg><math></math><span class='mord'></span>");
}

#[test]
fn bad_flags_are_explained() {
    for (flags, message) in [
        (["--force-attribute", "target=_blank"], "TAG:NAME=VALUE"),
        (["--require-attributes", "type"], "TAG:NAME"),
        (["--base", "example.com"], "must be an absolute URL"),
        (["--text-only", "--preset=email"], "cannot be used with"),
        (["--output-budget", "NaN"], "a number from 0 up"),
    ] {
        let (code, _, stderr) = run(&["sanitize", flags[0], flags[1]], "");
        assert!(code == 2 && stderr.contains(message), "{stderr}");
    }
}

#[test]
fn the_output_budget_is_named_by_its_flag() {
    let (code, stdout, stderr) = run(&["sanitize", "--output-budget", "2"], "&".repeat(1000));
    assert!(code == 1 && stdout.is_empty() && stderr.contains("--output-budget"), "{stderr}");
}

#[test]
fn remote_images_in_mail_are_the_users_choice() {
    let html = "<img src=//t.test/><img src=/logout>";
    assert_eq!(clean("--preset email", html), "<img><img>");
    assert_eq!(clean("--preset email --keep-remote-images", html), "<img src='//t.test/'><img>");
}
