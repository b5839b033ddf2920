//! Keeping a link from being laid over the page around it.
//!
//! Mail and formulas need small offsets, so those stay where they cannot move a link. That depends on
//! what an element comes to hold, and so is judged once the parse has ended.

mod font;
mod length;

use std::borrow::Cow;
use std::iter::successors;
use std::mem::{replace, take};

use self::length::{Basis, EM, Length, declarations, sides, words};
use super::element::StoredAttribute;
use super::sink::{FilterSink, FilteredElement};
use crate::arena::{Edge, NodeId};
use crate::names::{Name, Namespace};

/// The most that a margin or an indent may be negative, or that anything may be shifted in pixels.
/// Word hangs its list markers by up to half an inch.
const MAX_OFFSET: f32 = 48.0;

/// The most that a part of a formula may be shifted, which is enough for a matrix of 40 rows.
const MAX_SHIFT: f32 = 32.0 * EM;

/// How far a link may stand out above or below its line, and how far others may pull it up.
const MAX_SPILL: f32 = 16.0;

/// The widest margin or indent at the side of a link.
const MAX_INDENT: f32 = 100.0;

/// The largest font that stands out of a line of no height by little more than `MAX_SPILL`.
const MAX_FONT: f32 = 48.0;

/// What holds inside an element.
#[derive(Clone, Copy)]
struct Scope {
    is_in_link: bool,
    /// No font here is larger.
    font: f32,
    /// Whether the element and all around it are blocks with no style, so that it starts a line.
    is_plain_block: bool,
}

/// What decides how far an element's own offsets could move a link.
#[derive(Clone, Copy)]
struct Site {
    /// Whether the element is a link, is in one or holds one.
    is_linked: bool,
    font: f32,
}

/// What is known of the whole result.
struct Judge {
    has_link: bool,
    has_large_link: bool,
    /// How far negative margins have pulled what follows up, and sideways on this line.
    pulled: [f32; 2],
}

#[derive(Clone, Copy)]
enum Axis {
    Vertical,
    Horizontal,
}

/// Removes the offsets that could move a link, and those that are larger than any need.
pub(super) fn confine(sink: &mut FilterSink<'_, '_>) {
    // Without CSS few results have any, and not walking the others saves a tenth.
    if !sink.elements().any(|element| may_have_offset(sink, element)) {
        return;
    }
    let mut judge = Judge { has_link: false, has_large_link: false, pulled: [0.0; 2] };
    let mut holds_link = vec![false; sink.arena.len()];
    let (mut elements, mut starts_line) = (Vec::new(), false);
    for (node, element, scope) in scopes(sink) {
        if scope.is_in_link {
            judge.has_link = true;
            judge.has_large_link |= scope.font > MAX_FONT;
            for outer in successors(Some(node), |&inner| sink.arena[inner].parent) {
                if replace(&mut holds_link[outer.index()], true) {
                    break;
                }
            }
        }
        starts_line |= scope.is_plain_block;
        if may_have_offset(sink, element) {
            elements.push((node, element.namespace, element.name, scope, take(&mut starts_line)));
        }
    }
    let reads_css = sink.plan.reads_css;
    for (node, namespace, name, scope, starts_line) in elements {
        if starts_line {
            judge.pulled[Axis::Horizontal as usize] = 0.0;
        }
        let site = Site { is_linked: holds_link[node.index()], font: scope.font };
        sink.retain_attributes(node, |(attribute, value)| match (namespace, name, &**attribute) {
            (_, _, "style") if reads_css => judge.style(value, name, scope.is_in_link, site),
            (Namespace::MathMl, Name::MPADDED | Name::MSPACE, attribute) => {
                judge.mathml(attribute, value, site)
            }
            (_, _, "class") if site.is_linked => without_katex_classes(value),
            _ => true,
        });
    }
}

/// Whether [`confine`] has anything to judge on this element.
#[inline]
fn may_have_offset(sink: &FilterSink<'_, '_>, element: &FilteredElement) -> bool {
    sink.attributes_of(element).iter().any(|(name, value)| match &**name {
        "style" => sink.plan.reads_css,
        "class" => value.contains("katex"),
        _ => matches!(element.name, Name::MPADDED | Name::MSPACE),
    })
}

/// Each kept element in order, with what holds inside it.
fn scopes<'s>(
    sink: &'s FilterSink<'_, '_>,
) -> impl Iterator<Item = (NodeId, &'s FilteredElement, Scope)> {
    let mut scope = Scope { is_in_link: false, font: EM, is_plain_block: true };
    let mut outer = Vec::new();
    sink.arena.walk(NodeId::ROOT).filter_map(move |edge| {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let element = sink.kept_element(node)?;
        if edge == Edge::Leave(node) {
            scope = outer.pop()?;
            return None;
        }
        outer.push(scope);
        scope = scope.inside(element.html_name(), sink.attributes_of(element));
        Some((node, element, scope))
    })
}

