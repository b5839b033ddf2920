//! The peers' side of each job, at their fastest settings.

use std::cell::Cell;
use std::convert::Infallible;
use std::hint::black_box;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use lol_html::{HtmlRewriter, Settings, doc_comments, doc_text};

pub fn rewrite(settings: Settings<'_, '_>, html: &str, chunk_len: usize) {
    let mut rewriter = HtmlRewriter::new(settings.with_strict(false), |_: &[u8]| {});
    html.as_bytes().chunks(chunk_len).for_each(|chunk| rewriter.write(chunk).unwrap());
    rewriter.end().unwrap();
}

/// Its selectors are parsed once, so that snippets do not pay for that.
pub struct LolHtml {
    any: lol_html::Selector,
    link: lol_html::Selector,
}

impl LolHtml {
    pub fn new() -> Self {
        Self { any: "*".parse().unwrap(), link: "a[href]".parse().unwrap() }
    }

    pub fn tokens(&self, html: &str, chunk_len: usize) -> usize {
        let mut tags = 0;
        let on_element = lol_html::ElementContentHandlers::default().element(
            |element: &mut lol_html::html_content::Element<'_, '_>| {
                black_box(element);
                tags += 1;
                Ok(())
            },
        );
        let settings = Settings::new()
            .append_element_content_handler((std::borrow::Cow::Borrowed(&self.any), on_element))
            .append_document_content_handler(doc_text!(|text| {
                black_box(text);
                Ok(())
            }))
            .append_document_content_handler(doc_comments!(|comment| {
                black_box(comment);
                Ok(())
            }));
        rewrite(settings, html, chunk_len);
        tags
    }

    pub fn links(&self, html: &str) -> usize {
        let mut links = 0;
        let on_link = lol_html::ElementContentHandlers::default().element(
            |link: &mut lol_html::html_content::Element<'_, '_>| {
                links += usize::from(black_box(link.get_attribute("href")).is_some());
                Ok(())
            },
        );
        rewrite(
            Settings::new()
                .append_element_content_handler((std::borrow::Cow::Borrowed(&self.link), on_link)),
            html,
            usize::MAX,
        );
        links
    }
}

/// Counts start tags, or gives up where the page is too far from XML.
pub fn quick_xml(html: &str) -> Option<usize> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(html);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
        (false, true, true);
    config.trim_markup_names_in_closing_tags = false;
    let mut tags = 0;
    loop {
        let event = reader.read_event().ok()?;
        black_box(&event);
        match event {
            Event::Start(_) | Event::Empty(_) => tags += 1,
            Event::Eof => return Some(tags),
            _ => {}
        }
    }
}

pub fn memchr(html: &str) -> usize {
    memchr::memchr_iter(b'<', html.as_bytes()).map(black_box).fold(0, |count, _| count + 1)
}

/// Counts start tags and attributes.
pub fn html5gum(html: &str) -> usize {
    let mut count = 0;
    let mut emitter = CallbackEmitter::new(
        |event: CallbackEvent<'_>, _: html5gum::Span<()>| -> Option<Infallible> {
            count += usize::from(matches!(
                event,
                CallbackEvent::OpenStartTag { .. } | CallbackEvent::AttributeName { .. }
            ));
            black_box(&event);
            None
        },
    );
    emitter.naively_switch_states(true);
    let Ok(()) = html5gum::Tokenizer::new_with_emitter(html, emitter).finish();
    count
}

pub fn scraper(html: &str, count: bool) -> usize {
    let document = black_box(scraper::Html::parse_document(html));
    if count {
        document.tree.root().descendants().filter(|node| node.value().is_element()).count()
    } else {
        0
    }
}

pub fn astral_tl(html: &str, count: bool) -> usize {
    let dom = black_box(tl::parse(html, tl::ParserOptions::default()).unwrap());
    if count { dom.nodes().iter().filter_map(tl::Node::as_tag).count() } else { 0 }
}

/// Counts start tags and attributes, and switches state as a tree builder would.
struct Sink(Cell<usize>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let Token::TagToken(tag) = black_box(token) else { return TokenSinkResult::Continue };
        if tag.kind == TagKind::EndTag {
            return TokenSinkResult::Continue;
        }
        self.0.set(self.0.get() + 1 + tag.attrs.len());
        match &*tag.name {
            _ if tag.self_closing => TokenSinkResult::Continue,
            "script" => TokenSinkResult::RawData(RawKind::ScriptData),
            "style" | "iframe" | "xmp" | "noembed" | "noframes" => {
                TokenSinkResult::RawData(RawKind::Rawtext)
            }
            "title" | "textarea" => TokenSinkResult::RawData(RawKind::Rcdata),
            _ => TokenSinkResult::Continue,
        }
    }
}

pub fn html5ever(html: &str) -> usize {
    let (tokenizer, input) =
        (Tokenizer::new(Sink(Cell::new(0)), Default::default()), BufferQueue::default());
    input.push_back(html.into());
    let _ = tokenizer.feed(&input);
    tokenizer.end();
    tokenizer.sink.0.get()
}
