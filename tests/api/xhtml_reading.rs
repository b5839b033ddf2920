//! What XML reads otherwise than HTML, for trees and streams.

use tagstream::extract::TextOptions;
use tagstream::stream::StreamOptions;
use tagstream::{Dialect, Options, Tokenizer, tree};

fn parse(xhtml: &str) -> tree::Document<'_> {
    tree::Options::new().xhtml(true).parse(xhtml).unwrap()
}

/// Checks the text of a tree and of a stream, and that no split shows in the tokens.
fn assert_text(xhtml: &str, expected: &str) {
    let options = TextOptions::new().stream(StreamOptions::new().xhtml(true));
    assert_eq!(options.text(xhtml).unwrap(), expected, "{xhtml}");
    assert_eq!(options.text_of(parse(xhtml).root()), expected, "{xhtml}");

    let options = Options::new().dialect(Dialect::Whatwg).xhtml(true);
    let (mut tokenizer, mut tokens) = (Tokenizer::with_options(options.clone()), Vec::new());
    for byte in xhtml.bytes() {
        tokenizer.feed([byte]).unwrap();
        tokens.extend(tokenizer.tokens().map(|token| token.to_string()));
    }
    tokenizer.close();
    tokens.extend(tokenizer.tokens().map(|token| token.to_string()));
    assert_eq!(tokens, Vec::from_iter(options.tokenize(xhtml).map(|token| token.to_string())));
}

#[test]
fn a_tree_nests_as_xml_if_all_tags_pair_up() {
    let body = "<body><p hidden=''>a<div>b</div></p><table><tr><td>c</td></tr></table></body>";
    let page = format!("<!DOCTYPE html>\n<html><head><title>t</title></head>{body}</html>\n");
    let mut parser = tree::Parser::with_options(tree::Options::new().xhtml(true));
    page.bytes().for_each(|byte| parser.feed([byte]).unwrap());
    for document in [parse(&page), parser.finish().unwrap()] {
        assert_eq!(document.root().visible_text(), "c");
        assert_eq!(document.to_html(), page.replace('\'', "\"").replace('\n', ""));
    }
    // With a tag that pairs with none, HTML's rules say best where each element ends.
    assert_eq!(parse("<html><p hidden=''>a<p>b</p></html>").root().visible_text(), "b");
}

#[test]
fn markup_in_an_element_that_html_reads_as_text_stays_inert() {
    let xhtml = "<html><body><textarea><!--&lt;/textarea><img/>--></textarea></body></html>";
    let html = parse(xhtml).to_html();
    assert!(!tree::parse(&html).unwrap().root().descendants().any(|node| node.is("img")), "{html}");
}

#[test]
fn a_prefix_names_its_namespace() {
    let mathml = "xmlns:m='http://www.w3.org/1998/Math/MathML'";
    let root = "<m:math><m:msqrt><m:mn>10</m:mn></m:msqrt></m:math>";
    assert_text(&format!("<html {mathml}><p>a {root}</p>"), "a √10");
    assert_text(&format!("<p>a <b>b</b> <i {mathml}>{root}</i></p>"), "a b √10");
    assert_text(&format!("<p {mathml}/><p xmlns:m='urn:other'>{root}</p>"), "10");
    assert_text(
        "<h:html xmlns:h='http://www.w3.org/1999/xhtml' xmlns:s='http://www.w3.org/2000/svg'>\
        <h:style>a{}</h:style><h:p>b</h:p><h:p>c<s:svg><s:desc>d</s:desc></s:svg></h:p></h:html>",
        "b\nc",
    );
    let html = format!("<p {mathml}>{root}");
    assert_eq!(tree::parse(&html).unwrap().root().visible_text(), "10");
}

#[test]
fn cdata_is_text_in_any_element() {
    assert_text(
        "<title>a <![CDATA[&amp; </title>]]><![CDATA[]]> &lt;![CD</title>b",
        "a &amp; </title> <![CD\nb",
    );
    assert_text(
        "<script>//<![CDATA[\n'</script>a'//]]></script>b<style>c<![CDATA[</style>]]>d</style>",
        "b",
    );
    let text = |xhtml| parse(xhtml).root().text().into_owned();
    assert_eq!(text("<script>a &lt; b<![CDATA[ && c]]></script>"), "a < b && c");
    // A page need not be well-formed.
    assert_eq!(text("<script>a<b && c</script>"), "a<b && c");
}

#[test]
fn text_that_would_end_its_element_stays_text_in_html() {
    for (xhtml, html) in [
        ("<style>&lt;/STYLE>&lt;img></style>", r"<style><\/STYLE><img></style>"),
        (
            "<script><![CDATA['<script></script>']]></script>",
            r"<script>'<script><\/script>'</script>",
        ),
        ("<script><![CDATA['<!--<script>']]></script>", r"<script>'<!--\u003Cscript>'</script>"),
    ] {
        assert_eq!(
            parse(xhtml).to_html(),
            format!("<html><head>{html}</head><body></body></html>")
        );
    }
}

#[test]
fn nothing_in_an_instruction_a_comment_or_a_doctype_becomes_an_element_in_html() {
    for xhtml in [
        "<p><?a ><img/> ?></p>",
        "<p><?a.b --><img/> --!><img/> ?></p>",
        "<!DOCTYPE a[<!--><img/>-->]><p/>",
        "<p><!--><img/>--><!---><img/>--></p>",
    ] {
        let html = parse(xhtml).to_html();
        let read = tree::parse(&html).unwrap();
        assert!(!read.root().descendants().any(|node| node.is("img")), "{html}");
    }
    #[cfg(feature = "sanitize")]
    {
        let plan = tagstream::sanitize::Policy::new().xhtml(true).comments(true).build().unwrap();
        assert_eq!(plan.sanitize("<?a.b --><img/> ?>").unwrap(), "<!--?a.b --&gt;<img/&gt; ?-->");
    }
}

#[test]
fn an_instruction_runs_to_its_end_however_long_its_target_is() {
    for target in ["a".to_owned(), "a".repeat(200)] {
        assert_text(&format!("<html><p><?{target} >a>b<i>c?>Tea</p></html>"), "Tea");
        assert_text(&format!("<html><p><?{target}>Tea</p></html>"), "Tea");
    }
}

#[test]
fn an_internal_subset_is_a_part_of_the_doctype() {
    for doctype in [
        "<!DOCTYPE html [<!ENTITY a '<b>]></b>'>]>",
        "<!DOCTYPE html PUBLIC 'a' \"b\" [\n<!-- it's ]> -->\n<?pi ]>?><!ATTLIST a b CDATA \"'\">\n] >",
        &format!("<!DOCTYPE html [{}]>", "<!ENTITY a 'b'>".repeat(100)),
        "<!DOCTYPE html [",
    ] {
        assert_text(&format!("{doctype}<html><p>Tea</p></html>"), "Tea");
    }
}

#[test]
fn a_break_with_an_end_tag_is_one_break() {
    assert!(parse("<p>a<br></br>b</p>").to_html().contains("<p>a<br>b</p>"));
}
