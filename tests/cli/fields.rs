//! `extract`, `tables`, `select --field`, and each page's own address.

use super::scratch::directory;
use crate::{output, run};

#[test]
fn extract_gives_the_fields_from_pages_and_records() {
    let page = r#"<title>T</title><nav><a href=/>Home</a></nav><p>Green tea is <a href=s>steamed</a> after picking."#;
    let line = output(&["extract", "--main", "--fields", "links,title,markdown"], page);
    let (fields, confidence) = line.split_once(",\"confidence\":").unwrap();
    assert_eq!(
        fields,
        "{\"file\":\"-\",\"url\":null,\"title\":\"T\",\"markdown\":\"Green tea is [steamed](s) after picking.\",\"links\":[\"s\"]"
    );
    assert!(
        (0.0..=1.0).contains(&confidence.trim_end().trim_end_matches('}').parse::<f32>().unwrap())
    );
    let records =
        "{\"u\":\"https://example.org/\",\"h\":\"<a href=b>B\"}\n{\"u\":\"no\",\"h\":\"\"}\n";
    let (code, lines, _) =
        run(&["extract", "--fields", "text,links", "--records", "h", "--url-field", "u"], records);
    let lines = Vec::from_iter(lines.lines());
    assert_eq!(code, 1);
    assert!(lines[0].ends_with(r#"B","text":"B","links":["https://example.org/b"]}"#), "{lines:?}");
    assert!(
        lines[1].contains(r#""text":null,"links":null,"tagstream_error":"the page's address"#),
        "{lines:?}"
    );
}

#[test]
fn a_malformed_block_of_json_ld_costs_only_itself() {
    let page = ["{", "{\"b\":\"x\ny\",\"a\":1}"]
        .map(|it| format!("<script type=application/ld+json>{it}</script>"));
    assert!(
        output(&["extract", "--fields", "metadata"], page.concat())
            .contains(r#""json_ld":["{",{"b":"x y","a":1}]"#)
    );
}

#[test]
fn json_ld_keeps_its_digits_and_is_safe_to_show() {
    let page = "<script type=application/ld+json>[12345678901234567890123,\"\u{202E}\"]</script>";
    let line = output(&["extract", "--fields", "metadata"], page);
    assert!(line.contains(r#""json_ld":[[12345678901234567890123,"\u202e"]]"#), "{line}");
}

#[test]
fn a_page_in_a_directory_has_its_path_under_the_base() {
    let root = directory("addresses", [("50% #1/a.html", "<a href=b>B</a>")]);
    for base in ["https://example.org/site", "https://example.org/site/"] {
        let url = "https://example.org/site/50%25%20%231/b";
        assert_eq!(output(&["links", "--base", base, &root], ""), format!("{url}\n"));
        assert_eq!(
            output(&["select", "[href=b]", "--attr", "HREF", "--base", base, &root], ""),
            format!("{url}\n")
        );
        assert_eq!(
            output(&["select", "[href=b]", "--base", base, &root], ""),
            format!("<a href=\"{url}\">B</a>\n")
        );
    }
}

#[test]
fn fields_never_fall_out_of_step() {
    let page = "<li id=1><b>Tea</b><a href='mailto:a@b'>Ask</a><li id=2><b>Milk</b>";
    let fields =
        ["id=@id", "name=b", "url=a[href*='@']@href", "all="].map(|field| ["--field", field]);
    assert_eq!(
        output(&[&["select", "li"], fields.as_flattened()].concat(), page),
        "{\"id\":\"1\",\"name\":\"Tea\",\"url\":\"mailto:a@b\",\"all\":\"TeaAsk\"}\n\
         {\"id\":\"2\",\"name\":\"Milk\",\"url\":null,\"all\":\"Milk\"}\n"
    );
    assert_eq!(run(&["select", "li", "--field", "a=b", "--field", "a=c"], "").0, 2);
    assert_eq!(output(&["select", "td", "--context", "tr", "--text"], "<td>a"), "a\n");
}

#[test]
fn a_select_that_matches_nothing_is_counted() {
    let root = directory("unmatched", [("a.html", "<p>a"), ("b.html", "b")]);
    let warning = "tagstream: warning: --select matched nothing in 1 of 2 pages\n";
    assert_eq!(run(&["text", "--select", "p", &root], ""), (0, "a\n".into(), warning.into()));
}

#[test]
fn csv_keeps_text_as_text_and_tables_apart() {
    let table = "<table><tr><td>=1+1<td>-1<td>-1+1<td>+2.5%<td>@x<td>-<td>a,\"b\"</table>";
    let row = "'=1+1,-1,'-1+1,+2.5%,'@x,-,\"a,\"\"b\"\"\"\n";
    let root = directory(
        "tables",
        [("a.html", table.repeat(2)), ("b.html", String::new()), ("c.html", table.into())],
    );
    assert_eq!(output(&["tables", &root], ""), [row; 3].join("\n"));
    assert!(
        output(&["tables", "--json"], table)
            .contains(r#""header_rows":0,"rows":[["=1+1","-1","-1+1""#)
    );
}

#[test]
fn completions_know_the_subcommands() {
    assert!(output(&["completions", "bash"], "").contains("--url-field"));
}
