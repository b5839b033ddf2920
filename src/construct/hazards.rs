//! What can make a start tag in the body do more than open its element.
//!
//! Each open element has the hazards that hold inside it, so one test tells that `<li>` has no `li`
//! and no `p` to close. A set may have too many, which only sends a tag to the general rules.

use crate::names::{KNOWN, Name};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hazards(u32);

/// Holds everywhere, for the names that always have rules of their own.
const ALWAYS: u32 = 1;
const P_IN_SCOPE: u32 = 1 << 1;
const BUTTON_IN_SCOPE: u32 = 1 << 2;
/// An `li`, `dd` or `dt` that a new one may close.
const OPEN_ITEM: u32 = 1 << 3;
const CURRENT_IS_HEADING: u32 = 1 << 4;
const CURRENT_HAS_IMPLIED_END: u32 = 1 << 5;
/// A bit for each name of a formatting element, since the standard treats namesakes specially.
const FORMATTING: u32 = !0 << 6;

impl Hazards {
    pub(super) const AT_ROOT: Self = Self(ALWAYS);

    /// Those inside an element that stands in these.
    #[inline(always)]
    pub(super) fn inside(self, rule: Rule) -> Self {
        Self(self.0 & rule.keeps | rule.adds)
    }

    /// Whether a start tag does no more here than insert its element.
    #[inline(always)]
    pub(super) fn spare(self, rule: Rule) -> bool {
        self.0 & rule.minds == 0
    }

    /// False only if no formatting element is open since the last marker.
    #[inline(always)]
    pub(super) fn may_follow_formatting(self) -> bool {
        self.0 & FORMATTING != 0
    }
}

/// What hazards mean to the HTML elements of one name.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    minds: u32,
    keeps: u32,
    adds: u32,
    pub(super) is_void: bool,
}

impl Rule {
    #[inline(always)]
    pub(super) fn of(name: Name) -> Self {
        // An unknown name has the rule of `NONE`, as of any inline element.
        *RULES.get(name.index()).unwrap_or(&RULES[0])
    }

    const fn new(name: Name, own_bit: u32) -> Self {
        let is_item = matches!(name, Name::LI | Name::DD | Name::DT);
        let minds = match name {
            Name::NOBR => ALWAYS,
            _ if name.is_formatting() => own_bit,
            _ if name.is_block() => P_IN_SCOPE,
            _ if name.is_heading() => P_IN_SCOPE | CURRENT_IS_HEADING,
            _ if is_item => P_IN_SCOPE | OPEN_ITEM,
            Name::P => P_IN_SCOPE,
            Name::BUTTON => BUTTON_IN_SCOPE,
            Name::OPTION | Name::OPTGROUP => CURRENT_HAS_IMPLIED_END,
            Name::BR | Name::IMG | Name::LINK | Name::META | Name::SOURCE | Name::WBR => 0,
            Name::IMAGE | Name::MATH | Name::SVG => ALWAYS,
            _ => when(name.is_special() || name.has_implied_end(), ALWAYS),
        };
        let ends = CURRENT_IS_HEADING
            | CURRENT_HAS_IMPLIED_END
            | when(name.bounds_scope(), P_IN_SCOPE | BUTTON_IN_SCOPE)
            | when(matches!(name, Name::BUTTON), P_IN_SCOPE)
            // A `form` can leave the stack before what is in it, which then meets the item again.
            | when(name.bounds_items() && !matches!(name, Name::FORM), OPEN_ITEM)
            | when(matches!(name, Name::TD | Name::TH), FORMATTING);
        let adds = own_bit
            | when(matches!(name, Name::P), P_IN_SCOPE)
            | when(matches!(name, Name::BUTTON), BUTTON_IN_SCOPE)
            | when(is_item, OPEN_ITEM)
            | when(name.is_heading(), CURRENT_IS_HEADING)
            | when(name.has_implied_end(), CURRENT_HAS_IMPLIED_END);
        Self { minds, keeps: !ends, adds, is_void: name.is_void() }
    }
}

const fn when(condition: bool, bits: u32) -> u32 {
    if condition { bits } else { 0 }
}

static RULES: [Rule; KNOWN] = {
    let mut rules = [Rule::new(Name::NONE, 0); KNOWN];
    let (mut index, mut next_bit) = (0, 1 << FORMATTING.trailing_zeros());
    while index < KNOWN {
        let name = Name::from_index(index);
        rules[index] = Rule::new(name, when(name.is_formatting(), next_bit));
        next_bit <<= name.is_formatting() as u32;
        index += 1;
    }
    rules
};
