//! Our side of each job. Each returns a count of its work, for comparison with the peer's.

use std::cell::RefCell;
use std::hint::black_box;

use tagstream::io::Reader;
use tagstream::push::{Attr, Context, Handler, Parser};
use tagstream::sanitize::Plan;
use tagstream::tree::{self, Event};
use tagstream::{Dialect, Input, Options, Token, Tokenizer, encoding};

/// Counts start tags.
pub fn tokens(options: &Options, html: &str) -> usize {
    visit(options.tokenize(html))
}

#[inline(always)]
fn visit<'a>(tokens: impl Iterator<Item = Token<'a>>) -> usize {
    let mut tags = 0;
    for token in tokens {
        black_box(&token);
        tags += usize::from(matches!(token, Token::StartTag(_)));
    }
    tags
}

/// Counts start tags. The tokenizer and its buffer are new for each page.
pub fn streamed(options: &Options, html: &str, chunk_len: usize) -> usize {
    let mut tokenizer = Tokenizer::with_options(options.clone());
    let mut tags = 0;
    for chunk in html.as_bytes().chunks(chunk_len) {
        tokenizer.feed(chunk).unwrap();
        tags += visit(tokenizer.tokens());
    }
    tokenizer.close();
    tags + visit(tokenizer.tokens())
}

fn whatwg() -> Options {
    Options::new().dialect(Dialect::Whatwg)
}

/// Counts start tags and attributes.
pub fn decoded(html: &(impl Input + ?Sized)) -> usize {
    decode(whatwg().tokenize(html))
}

/// The pages in memory are UTF-8 whatever they declare, so the reader is told so, as by a server.
fn reader(html: &str) -> Reader<&[u8]> {
    Reader::with_options(html.as_bytes(), whatwg(), encoding::Options::new().transport("utf-8"))
}

pub fn decoded_by_reader(html: &str) -> usize {
    decode_all(&mut reader(html))
}

pub fn decoded_by_reused_reader() -> impl Fn(&'static str, bool) -> usize {
    let reader = RefCell::new(reader(""));
    move |html, _| {
        let reader = &mut *reader.borrow_mut();
        reader.reset(html.as_bytes());
        decode_all(reader)
    }
}

fn decode_all(reader: &mut Reader<&[u8]>) -> usize {
    let mut count = 0;
    while let Some(tokens) = reader.next_chunk().unwrap() {
        count += decode(tokens);
    }
    count
}

#[inline(always)]
pub fn decode<'a>(tokens: impl Iterator<Item = Token<'a>>) -> usize {
    let mut count = 0;
    for token in tokens {
        let text = match token {
            Token::StartTag(tag) => {
                for attr in tag.attrs() {
                    black_box(&attr.name());
                    black_box(&attr.value());
                    count += 1;
                }
                count += 1;
                tag.name()
            }
            Token::EndTag(tag) => tag.name(),
            Token::Data(data) => data.text(),
            Token::Comment(comment) => comment.text(),
            Token::Decl(decl) => decl.text(),
            Token::Pi(pi) => pi.text(),
            Token::CData(cdata) => cdata.text(),
            Token::CharRef(reference) => reference.text(),
        };
        black_box(&text);
    }
    count
}

/// Counts start tags and attributes.
struct Counter(usize);

impl Handler for Counter {
    fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], _: &mut Context<'_>) {
        black_box((tag, attrs));
        self.0 += 1 + attrs.len();
    }

    fn handle_endtag(&mut self, tag: &str, _: &mut Context<'_>) {
        black_box(tag);
    }

    fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
        black_box(data);
    }

    fn handle_comment(&mut self, data: &str, _: &mut Context<'_>) {
        black_box(data);
    }
}

pub fn pushed(html: &str, chunk_len: usize) -> usize {
    let mut parser = Parser::with_options(Counter(0), whatwg());
    html.as_bytes().chunks(chunk_len).for_each(|chunk| parser.feed(chunk).unwrap());
    parser.close();
    parser.handler().0
}

/// Counts links.
pub fn links(html: &str) -> usize {
    let mut links = 0;
    for token in whatwg().scripting(true).tokenize(html) {
        if let Token::StartTag(tag) = token
            && tag.is("a")
        {
            links += usize::from(black_box(tag.attr("href")).is_some());
        }
    }
    links
}

/// Parses and drops a tree, with scripting on like scraper. Counts elements only if asked to.
pub fn tree(html: &str, count: bool) -> usize {
    let document = black_box(tree::Options::new().scripting(true).parse(html).unwrap());
    if count {
        document.root().descendants().filter_map(|node| node.as_element()).count()
    } else {
        0
    }
}

/// The simplest two-pass cleaner: parse everything, then write the tags that a list allows. It
/// judges no URLs and mends no nesting, so it does less than the fused run.
pub fn parse_then_filter(html: &str, allowed: &std::collections::HashSet<&str>) -> String {
    let document = tree::parse_fragment(html, "div").unwrap();
    let (mut out, mut dropped) = (String::with_capacity(html.len() / 2), 0);
    let is_dropped = |name| matches!(name, "script" | "style" | "template" | "svg" | "math");
    for event in document.events() {
        match event {
            Event::StartElement(element) if is_dropped(element.name()) => dropped += 1,
            Event::EndElement(element) if is_dropped(element.name()) => dropped -= 1,
            _ if dropped > 0 => {}
            Event::StartElement(element) if allowed.contains(element.name()) => {
                out.extend(["<", element.name()]);
                for attr in element
                    .attrs()
                    .filter(|attr| matches!(attr.name(), "href" | "src" | "alt" | "title" | "lang"))
                {
                    out.extend([" ", attr.name(), "=\"", &tagstream::escape(attr.value()), "\""]);
                }
                out.push('>');
            }
            Event::EndElement(element) if allowed.contains(element.name()) => {
                out.extend(["</", element.name(), ">"])
            }
            Event::Characters(text) => tagstream::escape_text_into(&text, &mut out),
            _ => {}
        }
    }
    out
}

pub fn custom_plan() -> Plan {
    let policy =
        tagstream::sanitize::Policy::new().allow_tags(["section", "main", "video", "x-card"]);
    policy
        .allow_tag_attributes("video", ["src", "poster"])
        .allow_attribute_prefixes(["aria-"])
        .build()
        .unwrap()
}
