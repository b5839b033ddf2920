//! Edits to an element's own tag.

use super::EditedAttributes;
use crate::names::{Name, Namespace};
use crate::serialize::edit::{self, EditError};
use crate::tree::{Document, NodeId};

/// # Editing a tag
///
/// These fail with [`EditError::WrongNode`] if `id` is not an element. Names count in any ASCII case.
///
/// ```
/// let mut document = tagstream::tree::parse_fragment("<b class=old onclick=go()>Tea", "p")?;
/// let id = document.root().first_child().unwrap().id();
/// document.rename(id, "strong")?;
/// document.remove_attr(id, "onclick")?;
/// document.add_class(id, "new")?;
/// document.set_attr(id, "title", "R&D")?;
/// assert_eq!(document.to_html(), r#"<strong class="old new" title="R&amp;D">Tea</strong>"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Document<'_> {
    /// Gives the attribute `name` this value, which is text. A new attribute comes last.
    ///
    /// # Errors
    ///
    /// Fails if `name` is not a valid one.
    pub fn set_attr(&mut self, id: NodeId, name: &str, value: &str) -> Result<(), EditError> {
        edit::check_attribute_name(name)?;
        self.edit_attributes(id, |attributes| attributes.set(name, value))
    }

    /// Removes the attribute `name`, if the element has it.
    ///
    /// # Errors
    ///
    /// Fails only if `id` is not an element.
    pub fn remove_attr(&mut self, id: NodeId, name: &str) -> Result<(), EditError> {
        self.edit_attributes(id, |attributes| attributes.remove(name))
    }

    /// Adds `class` to the element's classes, unless it is one of them.
    ///
    /// # Errors
    ///
    /// Fails if `class` is empty or has whitespace.
    pub fn add_class(&mut self, id: NodeId, class: &str) -> Result<(), EditError> {
        self.toggle_class(id, class, true)
    }

    /// Takes `class` out of the element's classes. The attribute stays, even if that empties it.
    ///
    /// # Errors
    ///
    /// Fails if `class` is empty or has whitespace.
    pub fn remove_class(&mut self, id: NodeId, class: &str) -> Result<(), EditError> {
        self.toggle_class(id, class, false)
    }

    /// Gives the element another name. Its namespace, attributes and content stay.
    ///
    /// # Errors
    ///
    /// Fails if `name` is not a valid one, would be read in another namespace, like `svg` in HTML, or
    /// is `plaintext`, which nothing can close. Fails too if the element could not hold its content.
    pub fn rename(&mut self, id: NodeId, name: &str) -> Result<(), EditError> {
        edit::check_element_name(name)?;
        let known = Name::of(name);
        let is_html = self.element_to_edit(id)?.namespace() == Namespace::Html;
        let reads_back = if is_html {
            known.namespace_in_html() == Namespace::Html && known != Name::PLAINTEXT
        } else {
            !known.always_breaks_out()
        };
        if !reads_back {
            return Err(EditError::invalid_name(name));
        }
        if is_html {
            self.check_children_as(id, known)?;
        }
        let name = match known {
            Name::NONE => self.names.intern(&name.to_ascii_lowercase()),
            known => known,
        };
        if let Some(element) = self.arena.element_mut(id) {
            element.name = name;
        }
        Ok(())
    }

    fn toggle_class(&mut self, id: NodeId, class: &str, is_wanted: bool) -> Result<(), EditError> {
        let old = self.element_to_edit(id)?.attr("class");
        match edit::toggle_class(old.as_deref(), class, is_wanted)? {
            Some(new) => self.set_attr(id, "class", &new),
            None => Ok(()),
        }
    }

    fn edit_attributes(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut EditedAttributes),
    ) -> Result<(), EditError> {
        let element = self.element_to_edit(id)?;
        if let Some(index) = self.edited_index(element.data.attributes) {
            edit(&mut self.edited_attributes[index]);
            return Ok(());
        }
        let mut attributes = EditedAttributes::of(element);
        edit(&mut attributes);
        let list = self.store_edited(attributes);
        if let Some(element) = self.arena.element_mut(id) {
            element.attributes = list;
        }
        Ok(())
    }
}
