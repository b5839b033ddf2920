//! A tree of our own, built from each of the three forms, so that they can be compared.

use std::convert::Infallible;

use tagstream::Doctype;
use tagstream::tree::{Builder, Document, Element, Event, NodeKind, Options};

/// Each node's parent and description, in document order.
#[derive(Debug, Default, PartialEq)]
pub struct Replica(Vec<(Option<usize>, String)>);

impl Replica {
    fn add(&mut self, description: String) -> Result<usize, Infallible> {
        self.0.push((None, description));
        Ok(self.0.len() - 1)
    }

    pub fn from_links(document: &Document<'_>) -> Self {
        let mut replica = Self::default();
        let mut pending = vec![(None, document.root())];
        while let Some((parent, node)) = pending.pop() {
            let Ok(handle) = match node.kind() {
                NodeKind::Document => replica.create_document(),
                NodeKind::Doctype(decl) => replica.create_doctype(&decl.doctype()),
                NodeKind::Element(element) => replica.create_element(element),
                NodeKind::Text => replica.create_text(&node.text()),
                NodeKind::Comment(_) => replica.create_comment(&node.text()),
                NodeKind::Pi(pi) => replica.create_pi(&pi.target(), &node.text()),
                other => panic!("{other:?}"),
            };
            replica.0[handle].0 = parent;
            for child in std::iter::successors(node.last_child(), |child| child.previous_sibling())
            {
                assert_eq!(child.parent(), Some(node));
                pending.push((Some(handle), child));
            }
        }
        replica
    }

    pub fn from_events(document: &Document<'_>) -> Self {
        let mut replica = Self::default();
        let Ok(root) = replica.create_document();
        let mut open = vec![(root, document.root())];
        for event in document.events() {
            let Ok(handle) = match &event {
                Event::StartElement(element) => replica.create_element(*element),
                Event::Characters(text) => replica.create_text(text),
                Event::Comment(comment) => replica.create_comment(&comment.text()),
                Event::Doctype(decl) => replica.create_doctype(&decl.doctype()),
                Event::Pi(pi) => replica.create_pi(&pi.target(), &pi.data()),
                Event::EndElement(element) => {
                    assert_eq!(open.pop().unwrap().1, element.node());
                    continue;
                }
                other => panic!("{other:?}"),
            };
            replica.0[handle].0 = Some(open.last().unwrap().0);
            if let Event::StartElement(element) = event {
                open.push((handle, element.node()));
            }
        }
        assert_eq!(open.len(), 1);
        replica
    }
}

impl Builder for Replica {
    type Handle = usize;
    type Error = Infallible;

    fn create_document(&mut self) -> Result<usize, Infallible> {
        self.add("document".into())
    }
    fn create_doctype(&mut self, doctype: &Doctype<'_>) -> Result<usize, Infallible> {
        self.add(format!("{doctype:?}"))
    }
    fn create_element(&mut self, element: Element<'_>) -> Result<usize, Infallible> {
        self.add(format!("{element:?} {:?}", element.attrs().collect::<Vec<_>>()))
    }
    fn create_text(&mut self, text: &str) -> Result<usize, Infallible> {
        assert!(!text.is_empty());
        self.add(format!("text {text}"))
    }
    fn create_comment(&mut self, text: &str) -> Result<usize, Infallible> {
        self.add(format!("comment {text}"))
    }
    fn create_pi(&mut self, target: &str, data: &str) -> Result<usize, Infallible> {
        self.add(format!("pi {target} {data}"))
    }
    fn append(&mut self, parent: &usize, child: &usize) -> Result<(), Infallible> {
        assert_eq!(self.0[*child].0.replace(*parent), None);
        Ok(())
    }
}

/// Checks that the links, the events, `parse_into` and an owned copy all tell the same tree.
pub fn check(options: &Options, html: &str) {
    let document = options.parse(html).unwrap();
    let expected = Replica::from_links(&document);
    assert_eq!(Replica::from_events(&document), expected, "{html:?}");
    let mut built = Replica::default();
    assert_eq!(options.parse_into(html, &mut built), Ok(0));
    assert_eq!(built, expected, "{html:?}");

    let (html, mut written) = (document.to_html(), Vec::new());
    document.into_owned().write_html(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), html);
}
