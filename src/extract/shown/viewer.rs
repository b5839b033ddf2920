//! From the nodes of a tree or a stream to the steps through what a reader sees.

use super::display::{Display, Inherited, Look, Rules};
use super::formula::{Formula, FormulaReader};
use super::steps::{Held, Step, Steps};
use super::style::WhiteSpace;
use crate::construct::Subject;
use crate::names::Name;
use crate::token::has_class;

/// A longer run of digits or signs is shown, so that none is held without limit.
const MAX_DOUBTFUL: usize = 1024 * 1024;

/// What is kept of an open element.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) inside: Inherited,
    display: Display,
    role: Role,
    /// What its end has to release, because of one of its children.
    holds: Holds,
    /// Whether it goes into a named slot of its parent's shadow root.
    is_slotted: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It takes no room, or is outside what was asked for.
    Absent,
    Plain,
    InFormula,
    /// Its text is [doubtful](Doubtful).
    Doubtful,
    Footer {
        is_first: bool,
    },
    ShadowRoot,
    Slot,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    Footer,
    ShadowRoot,
}

impl Frame {
    pub(crate) const HIDDEN: Self = Self::outside(Inherited::HIDDEN);

    /// For the document, or the parent of the element that was asked for.
    pub(crate) const fn outside(inside: Inherited) -> Self {
        Self {
            inside,
            display: Display::Inline,
            role: Role::Absent,
            holds: Holds::Nothing,
            is_slotted: false,
        }
    }
}

/// Text that is left out if its element has nothing else, as a gutter has only line numbers.
#[derive(Clone)]
struct Doubtful {
    kind: Noise,
    text: String,
    white_space: WhiteSpace,
}

#[derive(Clone, Copy)]
enum Noise {
    LineNumbers,
    /// The sign of a link to a heading, in that heading.
    Permalink,
    /// Elsewhere, only `¶` is sure to be one.
    Pilcrow,
}

impl Noise {
    fn has(self, c: char) -> bool {
        match self {
            Self::LineNumbers => c.is_ascii_digit() || c.is_whitespace(),
            Self::Permalink => {
                matches!(
                    c,
                    '¶' | '#'
                        | '§'
                        | '🔗'
                        | '⚓'
                        | '\u{200B}'
                        | '\u{FE0E}'
                        | '\u{FE0F}'
                        | '\u{F0C1}'
                ) || c.is_whitespace()
            }
            Self::Pilcrow => c == '¶',
        }
    }
}

/// KaTeX and Wikipedia put a formula's MathML in a wrapper that their style sheet hides, and follow the
/// wrapper with a twin that shows the formula to the eye alone.
#[derive(Clone, Copy, PartialEq)]
enum Twin {
    Unexpected,
    /// A formula has just ended.
    AfterWrapper,
    /// So has the element around it.
    Next {
        follows_inline: bool,
    },
}

impl Twin {
    fn is(self, element: &impl Subject) -> bool {
        let Self::Next { follows_inline } = self else { return false };
        let name = element.html_name();
        element.attr_is("aria-hidden", "true")
            && (follows_inline && !name.displays_as_block()
                || name == Name::IMG
                || has_class(element.attr("class"), "katex-html"))
    }

