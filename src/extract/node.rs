//! Walking what a browser shows of a node, and its visible text.

use super::TextOptions;
use super::display::{Inherited, Rules};
use super::lines::Lines;
use super::steps::Steps;
use super::viewer::{Frame, Viewer};
use super::words::one_line;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Document, Element, Node, NodeKind};

impl Node<'_> {
    /// The text that a browser shows of this node, like the DOM's `innerText`, with a line for each
    /// block. [`extract::TextOptions`](TextOptions) has other forms.
    ///
    /// The node itself is taken to be shown, so a `title` or a `script` gives its text.
    ///
    /// ```
    /// let html = "<title>Menu</title><h1>Tea</h1><p>Green <span hidden>sold out</span> or black";
    /// assert_eq!(tagstream::tree::parse(html)?.root().visible_text(), "Tea\nGreen or black");
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn visible_text(&self) -> String {
        TextOptions::new().title(false).text_of(*self)
    }
}

impl Document<'_> {
    /// The text of the page's `title` on one line, unless it has none or that is blank.
    pub fn title(&self) -> Option<String> {
        let title = self.root().elements_in_use().find(|element| element.is_html(Name::TITLE))?;
        Some(String::from_iter(one_line(&title.text()))).filter(|line| !line.is_empty())
    }
}

impl TextOptions {
    /// Like [`Node::visible_text`], with these options.
    pub fn text_of(&self, node: Node<'_>) -> String {
        self.text_of_part(Part::whole(node))
    }

    pub(super) fn text_of_part(&self, part: Part<'_, '_>) -> String {
        let mut lines = Lines::new(self.paragraphs);
        walk(part, self.rules(part.top.scripting()), &mut lines);
        lines.out
    }
}

/// A node, less some of the nodes under it.
#[derive(Clone, Copy)]
pub(super) struct Part<'p, 'd> {
    pub(super) top: Node<'d>,
    /// By the index of each node's id.
    pub(super) is_left_out: &'p [bool],
    /// As in [`Rules`].
    pub(super) wants_streamed: bool,
}

impl<'d> Part<'_, 'd> {
    pub(super) fn whole(top: Node<'d>) -> Self {
        Self { top, is_left_out: &[], wants_streamed: false }
    }

    #[inline]
    pub(super) fn leaves_out(&self, node: Node<'_>) -> bool {
        self.is_left_out.get(node.id().index()) == Some(&true)
    }
}

/// What `node` inherits from its ancestors.
pub(super) fn around(node: Node<'_>) -> Inherited {
    Inherited::inside(node.ancestors().filter_map(|up| up.as_element()))
}

/// Gives `out` the steps through `part`, whose top is taken to be shown.
pub(super) fn walk<'d>(part: Part<'_, 'd>, rules: Rules, out: &mut impl Steps<Element<'d>>) {
    let rules = Rules { wants_streamed: part.wants_streamed, ..rules };
    let (top, mut viewer) = (part.top, Viewer::new(rules, usize::MAX));
    // The innermost open element, and those around it with the node that each goes on with.
    let (mut frame, mut open) = (Frame::outside(around(top)), Vec::new());
    let mut next = top.first_child();
    match top.kind() {
        NodeKind::Element(element) => {
            frame = viewer.start_top(frame.inside, &element, element, out)
        }
        NodeKind::Text => viewer.text(&frame, &top.text(), out),
        _ => {}
    }
    loop {
        let Some(node) = next.filter(|_| !frame.inside.is_hidden()) else {
            viewer.end(frame, out);
            let Some(outer) = open.pop() else { return };
            (frame, next) = outer;
            continue;
        };
        next = node.next_sibling();
        let is_left_out = part.leaves_out(node);
        match node.kind() {
            // A block that is left out still parts what stands around it.
            NodeKind::Element(element) if !is_left_out || is_container(element) => {
                let inner = viewer.start(&mut frame, &element, element, out);
                open.push((frame, next));
                (frame, next) = (inner, node.first_child().filter(|_| !is_left_out));
            }
            _ if is_left_out => viewer.text(&frame, " ", out),
            NodeKind::Text if !frame.inside.shows_text() => {}
            NodeKind::Text if viewer.skips_indentation(&frame) && node.is_indentation() => {
                out.space()
            }
            NodeKind::Text => viewer.text(&frame, &node.text(), out),
            _ => {}
        }
    }
}

fn is_container(element: Element<'_>) -> bool {
    element.html_name().displays_as_block() && element.first_child().is_some()
}
