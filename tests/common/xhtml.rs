//! Random edits to XHTML, and the XML parser that judges them.

use fastrand::Rng;
use tagstream::rewrite::{EditError, Error, rewrite_with};
use tagstream::stream::StreamOptions;
use tagstream::tree;

use super::rewriting::{Verb, Verb::*};

pub const SELECTORS: &[&str] = &["html", "html *", "html > *", ".a", "p, td, script", "br, b"];

pub const OPEN: &str = r#"<html xmlns="http://www.w3.org/1999/xhtml">"#;

pub fn on_stream(xhtml: &str, selector: &str, verbs: &[Verb]) -> Result<String, Error> {
    let options = StreamOptions::new().xhtml(true);
    rewrite_with(xhtml, &[selector.parse().unwrap()], options, |element| {
        verbs.iter().for_each(|verb| verb.on(element));
        Ok(())
    })
}

pub fn on_document(xhtml: &str, selector: &str, verbs: &[Verb]) -> Result<String, EditError> {
    let mut document = tree::Options::new().xhtml(true).parse(xhtml).unwrap();
    document.edit(&selector.parse().unwrap(), |it| verbs.iter().for_each(|verb| verb.on(it)))?;
    Ok(document.to_html_with_doctype())
}

pub fn parse(xml: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(xml, options)
}

#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "p", "div", "a", "b", "li", "table", "tr", "td", "br", "img", "script", "style", "title", "textarea", "pre",
    "select", "option", "form", "svg", "head", "body", "noscript", "iframe", "Item", "x:item", "m:math", "template",
];

#[rustfmt::skip]
const ADDED: &[&str] = &[
    "a", "\u{A0}", "<", "&", "]]", ">", "&nbsp;", "\u{B}", "<br>", "<br/>", "<b>a", "<p a=b c>", "<td/>", "<tr><td>",
    "<x:a/>", "<y:a/>", "<!--a--b-->", "<!--a-->", "<script>a<b</script>", "<svg><a xlink:href=a>", "<p @a=''/>",
    "<div a='1' a='2'></div>", "<?x?>", "<?xml a?>", "<![CDATA[<]]>", "<b></B>", "\n",
];

pub fn pick(rng: &mut Rng, all: &[&'static str]) -> &'static str {
    all[rng.usize(..all.len())]
}

pub fn verb(rng: &mut Rng) -> Verb {
    let (added, name) =
        (pick(rng, ADDED), pick(rng, &["class", "x:a", "y:a", "xmlns:x", "1", "Name"]));
    #[rustfmt::skip]
    let all = [
        SetAttr(name, added), RemoveAttr(name), AddClass(added), Rename(pick(rng, NAMES)), Remove, Unwrap,
        ReplaceWithText(added), ReplaceWithHtml(added), SetText(added), SetInnerHtml(added), BeforeText(added),
        BeforeHtml(added), AfterText(added), AfterHtml(added), PrependText(added), PrependHtml(added),
        AppendText(added), AppendHtml(added), WrapHtml(added), WrapInnerHtml(added),
    ];
    all[rng.usize(..all.len())]
}
