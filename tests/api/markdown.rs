//! The Markdown that nodes give.

use tagstream::extract::{BaseUrl, MarkdownOptions};
use tagstream::tree;

fn markdown_with(options: MarkdownOptions, html: &str) -> String {
    options.markdown_of(tree::parse(html).unwrap().root())
}

fn markdown(html: &str) -> String {
    markdown_with(MarkdownOptions::new(), html)
}

#[track_caller]
fn assert_markdown(cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(markdown(html), *expected, "{html}");
    }
}

#[test]
fn blocks() {
    assert_markdown(&[
        ("<title>x</title><h2>a<br>b</h2>c<div hidden>x</div><hr><p>d", "## a b\n\nc\n\n---\n\nd"),
        ("<br>a<br>b<br><br>c<br><p>&nbsp;", "a  \nb\n\nc"),
        ("<blockquote>a<blockquote>b</blockquote><p>c", "> a\n>\n> > b\n>\n> c"),
        ("<h1><div>a</div><div>b</div><p>never closed", "# a b\n\nnever closed"),
        ("<h1></h1><blockquote> </blockquote><ul><li><a href=x><i></i></a></ul>", ""),
    ]);
}

#[test]
fn lists() {
    assert_markdown(&[
        ("<ol start=9><li>a<li>b<ul><li>c</ul></ol>", "9. a\n10. b\n    - c"),
        ("<ol reversed><li>a<li value=7>b<li>c</ol>", "3. a\n7) b\n6. c"),
        ("<ul><li><p>a<p>b<li>c</ul>", "- a\n\n  b\n\n- c"),
        ("<ul><li>a</li><ul><li>b</ul><li></li></ul>", "- a\n  - b\n-"),
        ("<ul><li>a</ul><ul><li>b</ul>", "- a\n\n* b"),
        ("<ul><li>a<ol start=2><li>b</ol></ul>", "- a\n\n  2. b"),
        ("<li>a<li>b", "- a\n- b"),
        (
            "<ul><li><input type=checkbox checked> a<li><input type=checkbox>b<li>[x] c",
            "- [x] a\n- [ ] b\n- \\[x] c",
        ),
    ]);
}

#[test]
fn code() {
    assert_markdown(&[
        ("<pre class='x lang-c'><b>a</b>  *<br><br>```</pre>", "````c\na  *\n\n```\n````"),
        ("<div class=highlight-source-sh><pre>a</pre></div>", "```sh\na\n```"),
        ("<pre><code class=language-`>a\n</code></pre>", "```\na\n```"),
        ("<li><pre>a\n\n b</pre>", "- ```\n  a\n\n   b\n  ```"),
        ("<code>`a</code> <kbd>b</kbd><tt><i>c</i></tt>", "`` `a `` `bc`"),
        ("<code>\n a&lt;<a href=/b>b</a>\n</code>", "`a<`[`b`](/b)"),
        ("<a href=/b><code>a]:*</code></a> <code>]:</code>", "[<code>a\\]:\\*</code>](/b) `]:`"),
    ]);
}

#[test]
fn emphasis() {
    assert_markdown(&[
        ("a<b> b </b>c<i>&nbsp;d&nbsp;</i>e<s> </s>", "a **b** c\u{A0}*d*\u{A0}e"),
        ("<b>a</b><strong><b>b</b></strong> <b><i>c</i></b> <del>d</del>", "**ab** **_c_** ~~d~~"),
        ("<b>a:</b> b <b>注意：</b>请", "**a:** b <strong>注意：</strong>请"),
        ("<i><p>a<p>b</p></i>10<sup>3</sup>", "*a*\n\n*b*\n\n10<sup>3</sup>"),
    ]);
}

#[test]
fn what_follows_an_empty_item_in_its_list_stays_in_the_item() {
    assert_markdown(&[
        ("<ol><li></li>a<li>b</ol>", "1.\n   a\n2. b"),
        ("<ul><li><p>a<li></li><ol start=3><li>b</ol></ul>", "- a\n\n-\n  3. b"),
    ]);
}

