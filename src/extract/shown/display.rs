//! What a browser shows of each element: the rules of `innerText`, for trees and streams alike.
//!
//! Only the browser's own style sheet counts, and the `style` attribute. Whatever a reader can unfold,
//! such as `details`, is unfolded.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps>

use super::highlighters::{self, Mark};
use super::style::{Font, Layout, Style, WhiteSpace};
use crate::construct::Subject;
use crate::extract::table::Spans;
use crate::names::{Name, Namespace};
use crate::token::has_class;

/// How far up to look for a `pre`. Hostile pages nest without limit.
const MAX_ANCESTORS: usize = 64;

/// How an element stands among its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    Inline,
    /// In the line, but never part of a word: a button, say.
    InlineBlock,
    Block,
    Paragraph,
    Break,
    /// A line of code, which need not end in a newline.
    Line,
    Table,
    RowGroup,
    Row,
    Cell(Spans),
}

/// Which of an element's children can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Children {
    Hidden,
    Flow,
    /// In `select`: options alone.
    Options,
    /// In such an option: all text, whatever its markup says.
    Label,
    /// In SVG: no text but in `text` and `foreignObject`.
    Drawing,
    DrawnText,
}

/// A highlighter's element that may be around code. Its class is a common word, so what is in it decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
    None,
    /// Doxygen's `div.fragment`, which has a `div.line` for each line and a `div.ttc` for each tooltip.
    Fragment,
    /// A cell with a gutter's class, whose line numbers are in a `pre` or in lines.
    GutterCell,
}

/// What an element hands down to its children.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    children: Children,
    pub(crate) white_space: WhiteSpace,
    pub(crate) is_invisible: bool,
    pub(crate) is_in_heading: bool,
    pub(crate) listing: Listing,
    /// Whether the children are flex or grid items.
    has_items: bool,
    /// Whether the children are alternatives, of which the first is shown.
    shows_one_child: bool,
}

impl Inherited {
    pub(crate) const FLOW: Self = Self {
        children: Children::Flow,
        white_space: WhiteSpace::Collapse,
        is_invisible: false,
        is_in_heading: false,
        listing: Listing::None,
        has_items: false,
        shows_one_child: false,
    };
    pub(crate) const HIDDEN: Self = Self::FLOW.with(Children::Hidden);

    const fn with(self, children: Children) -> Self {
        Self { children, has_items: false, shows_one_child: false, ..self }
    }

    /// For an element that was asked for, whose `ancestors` are taken to be shown.
    pub(crate) fn inside(ancestors: impl Iterator<Item = impl Subject>) -> Self {
        Self::FLOW.keeping_space_if(
            ancestors.take(MAX_ANCESTORS).any(|up| up.html_name().is_preformatted()),
        )
    }

    fn keeping_space_if(self, keeps: bool) -> Self {
        if keeps { Self { white_space: WhiteSpace::Keep, ..self } } else { self }
    }

    /// Whether text directly in the element is shown.
    #[inline]
    pub(crate) fn shows_text(self) -> bool {
        matches!(self.children, Children::Flow | Children::Label | Children::DrawnText)
            && !self.is_invisible
    }

    /// Whether nothing in the element is shown, from here on.
    #[inline]
    pub(crate) fn is_hidden(self) -> bool {
        self.children == Children::Hidden
    }

    pub(crate) fn is_flow(self) -> bool {
        self.children == Children::Flow
    }
}

/// How an element is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) display: Display,
    pub(crate) inside: Inherited,
    pub(crate) font: Font,
    /// Whether it holds a highlighter's line numbers.
    pub(crate) is_gutter: bool,
}

/// The words that an element's tag may have. Few tags have any, and only those are parsed.
#[derive(Clone, Copy, Default, PartialEq)]
struct Marks {
    fragment: bool,
    hidden: bool,
    mathjax: bool,
    popover: bool,
    style: bool,
}

impl Marks {
    #[inline(always)]
    fn of(element: &impl Subject) -> Self {
        let [fragment, hidden, mathjax, popover, style] =
            element.may_have_each(|| ["fragment", "hidden", "mathjax", "popover", "style"]);
        Self { fragment, hidden, mathjax, popover, style }
    }
}

