//! The one edit to a tree's shape: some of a node's children give way to something new.

use std::borrow::Cow;
use std::iter;

use super::{levels, markup};
use crate::arena::{NodeId, Span, Spot};
use crate::edit::{Context, EditError, Form, Side, xml};
use crate::tree::content::Content;
use crate::tree::{Document, Node, NodeKind};

/// The children of `parent` from `first` up to `end`, which is not included. `None` is past the last.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) parent: NodeId,
    pub(super) first: Option<NodeId>,
    pub(super) end: Option<NodeId>,
}

impl Run {
    /// The node itself.
    pub(super) fn of(node: Node<'_>) -> Result<Self, EditError> {
        let parent = node.data().parent.ok_or(EditError::NoParent)?;
        Ok(Self { parent, first: Some(node.id()), end: node.data().next })
    }

    /// The children of `node`.
    pub(super) fn inside(node: Node<'_>) -> Result<Self, EditError> {
        let is_parent = matches!(node.data().content, Content::Element(_) | Content::Document);
        let run = Self { parent: node.id(), first: node.data().first_child, end: None };
        is_parent.then_some(run).ok_or(EditError::WrongNode)
    }

    /// The empty run at a `side` of `node`.
    pub(super) fn at(node: Node<'_>, side: Side) -> Result<Self, EditError> {
        Ok(if side.is_inside() { Self::inside(node) } else { Self::of(node) }?.edge(side))
    }

    /// The empty run at its start or its end.
    pub(super) fn edge(self, side: Side) -> Self {
        match side {
            Side::Before | Side::Start => Self { end: self.first, ..self },
            Side::End | Side::After => Self { first: self.end, ..self },
        }
    }

    /// Where it ends.
    pub(super) fn spot(self) -> Spot {
        Spot { parent: self.parent, before: self.end }
    }
}

