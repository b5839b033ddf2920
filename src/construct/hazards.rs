//! What can make a start tag in the head or the body do more than open its element.
//!
//! Each open element has the hazards that hold inside it, so one test tells that `<li>` has no `li`
//! and no `p` to close. A set may have too many, which only sends a tag to the general rules.

use crate::names::{KNOWN, Name, TextContent};

#[derive(Clone, Copy)]
pub(super) struct Hazards(u32);

/// Holds everywhere, for the names that always have rules of their own.
const ALWAYS: u32 = 1;
const P_IN_SCOPE: u32 = 1 << 1;
const BUTTON_IN_SCOPE: u32 = 1 << 2;
/// An `li`, `dd` or `dt` that a new one may close.
const OPEN_ITEM: u32 = 1 << 3;
const CURRENT_IS_HEADING: u32 = 1 << 4;
const CURRENT_HAS_IMPLIED_END: u32 = 1 << 5;
const CURRENT_IS_HEAD: u32 = 1 << 6;
/// The current node is in SVG, and is no integration point. Only deferred elements have this.
const CURRENT_IS_SVG: u32 = 1 << 7;
/// A bit for each name of a formatting element, since the standard treats namesakes specially.
const FORMATTING: u32 = !0 << 8;

impl Hazards {
    pub(super) const AT_ROOT: Self = Self(ALWAYS);

    /// Those inside an element that stands in these.
    #[inline(always)]
    pub(super) fn inside(self, rule: Rule) -> Self {
        Self(self.0 & rule.keeps | rule.adds)
    }

    /// Those inside an SVG element that stands in these.
    #[inline(always)]
    pub(super) fn in_svg(self) -> Self {
        Self(self.inside(RULES[0]).0 | CURRENT_IS_SVG)
    }

    #[inline(always)]
    pub(super) fn is_in_svg(self) -> bool {
        self.0 & CURRENT_IS_SVG != 0
    }

    /// Whether a start tag does no more here than insert its element.
    #[inline(always)]
    pub(super) fn allow(self, rule: Rule) -> bool {
        self.0 & rule.minds == 0
    }

    /// Whether text would end the head, unless it is whitespace.
    #[inline(always)]
    pub(super) fn is_in_head(self) -> bool {
        self.0 & CURRENT_IS_HEAD != 0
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
    /// Those that give its start tag more to do.
    minds: u32,
    /// Those that still hold inside it.
    keeps: u32,
    adds: u32,
    pub(super) content: Follows,
}

/// What follows a start tag that no hazard concerns.
#[derive(Clone, Copy)]
pub(super) enum Follows {
    Markup,
    Text(TextContent),
    Nothing,
}

impl Rule {
    #[inline(always)]
    pub(super) fn of(name: Name) -> Self {
        // An unknown name has the rule of `NONE`, as of any inline element.
        *RULES.get(name.index()).unwrap_or(&RULES[0])
    }

    /// `own_bit` is zero unless it is a formatting element.
    const fn new(name: Name, own_bit: u32) -> Self {
        let is_item = !name.closes_items().is_empty();
        let in_body = match name {
            Name::NOBR | Name::TEMPLATE => ALWAYS,
            _ if name.belongs_in_head() => 0,
            _ if name.is_formatting() => own_bit,
            _ if name.is_block() || matches!(name, Name::P) => P_IN_SCOPE,
            _ if name.is_heading() => P_IN_SCOPE | CURRENT_IS_HEADING,
            _ if is_item => P_IN_SCOPE | OPEN_ITEM,
            Name::BUTTON => BUTTON_IN_SCOPE,
            Name::OPTION | Name::OPTGROUP => CURRENT_HAS_IMPLIED_END,
            Name::BR | Name::IFRAME | Name::IMG | Name::SOURCE | Name::WBR => 0,
            Name::IMAGE | Name::MATH | Name::SVG => ALWAYS,
            _ => when(name.is_special() || name.has_implied_end(), ALWAYS),
        };
        let minds = in_body | CURRENT_IS_SVG | when(!name.belongs_in_head(), CURRENT_IS_HEAD);
        let ends = CURRENT_IS_HEAD
            | CURRENT_IS_HEADING
            | CURRENT_HAS_IMPLIED_END
            | when(name.bounds_scope(), P_IN_SCOPE | BUTTON_IN_SCOPE)
            | when(matches!(name, Name::BUTTON), P_IN_SCOPE)
            // A `form` can leave the stack before what is in it, which then meets the item again.
            | when(name.bounds_items() && !matches!(name, Name::FORM), OPEN_ITEM)
            | when(matches!(name, Name::TD | Name::TH), FORMATTING);
        let adds = own_bit
            | when(matches!(name, Name::P), P_IN_SCOPE)
            | when(matches!(name, Name::BUTTON), BUTTON_IN_SCOPE)
            | when(matches!(name, Name::HEAD), CURRENT_IS_HEAD)
            | when(is_item, OPEN_ITEM)
            | when(name.is_heading(), CURRENT_IS_HEADING)
            | when(name.has_implied_end(), CURRENT_HAS_IMPLIED_END);
        let content = match name.text_content(false) {
            Some(content) => Follows::Text(content),
            None if name.is_void() => Follows::Nothing,
            None => Follows::Markup,
        };
        Self { minds, keeps: !ends, adds, content }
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
