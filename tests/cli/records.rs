//! `--records`.

use insta::assert_snapshot;

use super::scratch::directory;
use crate::{output, run};

#[test]
fn each_record_comes_back_as_it_was_with_its_result() {
    let record = r#"{"z":12345678901234567890123, "html":"<meta charset=koi8-r><a href=/é onclick=x>\"é\"</a><a href=/2></a>","a":[1.0, null]}"#;
    let kept = record.replace(", \"html", ",\"html");
    let kept = kept.strip_suffix('}').unwrap();
    let results = [
        ("text", r#""text":"\"é\"""#),
        ("links", r#""links":["/é","/2"]"#),
        ("sanitize", r#""sanitized":"<a href=\"/é\">\"é\"</a><a href=\"/2\"></a>""#),
    ];
    for (name, result) in results {
        assert_eq!(output(&[name, "--records", "html"], record), format!("{kept},{result}}}\n"));
    }
}

#[test]
fn an_empty_result_is_still_there_and_replaces_its_field() {
    let record = r#"{"links":1,"h":"","text":2}"#;
    assert_eq!(output(&["links", "--records=h"], record), "{\"h\":\"\",\"text\":2,\"links\":[]}\n");
    assert_eq!(
        output(&["text", "--records=h", "--into=h"], record),
        "{\"links\":1,\"text\":2,\"h\":\"\"}\n"
    );
}

#[test]
fn bad_records_are_reported_by_line_and_the_rest_go_on() {
    let lines = [
        "\u{FEFF}{\"h\":\"first\"}",
        "",
        "{\"h\":\"cut off",
        "[1]",
        "{\"x\":1}",
        "{\"h\":null}",
        "{\"h\":\"<!-- never closed\"}",
        "{\"h\":\"x\"} y",
        "{\"h\":\"last\"}",
    ];
    let (code, stdout, stderr) =
        run(&["text", "--records=h", "--into=h", "--max-held=8"], lines.join("\r\n"));
    assert_eq!((code, &*stdout), (1, "{\"h\":\"first\"}\n{\"h\":\"last\"}\n"));
    assert_snapshot!(stderr, @r#"
    tagstream: standard input: line 3: not a JSON object: EOF while parsing a string at byte 13
    tagstream: standard input: line 4: an array is not a record; `jq -c '.[]'` puts its items on lines
    tagstream: standard input: line 5: the record has no field "h"
    tagstream: standard input: line 6: the field "h": invalid type: null, expected a string
    tagstream: standard input: line 7: the markup at byte 0 is still unfinished past the hold limit of 8 bytes; --max-held raises the limit
    tagstream: standard input: line 8: not a JSON object: trailing characters at byte 11
    "#);
}

#[test]
fn order_and_line_numbers_hold_across_batches() {
    let records = |text: fn(usize) -> String| {
        String::from_iter((0..20_000).map(|i| format!("{{\"h\":\"{}\"}}\n", text(i))))
    };
    let files = [("a.jsonl", records(|i| format!("<b>{i}</b>")) + "x"), ("b.html", "x".into())];
    let root = directory("batches", files);
    let (code, stdout, stderr) = run(&["text", "--records=h", "--into=h", "-j3", &root], "");
    assert!(stdout == records(|i| i.to_string()));
    assert_eq!((code, stderr.lines().count()), (1, 1));
    assert!(stderr.contains("a.jsonl: line 20001: "), "{stderr}");
}
