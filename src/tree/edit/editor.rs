//! Making the edits that an [`ElementEditor`] has noted, in the order that a stream does.

use super::splice::Run;
use crate::arena::Spot;
use crate::construct::Subject;
use crate::edit::{
    Addition, Attributes, EditError, Edits, ElementEditor, Form, Host, Identity, InTree, Lends,
    Removal,
};
use crate::names::{Name, Namespace};
use crate::tree::{Attribute, Content, Document, Element, Node, NodeId};

impl Lends for InTree {
    type View<'e> = Element<'e>;
}

impl Host for InTree {
    fn identity<'e>(view: &Self::View<'e>) -> Identity<'e> {
        let is_xhtml = view.node.document.settings.xhtml;
        Identity { name: view.name(), namespace: view.namespace(), tag: view.start_tag(), is_xhtml }
    }
}

/// # In a tree
impl<'d> ElementEditor<'d, InTree> {
    /// The element as it is before these edits, with its content and relatives.
    pub fn element(&self) -> Element<'d> {
        self.view
    }
}

/// What a node's edits can change, as it is before them. It takes no longer to note than they do to make.
struct Before {
    content: Content,
    /// Its spot and its previous sibling.
    place: Option<(Spot, Option<NodeId>)>,
    /// Its children, if the edits move any.
    children: Option<Vec<NodeId>>,
    /// A stored list of attributes that the edits change further, with its index.
    attributes: Option<(u32, Attributes)>,
    /// How many nodes the document has.
    len: usize,
}

impl Before {
    fn of(node: Node<'_>, edits: &Edits) -> Self {
        let (document, links) = (node.document, node.data());
        let wraps = edits.additions(true).any(|addition| addition.form == Form::Wrapper);
        let moves = wraps || edits.drops_content || edits.removal == Removal::Tags;
        let may_fail_later = !edits.attributes.is_empty() && !edits.are_only_to_attributes();
        let element = node.as_element().filter(|_| may_fail_later);
        Self {
            content: links.content,
            place: links.parent.map(|parent| (Spot { parent, before: links.next }, links.previous)),
            children: moves.then(|| node.children().map(|child| child.id()).collect()),
            attributes: element.and_then(|it| Some((it.data.attributes.0, it.stored()?.clone()))),
            len: document.len(),
        }
    }
}

impl Document<'_> {
    /// Edits one element with the rewriter's verbs.
    ///
    /// # Errors
    ///
    /// Fails if `id` is not an element, or if an edit is refused. Then none of the edits is made.
    pub fn edit_element(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut ElementEditor<'_, InTree>),
    ) -> Result<(), EditError> {
        let (element, mut edits) = self.begin_edits(id)?;
        edit(&mut ElementEditor::new(element, &mut edits));
        self.make_all(id, &edits)
    }

    /// The same for one of a selector's matches, where content for a void element is passed over.
    #[cfg_attr(not(feature = "select"), expect(dead_code))]
    pub(crate) fn try_edit_match<E: From<EditError>>(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut ElementEditor<'_, InTree>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (element, mut edits) = self.begin_edits(id)?;
        edit(&mut ElementEditor::new(element, &mut edits))?;
        let name = edits.name().map_or(element.name_id(), Name::of);
        if name.is_void()
            && element.namespace() == Namespace::Html
            && edits.removal == Removal::Nothing
        {
            edits.pass_over_content();
        }
        Ok(self.make_all(id, &edits)?)
    }

    fn begin_edits(&self, id: NodeId) -> Result<(Element<'_>, Edits), EditError> {
        let (element, mut edits) = (self.element_to_edit(id)?, Edits::default());
        if element.start_tag().is_none() {
            edits.attributes = element.attrs().map(Attribute::into_pair).collect();
        }
        Ok((element, edits))
    }

    /// Makes the edits that `edit` notes to the node `id`.
    pub(super) fn apply(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Edits),
    ) -> Result<(), EditError> {
        let mut edits = Edits::default();
        edit(&mut edits);
        self.make_all(id, &edits)
    }

    /// Makes all of `edits`, or none.
    fn make_all(&mut self, id: NodeId, edits: &Edits) -> Result<(), EditError> {
        let node = self.node_to_edit(id)?;
        let (offset, before) = (super::offset(node), Before::of(node, edits));
        let is_at_top = self.is_xml_top(node.data().parent.or(Some(id)));
        let made = self
            .make(id, edits)
            .and_then(|()| if is_at_top { self.check_single_root() } else { Ok(()) });
        made.map_err(|error| {
            self.restore(id, before);
            error.at(offset)
        })
    }

    /// Undoes all that [`make`](Self::make) has done to the node `id` and around it.
    fn restore(&mut self, id: NodeId, before: Before) {
        let own =
            || self.node(id).children().map(|it| it.id()).filter(|it| it.index() < before.len);
        let children = before.children.unwrap_or_else(|| own().collect());
        if let Some((spot, previous)) = before.place {
            let first =
                previous.map_or(self.arena[spot.parent].first_child, |it| self.arena[it].next);
            self.clear(Run { parent: spot.parent, first, end: spot.before });
            self.arena.move_to(spot, id);
        }
        self.clear(Run { parent: id, first: self.arena[id].first_child, end: None });
        children.into_iter().for_each(|child| self.arena.move_to(Spot::end_of(id), child));
        self.arena[id].content = before.content;
        if let Some((index, attributes)) = before.attributes {
            self.attributes[index as usize] = attributes;
        }
    }

    fn make(&mut self, id: NodeId, edits: &Edits) -> Result<(), EditError> {
        edits.check()?;
        for (name, value) in edits.attributes.iter() {
            self.put_attr(id, name, value)?;
        }
        for addition in edits.additions(false) {
            self.add(Run::of(self.node(id))?, addition, false)?;
        }
        match (edits.replacement(), Run::of(self.node(id))) {
            (Some((_, "")), Err(_)) => return Ok(()),
            (Some((form, content)), itself) => return self.splice(itself?, form, content, true),
            (None, _) => {}
        }
        if edits.drops_content {
            self.clear(Run::inside(self.node(id))?);
        }
        edits.name().map_or(Ok(()), |name| self.rename(id, name))?;
        // An element that is unwrapped stays for now, to mark where its content starts.
        let end = if edits.removal == Removal::Tags { self.empty_out(id)? } else { None };
        for (index, addition) in edits.additions(true).enumerate() {
            let content = match end {
                Some(end) => {
                    Run { parent: end.parent, first: self.arena[id].next, end: end.before }
                }
                None => Run::inside(self.node(id))?,
            };
            self.add(content, addition, index == 0 && edits.drops_content)?;
        }
        if end.is_some() {
            self.arena.detach(id);
        }
        Ok(())
    }

    /// Makes an addition at a side of `whole`, or around it.
    fn add(
        &mut self,
        whole: Run,
        addition: Addition<'_>,
        is_replacing: bool,
    ) -> Result<(), EditError> {
        let Addition { side, form, content } = addition;
        let run = if form == Form::Wrapper { whole } else { whole.edge(side) };
        self.splice(run, form, content, is_replacing)
    }
}
