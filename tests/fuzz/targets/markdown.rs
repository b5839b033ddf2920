//! Markdown, rendered by pulldown-cmark: it has the page's text, and no markup but its own.

#![no_main]

mod bounds;

use libfuzzer_sys::fuzz_target;
use pulldown_cmark::{Options, Parser, html};
use tagstream::tree::{self, Element};

const ELEMENTS: &str = "html head body a blockquote br code del em h1 h2 h3 h4 h5 h6 hr img input li \
    ol p pre strong sub sup table tbody td th thead tr ul";
const ATTRIBUTES: &str = "alt checked class disabled href src start style title type";

/// The characters that show, in no order, since a caption or a header row can move.
fn characters(text: &str) -> Vec<char> {
    // In a table, these may be a bullet or a cell's padding.
    let is_layout = |c| "•·∙‣⁃●○◦▪▫■◆♦►➢-–—\u{F0A7}\u{F0B7}\u{F0D8}\u{200B}\u{FEFF}".contains(c);
    let mut shown: Vec<_> = text.chars().filter(|&c| !c.is_whitespace() && !is_layout(c)).collect();
    shown.sort_unstable();
    shown
}

fn check_element(element: Element<'_>) {
    let has = |list: &str, name| list.split(' ').any(|listed| listed == name);
    assert!(has(ELEMENTS, element.name()), "{element:?}");
    assert!(element.attrs().all(|attr| ATTRIBUTES.split(' ').any(|name| name == attr.name())));
    let url =
        element.attr("href").or(element.attr("src")).and_then(|url| url::Url::parse(&url).ok());
    assert!(url.is_none_or(|url| !["javascript", "vbscript"].contains(&url.scheme())));
    let containers =
        element.node().ancestors().filter(|node| node.is("blockquote") || node.is("li"));
    assert!(containers.count() <= 16);
}

fuzz_target!(|data: &[u8]| {
    let page = String::from_utf8_lossy(data);
    let Some(document) = bounds::parse(&tree::Options::new(), &page) else { return };
    let markdown = document.root().to_markdown();
    // At worst, each byte is a line behind 16 list markers of 11 bytes.
    assert!(markdown.len() <= (16 * 11 + 1) * document.to_html().len());

    let extensions =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut rendered = String::from("<body>");
    html::push_html(&mut rendered, Parser::new_ext(&markdown, extensions));
    let read = tree::Options::new().parse(&rendered).unwrap();
    read.root().descendants().filter_map(|node| node.as_element()).for_each(check_element);
    // A formula is TeX in one and linear in the other, and Word's bullets become lists.
    let page = page.to_ascii_lowercase();
    if !["math", "katex", "mso-list"].iter().any(|sign| page.contains(sign)) {
        assert_eq!(
            characters(&read.root().text()),
            characters(&document.root().visible_text()),
            "{markdown:?}"
        );
    }
});
