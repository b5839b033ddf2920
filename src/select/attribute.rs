//! Tests of one attribute, which classes and ids are too.
//!
//! <https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors>

use selectors::attr::{
    AttrSelectorOperator as Operator, CaseSensitivity, ParsedCaseSensitivity as Case,
};

use super::words::Word;
use crate::construct::Subject;
use crate::scan::Prefilter;
use crate::tree::Namespace;

#[derive(Clone)]
pub(super) struct AttributeTest {
    name: Box<str>,
    /// Whether it only asks for a name that a tag can be [searched](crate::StartTag::has) for.
    is_simple: bool,
    /// Whether `[*|href]` was written, which also finds SVG's `xlink:href`.
    any_namespace: bool,
    comparison: Option<Comparison>,
    /// To text that a matching start tag must have: the value, or else the name.
    prefilter: Option<Prefilter>,
}

#[derive(Clone)]
struct Comparison {
    operator: Operator,
    value: Box<str>,
    ignores_case: When,
}

#[derive(Clone, Copy)]
enum When {
    Never,
    Always,
    OnHtmlElements,
    InQuirksMode,
}

impl AttributeTest {
    /// `name` is in lower case.
    pub(super) fn exists(name: &str) -> Self {
        let is_simple = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let prefilter = Prefilter::new(name);
        Self { name: name.into(), is_simple, any_namespace: false, comparison: None, prefilter }
    }

    pub(super) fn id(id: &str) -> Self {
        Self::exists("id").with(Operator::Equal, id, When::InQuirksMode)
    }

    pub(super) fn class(class: &str) -> Self {
        Self::exists("class").with(Operator::Includes, class, When::InQuirksMode)
    }

    pub(super) fn in_any_namespace(self, any_namespace: bool) -> Self {
        Self { any_namespace, ..self }
    }

    pub(super) fn comparing(self, operator: Operator, value: &str, case: Case) -> Self {
        let ignores_case = match case {
            Case::AsciiCaseInsensitive => When::Always,
            Case::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument => When::OnHtmlElements,
            _ => When::Never,
        };
        self.with(operator, value, ignores_case)
    }

    fn with(self, operator: Operator, value: &str, ignores_case: When) -> Self {
        let prefilter = match operator {
            Operator::Equal | Operator::Includes => Prefilter::of_word(value),
            _ => Prefilter::new(value),
        };
        let comparison = Some(Comparison { operator, value: value.into(), ignores_case });
        Self { comparison, is_simple: false, prefilter: prefilter.or(self.prefilter), ..self }
    }

    /// The class or id that an element must have.
    pub(super) fn word(&self) -> Option<Word> {
        let Comparison { operator, value, .. } = self.comparison.as_ref()?;
        matches!((&*self.name, operator), ("class", Operator::Includes) | ("id", Operator::Equal))
            .then(|| Word::new(value))
    }

    /// To its [`word`](Self::word).
    pub(super) fn word_prefilter(&self) -> Option<Prefilter> {
        self.word().and(self.prefilter)
    }

    #[inline(always)]
    pub(super) fn matches(&self, element: &impl Subject, is_quirks: bool) -> bool {
        match element.attribute_tag() {
            Some(tag) if self.is_simple && element.namespace() == Namespace::Html => {
                tag.has(&self.name)
            }
            Some(tag) if self.prefilter.is_some_and(|it| !tag.may_hold(it)) => false,
            _ => self.matches_parsed(element, is_quirks),
        }
    }

    #[inline(never)]
    fn matches_parsed(&self, element: &impl Subject, is_quirks: bool) -> bool {
        let is_html = element.namespace() == Namespace::Html;
        let accepts = |value: &str| {
            self.comparison.as_ref().is_none_or(|it| it.accepts(value, is_html, is_quirks))
        };
        if is_html {
            return element.attr(&self.name).is_some_and(|value| accepts(&value));
        }
        element.attrs().any(|attribute| {
            attribute.local_name().eq_ignore_ascii_case(&self.name)
                && (self.any_namespace || attribute.namespace().is_none())
                && accepts(attribute.value())
        })
    }
}

impl Comparison {
    fn accepts(&self, value: &str, is_html: bool, is_quirks: bool) -> bool {
        let case = match (self.ignores_case, is_html, is_quirks) {
            (When::Always, ..)
            | (When::OnHtmlElements, true, _)
            | (When::InQuirksMode, _, true) => CaseSensitivity::AsciiCaseInsensitive,
            _ => CaseSensitivity::CaseSensitive,
        };
        self.operator.eval_str(value, &self.value, case)
    }
}