impl Scope {
    #[inline]
    fn inside(mut self, name: Name, attributes: &[StoredAttribute<'_>]) -> Self {
        self.font = font::largest(name, attributes, self.font);
        self.is_plain_block &= name.displays_as_block();
        for (attribute, _) in attributes {
            match &**attribute {
                "href" => self.is_in_link |= matches!(name, Name::A | Name::AREA),
                "usemap" => self.is_in_link = true,
                "style" => self.is_plain_block = false,
                _ => {}
            }
        }
        self
    }
}

impl Judge {
    /// Removes declarations from `style`, and returns whether any is left.
    fn style(
        &mut self,
        style: &mut Cow<'_, str>,
        name: Name,
        is_in_link: bool,
        site: Site,
    ) -> bool {
        let is_linked = site.is_linked;
        let values = |wanted| declarations(style).filter(move |it| it.1 == wanted).map(|it| it.2);
        let is_box = |display| matches!(display, "block" | "inline-block" | "none" | "table");
        let has_own_box = || match values("display").next() {
            Some(_) => values("display").all(is_box),
            None => name.displays_as_block() || matches!(name, Name::IMG | Name::TD | Name::TH),
        };
        let holds_content = || {
            let overflows = || declarations(style).filter(|it| it.1.starts_with("overflow"));
            let is_clipped =
                values("overflow").next().is_some() && overflows().all(|it| it.2 == "hidden");
            let is_table = name == Name::TABLE || name.is_table_part() && name != Name::CAPTION;
            name == Name::IMG || is_clipped || is_table && values("display").next().is_none()
        };
        let can_spill = is_in_link && !has_own_box();
        let can_overflow = is_linked && !holds_content();
        let kept = declarations(style).filter(|&(_, property, value)| match property {
            "margin" => {
                let [top, right, bottom, left] = sides(value);
                let (vertical, horizontal) = (Axis::Vertical, Axis::Horizontal);
                let all =
                    [(top, vertical), (right, horizontal), (bottom, vertical), (left, horizontal)];
                self.margins(&all, site)
            }
            "margin-top" | "margin-bottom" => self.margins(&[(value, Axis::Vertical)], site),
            "margin-left" | "margin-right" => self.margins(&[(value, Axis::Horizontal)], site),
            "text-indent" => words(value).all(|word| site.is_small_margin(word, Axis::Horizontal)),
            "top" | "right" | "bottom" | "left" | "vertical-align" => site.is_small_shift(value),
            "position" => !is_linked,
            "height" | "max-height" | "flex" if can_overflow => value == "auto",
            "font" | "line-height" => !(is_linked && self.has_large_link),
            "padding" | "border-width" if can_spill => {
                let [top, _, bottom, _] = sides(value);
                is_thin(top) && is_thin(bottom)
            }
            "border"
            | "border-top"
            | "border-top-width"
            | "border-bottom"
            | "border-bottom-width"
            | "padding-top"
            | "padding-bottom"
                if can_spill =>
            {
                words(value).all(is_thin)
            }
            "overflow" | "overflow-x" | "overflow-y" => !(is_linked && name == Name::SVG),
            _ => true,
        });
        let kept = Vec::from_iter(kept.map(|(declaration, ..)| declaration)).join(";");
        *style = kept.into();
        !style.is_empty()
    }

    fn mathml(&mut self, attribute: &str, value: &str, site: Site) -> bool {
        let value = value.trim_ascii();
        match attribute {
            "depth" | "height" | "lspace" | "voffset" | "width" if site.is_linked => false,
            "lspace" | "voffset" => site.is_small_shift(value),
            "depth" | "height" => self.margins(&[(value, Axis::Vertical)], site),
            "width" => self.margins(&[(value, Axis::Horizontal)], site),
            _ => true,
        }
    }

    /// Whether these margins stay. A negative one also pulls its neighbours, and many would add up.
    fn margins(&mut self, margins: &[(&str, Axis)], site: Site) -> bool {
        let mut pulled = self.pulled;
        for &(word, axis) in margins {
            let length =
                Length::parse(word, site.font).filter(|_| site.is_small_margin(word, axis));
            pulled[axis as usize] += match (length, axis) {
                (None, _) => return false,
                (Some(length), _) if length.pixels >= 0.0 || !self.has_link => 0.0,
                (Some(Length { basis: Basis::Box, .. }), _)
                | (Some(Length { basis: Basis::Font, .. }), Axis::Vertical) => return false,
                (Some(length), _) => -length.pixels,
            };
        }
        let [up, sideways] = pulled;
        let is_kept = up <= MAX_SPILL && sideways <= MAX_OFFSET;
        if is_kept {
            self.pulled = pulled;
        }
        is_kept
    }
}

impl Site {
    fn is_small_margin(self, word: &str, axis: Axis) -> bool {
        let allowed = match axis {
            _ if !self.is_linked => -MAX_OFFSET..=f32::INFINITY,
            Axis::Vertical => 0.0..=f32::INFINITY,
            Axis::Horizontal => 0.0..=MAX_INDENT,
        };
        Length::parse(word, self.font).is_some_and(|length| allowed.contains(&length.pixels))
    }

    fn is_small_shift(self, word: &str) -> bool {
        Length::parse(word, self.font).is_some_and(|length| match length.pixels.abs() {
            pixels if self.is_linked => pixels == 0.0,
            pixels => pixels <= if length.basis == Basis::Nothing { MAX_OFFSET } else { MAX_SHIFT },
        })
    }
}

fn is_thin(word: &str) -> bool {
    Length::parse(word, EM).is_some_and(|length| {
        length.pixels == 0.0 || length.basis == Basis::Nothing && length.pixels <= MAX_SPILL
    })
}

/// KaTeX's style sheet positions whatever is in one of these. Returns whether any class is left.
fn without_katex_classes(classes: &mut Cow<'_, str>) -> bool {
    let is_kept = |class: &&str| !matches!(*class, "katex" | "katex-display");
    if !classes.split_ascii_whitespace().all(|class| is_kept(&class)) {
        *classes =
            Vec::from_iter(classes.split_ascii_whitespace().filter(is_kept)).join(" ").into();
        return !classes.is_empty();
    }
    true
}
