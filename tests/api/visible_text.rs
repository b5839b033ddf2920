//! The rules for visible text. Apart from whitespace and the title, the answers are Chromium's.

use tagstream::extract::{Text, TextOptions};
use tagstream::stream::{Event, Stream, StreamOptions};
use tagstream::{Error, tree};

use crate::common::soup;

fn of_chunks(extractor: &mut Text, html: &str, chunk_size: usize) -> Result<String, Error> {
    let (mut chunks, mut text) = (html.as_bytes().chunks(chunk_size), String::new());
    while !extractor.is_finished() {
        match chunks.next() {
            Some(chunk) => extractor.feed(chunk)?,
            None => extractor.close(),
        }
        while let Some(piece) = extractor.next_text()? {
            text += piece;
        }
    }
    Ok(text)
}

fn for_each_event(options: StreamOptions, html: &str, mut visit: impl FnMut(&Event<'_>)) {
    let mut stream = Stream::with_options(options);
    stream.feed(html).unwrap();
    stream.close();
    while let Some(event) = stream.next_event().unwrap() {
        visit(&event);
    }
}

/// The text of a tree, which must also be that of its events, and of its bytes at any chunking.
fn text_with(options: TextOptions, html: &str) -> String {
    let of_node = options.text_of(tree::parse(html).unwrap().root());
    let (mut extractor, mut of_events) = (Text::with_options(options.clone()), String::new());
    for_each_event(StreamOptions::new(), html, |event| extractor.push_event(event, &mut of_events));
    assert_eq!(of_events, of_node, "{html}");
    for chunk_size in [1, usize::MAX] {
        assert_eq!(
            of_chunks(&mut Text::with_options(options.clone()), html, chunk_size).unwrap(),
            of_node,
            "{html}"
        );
    }
    of_node
}

#[track_caller]
fn assert_texts(options: TextOptions, cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(text_with(options.clone(), html), *expected, "{html}");
    }
}

#[test]
fn hidden_elements_take_no_room() {
    for hidden in [
        "<div hidden>x</div>",
        "<br HIDDEN>",
        "<div popover>x</div>",
        "<dialog>x</dialog>",
        "<datalist><option>x</datalist>",
        "<video><p>x</p></video>",
        "<object>x</object>",
        "<progress>x</progress>",
        "<input type=HIDDEN>",
        "<svg>x<title>x</title><desc>x</desc><metadata><text>x</text></metadata></svg>",
        "<svg style='display:none'><text>x</text></svg>",
        "<math>x<annotation>x</annotation><mphantom><mi>x</mi></mphantom></math>",
        "</div>",
    ] {
        assert_eq!(text_with(TextOptions::new(), &format!("a{hidden}b")), "ab", "{hidden}");
    }
}

#[test]
fn an_inline_style_hides_as_css_says() {
    for (style, is_shown) in [
        ("display:none", false),
        ("color: red; DISPLAY : None ;", false),
        ("display:n&#111;ne", false),
        ("display:none !important;display:inline", false),
        ("/*;*/display:/**/none", false),
        ("display:none;display:nonsense", false),
        ("background:url('a)');display:none", false),
        ("display:none;display:inline", true),
        ("display:none x", true),
        ("x-display:none;border:none", true),
        ("content:';display:none;'", true),
        ("background:url(a;display:none;)", true),
    ] {
        let text = text_with(TextOptions::new(), &format!("<i style=\"{style}\">x"));
        assert_eq!(text == "x", is_shown, "{style}");
    }
}

#[test]
fn what_a_reader_can_see_or_unfold_is_kept() {
    assert_texts(
        TextOptions::new(),
        &[
            ("a<details><summary>b</summary>c</details>d", "a\nb\nc\nd"),
            ("a<i hidden=Until-Found>b</i><dialog open popover>c", "ab\nc"),
            ("a<noscript>b</noscript><canvas>c</canvas>", "abc"),
            ("<ruby>a<rp>(<rt>b<rp>)</ruby>", "ab"),
            ("<button>a</button><button>b</button>c<input>d<textarea>x</textarea>e", "a b c d e"),
            ("a<select>x<option>b<i hidden>c</i><optgroup>x<option hidden>d</select>", "a\nbc\nd"),
            ("<title> a </title>b<title>x</title>", "a\nb"),
            ("<table hidden>a<tr><td>x</table>b", "ab"),
        ],
    );
}

#[test]
fn svg_and_mathml_show_text_in_few_places() {
    assert_texts(
        TextOptions::new(),
        &[
            ("a<svg><g hidden><text>b<tspan>c</tspan><title>x</title></text></svg>d", "a bc d"),
            ("<svg><switch><foreignObject>a</foreignObject><text>x</text>", "a"),
            ("<svg><switch><foreignObject requiredExtensions=e>x</foreignObject><text>a", "a"),
            ("<svg><p>a<template>x</template>", "a"),
            ("<math><semantics><mrow><mi>a</mi><mo>+</mo></mrow><mi>x</mi></semantics>", "a+"),
        ],
    );
}

