//! The rows for text and Markdown.
//!
//! Each side counts one common word. The peers keep much that no browser shows, such as hidden
//! menus, so their counts are higher.

use tagstream::{extract, tree};

use crate::job::{Job, occurrences};

pub fn jobs() -> Vec<Job> {
    let htmd = htmd::HtmlToMarkdown::builder().skip_tags(vec!["head", "script", "style"]).build();
    let nanohtml2text = || counted(nanohtml2text::html2text);
    let node_text = |html: &str| tree::parse(html).unwrap().root().visible_text();
    let markdown = || counted(|html| tree::parse(html).unwrap().root().to_markdown());
    let fast_html2md = counted(|html| html2md::rewrite_html(html, false));
    let mdream = counted(|html| mdream::html_to_markdown(html, Default::default()));
    let jobs = [
        Job::new(
            "text",
            "nanohtml2text",
            counted(|html| extract::text(html).unwrap()),
            nanohtml2text(),
        )
        .bar(2.0),
        Job::new("tree, then its text", "nanohtml2text", counted(node_text), nanohtml2text()),
        Job::new("Markdown", "mdream", markdown(), mdream).bar(1.6),
        Job::new("Markdown", "fast_html2md", markdown(), fast_html2md).bar(4.0),
        Job::new("Markdown", "htmd", markdown(), counted(move |html| htmd.convert(html).unwrap())),
    ];
    // The two choose differently, and on a page with no article quite so.
    let main = Job::new("main content", "dom_smoothie", counted(our_main), counted(their_main));
    jobs.into_iter().map(|job| job.within(0.15)).chain([main.bar(4.0).within(0.25)]).collect()
}

fn our_main(html: &str) -> String {
    extract::main_content(&tree::parse(html).unwrap()).visible_text()
}

fn their_main(html: &str) -> String {
    let article = dom_smoothie::Readability::new(html, None, None).unwrap().parse();
    article.map(|article| article.text_content.to_string()).unwrap_or_default()
}

fn counted(convert: impl Fn(&str) -> String) -> impl Fn(&str, bool) -> usize {
    move |html, count| occurrences(&convert(html), " the ", count)
}
