//! `text`, `markdown` and `links`.

use crate::{output, run};

const PAGE: &str = "<!doctype html><title>Menu</title><base href=/menu/><nav><a href=/>Home</a></nav>\n\
    <main><p>Green <a href=tea rel=next>tea</a><div><div><img src=t.png alt=Leaf>Milk</div></div>\
    <table><tr><th>Cup<td>3</table></main>";

#[test]
fn text_in_each_form() {
    assert_eq!(output(&["text"], PAGE), "Menu\nHome\nGreen tea\nMilk\nCup 3\n");
    assert_eq!(
        output(&["text", "--paragraphs"], PAGE),
        "Menu\nHome\n\nGreen tea\n\nMilk\nCup\t3\n"
    );
    assert_eq!(output(&["text", "--select", "title, div"], PAGE), "Menu\nMilk\n");
    let warning = "tagstream: warning: --select matched nothing in 1 of 1 page\n";
    assert_eq!(
        crate::run(&["text", "--select", "video"], PAGE),
        (0, String::new(), warning.into())
    );
    assert_eq!(
        output(&["text", "--remove", "nav", "--remove", "a, table"], PAGE),
        "Menu\nGreen\nMilk\n"
    );
}

#[test]
fn scripting_hides_fallbacks() {
    let page = "<canvas>a</canvas><noscript><p>b</noscript><p>c";
    for command in [&["text"][..], &["text", "--select=body"], &["markdown"]] {
        assert_eq!(output(&[command, &["--scripting"]].concat(), page), "c\n");
    }
}

#[test]
fn markdown_of_parts() {
    let arguments = ["markdown", "--select=p, div", "--base=https://example.org/"];
    assert_eq!(
        output(&arguments, PAGE),
        "Green [tea](https://example.org/menu/tea)\n\n![Leaf](https://example.org/menu/t.png)Milk\n"
    );
    assert_eq!(
        output(&["markdown", "--remove=nav, table", "--no-links", "--no-images", "--json"], PAGE),
        "{\"file\":\"-\",\"markdown\":\"Green tea\\n\\nMilk\"}\n"
    );
    assert_eq!(
        output(&["markdown", "--records=h"], r#"{"h":"<h1>a"}"#),
        "{\"h\":\"<h1>a\",\"markdown\":\"# a\"}\n"
    );
}

#[test]
fn links_in_each_form() {
    assert_eq!(output(&["links"], PAGE), "/\ntea\n");
    assert_eq!(output(&["links", "--all"], PAGE), "/menu/\n/\ntea\nt.png\n");
    assert_eq!(output(&["links", "--base=http://h"], PAGE), "http://h/\nhttp://h/menu/tea\n");
    assert_eq!(
        output(&["links", "--resolve"], "<base href=http://h/a/><a href=b>"),
        "http://h/a/b\n"
    );
    insta::assert_snapshot!(output(&["links", "--json"], PAGE), @r#"
    {"file":"-","url":"/","element":"a","attribute":"href","rel":null,"text":"Home","span":[65,66],"line":1,"column":65}
    {"file":"-","url":"tea","element":"a","attribute":"href","rel":"next","text":"tea","span":[105,108],"line":2,"column":23}
    "#);
}

#[test]
fn a_bad_selector_or_base_is_a_mistake_in_the_flags() {
    for (arguments, message) in [
        (["text", "--select=p >"], "--select"),
        (["markdown", "--remove=["], "--remove"),
        (["markdown", "--base=example.org"], "absolute URL"),
        (["links", "--base=/a"], "absolute URL"),
    ] {
        let (code, stdout, stderr) = run(&arguments, PAGE);
        assert_eq!((code, &*stdout), (2, ""));
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn a_block_in_a_hidden_paragraph_of_xhtml_stays_hidden() {
    let page = "<html><body><p hidden=''>a<div>b</div></p><p>c</p></body></html>";
    for command in ["text", "markdown"] {
        assert_eq!(output(&[command, "--xhtml"], page), "c\n");
    }
}

#[test]
fn xhtml_is_read_as_such_or_named_as_the_cause() {
    let page = "<html><head><title/></head><body><p>a <a href='b'/></p></body></html>";
    let root = crate::cli::scratch::directory("xhtml", [("one.XHTML", page)]);
    assert_eq!(output(&["text", &root], ""), "a\n");
    assert_eq!(output(&["links", "--transport=application/xhtml+xml; charset=utf-8"], page), "b\n");
    assert_eq!(output(&["sanitize", "--xhtml"], page), r#"<p>a <a href="b"></a></p>"#);
    for command in ["text", "markdown", "links"] {
        let (code, _, stderr) = crate::run(&[command], page);
        assert!(code == 0 && stderr.contains("<title/>") && stderr.contains("--xhtml"), "{stderr}");
    }
    assert_eq!(crate::run(&["text"], "<svg><title/></svg><script/>'</p>'</script>").2, "");
}
