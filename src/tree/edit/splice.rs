//! The one edit to a tree's shape: some of a node's children give way to something new.

use std::borrow::Cow;
use std::iter;

use super::markup::Parse;
use crate::arena::{NodeId, Span, Spot};
use crate::names::Name;
use crate::serialize::edit::{self, EditError};
use crate::tree::content::Content;
use crate::tree::{Document, Node, NodeKind};

/// Where an edit lands, in relation to its node.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Before,
    After,
    Itself,
    Start,
    End,
    Content,
}

#[derive(Clone, Copy)]
pub(super) enum New<'s> {
    Text(&'s str),
    Html(&'s str),
    Node(NodeId),
}

/// The children of `parent` from `first` up to `end`, which is not included. `None` is past the last.
#[derive(Clone, Copy)]
struct Run {
    parent: NodeId,
    first: Option<NodeId>,
    end: Option<NodeId>,
}

impl Run {
    /// It is `None` at or beside a node that has no parent.
    fn at(node: Node<'_>, target: Target) -> Result<Option<Self>, EditError> {
        let (id, links) = (node.id(), node.data());
        let is_parent = matches!(links.content, Content::Element(_) | Content::Document);
        let (parent, first, end) = match target {
            Target::Before => (links.parent, Some(id), Some(id)),
            Target::After => (links.parent, links.next, links.next),
            Target::Itself => (links.parent, Some(id), links.next),
            _ if !is_parent => return Err(EditError::WrongNode),
            Target::Start => (Some(id), links.first_child, links.first_child),
            Target::End => (Some(id), None, None),
            Target::Content => (Some(id), links.first_child, None),
        };
        Ok(parent.map(|parent| Self { parent, first, end }))
    }
}

impl Document<'_> {
    pub(super) fn splice(
        &mut self,
        id: NodeId,
        target: Target,
        new: New<'_>,
    ) -> Result<(), EditError> {
        let Some(run) = Run::at(self.node_to_edit(id)?, target)? else { return Ok(()) };
        match (new, target) {
            (New::Text(text), _) => self.splice_text(run, text),
            (New::Html(html), Target::Itself | Target::Content) => {
                self.splice_html(run, html, Parse::Replacing)
            }
            (New::Html(html), _) => self.splice_html(run, html, Parse::Adding),
            (New::Node(node), _) => self.move_node(run, node),
        }
    }

    fn splice_text(&mut self, run: Run, text: &str) -> Result<(), EditError> {
        self.check_text(run, text, None)?;
        self.check_room(0, 1)?;
        let spot = self.clear(run);
        if !text.is_empty() {
            let content = self.store_text(text.to_owned());
            self.arena.add(spot, content, Span::default());
        }
        Ok(())
    }

    fn splice_html(&mut self, run: Run, html: &str, how: Parse) -> Result<(), EditError> {
        let fragment = self.parse_in(run.parent, html, how).map_err(|_| EditError::TooLarge)?;
        let holder = self.holder(run.parent);
        if self.holds_only_text(holder) {
            return self.splice_text(run, &fragment.root().text());
        }
        if holder.is_void() && !html.is_empty() {
            return Err(EditError::cannot_hold(holder));
        }
        self.check_room(html.len(), fragment.arena.len())?;
        let spot = self.clear(run);
        self.graft(spot, &fragment);
        Ok(())
    }

    /// Moves `id` to where the empty `run` is.
    fn move_node(&mut self, run: Run, id: NodeId) -> Result<(), EditError> {
        let (node, holder) = (self.node_to_edit(id)?, self.holder(run.parent));
        let is_ancestor = || self.node(run.parent).ancestors().any(|it| it == node);
        if id == run.parent || node.first_child().is_some() && is_ancestor() {
            return Err(EditError::Cycle);
        }
        match node.kind() {
            NodeKind::Document => return Err(EditError::WrongNode),
            NodeKind::Doctype(_) if run.parent != NodeId::ROOT => return Err(EditError::WrongNode),
            NodeKind::Text => {
                self.check_text(run, &node.text(), Some(id))?;
                if let Some(old) = Run::at(node, Target::Itself)?
                    && old.parent != run.parent
                {
                    self.check_text(old, "", None)?;
                }
            }
            _ if holder.is_void() || self.holds_only_text(holder) => {
                return Err(EditError::cannot_hold(holder));
            }
            _ => {}
        }
        if run.end != Some(id) {
            self.arena.move_to(Spot { parent: run.parent, before: run.end }, id);
        }
        Ok(())
    }

    /// Gives the text node `id` other characters.
    pub(super) fn set_characters(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        if let Some(run) = Run::at(self.node(id), Target::Itself)? {
            self.check_text(run, text, None)?;
        }
        match self.arena[id].content {
            // Text with no span was made by an edit, so no copy shares it.
            Content::StoredText(index) if self.arena[id].span == Span::default() => {
                text.clone_into(&mut self.texts[index as usize]);
            }
            _ => self.arena[id].content = self.store_text(text.to_owned()),
        }
        self.arena[id].span = Span::default();
        Ok(())
    }

    pub(super) fn set_comment(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        edit::check_comment(text)?;
        self.check_noscript(id, text)?;
        let markup = format!("<!--{text}-->");
        self.check_room(markup.len(), 0)?;
        let start = self.keep_markup(&markup);
        self.arena[id].span = Span { start, end: start + markup.len() as u32 };
        Ok(())
    }

    /// Detaches the nodes of `run`, and returns where they were.
    fn clear(&mut self, mut run: Run) -> Spot {
        while let Some(child) = run.first.filter(|_| run.first != run.end) {
            run.first = self.arena[child].next;
            self.arena.detach(child);
        }
        Spot { parent: run.parent, before: run.end }
    }

    /// The name of the HTML element whose rules the children of `parent` follow.
    pub(super) fn holder(&self, parent: NodeId) -> Name {
        match parent {
            NodeId::ROOT => self.settings.html_context(),
            _ => self.arena.html_name(parent),
        }
    }

    fn holds_only_text(&self, holder: Name) -> bool {
        holder.text_content(self.settings.scripting).is_some()
    }

    /// Checks that `text` can take the place of `run`, while the node `leaving` goes from its own.
    fn check_text(&self, run: Run, text: &str, leaving: Option<NodeId>) -> Result<(), EditError> {
        let holder = self.holder(run.parent);
        if holder.is_void() && !text.is_empty() {
            return Err(EditError::cannot_hold(holder));
        }
        if !holder.holds_raw_text(self.settings.scripting) {
            return Ok(());
        }
        let texts = |from, to| {
            let ids = iter::successors(from, |&id: &NodeId| self.arena[id].next);
            let kept = ids.take_while(move |&id| Some(id) != to).filter(|&id| Some(id) != leaving);
            kept.map(|id| self.characters(id))
        };
        let before = texts(self.arena[run.parent].first_child, run.first);
        let content: String = before.chain([Cow::from(text)]).chain(texts(run.end, None)).collect();
        self.check_raw_text(run.parent, holder, &content)
    }

    /// Checks that the HTML element `id` could hold its children if it were called `name`.
    pub(super) fn check_children_as(&self, id: NodeId, name: Name) -> Result<(), EditError> {
        let is_misplaced = |child: Node<'_>| name.is_void() || !child.data().content.is_text();
        let is_limited = name.is_void() || self.holds_only_text(name);
        if is_limited && self.node(id).children().any(is_misplaced) {
            return Err(EditError::cannot_hold(name));
        }
        if name.holds_raw_text(self.settings.scripting) {
            self.check_raw_text(id, name, &self.node(id).text())?;
        }
        Ok(())
    }

    fn check_raw_text(&self, id: NodeId, name: Name, content: &str) -> Result<(), EditError> {
        edit::check_raw_text(name, content, self.settings.scripting)?;
        self.check_noscript(id, content)
    }

    /// Checks `text` that is to stand unescaped in `id`, for a browser that runs scripts.
    fn check_noscript(&self, id: NodeId, text: &str) -> Result<(), EditError> {
        let is_noscript = |node: Node<'_>| self.holder(node.id()) == Name::NOSCRIPT;
        if edit::ends_noscript(text) && self.node(id).ancestors().any(is_noscript) {
            return Err(EditError::text_ends(Name::NOSCRIPT));
        }
        Ok(())
    }
}
