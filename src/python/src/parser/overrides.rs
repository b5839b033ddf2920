//! Which tokens a parser has any use for.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySet, PyString, PyType};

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
}

impl Method {
    const ALL: [Self; 10] = {
        use Method::*;
        [StartTag, StartEndTag, EndTag, Data, EntityRef, CharRef, Comment, Decl, Pi, UnknownDecl]
    };

    #[inline]
    pub fn name(self, py: Python<'_>) -> &Bound<'_, PyString> {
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
        }
    }
}

/// What a parser's class overrides. A parser that has any of that among its own attributes may change it
/// at any time, and so gets every call.
pub struct Overrides<'py> {
    methods: [bool; Method::ALL.len()],
    /// The elements that may hold text and no markup. `None` stands for all.
    text_elements: Option<Bound<'py, PySet>>,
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
        let (py, class) = (parser.py(), parser.get_type());
        let mut methods = [true; Method::ALL.len()];
        let mut has_own = false;
        for method in Method::ALL {
            let name = method.name(py);
            has_own |= attributes.contains(name)?;
            methods[method as usize] =
                !class.getattr(name)?.is(defaults.as_any().get_item(name)?);
        }
        let text_elements = PySet::new(py, [intern!(py, "noscript"), intern!(py, "plaintext")])?;
        for list in [intern!(py, "CDATA_CONTENT_ELEMENTS"), intern!(py, "RCDATA_CONTENT_ELEMENTS")]
        {
            has_own |= attributes.contains(list)?;
            parser.getattr(list)?.try_iter()?.try_for_each(|name| text_elements.add(name?))?;
        }
        Ok(Self {
            methods: methods.map(|is_overridden| is_overridden || has_own),
            text_elements: (!has_own).then_some(text_elements),
            class,
            attributes: attributes.len(),
        })
    }

    /// Whether a handler may have given the parser another handler.
    #[inline]
    pub fn are_stale(&self, parser: &Bound<'py, PyAny>, attributes: &Bound<'py, PyDict>) -> bool {
        attributes.len() != self.attributes || !parser.is_exact_instance(&self.class)
    }

    #[inline]
    pub fn has(&self, method: Method) -> bool {
        self.methods[method as usize]
    }

    #[inline]
    pub fn may_hold_text(&self, element: &Bound<'py, PyString>) -> PyResult<bool> {
        self.text_elements.as_ref().map_or(Ok(true), |elements| elements.contains(element))
    }
}
