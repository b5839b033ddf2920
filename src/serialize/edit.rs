//! What an edit may put in a page, so that it reads back as it was meant.

use std::fmt;

use crate::names::{Name, Namespace};
use crate::token::{Dialect, Token};
use crate::tokenizer::Options;

/// Why an edit was refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The name of an element, attribute or class would not read back as that one name.
    #[non_exhaustive]
    InvalidName {
        /// The name as it was given.
        name: String,
    },
    /// The text would move the end of a script, style or other element in which nothing can be escaped.
    #[non_exhaustive]
    TextEndsElement {
        /// The element's name.
        element: String,
    },
    /// The text would end its comment early.
    TextEndsComment,
    /// The element holds nothing, like `img`, or only text, like `title`.
    #[non_exhaustive]
    CannotHold {
        /// The element's name.
        element: String,
    },
    /// The edit is not for this kind of node, like setting an attribute on text.
    WrongNode,
    /// The move would put a node inside itself.
    Cycle,
    /// The new markup exceeds the node budget, or the document would reach 4 GiB.
    TooLarge,
}

impl EditError {
    pub(crate) fn invalid_name(name: &str) -> Self {
        Self::InvalidName { name: name.to_owned() }
    }

    /// For a void element or one that holds text, all of which have known names.
    pub(crate) fn cannot_hold(element: Name) -> Self {
        Self::CannotHold { element: spelling(element).to_owned() }
    }

    pub(crate) fn text_ends(element: Name) -> Self {
        Self::TextEndsElement { element: spelling(element).to_owned() }
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidName { name } => write!(f, "{name:?} is not a valid name here"),
            Self::TextEndsElement { element } => write!(
                f,
                "the text would move the end of its <{element}>, in which nothing can be escaped"
            ),
            Self::TextEndsComment => f.write_str("the text would end its comment early"),
            Self::CannotHold { element } => write!(f, "<{element}> cannot hold this content"),
            Self::WrongNode => f.write_str("the edit does not apply to this kind of node"),
            Self::Cycle => f.write_str("the move would put a node inside itself"),
            Self::TooLarge => f.write_str(
                "the new markup exceeds the node budget, or the document would reach 4 GiB",
            ),
        }
    }
}

impl std::error::Error for EditError {}

fn spelling(element: Name) -> &'static str {
    element.spelling_in(Namespace::Html).unwrap_or_default()
}

/// The name may also stand unquoted in a tag without a parse error.
///
/// <https://html.spec.whatwg.org/multipage/syntax.html#syntax-attribute-name>
pub(crate) fn check_attribute_name(name: &str) -> Result<(), EditError> {
    let is_banned = |c: char| c.is_control() || matches!(c, ' ' | '"' | '\'' | '/' | '<'..='>');
    if name.is_empty() || name.contains(is_banned) {
        return Err(EditError::invalid_name(name));
    }
    Ok(())
}

/// Only an ASCII letter starts a tag.
pub(crate) fn check_element_name(name: &str) -> Result<(), EditError> {
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(EditError::invalid_name(name));
    }
    check_attribute_name(name)
}

/// Checks the whole `content` that the HTML element `element` is to have, if that is written
/// without escapes. Pieces that pass one by one can fail together.
///
/// Besides an early end tag, this finds the `<!--<script>` that would hide a script's real one.
pub(crate) fn check_raw_text(
    element: Name,
    content: &str,
    scripting: bool,
) -> Result<(), EditError> {
    if !element.holds_raw_text(scripting) || element == Name::PLAINTEXT || !content.contains('<') {
        return Ok(());
    }
    let name = spelling(element);
    let html = format!("<{name}>{content}</{name}>");
    let mut tokens = Options::new().dialect(Dialect::Whatwg).scripting(scripting).tokenize(&html);
    let end_tag = tokens.find(|token| matches!(token, Token::EndTag(_)));
    if end_tag.is_some_and(|tag| tag.span().start == (name.len() + 2 + content.len()) as u64) {
        Ok(())
    } else {
        Err(EditError::text_ends(element))
    }
}

/// <https://html.spec.whatwg.org/multipage/syntax.html#comments>
pub(crate) fn check_comment(text: &str) -> Result<(), EditError> {
    let closes_at_once = text.starts_with('>') || text.starts_with("->");
    if closes_at_once || text.contains("-->") || text.contains("--!>") {
        return Err(EditError::TextEndsComment);
    }
    Ok(())
}

/// Whether `text`, in a comment or raw text, would end a `noscript` around that for a browser that
/// runs scripts. Such a browser reads all of a `noscript` as raw text.
pub(crate) fn ends_noscript(text: &str) -> bool {
    check_raw_text(Name::NOSCRIPT, text, true).is_err()
}

/// The value of a `class` attribute with `class` added or removed, or `None`
/// if it is as wanted already.
pub(crate) fn toggle_class(
    value: Option<&str>,
    class: &str,
    is_wanted: bool,
) -> Result<Option<String>, EditError> {
    if class.is_empty() || class.contains(|c: char| c.is_ascii_whitespace()) {
        return Err(EditError::invalid_name(class));
    }
    let classes = value.unwrap_or_default().split_ascii_whitespace();
    if classes.clone().any(|other| other == class) == is_wanted {
        return Ok(None);
    }
    let mut classes: Vec<_> = classes.filter(|&other| other != class).collect();
    classes.extend(is_wanted.then_some(class));
    Ok(Some(classes.join(" ")))
}
