//! The open tags, and the links between nodes. Each link is set once, when its other end is known.

use std::rc::Rc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::element::Element;

pub struct Tree<'py> {
    soup: Parent<'py>,
    open: Vec<(Parent<'py>, Rc<Element<'py>>)>,
    last: Option<Bound<'py, PyAny>>,
    /// How many open elements keep their spaces, as `pre` does.
    keeping_spaces: usize,
    /// The classes that open elements have for their text.
    string_classes: Vec<Bound<'py, PyAny>>,
    /// `str.__new__`, which makes a string of a subclass with no fields.
    new_string: Bound<'py, PyAny>,
}

struct Parent<'py> {
    tag: Bound<'py, PyAny>,
    contents: Bound<'py, PyList>,
    last_child: Option<Bound<'py, PyAny>>,
}

impl<'py> Tree<'py> {
    pub fn new(soup: Bound<'py, PyAny>) -> PyResult<Self> {
        let py = soup.py();
        let contents = soup.getattr(intern!(py, "contents"))?.cast_into()?;
        Ok(Self {
            soup: Parent { tag: soup, contents, last_child: None },
            open: Vec::new(),
            last: None,
            keeping_spaces: 0,
            string_classes: Vec::new(),
            new_string: py.get_type::<PyString>().getattr(intern!(py, "__new__"))?,
        })
    }

    pub fn current(&self) -> Option<&Rc<Element<'py>>> {
        self.open.last().map(|(_, element)| element)
    }

    pub fn keeps_spaces(&self) -> bool {
        self.keeping_spaces > 0
    }

    pub fn string_class(&self) -> Option<&Bound<'py, PyAny>> {
        self.string_classes.last()
    }

    pub fn add_string(
        &mut self,
        class: &Bound<'py, PyAny>,
        text: Bound<'py, PyString>,
    ) -> PyResult<()> {
        let string = self.new_string.call1((class, text))?;
        string.setattr(intern!(class.py(), "hidden"), false)?;
        self.append(string)
    }

    pub fn open(
        &mut self,
        tag: Bound<'py, PyAny>,
        contents: Bound<'py, PyList>,
        element: Rc<Element<'py>>,
    ) -> PyResult<()> {
        self.append(tag.clone())?;
        element.open.update(|count| count + 1);
        self.keeping_spaces += usize::from(element.keeps_spaces);
        self.string_classes.extend(element.string_class.clone());
        self.open.push((Parent { tag, contents, last_child: None }, element));
        Ok(())
    }

    /// Closes the innermost open tag of `element`, if there is one, and all inside it.
    pub fn close(&mut self, element: &Element<'py>) -> PyResult<()> {
        let open = element.open.get();
        while open > 0 && element.open.get() == open {
            self.close_current()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> PyResult<()> {
        let py = self.soup.tag.py();
        while !self.open.is_empty() {
            self.close_current()?;
        }
        self.soup.end_children()?;
        if let Some(last) = &self.last {
            last.setattr(intern!(py, "next_element"), py.None())?;
        }
        self.soup.tag.setattr(intern!(py, "_most_recent_element"), self.last)
    }

    fn append(&mut self, node: Bound<'py, PyAny>) -> PyResult<()> {
        let py = node.py();
        let parent = self.open.last_mut().map_or(&mut self.soup, |(parent, _)| parent);
        parent.contents.append(&node)?;
        node.setattr(intern!(py, "parent"), &parent.tag)?;
        node.setattr(intern!(py, "previous_element"), &self.last)?;
        node.setattr(intern!(py, "previous_sibling"), &parent.last_child)?;
        if let Some(previous) = self.last.replace(node.clone()) {
            previous.setattr(intern!(py, "next_element"), &node)?;
        }
        if let Some(previous) = parent.last_child.replace(node.clone()) {
            previous.setattr(intern!(py, "next_sibling"), &node)?;
        }
        Ok(())
    }

    fn close_current(&mut self) -> PyResult<()> {
        let Some((parent, element)) = self.open.pop() else { return Ok(()) };
        element.open.update(|count| count - 1);
        self.keeping_spaces -= usize::from(element.keeps_spaces);
        if element.string_class.is_some() {
            self.string_classes.pop();
        }
        parent.end_children()
    }
}

impl Parent<'_> {
    fn end_children(&self) -> PyResult<()> {
        let Some(last) = &self.last_child else { return Ok(()) };
        last.setattr(intern!(last.py(), "next_sibling"), last.py().None())
    }
}
