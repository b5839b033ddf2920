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
fn a_field_is_replaced_only_if_it_is_named() {
    let record = r#"{"links":1,"h":""}"#;
    assert_eq!(
        output(&["links", "--records=h", "--into=links"], record),
        "{\"h\":\"\",\"links\":[]}\n"
    );
    assert_eq!(output(&["text", "--records=h", "--into=h"], record), "{\"links\":1,\"h\":\"\"}\n");
    let (code, stdout, _) = run(&["links", "--records=h"], record);
    assert!(
        code == 1
            && stdout.starts_with(r#"{"links":1,"h":"","tagstream_error":"the record already"#),
        "{stdout}"
    );
}

#[test]
fn a_lone_surrogate_reads_as_the_replacement_character() {
    let record = r#"{"\udc00":1,"h":"a\ud83d \ude00\ud83d\ude00\ud83d"}"#;
    let expected =
        format!("{},\"text\":\"a\u{FFFD} \u{FFFD}😀\u{FFFD}\"}}\n", &record[..record.len() - 1]);
    assert_eq!(output(&["text", "--records=h"], record), expected);
}

#[test]
fn pythons_numbers_and_any_spacing_are_read() {
    let record = r#" { "a" : NaN , "b\"" :[-Infinity, 1e999],"\u0068":"x","h" :	"tea" } "#;
    let expected = r#"{"a":NaN,"b\"":[-Infinity, 1e999],"\u0068":"x","h":"tea","text":"tea"}"#;
    assert_eq!(output(&["text", "--records=h"], record).trim_end(), expected);
    for record in [&b"{\"a\":\"\xE9\",\"h\":\"x\"}"[..], b"{\"h\":\"\xE9\"}"] {
        assert!(run(&["text", "--records=h"], record).2.contains("invalid unicode"));
    }
}

#[test]
fn a_record_past_a_limit_costs_only_itself() {
    let nested = format!("{{\"h\":\"{}{}\"}}\n", "<div>".repeat(500), "x".repeat(200_000));
    let mut input = Vec::from(nested);
    input.resize(input.len() + (257 << 20), b'x');
    input.extend(b"\n{\"h\":\"<div>\"}\n");
    let root = directory("limits", [("a.jsonl", input)]);
    let (code, stdout, stderr) = run(&["select", "div", "--records=h", &root], "");
    std::fs::remove_dir_all(root).unwrap();
    let lines = Vec::from_iter(stdout.lines());
    assert_eq!((code, lines.len(), stderr.lines().count()), (1, 3, 2));
    assert!(lines[0].contains(r#""matches":null,"tagstream_error":"the result is over"#));
    assert!(lines[1].len() < 2000 && lines[1].contains("256 MiB"));
    assert_eq!(lines[2], r#"{"h":"<div>","matches":["<div></div>"]}"#);
}

#[test]
fn bad_records_come_out_with_their_error_and_are_reported_by_line() {
    let lines = [
        "\u{FEFF}{\"h\":\"first\"}",
        "",
        "{\"h\":\"cut off",
        "[1]",
        "{\"tagstream_error\":\"earlier\",\"x\":1}",
        "{\"h\":null}",
        "{\"h\":\"<!-- never closed\"}",
        "{\"h\":\"x\"} y",
        "{\"h\":\"last\"}",
    ];
    let (code, stdout, stderr) =
        run(&["text", "--records=h", "--into=h", "--max-held=8"], lines.join("\r\n"));
    assert_eq!(code, 1);
    assert_snapshot!(stdout, @r#"
    {"h":"first"}
    {"tagstream_input":"{\"h\":\"cut off","h":null,"tagstream_error":"not a JSON object: EOF while parsing a string at byte 13"}
    {"tagstream_input":"[1]","h":null,"tagstream_error":"an array is not a record; `jq -c '.[]'` puts its items on lines"}
    {"x":1,"h":null,"tagstream_error":"earlier; the record has no field \"h\""}
    {"h":null,"tagstream_error":"the field \"h\" is not a string"}
    {"tagstream_input":"<!-- never closed","h":null,"tagstream_error":"the markup at byte 0 is still unfinished past the hold limit of 8 bytes; --max-held raises the limit"}
    {"tagstream_input":"{\"h\":\"x\"} y","h":null,"tagstream_error":"not a JSON object: trailing characters at byte 10"}
    {"h":"last"}
    "#);
    assert_snapshot!(stderr, @r#"
    tagstream: standard input: line 3: not a JSON object: EOF while parsing a string at byte 13
    tagstream: standard input: line 4: an array is not a record; `jq -c '.[]'` puts its items on lines
    tagstream: standard input: line 5: the record has no field "h"
    tagstream: standard input: line 6: the field "h" is not a string
    tagstream: standard input: line 7: the markup at byte 0 is still unfinished past the hold limit of 8 bytes; --max-held raises the limit
    tagstream: standard input: line 8: not a JSON object: trailing characters at byte 10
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
    assert!(
        stdout
            .strip_prefix(&records(|i| i.to_string()))
            .is_some_and(|rest| rest.lines().count() == 1)
    );
    assert_eq!((code, stderr.lines().count()), (1, 1));
    assert!(stderr.contains("a.jsonl: line 20001: "), "{stderr}");
}
