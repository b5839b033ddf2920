//! What may stand where, so that it reads back as it was meant.

use super::{EditError, check_attribute_name};
use crate::construct::{QuirksMode, Settings, Subject};
use crate::names::{Name, Namespace, Role, TextContent};
use crate::token::{Dialect, Token};
use crate::tokenizer::Options;

/// Only an ASCII letter starts a tag.
pub(crate) fn check_element_name(name: &str) -> Result<(), EditError> {
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(EditError::invalid_name(name));
    }
    check_attribute_name(name)
}

/// The inside of an element, as far as that decides how its content is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Context {
    /// `None` for the top of a whole document. A name that is not a known one is `NONE`.
    pub(crate) element: Option<(Namespace, Name)>,
    pub(crate) role: Role,
    pub(crate) scripting: bool,
    pub(crate) xhtml: bool,
    pub(crate) quirks_mode: QuirksMode,
    pub(crate) is_in_form: bool,
    /// A browser that runs scripts reads all of a `noscript` as text, up to the first `</noscript`.
    pub(crate) is_in_noscript: bool,
}

impl Context {
    /// The top of a document or fragment that is parsed with `settings`.
    pub(crate) fn top(settings: &Settings, quirks_mode: QuirksMode) -> Self {
        let document = Self {
            element: None,
            role: Role::Html,
            scripting: settings.scripting,
            xhtml: settings.xhtml,
            quirks_mode,
            is_in_form: false,
            is_in_noscript: false,
        };
        settings.context.map_or(document, |(namespace, name)| document.named(namespace, name))
    }

    /// The inside of `element`, which stands here.
    pub(crate) fn inside(self, element: impl Subject) -> Self {
        let (namespace, name) = (element.namespace(), element.name_id());
        self.child(namespace, name, Role::of(namespace, name, |name| element.attr(name)))
    }

    /// The inside of an element with no attributes that stands here.
    pub(crate) fn named(self, namespace: Namespace, name: Name) -> Self {
        self.child(namespace, name, Role::of(namespace, name, |_| None))
    }

    fn child(self, namespace: Namespace, name: Name, role: Role) -> Self {
        let name = if name.spelling().is_some() { name } else { Name::NONE };
        let is = |other| (namespace, name) == (Namespace::Html, other);
        Self {
            element: Some((namespace, name)),
            role,
            is_in_form: self.is_in_form || is(Name::FORM),
            is_in_noscript: self.is_in_noscript || is(Name::NOSCRIPT),
            ..self
        }
    }

    /// As for `insertAdjacentHTML`, which implies no head or body.
    pub(crate) fn for_adding(self) -> Self {
        match self.element {
            None | Some((Namespace::Html, Name::HTML)) => self.named(Namespace::Html, Name::BODY),
            Some(_) => self,
        }
    }

    /// The name if this is an HTML element.
    pub(crate) fn html_name(self) -> Name {
        match self.element {
            Some((Namespace::Html, name)) => name,
            _ => Name::NONE,
        }
    }

    /// How the content is read, if not as markup. In XHTML it always is.
    pub(crate) fn text_content(self) -> Option<TextContent> {
        self.html_name().text_content(self.scripting).filter(|_| !self.xhtml)
    }

    /// Whether nothing can be escaped here.
    #[cfg(feature = "rewrite")]
    pub(crate) fn holds_raw_text(self) -> bool {
        self.html_name().holds_raw_text(self.scripting) && !self.xhtml
    }

    /// Fails if only text can stand here, or nothing.
    pub(crate) fn check_holds_markup(self) -> Result<(), EditError> {
        if self.html_name().is_void() || self.html_name().text_content(self.scripting).is_some() {
            return Err(EditError::cannot_hold(self.html_name()));
        }
        Ok(())
    }

    /// Whether every element that reads back in `other` does so here.
    #[cfg(feature = "rewrite")]
    pub(crate) fn reads_like(self, other: Self) -> bool {
        let namespace = |context: Self| context.element.map(|(namespace, _)| namespace);
        let is_html =
            |context: Self| matches!(context.role, Role::Html | Role::HtmlIntegrationPoint);
        is_html(self) && is_html(other)
            || (self.role, namespace(self)) == (other.role, namespace(other))
    }

    /// Checks that a tag called `name` makes an element in `namespace` here.
    pub(crate) fn check_child(self, namespace: Namespace, name: &str) -> Result<(), EditError> {
        let known = Name::of(name);
        let read_as = match self.element {
            Some((foreign, _)) if !self.role.reads_as_html(known) => {
                Some(foreign).filter(|_| !known.always_breaks_out())
            }
            _ => Some(known.namespace_in_html()),
        };
        if read_as != Some(namespace) {
            return Err(EditError::wrong_namespace(name));
        }
        if self.is_in_noscript && known == Name::NOSCRIPT {
            return Err(EditError::text_ends(Name::NOSCRIPT));
        }
        Ok(())
    }

    /// The inside of an element in `namespace` that stands here, once it is called `name`.
    pub(crate) fn renamed(self, namespace: Namespace, name: &str) -> Result<Self, EditError> {
        let inner = self.named(namespace, Name::of(name));
        // Nothing can close `plaintext`.
        if self.check_child(namespace, name).is_err() || inner.html_name() == Name::PLAINTEXT {
            return Err(EditError::invalid_name(name));
        }
        Ok(inner)
    }

    /// Checks the `whole` text that an element such as `script` is to have. Pieces that pass one by one
    /// can fail together.
    pub(crate) fn check_raw_text(self, whole: &str) -> Result<(), EditError> {
        if self.html_name().holds_raw_text(self.scripting) && self.html_name() != Name::PLAINTEXT {
            check_stays_in(self.html_name(), whole)?;
        }
        self.check_source(whole)
    }

    /// <https://html.spec.whatwg.org/multipage/syntax.html#comments>
    pub(crate) fn check_comment(self, text: &str) -> Result<(), EditError> {
        let closes_at_once = text.starts_with('>') || text.starts_with("->");
        if closes_at_once || text.contains("-->") || text.contains("--!>") {
            return Err(EditError::TextEndsComment);
        }
        self.check_source(text)
    }

    /// Checks that `source`, which is to stand here as it is, ends no `noscript` around it.
    pub(crate) fn check_source(self, source: &str) -> Result<(), EditError> {
        if self.is_in_noscript { check_stays_in(Name::NOSCRIPT, source) } else { Ok(()) }
    }
}

/// Checks that the raw text `element` ends just after `content`. Besides an early end tag, this finds
/// the `<!--<script>` that would hide a script's real one.
fn check_stays_in(element: Name, content: &str) -> Result<(), EditError> {
    if !content.contains('<') {
        return Ok(());
    }
    let name = element.spelling().unwrap_or_default();
    let html = format!("<{name}>{content}</{name}>");
    let mut tokens = Options::new().dialect(Dialect::Whatwg).scripting(true).tokenize(&html);
    let end_tag = tokens.find(|token| matches!(token, Token::EndTag(_)));
    if end_tag.is_some_and(|tag| tag.span().start == (name.len() + 2 + content.len()) as u64) {
        Ok(())
    } else {
        Err(EditError::text_ends(element))
    }
}
