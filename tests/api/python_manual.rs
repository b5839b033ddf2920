//! The behaviour that the manual of Python's `html` package shows by example.

use std::collections::HashMap;

use tagstream::entities::{codepoint2name, entitydefs, html5, name2codepoint};
use tagstream::push::{Attr, Context, Handler, Parser};
use tagstream::{
    CDATA_CONTENT_ELEMENTS, Options, RCDATA_CONTENT_ELEMENTS, escape, escape_text, unescape,
};

/// Overrides all handlers but `handle_startendtag`.
#[derive(Default)]
struct Log {
    events: Vec<String>,
    start_tags: HashMap<String, ((u64, u64), String)>,
}

impl Handler for Log {
    fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {
        self.events.push(format!("start {tag} {attrs:?}"));
        self.start_tags.insert(tag.into(), (cx.getpos(), cx.get_starttag_text().unwrap().into()));
    }
    fn handle_endtag(&mut self, tag: &str, _: &mut Context<'_>) {
        self.events.push(format!("end {tag}"));
    }
    fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
        self.events.push(format!("data {data}"));
    }
    fn handle_entityref(&mut self, name: &str, _: &mut Context<'_>) {
        self.events.push(format!("entity {name}"));
    }
    fn handle_charref(&mut self, name: &str, _: &mut Context<'_>) {
        self.events.push(format!("char {name}"));
    }
    fn handle_comment(&mut self, data: &str, _: &mut Context<'_>) {
        self.events.push(format!("comment {data}"));
    }
    fn handle_decl(&mut self, decl: &str, _: &mut Context<'_>) {
        self.events.push(format!("decl {decl}"));
    }
    fn handle_pi(&mut self, data: &str, _: &mut Context<'_>) {
        self.events.push(format!("pi {data}"));
    }
    fn unknown_decl(&mut self, data: &str, _: &mut Context<'_>) {
        self.events.push(format!("unknown {data}"));
    }
}

fn run<H: Handler + Default>(options: Options, chunks: &[&str]) -> Parser<H> {
    let mut parser = Parser::with_options(H::default(), options);
    chunks.iter().for_each(|chunk| parser.feed(chunk).unwrap());
    parser.close();
    parser
}

fn events(options: Options, chunks: &[&str]) -> Vec<String> {
    run::<Log>(options, chunks).into_handler().events
}