/// The rules, with what they depend on beyond an element and its parent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) scripting: bool,
    /// Whether the next `title` is shown. Only the first one names the page.
    pub(crate) wants_title: bool,
    /// These two are read only for those who can show them.
    pub(crate) wants_spans: bool,
    pub(crate) wants_font: bool,
    /// Whether to show what is [deferred](is_deferred).
    pub(crate) wants_deferred: bool,
}

impl Rules {
    /// How to show `element`, the next child of `parent`. It is `None` if it takes no room.
    #[inline(always)]
    pub(crate) fn enter(&mut self, parent: &mut Inherited, element: &impl Subject) -> Option<Look> {
        let mut look = self.by_name(*parent, element)?;
        if !matches!(parent.children, Children::Options | Children::Label) {
            let (marks, name) = (Marks::of(element), element.name_id());
            if marks != Marks::default()
                || parent.has_items
                || name == Name::DIALOG
                || name == Name::IMG && element.may_have_each(|| ["align"]) == [true]
            {
                look = self.by_attributes(look, *parent, element, marks)?;
            }
        }
        if parent.shows_one_child {
            *parent = Inherited::HIDDEN;
        }
        Some(look)
    }

    /// Like [`enter`](Self::enter) for an element that was asked for, which is shown in any case.
    pub(crate) fn enter_top(&mut self, mut parent: Inherited, element: &impl Subject) -> Look {
        let name = element.name_id();
        let look = self.enter(&mut parent, element).or_else(|| self.by_name(parent, element));
        match look.unwrap_or(Look::new(Display::Inline, Inherited::HIDDEN)) {
            // Collapsing the whitespace of a script would break it.
            look if look.inside.is_hidden() => {
                let is_source = name != Name::TITLE && name.text_content(false).is_some();
                Look::new(look.display, Inherited::FLOW.keeping_space_if(is_source))
            }
            look => Look {
                inside: Inherited { is_invisible: false, ..look.inside },
                is_gutter: false,
                ..look
            },
        }
    }

    #[inline(always)]
    fn by_name(&mut self, parent: Inherited, element: &impl Subject) -> Option<Look> {
        let name = element.name_id();
        let (display, inside) = match (parent.children, element.namespace()) {
            (Children::Flow, Namespace::Html) => return self.in_html(parent, element),
            (Children::Flow | Children::Drawing, Namespace::Svg) => in_svg(parent, element)?,
            (Children::Flow, Namespace::MathMl) => (Display::Inline, parent),
            (Children::DrawnText, _) if matches!(name, Name::A | Name::TEXTPATH | Name::TSPAN) => {
                (Display::Inline, parent)
            }
            (Children::Options | Children::Label, _) => match name {
                Name::DATALIST | Name::SCRIPT | Name::STYLE | Name::TEMPLATE => return None,
                Name::OPTION => (Display::Block, parent.with(Children::Label)),
                _ => (Display::Inline, parent),
            },
            _ => return None,
        };
        Some(Look::new(display, inside))
    }

    #[inline(always)]
    fn in_html(&mut self, parent: Inherited, element: &impl Subject) -> Option<Look> {
        let (name, mut inside) = (element.name_id(), parent.with(Children::Flow));
        let display = match name {
            Name::P => Display::Paragraph,
            Name::BR => Display::Break,
            Name::TABLE => Display::Table,
            Name::TBODY | Name::TFOOT | Name::THEAD => Display::RowGroup,
            Name::TR => Display::Row,
            Name::TD | Name::TH => {
                Display::Cell(if self.wants_spans { Spans::of(element) } else { Spans::ONE })
            }
            Name::BUTTON => Display::InlineBlock,
            Name::SELECT => {
                let mut inside = parent.with(Children::Options);
                inside.white_space = WhiteSpace::Collapse;
                return Some(Look::new(Display::InlineBlock, inside));
            }
            Name::INPUT if element.attr_is("type", "hidden") => return None,
            Name::INPUT | Name::TEXTAREA => {
                return Some(Look::new(Display::InlineBlock, parent.with(Children::Hidden)));
            }
            Name::NOSCRIPT if self.scripting => return None,
            Name::CANVAS if !self.scripting => Display::Inline,
            Name::AUDIO
            | Name::CANVAS
            | Name::IFRAME
            | Name::METER
            | Name::OBJECT
            | Name::PROGRESS
            | Name::VIDEO => {
                return Some(Look::new(Display::Inline, Inherited::HIDDEN));
            }
            Name::TITLE if self.wants_title => {
                self.wants_title = false;
                return Some(Look::new(Display::Block, Inherited::FLOW));
            }
            _ if name.displays_as_block() => {
                inside = Inherited {
                    is_in_heading: inside.is_in_heading || name.is_heading(),
                    ..inside
                }
                .keeping_space_if(name.is_preformatted());
                Display::Block
            }
            _ if name.hides_content() => return None,
            _ => Display::Inline,
        };
        let may_be_code = inside.white_space == WhiteSpace::Keep
            || inside.listing != Listing::None
            || name == Name::TD
                && element
                    .may_have_each(|| {
                        ["gutter", "blob-num", "line-number", "ln-numbers", "linenos"]
                    })
                    .contains(&true);
        let look = Look::new(display, inside);
        if may_be_code { in_code(look, element) } else { Some(look) }
    }

