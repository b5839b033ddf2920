//! Which elements a parser would leave where they stand.
//!
//! Unwrapping can make a nesting that no markup expresses: `<p><button><p>` without its button.
//! Written out, it would be read back as another tree. Such an element is unwrapped as well, so
//! that what we checked is what a browser builds, and cleaning twice changes nothing.

use crate::names::Name;

/// What the kept elements around a point mean to a parser that reads them.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    parent: Name,
    /// The nearest element that a new list item stops at.
    item: Name,
    /// The flags below, for elements that a start tag here would find.
    open: u8,
}

const P: u8 = 1;
const LINK: u8 = 1 << 1;
const FORM: u8 = 1 << 2;
const BUTTON: u8 = 1 << 3;
const NOBR: u8 = 1 << 4;
const RUBY: u8 = 1 << 5;
const SELECT: u8 = 1 << 6;
/// In a table but not in a cell or caption, where another `table` would close it.
const TABLE: u8 = 1 << 7;

impl Surroundings {
    pub(super) const TOP: Self = Self { parent: Name::NONE, item: Name::NONE, open: 0 };

    /// The surroundings inside a kept element called `name`.
    #[inline]
    pub(super) fn inside(self, name: Name) -> Self {
        let (opens, hides) = match name {
            Name::P => (P, 0),
            Name::A => (LINK, 0),
            Name::FORM => (FORM, 0),
            Name::BUTTON => (BUTTON, P),
            Name::NOBR => (NOBR, 0),
            Name::RUBY => (RUBY, 0),
            // These two bound the scope, but put no marker among the formatting elements.
            Name::SELECT => (SELECT, !(LINK | FORM | TABLE)),
            Name::TABLE => (TABLE, !(LINK | FORM)),
            Name::APPLET | Name::MARQUEE | Name::OBJECT => (0, !(FORM | TABLE)),
            _ if name.bounds_scope() => (0, !FORM),
            _ => (0, 0),
        };
        Self {
            parent: name,
            item: if name.bounds_items() { name } else { self.item },
            open: self.open & !hides | opens,
        }
    }

    /// Whether a start tag called `name` here would neither be ignored nor close anything.
    #[inline]
    pub(super) fn admits(self, name: Name, is_quirks: bool) -> bool {
        let has = |flag: u8| self.open & flag != 0;
        let ends_parent = |within: u8, except: Name| {
            has(within) && self.parent.has_implied_end() && self.parent != except
        };
        match name {
            _ if has(P) && name.closes_p() => false,
            Name::TD | Name::TH => self.parent == Name::TR,
            Name::TR => {
                matches!(self.parent, Name::TBODY | Name::THEAD | Name::TFOOT | Name::TABLE)
            }
            Name::COL => self.parent == Name::COLGROUP,
            Name::CAPTION | Name::COLGROUP | Name::TBODY | Name::THEAD | Name::TFOOT => {
                self.parent == Name::TABLE
            }
            Name::TABLE => !has(TABLE) && (is_quirks || !has(P)),
            Name::A => !has(LINK),
            Name::BUTTON => !has(BUTTON),
            Name::NOBR => !has(NOBR),
            Name::SELECT | Name::INPUT => !has(SELECT),
            Name::OPTION => self.parent != Name::OPTION && !ends_parent(SELECT, Name::OPTGROUP),
            Name::OPTGROUP => self.parent != Name::OPTION && !ends_parent(SELECT, Name::NONE),
            Name::RB | Name::RTC => !ends_parent(RUBY, Name::NONE),
            Name::RP | Name::RT => !ends_parent(RUBY, Name::RTC),
            Name::FORM => !has(FORM),
            Name::HR => !ends_parent(SELECT, Name::NONE),
            Name::LI => self.item != Name::LI,
            Name::DD | Name::DT => !matches!(self.item, Name::DD | Name::DT),
            _ => !(name.is_heading() && self.parent.is_heading()),
        }
    }
}