#[test]
fn escaping() {
    assert_eq!(
        escape(r#"<script>alert("XSS")</script>"#),
        "&lt;script&gt;alert(&quot;XSS&quot;)&lt;/script&gt;"
    );
    assert_eq!(escape("it's"), "it&#x27;s");
    assert_eq!(escape_text(r#"Hello "World""#), r#"Hello "World""#);
}

#[test]
fn unescaping() {
    assert_eq!(unescape("&lt;p&gt;Hello &amp; goodbye&lt;/p&gt;"), "<p>Hello & goodbye</p>");
    assert_eq!(unescape("&copy; &nbsp; &#169; &#xA9;"), "© \u{A0} © ©");
    assert_eq!(unescape("&amp &copy2024"), "& ©2024");
    let plain = "no references here";
    assert!(std::ptr::eq(&*unescape(plain), plain));
}

#[test]
fn feeding_a_document() {
    #[derive(Default)]
    struct Links(Vec<String>);
    impl Handler for Links {
        fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], _: &mut Context<'_>) {
            let links = attrs.iter().filter(|(name, _)| tag == "a" && name == "href");
            self.0.extend(links.filter_map(|(_, value)| value.as_deref().map(String::from)));
        }
    }
    let page = "\n<html>\n<a href=\"/page1\">Link 1</a>\n<A HREF=\"/page2?a=1&amp;b=2\">Link 2</A>\n</html>\n";
    assert_eq!(run::<Links>(Options::new(), &[page]).handler().0, ["/page1", "/page2?a=1&b=2"]);
}

#[test]
fn feeding_in_chunks() {
    assert_eq!(
        events(Options::new(), &["<p>one</p><a hr", "ef=\"/x\">two"]),
        ["start p []", "data one", "end p", r#"start a [("href", Some("/x"))]"#, "data two"]
    );
}

#[test]
fn references_in_text() {
    let page = ["<p>Fish &amp; chips &#169;</p>"];
    assert_eq!(events(Options::new(), &page), ["start p []", "data Fish & chips ©", "end p"]);
    assert_eq!(
        events(Options::new().convert_charrefs(false), &page),
        ["start p []", "data Fish ", "entity amp", "data  chips ", "char 169", "end p"]
    );
}

#[test]
fn script_and_style_content() {
    assert_eq!(
        events(Options::new(), &[r#"<script>if (a<b) { x = "<b>"; }</script>"#]),
        ["start script []", r#"data if (a<b) { x = "<b>"; }"#, "end script"]
    );
    assert!(
        CDATA_CONTENT_ELEMENTS.contains(&"script") && RCDATA_CONTENT_ELEMENTS.contains(&"title")
    );
}

#[test]
fn comments_declarations_and_positions() {
    let chunks = [
        "<!DOCTYPE html>\n<?xml-stylesheet href=\"s.css\"?>\n<!-- note -->\n",
        "<IMG SRC=\"a.png\"/><![CDATA[raw]]>",
    ];
    let mut parser = run::<Log>(Options::new(), &chunks);
    parser.handler_mut().events.retain(|event| event != "data \n");
    assert_eq!(
        parser.handler().events,
        [
            "decl DOCTYPE html",
            "pi xml-stylesheet href=\"s.css\"?",
            "comment  note ",
            r#"start img [("src", Some("a.png"))]"#,
            "end img",
            "unknown CDATA[raw"
        ]
    );
    assert_eq!(parser.handler().start_tags["img"], ((4, 0), "<IMG SRC=\"a.png\"/>".into()));
    assert_eq!(
        (parser.getpos(), parser.get_starttag_text().as_deref()),
        ((4, 33), Some("<IMG SRC=\"a.png\"/>"))
    );
    parser.reset();
    assert_eq!((parser.getpos(), parser.get_starttag_text()), ((1, 0), None));
}

#[test]
fn entity_tables() {
    assert_eq!((html5().get("amp;"), html5().get("amp")), (Some("&"), Some("&")));
    assert_eq!(html5().get("NotEqualTilde;"), Some("\u{2242}\u{338}"));
    assert_eq!(entitydefs().get("NotEqualTilde;"), None);
    assert_eq!(name2codepoint().get("copy"), Some(0xA9));
    assert_eq!(codepoint2name().get(0xA9), Some("copy"));
    assert_eq!(entitydefs().get("copy"), Some("©"));
}

#[test]
fn extracting_text() {
    #[derive(Default)]
    struct Visible(Vec<String>, usize);
    impl Handler for Visible {
        fn handle_starttag(&mut self, tag: &str, _: &[Attr<'_>], _: &mut Context<'_>) {
            self.1 += usize::from(matches!(tag, "script" | "style"));
        }
        fn handle_endtag(&mut self, tag: &str, _: &mut Context<'_>) {
            self.1 -= usize::from(matches!(tag, "script" | "style"));
        }
        fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
            self.0.extend(data.split_whitespace().filter(|_| self.1 == 0).map(String::from));
        }
    }
    let page = "\n<html>\n<head><title>Page</title></head>\n<body>\n<h1>Hello World</h1>\n\
        <p>This is a &amp; test</p>\n<script>alert('hidden');</script>\n</body>\n</html>\n";
    assert_eq!(
        run::<Visible>(Options::new(), &[page]).handler().0.join(" "),
        "Page Hello World This is a & test"
    );
}

#[test]
fn building_html_safely() {
    let [title, url, label] = ["My <Site>", "/?q=1&r=\"2\"", "Search & find"].map(escape);
    assert_eq!(
        format!("<title>{title}</title><ul><li><a href=\"{url}\">{label}</a></li></ul>"),
        "<title>My &lt;Site&gt;</title><ul><li><a href=\"/?q=1&amp;r=&quot;2&quot;\">Search &amp; find</a></li></ul>"
    );
}

#[test]
fn a_handler_can_stop_the_parse() {
    #[derive(Default)]
    struct UntilBreak(usize);
    impl Handler for UntilBreak {
        fn handle_starttag(&mut self, tag: &str, _: &[Attr<'_>], cx: &mut Context<'_>) {
            self.0 += 1;
            if tag == "br" {
                cx.stop();
            }
        }
        fn handle_endtag(&mut self, _: &str, _: &mut Context<'_>) {
            panic!("called after the stop");
        }
    }
    let mut parser = run::<UntilBreak>(Options::new(), &["<p><br/><b>", "<i>"]);
    assert_eq!((parser.handler().0, parser.is_stopped(), &**parser.held()), (2, true, &b"<b>"[..]));
    parser.reset();
    parser.feed("<u>").unwrap();
    assert_eq!(parser.handler().0, 3);
}

#[test]
fn a_self_closed_script_stays_open_in_a_browser() {
    let whatwg = Options::new().dialect(tagstream::Dialect::Whatwg);
    assert_eq!(
        events(whatwg, &["<script/><b></script></>"]),
        ["start script []", "data <b>", "end script"]
    );
}

#[test]
fn text_can_be_split_as_cpython_splits_it() {
    let split = |convert, chunks: &[&[u8]]| {
        let options = Options::new().convert_charrefs(convert);
        let mut parser = Parser::with_split_text(Log::default(), options);
        for chunk in chunks {
            parser.feed(chunk).unwrap();
            parser.handler_mut().events.push("fed".into());
        }
        parser.close();
        parser.into_handler().events.join("|").replace("data ", "")
    };
    assert_eq!(split(true, &[b"a < b & c<p>d"]), "a |<| b & c|start p []|d|fed");
    assert_eq!(split(true, &[b"a &am", b"p; b</"]), "fed|a & b|fed|</");
    assert_eq!(split(true, &[b"caf\xC3", b"\xA9"]), "caf|fed|é|fed");
    assert_eq!(split(true, &[b"<title>a < b", b"c"]), "start title []|fed|fed|a < bc");
    assert_eq!(split(false, &[b"a & b &#;;&#x"]), "a |&| b |&#|;;|fed|&#x");
    assert_eq!(split(false, &[b"&a-b", b"&#1", b"2"]), "entity a|-b|fed|fed|fed|char 12");
    assert_eq!(split(false, &[b"<title>a<&", b" b"]), "start title []|a<|fed|&|fed| b");
}

#[test]
fn a_handler_can_change_how_the_input_is_read() {
    #[derive(Default)]
    struct Steering(Log);
    impl Handler for Steering {
        fn handle_starttag(&mut self, tag: &str, _: &[Attr<'_>], cx: &mut Context<'_>) {
            match tag {
                "raw" => cx.set_cdata_mode("END", false),
                "escaped" => cx.set_cdata_mode(tag, true),
                "script" => cx.clear_cdata_mode(),
                _ => cx.set_support_cdata(tag == "svg"),
            }
        }
        fn handle_data(&mut self, data: &str, cx: &mut Context<'_>) {
            self.0.handle_data(data, cx);
        }
        fn handle_comment(&mut self, data: &str, cx: &mut Context<'_>) {
            self.0.handle_comment(data, cx);
        }
    }
    let page =
        "<raw></raw>&lt;</end><escaped><b>&lt;</escaped><script><p><![CDATA[>]]><svg><![CDATA[>]]>";
    let bytes: Vec<_> = page.split_inclusive(|_| true).collect();
    for chunks in [&[page][..], &bytes] {
        assert_eq!(
            run::<Steering>(Options::new(), chunks).handler().0.events,
            ["data </raw>&lt;", "data <b><", "comment [CDATA[", "data ]]>"]
        );
    }

    let mut parser = Parser::new(Log::default());
    parser.feed("a").unwrap();
    parser.with_context(|_, cx| cx.set_cdata_mode("plaintext", true));
    parser.feed("</plaintext>&lt;").unwrap();
    parser.close();
    assert_eq!(parser.handler().events, ["data a</plaintext>&lt;"]);
}
