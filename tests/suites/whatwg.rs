//! The WHATWG dialect against the html5lib tokenizer suite, and against our tree builder.

use serde_json::{Map, Value, json};
use tagstream::tree::{self, Namespace, NodeKind};
use tagstream::{Dialect, Options, OwnedToken, State, Token};

use crate::common::promises;
use crate::data::{self, Superseded, Tally};

/// Undoes the suite's second round of `\uXXXX` escapes. `None` if one is a lone surrogate.
fn unescape(value: &Value) -> Option<Value> {
    Some(match value {
        Value::String(text) => {
            let mut parts = text.split("\\u");
            let mut units: Vec<u16> = parts.next()?.encode_utf16().collect();
            for part in parts {
                units.push(u16::from_str_radix(&part[..4], 16).unwrap());
                units.extend(part[4..].encode_utf16());
            }
            String::from_utf16(&units).ok()?.into()
        }
        Value::Array(items) => items.iter().map(unescape).collect::<Option<_>>()?,
        other => other.clone(),
    })
}

fn in_suite_form(tokens: &[OwnedToken]) -> Value {
    let mut out: Vec<Value> = Vec::new();
    for token in tokens.iter().map(OwnedToken::as_token) {
        let mut next = match token {
            Token::StartTag(tag) => {
                let attrs: Map<_, _> = tag
                    .attrs()
                    .map(|attr| (attr.name().into(), attr.value().unwrap_or_default().into()))
                    .collect();
                assert_eq!(attrs.len(), tag.attrs().count());
                if tag.self_closing() {
                    json!(["StartTag", tag.name(), attrs, true])
                } else {
                    json!(["StartTag", tag.name(), attrs])
                }
            }
            Token::EndTag(tag) => json!(["EndTag", tag.name()]),
            Token::Comment(comment) => json!(["Comment", comment.text()]),
            Token::Pi(pi) => json!(["ProcessingInstruction", pi.target(), pi.data()]),
            Token::Decl(decl) => {
                let doctype = decl.doctype();
                json!([
                    "DOCTYPE",
                    doctype.name(),
                    doctype.public_id(),
                    doctype.system_id(),
                    !doctype.force_quirks()
                ])
            }
            Token::Data(data) => json!(["Character", data.text()]),
            Token::CData(cdata) => json!(["Character", cdata.text()]),
            Token::CharRef(reference) => json!(["Character", reference.text()]),
        };
        if let Some(last) = out.pop_if(|last| last[0] == "Character" && next[0] == "Character") {
            next[1] = [&last[1], &next[1]].map(|text| text.as_str().unwrap()).concat().into();
        }
        if next != json!(["Character", ""]) {
            out.push(next);
        }
    }
    out.into()
}

pub fn state(name: &Value) -> State {
    match name.as_str().unwrap() {
        "Data state" => State::Data,
        "PLAINTEXT state" => State::Plaintext,
        "RCDATA state" => State::Rcdata,
        "RAWTEXT state" => State::RawText,
        "Script data state" => State::ScriptData,
        "CDATA section state" => State::CdataSection,
        other => panic!("{other}"),
    }
}

fn passes(case: &Value, input: &[u8], expected: &Value) -> bool {
    let states = case["initialStates"]
        .as_array()
        .map_or(vec![State::Data], |names| names.iter().map(state).collect());
    states.into_iter().all(|state| {
        let options = Options::new()
            .dialect(Dialect::Whatwg)
            .self_steering(false)
            .initial_state(state)
            .last_start_tag(case["lastStartTag"].as_str().unwrap_or_default());
        [options.clone(), options.clone().convert_charrefs(false), options.eager_text(true)]
            .iter()
            .all(|options| {
                in_suite_form(&promises::whole(options, input)) == *expected
                    && in_suite_form(&promises::streamed(options, input.chunks(1))) == *expected
            })
    })
}

#[test]
#[ignore = "needs the suites"]
fn html5lib_tokenizer() {
    let superseded = Superseded::read();
    let (mut tally, mut outdated, mut lone_surrogates) = (Tally::default(), 0, 0);
    for (file, bytes) in data::files("suites/html5lib/tokenizer", "test") {
        let suite: Value = serde_json::from_slice(&bytes).unwrap();
        for case in suite["tests"].as_array().unwrap() {
            let Some(current) = superseded.current(&file, case) else {
                outdated += 1;
                continue;
            };
            let pair = json!([case["input"], current["output"]]);
            let Some(pair) =
                (if case["doubleEscaped"] == true { unescape(&pair) } else { Some(pair) })
            else {
                lone_surrogates += 1;
                continue;
            };
            tally.record(
                passes(case, pair[0].as_str().unwrap().as_bytes(), &pair[1]),
                case.to_string(),
            );
        }
    }
    println!("skipped, since they predate processing instructions: {outdated}");
    println!("skipped, since UTF-8 cannot hold a lone surrogate: {lone_surrogates}");
    tally.require_all("html5lib tokenizer");
}

/// The tokens of a tokenizer that is steered by hand, as the finished tree says that our tree
/// builder steered it: by the namespace of the element that each start tag made.
fn steered_by_tree(html: &str, scripting: bool) -> Vec<OwnedToken> {
    let document = tree::Options::new().scripting(scripting).parse(html).unwrap();
    let nodes =
        || document.root().descendants().filter_map(|node| Some((node.span()?.start, node)));
    let at: std::collections::HashMap<_, _> = nodes().collect();
    let mut tokenizer = Options::new().dialect(Dialect::Whatwg).self_steering(false).tokenize(html);
    let mut tokens = Vec::new();
    while let Some(token) = tokenizer.next() {
        tokens.push(token.into_owned());
        let element = at.get(&(token.span().start as usize)).and_then(|node| node.as_element());
        match element
            .filter(|element| element.namespace() == Namespace::Html)
            .map(|element| element.name())
        {
            Some("title" | "textarea") => tokenizer.set_state(State::Rcdata),
            Some("style" | "xmp" | "iframe" | "noembed" | "noframes") => {
                tokenizer.set_state(State::RawText)
            }
            Some("noscript") if scripting => tokenizer.set_state(State::RawText),
            Some("script") => tokenizer.set_state(State::ScriptData),
            Some("plaintext") => tokenizer.set_state(State::Plaintext),
            _ => {}
        }
        // Where the tree builder allowed no section, `<![CDATA[` left a comment.
        let next = at.get(&(token.span().end as usize)).map(|node| node.kind());
        tokenizer.set_allow_cdata(!matches!(next, Some(NodeKind::Comment(_))));
    }
    tokens
}

#[test]
#[ignore = "needs the suites"]
fn self_steering_agrees_with_the_tree_builder() {
    let reports = if data::lacks("suites/reports") { Vec::new() } else { data::reports("tokens") };
    let reports = reports
        .into_iter()
        .map(|case| (case["id"].to_string(), case["input"].as_str().unwrap().to_owned()));
    let mut tally = Tally::default();
    for (name, html) in data::pages().into_iter().chain(reports) {
        let agrees = |scripting| {
            let options = Options::new().dialect(Dialect::Whatwg).scripting(scripting);
            promises::whole(&options, html.as_bytes()) == steered_by_tree(&html, scripting)
        };
        tally.record(agrees(false) && agrees(true), name);
    }
    tally.require_all("self-steering");
}
