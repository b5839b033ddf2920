//! The tree dump of the html5lib test suites.

use std::fmt::{self, Display, Formatter};

use super::{Attribute, Element, Event, Namespace, Node};
use crate::names::Name;

impl<'d> Node<'d> {
    /// This node and everything under it in the format of the html5lib tree tests, one node per line.
    ///
    /// ```
    /// let fragment = tagstream::tree::parse_fragment("<a href=x>link", "body")?;
    /// assert_eq!(fragment.root().dump().to_string(), "| <a>\n|   href=\"x\"\n|   \"link\"\n");
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn dump(&self) -> impl Display + use<'d> {
        Dump(*self)
    }
}

struct Dump<'d>(Node<'d>);

impl Display for Dump<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Not a width argument, which panics past 65,535.
        let mut indent = String::from("| ");
        for event in self.0.events() {
            match event {
                Event::StartElement(element) => {
                    writeln!(f, "{indent}{element:?}")?;
                    indent.push_str("  ");
                    attributes(element, &indent, f)?;
                    if is_template(element) {
                        writeln!(f, "{indent}content")?;
                        indent.push_str("  ");
                    }
                }
                Event::EndElement(element) => {
                    indent.truncate(indent.len() - if is_template(element) { 4 } else { 2 })
                }
                Event::Characters(text) => writeln!(f, "{indent}\"{text}\"")?,
                Event::Comment(comment) => writeln!(f, "{indent}<!-- {} -->", comment.text())?,
                Event::Pi(pi) => writeln!(f, "{indent}<?{} {}?>", pi.target(), pi.data())?,
                Event::Doctype(decl) => {
                    let doctype = decl.doctype();
                    match [doctype.name(), doctype.public_id(), doctype.system_id()]
                        .map(Option::unwrap_or_default)
                    {
                        [name, "", ""] => writeln!(f, "{indent}<!DOCTYPE {name}>")?,
                        [name, public, system] => {
                            writeln!(f, "{indent}<!DOCTYPE {name} \"{public}\" \"{system}\">")?
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_template(element: Element<'_>) -> bool {
    element.data.html_name() == Name::TEMPLATE
}

fn attributes(element: Element<'_>, indent: &str, f: &mut Formatter<'_>) -> fmt::Result {
    fn name<'a>(attr: &'a Attribute<'_>) -> [&'a str; 2] {
        [attr.namespace().map_or("", Namespace::designator), attr.local_name()]
    }
    let mut attrs = Vec::from_iter(element.attrs());
    attrs.sort_unstable_by(|a, b| {
        let [a, b] = [a, b].map(|attr| name(attr).into_iter().flat_map(str::encode_utf16));
        a.cmp(b)
    });
    attrs.iter().try_for_each(|attr| {
        let [prefix, name] = name(attr);
        writeln!(f, "{indent}{prefix}{name}=\"{}\"", attr.value())
    })
}
