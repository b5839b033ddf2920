//! The hook through which the sanitizer's plan takes part in tree construction.

#![cfg_attr(not(feature = "sanitize"), allow(dead_code))]

use std::borrow::Cow;

use super::name::{Name, Names, Namespace};
use crate::token::Attribute;

/// An attribute that is kept decoded, rather than read from the source.
pub(crate) type StoredAttribute<'a> = (Cow<'a, str>, Cow<'a, str>);

/// What becomes of an element. Whatever it is, the element steers the parse as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Keep,
    /// Its children take its place.
    Unwrap,
    /// Like `Unwrap`, with its tags as text around them.
    Escape,
    /// It goes with its content.
    Drop,
}

/// Whether what is inserted into an element can reach the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exposure {
    Visible,
    /// It is dropped, but the adoption agency may yet move a block out of it.
    Loose,
    /// It is dropped for good, so nothing inside is stored.
    Sealed,
}

/// Decides, as each node is inserted, what is stored.
pub(crate) trait Filter {
    /// If false, the tree builder is compiled with no trace of the filter.
    const ACTIVE: bool = true;

    fn keeps_comments(&self) -> bool;

    fn fate(&self, name: Name, namespace: Namespace, names: &Names) -> Fate;

    /// Appends to `out` the attributes that a kept element keeps.
    fn attributes<'a>(
        &self,
        name: Name,
        names: &Names,
        attributes: impl Iterator<Item = Attribute<'a>>,
        out: &mut Vec<StoredAttribute<'a>>,
    );
}

/// The filter of a raw parse.
pub(super) struct KeepAll;

impl Filter for KeepAll {
    const ACTIVE: bool = false;

    fn keeps_comments(&self) -> bool {
        true
    }

    fn fate(&self, _: Name, _: Namespace, _: &Names) -> Fate {
        Fate::Keep
    }

    fn attributes<'a>(
        &self,
        _: Name,
        _: &Names,
        attributes: impl Iterator<Item = Attribute<'a>>,
        out: &mut Vec<StoredAttribute<'a>>,
    ) {
        out.extend(attributes.map(|attr| (attr.name(), attr.value().unwrap_or_default())));
    }
}
