//! Random pages full of punctuation, and what a reader sees of them once they are rendered.

use std::collections::BTreeSet;

use fastrand::Rng;
use tagstream::tree::{self, Node, NodeKind};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "*", "*", "_", "_", "~", "`", "[", "]", "(", ")", "<", ">", "!", "&", "\\", "#", "-", "+", "=",
    "|", ":", ".", "\"", " ", " ", " ", " ", "a", "a", "b", "c1", "é", "中", "。", "€", "\u{A0}", "1.",
    "2) ", "&amp;", "&#1;", "<a>", "---", "```", "@x.y", "[x] ", "](", "^",
    "http://a.b/", "www.a.b", "<img src=x>", "[^a]",
];

fn several(rng: &mut Rng, most: usize, mut one: impl FnMut(&mut Rng) -> String) -> String {
    (0..rng.usize(1..=most)).map(|_| one(rng)).collect()
}

fn text(rng: &mut Rng) -> String {
    several(rng, 4, |rng| match rng.usize(..400) {
        0 => "`".repeat([79, 80, 81, 254, 255, 256][rng.usize(..6)]),
        _ => tagstream::escape(PIECES[rng.usize(..PIECES.len())]).into(),
    })
}

fn inline(rng: &mut Rng, depth: usize, is_in_link: bool) -> String {
    several(rng, 3, |rng| match rng.usize(..if depth == 0 { 1 } else { 16 }) {
        0..8 => text(rng),
        8 => "<br>".into(),
        9 => format!("<img src=\"u{}u\" alt=\"{}\">", text(rng), text(rng)),
        10 => format!("<code>{}</code>", text(rng)),
        11 if !is_in_link => {
            let (href, title) = (text(rng), text(rng));
            format!("<a href=\"u{href}u\" title=\"t{title}\">{}</a>", inline(rng, depth - 1, true))
        }
        _ => {
            let name = ["em", "em", "strong", "strong", "del", "sup"][rng.usize(..6)];
            format!("<{name}>{}</{name}>", inline(rng, depth - 1, is_in_link))
        }
    })
}

pub fn blocks(rng: &mut Rng, depth: usize) -> String {
    several(rng, 2, |rng| match rng.usize(..if depth == 0 { 2 } else { 10 }) {
        0 => format!("<p>{}</p>", inline(rng, 3, false)),
        1 => format!("<div>{}</div>", inline(rng, 1, false)),
        2 => format!("<h2>{}</h2>", inline(rng, 1, false)),
        3 => "<hr>".into(),
        4 => format!("<pre><code>{}\n\t{}</code></pre>", text(rng), text(rng)),
        5 => format!("<table><tr><th>{}<tr><td>{}</table>", text(rng), inline(rng, 2, false)),
        6 => format!("<blockquote>{}</blockquote>", blocks(rng, depth - 1)),
        kind => {
            let items = several(rng, 2, |rng| format!("<li>{}</li>", blocks(rng, depth - 1)));
            let name = if kind == 7 { "ul" } else { "ol" };
            format!("<{name} start={}>{items}</{name}>", rng.usize(1..3))
        }
    })
}

/// A URL without its percent-encoding, which a renderer adds to.
fn decoded(url: &str) -> String {
    let pairs = url.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    url::form_urlencoded::parse(pairs.as_bytes()).map(|(name, _)| name).collect()
}

/// The blocks around a node in order, and its styles in any order.
fn surroundings(node: Node<'_>) -> (Vec<&str>, BTreeSet<String>) {
    let (mut blocks, mut styles) = (Vec::new(), BTreeSet::new());
    for element in node.ancestors().filter_map(|node| node.as_element()) {
        match element.name() {
            // GitHub has linked a bare URL. The pages' own links all have a title.
            "a" if element.attr("title").is_none() => {}
            "a" => {
                let href = decoded(&element.attr("href").unwrap());
                styles.insert(format!("{href} {:?}", element.attr("title")));
            }
            name @ ("code" | "del" | "em" | "strong" | "sup") => _ = styles.insert(name.into()),
            "div" | "p" | "tbody" | "thead" => {}
            name => blocks.push(name),
        }
    }
    (blocks, styles)
}

/// Each visible character, image and rule, with its surroundings.
pub fn appearance(html: &str) -> Vec<String> {
    let (document, mut seen) = (tree::parse(html).unwrap(), Vec::new());
    for node in document.root().descendants() {
        let things = match node.kind() {
            NodeKind::Text => {
                node.text().matches(|c: char| !c.is_whitespace()).map(String::from).collect()
            }
            NodeKind::Element(image) if node.is("img") => {
                let alt: String =
                    image.attr("alt").unwrap_or_default().split_whitespace().collect();
                vec![decoded(&image.attr("src").unwrap()), alt]
            }
            _ if node.is("hr") => vec!["hr".into()],
            _ => continue,
        };
        let surroundings = format!("{:?}", surroundings(node));
        seen.extend(things.iter().map(|thing| format!("{thing} {surroundings}")));
    }
    seen
}