#[test]
fn whitespace_collapses_outside_preformatted_blocks() {
    assert_texts(
        TextOptions::new(),
        &[
            (" a \t\r\n<b> b </b> \u{1} c\u{A0} d\u{85}\u{7F}£ ", "a b c\u{A0} d£"),
            ("a<br><br>b<p>c", "a\nb\nc"),
            ("a<pre>\n b<br><br><i> c\t</i>\n</pre>d  e", "a\n b\n\n c\t\nd e"),
            ("<pre>a\x0Cb&#13;c\x1Bd", "a b cd"),
            ("<div><pre>a  b</div>c  d", "a  b\nc d"),
        ],
    );
}

#[test]
fn paragraphs_get_blank_lines_and_cells_get_tabs() {
    assert_texts(
        TextOptions::new().paragraphs(true),
        &[
            ("<p>a<p>b</p><div>c</div><div>d</div>", "a\n\nb\n\nc\nd"),
            ("a<br>b<br><br><br>c", "a\nb\n\nc"),
            ("<pre>a\n</pre><p>b", "a\n\nb"),
            (
                "<p>a</p><table> <tr> <td> b <td><td>c<td><tr><td><td>d</table>e",
                "a\n\nb\t\tc\n\td\ne",
            ),
            ("<table><tr><td><p>a<td hidden>x<td><p>b<p>c<tr><td><p>d", "a\tb\n\nc\nd"),
        ],
    );
}

#[test]
fn a_node_is_taken_to_be_shown() {
    let html = "<title> a  b </title><script>c\n d</script>\
        <div hidden><p hidden>e<i hidden>x</i></p>x</div><pre><code>f  g</code></pre>\
        <svg><text>x<tspan>h</tspan></text></svg>";
    let document = tree::parse(html).unwrap();
    let text =
        |name| document.root().descendants().find(|node| node.is(name)).unwrap().visible_text();
    assert_eq!(
        ["title", "script", "p", "code", "tspan"].map(text),
        ["a b", "c\n d", "e", "f  g", "h"]
    );
    assert_eq!(document.root().visible_text(), "f  g\nxh");
}

#[test]
fn the_events_of_one_element_give_its_text() {
    let html = "x<pre hidden><table id=t hidden>x<tr><td>a<td hidden>x</table>x<b id=t>b  c</b>x";
    let (mut extractor, mut texts) = (None, Vec::new());
    for_each_event(StreamOptions::new(), html, |event| {
        if matches!(event, Event::StartElement(element) if element.attr("id").is_some()) {
            extractor = Some((Text::new(), String::new()));
        }
        if let Some((extractor, text)) = &mut extractor {
            extractor.push_event(event, text);
        }
        if matches!(event, Event::EndElement(element) if element.attr("id").is_some()) {
            texts.extend(extractor.take().map(|(_, text)| text));
        }
    });
    assert_eq!(texts, ["a", "b  c"]);
}

#[test]
fn scripting_hides_noscript_and_canvas() {
    let (html, options) = ("a<noscript><p>x</noscript><canvas>y</canvas>b", TextOptions::new());
    let document = tree::Options::new().scripting(true).parse(html).unwrap();
    assert_eq!(document.root().visible_text(), "ab");
    assert_eq!(options.text(html).unwrap(), "a\nxyb");
    assert_eq!(options.scripting(true).text(html).unwrap(), "ab");
}

#[test]
fn past_a_limit_there_is_an_error_and_no_hidden_text() {
    let html = "<div>".repeat(25_000) + "<p hidden>y";
    assert!(matches!(of_chunks(&mut Text::new(), &html, 4096), Err(Error::DepthLimit { .. })));
}

#[test]
fn an_extractor_can_go_on_to_another_page() {
    let mut extractor = Text::new();
    assert_eq!(of_chunks(&mut extractor, "<title>a</title><p hidden>x<table>   ", 5).unwrap(), "a");
    assert_eq!(extractor.feed("b"), Err(Error::Closed));
    extractor.reset();
    assert_eq!(of_chunks(&mut extractor, "<title>b</title>c", 5).unwrap(), "b\nc");
}

#[test]
fn chunking_never_shows_in_soup() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..6000 {
        let html = soup::text(&mut rng, 20);
        let options = TextOptions::new().paragraphs(rng.bool()).scripting(rng.bool());
        let split = of_chunks(&mut Text::with_options(options.clone()), &html, rng.usize(1..8));
        assert_eq!(split, options.text(&html), "{html:?}");
    }
}