    #[inline(always)]
    fn by_attributes(
        &self,
        mut look: Look,
        parent: Inherited,
        element: &impl Subject,
        marks: Marks,
    ) -> Option<Look> {
        let style = style_of(element, marks, self.wants_font);
        let is_hidden = takes_no_room(element, marks, &style);
        // Wikipedia hides a formula's MathML, and shows a picture of it.
        if is_hidden
            && !element.attr("class").is_some_and(|class| class.contains("mwe-math-mathml"))
            && !(self.wants_deferred && is_deferred(element))
            || marks.mathjax && is_drawn_by_mathjax(element)
        {
            return None;
        }
        let is_aligned = || {
            element.is_html(Name::IMG)
                && element.rare_attr("align").is_some_and(|side| {
                    ["left", "right"].iter().any(|it| side.eq_ignore_ascii_case(it))
                })
        };
        let is_out_of_line = parent.has_items
            || style.is_positioned == Some(true)
            || style.floats.unwrap_or_else(is_aligned);
        look.display = match (look.display, style.layout) {
            // In a drawing or a table, the markup says more of what belongs together than the style does.
            _ if !parent.is_flow() => look.display,
            (Display::Inline | Display::InlineBlock | Display::Block, Some(Layout::Contents)) => {
                Display::Inline
            }
            (Display::Inline | Display::InlineBlock | Display::Block, _) if is_out_of_line => {
                Display::Block
            }
            (
                Display::Inline | Display::InlineBlock,
                Some(Layout::Block | Layout::Items { is_block: true }),
            ) => Display::Block,
            (Display::Block, Some(Layout::Inline))
                if !matches!(element.name_id(), Name::FIELDSET | Name::HR | Name::LEGEND) =>
            {
                Display::Inline
            }
            (Display::Block, Some(Layout::InlineBlock | Layout::Items { is_block: false })) => {
                Display::InlineBlock
            }
            (Display::Inline | Display::Block, Some(Layout::Cell)) => Display::InlineBlock,
            (display, _) => display,
        };
        look.font = style.font;
        // That is all that marks the line numbers of Chroma's inline styles.
        look.is_gutter |= style.is_unselectable
            && style.has_right_margin
            && parent.white_space == WhiteSpace::Keep;
        if marks.fragment
            && element.is_html(Name::DIV)
            && has_class(element.attr("class"), "fragment")
        {
            look.inside.listing = Listing::Fragment;
        }
        look.inside.white_space = style.white_space.unwrap_or(look.inside.white_space);
        look.inside.is_invisible =
            style.is_visible.map_or(look.inside.is_invisible, |is_visible| !is_visible);
        look.inside.has_items = matches!(style.layout, Some(Layout::Items { .. }))
            || style.layout == Some(Layout::Contents) && parent.has_items;
        Some(look)
    }
}

impl Look {
    #[inline]
    pub(crate) fn new(display: Display, inside: Inherited) -> Self {
        Self { display, inside, font: Font::default(), is_gutter: false }
    }
}

