//! Events as JSON in the form of the CPython oracle, from the iterator and from the push adapter.

use serde_json::{Value, json};
use tagstream::push::{Attr, Context, Handler, Parser};
use tagstream::{Options, OwnedToken, Position, Token};

/// Neighbouring text is one event. Every other event ends with its line and column.
#[derive(Default)]
pub struct Recorder(pub Vec<Value>);

impl Recorder {
    fn text(&mut self, text: &str) {
        match self.0.last_mut().filter(|last| last[0] == "data").map(|last| &mut last[1]) {
            Some(Value::String(so_far)) => so_far.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(json!(["data", text])),
        }
    }

    fn event(&mut self, kind: &str, value: &str, (line, column): (u64, u64)) {
        self.0.push(json!([kind, value, line, column]));
    }

    fn tag(&mut self, kind: &str, name: &str, attrs: &[Attr<'_>], (line, column): (u64, u64)) {
        self.0.push(json!([kind, name, attrs, line, column]));
    }
}

impl Handler for Recorder {
    fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {
        self.tag("start", tag, attrs, cx.getpos());
    }
    fn handle_startendtag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {
        self.tag("startend", tag, attrs, cx.getpos());
    }
    fn handle_endtag(&mut self, tag: &str, cx: &mut Context<'_>) {
        self.event("end", tag, cx.getpos());
    }
    fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
        self.text(data);
    }
    fn handle_entityref(&mut self, name: &str, cx: &mut Context<'_>) {
        self.event("entityref", name, cx.getpos());
    }
    fn handle_charref(&mut self, name: &str, cx: &mut Context<'_>) {
        self.event("charref", name, cx.getpos());
    }
    fn handle_comment(&mut self, data: &str, cx: &mut Context<'_>) {
        self.event("comment", data, cx.getpos());
    }
    fn handle_decl(&mut self, decl: &str, cx: &mut Context<'_>) {
        self.event("decl", decl, cx.getpos());
    }
    fn handle_pi(&mut self, data: &str, cx: &mut Context<'_>) {
        self.event("pi", data, cx.getpos());
    }
    fn unknown_decl(&mut self, data: &str, cx: &mut Context<'_>) {
        self.event("unknown_decl", data, cx.getpos());
    }
}

pub fn pushed<'a>(options: &Options, chunks: impl IntoIterator<Item = &'a [u8]>) -> Value {
    let mut parser = Parser::with_options(Recorder::default(), options.clone());
    chunks.into_iter().for_each(|chunk| parser.feed(chunk).unwrap());
    parser.close();
    parser.into_handler().0.into()
}

pub fn pulled(tokens: &[OwnedToken]) -> Value {
    let (mut events, mut position) = (Recorder::default(), Position::new());
    for token in tokens.iter().map(OwnedToken::as_token) {
        let at = (position.line(), position.column());
        position.advance(token.raw());
        match token {
            Token::StartTag(tag) => {
                let attrs: Vec<_> = tag.attrs().map(|attr| (attr.name(), attr.value())).collect();
                events.tag(
                    if tag.self_closing() { "startend" } else { "start" },
                    &tag.name(),
                    &attrs,
                    at,
                );
            }
            Token::EndTag(tag) => events.event("end", &tag.name(), at),
            Token::Data(data) => events.text(&data.text()),
            Token::Comment(comment) => events.event("comment", &comment.text(), at),
            Token::Decl(decl) => events.event("decl", &decl.text(), at),
            Token::Pi(pi) => events.event("pi", &pi.text(), at),
            Token::CData(cdata) => {
                events.event("unknown_decl", &format!("CDATA[{}", cdata.text()), at)
            }
            Token::CharRef(reference) => match reference.name().strip_prefix('#') {
                Some(number) => events.event("charref", number, at),
                None => events.event("entityref", reference.name(), at),
            },
        }
    }
    events.0.into()
}

/// Whether all four ways to run `case`, an object from the oracle, give its `events`.
pub fn agrees(case: &Value, events: &Value) -> bool {
    let input = case["input"].as_str().unwrap().as_bytes();
    let options = Options::new()
        .convert_charrefs(case["convert_charrefs"] != false)
        .scripting(case["scripting"] == true);
    pulled(&super::promises::whole(&options, input)) == *events
        && pulled(&super::promises::streamed(&options, input.chunks(1))) == *events
        && pushed(&options, [input]) == *events
        && pushed(&options, input.chunks(1)) == *events
}
