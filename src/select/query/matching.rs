//! Whether an element of a tree matches, from its subject outward.
//!
//! Many elements share a parent, ancestors and siblings, so every answer about those is kept. Each
//! compound then meets each element a bounded number of times, and a query is linear in the document.
//! Calls nest as deeply as the selector's compounds do, and never with the document.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use selectors::parser::AnPlusB;

use super::checked::Checked;
use super::contains;
use super::memo::Memo;
use super::relatives::{Reach, Visit};
use crate::construct::Subject;
use crate::names::Name;
use crate::select::Selector;
use crate::select::names::Languages;
use crate::select::program::{Among, Axis, CompoundId, Key, Link, Nth, Program, Test};
use crate::tree::{Element, Node, NodeId, NodeKind, QuirksMode};

/// One selector at work on one document.
#[derive(Clone)]
pub(super) struct Query<'d, 's> {
    program: &'s Program,
    /// The node that was asked.
    scope: Node<'d>,
    reach: Reach,
    is_quirks: bool,
    memo: Memo,
    checked: Option<Arc<Checked>>,
}

impl<'d, 's> Query<'d, 's> {
    pub(super) fn new(selector: &'s Selector, scope: Node<'d>, reach: Reach) -> Self {
        let is_quirks = scope.document().quirks_mode() == QuirksMode::Quirks;
        let (program, memo) = (&selector.program, Memo::new(&selector.program, scope, reach));
        Self { program, scope, reach, is_quirks, memo, checked: None }
    }

    #[inline]
    pub(super) fn matches(&mut self, element: Element<'d>) -> bool {
        let Some((by_word, others)) = self.program.filed_subjects.as_deref() else {
            return self.any(&self.program.subjects, element);
        };
        self.any(others, element) || by_word.of(element).iter().any(|list| self.any(list, element))
    }

    #[inline]
    fn any(&mut self, list: &[CompoundId], element: Element<'d>) -> bool {
        list.iter().any(|&id| self.compound(id, element))
    }

    /// Most elements fail on their name, so only that test is inlined.
    #[inline]
    fn compound(&mut self, id: CompoundId, element: Element<'d>) -> bool {
        self.has_name(id, element) && self.beyond_name(id, element)
    }

    #[inline]
    fn has_name(&self, id: CompoundId, element: Element<'d>) -> bool {
        self.program[id].name.as_ref().is_none_or(|name| name.matches(element))
    }

    fn beyond_name(&mut self, id: CompoundId, element: Element<'d>) -> bool {
        let compound = &self.program[id];
        compound.tests.iter().all(|test| self.test(test, element))
            && compound.link.is_none_or(|link| self.link(link, element))
    }

    fn test(&mut self, test: &Test, element: Element<'d>) -> bool {
        match test {
            Test::Never => false,
            Test::Namespace(namespace) => element.namespace() == *namespace,
            Test::Attribute(test) => test.matches(&element, self.is_quirks),
            Test::Is(list) => self.any(list, element),
            Test::Not(list) => !self.any(list, element),
            Test::Nth(nth) => self.nth(nth, element),
            Test::Root => is_root(element),
            Test::Scope if self.scope.id() == NodeId::ROOT => is_root(element),
            Test::Scope => element.node() == self.scope,
            Test::Empty => is_empty(self.reach.content(element)),
            Test::Checked => self.is_checked(element),
            Test::Lang(languages, key) => self.lang(languages, *key, element),
            Test::Contains(text, key) => {
                contains::contains(&mut self.memo, *key, self.reach, element, text)
            }
        }
    }

    fn link(&mut self, Link { axis, target, key }: Link, element: Element<'d>) -> bool {
        let reach = self.reach;
        let parent = |element: Element<'d>| reach.parent(element);
        let found = |query: &mut Self, other| query.compound(target, other).then_some(true);
        match axis {
            Axis::Parent => parent(element).is_some_and(|parent| {
                self.has_name(target, parent)
                    && self.memo.get(key, parent).unwrap_or_else(|| {
                        let answer = self.beyond_name(target, parent);
                        self.memo.set(key, parent, answer)
                    })
            }),
            Axis::Ancestor => self.search(key, parent(element), parent, found, || false),
            Axis::Previous => previous(element).is_some_and(|it| self.compound(target, it)),
            Axis::Earlier => self.search(key, previous(element), previous, found, || false),
            Axis::Child => iter::successors(reach.first_child(element), |&child| next(child))
                .any(|child| self.compound(target, child)),
            Axis::Descendant => self.has_descendant(key, target, element),
            Axis::Next => next(element).is_some_and(|it| self.compound(target, it)),
            Axis::Later => self.search(key, next(element), next, found, || false),
        }
    }

