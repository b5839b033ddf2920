//! Documents as editors, highlighters and site builders make them: in text, Markdown and URLs.

use tagstream::extract::{BaseUrl, Text, TextOptions, UrlOptions, Urls};
use tagstream::io::Reader;
use tagstream::stream::StreamOptions;
use tagstream::tree;

/// Checks the text of a tree, and of a stream a byte at a time.
#[track_caller]
pub fn texts(options: TextOptions, cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(options.text_of(tree::parse(html).unwrap().root()), *expected, "{html}");
        let (mut extractor, mut text) = (Text::with_options(options.clone()), String::new());
        for byte in html.as_bytes().chunks(1).map(Some).chain([None]) {
            match byte {
                Some(byte) => extractor.feed(byte).unwrap(),
                None => extractor.close(),
            }
            text.extend(extractor.next_text().unwrap());
        }
        assert_eq!(text, *expected, "on a stream: {html}");
    }
}

#[track_caller]
pub fn markdowns(cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(tree::parse(html).unwrap().root().to_markdown(), *expected, "{html}");
    }
}

#[test]
fn inline_styles_lay_text_out() {
    texts(
        TextOptions::new(),
        &[
            (
                "a<span style='DISPLAY: Block'>b</span>c<div style=display:inline>d</div>e",
                "a\nb\ncde",
            ),
            (
                "<div style=display:grid>a<b>b</b><i style=display:contents><u>c</u></i></div>",
                "a\nb\nc",
            ),
            (
                "a<b hidden style=display:inline>b</b><b style='display:none !important;display:inline'>x",
                "ab",
            ),
            ("a<b style=visibility:hidden>x<i style=visibility:visible>b</i></b>", "ab"),
            (
                "<p style=white-space:pre-line>a  b\n c<pre style=white-space:normal>d\ne",
                "a b\nc\nd e",
            ),
            (
                "a<img align=LEFT>b<i style=position:absolute>c</i>d<img align=left style=float:none>e",
                "a\nb\nc\nde",
            ),
            ("a<iframe style=display:block>x</iframe>b", "a\nb"),
        ],
    );
}

#[test]
fn inline_styles_are_emphasis_and_switch_it_off() {
    markdowns(&[
        (
            "<b style=font-weight:normal><p>a <span style='font-weight:700;font-style:italic'>b",
            "a **_b_**",
        ),
        ("<b>a <i>b <span style=font-weight:400>c</span> d</i></b>", "**a _b_** *c* **_d_**"),
        ("<s style=text-decoration:none>a</s> <u style=text-decoration:line-through>b", "a ~~b~~"),
        (
            "<h1 style=font-weight:bold>a</h1><p>2<span style=vertical-align:super>3",
            "# a\n\n2<sup>3</sup>",
        ),
        ("<div style=white-space:pre-wrap>a\n  b\n\nc", "a  \n\u{A0}\u{A0}b\n\nc"),
        ("<p>a<a href=/ style=float:left>b</a><img src=c align=left>d", "a\n\n[b](/)\n\n![](c) d"),
    ]);
}

#[test]
fn code_loses_its_gutter_and_keeps_its_lines_and_language() {
    let gutter = "<table><td class=linenos><pre>1\n2</pre><td><pre>a\n b</pre></table>";
    let lines = "<pre><span class=line><span class=ln>1</span>a</span><span class=line></span><span class=line> b</span>";
    texts(
        TextOptions::new(),
        &[(gutter, "a\n b"), (lines, "a\n\n b"), ("<table><td class=gutter>1 a</table>", "1 a")],
    );
    let pasted = |line| {
        format!("<p><span style='font-family:X,monospace;white-space:pre-wrap'>{line}</span></p>")
    };
    markdowns(&[
        (&format!("<div class=highlight-c><div class=highlight>{gutter}"), "```c\na\n b\n```"),
        (
            "<div class='language-ruby highlighter-rouge'><div class=highlight><pre>a",
            "```ruby\na\n```",
        ),
        (
            "<body class=lang-en><div class=highlight-default><div class=highlight><pre>a",
            "```\na\n```",
        ),
        ("<pre class='brush: js; gutter: false'>a", "```js\na\n```"),
        ("<pre><code class='hljs go'>a", "```go\na\n```"),
        (&format!("{}<br>{}<br><p>c", pasted("a"), pasted("  b")), "```\na\n\n  b\n```\n\nc"),
    ]);
}

