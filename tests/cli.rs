//! The command, run as a process.

mod cli {
    mod archives;
    mod check;
    mod crawl;
    mod extract;
    mod fields;
    mod files;
    mod mail;
    mod mutations;
    mod packing;
    mod policies;
    mod records;
    mod refusals;
    mod responses;
    mod rewrite;
    mod scratch;
    mod select;
    mod swallowing;
}

use std::io::Write;
use std::process::{Command, Stdio};

use insta::assert_snapshot;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tagstream"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit code, standard output and standard error.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = command(arguments).spawn().unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (code, stdout, stderr) = run(arguments, input);
    assert_eq!((code, &*stderr), (0, ""));
    stdout
}

#[test]
fn tokens_as_json() {
    assert_snapshot!(output(&["tokens", "--json", "--keep-charrefs"], "<a href=\"/x\" hidden>&#169;</a><![CDATA[raw]]>\né\x1B\u{9B}<b>"), @r##"
    {"type":"StartTag","name":"a","attrs":[["href","/x"],["hidden",null]],"self_closing":false,"span":[0,20],"line":1,"column":0}
    {"type":"CharRef","name":"#169","text":"©","span":[20,26],"line":1,"column":20}
    {"type":"EndTag","name":"a","span":[26,30],"line":1,"column":26}
    {"type":"CData","text":"raw","span":[30,45],"line":1,"column":30}
    {"type":"Data","text":"\né\u001b\u009b","span":[45,51],"line":1,"column":45}
    {"type":"StartTag","name":"b","attrs":[],"self_closing":false,"span":[51,54],"line":2,"column":3}
    "##);
}

#[test]
fn tokens_follow_the_flags_but_not_the_chunk_size() {
    let page = "examples/page.html";
    assert_eq!(output(&["tokens", page], ""), output(&["tokens", "--chunk-size", "1", page], ""));
    assert_eq!(
        output(&["tokens", "--dialect", "whatwg", "--scripting"], "<noscript/><b>\x1B"),
        "StartTag noscript /\nData \"<b>\\u{1b}\"\n"
    );
}

#[test]
fn text_links_and_encoding() {
    let page = b"<p>caf\xE9<p><a href=/\xE9>x</a><script>y</script>";
    assert_eq!(output(&["text"], page), "café\nx\n");
    assert_eq!(output(&["links", "--transport", "text/html; charset=koi8-r", "-"], page), "/И\n");
    assert_eq!(output(&["encoding", "--encoding", "sjis"], page), "Shift_JIS\toverride\n");
    assert_eq!(
        output(&["encoding", "examples/page.html", "-"], ""),
        "UTF-8\tmeta\nwindows-1252\tdefault\n"
    );
}

#[test]
fn tree_in_three_formats() {
    let tree = |format| output(&["tree", "--context", "svg path", "--format", format], "<g a=b>c");
    assert_eq!(tree("dump"), "| <svg g>\n|   a=\"b\"\n|   \"c\"\n");
    assert_eq!(tree("html"), "<g a=\"b\">c</g>");
    assert_eq!(tree("events"), "StartElement svg g a=\"b\"\nCharacters \"c\"\nEndElement svg g\n");
}

#[test]
fn sanitize_with_policy_flags() {
    let html = "<a href=/x class=y data-z target=t><img src=i>1</a><q>2</q>";
    assert_eq!(output(&["sanitize"], html), "<a href=\"/x\"><img src=\"i\">1</a><q>2</q>");
    let flags = [
        "sanitize",
        "--drop-tags=img",
        "--escape-tags=q",
        "--allow-attributes=class,data-*,a:target",
        "--link-rel=ugc",
    ];
    assert_eq!(
        output(&flags, html),
        "<a href=\"/x\" class=\"y\" data-z=\"\" target=\"t\" rel=\"ugc\">1</a>&lt;q&gt;2&lt;/q&gt;"
    );
}

#[test]
fn escape_and_unescape() {
    assert_eq!(output(&["escape"], "\u{FEFF}<é'\r\n"), "&lt;é&#x27;\r\n");
    assert_eq!(output(&["escape", "--no-quotes", "--encoding", "latin1"], b"<\xE9'"), "&lt;é'");
    assert_eq!(output(&["unescape"], "</b>&copy=&lt"), "</b>©=<");
    assert_eq!(output(&["unescape", "--attribute"], "&copy=&lt"), "&copy=<");
}

#[test]
fn failures_get_one_line_that_names_the_cause() {
    let cases: [(&[&str], &[u8], i32, &str); 6] = [
        (&["links", "no-such-file.html", "-"], b"", 1, "no-such-file.html"),
        (&["text", "--encoding", "utf-9"], b"", 2, "utf-9"),
        (&["sanitize", "--allow-tags", "script"], b"", 2, "`script`"),
        (&["tokens", "--max-held", "4"], b"<!-- never closed", 1, "limit of 4 bytes"),
        (&["escape"], b"caf\xE9 ", 1, "not valid UTF-8"),
        (&["text"], b"<meta charset=utf-8>\xE9 ", 0, "not valid UTF-8"),
    ];
    for (arguments, input, expected_code, cause) in cases {
        let (code, _, stderr) = run(arguments, input);
        assert!(
            code == expected_code && stderr.lines().count() == 1 && stderr.contains(cause),
            "{arguments:?}: {code} {stderr}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command(&["tokens"]).spawn().unwrap();
    drop(child.stdout.take());
    let _ = child.stdin.take().unwrap().write_all("<p>x".repeat(100_000).as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
