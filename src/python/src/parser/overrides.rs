//! Which tokens a parser has any use for.

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::text::Text;

#[derive(Clone, Copy)]
pub enum Method {
    StartTag,
    StartEndTag,
    EndTag,
    Data,
    EntityRef,
    CharRef,
    Comment,
    Decl,
    Pi,
    UnknownDecl,
    EnterElement,
    ClearCdataMode,
}

impl Method {
    const HANDLERS: [Self; 10] = {
        use Method::*;
        [StartTag, StartEndTag, EndTag, Data, EntityRef, CharRef, Comment, Decl, Pi, UnknownDecl]
    };

    #[inline]
    fn name(self, py: Python<'_>) -> &Bound<'_, PyString> {
        match self {
            Self::StartTag => intern!(py, "handle_starttag"),
            Self::StartEndTag => intern!(py, "handle_startendtag"),
            Self::EndTag => intern!(py, "handle_endtag"),
            Self::Data => intern!(py, "handle_data"),
            Self::EntityRef => intern!(py, "handle_entityref"),
            Self::CharRef => intern!(py, "handle_charref"),
            Self::Comment => intern!(py, "handle_comment"),
            Self::Decl => intern!(py, "handle_decl"),
            Self::Pi => intern!(py, "handle_pi"),
            Self::UnknownDecl => intern!(py, "unknown_decl"),
            Self::EnterElement => intern!(py, "_enter_element"),
            Self::ClearCdataMode => intern!(py, "clear_cdata_mode"),
        }
    }
}

/// What a parser's class overrides.
pub struct Overrides<'py> {
    handlers: [Option<Bound<'py, PyAny>>; Method::HANDLERS.len()],
    /// The elements that may hold text and no markup. Each sets the bit for its [`shape`].
    text_elements: [u32; 32],
    /// Whether the parser has any of that among its own attributes. It may then change at any time, so
    /// the parser gets every call.
    has_own: bool,
    /// The parser's class and its number of attributes, when the above were found.
    class: Bound<'py, PyType>,
    attributes: usize,
}

impl<'py> Overrides<'py> {
    pub fn of(
        parser: &Bound<'py, PyAny>,
        attributes: &Bound<'py, PyDict>,
        defaults: &Bound<'py, PyDict>,
    ) -> PyResult<Self> {
        let py = parser.py();
        let mut this = Self {
            handlers: Default::default(),
            text_elements: [0; _],
            has_own: false,
            class: parser.get_type(),
            attributes: attributes.len(),
        };
        for method in Method::HANDLERS {
            let name = method.name(py);
            this.has_own |= attributes.contains(name)?;
            if !this.class.getattr(name)?.is(defaults.as_any().get_item(name)?) {
                this.handlers[method as usize] = Some(parser.getattr(name)?);
            }
        }
        ["noscript", "plaintext"].into_iter().for_each(|name| this.add_text_element(name));
        for list in [intern!(py, "CDATA_CONTENT_ELEMENTS"), intern!(py, "RCDATA_CONTENT_ELEMENTS")]
        {
            this.has_own |= attributes.contains(list)?;
            for name in parser.getattr(list)?.try_iter()? {
                this.add_text_element(&name?.extract::<Text>()?);
            }
        }
        Ok(this)
    }

    /// Whether a handler may have given the parser another handler.
    #[inline]
    pub fn are_stale(&self, parser: &Bound<'py, PyAny>, attributes: &Bound<'py, PyDict>) -> bool {
        attributes.len() != self.attributes || !parser.is_exact_instance(&self.class)
    }

    #[inline]
    pub fn has(&self, handler: Method) -> bool {
        self.has_own || self.handlers[handler as usize].is_some()
    }

    #[inline]
    pub fn may_hold_text(&self, element: &str) -> bool {
        let (index, length) = shape(element);
        self.has_own || self.text_elements[index] & length != 0
    }

    #[inline]
    pub fn call(
        &self,
        parser: &Bound<'py, PyAny>,
        method: Method,
        arguments: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match self.handlers.get(method as usize) {
            Some(Some(handler)) if !self.has_own => handler.call1(arguments),
            _ => parser.call_method1(method.name(parser.py()), arguments),
        }
    }

    fn add_text_element(&mut self, name: &str) {
        let (index, length) = shape(name);
        self.text_elements[index] |= length;
    }
}

/// An index from the first two letters of `name`, and a bit for its length.
#[inline]
fn shape(name: &str) -> (usize, u32) {
    (name.bytes().take(2).map(usize::from).sum::<usize>() % 32, 1 << (name.len() % 32))
}