#[test]
fn text_is_escaped_only_where_it_would_be_markup() {
    for plain in [
        "2 * 3, snake_case_name, a < b > c, a<b, AT&T; C# and C:\\dir, 5*, ~6 or ~7, it`s, (x)!",
        "[1] a | b - c + d = e",
        "#tag",
        "-1",
        "1.5",
    ] {
        assert_eq!(markdown(&tagstream::escape(plain)), plain);
    }
    assert_markdown(&[
        (
            "*a* _b_ ~c~ `d` [e](f) &lt;g> &amp;amp; \\.",
            "\\*a* \\_b_ \\~c~ \\`d` [e]\\(f) \\<g> \\&amp; \\\\.",
        ),
        (
            "<p># a<p>> b<p>- c<p>7) d<p>[e]: f<p>***",
            "\\# a\n\n\\> b\n\n\\- c\n\n7\\) d\n\n\\[e]: f\n\n\\*\\*\\*",
        ),
        ("a~~.b~~.c", "a\\~\\~.b~~.c"),
        ("a<br>==<br>2. b<br>1. c<br>:-|-", "a  \n\\==  \n2. b  \n1\\. c  \n\\:-|-"),
        ("<h1>a #</h1>b!<a href=c>[d]</a><a href=e>]</a>", "# a \\#\n\nb\\![[d]](c)[\\]](e)"),
    ]);
}

#[test]
fn a_bare_url_swallows_no_markup() {
    assert_markdown(&[
        (
            "https://a.test/a_b?c[]=1 (<b>www.a.test</b>).",
            "https://a.test/a_b?c[]=1 (**www.a.test**).",
        ),
        ("http://a.test/&lt;img src=x>", "http\\://a.test/\\<img src=x>"),
        ("https://a.test/__init__.py", "https\\://a.test/\\_\\_init__.py"),
        ("www.a.test<code>b c</code>", "www\\.a.test`b c`"),
        ("FTP://a/http://b<a href=c>d</a>", "FTP\\://a/http\\://b[d](c)"),
        ("<a href=c>http://a.test/*b*</a>", "[http://a.test/\\*b\\*](c)"),
    ]);
}

#[test]
fn text_starts_no_footnote() {
    assert_markdown(&[("a<br>[^b]: c", "a  \n\\[^b]: c")]);
}

#[test]
fn code_with_more_backticks_than_cmark_pairs_is_html() {
    let ticks = |count| "`".repeat(count);
    assert!(markdown(&format!("<code>{}</code>", ticks(79))).starts_with(&ticks(80)));
    assert!(markdown(&format!("<code>{}&lt;b></code>", ticks(80))).ends_with("\\<b></code>"));
    assert!(markdown(&format!("<pre>{}</pre>", ticks(254))).starts_with(&ticks(255)));
    let pre = markdown(&format!("<pre>{}\n&lt;b></pre>", ticks(255)));
    assert_eq!(pre, format!("<pre><code>{}&#10;&#60;b&#62;</code></pre>", "&#96;".repeat(255)));
}

#[test]
fn a_base_counts_wherever_it_stands() {
    let options = || MarkdownOptions::new().base_url(BaseUrl::parse("http://h/").unwrap());
    let late = format!("<p><a href=a>b</a></p>{}<base href=/c/>", "<hr>".repeat(2000));
    let document = tree::parse(&late).unwrap();
    let part = document.root().descendants().find(|node| node.is("p")).unwrap();
    assert_eq!(options().markdown_of(part), "[b](http://h/c/a)");
}

#[test]
fn a_short_link_is_in_each_of_its_blocks() {
    assert_eq!(markdown(&format!("<a href=a>{}", "<p>b".repeat(20))).matches("[b](a)").count(), 20);
}

