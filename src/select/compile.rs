//! From the `selectors` crate's syntax tree to a [`Program`].

use cssparser::ToCss;
use selectors::attr::ParsedAttrSelectorOperation as Operation;
use selectors::parser::{AnPlusB, Combinator, NthSelectorData};

use super::attribute::AttributeTest;
use super::grammar::{Html, PseudoClass};
use super::names::{Languages, TypeName};
use super::program::{Among, Axis, Compound, CompoundId, Key, Link, List, Nth, Program, Test};
use super::words::{ByWord, MIN_FILED};
use super::{SelectorError, SelectorErrorKind, syntax};
use crate::tree::Namespace;

type Component = selectors::parser::Component<Html>;
type Complex = selectors::parser::Selector<Html>;
type Result<T> = std::result::Result<T, SelectorError>;

/// Matching on a tree recurses from each compound to those that it depends on.
const MAX_CHAIN: usize = 128;

// Pseudo-classes that other selectors can spell out.
// <https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes>
const LINK: &str = "html|a[href], html|area[href], svg|a[*|href]";
const ENABLED: &str =
    "html|*:is(button, input, select, textarea, fieldset, optgroup, option):not(:disabled)";
const DISABLED: &str = "
    html|*:is(button, input, select, textarea, fieldset, optgroup, option)[disabled],
    html|*:is(button, input, select, textarea, fieldset, optgroup, option):is(
        html|fieldset[disabled] > *,
        html|fieldset[disabled] > :not(legend:first-of-type) *
    ):not(option:not(select *), optgroup:not(select *)),
    html|select[disabled] html|*:is(optgroup, option),
    html|optgroup[disabled] html|option";

pub(super) fn compile(source: &str) -> Result<Program> {
    let mut compiler = Compiler::default();
    let list = syntax::parse(source)?;
    let subjects = compiler.list(list.slice())?;
    let specificity = list.slice().iter().map(Complex::specificity).max().unwrap_or(0);
    let mut program = Program { source: source.into(), specificity, subjects, ..compiler.program };
    summarize_subjects(&mut program);
    Ok(program)
}

/// Notes what lets a query pass over most elements, and most of the list.
fn summarize_subjects(program: &mut Program) {
    let subjects = || program.subjects.iter().map(|&id| (id, &program.compounds[id.0]));
    let (mut by_word, mut others) = (ByWord::default(), Vec::new());
    for (id, subject) in subjects() {
        program.subject_names.add(subject.name.as_ref());
        match subject.word() {
            Some(word) => by_word.add(word, subject.name.as_ref(), id),
            None => others.push(id),
        }
    }
    if let [only] = *program.subjects {
        let mut tests = program.compounds[only.0].attribute_tests();
        program.subject_prefilter = tests.find_map(AttributeTest::word_prefilter);
    }
    if program.subjects.len() - others.len() >= MIN_FILED {
        program.filed_subjects = Some(Box::new((by_word, others)));
    } else {
        program.subject_words = subjects().map(|(_, it)| Some(it.word()?.bits())).collect();
    }
}

#[derive(Default)]
struct Compiler {
    program: Program,
    /// For each compound, the longest chain of compounds that starts at it.
    chains: Vec<usize>,
    /// For each compound, whether it depends on `:scope`.
    scoped: Vec<bool>,
    /// The definitions that have been compiled, each of which serves all its uses.
    definitions: Vec<(&'static str, List)>,
    /// Whether a type selector shows that the element at hand is no `option`.
    is_no_option: bool,
}

impl Compiler {
    fn list(&mut self, list: &[Complex]) -> Result<List> {
        // The parser keeps a complex selector from right to left.
        list.iter().map(|complex| self.chain(compounds(complex).rev(), looking_back)).collect()
    }

