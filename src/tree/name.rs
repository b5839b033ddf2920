//! Numbers for the element names that are not known in advance.

use std::borrow::Cow;
use std::collections::HashMap;

pub use crate::names::Namespace;
pub(crate) use crate::names::{KNOWN, Name};

/// The names that one document uses beyond the known ones.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<Box<str>>);

impl Names {
    /// How `name` is spelled in `namespace`.
    #[inline]
    pub(crate) fn spell(&self, name: Name, namespace: Namespace) -> &str {
        name.spelling_in(namespace).unwrap_or_else(|| &self.0[name.index() - KNOWN])
    }
}

/// Numbers names while a document is parsed.
#[derive(Default)]
pub(super) struct Interner<'a>(Option<HashMap<Cow<'a, str>, Name>>);

impl<'a> Interner<'a> {
    pub(super) fn intern(&mut self, names: &mut Names, name: Cow<'a, str>) -> Name {
        *self.0.get_or_insert_default().entry(name).or_insert_with_key(|name| {
            names.0.push(name.as_ref().into());
            Name::from_index(KNOWN + names.0.len() - 1)
        })
    }
}
