//! What the `selectors` crate leaves to its user: the types of names, and the pseudo-classes of HTML.

use std::cell::Cell;
use std::fmt;

use cssparser::{ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, SelectorParseErrorKind};

use super::{SelectorError, SelectorErrorKind};

/// Pseudo-classes that markup alone never decides.
#[rustfmt::skip]
const STATES: &[&str] = &[
    "active", "autofill", "buffering", "current", "focus", "focus-visible", "focus-within",
    "fullscreen", "future", "hover", "modal", "muted", "past", "paused", "picture-in-picture",
    "playing", "popover-open", "seeking", "stalled", "state", "target", "target-within",
    "user-invalid", "user-valid", "visited", "volume-locked",
];

/// The other pseudo-classes of browsers that have no rule here.
#[rustfmt::skip]
const UNSUPPORTED: &[&str] = &[
    "default", "defined", "dir", "host", "host-context", "in-range", "indeterminate", "invalid",
    "open", "optional", "out-of-range", "placeholder-shown", "read-only", "read-write", "required",
    "valid",
];

#[derive(Clone, Debug)]
pub(super) enum Html {}

impl selectors::SelectorImpl for Html {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

/// A name or a value, with its escapes resolved.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Word(pub(super) Box<str>);

impl From<&str> for Word {
    fn from(word: &str) -> Self {
        Self(word.into())
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

/// Only the crate's own matching reads this, for its Bloom filter.
impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum PseudoClass {
    Checked,
    Contains(Word),
    Disabled,
    Enabled,
    Lang(Vec<Word>),
    Link,
}

impl NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        match self {
            Self::Checked => out.write_str(":checked"),
            Self::Contains(text) => write!(out, ":contains({:?})", text.0),
            Self::Disabled => out.write_str(":disabled"),
            Self::Enabled => out.write_str(":enabled"),
            Self::Lang(ranges) => {
                let ranges: Vec<String> = ranges.iter().map(Word::to_css_string).collect();
                write!(out, ":lang({})", ranges.join(", "))
            }
            Self::Link => out.write_str(":link"),
        }
    }
}

/// None is ever parsed.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum PseudoElement {}

impl selectors::parser::PseudoElement for PseudoElement {}

impl ToCss for PseudoElement {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

/// What stopped the parser.
pub(super) enum Fault {
    Syntax(SelectorParseErrorKind),
    UnknownPseudoClass(String),
}

impl From<SelectorParseErrorKind> for Fault {
    fn from(kind: SelectorParseErrorKind) -> Self {
        Self::Syntax(kind)
    }
}

#[derive(Default)]
pub(super) struct Grammar {
    /// Whether namespace prefixes are declared. A browser's `querySelectorAll` has none.
    pub(super) has_prefixes: bool,
    /// What a browser would accept and we do not. It is kept aside since `:is()` drops the errors in
    /// its list, which would then silently match less than in a browser.
    pub(super) refusal: Cell<Option<SelectorError>>,
}

impl Grammar {
    fn refuse<T>(&self, message: String) -> Result<T, ParseError<Fault>> {
        let error = SelectorError::new(SelectorErrorKind::Unsupported, message);
        self.refusal.set(self.refusal.take().or(Some(error)));
        Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }

    fn other_pseudo_class(&self, name: &str) -> Result<PseudoClass, ParseError<Fault>> {
        if STATES.contains(&name) {
            self.refuse(format!(
                "`:{name}` depends on a user or a script, and a parsed page has neither"
            ))
        } else if UNSUPPORTED.contains(&name) {
            self.refuse(format!("`:{name}` is not supported"))
        } else {
            Err(ParseError::custom(Fault::UnknownPseudoClass(name.to_owned())))
        }
    }
}

impl<'i> selectors::Parser<'i> for Grammar {
    type Impl = Html;
    type Error = Fault;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<PseudoClass, ParseError<Fault>> {
        match name.to_ascii_lowercase().as_str() {
            "checked" => Ok(PseudoClass::Checked),
            "disabled" => Ok(PseudoClass::Disabled),
            "enabled" => Ok(PseudoClass::Enabled),
            "link" | "any-link" => Ok(PseudoClass::Link),
            other => self.other_pseudo_class(other),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<PseudoClass, ParseError<Fault>> {
        let word = |input: &mut cssparser::Parser<'i>| {
            Ok(Word::from(input.expect_ident_or_string()?.as_ref()))
        };
        match name.to_ascii_lowercase().as_str() {
            "contains" => word(arguments).map(PseudoClass::Contains),
            "lang" => arguments.parse_comma_separated(word).map(PseudoClass::Lang),
            other => self.other_pseudo_class(other),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<PseudoElement, ParseError<Fault>> {
        self.refuse(format!("`::{name}` is a pseudo-element, and only elements can be selected"))
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        _arguments: &mut cssparser::Parser<'i>,
    ) -> Result<PseudoElement, ParseError<Fault>> {
        self.parse_pseudo_element(name)
    }

    fn namespace_for_prefix(&self, prefix: &Word) -> Option<Word> {
        self.has_prefixes.then(|| prefix.clone())
    }
}
