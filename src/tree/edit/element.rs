//! Edits to an element's own tag.

use super::splice::check_moved;
use crate::edit::{Attributes, EditError, check_attribute_name, check_element_name, xml};
use crate::names::Name;
use crate::tree::{Attribute, Document, NodeId};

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
    /// Fails if `name` is not a valid attribute name.
    pub fn set_attr(&mut self, id: NodeId, name: &str, value: &str) -> Result<(), EditError> {
        check_attribute_name(name)?;
        self.put_attr(id, name, Some(value))
    }

    /// Removes the attribute `name`, if the element has it.
    ///
    /// # Errors
    ///
    /// Fails if `id` is not an element, or in XHTML if the attribute declares a prefix that is in use.
    pub fn remove_attr(&mut self, id: NodeId, name: &str) -> Result<(), EditError> {
        self.put_attr(id, name, None)
    }

    /// Adds `class` to the element's classes, unless it is one of them.
    ///
    /// # Errors
    ///
    /// Fails if `class` is empty or has whitespace.
    pub fn add_class(&mut self, id: NodeId, class: &str) -> Result<(), EditError> {
        self.toggle_class(id, class, true)
    }

    /// Takes `class` out of the element's classes. The `class` attribute stays, even if it is now empty.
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
    /// Fails if `name` is not valid, would be read in another namespace, like `svg` in HTML, or
    /// is `plaintext`, which nothing can close. Fails too if the element could not hold its content.
    pub fn rename(&mut self, id: NodeId, name: &str) -> Result<(), EditError> {
        check_element_name(name)?;
        let (element, known) = (self.element_to_edit(id)?, Name::of(name));
        let namespace = element.namespace();
        // One that has no parent may yet go wherever its namespace is at home.
        let at_home = || self.context(NodeId::ROOT).named(namespace, Name::NONE);
        let outer = element.parent().map_or_else(at_home, |parent| self.context(parent.id()));
        let (old, new) = (outer.inside(element), outer.renamed(namespace, name)?);
        for child in element.node.children() {
            if new.html_name().is_void() || !child.data().content.is_text() {
                new.check_holds_markup()?;
            }
            check_moved(child, old, new)?;
        }
        self.check_xml(id, |declares| xml::check_name(name.into(), declares))?;
        if new.html_name().holds_raw_text(new.scripting) {
            new.check_raw_text(&element.text())?;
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
        self.check_xml(NodeId::ROOT, |_| xml::check_characters(class))?;
        self.edit_attributes(id, |attributes| {
            attributes.toggle_class(class, is_wanted, || None::<&str>)
        })?
    }

    /// Sets an attribute, or with `None` removes it.
    pub(super) fn put_attr(
        &mut self,
        id: NodeId,
        name: &str,
        value: Option<&str>,
    ) -> Result<(), EditError> {
        let (element, name) = (self.element_to_edit(id)?, name.to_ascii_lowercase());
        match value {
            Some(value) => {
                self.check_xml(id, |it| xml::check_attribute(name.as_str().into(), value, it))?
            }
            None if name.starts_with("xmlns:") => {
                self.check_xml_loses(element.node, |it| it == name)?
            }
            None => {}
        }
        self.edit_attributes(id, |attributes| attributes.set(&name, value))
    }

    fn edit_attributes<T>(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Attributes) -> T,
    ) -> Result<T, EditError> {
        let element = self.element_to_edit(id)?;
        let index = element.data.attributes.0 as usize;
        if element.stored().is_some() {
            return Ok(edit(&mut self.attributes[index]));
        }
        let mut attributes = element.attrs().map(Attribute::into_pair).collect();
        let result = edit(&mut attributes);
        self.set_attributes(id, attributes);
        Ok(result)
    }
}