#[test]
fn a_gutter_needs_more_than_its_class() {
    let hugo = |number, code| {
        format!(
            "<span style=display:flex><span style='user-select:none;margin-right:.4em'>{number}</span><span>{code}\n</span></span>"
        )
    };
    texts(
        TextOptions::new(),
        &[
            (
                "<table><td class=gutter>1<td class=line-number><b>2</b><td class=linenos>3</table>",
                "1 2 3",
            ),
            (
                "<table><td class=gutter><div class=line>1</div><td><div class=line>a</div></table>",
                "a",
            ),
            ("<table><td class=blob-num>1<td>a</table>", "a"),
            (&format!("<pre>{}{}", hugo("1", "a"), hugo("$ ", "b")), "a\n$ \nb\n"),
            ("<pre><span style=user-select:none>404</span> a", "404 a"),
        ],
    );
}

#[test]
fn doxygens_fragments_are_code() {
    let fragment = "<div class=fragment><div class=line>a {</div>\n<div class=line></div>\n\
        <div class=foldopen><div class=line>  <a href=b>b</a>&lt;c></div>\n</div>\n\
        <div class=ttc><div class=ttname>Tip</div></div></div>";
    let numbered = |code| format!("<div class=line><span class=lineno> 1</span>&#160;{code}</div>");
    texts(TextOptions::new(), &[(fragment, "a {\n\n  b<c>")]);
    markdowns(&[
        ("<div class=fragment><div class=line>a</div><p><img src=b>", "`a`\n\n![](b)"),
        (fragment, "```\na {\n\n  b<c>\n```"),
        (&format!("<div class=fragment>{}{}", numbered("a"), numbered(" b")), "```\na\n b\n```"),
        (
            "<table><th>a<tr><td><div class=fragment><div class=line>b</div><div class=line>c</div>",
            "| a |\n| --- |\n| `b`<br>`c` |",
        ),
        (
            "<div class=fragment><p>A slide</div><div class=line>A verse</div><div class=ttc>b",
            "A slide\n\nA verse\n\nb",
        ),
    ]);
}

#[test]
fn soft_hyphens_are_left_out() {
    let html = "<p>&shy;Tee&shy;kan&shy;<b>ne</b> &shy; *&shy;a*<pre>b&shy;c";
    texts(TextOptions::new(), &[(html, "Teekanne *a*\nbc")]);
    markdowns(&[(html, "Teekan**ne** \\*a*\n\n```\nbc\n```")]);
}

#[test]
fn an_image_has_its_real_address_once() {
    markdowns(&[
        ("<img src=/i/blank.gif data-src=a.jpg><noscript><img src=a.jpg></noscript>", "![](a.jpg)"),
        ("<img src=a.jpg data-src=b.jpg><img src=a.jpg>", "![](a.jpg)![](a.jpg)"),
        (
            "<img src=/i/grey-seal.jpg data-url=/share><img src=lazy-river.png data-src=b>",
            "![](/i/grey-seal.jpg)![](lazy-river.png)",
        ),
        (
            "<img src=ajax-loader_32x32.gif data-src=a><img src=tea-placeholder.png data-src=b>",
            "![](a)![](b)",
        ),
        ("<picture><source srcset=a><img><img><source srcset=b><img>", "![](a)![](b)"),
        ("<img src=small.jpg class=lazyload data-lazy-src=a.jpg>", "![](a.jpg)"),
        ("<picture><source data-srcset='a.jpg 2x'><img src='data:,'></picture>", "![](a.jpg)"),
    ]);
}

#[test]
fn cells_land_under_their_headings() {
    let html = "<table><tfoot><tr><td>y<td>z</tfoot><tr><td rowspan=0>a<td colspan=2>b<td>c<tr><td>d<tbody><tr><td>e</table>";
    texts(TextOptions::new().paragraphs(true), &[(html, "a\tb\t\tc\n\td\ne\ny\tz")]);
    markdowns(&[
        (html, "| | | |\n| --- | --- | --- |\n| a | b | c |\n| | d | |\n| e | | |\n| y | z | |"),
        (
            "<table><td><b>a</b><td style=font-weight:bold>b<tr><td>c<td><table><td>d<td>e</table></table>",
            "| **a** | **b** |\n| --- | --- |\n| c | d e |",
        ),
    ]);
}

