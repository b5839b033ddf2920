//! The callbacks, and which of them a token gets.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::context::Context;
use crate::token::Token;

/// An attribute's name and its value, which is `None` if the attribute is bare.
pub type Attr<'a> = (Cow<'a, str>, Option<Cow<'a, str>>);

/// The methods that a subclass of Python's `HTMLParser` overrides, with the same defaults.
///
/// ```
/// use tagstream::push::{Context, Handler, Parser};
///
/// struct Words(usize);
///
/// impl Handler for Words {
///     fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
///         self.0 += data.split_whitespace().count();
///     }
/// }
///
/// let mut parser = Parser::new(Words(0));
/// parser.feed("<p>Green tea</p><p>Milk")?;
/// parser.close();
/// assert_eq!(parser.handler().0, 3);
/// # Ok::<(), tagstream::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Handler {
    /// Any token, with nothing decoded yet. By default the token is [dispatched](dispatch) to one of the
    /// other methods. Override this to build attributes and text only where they are wanted.
    #[inline(always)]
    fn handle_token(&mut self, token: Token<'_>, cx: &mut Context<'_>) {
        dispatch(self, token, cx);
    }

    /// A start tag. Names are in lower case, and values are decoded.
    fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {}

    /// An end tag.
    fn handle_endtag(&mut self, tag: &str, cx: &mut Context<'_>) {}

    /// A tag such as `<br/>`. By default it is handled as a start tag and an end tag.
    fn handle_startendtag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {
        self.handle_starttag(tag, attrs, cx);
        if !cx.is_stopped() {
            self.handle_endtag(tag, cx);
        }
    }

    /// A run of text.
    fn handle_data(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// `amp` for `&amp;`, if `convert_charrefs` is off.
    fn handle_entityref(&mut self, name: &str, cx: &mut Context<'_>) {}

    /// `169` for `&#169;` and `xA9` for `&#xA9;`, if `convert_charrefs` is off.
    fn handle_charref(&mut self, name: &str, cx: &mut Context<'_>) {}

    /// The text between `<!--` and `-->`.
    fn handle_comment(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// A doctype, without `<!` and `>`.
    fn handle_decl(&mut self, decl: &str, cx: &mut Context<'_>) {}

    /// A processing instruction, without `<?` and `>`.
    fn handle_pi(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// `CDATA[text` for `<![CDATA[text]]>`.
    fn unknown_decl(&mut self, data: &str, cx: &mut Context<'_>) {}
}

/// Decodes `token`, and calls the method of `handler` that Python would.
///
/// ```
/// use tagstream::Token;
/// use tagstream::push::{self, Attr, Context, Handler, Parser};
///
/// struct Attributes(usize);
///
/// impl Handler for Attributes {
///     fn handle_token(&mut self, token: Token<'_>, cx: &mut Context<'_>) {
///         if matches!(token, Token::StartTag(tag) if tag.is("a")) {
///             push::dispatch(self, token, cx);
///         }
///     }
///
///     fn handle_starttag(&mut self, _: &str, attrs: &[Attr<'_>], _: &mut Context<'_>) {
///         self.0 += attrs.len();
///     }
/// }
///
/// let mut parser = Parser::new(Attributes(0));
/// parser.feed("<p id=a><a href=/ rel=up>")?;
/// assert_eq!(parser.handler().0, 2);
/// # Ok::<(), tagstream::Error>(())
/// ```
// Inlining this and the attribute iterator saves 5%.
#[inline(always)]
pub fn dispatch(handler: &mut (impl Handler + ?Sized), token: Token<'_>, cx: &mut Context<'_>) {
    match token {
        Token::StartTag(tag) => {
            let mut attrs = SmallVec::<[Attr<'_>; 16]>::new();
            for attr in tag.attrs() {
                attrs.push((attr.name(), attr.value()));
            }
            // In the WHATWG dialect `<script/>` opens a script, whose end tag is still to come.
            if !cx.opens_text && tag.self_closing() {
                handler.handle_startendtag(&tag.name(), &attrs, cx);
            } else {
                handler.handle_starttag(&tag.name(), &attrs, cx);
            }
        }
        Token::EndTag(tag) => handler.handle_endtag(&tag.name(), cx),
        Token::Data(data) if data.discarded().is_some() => {}
        Token::Data(data) => handler.handle_data(&data.text(), cx),
        Token::Comment(comment) => handler.handle_comment(&comment.text(), cx),
        Token::Decl(decl) => handler.handle_decl(&decl.text(), cx),
        Token::Pi(pi) => handler.handle_pi(&pi.text(), cx),
        Token::CData(cdata) => handler.unknown_decl(&format!("CDATA[{}", cdata.text()), cx),
        Token::CharRef(reference) => match reference.name().strip_prefix('#') {
            Some(number) => handler.handle_charref(number, cx),
            None => handler.handle_entityref(reference.name(), cx),
        },
    }
}
