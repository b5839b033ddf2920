//! What all tags of one name have in common, and making one of them.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyString};
use tagstream::{Position, StartTag};

use crate::recent::Strings;

/// The elements that a page has had so far.
pub struct Elements<'a, 'py> {
    classes: Rc<Classes<'py>>,
    by_name: HashMap<Cow<'a, str>, Rc<Element<'py>>>,
}

struct Classes<'py> {
    rules: Bound<'py, PyAny>,
    /// `object.__new__`, which makes an object with no fields.
    new: Bound<'py, PyAny>,
    tag: Bound<'py, PyAny>,
    attributes: Bound<'py, PyAny>,
    words: Bound<'py, PyAny>,
}

impl<'a, 'py> Elements<'a, 'py> {
    pub fn new(rules: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = rules.py();
        let classes = Classes {
            rules: rules.clone(),
            new: py.get_type::<PyAny>().getattr(intern!(py, "__new__"))?,
            tag: rules.getattr(intern!(py, "tag"))?,
            attributes: rules.getattr(intern!(py, "attributes"))?,
            words: rules.getattr(intern!(py, "words"))?,
        };
        Ok(Self { classes: Rc::new(classes), by_name: HashMap::new() })
    }

    pub fn find(&self, name: &str) -> Option<&Rc<Element<'py>>> {
        self.by_name.get(name)
    }

    pub fn read(
        &mut self,
        tag: StartTag<'a>,
        strings: &mut Strings<'_, 'py>,
    ) -> PyResult<Spelling<'py>> {
        let (element, mut attributes) = (self.get(tag.name(), strings)?, Vec::new());
        let mut declares_encoding = false;
        for attribute in tag.attrs() {
            let (name, value) = (attribute.name(), attribute.value().unwrap_or_default());
            declares_encoding |=
                element.name == "meta" && matches!(&*name, "charset" | "http-equiv");
            let value = if element.word_lists.iter().any(|list| *list == name) {
                let words = value.split(is_space).filter(|word| !word.is_empty());
                Value::Words(words.map(|word| strings.get(word)).collect::<PyResult<_>>()?)
            } else {
                Value::Text(strings.get(&value)?)
            };
            attributes.push((strings.get(&name)?, value));
        }
        Ok(Spelling { element, attributes, declares_encoding })
    }

    /// The element called `name`, which the rules describe the first time.
    fn get(
        &mut self,
        name: Cow<'a, str>,
        strings: &mut Strings<'_, 'py>,
    ) -> PyResult<Rc<Element<'py>>> {
        if let Some(known) = self.find(&name) {
            return Ok(known.clone());
        }
        let rules = &self.classes.rules;
        let description =
            rules.call_method1(intern!(rules.py(), "describe"), (strings.get(&name)?,))?;
        let (fields, word_lists, is_void, keeps_spaces, string_class): (
            Bound<'_, PyDict>,
            _,
            _,
            _,
            _,
        ) = description.extract()?;
        let element = Rc::new(Element {
            name: name.to_string(),
            classes: self.classes.clone(),
            fields: fields
                .iter()
                .map(|(name, value)| Ok((name.cast_into()?, value)))
                .collect::<PyResult<_>>()?,
            word_lists,
            is_void,
            keeps_spaces,
            string_class,
            open: Cell::new(0),
            needless_end_tags: Cell::new(0),
        });
        self.by_name.insert(name, element.clone());
        Ok(element)
    }
}

pub struct Element<'py> {
    pub name: String,
    classes: Rc<Classes<'py>>,
    /// The fields that are the same in each of its tags.
    fields: Vec<(Bound<'py, PyString>, Bound<'py, PyAny>)>,
    /// The attributes that bs4 splits into words, such as `class`.
    word_lists: Vec<String>,
    pub is_void: bool,
    pub keeps_spaces: bool,
    /// The class of the text in it, as for `script`.
    pub string_class: Option<Bound<'py, PyAny>>,
    /// How many of its tags are open.
    pub open: Cell<usize>,
    /// bs4 passes over one `</br>` for each `<br>` that came before.
    pub needless_end_tags: Cell<usize>,
}

/// A start tag that has been read. Each tag that is spelled alike shares its strings.
pub struct Spelling<'py> {
    pub element: Rc<Element<'py>>,
    attributes: Vec<(Bound<'py, PyString>, Value<'py>)>,
    declares_encoding: bool,
}

enum Value<'py> {
    Text(Bound<'py, PyString>),
    Words(Vec<Bound<'py, PyString>>),
}

impl<'py> Spelling<'py> {
    /// A `Tag` with all its fields but the links to other nodes, and its list of contents.
    pub fn make_tag(
        &self,
        position: Option<Position>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyList>)> {
        let Element { classes, fields, string_class, .. } = &*self.element;
        let py = classes.tag.py();
        let (tag, contents) = (classes.new.call1((&classes.tag,))?, PyList::empty(py));
        fields.iter().try_for_each(|(name, value)| tag.setattr(name, value))?;
        tag.setattr(intern!(py, "sourceline"), position.map(Position::line))?;
        tag.setattr(intern!(py, "sourcepos"), position.map(Position::column))?;
        tag.setattr(intern!(py, "attrs"), self.make_attributes()?)?;
        tag.setattr(intern!(py, "contents"), &contents)?;
        if let Some(class) = string_class {
            tag.setattr(intern!(py, "interesting_string_types"), PySet::new(py, [class])?)?;
        }
        if self.declares_encoding {
            classes.rules.call_method1(intern!(py, "note_encoding"), (&tag,))?;
        }
        Ok((tag, contents))
    }

    fn make_attributes(&self) -> PyResult<Bound<'py, PyDict>> {
        let classes = &self.element.classes;
        let attributes = classes.attributes.call0()?.cast_into::<PyDict>()?;
        for (name, value) in &self.attributes {
            match value {
                Value::Text(text) => attributes.set_item(name, text)?,
                Value::Words(words) => {
                    let list = classes.words.call0()?.cast_into::<PyList>()?;
                    words.iter().try_for_each(|word| list.append(word))?;
                    attributes.set_item(name, list)?;
                }
            }
        }
        Ok(attributes)
    }
}

/// Python's `\s`, which is Unicode's white space and four separators.
fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1C'..='\x1F').contains(&character)
}
