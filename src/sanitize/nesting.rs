//! Which elements a parser would leave where they stand.
//!
//! Unwrapping can make a nesting that no markup expresses: `<p><button><p>` without its button.
//! Written out, it would be read back as another tree. Such an element is unwrapped as well, so
//! that what we checked is what a browser builds, and cleaning twice changes nothing.
//!
//! The lists of elements are tree construction's, from `names`. What a start tag closes is restated here,
//! because this asks about elements that are not being inserted, and must not change anything.

use crate::names::{Name, Namespace, Role};

/// What the kept elements around a point mean to a parser that reads them.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Its name if it is an HTML element.
    parent: Name,
    holds: Holds,
    /// The nearest element that a new list item stops at.
    item: Name,
    /// The flags below, for elements that a start tag here would find.
    open: u16,
}

/// Which elements may be children of the parent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    /// Those of HTML, and the roots of SVG and MathML.
    Html,
    /// The same, less two names. This is the content of `mi` and its like.
    HtmlInMathMl,
    Foreign(Namespace),
    /// None. SVG's `title` would be raw text if a parser ever took it for HTML's.
    Text,
}

const P: u16 = 1;
const LINK: u16 = 1 << 1;
const FORM: u16 = 1 << 2;
const BUTTON: u16 = 1 << 3;
const NOBR: u16 = 1 << 4;
const RUBY: u16 = 1 << 5;
const SELECT: u16 = 1 << 6;
/// In a table but not in a cell or caption, where another `table` would close it.
const TABLE: u16 = 1 << 7;
/// In an element that shows its newlines, which no parser rule looks for.
const PRE: u16 = 1 << 8;
/// In a template, where forms nest.
const TEMPLATE: u16 = 1 << 9;
/// In an SVG element with an id. A `use` there could be drawn by another, and that by a third, each
/// time doubling the browser's work.
const TARGET: u16 = 1 << 10;
/// The flags that an element hides if it bounds the scope.
const SCOPE: u16 = P | BUTTON | NOBR | RUBY | SELECT;

impl Surroundings {
    pub(super) const TOP: Self =
        Self { parent: Name::NONE, holds: Holds::Html, item: Name::NONE, open: 0 };

    /// The surroundings inside a kept HTML element called `name`.
    #[inline]
    pub(super) fn inside(self, name: Name) -> Self {
        let (opens, hides) = match name {
            Name::P => (P, 0),
            Name::A => (LINK, 0),
            Name::FORM => (FORM, 0),
            Name::BUTTON => (BUTTON, P),
            Name::NOBR => (NOBR, 0),
            Name::RUBY => (RUBY, 0),
            Name::LISTING | Name::PRE => (PRE, 0),
            Name::SELECT => (SELECT, SCOPE),
            Name::TABLE => (TABLE, SCOPE),
            Name::TEMPLATE => (TEMPLATE, SCOPE | LINK | TABLE | FORM),
            _ if name.puts_marker() && name.is_table_part() => (0, SCOPE | LINK | TABLE),
            _ if name.puts_marker() => (0, SCOPE | LINK),
            _ => (0, 0),
        };
        Self {
            parent: name,
            holds: Holds::Html,
            item: if name.bounds_items() { name } else { self.item },
            open: self.open & !hides | opens,
        }
    }

    /// The surroundings inside a kept element of SVG or MathML.
    pub(super) fn inside_foreign(self, namespace: Namespace, name: Name, has_id: bool) -> Self {
        let open = self.open | if has_id && namespace == Namespace::Svg { TARGET } else { 0 };
        let inside = Self { parent: Name::NONE, open, ..self };
        match Role::of(namespace, name, |_| None) {
            Role::Foreign => Self { holds: Holds::Foreign(namespace), ..inside },
            Role::TextIntegrationPoint => {
                Self { holds: Holds::HtmlInMathMl, item: Name::NONE, open: open & !SCOPE, ..inside }
            }
            _ => Self { holds: Holds::Text, ..inside },
        }
    }

    /// The surroundings of the next sibling of a kept element called `name`.
    ///
    /// A template's first element decides what its content is read as, such as the inside of a row.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate>
    #[inline]
    pub(super) fn after(self, name: Name) -> Self {
        if self.parent != Name::TEMPLATE || name.belongs_in_head() {
            return self;
        }
        match name.parent_in_table() {
            Name::NONE => Self { parent: Name::BODY, ..self },
            parent => Self { parent, open: self.open | TABLE, ..self },
        }
    }

    pub(super) fn is_preformatted(self) -> bool {
        self.open & PRE != 0
    }

    /// A comment is the one thing that is written without escapes, so it stays only where there is no
    /// doubt about how it is read.
    pub(super) fn admits_comment(self) -> bool {
        self.holds == Holds::Html
    }

    /// Whether a start tag called `name` here would make an element in `namespace`, and close nothing.
    #[inline]
    pub(super) fn admits(self, namespace: Namespace, name: Name, is_quirks: bool) -> bool {
        match self.holds {
            Holds::Text => false,
            Holds::Foreign(own) => {
                namespace == own && (name != Name::USE || self.open & TARGET == 0)
            }
            Holds::HtmlInMathMl if !Role::TextIntegrationPoint.reads_as_html(name) => false,
            _ => {
                namespace == name.namespace_in_html() && self.admits_by_html_rules(name, is_quirks)
            }
        }
    }

    #[inline]
    fn admits_by_html_rules(self, name: Name, is_quirks: bool) -> bool {
        let has = |flag: u16| self.open & flag != 0;
        let ends_parent = |within: u16, except: Name| {
            has(within) && self.parent.has_implied_end() && self.parent != except
        };
        match name {
            _ if self.parent == Name::TEMPLATE => true,
            _ if self.parent == Name::COLGROUP => matches!(name, Name::COL | Name::TEMPLATE),
            _ if has(P) && name.closes_p() => false,
            // A parser supplies the `tbody`, and a `col` in a `colgroup` was admitted above.
            Name::TR => self.parent.fosters() && self.parent != Name::TR,
            _ if name.is_table_part() => self.parent == name.parent_in_table(),
            Name::TABLE => !has(TABLE) && (is_quirks || !has(P)),
            Name::A => !has(LINK),
            Name::BUTTON => !has(BUTTON),
            Name::NOBR => !has(NOBR),
            Name::SELECT | Name::INPUT => !has(SELECT),
            Name::OPTION => self.parent != Name::OPTION && !ends_parent(SELECT, Name::OPTGROUP),
            Name::OPTGROUP => self.parent != Name::OPTION && !ends_parent(SELECT, Name::NONE),
            Name::RB | Name::RTC => !ends_parent(RUBY, Name::NONE),
            Name::RP | Name::RT => !ends_parent(RUBY, Name::RTC),
            Name::FORM => !has(FORM) || has(TEMPLATE),
            Name::HR => !ends_parent(SELECT, Name::NONE),
            Name::LI | Name::DD | Name::DT => !name.closes_items().contains(&self.item),
            _ => !(name.is_heading() && self.parent.is_heading()),
        }
    }
}