    /// Links each compound to the one before it, and returns the last.
    fn chain<'c>(
        &mut self,
        compounds: impl Iterator<Item = (&'c [Component], Option<Combinator>)>,
        axis: fn(Combinator) -> Axis,
    ) -> Result<CompoundId> {
        let mut last = CompoundId(0);
        let (mut compounds, outer) = (compounds.peekable(), self.is_no_option);
        while let Some((components, combinator)) = compounds.next() {
            // Only the last compound of a list in `:is()` or `:not()` is about the same element.
            self.is_no_option = outer && compounds.peek().is_none();
            let link =
                combinator.map(|it| Link { axis: axis(it), target: last, key: self.key(&[last]) });
            let mut compound = Compound { link, ..Compound::default() };
            for component in components {
                self.add(&mut compound, component)?;
            }
            // These read beyond the element, so the others get the first chance to fail.
            compound.tests.sort_by_key(|test| matches!(test, Test::Nth(_) | Test::Contains(..)));
            last = self.push(compound)?;
        }
        self.is_no_option = outer;
        Ok(last)
    }

    /// The argument of a `:has()`, as a compound for the element that has it.
    fn relative(&mut self, complex: &Complex) -> Result<CompoundId> {
        // Seen from the left, each combinator belongs to the compound on its other side.
        let mut on_right = None;
        let mirrored = compounds(complex)
            .map(|(components, on_left)| (components, std::mem::replace(&mut on_right, on_left)));
        self.chain(mirrored, looking_ahead)
    }

    fn add(&mut self, compound: &mut Compound, component: &Component) -> Result<()> {
        if looks_ahead(component, self.is_no_option) {
            self.program.look_ahead.get_or_insert_with(|| component.to_css_string());
        }
        let test = match component {
            Component::LocalName(name) => {
                compound.name = Some(TypeName::new(&name.lower_name.0));
                self.is_no_option |= &*name.lower_name.0 != "option";
                return Ok(());
            }
            Component::ExplicitUniversalType
            | Component::ExplicitAnyNamespace
            | Component::RelativeSelectorAnchor => return Ok(()),
            Component::Namespace(prefix, _) if &*prefix.0 == "svg" => {
                Test::Namespace(Namespace::Svg)
            }
            Component::Namespace(..) => Test::Namespace(Namespace::Html),
            Component::ID(id) => Test::Attribute(AttributeTest::id(&id.0)),
            Component::Class(class) => Test::Attribute(AttributeTest::class(&class.0)),
            Component::AttributeInNoNamespaceExists { local_name_lower, .. } => {
                Test::Attribute(AttributeTest::exists(&local_name_lower.0))
            }
            Component::AttributeInNoNamespace { local_name, operator, value, case_sensitivity } => {
                let test = AttributeTest::exists(&local_name.0);
                Test::Attribute(test.comparing(*operator, &value.0, *case_sensitivity))
            }
            Component::AttributeOther(other) => {
                let test = AttributeTest::exists(&other.local_name_lower.0)
                    .in_any_namespace(other.namespace.is_some());
                Test::Attribute(match &other.operation {
                    Operation::Exists => test,
                    Operation::WithValue { operator, case_sensitivity, value } => {
                        test.comparing(*operator, &value.0, *case_sensitivity)
                    }
                })
            }
            Component::Is(list) | Component::Where(list) => Test::Is(self.list(list.slice())?),
            Component::Negation(list) => Test::Not(self.list(list.slice())?),
            Component::Has(list) => {
                Test::Is(list.iter().map(|it| self.relative(&it.selector)).collect::<Result<_>>()?)
            }
            Component::Nth(data) => {
                let among = || if data.ty.is_of_type() { Among::SameType } else { Among::All };
                if data.ty.is_only() {
                    compound.tests.push(self.nth(AnPlusB(0, 1), true, among()));
                }
                self.nth(data.an_plus_b, data.ty.is_from_end(), among())
            }
            Component::NthOf(of) => {
                let NthSelectorData { ty, an_plus_b, .. } = *of.nth_data();
                let among = Among::Matching(self.list(of.selectors())?);
                self.nth(an_plus_b, ty.is_from_end(), among)
            }
            Component::Root => Test::Root,
            Component::Scope | Component::ParentSelector => Test::Scope,
            Component::Empty => Test::Empty,
            Component::NonTSPseudoClass(class) => self.pseudo_class(class)?,
            // Every element has a namespace and none is a shadow host. A bad item of `:is()` is dropped.
            _ => Test::Never,
        };
        compound.tests.push(test);
        Ok(())
    }

