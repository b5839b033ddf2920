//! The serde form of tokens. Users keep it in snapshots, so it must never change.

use std::borrow::Cow;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use smallvec::{SmallVec, smallvec};

use super::{Dialect, OwnedToken, StartTag, Token};

/// A struct with `type`, the fields of that kind, and `span`. [The manual](crate::manual::snapshots) lists them.
impl Serialize for Token<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = fields(self);
        let mut out = serializer.serialize_struct("Token", fields.len() + 2)?;
        out.serialize_field("type", self.kind_name())?;
        for (name, value) in &fields {
            out.serialize_field(name, value)?;
        }
        out.serialize_field("span", &[self.span().start, self.span().end])?;
        out.end()
    }
}

/// The same form as [`Token`].
impl Serialize for OwnedToken {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_token().serialize(serializer)
    }
}

enum Field<'a> {
    Text(Cow<'a, str>),
    Optional(Option<String>),
    Flag(bool),
    Attributes(StartTag<'a>),
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Optional(text) => text.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            // Collected first, because binary formats need the length up front.
            Self::Attributes(tag) => {
                let pairs: Vec<_> = tag.attrs().map(|attr| (attr.name(), attr.value())).collect();
                pairs.serialize(serializer)
            }
        }
    }
}

fn fields<'a>(token: &Token<'a>) -> SmallVec<[(&'static str, Field<'a>); 5]> {
    use Field::{Attributes, Flag, Optional, Text};
    let whatwg = token.parts().1.dialect == Dialect::Whatwg;
    match *token {
        Token::StartTag(tag) => smallvec![
            ("name", Text(tag.name())),
            ("attrs", Attributes(tag)),
            ("self_closing", Flag(tag.self_closing())),
        ],
        Token::EndTag(tag) => smallvec![("name", Text(tag.name()))],
        Token::Data(data) => match data.discarded() {
            Some(why) => {
                smallvec![("text", Text(data.text())), ("discarded", Text(why.to_string().into()))]
            }
            None => smallvec![("text", Text(data.text()))],
        },
        Token::Comment(comment) => smallvec![("text", Text(comment.text()))],
        Token::Decl(decl) if whatwg => {
            let doctype = decl.doctype();
            smallvec![
                ("text", Text(decl.text())),
                ("name", Optional(doctype.name().map(String::from))),
                ("public_id", Optional(doctype.public_id().map(String::from))),
                ("system_id", Optional(doctype.system_id().map(String::from))),
                ("force_quirks", Flag(doctype.force_quirks())),
            ]
        }
        Token::Decl(decl) => smallvec![("text", Text(decl.text()))],
        Token::Pi(pi) if whatwg => {
            smallvec![
                ("text", Text(pi.text())),
                ("target", Text(pi.target())),
                ("data", Text(pi.data()))
            ]
        }
        Token::Pi(pi) => smallvec![("text", Text(pi.text()))],
        Token::CData(cdata) => smallvec![("text", Text(cdata.text()))],
        Token::CharRef(reference) => {
            smallvec![("name", Text(reference.name().into())), ("text", Text(reference.text()))]
        }
    }
}
