//! The serde form of tokens. Users keep it in snapshots, so it must never change.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use smallvec::SmallVec;

use super::{Dialect, OwnedToken, Token};

/// A struct with `type`, the fields of that kind, and `span`. [The manual](crate::manual::snapshots) lists them.
impl Serialize for Token<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whatwg = self.parts().1.dialect == Dialect::Whatwg;
        // Binary formats need lengths up front.
        let len = match self {
            Self::Decl(_) if is_whatwg => 5,
            Self::StartTag(_) => 3,
            Self::Pi(_) if is_whatwg => 3,
            Self::CharRef(_) => 2,
            Self::Data(data) if data.discarded().is_some() => 2,
            _ => 1,
        };
        let mut out = serializer.serialize_struct("Token", len + 2)?;
        out.serialize_field("type", self.kind_name())?;
        match self {
            Self::StartTag(tag) => {
                let mut pairs = SmallVec::<[_; 8]>::new();
                tag.attrs().for_each(|attr| pairs.push((attr.name(), attr.value())));
                out.serialize_field("name", &tag.name())?;
                out.serialize_field("attrs", &*pairs)?;
                out.serialize_field("self_closing", &tag.self_closing())?;
            }
            Self::EndTag(tag) => out.serialize_field("name", &tag.name())?,
            Self::Data(data) => {
                out.serialize_field("text", &data.text())?;
                if let Some(why) = data.discarded() {
                    out.serialize_field("discarded", &why.to_string())?;
                }
            }
            Self::Comment(comment) => out.serialize_field("text", &comment.text())?,
            Self::Decl(decl) => {
                out.serialize_field("text", &decl.text())?;
                if is_whatwg {
                    let doctype = decl.doctype();
                    out.serialize_field("name", &doctype.name())?;
                    out.serialize_field("public_id", &doctype.public_id())?;
                    out.serialize_field("system_id", &doctype.system_id())?;
                    out.serialize_field("force_quirks", &doctype.force_quirks())?;
                }
            }
            Self::Pi(pi) => {
                out.serialize_field("text", &pi.text())?;
                if is_whatwg {
                    out.serialize_field("target", &pi.target())?;
                    out.serialize_field("data", &pi.data())?;
                }
            }
            Self::CData(cdata) => out.serialize_field("text", &cdata.text())?,
            Self::CharRef(reference) => {
                out.serialize_field("name", reference.name())?;
                out.serialize_field("text", &reference.text())?;
            }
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
