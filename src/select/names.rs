//! The names and languages that a selector asks for.

use crate::construct::Subject;
use crate::names::{KNOWN, Name};

/// A type selector. As in Chromium, case never matters, so `clippath` finds SVG's `clipPath`.
pub(super) enum TypeName {
    Known(Name),
    Other(Box<str>),
}

impl TypeName {
    pub(super) fn new(lower_case: &str) -> Self {
        Name::known(lower_case.as_bytes(), 0..lower_case.len())
            .map_or_else(|| Self::Other(lower_case.into()), Self::Known)
    }

    #[inline]
    pub(super) fn matches(&self, element: impl Subject) -> bool {
        match self {
            Self::Known(name) => element.name_id() == *name,
            Self::Other(name) => element.name() == &**name,
        }
    }
}

/// The names that some type selectors could match. All the names that are not known count as one.
pub(super) struct NameSet([bool; KNOWN + 1]);

impl NameSet {
    /// Adds a name, or with `None` every name.
    pub(super) fn add(&mut self, name: Option<&TypeName>) {
        match name {
            Some(TypeName::Known(name)) => self.0[name.index()] = true,
            Some(TypeName::Other(_)) => self.0[KNOWN] = true,
            None => self.0 = std::array::from_fn(|index| index != Name::NONE.index()),
        }
    }

    #[inline]
    pub(super) fn may_have(&self, name: Name) -> bool {
        self.0[name.index().min(KNOWN)]
    }

    /// The same for an element's name. A stream calls every name that is not known `NONE`.
    #[inline]
    pub(super) fn may_have_element(&self, name: Name) -> bool {
        self.0[if name == Name::NONE { KNOWN } else { name.index().min(KNOWN) }]
    }
}

impl Default for NameSet {
    fn default() -> Self {
        Self([false; KNOWN + 1])
    }
}

/// The arguments of a `:lang()`.
pub(super) struct Languages(pub(super) Box<[Box<str>]>);

impl Languages {
    /// Whether `language` is one of them, or one of them and more subtags.
    pub(super) fn include(&self, language: &str) -> bool {
        self.0.iter().any(|range| {
            language.split_at_checked(range.len()).is_some_and(|(head, rest)| {
                head.eq_ignore_ascii_case(range) && (rest.is_empty() || rest.starts_with('-'))
            })
        })
    }
}
