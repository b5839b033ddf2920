//! The push adapter's handler, which calls the Python object's.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use tagstream::push::{self, Context, Handler};
use tagstream::{EndTag, StartTag, Token};

use super::Run;
use super::overrides::{Method, Overrides};
use crate::recent::{Spans, Strings};
use crate::text::Text;

pub struct Calls<'a, 'py> {
    run: &'a Run,
    parser: &'a Bound<'py, PyAny>,
    /// The parser's `__dict__`.
    attributes: Bound<'py, PyDict>,
    defaults: &'a Bound<'py, PyDict>,
    overrides: Overrides<'py>,
    strings: Strings<'a, 'py>,
    /// An attribute's name and value.
    pairs: Spans<'a, Bound<'py, PyTuple>>,
    /// A tag's pairs, until their number is known.
    attrs: Vec<Bound<'py, PyTuple>>,
    is_in_cdata_mode: bool,
    error: Option<PyErr>,
}

impl<'a, 'py> Calls<'a, 'py> {
    pub fn new(
        run: &'a Run,
        parser: &'a Bound<'py, PyAny>,
        defaults: &'a Bound<'py, PyDict>,
    ) -> PyResult<Self> {
        let attributes = parser.getattr(intern!(parser.py(), "__dict__"))?.cast_into()?;
        Ok(Self {
            run,
            parser,
            overrides: Overrides::of(parser, &attributes, defaults)?,
            attributes,
            defaults,
            strings: Strings::new(parser.py(), &run.buffer),
            pairs: Spans::new(&run.buffer),
            attrs: Vec::new(),
            is_in_cdata_mode: false,
            error: None,
        })
    }

    /// Makes the tokenizer read on as the parser's attributes say.
    pub fn steer(&mut self, cx: &mut Context<'_>) -> PyResult<()> {
        let (parser, py) = (self.parser, self.parser.py());
        self.run.is_steered.store(false, Relaxed);
        let element: Option<Text> = parser.getattr(intern!(py, "cdata_elem"))?.extract()?;
        match &element {
            Some(name) => {
                cx.set_cdata_mode(name, parser.getattr(intern!(py, "_escapable"))?.is_truthy()?);
            }
            None if self.is_in_cdata_mode => cx.clear_cdata_mode(),
            None => {}
        }
        self.is_in_cdata_mode = element.is_some();
        cx.set_support_cdata(parser.getattr(intern!(py, "_support_cdata"))?.is_truthy()?);
        Ok(())
    }

    /// Fails with the exception that a handler raised, if any did.
    pub fn finish(self) -> PyResult<()> {
        self.error.map_or(Ok(()), Err)
    }

    fn start_tag(&mut self, tag: StartTag<'_>, cx: &mut Context<'_>) -> PyResult<()> {
        self.run.start_tag[0].store(tag.span().start as usize, Relaxed);
        self.run.start_tag[1].store(tag.span().end as usize, Relaxed);
        self.run.has_new_tag.store(true, Relaxed);

        let (name, is_empty) = (tag.name(), tag.self_closing());
        let method = match is_empty && self.overrides.has(Method::StartEndTag) {
            true => Method::StartEndTag,
            false => Method::StartTag,
        };
        if self.overrides.has(method) {
            let arguments = (self.strings.get(&name)?, self.attrs(tag)?);
            self.call(method, arguments, cx)?;
        }
        match method {
            Method::StartTag if is_empty && self.overrides.has(Method::EndTag) => {
                self.call_with_text(Method::EndTag, &name, cx);
            }
            _ if !is_empty && self.overrides.may_hold_text(&name) => {
                self.call_with_text(Method::EnterElement, &name, cx);
            }
            _ => {}
        }
        Ok(())
    }

    fn attrs(&mut self, tag: StartTag<'_>) -> PyResult<Bound<'py, PyList>> {
        let (py, strings) = (self.parser.py(), &mut self.strings);
        for attr in tag.attrs() {
            let mut make = || {
                let value = attr.value().map(|value| strings.get(&value)).transpose()?;
                (strings.get(&attr.name())?, value).into_pyobject(py)
            };
            // A long attribute is seldom repeated, and would only push out another.
            let is_short = attr.raw().len() <= 48;
            self.attrs.push(if is_short {
                self.pairs.get(attr.span(), make)?.clone()
            } else {
                make()?
            });
        }
        PyList::new(py, self.attrs.drain(..))
    }

    fn end_tag(&mut self, tag: EndTag<'_>, cx: &mut Context<'_>) -> PyResult<()> {
        if self.overrides.has(Method::EndTag) {
            self.call_with_text(Method::EndTag, &tag.name(), cx);
        }
        // The tokenizer has left that mode by itself. Telling it so would throw away its next tokens.
        if mem::take(&mut self.is_in_cdata_mode) && self.error.is_none() {
            self.call(Method::ClearCdataMode, (), cx)?;
        }
        Ok(())
    }

    fn call_with_text(&mut self, method: Method, text: &str, cx: &mut Context<'_>) {
        let result = self.strings.get(text).and_then(|text| self.call(method, (text,), cx));
        self.keep(result, cx);
    }

    /// Calls a method of the parser, and takes note of what that has changed.
    #[inline]
    fn call(
        &mut self,
        method: Method,
        arguments: impl PyCallArgs<'py>,
        cx: &mut Context<'_>,
    ) -> PyResult<()> {
        if self.run.is_stopped.load(Relaxed) {
            cx.stop();
            return Ok(());
        }
        self.overrides.call(self.parser, method, arguments)?;
        if self.overrides.are_stale(self.parser, &self.attributes) {
            self.overrides = Overrides::of(self.parser, &self.attributes, self.defaults)?;
        }
        if self.run.is_steered.load(Relaxed) {
            self.steer(cx)?;
        }
        Ok(())
    }

    #[inline]
    fn keep(&mut self, result: PyResult<()>, cx: &mut Context<'_>) {
        if let Err(error) = result {
            self.error = Some(error);
            cx.stop();
        }
    }
}

impl Handler for Calls<'_, '_> {
    #[inline(always)]
    fn handle_token(&mut self, token: Token<'_>, cx: &mut Context<'_>) {
        self.run.at.store(token.span().start as usize, Relaxed);
        let method = match token {
            Token::StartTag(tag) => {
                let result = self.start_tag(tag, cx);
                return self.keep(result, cx);
            }
            Token::EndTag(tag) => {
                let result = self.end_tag(tag, cx);
                return self.keep(result, cx);
            }
            Token::Data(_) => Method::Data,
            Token::CharRef(reference) if reference.name().starts_with('#') => Method::CharRef,
            Token::CharRef(_) => Method::EntityRef,
            Token::Comment(_) => Method::Comment,
            Token::Decl(_) => Method::Decl,
            Token::Pi(_) => Method::Pi,
            Token::CData(_) => Method::UnknownDecl,
        };
        if self.overrides.has(method) {
            push::dispatch(self, token, cx);
        }
    }

    fn handle_data(&mut self, data: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::Data, data, cx);
    }

    fn handle_entityref(&mut self, name: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::EntityRef, name, cx);
    }

    fn handle_charref(&mut self, name: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::CharRef, name, cx);
    }

    fn handle_comment(&mut self, data: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::Comment, data, cx);
    }

    fn handle_decl(&mut self, decl: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::Decl, decl, cx);
    }

    fn handle_pi(&mut self, data: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::Pi, data, cx);
    }

    fn unknown_decl(&mut self, data: &str, cx: &mut Context<'_>) {
        self.call_with_text(Method::UnknownDecl, data, cx);
    }
}
