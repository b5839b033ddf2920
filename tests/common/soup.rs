//! Seeded tag soup.

use fastrand::Rng;

const NAMES: &str = "a b i em p div span br img h1 h2 ul li dd dt pre form button nobr table tr td \
    th tbody thead caption col colgroup select option optgroup input hr template head body html \
    frameset svg math mi g desc foreignObject annotation-xml script style title textarea xmp \
    iframe noembed noscript ruby rt object font section video blockquote A DIV SCRIPT x-y aÉ";
const ATTRIBUTES: &str = "href href src title id ID class onclick onerror style cite srcset \
    data-x aria-label type color encoding xlink:href action rel É = \"";
const VALUES: &[&str] = &[
    "x",
    "",
    " ",
    "a b",
    ">",
    "<",
    "'",
    "\"",
    "=",
    "/",
    "&amp;",
    "&copy=1",
    "\r\n",
    "\0",
    "é",
    "hidden",
    "text/html",
    "https://example.com/",
    "//example.com",
    "\\/example.com",
    "/path",
    "mailto:a@b",
    "javascript:go()",
    " JaVaScRiPt:go()",
    "java\tscript:go()",
    "java&#10;script:go()",
    "\x01javascript:go()",
    "javascript&colon;go()",
    "&#106;avascript:go()",
    "data:text/html,x",
    "vbscript:x",
    " 1x, ",
    " (",
    "),",
    "</noscript><img src=x onerror=go()>",
    "--><script>go()</script>",
];
const TEXT: &[&str] = &[
    "x",
    "word ",
    " ",
    "\n",
    "\r\n",
    "\r",
    "\t",
    "\0",
    "é",
    "日本",
    "😀",
    "\u{A0}",
    "\u{FEFF}",
    "&",
    "&amp",
    "&amp;",
    "&lt;",
    "&notit;",
    "&a-b.c;",
    "&#",
    "&#x",
    "&#65",
    "&#x41;",
    "&#0;",
    "&#1;",
    "&#10;",
    "&#13;",
    "&#128;",
    "&#xD800;",
    "&NotEqualTilde;",
    "a long run of text that spans more than one block of sixty-four bytes",
    "<",
    ">",
    "</",
    "</>",
    "/>",
    "=",
    "\"",
    "'",
    "=\"",
    "<!",
    "<!--",
    "-->",
    "--!>",
    "-",
    "<!-->",
    "<!-- c -->",
    "<?",
    "?>",
    "<?pi ",
    "<?xml ",
    "<![CDATA[",
    "]]>",
    "]",
    "<!DOCTYPE html>",
    "<!doctype x PUBLIC 'a'",
    "<3",
    "</3",
    "<script",
];

fn pick<'a>(rng: &mut Rng, from: &[&'a str]) -> &'a str {
    from[rng.usize(..from.len())]
}

fn attribute(rng: &mut Rng, out: &mut String) {
    let names: Vec<_> = ATTRIBUTES.split(' ').collect();
    out.extend([pick(rng, &[" ", " ", " ", " ", "", "\n", "/"]), pick(rng, &names)]);
    if rng.u8(..8) > 0 {
        let quote = pick(rng, &["\"", "\"", "\"", "'", ""]);
        out.extend([pick(rng, &["=", "=", "=", "=", " =", "= ", "=="]), quote]);
        (0..rng.usize(1..4)).for_each(|_| out.push_str(pick(rng, VALUES)));
        out.push_str(quote);
    }
}

/// Up to `pieces` tags and texts. Each soup has few names, so that end tags meet their start tags.
pub fn text(rng: &mut Rng, pieces: usize) -> String {
    let all: Vec<_> = NAMES.split(' ').collect();
    let names: Vec<_> = (0..6).map(|_| pick(rng, &all)).collect();
    let mut out = String::new();
    for _ in 0..rng.usize(1..=pieces) {
        match rng.u8(..10) {
            0..4 => {
                out.extend(["<", pick(rng, &names)]);
                (0..rng.usize(..5).saturating_sub(2)).for_each(|_| attribute(rng, &mut out));
                out.push_str(pick(rng, &[">", ">", ">", ">", ">", "/>", " >"]));
            }
            4..6 => {
                out.extend(["</", pick(rng, &names), pick(rng, &[">", ">", ">", ">", " x='>'>"])])
            }
            _ => out.push_str(pick(rng, TEXT)),
        }
    }
    out
}

/// Soup with some bytes overwritten by arbitrary ones, and perhaps cut short.
pub fn bytes(rng: &mut Rng, pieces: usize) -> Vec<u8> {
    let mut bytes = text(rng, pieces).into_bytes();
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..bytes.len());
        bytes[at] = rng.u8(..);
    }
    if rng.u8(..4) == 0 {
        bytes.truncate(rng.usize(..=bytes.len()));
    }
    bytes
}

/// `bytes` in chunks of uneven sizes, some of them empty.
pub fn split<'a>(rng: &mut Rng, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
    let most = [1, 3, 20, 200, 5000][rng.usize(..5)];
    let mut chunks = Vec::new();
    while !bytes.is_empty() {
        let (chunk, rest) = bytes.split_at(rng.usize(..=most.min(bytes.len())));
        chunks.push(chunk);
        bytes = rest;
    }
    chunks
}