impl Document<'_> {
    /// Puts `content` in the place of `run`, or around it. Markup that `is_replacing` is parsed as for
    /// `innerHTML`, which in `html` implies a head and a body.
    pub(super) fn splice(
        &mut self,
        run: Run,
        form: Form,
        content: &str,
        is_replacing: bool,
    ) -> Result<(), EditError> {
        match form {
            Form::Text | Form::Comment => self.splice_text(run, content),
            Form::Html | Form::UncheckedHtml => self.splice_html(run, content, is_replacing),
            Form::Wrapper => self.wrap(run, content),
        }
    }

    fn splice_text(&mut self, run: Run, text: &str) -> Result<(), EditError> {
        self.check_text(run, text, None)?;
        self.check_room(0, 1)?;
        self.check_depth(run.parent, usize::from(!text.is_empty()))?;
        let spot = self.clear(run);
        if !text.is_empty() {
            let content = self.store_text(text.to_owned());
            self.arena.add(spot, content, Span::default());
        }
        Ok(())
    }

    fn splice_html(&mut self, run: Run, html: &str, is_replacing: bool) -> Result<(), EditError> {
        let context = self.context(run.parent);
        let context = if is_replacing { context } else { context.for_adding() };
        context.check_markup(html)?;
        let fragment = markup::parse(context, html, self.settings)?;
        if context.html_name().text_content(context.scripting).is_some() {
            return self.splice_text(run, &fragment.root().text());
        }
        if !html.is_empty() {
            context.check_holds_markup()?;
        }
        self.check_xml(run.parent, |declares| xml::check(&fragment.root().to_xml(), declares))?;
        self.check_room(html.len(), fragment.arena.len())?;
        self.check_depth(run.parent, levels(fragment.root()) - 1)?;
        let spot = self.clear(run);
        self.graft(spot, &fragment, NodeId::ROOT);
        Ok(())
    }

    fn wrap(&mut self, run: Run, html: &str) -> Result<(), EditError> {
        let outer = self.context(run.parent);
        let (wrapper, holder, inner) = markup::parse_wrapper(outer, html, self.settings)?;
        let content = Vec::from_iter(self.ids(run));
        let mut deepest = levels(wrapper.root()) - 1;
        for node in content.iter().map(|&id| self.node(id)) {
            check_moved(node, outer, inner)?;
            deepest = deepest.max(wrapper.node(holder).ancestors().count() + levels(node));
        }
        self.check_xml(run.parent, |declares| xml::check(&wrapper.root().to_xml(), declares))?;
        self.check_room(html.len(), wrapper.arena.len())?;
        self.check_depth(run.parent, deepest)?;
        let holder = self.graft(run.spot(), &wrapper, holder);
        content.into_iter().for_each(|id| self.arena.move_to(Spot::end_of(holder), id));
        Ok(())
    }

    /// Puts copies of the nodes of `fragment` at `top`. Returns the copy of `followed`.
    fn graft(&mut self, top: Spot, fragment: &Document<'_>, followed: NodeId) -> NodeId {
        let edges = fragment.root().children().flat_map(|child| child.walk());
        self.copy(Some(fragment), edges, top, followed)
    }

    /// Moves the node `id` to a `side` of `anchor`.
    pub(super) fn move_node(
        &mut self,
        anchor: NodeId,
        side: Side,
        id: NodeId,
    ) -> Result<(), EditError> {
        let anchor = self.node_to_edit(anchor)?;
        let (run, offset) = (Run::at(anchor, side)?, super::offset(anchor));
        self.move_to(run, id).map_err(|error| error.at(offset))
    }

    fn move_to(&mut self, run: Run, id: NodeId) -> Result<(), EditError> {
        let (node, parent) = (self.node_to_edit(id)?, self.node(run.parent));
        if node == parent || node.first_child().is_some() && parent.ancestors().any(|it| it == node)
        {
            return Err(EditError::Cycle);
        }
        match node.kind() {
            NodeKind::Document => return Err(EditError::WrongNode),
            NodeKind::Doctype(_) if run.parent != NodeId::ROOT => return Err(EditError::WrongNode),
            NodeKind::Text => {
                self.check_text(run, &node.text(), Some(id))?;
                if let Ok(old) = Run::of(node)
                    && old.parent != run.parent
                {
                    self.check_text(old, "", None)?;
                }
            }
            _ if node.parent() == Some(parent) => {}
            _ => {
                let from = self.context(node.data().parent.unwrap_or(NodeId::ROOT));
                let to = self.context(run.parent);
                to.check_holds_markup()?;
                check_moved(node, from, to)?;
            }
        }
        let is_at_top = self.is_xml_top(Some(run.parent)) || self.is_xml_top(node.data().parent);
        if is_at_top && !matches!(node.kind(), NodeKind::Comment(_) | NodeKind::Pi(_)) {
            return Err(xml::no_single_root());
        }
        self.check_xml(run.parent, |declares| xml::check(&node.to_xml(), declares))?;
        // Only a move that goes deeper pays for a walk.
        if parent.ancestors().count() >= node.ancestors().count() {
            self.check_depth(run.parent, levels(node))?;
        }
        if run.end != Some(id) {
            self.arena.move_to(run.spot(), id);
        }
        Ok(())
    }

    /// Moves the children of the element `id` to just after it, and returns where they end.
    pub(super) fn empty_out(&mut self, id: NodeId) -> Result<Option<Spot>, EditError> {
        let element = self.element_to_edit(id)?;
        let Some(parent) = element.parent() else { return Ok(None) };
        let outer = self.context(parent.id());
        let inner = outer.inside(element);
        element.children().try_for_each(|child| check_moved(child.node, inner, outer))?;
        self.check_xml_loses(element.node, |_| true)?;
        let end = Spot { parent: parent.id(), before: self.arena[id].next };
        while let Some(child) = self.arena[id].first_child {
            self.arena.move_to(end, child);
        }
        Ok(Some(end))
    }

    /// Gives the text node `id` other characters.
    pub(super) fn set_characters(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        if self.is_xml_top(self.arena[id].parent) && !text.trim_ascii().is_empty() {
            return Err(xml::no_single_root());
        }
        if let Ok(run) = Run::of(self.node(id)) {
            self.check_text(run, text, None)?;
        }
        match self.arena[id].content {
            Content::StoredText(index) => text.clone_into(&mut self.texts[index as usize]),
            _ => self.arena[id].content = self.store_text(text.to_owned()),
        }
        self.arena[id].span = Span::default();
        Ok(())
    }

    pub(super) fn set_comment(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.context(self.arena[id].parent.unwrap_or(NodeId::ROOT)).check_comment(text)?;
        let markup = format!("<!--{text}-->");
        self.check_xml(id, |declares| xml::check(&markup, declares))?;
        self.check_room(markup.len(), 0)?;
        let start = self.keep_markup(&markup);
        self.arena[id].span = Span { start, end: start + markup.len() as u32 };
        Ok(())
    }

    pub(super) fn ids(&self, run: Run) -> impl Iterator<Item = NodeId> {
        iter::successors(run.first, |&id| self.arena[id].next)
            .take_while(move |&id| Some(id) != run.end)
    }

    /// Detaches the nodes of `run`, and returns where they were.
    pub(super) fn clear(&mut self, mut run: Run) -> Spot {
        while let Some(child) = run.first.filter(|_| run.first != run.end) {
            run.first = self.arena[child].next;
            self.arena.detach(child);
        }
        run.spot()
    }

    /// Checks that `text` can take the place of `run`, while the node `leaving` goes from its own.
    fn check_text(&self, run: Run, text: &str, leaving: Option<NodeId>) -> Result<(), EditError> {
        self.check_xml(run.parent, |_| xml::check_characters(text))?;
        let holder = self.holder(run.parent);
        if holder.is_void() && !text.is_empty() {
            return Err(EditError::cannot_hold(holder));
        }
        if !holder.holds_raw_text(self.settings.scripting) {
            return Ok(());
        }
        let texts = |first, end| {
            self.ids(Run { first, end, ..run })
                .filter(|&id| Some(id) != leaving)
                .map(|id| self.characters(id))
        };
        let before = texts(self.arena[run.parent].first_child, run.first);
        let content: String = before.chain([Cow::from(text)]).chain(texts(run.end, None)).collect();
        self.context(run.parent).check_raw_text(&content)
    }
}

/// Checks that `node`, which has stood in the context `from`, reads back in `to`.
pub(super) fn check_moved(node: Node<'_>, from: Context, to: Context) -> Result<(), EditError> {
    if let Some(element) = node.as_element() {
        to.check_child(element.namespace(), element.name())?;
    }
    let enters_noscript = to.is_in_noscript && !from.is_in_noscript;
    if enters_noscript { to.check_source(&node.to_html()) } else { Ok(()) }
}
