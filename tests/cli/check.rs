//! `tagstream check`.

use insta::assert_snapshot;

use super::scratch::directory;
use crate::{command, output, run};

/// What is printed for a piece of a body that has errors.
fn report(flags: &[&str], html: impl AsRef<[u8]>) -> String {
    let (code, stdout, stderr) = run(&[&["check", "--context=body"], flags].concat(), html);
    assert_eq!((code, &*stderr), (1, ""));
    stdout
}

#[test]
fn errors_come_with_their_source_lines_and_a_count() {
    let html = "<div>\r\n\t<span>茶 <a id=1 ID=2></a>\r\n</div><!-- x\r\ny";
    assert_snapshot!(report(&[], html), @r#"
    error[unclosed-element]: `<span>` has no end tag before `</div>`
     --> -:2:2
      |
    2 |     <span>茶 <a id=1 ID=2></a>
      |     ^^^^^^
      |
    3 | </div><!-- x
      | ------ this cuts it off

    error[duplicate-attribute]: this attribute repeats a name, and is ignored
     --> -:2:18
      |
    2 |     <span>茶 <a id=1 ID=2></a>
      |                 --   ^^
      |                 |
      |                 this one counts

    error[eof-in-comment]: this comment has no `-->`
     --> -:3:7
      |
    3 | </div><!-- x
      |       ^^^^^^

    error: found 3 errors in 1 file
    "#);
}

#[test]
fn a_clean_page_prints_nothing() {
    assert_eq!(output(&["check"], "<!DOCTYPE html><p>a<p>b"), "");
    assert_eq!(output(&["check", "--ignore=Missing-Doctype,stray-end-tag"], "</x>"), "");
    assert_eq!(output(&["check", "--context=tr", "--json"], "<td>x"), "");
    assert_eq!(output(&["check", "--context=div", "--scripting"], "<noscript><b></noscript>"), "");
}

#[test]
fn json_counts_lines_and_columns_as_tokens_does() {
    assert_snapshot!(report(&["--json"], "<div>\né<span></div>&x;"), @r#"
    {"file":"-","code":"unclosed-element","message":"`<span>` has no end tag before `</div>`","line":2,"column":1,"span":[8,14],"element":"span","related":{"message":"this cuts it off","line":2,"column":7,"span":[14,20],"element":"div"}}
    {"file":"-","code":"unknown-named-character-reference","message":"no character has this name; as text, `&` is written `&amp;`","line":2,"column":13,"span":[20,23]}
    "#);
}

#[test]
fn a_long_line_shows_only_what_matters() {
    let filler = "<i>é</i>".repeat(5_000);
    assert_snapshot!(report(&[], format!("{filler}<div><span>{filler}</div>{filler}")), @r#"
    error[unclosed-element]: `<span>` has no end tag before `</div>`
     --> -:1:40006
      |
    1 | ...><i>é</i><i>é</i><i>é</i><div><span><i>é</i><i>é</i><i>é</i><i>é</...
      |                                  ^^^^^^
      |
    1 | ...>é</i><i>é</i><i>é</i><i>é</i></div><i>é</i><i>é</i><i>é</i><i>é</...
      |                                  ------ this cuts it off

    error: found 1 error in 1 file
    "#);
}

#[test]
fn the_page_puts_no_controls_in_the_report() {
    let stdout = report(&[], "<x\x1B[2J\u{9B}\u{202E}\r\u{2028}\x07 \0>\r");
    assert!(stdout.contains("<x␛[2J"), "{stdout}");
    let is_control = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{2028}'..='\u{202E}');
    assert!(!stdout.contains(is_control), "{stdout:?}");
}

#[test]
fn past_a_limit_errors_are_only_counted() {
    let stdout = report(&[], "</x>".repeat(20_000));
    assert_eq!(stdout.matches("error[stray-end-tag]").count(), 100);
    assert!(stdout.contains("19900 more errors") && stdout.ends_with("20000 errors in 1 file\n"));

    let (code, stdout, stderr) = run(&["check", "--json", "--max-errors=2"], "</x></x>");
    assert_eq!((code, stdout.lines().count()), (1, 2));
    assert!(stderr.contains("1 more error not shown"), "{stderr}");
}

#[test]
fn a_crawl_has_one_count_and_can_have_colour() {
    let root =
        directory("check", [("a.html", ""), ("b.html", "<!doctype html>"), ("c.html", "<b>")]);
    let (code, stdout, _) = run(&["check", "-j2", &root], "");
    assert!(code == 1 && stdout.ends_with("\nerror: found 3 errors in 2 files\n"), "{stdout}");
    let mut forced = command(&["check", &root]);
    let coloured = forced.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(coloured.stdout.starts_with(b"\x1B[") && !stdout.contains('\x1B'));
}

#[test]
fn bad_codes_and_limits_are_named() {
    let (code, _, stderr) = run(&["check", "--ignore", "unclosed"], "");
    assert!(code == 2 && stderr.contains("unclosed-element"), "{stderr}");
    let (code, stdout, stderr) = run(&["check", "--max-depth=5"], "<b>".repeat(9));
    assert!(code == 1 && stdout.contains("missing-doctype") && stderr.contains("; --max-depth"));
}
