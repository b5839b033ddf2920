//! `:checked`, where a radio button or an option depends on the others of its group.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::relatives::{Reach, Visit};
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, Namespace, Node, NodeId};

/// The checkboxes, radio buttons and options under a node that are checked when the page has loaded.
pub(super) struct Checked(pub(super) HashSet<NodeId>);

impl Checked {
    pub(super) fn under(top: Node<'_>) -> Self {
        let mut checked = HashSet::new();
        add_inputs(top, &mut checked);
        add_options(top, &mut checked);
        Self(checked)
    }
}

/// Of the radio buttons with one name and one form, only the last stays checked.
///
/// <https://html.spec.whatwg.org/multipage/input.html#radio-button-group>
fn add_inputs(top: Node<'_>, checked: &mut HashSet<NodeId>) {
    let (mut open_forms, mut groups, mut forms_by_id) = (Vec::new(), HashMap::new(), None);
    let has_own_groups = |it: Element<'_>| it.is_html(Name::FORM) || it.is_shadow_root();
    for visit in Reach::Shown.tour(top) {
        match visit {
            Visit::Enter(form) if has_own_groups(form) => open_forms.push(form.node().id()),
            Visit::Leave(form) if has_own_groups(form) => _ = open_forms.pop(),
            Visit::Enter(input) if input.is_checked_input() => {
                let name = input.attr("name").unwrap_or_default();
                if name.is_empty() || !input.attr_is("type", "radio") {
                    checked.insert(input.node().id());
                    continue;
                }
                let form = match input.attr("form") {
                    Some(id) => forms_by_id.get_or_insert_with(|| forms(top)).get(&id).copied(),
                    None => input.node().parsed_form().or(open_forms.last().copied()),
                };
                groups.insert((form, name), input.node().id());
            }
            _ => {}
        }
    }
    checked.extend(groups.into_values());
}

fn forms(top: Node<'_>) -> HashMap<Cow<'_, str>, NodeId> {
    let mut by_id = HashMap::new();
    for form in top.elements_in_use().filter(|element| element.is_html(Name::FORM)) {
        if let Some(id) = form.attr("id") {
            by_id.entry(id).or_insert(form.node().id());
        }
    }
    by_id
}

/// An open element that decides about the options in it.
#[derive(Default)]
struct Group {
    /// Whether only one of its options can be chosen.
    is_single: bool,
    /// Whether the first enabled option is chosen when none says that it is.
    picks_first: bool,
    /// How many of the `optgroup`s around this point are disabled.
    disabled: usize,
    chosen: Option<NodeId>,
}

impl Group {
    fn of_select(select: Element<'_>) -> Self {
        let is_single = select.attr("multiple").is_none();
        let size = select.attr("size").and_then(|size| size.trim().parse::<u64>().ok());
        let picks_first = is_single && size.is_none_or(|size| size <= 1);
        Self { is_single, picks_first, ..Self::default() }
    }
}

/// <https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm>
fn add_options(top: Node<'_>, checked: &mut HashSet<NodeId>) {
    let (mut group, mut outer) = (Group::default(), Vec::new());
    for visit in Reach::Shown.tour(top) {
        let (Visit::Enter(element) | Visit::Leave(element)) = visit else { continue };
        if element.namespace() != Namespace::Html {
            continue;
        }
        let has = |name| element.attr(name).is_some();
        match (visit, element.name_id()) {
            (Visit::Enter(_), Name::OPTGROUP) => group.disabled += usize::from(has("disabled")),
            (Visit::Leave(_), Name::OPTGROUP) => group.disabled -= usize::from(has("disabled")),
            (Visit::Enter(_), Name::SELECT) => {
                outer.push(std::mem::replace(&mut group, Group::of_select(element)));
            }
            (Visit::Enter(_), name @ (Name::OPTION | Name::DATALIST)) => {
                let is_selected = name == Name::OPTION && has("selected");
                let is_default = name == Name::OPTION
                    && group.picks_first
                    && group.chosen.is_none()
                    && group.disabled == 0
                    && !has("disabled");
                if is_selected && !group.is_single {
                    checked.insert(element.node().id());
                } else if is_selected || is_default {
                    group.chosen = Some(element.node().id());
                }
                // The options in either of these belong to no select.
                outer.push(std::mem::take(&mut group));
            }
            (Visit::Leave(_), Name::SELECT | Name::OPTION | Name::DATALIST) => {
                checked.extend(group.chosen);
                group = outer.pop().unwrap_or_default();
            }
            _ => {}
        }
    }
}
