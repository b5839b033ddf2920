//! Walking what a browser shows of a subtree.

use std::borrow::Cow;

use super::display::{Context, Display, Rules};
use super::lines::Lines;
use crate::tree::{Element, Node, NodeKind};

// Only Markdown looks at the elements.
#[cfg_attr(not(feature = "markdown"), allow(dead_code))]
pub(super) enum Step<'d> {
    Start(Element<'d>, Display),
    End(Element<'d>, Display),
    Text(Cow<'d, str>),
    /// Indentation that collapses.
    Space,
}

/// The balanced [`Step`]s through a node. The node itself is taken to be shown.
pub(super) struct Shown<'d> {
    rules: Rules,
    /// The next child of the innermost open element.
    next: Option<Node<'d>>,
    /// The context of `next`.
    context: Context,
    /// Each open element, with its parent's context.
    open: Vec<(Element<'d>, Display, Context)>,
    /// Whether the node is a document, whose children are walked in its place.
    is_document: bool,
}

impl<'d> Shown<'d> {
    pub(super) fn new(node: Node<'d>, wants_title: bool) -> Self {
        let is_document = matches!(node.kind(), NodeKind::Document);
        Self {
            rules: Rules { scripting: node.scripting(), wants_title },
            next: if is_document { node.first_child() } else { Some(node) },
            context: Context::inside(node.ancestors().filter_map(|up| up.as_element())),
            open: Vec::new(),
            is_document,
        }
    }

    /// Whether whitespace is kept where the walk now is.
    pub(super) fn is_preformatted(&self) -> bool {
        self.context.is_preformatted
    }

    /// The text up to the end of the innermost open element, or else of the walk.
    pub(super) fn rest_as_text(&mut self, has_paragraphs: bool) -> String {
        let (mut lines, mut out, depth) =
            (Lines::new(has_paragraphs), String::new(), self.open.len());
        while self.open.len() >= depth
            && let Some(step) = self.next()
        {
            match step {
                Step::Start(_, display) => lines.start(display, self.is_preformatted(), &mut out),
                Step::End(_, display) => lines.end(display),
                Step::Text(text) => lines.text(&text, self.is_preformatted(), &mut out),
                Step::Space => lines.space(),
            }
        }
        out
    }

    /// Whether the walk is at the level of the node that was asked for.
    fn is_at_top(&self) -> bool {
        self.open.is_empty() && !self.is_document
    }

    fn pass(&mut self, node: Node<'d>) {
        self.next = if self.is_at_top() { None } else { node.next_sibling() };
    }
}

impl<'d> Iterator for Shown<'d> {
    type Item = Step<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<'d>> {
        while let Some(node) = self.next.filter(|_| !self.context.is_hidden()) {
            match node.kind() {
                NodeKind::Element(element) => {
                    let (display, inner) = if self.is_at_top() {
                        self.rules.enter_top(self.context, &element)
                    } else {
                        self.rules.enter(&mut self.context, &element)
                    };
                    if display != Display::Inline || !inner.is_hidden() {
                        self.open.push((element, display, self.context));
                        (self.next, self.context) = (node.first_child(), inner);
                        return Some(Step::Start(element, display));
                    }
                }
                NodeKind::Text if self.context.shows_text() => {
                    self.pass(node);
                    let is_space = !self.is_preformatted() && node.is_indentation();
                    return Some(if is_space { Step::Space } else { Step::Text(node.text()) });
                }
                _ => {}
            }
            self.pass(node);
        }
        let (element, display, outer) = self.open.pop()?;
        self.context = outer;
        self.pass(element.node());
        Some(Step::End(element, display))
    }
}
