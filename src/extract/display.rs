//! What a browser shows of each element: the rules of `innerText`, for trees and streams alike.
//!
//! Only the browser's own style sheet counts, and an inline `display: none`. Whatever a reader can
//! unfold, such as `details`, is unfolded.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps>

use super::style::sets_display_none;
use crate::construct::Subject;
use crate::names::{Name, Namespace};

/// How far up to look for a `pre`. Hostile pages nest without limit.
const MAX_ANCESTORS: usize = 64;

/// How an element stands among its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Display {
    Inline,
    /// In the line, but never part of a word: a button, say.
    InlineBlock,
    Block,
    Paragraph,
    Break,
    Row,
    FirstCell,
    LaterCell,
}

/// Which of an element's children can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Hidden,
    Flow,
    /// In `select`: options alone.
    Options,
    /// In such an option: all text, whatever its markup says.
    Label,
    /// In SVG: no text but in `text` and `foreignObject`.
    Drawing,
    DrawnText,
    /// In MathML: no text but in tokens such as `mi`.
    Formula,
}

/// What an element hands down to its children.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    content: Content,
    pub(super) is_preformatted: bool,
    /// Whether the children are alternatives, of which the first is shown.
    shows_one_child: bool,
    has_cell: bool,
}

impl Context {
    pub(super) const FLOW: Self = Self::of(Content::Flow);
    pub(super) const HIDDEN: Self = Self::of(Content::Hidden);

    const fn of(content: Content) -> Self {
        Self { content, is_preformatted: false, shows_one_child: false, has_cell: false }
    }

    /// The context of an element that was asked for, whose `ancestors` are taken to be shown.
    pub(super) fn inside(ancestors: impl Iterator<Item = impl Subject>) -> Self {
        Self::flow(ancestors.take(MAX_ANCESTORS).any(|up| up.html_name().is_preformatted()))
    }

    const fn flow(is_preformatted: bool) -> Self {
        Self { is_preformatted, ..Self::FLOW }
    }

    /// Whether text directly in the element is shown.
    pub(super) fn shows_text(self) -> bool {
        matches!(self.content, Content::Flow | Content::Label | Content::DrawnText)
    }

    /// Whether nothing in the element is shown, from here on.
    pub(super) fn is_hidden(self) -> bool {
        self.content == Content::Hidden
    }
}

/// An element that takes no room.
const ABSENT: (Display, Context) = (Display::Inline, Context::HIDDEN);

/// The rules, with what they depend on beyond an element and its parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) scripting: bool,
    /// Whether the next `title` is shown. Only the first one names the page.
    pub(super) wants_title: bool,
}

impl Rules {
    /// How to show `element`, the next child of `parent`, and what is in it.
    pub(super) fn enter(
        &mut self,
        parent: &mut Context,
        element: &impl Subject,
    ) -> (Display, Context) {
        let (display, context) = self.by_name(*parent, element);
        let is_absent = display == Display::Inline && context.is_hidden();
        let obeys_attributes = !matches!(parent.content, Content::Options | Content::Label);
        if is_absent || obeys_attributes && is_hidden(element) {
            return ABSENT;
        }
        if parent.shows_one_child {
            *parent = Context::HIDDEN;
        }
        parent.has_cell |= display == Display::FirstCell;
        (display, context)
    }

    /// Like [`enter`](Self::enter) for an element that was asked for, which is shown in any case.
    pub(super) fn enter_top(
        &mut self,
        parent: Context,
        element: &impl Subject,
    ) -> (Display, Context) {
        match self.by_name(parent, element) {
            // Collapsing the whitespace of a script would break it.
            (display, context) if context.is_hidden() => {
                let name = element.name_id();
                let is_source = name != Name::TITLE && name.text_content(false).is_some();
                (display, Context::flow(is_source))
            }
            shown => shown,
        }
    }