#[test]
fn links_and_images() {
    let huge = format!("<img alt=x src=data:,{}>", "a".repeat(2000));
    assert_markdown(&[
        (
            "<a href='/a b' title='\"c\"'>d</a><a href=/(e)>f</a>",
            "[d](</a b> \"\\\"c\\\"\")[f](/(e))",
        ),
        (
            "<a href=https://example.org/_a_>https://example.org/_a_</a>",
            "<https://example.org/_a_>",
        ),
        (
            "<a href=/a><img srcset='b 2x, x' alt=' c]\n d'><h3>e</h3></a>",
            "[![c\\] d](b)](/a)\n\n### [e](/a)",
        ),
        ("<a href=/a>b<table><td><a href=/c>d</a></table></a>", "[b](/a)\n\n[d](/c)"),
        ("<a href=' Java\nScript:x()'>a</a> <a name=x>b</a><img src=data:,c>", "a b![](data:,c)"),
        (&huge, ""),
    ]);
}

#[test]
fn options() {
    let html = "<base href=/docs/><a href=a>b</a> <img src=//cdn.example/c> <a href=http://[>d</a>";
    let options = MarkdownOptions::new;
    assert_eq!(
        markdown_with(options().base_url(BaseUrl::parse("https://example.org/x").unwrap()), html),
        "[b](https://example.org/docs/a) ![](https://cdn.example/c) [d](http://[)"
    );
    assert_eq!(markdown_with(options().links(false), html), "b ![](//cdn.example/c) d");
    assert_eq!(markdown_with(options().images(false), html), "[b](a) [d](http://[)");
    for address in ["/relative", "mailto:a@example.org", "https://"] {
        assert!(BaseUrl::parse(address).is_err(), "{address}");
    }
}

#[test]
fn tables_of_data() {
    assert_markdown(&[
        (
            "<table><caption>a<tr><td><th align=right>b<tr><td><p>c<p>d<td><pre>e|\nf</pre>",
            "a\n\n| | b |\n| --- | --: |\n| c<br>d | `e\\|`<br>`f` |",
        ),
        (
            "<table><tr><td rowspan=2>a<td>b<td>c<tr><td colspan=2>d<tr><td> <tr><td>e",
            "| | | |\n| --- | --- | --- |\n| a | b | c |\n| | d | |\n| e | | |",
        ),
    ]);
}

#[test]
fn tables_for_layout_become_blocks() {
    assert_markdown(&[
        ("<table role=presentation><tr><th>a<td>b", "a\n\nb"),
        ("<table><tr><td>a<td><tr><td>b", "a\n\nb"),
        ("<table><tr><td>a<td><h1>b</h1>", "a\n\n# b"),
        ("<table><tr><td>a<td><table><tr><th>b</table>", "a\n\n| b |\n| --- |"),
    ]);
}

#[test]
fn any_node_converts() {
    let document =
        tree::parse("<ol><li><b>a</b></ol><pre><code class=lang-c>b\n c</code></pre>").unwrap();
    let of = |name| document.root().descendants().find(|node| node.is(name)).unwrap().to_markdown();
    assert_eq!(["li", "b", "code"].map(of), ["- **a**", "**a**", "```c\nb\n c\n```"]);
}

#[test]
fn output_grows_no_faster_than_input_and_loses_no_text() {
    let n = 2000;
    for html in [
        "<blockquote>".repeat(n) + &"<p>x".repeat(n),
        "<ol start=999999999><li>".repeat(n) + &"<p>x".repeat(n),
        "<table><tr><th>".to_owned() + &"<td colspan=1000 rowspan=65534>x".repeat(n),
        "<table>".to_owned() + &"<th>".repeat(n) + &"<tr><td>x".repeat(n),
        format!("<a href={}>{}", "u".repeat(n), "<p>x".repeat(n)),
        format!(
            "<p><a href=u title='{}t'>{}",
            "\n".repeat(n * 4),
            format!("<p>x{:300}", "").repeat(n)
        ),
        "<div>".repeat(509) + "<table><tr><th>a" + &"<td>x".repeat(n),
    ] {
        let markdown = markdown(&html);
        assert!(markdown.len() < 20 * html.len(), "{html:.40}: {}", markdown.len());
        assert_eq!(markdown.matches('x').count(), n, "{html:.40}");
    }
}
