//! The verbs that edit an element.

use std::borrow::Cow;

use super::{Form, Lends, NodeEditor, Removal, Side, check_attribute_name, check_element_name};
use crate::construct::{Attribute, adjusted_name};
use crate::names::Namespace;
use crate::token::{StartTag, has_class};

/// Past this many bytes, a tag's attributes are parsed once and kept.
const LONG_TAG: usize = 2048;

/// Where an element is edited: on a stream or in a tree. This trait is sealed.
pub trait Host: Lends {
    #[doc(hidden)]
    fn identity<'e>(view: &Self::View<'e>) -> Identity<'e>;
}

/// An element before any edit.
#[derive(Debug)]
pub struct Identity<'e> {
    pub(crate) name: &'e str,
    pub(crate) namespace: Namespace,
    /// What has the attributes that the edits do not.
    pub(crate) tag: Option<StartTag<'e>>,
    pub(crate) is_xhtml: bool,
}

/// Marks an [`ElementEditor`] that a `Document` lends.
#[derive(Debug)]
pub enum InTree {}

/// An element that is being edited: on a stream, where it is called `rewrite::Element`, or in a tree.
///
/// ```
/// let mut document = tagstream::tree::parse_fragment("<a href=http://a.test>A</a>", "p")?;
/// let id = document.root().first_child().unwrap().id();
/// document.edit_element(id, |link| {
///     let url = link.attr("href").unwrap_or_default().replacen("http:", "https:", 1);
///     link.set_attr("href", &url);
///     link.after_text(" <secure>");
/// })?;
/// assert_eq!(document.to_html(), r#"<a href="https://a.test">A</a> &lt;secure&gt;"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type ElementEditor<'e, H> = NodeEditor<'e, H>;

/// # Reading an element
impl<'e, H: Host> ElementEditor<'e, H> {
    #[inline]
    fn tag(&self) -> Option<StartTag<'e>> {
        H::identity(&self.view).tag
    }

    /// The element's name before any edit: in lower case, except for SVG names such as `foreignObject`.
    pub fn name(&self) -> &'e str {
        H::identity(&self.view).name
    }

    /// Whether its [name](Self::name) is `name`, in any namespace and any ASCII case.
    pub fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// HTML, SVG or MathML.
    pub fn namespace(&self) -> Namespace {
        H::identity(&self.view).namespace
    }

    /// The decoded value of the attribute called `name`, in any ASCII case, with the edits so far.
    pub fn attr(&self, name: &str) -> Option<Cow<'e, str>> {
        let value = match (self.edits.attributes.get(name), self.tag()) {
            (Some(edited), _) => edited,
            (None, Some(tag)) if tag.raw().len() > LONG_TAG => {
                let parse = || {
                    Attribute::all(Namespace::Html, self.tag()).map(Attribute::into_pair).collect()
                };
                self.edits.parsed.get_or_init(parse).get(name)?
            }
            (None, tag) => return tag?.attr(name),
        };
        value.map(|value| value.to_owned().into())
    }

    /// The attributes, with the edits so far. The iterator is a copy, so you may edit while you loop over it.
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'e>> + Clone + use<'e, H> {
        let mut edited = self.edits.attributes.clone();
        let mut all = Vec::new();
        for (name, value) in Attribute::all(Namespace::Html, self.tag()).map(Attribute::into_pair) {
            match edited.get(&name).map(|value| value.map(str::to_owned)) {
                None => all.push((name, value)),
                Some(value) => {
                    edited.set(&name, None);
                    all.extend(value.map(|value| (name, value.into())));
                }
            }
        }
        all.extend(edited.iter().filter_map(|(name, value)| {
            Some((name.to_ascii_lowercase().into(), value?.to_owned().into()))
        }));
        let namespace = self.namespace();
        all.into_iter().map(move |(name, value)| Attribute::new(namespace, name, value))
    }

    /// Whether `class` is one of the words of its `class` attribute, with the edits so far.
    pub fn has_class(&self, class: &str) -> bool {
        self.edits
            .attributes
            .has_class(class)
            .unwrap_or_else(|| has_class(self.attr("class"), class))
    }
}

