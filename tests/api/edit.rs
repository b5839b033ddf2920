//! Editing a `Document`.

use tagstream::select::Selector;
use tagstream::tree::{
    self, Document, EditError, Namespace, NodeId, NodeKind, Options, QuirksMode,
};

use crate::common::rewriting::VERBS;
use crate::common::soup;

type Edited = Result<(), EditError>;

fn all(document: &Document<'_>, selector: &str) -> Vec<NodeId> {
    let selector = Selector::parse(selector).unwrap();
    document.select(&selector).map(|element| element.node().id()).collect()
}

fn one(document: &Document<'_>, selector: &str) -> NodeId {
    all(document, selector)[0]
}

fn first_child(document: &Document<'_>, id: NodeId) -> NodeId {
    document.get(id).unwrap().first_child().unwrap().id()
}

/// The body's content after `edit` on each match. An edit that fails must change nothing.
fn try_edit(
    html: &str,
    selector: &str,
    edit: impl Fn(&mut Document<'_>, NodeId) -> Edited,
) -> Result<String, EditError> {
    let mut document = tree::parse_fragment(html, "body").unwrap();
    let matches = all(&document, selector);
    assert!(!matches.is_empty(), "{selector} in {html}");
    for id in matches {
        let before = document.to_html();
        edit(&mut document, id).inspect_err(|_| assert_eq!(document.to_html(), before))?;
    }
    assert_eq!(document.clone().into_owned().to_html(), document.to_html());
    Ok(document.to_html())
}

#[track_caller]
fn edit(html: &str, selector: &str, edit: impl Fn(&mut Document<'_>, NodeId) -> Edited) -> String {
    try_edit(html, selector, edit).unwrap()
}

#[track_caller]
fn refusal(
    html: &str,
    selector: &str,
    edit: impl Fn(&mut Document<'_>, NodeId) -> Edited,
) -> String {
    let error = try_edit(html, selector, edit).unwrap_err();
    error.to_string().replace(&format!("cannot edit at byte {}: ", error.offset().unwrap_or(0)), "")
}

#[test]
fn attributes_keep_their_order_and_repeats_go_too() {
    let html = "<a X=1 onclick=a() y='&amp;' onclick=b()></a>";
    assert_eq!(
        edit(html, "a", |d, a| {
            d.set_attr(a, "x", "\"<")?;
            d.remove_attr(a, "OnClick")?;
            d.remove_attr(a, "no such")?;
            d.set_attr(a, "@New", "")
        }),
        r#"<a x="&quot;&lt;" y="&amp;" @new=""></a>"#
    );
    assert_eq!(
        edit("<svg xlink:href=a></svg>", "svg", |d, svg| d.set_attr(svg, "viewbox", "0")),
        r#"<svg xlink:href="a" viewBox="0"></svg>"#
    );
}

#[test]
fn many_attributes_agree_with_a_plain_list() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut document = tree::parse("<body a0=x><body a1=y>").unwrap();
    let body = one(&document, "body");
    let mut expected = vec![("a0".to_owned(), "x".to_owned()), ("a1".to_owned(), "y".to_owned())];
    for step in 0..2000 {
        let name = format!("a{}", rng.usize(..40));
        let place = expected.iter().position(|(other, _)| *other == name);
        if rng.usize(..10) < [2, 9][step / 250 % 2] {
            document.remove_attr(body, &name).unwrap();
            place.map(|place| expected.remove(place));
        } else {
            document.set_attr(body, &name, &step.to_string()).unwrap();
            match place {
                Some(place) => expected[place].1 = step.to_string(),
                None => expected.push((name, step.to_string())),
            }
        }
        let element = document.get(body).unwrap().as_element().unwrap();
        let found = element.attrs().map(|attr| (attr.name().to_owned(), attr.value().to_owned()));
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(element.attr(""), None);
        assert!(expected.iter().all(|(name, value)| element.attr(name).unwrap() == **value));
    }
}

#[test]
fn a_copy_of_an_element_has_attributes_of_its_own() {
    assert_eq!(
        edit("<p><b x=1>a<p>b", "p + p > b", |d, b| d.set_attr(b, "x", "2")),
        r#"<p><b x="1">a</b></p><p><b x="2">b</b></p>"#
    );
}

#[test]
fn classes_are_added_once_and_removed_everywhere() {
    let html = "<i></i><i class='a  ab'></i><i class='b\ta b'></i>";
    assert_eq!(
        edit(html, "i", |d, i| d.add_class(i, "b")),
        "<i class=\"b\"></i><i class=\"a ab b\"></i><i class=\"b\ta b\"></i>"
    );
    assert_eq!(
        edit(html, "i", |d, i| d.remove_class(i, "b")),
        r#"<i></i><i class="a  ab"></i><i class="a"></i>"#
    );
}

#[test]
fn renaming_keeps_attributes_content_and_namespace() {
    assert_eq!(edit("<b id=a>x</b>", "b", |d, b| d.rename(b, "X-Y")), r#"<x-y id="a">x</x-y>"#);
    assert_eq!(edit("<br>", "br", |d, br| d.rename(br, "p")), "<p></p>");
    assert_eq!(edit("<xmp><b></xmp>", "xmp", |d, x| d.rename(x, "pre")), "<pre>&lt;b&gt;</pre>");
    assert_eq!(
        edit("<svg><g/></svg>", "g", |d, g| d.rename(g, "clippath")),
        "<svg><clipPath></clipPath></svg>"
    );
}

#[test]
fn invalid_names_are_refused() {
    for name in ["", "a b", "a>", "a/", "a=b", "a\"", "a\0", "a\n"] {
        let expected = format!("{name:?} is not a valid name here");
        assert_eq!(refusal("<p>", "p", |d, p| d.set_attr(p, name, "")), expected);
        assert_eq!(refusal("<p>", "p", |d, p| d.rename(p, name)), expected);
    }
    for name in ["1a", "!--", "é", "svg", "math", "plaintext"] {
        assert!(refusal("<p>", "p", |d, p| d.rename(p, name)).contains("valid name"));
    }
    for class in ["", "a b"] {
        assert!(refusal("<p>", "p", |d, p| d.add_class(p, class)).contains("valid name"));
        assert!(refusal("<p>", "p", |d, p| d.remove_class(p, class)).contains("valid name"));
    }
}

#[test]
fn each_verb_puts_text_or_markup_in_its_place() {
    type Verb = fn(&mut Document<'_>, NodeId, &str) -> Edited;
    let verbs: [(Verb, Verb, &str); 6] = [
        (|d, n, s| d.before_text(n, s), |d, n, s| d.before_html(n, s), "1#<i>2</i>3"),
        (|d, n, s| d.prepend_text(n, s), |d, n, s| d.prepend_html(n, s), "1<i>#2</i>3"),
        (|d, n, s| d.append_text(n, s), |d, n, s| d.append_html(n, s), "1<i>2#</i>3"),
        (|d, n, s| d.after_text(n, s), |d, n, s| d.after_html(n, s), "1<i>2</i>#3"),
        (|d, n, s| d.set_text(n, s), |d, n, s| d.set_inner_html(n, s), "1<i>#</i>3"),
        (|d, n, s| d.replace_with_text(n, s), |d, n, s| d.replace_with_html(n, s), "1#3"),
    ];
    for (text, html, shape) in verbs {
        let run = |verb: Verb, new| edit("1<i>2</i>3", "i", |d, i| verb(d, i, new));
        assert_eq!(run(text, "a<b>&amp;"), shape.replace('#', "a&lt;b&gt;&amp;amp;"));
        assert_eq!(run(html, "a<b>&amp;"), shape.replace('#', "a<b>&amp;</b>"));
        assert_eq!([run(text, ""), run(html, "")], [0; 2].map(|_| shape.replace('#', "")));
    }
    assert_eq!(edit("1<i>2<i>3</i></i>4", "i", |d, i| d.unwrap(i)), "1234");
    assert_eq!(edit("1<i>2<i>3</i></i>4", "i", |d, i| d.remove(i)), "14");
}

#[test]
fn markup_is_parsed_as_it_would_be_in_its_place() {
    for (html, selector, new, expected) in [
        ("<table></table>", "table", "<td>a", "<tbody><tr><td>a</td></tr></tbody>"),
        ("<template></template>", "template", "<td>a", "<td>a</td>"),
        ("<svg></svg>", "svg", "<clippath/><a/>", "<clipPath></clipPath><a></a>"),
        ("<svg><desc>", "desc", "<a/>x", "<a>x</a>"),
        ("<math><annotation-xml>", "annotation-xml", "<a/>x", "<a></a>x"),
        ("<math><annotation-xml encoding=TEXT/HTML>", "annotation-xml", "<a/>x", "<a>x</a>"),
        ("<title></title>", "title", "<b>&lt;", "&lt;b&gt;&lt;"),
        ("<style></style>", "style", "<b>&lt;", "<b>&lt;"),
        ("<p>", "p", "\u{FEFF}<x-y z><?a b?><!--c", "\u{FEFF}<x-y z=\"\"><?a b?><!--c--></x-y>"),
    ] {
        let mut document = tree::parse(html).unwrap();
        let id = one(&document, selector);
        document.append_html(id, new).unwrap();
        assert_eq!(document.get(id).unwrap().inner_html(), expected, "{html}");
    }
}

#[test]
fn markup_follows_the_mode_and_options_of_its_document() {
    let appended = |options: Options, page, new| {
        let mut document = options.parse(page).unwrap();
        let id = all(&document, "div").pop().unwrap_or(document.root().id());
        document.append_html(id, new).map(|()| document.get(id).unwrap().inner_html())
    };
    let new = Options::new;
    assert_eq!(appended(new(), "<div>", "<p><table>").unwrap(), "<p><table></table></p>");
    assert_eq!(
        appended(new(), "<!doctype html><div>", "<p><table>").unwrap(),
        "<p></p><table></table>"
    );
    assert_eq!(
        appended(new().scripting(true), "<div>", "<noscript><b>").unwrap(),
        "<noscript><b></noscript>"
    );
    assert_eq!(appended(new().context(Namespace::Svg, "g"), "", "<a/>x").unwrap(), "<a></a>x");
    assert_eq!(appended(new().context(Namespace::Html, "tr"), "", "<td>").unwrap(), "<td></td>");
    let many = "<br>".repeat(20_000);
    assert_eq!(appended(new().node_budget(0.0), "<div>", &many), Err(EditError::TooLarge));

    let mut document = tree::parse("").unwrap();
    document.after_html(one(&document, "body"), "<p>").unwrap();
    assert_eq!(document.to_html(), "<html><head></head><body></body><p></p></html>");
    document.set_inner_html(one(&document, "html"), "<p>").unwrap();
    assert_eq!(document.to_html(), "<html><head></head><body><p></p></body></html>");
}

#[test]
fn text_cannot_end_raw_text_by_any_route() {
    let ends = |message: String| assert!(message.contains("would move the end"), "{message}");
    for text in ["</script>", "</SCRIPT\n", "a</script/", "<!--<script>"] {
        ends(refusal("<script></script>", "script", |d, s| d.set_text(s, text)));
        ends(refusal("<script></script>", "script", |d, s| d.set_inner_html(s, text)));
        ends(refusal("<script>a</script>", "script", |d, s| d.set_text(first_child(d, s), text)));
    }
    ends(refusal("<style></sty</style>", "style", |d, s| d.append_text(s, "le>")));
    ends(refusal("<style>/style></style>", "style", |d, s| d.prepend_html(s, "<")));
    ends(refusal("<script><!--</script>", "script", |d, s| d.append_text(s, "<script>")));
    ends(refusal("<p>&lt;/xmp>", "p", |d, p| d.rename(p, "xmp")));
    ends(refusal("<xmp></xmp>&lt;/xmp>", "xmp", |d, x| {
        d.append_node(x, d.root().last_child().unwrap().id())
    }));
    ends(refusal("<noscript><style></style>", "style", |d, s| d.set_text(s, "</noscript>")));

    let mut document = tree::parse("<style></st</style>").unwrap();
    let style = one(&document, "style");
    document.append_text(style, "-").unwrap();
    let dash = document.get(style).unwrap().last_child().unwrap().id();
    document.append_text(style, "yle>").unwrap();
    ends(document.remove(dash).unwrap_err().to_string());
    ends(document.append_node(one(&document, "body"), dash).unwrap_err().to_string());

    for text in ["a < b && '</scripts>'", "<!--<script></script>-->", "</script"] {
        let written = edit("<script></script>", "script", |d, s| d.set_text(s, text));
        assert_eq!(written, format!("<script>{text}</script>"));
    }
    assert_eq!(
        edit("<svg><style/></svg><textarea>", "style, textarea", |d, s| d.set_text(s, "</style>")),
        "<svg><style>&lt;/style&gt;</style></svg><textarea>&lt;/style&gt;</textarea>"
    );
    assert_eq!(edit("<style><b></style>", "style", |d, s| d.unwrap(s)), "&lt;b&gt;");
}

#[test]
fn an_element_takes_only_what_it_can_hold() {
    let cannot = |name| format!("<{name}> cannot hold this content");
    assert_eq!(refusal("<img>", "img", |d, img| d.append_text(img, "x")), cannot("img"));
    assert_eq!(refusal("<p>x", "p", |d, p| d.rename(p, "br")), cannot("br"));
    assert_eq!(refusal("<p><b>", "p", |d, p| d.rename(p, "script")), cannot("script"));
    assert_eq!(
        refusal("<title></title><b>", "title", |d, title| d.append_node(title, one(d, "b"))),
        cannot("title")
    );
}

#[test]
fn comments_and_text_nodes_are_edited_in_place() {
    let set = |text| try_edit("<p><!--a-->b", "p", |d, p| d.set_text(first_child(d, p), text));
    for text in ["", "-", "<b>&amp;--", "x<!-", "x--!"] {
        assert_eq!(set(text).unwrap(), format!("<p><!--{text}-->b</p>"));
    }
    for text in [">", "->", "a-->", "a--!>b"] {
        assert_eq!(set(text), Err(EditError::TextEndsComment));
    }
    assert_eq!(edit("<p><!--a-->b", "p", |d, p| d.remove(first_child(d, p))), "<p>b</p>");
    assert_eq!(edit("<p>a<br>", "p", |d, p| d.set_text(first_child(d, p), "<")), "<p>&lt;<br></p>");
    let in_noscript = |d: &mut Document<'_>, n| d.set_text(first_child(d, n), "</noscript>");
    assert!(refusal("<noscript><!---->", "noscript", in_noscript).contains("<noscript>"));
}

#[test]
fn nodes_move_but_never_into_themselves() {
    let html = "<a></a><b><i></i></b>";
    let moved = |verb: fn(&mut Document<'_>, NodeId, NodeId) -> Edited, anchor, node| {
        try_edit(html, anchor, |d, anchor| verb(d, anchor, one(d, node)))
    };
    assert_eq!(moved(|d, a, n| d.before_node(a, n), "a", "i").unwrap(), "<i></i><a></a><b></b>");
    assert_eq!(moved(|d, a, n| d.after_node(a, n), "b", "a").unwrap(), "<b><i></i></b><a></a>");
    assert_eq!(moved(|d, a, n| d.prepend_node(a, n), "b", "a").unwrap(), "<b><a></a><i></i></b>");
    assert_eq!(moved(|d, a, n| d.append_node(a, n), "b", "a").unwrap(), "<b><i></i><a></a></b>");
    for (anchor, node) in [("a", "a"), ("a", "b")] {
        assert_eq!(moved(|d, a, n| d.after_node(a, n), anchor, node).unwrap(), html);
        assert_eq!(moved(|d, a, n| d.before_node(a, n), node, anchor).unwrap(), html);
    }
    assert_eq!(moved(|d, a, n| d.append_node(a, n), "a", "a"), Err(EditError::Cycle));
    assert_eq!(moved(|d, a, n| d.append_node(a, n), "i", "b"), Err(EditError::Cycle));
    assert_eq!(moved(|d, a, n| d.before_node(a, n), "i", "b"), Err(EditError::Cycle));
}

#[test]
fn a_removed_node_can_be_read_edited_and_put_back() {
    let mut document = tree::parse_fragment("<p><b>a</b></p>", "body").unwrap();
    let (p, b) = (one(&document, "p"), one(&document, "b"));
    document.set_text(p, "x").unwrap();
    assert_eq!(document.replace_with_html(b, "nowhere"), Err(EditError::NoParent));
    document.remove(b).unwrap();
    document.unwrap(b).unwrap();
    document.append_text(b, "b").unwrap();
    assert_eq!(document.get(b).unwrap().parent(), None);
    document.after_node(p, b).unwrap();
    assert_eq!(document.to_html(), "<p>x</p><b>ab</b>");
}

#[test]
fn an_edit_for_another_kind_of_node_is_refused() {
    let mut document = tree::parse("<!doctype html><p>a").unwrap();
    let (root, p) = (document.root().id(), one(&document, "p"));
    let (doctype, text) = (first_child(&document, root), first_child(&document, p));
    let foreign = *all(&tree::parse(&"<br>".repeat(99)).unwrap(), "br").last().unwrap();
    let results = [
        document.set_attr(text, "a", ""),
        document.rename(root, "a"),
        document.unwrap(text),
        document.append_html(text, "a"),
        document.set_text(doctype, "a"),
        document.append_node(p, doctype),
        document.remove(foreign),
        document.append_node(p, foreign),
    ];
    assert_eq!(results, [const { Err(EditError::WrongNode) }; 8]);
}

#[test]
fn new_nodes_have_no_place_in_the_input() {
    let html = "<p>a<!--b--></p>";
    let mut document = tree::parse(html).unwrap();
    let p = one(&document, "p");
    let old: Vec<_> = document.get(p).unwrap().children().map(|node| node.id()).collect();
    old.into_iter().for_each(|id| document.set_text(id, "new").unwrap());
    document.append_html(p, "<b>c</b><!--d-->e").unwrap();
    document.set_attr(p, "a", "b").unwrap();
    let p = document.get(p).unwrap();
    assert_eq!((p.span(), p.outer_span()), (Some(0..3), Some(0..html.len())));
    for node in p.descendants() {
        assert_eq!((node.span(), node.outer_span()), (None, None));
        assert_eq!(node.as_element().and_then(|element| element.end_tag_span()), None);
    }
}

#[test]
fn new_markup_does_not_run_on_from_the_input() {
    for (html, new) in [("&am", "p;"), ("&#6", "5;"), ("<!--a-", "->"), ("a\r", "\n")] {
        let mut document = tree::parse_fragment(html, "p").unwrap();
        let first = first_child(&document, document.root().id());
        let before = document.get(first).unwrap().to_html();
        document.after_html(first, new).unwrap();
        assert_eq!((document.get(first).unwrap().to_html(), document.source()), (before, html));
    }
}

#[test]
fn selectors_text_and_markdown_see_the_edits() {
    let mut document = tree::parse("<nav>Menu</nav><div>Te</div><x-a><p>Old</x-a>").unwrap();
    let (div, p) = (one(&document, "div"), one(&document, "p"));
    document.remove(one(&document, "nav")).unwrap();
    document.rename(div, "h1").unwrap();
    document.append_text(div, "a").unwrap();
    document.set_inner_html(p, "<x-b>See</x-b> <a href=/a>this</a>").unwrap();
    document.set_attr(one(&document, "a"), "href", "/b").unwrap();
    document.add_class(p, "note").unwrap();
    document.after_html(one(&document, "x-a"), "<x-a></x-a>").unwrap();
    assert_eq!(all(&document, "h1:first-child + x-a > .note:has(x-b + [href='/b'])"), [p]);
    assert_eq!(all(&document, "x-a:nth-of-type(2):empty").len(), 1);
    assert_eq!(document.root().visible_text(), "Tea\nSee this");
    #[cfg(feature = "markdown")]
    assert_eq!(document.root().to_markdown().trim_end(), "# Tea\n\nSee [this](/b)");
}

const UTF_8: &str = r#"<meta charset="utf-8">"#;

#[test]
fn a_page_for_saving_says_once_that_it_is_utf_8() {
    let pragma = r#"<meta http-equiv="Content-Type" content="text/html; charset=utf-8">"#;
    for (html, head) in [
        (
            "<title>é</title><META CHARSET=koi8-r><meta charset=big5>",
            format!("<title>é</title>{UTF_8}"),
        ),
        ("<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>é", pragma.into()),
        (
            "<script>'<meta charset=big5>'</script><meta charset=koi8-r>é",
            format!("{UTF_8}<script>"),
        ),
        ("<p>é<meta charset=koi8-r>", format!("{UTF_8}</head><body><p>é</p>")),
    ] {
        let page = tree::parse(html).unwrap().to_html_with_doctype();
        assert!(
            page.starts_with(&format!("<html><head>{head}")) && !page.contains("koi8"),
            "{page}"
        );
        let again = tree::parse_bytes(page.as_bytes()).unwrap();
        assert_eq!(again.to_html_with_doctype(), page);
    }
    assert_eq!(tree::parse_fragment("é", "p").unwrap().to_html_with_doctype(), "é");
}

#[test]
fn a_query_after_an_edit_sees_the_edit() {
    let mut document =
        tree::parse("<input type=radio name=a checked><input type=radio name=a checked>").unwrap();
    let checked = |document: &Document<'_>| {
        document.select_first(&":checked".parse().unwrap()).unwrap().node().id()
    };
    let last = checked(&document);
    document.remove_attr(last, "checked").unwrap();
    assert_ne!(checked(&document), last);
}

#[test]
fn a_page_written_with_its_doctype_keeps_its_mode() {
    let transitional = r#"<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN""#;
    for (doctype, mode) in [
        ("<!doctype html>", QuirksMode::NoQuirks),
        (&format!("{transitional}>"), QuirksMode::Quirks),
        (&format!("{transitional} 'a\"b'>"), QuirksMode::LimitedQuirks),
        ("<!--c--><!DOCTYPE html junk>", QuirksMode::Quirks),
        ("", QuirksMode::Quirks),
    ] {
        let written = tree::parse(doctype).unwrap().to_html_with_doctype();
        assert_eq!(written, format!("{doctype}<html><head></head><body></body></html>"));
        assert_eq!(tree::parse(&written).unwrap().quirks_mode(), mode);
    }
    for page in ["<!doctype html", "<pre>\n\na&#13;</pre><textarea>\n\n</textarea><xmp>&lt;</xmp>"]
    {
        let mut document = tree::parse(page).unwrap();
        let head = document.root().descendants().find(|node| node.is("head")).unwrap().id();
        document.append_html(head, UTF_8).unwrap();
        let written = document.to_html_with_doctype();
        let again = tree::parse(&written).unwrap();
        assert_eq!(again.quirks_mode(), document.quirks_mode());
        assert_eq!(again.root().text(), document.root().text());
    }
}

/// Whatever is done, the links stay whole, and a refusal changes nothing.
#[test]
fn random_edits_keep_the_tree_sound() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..400 {
        let html = soup::text(&mut rng, 20);
        let mut document = tree::parse(&html).unwrap();
        let mut ids = vec![document.root().id()];
        for _ in 0..20 {
            ids.extend(document.root().descendants().map(|node| node.id()));
            let [a, b] = [0; 2].map(|_| ids[rng.usize(..ids.len())]);
            let (new, before) = (soup::text(&mut rng, 3), document.to_html());
            let result = match rng.usize(..12) {
                0 => document.remove(a),
                1 => document.unwrap(a),
                2 => document.rename(a, ["p", "script", "br", "x-y", "title"][rng.usize(..5)]),
                3 => document.set_attr(a, "a", &new),
                4 => document.set_text(a, &new),
                5 => document.replace_with_html(a, &new),
                6 => document.after_text(a, &new),
                7 => document.append_html(a, &new),
                8 => document.prepend_node(a, b),
                9 => document.append_node(a, b),
                10 => document.before_node(a, b),
                _ => document.after_node(a, b),
            };
            assert!(result.is_ok() || document.to_html() == before, "{html:?}");
        }
        for node in ids.iter().map(|&id| document.get(id).unwrap()) {
            let children: Vec<_> = node.children().collect();
            assert_eq!(node.last_child(), children.last().copied());
            for (index, child) in children.iter().enumerate() {
                assert_eq!(child.parent(), Some(node));
                assert_eq!(child.previous_sibling(), index.checked_sub(1).map(|i| children[i]));
            }
            assert!(node.outer_span().is_none_or(|span| html.get(span).is_some()));
            assert!(children.is_empty() || !matches!(node.kind(), NodeKind::Text));
        }
        std::hint::black_box((document.root().visible_text(), document.to_html_with_doctype()));
    }
}

#[test]
fn nodes_are_made_cloned_and_wrapped() {
    let mut document = tagstream::tree::parse_fragment("<p class='a b'>x</p>", "body").unwrap();
    let p = document.root().first_child().unwrap().id();
    document.add_class(p, "c").unwrap();
    let (copy, note) = (document.clone_node(p).unwrap(), document.create_comment("n").unwrap());
    document.remove_class(copy, "a").unwrap();
    document.append_node(copy, note).unwrap();
    document.after_node(p, copy).unwrap();
    document.wrap_html(p, "<div><i></i></div><hr>").unwrap();
    document.wrap_inner_html(copy, "<b>").unwrap();
    let added = document.insert_html(copy, tagstream::edit::Side::Before, "1<br>").unwrap();
    assert_eq!(
        document.to_html(),
        r#"<div><i><p class="a b c">x</p></i></div><hr>1<br><p class="b c"><b>x<!--n--></b></p>"#
    );
    let br = document.get(added[1]).unwrap().as_element().unwrap();
    assert!(added.len() == 2 && br.previous_element_sibling().unwrap().is("hr"));
    assert_eq!(Vec::from_iter(br.next_element_sibling().unwrap().classes()), ["b", "c"]);
}

#[test]
fn many_classes_keep_their_order() {
    let mut document = tagstream::tree::parse_fragment("<p>", "body").unwrap();
    let p = document.root().first_child().unwrap().id();
    (0..200).for_each(|n| document.add_class(p, &format!("c{n}")).unwrap());
    (1..199).for_each(|n| document.remove_class(p, &format!("c{n}")).unwrap());
    assert_eq!(document.to_html(), r#"<p class="c0 c199"></p>"#);
}

#[test]
fn no_edit_takes_a_node_where_it_would_be_read_otherwise() {
    fn first(document: &Document<'_>, name: &str) -> NodeId {
        document.root().descendants().find(|node| node.is(name)).unwrap().id()
    }
    let moved = |html, parent, name| {
        refusal(html, parent, |d, parent| d.append_node(parent, first(d, name)))
    };
    assert!(moved("<style><img></style><svg>", "svg", "style").contains("<style> would cross"));
    assert!(
        moved("<p><!--</noscript>--></p><noscript>", "noscript", "p").contains("its <noscript>")
    );
    assert!(refusal("<svg><style>", "svg", |d, svg| d.unwrap(svg)).contains("<style> would cross"));
    assert!(refusal("<p>", "p", |d, p| d.append_html(p, "</div>")).contains("wrap_html"));

    let mut document = tagstream::tree::Options::new().max_depth(2).parse("<p>a").unwrap();
    let p = first(&document, "p");
    let refused = [document.wrap_html(p, "<div>"), document.append_html(p, "<b>b")];
    assert_eq!(
        refused,
        [Err(tagstream::tree::EditError::TooDeep), Err(tagstream::tree::EditError::TooDeep)]
    );
}

#[test]
fn a_refused_edit_undoes_the_others_to_its_element() {
    let mut rng = fastrand::Rng::with_seed(37);
    let mut refused = 0;
    for _ in 0..1000 {
        let html = soup::text(&mut rng, 12);
        let mut document = tree::parse(&html).unwrap();
        let ids = all(&document, "*");
        let id = ids[rng.usize(..ids.len())];
        if rng.bool() {
            document.set_attr(id, "href", "edited").unwrap();
        }
        let before = document.root().dump().to_string();
        let result = document.edit_element(id, |element| {
            (0..4).for_each(|_| VERBS[rng.usize(..VERBS.len())].on(element));
            element.append_html("</div>");
        });
        if result.is_err() {
            refused += 1;
            assert_eq!(document.root().dump().to_string(), before, "{html:?}");
        }
    }
    assert!(refused > 400, "{refused}");
}

#[test]
fn new_markup_cannot_turn_the_rest_of_the_page_into_text() {
    let (html, div) = ("<div></div><p>a", "div".parse().unwrap());
    for markup in ["<plaintext>", "<table><plaintext>b"] {
        assert!(tagstream::rewrite::rewrite(html, &div, |div| div.append_html(markup)).is_err());
        let mut document = tagstream::tree::parse(html).unwrap();
        assert!(document.edit(&div, |div| div.append_html(markup)).is_err());
    }
}