    fn by_name(&mut self, parent: Context, element: &impl Subject) -> (Display, Context) {
        let name = element.name_id();
        match (parent.content, element.namespace()) {
            (Content::Flow, Namespace::Html) => self.in_html(parent, element),
            (Content::Flow | Content::Drawing, Namespace::Svg) => in_svg(element),
            (Content::Flow | Content::Formula, Namespace::MathMl) => in_mathml(name),
            (Content::DrawnText, _) if matches!(name, Name::A | Name::TEXTPATH | Name::TSPAN) => {
                (Display::Inline, parent)
            }
            (Content::Options | Content::Label, _) => match name {
                Name::DATALIST | Name::SCRIPT | Name::STYLE | Name::TEMPLATE => ABSENT,
                Name::OPTION => (Display::Block, Context::of(Content::Label)),
                _ => (Display::Inline, parent),
            },
            _ => ABSENT,
        }
    }

    fn in_html(&mut self, parent: Context, element: &impl Subject) -> (Display, Context) {
        let inherited = Context::flow(parent.is_preformatted);
        match element.name_id() {
            Name::P => (Display::Paragraph, inherited),
            Name::BR => (Display::Break, inherited),
            Name::TABLE => (Display::Block, Context::FLOW),
            Name::TR => (Display::Row, inherited),
            Name::TD | Name::TH if parent.has_cell => (Display::LaterCell, inherited),
            Name::TD | Name::TH => (Display::FirstCell, inherited),
            Name::BUTTON => (Display::InlineBlock, inherited),
            Name::SELECT => (Display::InlineBlock, Context::of(Content::Options)),
            Name::INPUT if element.attr_is("type", "hidden") => ABSENT,
            Name::INPUT | Name::TEXTAREA => (Display::InlineBlock, Context::HIDDEN),
            Name::DIALOG if element.attr("open").is_none() => ABSENT,
            Name::CANVAS | Name::NOSCRIPT if self.scripting => ABSENT,
            Name::OBJECT => ABSENT,
            Name::TITLE if self.wants_title => {
                self.wants_title = false;
                (Display::Block, Context::FLOW)
            }
            name if name.is_preformatted() => (Display::Block, Context::flow(true)),
            name if name.displays_as_block() => (Display::Block, inherited),
            name if name.hides_content() => ABSENT,
            _ => (Display::Inline, inherited),
        }
    }
}

fn in_svg(element: &impl Subject) -> (Display, Context) {
    let drawing = Context::of(Content::Drawing);
    // Editors put their own data first in a `switch`, behind an extension that no browser has.
    let is_supported =
        || element.attr("requiredextensions").is_none_or(|url| url == Namespace::Html.url());
    match element.name_id() {
        Name::TEXT => (Display::InlineBlock, Context::of(Content::DrawnText)),
        Name::FOREIGNOBJECT if is_supported() => (Display::InlineBlock, Context::FLOW),
        Name::SWITCH => (Display::Inline, Context { shows_one_child: true, ..drawing }),
        Name::A | Name::G | Name::SVG => (Display::Inline, drawing),
        // These are drawn wherever something refers to them.
        Name::CLIPPATH | Name::DEFS | Name::MARKER | Name::MASK | Name::PATTERN | Name::SYMBOL => {
            (Display::Inline, drawing)
        }
        _ => ABSENT,
    }
}

fn in_mathml(name: Name) -> (Display, Context) {
    let formula = Context::of(Content::Formula);
    match name {
        Name::MI | Name::MN | Name::MO | Name::MS | Name::MTEXT => {
            (Display::InlineBlock, Context::FLOW)
        }
        Name::MACTION | Name::SEMANTICS => {
            (Display::Inline, Context { shows_one_child: true, ..formula })
        }
        Name::MPHANTOM => ABSENT,
        _ => (Display::Inline, formula),
    }
}

/// Whether the element's attributes hide it.
#[inline]
fn is_hidden(element: &impl Subject) -> bool {
    element.attribute_tag().is_none_or(|tag| tag.may_have_any(["hidden", "popover", "style"]))
        && has_hiding_attribute(element)
}

fn has_hiding_attribute(element: &impl Subject) -> bool {
    let attr = |name| element.rare_attr(name);
    let by_html = || {
        attr("hidden").is_some_and(|value| !value.eq_ignore_ascii_case("until-found"))
            || attr("popover").is_some() && element.name_id() != Name::DIALOG
    };
    attr("style").is_some_and(|style| sets_display_none(&style))
        || element.namespace() == Namespace::Html && by_html()
}
