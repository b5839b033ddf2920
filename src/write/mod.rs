//! Writing tokens back as HTML, for a filter that keeps, drops, changes and makes them.
//!
//! ```
//! use tagstream::write::{Tag, TokenWriter};
//! use tagstream::{Dialect, Options, Token};
//!
//! let options = Options::new().dialect(Dialect::Whatwg);
//! let mut writer = TokenWriter::new(&options);
//! for token in options.tokenize("<P>Tea<!-- hot --> <a href=/menu>&amp; more</a>") {
//!     match token {
//!         Token::Comment(_) => writer.text(" <3")?,
//!         Token::StartTag(tag) if tag.is("a") => writer.start_tag(Tag::from(tag).add_class("nav"))?,
//!         _ => writer.token(token)?,
//!     }
//! }
//! assert_eq!(writer.take_output(), r#"<P>Tea &lt;3 <a href="/menu" class="nav">&amp; more</a>"#);
//! # Ok::<(), tagstream::write::EditError>(())
//! ```

mod tag;

use std::borrow::Cow;
use std::{fmt, mem};

pub use tag::Tag;

use crate::construct::{QuirksMode, Settings};
pub use crate::edit::error::EditError;
use crate::edit::{Context, check_element_name};
use crate::names::{Name, Namespace};
use crate::serialize::{Style, Writer};
use crate::token::{Discarded, Form, Token};
use crate::tokenizer::{Options, State, Tokenizer};

/// Writes tokens, tags and text, so that a tokenizer reads each back as the same thing.
///
/// A token keeps its spelling where the spelling still means the same. Text stays text: if a filter drops
/// the tags of a `script` or a `title`, their content is escaped. The writer does not balance tags.
///
/// A call fails if its argument cannot stand in that place, such as a tag inside a `script`. The call then
/// writes nothing, and every later call fails in the same way.
pub struct TokenWriter {
    out: String,
    /// Reads the output back. It knows the state there, and holds any text that more text could
    /// turn into markup, such as a last `<`.
    reader: Tokenizer,
    options: Options,
    /// The last start tag, which is the element that holds the text in any state but `Data`.
    element: Name,
    is_in_noscript: bool,
    /// If the output ends in the source of a text token, where that token ends in its input.
    text_end: Option<u64>,
    error: Option<EditError>,
}

impl TokenWriter {
    /// A writer for tokens that were read with `options`. The output is to be read with the same options,
    /// so choose [`Dialect::Whatwg`](crate::Dialect::Whatwg) if it is for a browser.
    pub fn new(options: &Options) -> Self {
        let reading = options.clone().self_steering(true).eager_text(true).max_held(usize::MAX);
        Self {
            out: String::new(),
            reader: Tokenizer::with_options(reading),
            options: options.clone(),
            element: Name::NONE,
            is_in_noscript: false,
            text_end: None,
            error: None,
        }
    }

    /// Writes a token. If the end of the input cut the token off, a comment or the like is closed and a
    /// tag is left out, so that neither swallows what follows.
    ///
    /// # Errors
    ///
    /// As for [`start_tag`](Self::start_tag) if `token` is markup, and for [`text`](Self::text) if it is text.
    pub fn token(&mut self, token: Token<'_>) -> Result<(), EditError> {
        let state = self.state();
        match token {
            Token::Data(data) => match (data.0.form, state) {
                (Form::Discarded, State::Data)
                    if data.discarded() == Some(Discarded::EmptyEndTag) =>
                {
                    self.markup("</>")
                }
                (Form::DataState, State::Data) if !data.raw().ends_with(b"</") => {
                    self.source_text(token)
                }
                (Form::Rcdata, State::Rcdata) => self.source_text(token),
                (Form::RawText, _) if self.is_in_raw_text() => self.source_text(token),
                _ => self.text(&data.text()),
            },
            Token::CharRef(reference) if self.is_in_raw_text() => self.text(&reference.text()),
            Token::CharRef(_) => self.source_text(token),
            Token::CData(section) if state != State::Data || !self.reader.allows_cdata() => {
                self.text(&section.text())
            }
            Token::CData(section) if section.0.form == Form::OpenCdata => {
                self.text(&section.text())
            }
            _ => self.markup(&token.source()),
        }
    }

    /// Writes each token of `html`, which the caller trusts.
    ///
    /// # Errors
    ///
    /// As for [`token`](Self::token).
    pub fn html(&mut self, html: &str) -> Result<(), EditError> {
        let options = self.options.clone().initial_state(State::Data);
        self.text_end = None;
        let result = options.tokenize(html).try_for_each(|token| self.token(token));
        self.text_end = None;
        result
    }

    /// Writes a start tag that has been made or changed.
    ///
    /// # Errors
    ///
    /// Fails if the tag was given a name that is not valid, or inside an element that holds only text.
    pub fn start_tag(&mut self, tag: &Tag<'_>) -> Result<(), EditError> {
        let html = tag.to_html().map_err(|error| self.fail(error))?;
        self.markup(&html)
    }

