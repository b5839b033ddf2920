//! Directories, `--jobs` and `--json`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use super::scratch::directory;
use crate::{command, output, run};

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_directory_stands_for_its_pages_in_the_order_of_their_names() {
    let files = [
        ("z.html", "4"),
        ("b/deep/c.xhtml", "3"),
        ("A.HTM", "1"),
        ("a.css", "x"),
        ("b/a.html", "2"),
    ];
    let root = directory("order", files);
    assert_eq!(output(&["text", &root, "-", &format!("{root}/a.css")], "5"), "1\n2\n3\n4\n5\nx\n");
    assert_eq!(run(&["escape", &root], "").0, 1);
}

#[test]
fn a_directory_with_no_pages_gets_a_warning() {
    let (code, stdout, stderr) = run(&["text", &directory("no-pages", [("a.txt.gz", "")])], "");
    assert_eq!((code, &*stdout), (0, ""));
    assert!(stderr.contains("warning: no file under it ends in .html"), "{stderr}");
}

#[cfg(unix)]
#[test]
fn links_to_files_count_and_links_to_directories_do_not() {
    let root = directory("links", [("a.html", "1")]);
    std::os::unix::fs::symlink("a.html", format!("{root}/b.html")).unwrap();
    std::os::unix::fs::symlink(".", format!("{root}/loop.html")).unwrap();
    assert_eq!(output(&["text", &root], ""), "1\n1\n");
}

/// Some pages have more output than may wait for its turn, and some fail.
#[test]
fn output_and_messages_are_the_same_for_any_number_of_jobs() {
    let page = |i: usize| match i % 25 {
        3 => format!("<p>{i} {}", "é ".repeat(800_000)),
        7 => "PK\x03\x04".to_owned(),
        _ => format!("<p>{i}"),
    };
    let root = directory("jobs", (0..60).map(|i| (format!("{i:02}.html"), page(i))));
    let (code, stdout, stderr) = run(&["text", "--jobs", "1", &root], "");
    let numbers = stdout.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap());
    assert_eq!(numbers.collect::<Vec<usize>>(), Vec::from_iter((0..60).filter(|i| i % 25 != 7)));
    assert_eq!((code, stderr.lines().count()), (1, 3));
    let serial = (code, stdout, stderr);
    for jobs in ["2", "9"] {
        assert!(run(&["text", "--jobs", jobs, &root], "") == serial, "{jobs} jobs");
    }
}

#[test]
fn a_closed_pipe_ends_all_jobs_quietly() {
    let root = directory("closed", (0..40).map(|i| (format!("{i}.html"), "<p>x".repeat(10_000))));
    let mut child = command(&["tokens", "--jobs", "3", &root]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn answers_come_while_the_input_is_still_open() {
    let cases: [(&[&str], &str, &str); 3] = [
        (&["links", "--encoding=utf-8"], "<a href=/x>y</a>", "/x\n"),
        (&["links", "--encoding=utf-8", "-j2", "-", "Cargo.toml"], "<a href=/x>y</a>", "/x\n"),
        (&["text", "-j2", "--records=h", "--into=h"], "{\"h\":\"<p>x\"}\n{", "{\"h\":\"x\"}\n"),
    ];
    for (arguments, input, expected) in cases {
        let mut child = command(arguments).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, expected);
        child.wait().unwrap();
    }
}

#[test]
fn json_says_which_file_each_line_is_from() {
    let files = [("a.html", "<p>\"é\u{2028}<p><a href=/1>x</a><a href=/2></a>"), ("b.html", "")];
    let root = directory("json", files);
    let (a, b) = (format!("{root}/a.html"), format!("{root}/b.html"));
    let text = output(&["text", "--json", &root, "-"], "y");
    assert!(!text.contains('\u{2028}'));
    assert_eq!(
        objects(&text),
        [
            json!({"file": a, "text": "\"é\u{2028}\nx"}),
            json!({"file": b, "text": ""}),
            json!({"file": "-", "text": "y"}),
        ]
    );
    let links = objects(&output(&["links", "--json", &root], ""));
    let links = Vec::from_iter(links.iter().map(|link| json!([link["file"], link["url"]])));
    assert_eq!(links, [json!([a, "/1"]), json!([a, "/2"])]);
}

#[test]
fn json_stays_valid_when_a_page_fails() {
    let arguments = ["text", "--json", "--max-held=8", "no-such-file.html", "-"];
    let (code, stdout, stderr) = run(&arguments, "<p>one<p><!-- never closed");
    assert_eq!((code, stderr.lines().count()), (1, 2));
    assert_eq!(objects(&stdout), [json!({"file": "-", "text": "one", "truncated": true})]);
}

#[test]
fn scripting_hides_what_is_in_noscript() {
    let page = "<p>1<noscript><a href=/x>2</a></noscript>";
    assert_eq!([output(&["text"], page), output(&["links"], page)], ["12\n", "/x\n"]);
    assert_eq!(output(&["text", "--scripting"], page), "1\n");
    assert_eq!(output(&["links", "--scripting"], page), "");
}

#[test]
fn the_output_is_not_read_as_an_input() {
    let root = directory("own-output", [("a.jsonl", "{\"h\":\"x\"}\n"), ("b.jsonl", "")]);
    let path = format!("{root}/b.jsonl");
    let append = || File::options().append(true).open(&path).unwrap();
    let mut from_stdin = command(&["rewrite"]);
    from_stdin.stdin(File::open(&path).unwrap());
    for mut command in
        [command(&["text", "--records=h", &root]), command(&["rewrite", &path]), from_stdin]
    {
        let output = command.stdout(append()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("is also the output"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"h\":\"x\",\"text\":\"x\"}\n");
    }
}

#[cfg(unix)]
#[test]
fn what_cannot_be_reached_under_a_directory_is_reported() {
    let root = directory("dangling", [("a.html", "1")]);
    std::os::unix::fs::symlink("gone", format!("{root}/b.html")).unwrap();
    std::os::unix::fs::symlink("gone", format!("{root}/c")).unwrap();
    let (code, stdout, stderr) = run(&["text", &root], "");
    assert_eq!((code, &*stdout), (1, "1\n"));
    assert!(stderr.contains("b.html: No such file") && stderr.contains("c: warning"), "{stderr}");
}

#[test]
fn any_number_of_jobs_can_be_asked_for() {
    let root = directory("many-jobs", [("a.html", "1"), ("b.html", "2")]);
    assert_eq!(output(&["text", "--jobs=99999999", &root], ""), "1\n2\n");
}
