//! Doctypes. The tokenizer only finds where one ends; its states run here, on request.

use std::borrow::Cow;

use super::syntax::{DOCTYPE_OPEN, skip_spaces};
use super::{Dialect, Lexeme};

/// A document type declaration: `<!DOCTYPE html>`.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::Decl(decl)) = tokenize("<!DOCTYPE HTML SYSTEM 'about:legacy-compat'>").next() else { panic!() };
/// let doctype = decl.doctype();
/// assert_eq!((doctype.name(), doctype.system_id()), (Some("html"), Some("about:legacy-compat")));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Decl<'a>(pub(crate) Lexeme<'a>);

impl<'a> Decl<'a> {
    /// Everything between `<!` and `>`, such as `DOCTYPE html`.
    pub fn text(&self) -> Cow<'a, str> {
        self.0.markup_text(2..self.0.len_before_bracket())
    }

    /// The declaration's parts, as the standard reads them.
    pub fn doctype(&self) -> Doctype<'a> {
        let mut doctype = Doctype::default();
        doctype.force_quirks = doctype.read(&self.0).is_none();
        doctype
    }
}

/// The parts of a doctype: `<!DOCTYPE name PUBLIC "public id" "system id">`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doctype<'a> {
    name: Option<Cow<'a, str>>,
    public_id: Option<Cow<'a, str>>,
    system_id: Option<Cow<'a, str>>,
    force_quirks: bool,
}

impl<'a> Doctype<'a> {
    /// The name in lower case, usually `html`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The public identifier, without its quotes.
    pub fn public_id(&self) -> Option<&str> {
        self.public_id.as_deref()
    }

    /// The system identifier, without its quotes.
    pub fn system_id(&self) -> Option<&str> {
        self.system_id.as_deref()
    }

    /// Whether the doctype is so malformed that it puts a document in quirks mode.
    pub fn force_quirks(&self) -> bool {
        self.force_quirks
    }

    /// Fills in the parts, and stops with `None` where the standard sets the force-quirks flag.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#doctype-state>
    fn read(&mut self, lexeme: &Lexeme<'a>) -> Option<()> {
        // In XHTML an internal subset may follow the first `>`, and is in none of the parts.
        let bytes = lexeme.bytes().split(|&byte| byte == b'>').next()?;
        let closed = (bytes.len() < lexeme.bytes().len()).then_some(());

        let start = skip_spaces(bytes, DOCTYPE_OPEN.len());
        bytes.get(start)?;
        let len = bytes[start..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        self.name = Some(Dialect::Whatwg.fold(&bytes[start..start + len]));

        let mut at = skip_spaces(bytes, start + len);
        if at == bytes.len() {
            return closed;
        }
        let keyword = bytes.get(at..at + 6)?;
        at = skip_spaces(bytes, at + 6);
        if keyword.eq_ignore_ascii_case(b"public") {
            at = identifier(lexeme, bytes, at, &mut self.public_id)?;
            if at == bytes.len() {
                return closed;
            }
        } else if !keyword.eq_ignore_ascii_case(b"system") {
            return None;
        }
        at = identifier(lexeme, bytes, at, &mut self.system_id)?;
        // Junk after the system identifier is a bogus doctype, but not a quirky one.
        if at == bytes.len() { closed } else { Some(()) }
    }
}

/// Reads the quoted identifier at `at`. If its quote closes, returns where the next part starts.
fn identifier<'a>(
    lexeme: &Lexeme<'a>,
    bytes: &[u8],
    at: usize,
    id: &mut Option<Cow<'a, str>>,
) -> Option<usize> {
    let quote = *bytes.get(at).filter(|byte| matches!(byte, b'"' | b'\''))?;
    let close = memchr::memchr(quote, &bytes[at + 1..]).map(|len| at + 1 + len);
    *id = Some(lexeme.markup_text(at + 1..close.unwrap_or(bytes.len())));
    Some(skip_spaces(bytes, close? + 1))
}
