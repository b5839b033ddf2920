//! The attributes of an element once they have been edited.

use std::borrow::Cow;
use std::collections::HashMap;
use std::mem;

use crate::tree::content::{AttributeList, StoredAttribute};
use crate::tree::{Document, Element};

/// Up to this many attributes are searched one by one.
const FEW: usize = 16;

/// Attributes in order, with names in lower case. An edit takes constant time however many there are.
#[derive(Clone, Default)]
pub(in crate::tree) struct EditedAttributes {
    /// One that was removed leaves a gap, which has an empty name.
    pairs: Vec<StoredAttribute<'static>>,
    gaps: usize,
    /// Where each name is, if there are more than a few.
    places: Option<HashMap<Cow<'static, str>, usize>>,
}

impl EditedAttributes {
    pub(super) fn of(element: Element<'_>) -> Self {
        let mut attributes = Self::default();
        element.attrs().for_each(|attr| attributes.set(attr.name(), attr.value()));
        attributes
    }

    /// The attributes, and the gaps between them.
    pub(in crate::tree) fn pairs(&self) -> &[StoredAttribute<'static>] {
        &self.pairs
    }

    pub(in crate::tree) fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| &*self.pairs[place].1)
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        let value = Cow::Owned(value.to_owned());
        if let Some(place) = self.place(name) {
            self.pairs[place].1 = value;
            return;
        }
        let name = Cow::<str>::Owned(name.to_ascii_lowercase());
        if let Some(places) = &mut self.places {
            places.insert(name.clone(), self.pairs.len());
        }
        self.pairs.push((name, value));
        if self.places.is_none() && self.pairs.len() > FEW {
            self.close_gaps();
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        let Some(place) = self.place(name) else { return };
        let (name, _) = mem::take(&mut self.pairs[place]);
        if let Some(places) = &mut self.places {
            places.remove(&name);
        }
        self.gaps += 1;
        if self.gaps > self.pairs.len() / 2 {
            self.close_gaps();
        }
    }

    fn place(&self, name: &str) -> Option<usize> {
        match &self.places {
            _ if name.is_empty() => None,
            Some(places) => places.get(&*name.to_ascii_lowercase()).copied(),
            None => self.pairs.iter().position(|(other, _)| other.eq_ignore_ascii_case(name)),
        }
    }

    fn close_gaps(&mut self) {
        self.pairs.retain(|(name, _)| !name.is_empty());
        self.gaps = 0;
        let names = self.pairs.iter().map(|(name, _)| name.clone());
        self.places = (self.pairs.len() > FEW).then(|| names.zip(0..).collect());
    }
}

/// Edited lists are numbered on from those of the parse.
impl Document<'_> {
    pub(in crate::tree) fn edited_index(&self, list: AttributeList) -> Option<usize> {
        let index = (list.0 as usize).checked_sub(self.attribute_lists.len())?;
        (index < self.edited_attributes.len()).then_some(index)
    }

    pub(super) fn store_edited(&mut self, attributes: EditedAttributes) -> AttributeList {
        self.edited_attributes.push(attributes);
        AttributeList((self.attribute_lists.len() + self.edited_attributes.len() - 1) as u32)
    }
}
