//! Random pages, converted to Markdown and then rendered by pulldown-cmark.

use fastrand::Rng;
use pulldown_cmark::{Options, Parser, html};
use tagstream::tree;

use crate::common::rendering::{appearance, blocks};

#[test]
fn markdown_renders_as_the_page_looked() {
    let extensions =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut rng = Rng::with_seed(16);
    for round in 0..10_000 {
        let page = blocks(&mut rng, round % 4);
        let markdown = tree::parse(&page).unwrap().root().to_markdown();
        let mut rendered = String::new();
        html::push_html(&mut rendered, Parser::new_ext(&markdown, extensions));
        assert!(appearance(&rendered) == appearance(&page), "{page}\n\n{markdown}\n\n{rendered}");
    }
}