    fn pseudo_class(&mut self, class: &PseudoClass) -> Result<Test> {
        Ok(match class {
            PseudoClass::Checked => Test::Checked,
            PseudoClass::Contains(text) => Test::Contains(text.0.clone(), self.key(&[])),
            PseudoClass::Disabled => Test::Is(self.definition(DISABLED)?),
            PseudoClass::Enabled => Test::Is(self.definition(ENABLED)?),
            PseudoClass::Lang(ranges) => {
                Test::Lang(Languages(ranges.iter().map(|it| it.0.clone()).collect()), self.key(&[]))
            }
            PseudoClass::Link => Test::Is(self.definition(LINK)?),
        })
    }

    fn definition(&mut self, source: &'static str) -> Result<List> {
        if let Some((_, list)) = self.definitions.iter().find(|(known, _)| *known == source) {
            return Ok(list.clone());
        }
        let list = self.list(syntax::parse_definition(source)?.slice())?;
        self.definitions.push((source, list.clone()));
        Ok(list)
    }

    fn nth(&mut self, formula: AnPlusB, from_end: bool, among: Among) -> Test {
        let key = self.key(if let Among::Matching(list) = &among { list } else { &[] });
        Test::Nth(Nth { formula, from_end, among, key })
    }

    /// A key for answers that depend on `needed`.
    fn key(&mut self, needed: &[CompoundId]) -> Key {
        self.program.keys += 1;
        Key { index: self.program.keys - 1, is_scoped: needed.iter().any(|id| self.scoped[id.0]) }
    }

    fn push(&mut self, compound: Compound) -> Result<CompoundId> {
        let nested = compound.tests.iter().flat_map(|test| match test {
            Test::Is(list) | Test::Not(list) => &list[..],
            Test::Nth(Nth { among: Among::Matching(list), .. }) => list,
            _ => &[],
        });
        let needed = nested.copied().chain(compound.link.map(|link| link.target));
        let has_scope = compound.tests.iter().any(|test| matches!(test, Test::Scope));
        self.scoped.push(has_scope || needed.clone().any(|id| self.scoped[id.0]));
        let chain = 1 + needed.map(|id| self.chains[id.0]).max().unwrap_or(0);
        if chain > MAX_CHAIN {
            let message = format!("the selector chains more than {MAX_CHAIN} compounds");
            return Err(SelectorError::new(SelectorErrorKind::Limit, message));
        }
        self.chains.push(chain);
        self.program.compounds.push(compound);
        Ok(CompoundId(self.chains.len() - 1))
    }
}

/// The compounds of `complex` from right to left, each with the combinator on its left.
fn compounds(
    complex: &Complex,
) -> impl DoubleEndedIterator<Item = (&[Component], Option<Combinator>)> {
    let all = complex.iter_raw_match_order().as_slice();
    all.split_inclusive(Component::is_combinator).map(|components| match components {
        [rest @ .., Component::Combinator(combinator)] => (rest, Some(*combinator)),
        _ => (components, None),
    })
}

fn looking_back(combinator: Combinator) -> Axis {
    match combinator {
        Combinator::Child => Axis::Parent,
        Combinator::NextSibling => Axis::Previous,
        Combinator::LaterSibling => Axis::Earlier,
        _ => Axis::Ancestor,
    }
}

fn looking_ahead(combinator: Combinator) -> Axis {
    match combinator {
        Combinator::Child => Axis::Child,
        Combinator::NextSibling => Axis::Next,
        Combinator::LaterSibling => Axis::Later,
        _ => Axis::Descendant,
    }
}

/// Whether `component` depends on what follows the start tag.
fn looks_ahead(component: &Component, is_no_option: bool) -> bool {
    match component {
        Component::Has(_) | Component::Empty => true,
        Component::Nth(data) => data.ty.is_from_end() || data.ty.is_only(),
        Component::NthOf(of) => of.nth_data().ty.is_from_end(),
        Component::NonTSPseudoClass(PseudoClass::Contains(_)) => true,
        // A drop-down's first option is checked unless a later one is.
        Component::NonTSPseudoClass(PseudoClass::Checked) => !is_no_option,
        _ => false,
    }
}