/// # Editing the tags
impl<H: Host> ElementEditor<'_, H> {
    /// Sets the attribute `name` where it stands, or adds it, and removes any repeats. In SVG, MathML and
    /// XHTML, a new name keeps its case.
    pub fn set_attr(&mut self, name: &str, value: &str) {
        // Most names are in lower-case letters, and need neither a check nor another spelling.
        let is_usual = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        let Identity { namespace, is_xhtml, .. } = H::identity(&self.view);
        if is_usual && namespace == Namespace::Html {
            return self.edits.attributes.set(name, Some(value));
        }
        // Whatever name the element has can be written again, since it stays as it is.
        let is_valid =
            check_attribute_name(name).or_else(|error| self.attr(name).map(drop).ok_or(error));
        if self.edits.accept(is_valid) {
            let minds_case = is_xhtml || namespace != Namespace::Html;
            let name = if minds_case { name } else { &name.to_ascii_lowercase() };
            self.edits.attributes.set(adjusted_name(namespace, name).unwrap_or(name), Some(value));
        }
    }

    /// Removes an attribute, with any repeats of it.
    pub fn remove_attr(&mut self, name: &str) {
        // An implied element has none, and is not to be written out for this.
        if self.tag().is_some() || self.edits.changes_tag() {
            self.edits.attributes.set(name, None);
        }
    }

    /// Adds `class`, unless the element has that class.
    pub fn add_class(&mut self, class: &str) {
        self.toggle_class(class, true);
    }

    /// Removes `class`, if the element has that class.
    pub fn remove_class(&mut self, class: &str) {
        self.toggle_class(class, false);
    }

    fn toggle_class(&mut self, class: &str, is_wanted: bool) {
        let tag = self.tag();
        let toggled = self.edits.attributes.toggle_class(class, is_wanted, || tag?.attr("class"));
        self.edits.accept(toggled);
    }

    /// Renames the element. A `name` that would change the namespace is refused. So is a void or text-only name,
    /// such as `br` or `script`, if the element's content might not fit. On a stream, that content is unknown.
    pub fn rename(&mut self, name: &str) {
        if self.edits.accept(check_element_name(name)) {
            self.edits.rename(name);
        }
    }

    /// Removes the element's tags, and keeps its content.
    pub fn unwrap(&mut self) {
        if self.edits.removal == Removal::Nothing {
            self.edits.removal = Removal::Tags;
        }
    }
}

/// # Editing an element's content
///
/// Content for a void element such as `img` is ignored if a selector matched the element, since a selector
/// may match many kinds. The content is refused if the caller named the element by its id.
impl<H: Host> ElementEditor<'_, H> {
    /// Makes `text` the element's whole content.
    pub fn set_text(&mut self, text: &str) {
        self.edits.set_content(Form::Text, text);
    }

    /// Makes `html` the element's whole content, like setting `innerHTML`.
    pub fn set_inner_html(&mut self, html: &str) {
        self.edits.set_content(Form::Html, html);
    }

    /// Inserts `text` at the start of the element's content.
    pub fn prepend_text(&mut self, text: &str) {
        self.edits.add(Side::Start, Form::Text, text);
    }

    /// Inserts `html` at the start of the element's content.
    pub fn prepend_html(&mut self, html: &str) {
        self.edits.add(Side::Start, Form::Html, html);
    }

    /// Inserts `text` at the end of the element's content.
    pub fn append_text(&mut self, text: &str) {
        self.edits.add(Side::End, Form::Text, text);
    }

    /// Inserts `html` at the end of the element's content.
    pub fn append_html(&mut self, html: &str) {
        self.edits.add(Side::End, Form::Html, html);
    }

    /// Wraps the element in `html`. As in jQuery, the element goes at the end of the wrapper's innermost first
    /// element: the `p` in `<div><p></p><hr></div>`.
    pub fn wrap_html(&mut self, html: &str) {
        self.edits.add(Side::Before, Form::Wrapper, html);
    }

    /// Puts `html` around the element's content, as [`wrap_html`](Self::wrap_html) would.
    pub fn wrap_inner_html(&mut self, html: &str) {
        self.edits.add(Side::Start, Form::Wrapper, html);
    }
}