    fn after_end(self, display: Display) -> Self {
        match (self, display) {
            (Self::AfterWrapper, Display::Inline | Display::Block) => {
                Self::Next { follows_inline: display == Display::Inline }
            }
            _ => Self::Unexpected,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Viewer<E> {
    rules: Rules,
    formula: Option<Box<FormulaReader>>,
    twin: Twin,
    doubtful: Option<Doubtful>,
    held: Held<E>,
}

impl<E> Viewer<E> {
    /// Footers and shadow roots may take `max_held` bytes while they wait for their place.
    pub(crate) fn new(rules: Rules, max_held: usize) -> Self {
        let held = Held::new(max_held);
        Self { rules, formula: None, twin: Twin::Unexpected, doubtful: None, held }
    }

    /// Starts `element`, the next child of `parent`, and fills its `frame`. `out` knows it as `handle`.
    ///
    /// A frame is written and read where it stays. A copy would wait for its bytes, which costs text 5%.
    #[inline(always)]
    pub(crate) fn start(
        &mut self,
        [parent, frame]: [&mut Frame; 2],
        element: &impl Subject,
        handle: E,
        out: &mut impl Steps<E>,
    ) {
        let is_unusual = matches!(element.name_id(), Name::MATH | Name::SCRIPT | Name::TEMPLATE);
        if (is_unusual | (self.twin != Twin::Unexpected) | self.formula.is_some())
            && let Some(unusual) = self.start_unusual(parent, element)
        {
            return *frame = unusual;
        }
        match self.rules.enter(&mut parent.inside, element) {
            Some(look) => self.show([parent, frame], element, handle, look, out),
            None => *frame = Frame::HIDDEN,
        }
    }

    /// Starts the element that was asked for, which is shown in any case.
    pub(crate) fn start_top(
        &mut self,
        around: Inherited,
        element: &impl Subject,
        handle: E,
        out: &mut impl Steps<E>,
    ) -> Frame {
        let mut parent = Frame::outside(around);
        if element.name_id() == Name::MATH
            && let Some(frame) = self.start_unusual(&mut parent, element)
        {
            return frame;
        }
        let look = self.rules.enter_top(around, element);
        out.start(handle, look);
        Frame { display: look.display, role: Role::Plain, ..Frame::outside(look.inside) }
    }

    /// Starts a formula, a part of one, or a shadow root. It is `None` for any other element.
    #[cold]
    fn start_unusual(&mut self, parent: &mut Frame, element: &impl Subject) -> Option<Frame> {
        let in_formula = Frame { role: Role::InFormula, ..Frame::outside(Inherited::FLOW) };
        if let Some(reader) = &mut self.formula {
            reader.start(element);
            return Some(in_formula);
        }
        if !parent.inside.is_flow() {
            return None;
        }
        if let Some(reader) = FormulaReader::new(element) {
            let is_shown = element.name_id() == Name::SCRIPT
                || self.rules.enter(&mut parent.inside, element).is_some();
            self.formula = (is_shown && !parent.inside.is_invisible).then(|| Box::new(reader));
            return Some(if self.formula.is_some() { in_formula } else { Frame::HIDDEN });
        }
        if std::mem::replace(&mut self.twin, Twin::Unexpected).is(element) {
            return Some(Frame::HIDDEN);
        }
        if element.is_shadow_root() && parent.role != Role::Absent && parent.holds == Holds::Nothing
        {
            let role = if self.held.begin() { Role::ShadowRoot } else { Role::Absent };
            parent.holds =
                if role == Role::ShadowRoot { Holds::ShadowRoot } else { Holds::Nothing };
            return Some(Frame { role, ..Frame::outside(parent.inside) });
        }
        None
    }

    #[inline(always)]
    fn show(
        &mut self,
        [parent, frame]: [&mut Frame; 2],
        element: &impl Subject,
        handle: E,
        look: Look,
        out: &mut impl Steps<E>,
    ) {
        *frame = Frame { display: look.display, role: Role::Plain, ..Frame::outside(look.inside) };
        if parent.holds == Holds::ShadowRoot
            && let Some(name) = element.attr("slot").filter(|name| !name.is_empty())
            && self.held.begin()
        {
            self.held.push(Step::Slot(name.into_owned()), out);
            frame.is_slotted = true;
        }
        match element.name_id() {
            Name::A if self.doubtful.is_none() => {
                let is_to_place = look.inside.is_in_heading
                    && element.attr("href").is_some_and(|url| url.contains('#'));
                frame.role =
                    self.doubt(if is_to_place { Noise::Permalink } else { Noise::Pilcrow });
            }
            Name::TFOOT
                if parent.display == Display::Table
                    && parent.holds != Holds::ShadowRoot
                    && self.held.begin() =>
            {
                frame.role = Role::Footer { is_first: parent.holds == Holds::Nothing };
                parent.holds = Holds::Footer;
            }
            Name::SLOT if self.held.is_holding() => {
                self.held
                    .push(Step::Slot(element.attr("name").unwrap_or_default().into_owned()), out);
                frame.role = Role::Slot;
            }
            _ if look.is_gutter && self.doubtful.is_none() => {
                frame.role = self.doubt(Noise::LineNumbers)
            }
            _ => {}
        }
        if self.held.is_holding() {
            self.held.push(Step::Start(handle, look), out)
        } else {
            out.start(handle, look)
        }
    }

    #[inline]
    fn doubt(&mut self, kind: Noise) -> Role {
        self.doubtful =
            Some(Doubtful { kind, text: String::new(), white_space: WhiteSpace::Collapse });
        Role::Doubtful
    }

    #[inline(always)]
    pub(crate) fn end(&mut self, frame: &Frame, out: &mut impl Steps<E>) {
        match frame.role {
            Role::Absent => {}
            Role::Plain | Role::Doubtful
                if frame.holds == Holds::Nothing
                    && !self.held.is_holding()
                    && self.twin == Twin::Unexpected =>
            {
                if frame.role == Role::Doubtful {
                    self.doubtful = None;
                }
                out.end(frame.display);
            }
            _ => self.end_unusual(frame, out),
        }
    }

    #[cold]
    fn end_unusual(&mut self, frame: &Frame, out: &mut impl Steps<E>) {
        match frame.holds {
            Holds::Nothing => {}
            Holds::Footer => self.held.end_table(out),
            Holds::ShadowRoot => self.held.end_host(out),
        }
        if !matches!(frame.role, Role::InFormula | Role::ShadowRoot) {
            self.held.push(Step::End(frame.display), out);
            self.twin = self.twin.after_end(frame.display);
        }
        match frame.role {
            Role::InFormula => {
                if let Some(formula) = self.formula.as_mut().and_then(|reader| reader.end()) {
                    self.formula.take_if(|reader| reader.is_closed());
                    self.show_formula(formula, out);
                }
            }
            Role::Doubtful => self.doubtful = None,
            Role::Footer { is_first } => self.held.end_footer(is_first),
            Role::ShadowRoot => self.held.end_shadow_root(),
            Role::Slot => self.held.push(Step::SlotEnd, out),
            Role::Absent | Role::Plain => {}
        }
        if frame.is_slotted {
            self.held.end_slotted();
        }
    }

    fn show_formula(&mut self, formula: Formula, out: &mut impl Steps<E>) {
        self.twin = Twin::AfterWrapper;
        self.held.push(Step::Formula(formula), out);
    }

    /// Whether text that is only a newline and indentation can go to [`Steps::space`] undecoded.
    #[inline]
    pub(crate) fn skips_indentation(&self, parent: &Frame) -> bool {
        parent.inside.white_space == WhiteSpace::Collapse && self.is_plain()
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.formula.is_none() & self.doubtful.is_none() & !self.held.is_holding()
    }

    /// Takes text whose `parent` [shows](Inherited::shows_text) it.
    #[inline(always)]
    pub(crate) fn text(&mut self, parent: &Frame, text: &str, out: &mut impl Steps<E>) {
        let white_space = parent.inside.white_space;
        // Most links start with a letter, which ends the doubt about them.
        if text.starts_with(|c: char| c.is_ascii_alphabetic()) && self.formula.is_none() {
            self.doubtful.take_if(|doubtful| doubtful.text.is_empty());
        }
        if self.is_plain() && self.twin == Twin::Unexpected {
            out.text(text, white_space);
        } else {
            self.unusual_text(text, white_space, out);
        }
    }

    fn unusual_text(&mut self, text: &str, white_space: WhiteSpace, out: &mut impl Steps<E>) {
        if !text.trim_ascii().is_empty() {
            self.twin = Twin::Unexpected;
        }
        if let Some(doubtful) = self.doubtful.as_mut().filter(|_| self.formula.is_none()) {
            if text.chars().all(|c| doubtful.kind.has(c))
                && doubtful.text.len() + text.len() <= MAX_DOUBTFUL
            {
                doubtful.white_space = white_space;
                return doubtful.text += text;
            }
            if let Some(Doubtful { text, white_space, .. }) =
                self.doubtful.take().filter(|it| !it.text.is_empty())
            {
                self.held.push(Step::Text(text, white_space), out);
            }
        }
        match &mut self.formula {
            Some(reader) => {
                reader.text(text).into_iter().for_each(|part| self.show_formula(part, out))
            }
            None if self.held.is_holding() => {
                self.held.push(Step::Text(text.to_owned(), white_space), out)
            }
            None => out.text(text, white_space),
        }
    }
}
