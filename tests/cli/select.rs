//! `tagstream select`.

use crate::{output, run};

const PAGE: &[u8] =
    b"<ul><li><a href='/caf\xE9?a&amp;b'>One</a><ul><li><a>Two<script>x</script></a></ul></ul>\
                      <noscript><a href=/n>Three</a></noscript><pre><a> 4\n 5</a></pre>";

/// What `select` prints, which must be the same with and without `--stream`.
fn select(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let on_tree = output(&[&["select"], arguments].concat(), &input);
    assert_eq!(output(&[&["select", "--stream"], arguments].concat(), &input), on_tree);
    on_tree
}

#[test]
fn each_form_of_output() {
    assert_eq!(select(&["li li"], PAGE), "<li><a>Two<script>x</script></a></li>\n");
    assert_eq!(select(&["li, pre a", "--text"], PAGE), "One\nTwo\nTwo\n 4\n 5\n");
    assert_eq!(select(&["a", "--attr", "HREF"], PAGE), "/café?a&b\n/n\n");
    assert_eq!(select(&["a", "--count"], PAGE), "4\n");
    assert_eq!(select(&["a", "--count", "--scripting"], PAGE), "3\n");
    assert_eq!(select(&["table"], PAGE), "");
    assert_eq!(select(&["h2", "--count", "examples/page.html", "-"], ""), "2\n0\n");
}

#[test]
fn json_and_records() {
    for (flags, line) in [
        (&[][..], r#""html":"<b id=\"1\">x</b>""#),
        (&["--text"], r#""text":"x""#),
        (&["--attr", "id"], r#""value":"1""#),
        (&["--count"], r#""count":1"#),
    ] {
        let printed = select(&[&["b", "--json"], flags].concat(), "<b id=1>x");
        assert_eq!(printed, format!("{{\"file\":\"-\",{line}}}\n"));
    }
    let record = r#"{"html":"<p>a<p>b"}"#;
    assert_eq!(
        select(&["p", "--text", "--records", "html"], record),
        "{\"html\":\"<p>a<p>b\",\"matches\":[\"a\",\"b\"]}\n"
    );
    assert_eq!(
        select(&["p", "--count", "--records", "html", "--into", "html"], record),
        "{\"html\":2}\n"
    );
}

#[test]
fn mistakes_and_limits_are_explained() {
    for (arguments, code, message) in [
        (&["a[href=/x]"][..], 2, "needs quotes"),
        (&["a", "--text", "--count"], 2, "cannot be used with"),
        (&["li:last-child", "--stream"], 2, "`:last-child` depends on what follows"),
        (&["ul", "--stream", "--max-held", "200"], 1, "--max-held raises"),
        (&["a", "--stream", "--max-depth", "3"], 1, "--max-depth raises"),
    ] {
        let (found, _, stderr) = run(&[&["select"], arguments].concat(), PAGE);
        assert!(found == code && stderr.contains(message), "{arguments:?}: {found} {stderr}");
    }
}