    /// Steps from `first` until an element decides, and keeps the answer for all on the way.
    #[inline]
    fn search(
        &mut self,
        key: Key,
        first: Option<Element<'d>>,
        step: impl Fn(Element<'d>) -> Option<Element<'d>>,
        decide: impl Fn(&mut Self, Element<'d>) -> Option<bool>,
        otherwise: impl FnOnce() -> bool,
    ) -> bool {
        let path = || iter::successors(first, |&element| step(element));
        let mut new = 0;
        let answer = path().find_map(|element| {
            self.memo.get(key, element).or_else(|| {
                new += 1;
                decide(self, element)
            })
        });
        let answer = answer.unwrap_or_else(otherwise);
        for element in path().take(new) {
            self.memo.set(key, element, answer);
        }
        answer
    }

    fn has_descendant(&mut self, key: Key, target: CompoundId, top: Element<'d>) -> bool {
        if self.reach.content(top).is_none() {
            return false;
        }
        if let Some(answer) = self.memo.get(key, top) {
            return answer;
        }
        let (reach, mut tour) = (self.reach, self.reach.tour(top.node()));
        while let Some(visit) = tour.next() {
            match visit {
                Visit::Enter(element) => {
                    let known = self.memo.get(key, element);
                    if known == Some(true) || self.compound(target, element) {
                        let up = iter::successors(reach.parent(element), |&it| {
                            (it.node() != top.node()).then(|| reach.parent(it))?
                        });
                        up.for_each(|ancestor| _ = self.memo.set(key, ancestor, true));
                        return true;
                    }
                    if known.is_some() {
                        tour.skip_content(element);
                    }
                }
                Visit::Leave(element) => _ = self.memo.set(key, element, false),
                Visit::Leaf(_) => {}
            }
        }
        self.memo.set(key, top, false)
    }

    fn nth(&mut self, nth: &Nth, element: Element<'d>) -> bool {
        let [back, on] = if nth.from_end { [next, previous] } else { [previous, next] };
        if matches!((&nth.among, nth.formula), (Among::All, AnPlusB(0, 1))) {
            return back(element).is_none();
        }
        if let Some(answer) = self.memo.get(nth.key, element) {
            return answer;
        }
        // One pass answers for all the siblings.
        let first = iter::successors(Some(element), |&sibling| back(sibling)).last();
        let (mut count, mut count_by_type) = (0, HashMap::new());
        for sibling in iter::successors(first, |&sibling| on(sibling)) {
            let counter = match &nth.among {
                Among::All => Some(&mut count),
                Among::SameType => {
                    Some(count_by_type.entry((sibling.name_id(), sibling.namespace())).or_default())
                }
                Among::Matching(list) => self.any(list, sibling).then_some(&mut count),
            };
            let position = counter.map_or(0, |counter| {
                *counter += 1;
                *counter
            });
            self.memo.set(nth.key, sibling, nth.accepts(position));
        }
        self.memo.get(nth.key, element) == Some(true)
    }

    fn lang(&mut self, languages: &Languages, key: Key, element: Element<'d>) -> bool {
        let declared = |_: &mut Self, it: Element<'d>| Some(languages.include(&it.language()?));
        let reach = self.reach;
        let root = self.scope.document().root();
        let by_default = || languages.include(&root.cached(|| DefaultLanguage::of(root)).0);
        self.search(key, Some(element), |it| reach.parent(it), declared, by_default)
    }

    fn is_checked(&mut self, element: Element<'d>) -> bool {
        let all = || {
            let top = Reach::Shown.top(element);
            top.cached(|| Checked::under(top))
        };
        (element.is_html(Name::OPTION) || element.is_checked_input())
            && self.checked.get_or_insert_with(all).0.contains(&element.node().id())
    }
}

/// The language that a document's last such `meta` declares.
struct DefaultLanguage(String);

impl DefaultLanguage {
    fn of(root: Node<'_>) -> Self {
        let all = root.elements_in_use();
        Self(all.filter_map(|it| Some(it.default_language()?.into())).last().unwrap_or_default())
    }
}

fn previous(element: Element<'_>) -> Option<Element<'_>> {
    element.previous_element_sibling()
}

fn next(element: Element<'_>) -> Option<Element<'_>> {
    element.next_element_sibling()
}

/// A fragment has no root element.
fn is_root(element: Element<'_>) -> bool {
    element.is_html(Name::HTML) && element.node().parent().is_some_and(|it| it.id() == NodeId::ROOT)
}

fn is_empty(content: Option<Node<'_>>) -> bool {
    iter::successors(content, Node::next_sibling).all(|node| match node.kind() {
        NodeKind::Element(_) => false,
        NodeKind::Text => node.text().is_empty(),
        _ => true,
    })
}