#[test]
fn lists_keep_their_numbers_and_headings_lose_their_signs() {
    let word = |level, marker, text| {
        format!(
            "<p style='mso-list:l0 level{level} lfo1'><span style=mso-list:Ignore>{marker} </span>{text}</p>\n"
        )
    };
    markdowns(&[
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1) b"),
        (
            "<p style='mso-list:l0 level1'><span style=mso-list:Ignore>·<b>Never closed, so kept",
            "- ·**Never closed, so kept**",
        ),
        ("<ol><li>a<li value=7>b<li>c</ol>", "1. a\n7) b\n8) c"),
        (
            &[word(1, "3.", "a"), word(2, "o", "b"), word(1, "4.", "c"), "d".into()].concat(),
            "3. a\n   - b\n4. c\n\nd",
        ),
        (
            "<h2><a href=#a>#</a> <a href=#a>C#</a><a href=#a>¶</a></h2><a href=#b>#</a>",
            "## [C#](#a)\n\n[#](#b)",
        ),
    ]);
}

#[test]
fn a_shadow_root_shows_its_slots() {
    let shadow = "<template shadowrootmode=open>1<slot name=a>x</slot>2<slot>x</slot>3<slot name=b>f</slot></template>";
    let html = format!("<x-y>{shadow}d<b slot=a>a</b><b slot=c>x</b></x-y>e");
    texts(TextOptions::new(), &[(&html, "1a2d3fe")]);
    markdowns(&[(&html, "1**a**2d3fe")]);
}

#[test]
fn in_xhtml_a_slash_closes_any_element() {
    let html = "<title/><script src='a'/><p><a id='b'/>c<![CDATA[<d>]]><svg><g><g/></g></svg></p><div hidden=''/>e";
    assert_eq!(
        TextOptions::new().stream(StreamOptions::new().xhtml(true)).text(html).unwrap(),
        "c<d>\ne"
    );
    let document = tree::Options::new().xhtml(true).parse(html).unwrap();
    assert!(document.to_html().contains(r#"<a id="b"></a>c&lt;d&gt;<svg><g><g></g></g></svg>"#));
}

fn urls(options: UrlOptions, page: &[u8]) -> Vec<String> {
    let (mut reader, mut urls, mut found) =
        (Reader::new(page), Urls::with_options(options), Vec::new());
    while reader.feed(&mut urls).unwrap() {
        while let Some(url) = urls.next_url().unwrap() {
            found.push(url.url().to_owned());
        }
    }
    found
}

#[test]
fn urls_resolve_as_in_a_browser() {
    let address = || BaseUrl::parse("http://a.test/").unwrap();
    let page = b"<meta charset=koi8-r><a href='\xC4?\xC4&eacute;'>a</a><a href=///b.test/c></a>";
    let expected = ["http://a.test/%D0%B4?%C4%26%23233%3B", "http://b.test/c"];
    assert_eq!(urls(UrlOptions::new().base_url(address()), page), expected);
    let options = tagstream::extract::MarkdownOptions::new().base_url(address());
    assert!(options.markdown_of(tree::parse_bytes(page).unwrap().root()).contains(expected[0]));
    let late = UrlOptions::new().base_url(address()).late_base(usize::MAX);
    assert_eq!(
        urls(late, b"<a href=x></a><base href=/b/>"),
        ["http://a.test/b/x", "http://a.test/b/"]
    );
}

#[cfg(feature = "css")]
#[test]
fn urls_are_found_in_styles_and_in_srcdoc() {
    let page = br#"<meta name=twitter:image content=a><style>@namespace url(x); @import "b";
        p { content: "x"; background: image-set("c" 1x, URL( d ) 2x) }</style>
        <p style="background:url(&quot;e&quot;)"><iframe srcdoc="<img src=f>"></iframe>"#;
    assert_eq!(urls(UrlOptions::new(), page), ["a", "b", "c", "d", "e", "f"]);
}