    /// Writes an end tag.
    ///
    /// # Errors
    ///
    /// Fails if `name` is not valid, or inside an element that holds only text and has another name.
    pub fn end_tag(&mut self, name: &str) -> Result<(), EditError> {
        check_element_name(name).map_err(|error| self.fail(error))?;
        self.markup(&format!("</{name}>"))
    }

    /// Writes `text`, escaped. In an element such as `script`, nothing can be escaped.
    ///
    /// # Errors
    ///
    /// Fails if the text would move the end of such an element.
    pub fn text(&mut self, text: &str) -> Result<(), EditError> {
        if self.is_in_raw_text() {
            self.context().check_raw_text(text).map_err(|error| self.fail(error))?;
            return self.spelled_text(text, false);
        }
        let mut writer = Writer::new(Style::Lossless, String::new());
        writer.text(text);
        self.spelled_text(&writer.out, false)
    }

    /// Writes a comment.
    ///
    /// # Errors
    ///
    /// Fails if `text` would end the comment early, or inside an element that holds only text.
    pub fn comment(&mut self, text: &str) -> Result<(), EditError> {
        self.context().check_comment(text).map_err(|error| self.fail(error))?;
        self.markup(&format!("<!--{text}-->"))
    }

    /// The HTML that has been written since the last call.
    pub fn take_output(&mut self) -> String {
        mem::take(&mut self.out)
    }

    fn source_text(&mut self, token: Token<'_>) -> Result<(), EditError> {
        self.spelled_text(&token.source(), self.text_end == Some(token.span().start))?;
        self.text_end = Some(token.span().end);
        Ok(())
    }

    /// Writes text that is escaped as far as it needs to be, but for what it `follows` in its source.
    fn spelled_text(&mut self, html: &str, follows: bool) -> Result<(), EditError> {
        let may_join = !follows && !self.reader.held().is_empty() && !self.is_in_raw_text();
        let html: Cow<'_, str> = match html.as_bytes().first() {
            None => return self.check(),
            // Otherwise `<` and `b>` would make a tag, and `&l` and `t;` a reference.
            Some(&first) if may_join && first.is_ascii() && !b"&\r\0".contains(&first) => {
                format!("&#{first};{}", &html[1..]).into()
            }
            Some(_) => html.into(),
        };
        self.read_back(&html)?;
        if !self.reader.tokens().all(|token| matches!(token, Token::Data(_) | Token::CharRef(_))) {
            return Err(self.fail(EditError::text_ends(self.element)));
        }
        self.out += &html;
        Ok(())
    }

    /// Writes the source of one token that is not text.
    fn markup(&mut self, html: &str) -> Result<(), EditError> {
        let (is_in_text, start) = (self.state() != State::Data, self.reader.excerpt().end());
        self.read_back(html)?;
        let last = self.reader.tokens().last().filter(|token| token.span().start == start);
        let mut closer = "";
        match last {
            Some(Token::EndTag(tag)) => self.is_in_noscript &= !tag.is("noscript"),
            _ if is_in_text => return Err(self.fail(EditError::cannot_hold(self.element))),
            Some(Token::StartTag(tag)) => {
                self.element = tag.known_name().unwrap_or(Name::NONE);
                self.is_in_noscript |= self.element == Name::NOSCRIPT;
            }
            Some(_) => {}
            // The end of its input cut it off.
            None => {
                let closers = [("<!--", "-->"), ("<![CDATA[", "]]>")];
                closer = closers.iter().find(|it| html.starts_with(it.0)).map_or(">", |it| it.1);
                self.read_back(closer)?;
                self.reader.tokens().for_each(drop);
            }
        }
        self.out.extend([html, closer]);
        Ok(())
    }

    fn read_back(&mut self, html: &str) -> Result<(), EditError> {
        self.check()?;
        self.text_end = None;
        self.reader.feed(html).map_err(|_| EditError::TooLarge)
    }

    fn check(&self) -> Result<(), EditError> {
        self.error.clone().map_or(Ok(()), Err)
    }

    fn fail(&mut self, error: EditError) -> EditError {
        self.error.get_or_insert(error).clone()
    }

    fn state(&self) -> State {
        self.reader.standing().1
    }

    fn is_in_raw_text(&self) -> bool {
        !matches!(self.state(), State::Data | State::Rcdata)
    }

    /// Where the output stands, for the rules of `edit`.
    fn context(&self) -> Context {
        let element = if self.is_in_raw_text() { self.element } else { Name::BODY };
        let top = Context::top(&Settings::new(), QuirksMode::NoQuirks);
        Context { is_in_noscript: self.is_in_noscript, ..top.named(Namespace::Html, element) }
    }
}

impl fmt::Debug for TokenWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TokenWriter").field("state", &self.state()).finish_non_exhaustive()
    }
}