/// `look`, for an element that may be a part of a highlighter's code. It is `None` for a tooltip.
#[inline(always)]
fn in_code(mut look: Look, element: &impl Subject) -> Option<Look> {
    let (name, classes) = (element.name_id(), element.attr("class").unwrap_or_default());
    let mark = highlighters::part_of_code(&classes);
    let is_line = mark == Some(Mark::Line);
    let is_preformatted = look.inside.white_space == WhiteSpace::Keep;
    match (look.inside.listing, name) {
        (Listing::Fragment, Name::DIV) if classes == "ttc" => return None,
        (Listing::Fragment, Name::DIV) if classes == "foldopen" => look.display = Display::Inline,
        (Listing::Fragment, Name::DIV) if is_line => {
            (look.display, look.inside.white_space) = (Display::Line, WhiteSpace::Keep)
        }
        (Listing::GutterCell, _) => look.is_gutter = is_line || is_preformatted,
        (_, Name::TD) if mark == Some(Mark::Gutter) => look.inside.listing = Listing::GutterCell,
        _ => {}
    }
    if is_preformatted && look.display == Display::Inline && (is_line || name == Name::CODE) {
        look.display = Display::Line;
    }
    look.is_gutter |=
        mark == Some(Mark::OwnGutter) || is_preformatted && mark == Some(Mark::Gutter);
    Some(look)
}

#[inline(always)]
fn in_svg(parent: Inherited, element: &impl Subject) -> Option<(Display, Inherited)> {
    let parent = Inherited { white_space: WhiteSpace::Collapse, ..parent };
    let drawing = parent.with(Children::Drawing);
    // Editors put their own data first in a `switch`, behind an extension that no browser has.
    let is_supported =
        || element.attr("requiredextensions").is_none_or(|url| url == Namespace::Html.url());
    Some(match element.name_id() {
        Name::TEXT => (Display::InlineBlock, parent.with(Children::DrawnText)),
        Name::FOREIGNOBJECT if is_supported() => {
            (Display::InlineBlock, parent.with(Children::Flow))
        }
        Name::SWITCH => (Display::Inline, Inherited { shows_one_child: true, ..drawing }),
        Name::A | Name::G | Name::SVG => (Display::Inline, drawing),
        // These are drawn wherever something refers to them.
        Name::CLIPPATH | Name::DEFS | Name::MARKER | Name::MASK | Name::PATTERN | Name::SYMBOL => {
            (Display::Inline, drawing)
        }
        _ => return None,
    })
}

/// Whether the browser's own style sheet hides the element for its attributes.
fn is_hidden_by_html(element: &impl Subject, marks: Marks) -> bool {
    let is_closed = match element.html_name() {
        _ if element.namespace() != Namespace::Html => return false,
        Name::DIALOG => element.attr("open").is_none(),
        _ => marks.popover && element.attr("popover").is_some(),
    };
    is_closed
        || marks.hidden
            && element
                .attr("hidden")
                .is_some_and(|value| !value.eq_ignore_ascii_case("until-found"))
}

/// Whether a script shows the element when its time comes: a tab's panel, or one of the slow parts of a page,
/// which React sends last as `<div hidden id="S:1">`.
pub(crate) fn is_deferred(element: &impl Subject) -> bool {
    let is_panel = |class: &str| matches!(class, "tab-pane" | "tab-panel" | "tabcontent");
    element.attr_is("role", "tabpanel")
        || element.attr("class").is_some_and(|it| it.split_ascii_whitespace().any(is_panel))
        || element.is_html(Name::DIV) && element.attr("id").is_some_and(|id| id.starts_with("S:"))
}

/// Whether the element's own attributes hide what is in it.
#[cfg(feature = "tree")]
pub(crate) fn is_concealed(element: &impl Subject) -> bool {
    let marks = Marks::of(element);
    let style = style_of(element, marks, false);
    style.is_visible == Some(false) || takes_no_room(element, marks, &style)
}

fn style_of(element: &impl Subject, marks: Marks, wants_font: bool) -> Style {
    let style = marks.style.then(|| element.attr("style")).flatten();
    style.map_or_else(Style::default, |style| Style::parse(&style, wants_font))
}

fn takes_no_room(element: &impl Subject, marks: Marks, style: &Style) -> bool {
    style.layout.map_or_else(|| is_hidden_by_html(element, marks), |layout| layout == Layout::None)
}

/// Whether it is MathJax's picture of a formula, whose source follows in a script.
#[inline]
fn is_drawn_by_mathjax(element: &impl Subject) -> bool {
    matches!(element.html_name(), Name::DIV | Name::SPAN)
        && (element.attr("class").is_some_and(|class| class == "MathJax_Preview")
            || element.attr("id").is_some_and(|id| id.starts_with("MathJax-Element")))
}
