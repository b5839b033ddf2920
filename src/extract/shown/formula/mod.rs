//! Reading a formula: its TeX, and a [linear] form of its MathML.

mod linear;

use std::mem;

use self::linear::{Fences, Term};
use crate::construct::Subject;
use crate::names::{Name, Namespace};

/// Deeper elements only add their text, since each level copies what is in it.
const MAX_DEPTH: usize = 64;
/// A `math` that is never closed would hold the rest of the page, so a longer one comes in parts.
const MAX_LEN: usize = 256 * 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    pub(crate) linear: String,
    pub(crate) tex: String,
    pub(crate) is_block: bool,
}

impl Formula {
    /// The TeX without the wrapper that Wikipedia gives it. It is empty if there is none.
    pub(crate) fn tex(&self) -> &str {
        let tex = trim(&self.tex);
        let inside = |style| {
            let inside = tex.strip_prefix(style)?.strip_suffix('}')?;
            outside_braces(inside).all(|at| !inside[at..].starts_with('}')).then_some(inside)
        };
        inside("{\\displaystyle").or_else(|| inside("{\\textstyle")).map_or(tex, trim)
    }

    /// What stands for it in text.
    pub(crate) fn text(&self) -> &str {
        if self.linear.trim().is_empty() { self.tex() } else { self.linear.trim() }
    }
}

/// `tex` without the whitespace around it. After a backslash, a space is a command.
fn trim(tex: &str) -> &str {
    let tex = tex.trim_ascii_start();
    let len = tex.trim_ascii_end().len();
    let backslashes = len - tex[..len].trim_end_matches('\\').len();
    &tex[..(len + backslashes % 2).min(tex.len())]
}

/// The offset of each character and command of `tex` that is in no braces.
pub(crate) fn outside_braces(tex: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut is_escaped) = (0usize, false);
    tex.char_indices().filter_map(move |(at, c)| {
        if mem::take(&mut is_escaped) {
            return None;
        }
        let is_outside = depth == 0;
        is_escaped = c == '\\';
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        is_outside.then_some(at)
    })
}

/// Whether an `alttext` is TeX, and not speech or a placeholder. With no command in it, it must spell
/// what the MathML does, whose form is `linear`.
fn is_tex(alttext: &str, linear: &str) -> bool {
    let signs = |text: &str| {
        let mut signs =
            Vec::from_iter(text.chars().filter(|&c| c.is_alphanumeric() || "^_/√".contains(c)));
        signs.sort_unstable();
        signs
    };
    // AsciiMath has `x^(n+1)` and `x^10`, which TeX reads otherwise.
    let is_tex_script = |script: &str| {
        !matches!(script.as_bytes(), [b'(' | b'-', ..] | [b'0'..=b'9', b'0'..=b'9', ..])
    };
    match linear.trim() {
        _ if alttext.contains('\\') => true,
        "" => alttext.contains(['^', '_', '=']),
        _ => {
            signs(alttext) == signs(linear) && alttext.split(['^', '_']).skip(1).all(is_tex_script)
        }
    }
}

/// How an element joins its children.
#[derive(Clone)]
enum Shape {
    Row,
    /// `mi` and its kin, which hold the text.
    Token,
    Space,
    Fraction,
    SquareRoot,
    Root,
    /// A base, and then scripts that are in turn below and above it, as in `mmultiscripts`.
    Scripts {
        /// How many children come before `mprescripts`.
        before_prescripts: usize,
    },
    Superscript,
    /// A superscript, or an accent.
    Over,
    List(Fences),
    /// Only the first child is shown.
    First,
    Tex,
    Hidden,
}

#[derive(Clone)]
struct Open {
    shape: Shape,
    /// Where its children start among the terms.
    first: usize,
    children: usize,
}

/// Reads one formula, from its element's start to its end.
#[derive(Clone, Default)]
pub(crate) struct FormulaReader {
    open: Vec<Open>,
    /// How many open elements are too deep for `open`.
    ignored: usize,
    /// What the open elements hold so far.
    terms: Vec<Term>,
    /// The text of the open token.
    token: String,
    tex: String,
    alttext: String,
    is_block: bool,
    /// About how many bytes are held.
    len: usize,
}

impl FormulaReader {
    /// A reader for `element`, if that is a `math`, or a script of MathJax's.
    pub(crate) fn new(element: &impl Subject) -> Option<Self> {
        let (shape, alttext, is_block) = match (element.namespace(), element.name_id()) {
            (Namespace::MathMl, Name::MATH) => {
                (Shape::Row, element.attr("alttext"), element.attr_is("display", "block"))
            }
            (Namespace::Html, Name::SCRIPT) => {
                let kind = element.rare_attr("type")?;
                let shape = match kind.strip_prefix("math/")? {
                    language if language.starts_with("tex") => Shape::Tex,
                    language if language.starts_with("asciimath") => Shape::Token,
                    _ => return None,
                };
                (shape, None, kind.contains("mode=display"))
            }
            _ => return None,
        };
        let open = vec![Open { shape, first: 0, children: 0 }];
        Some(Self {
            open,
            alttext: alttext.unwrap_or_default().into(),
            is_block,
            ..Self::default()
        })
    }

    pub(crate) fn start(&mut self, element: &impl Subject) {
        let is_too_deep = self.open.len() == MAX_DEPTH;
        let Some(parent) = self.open.last_mut().filter(|_| !is_too_deep) else {
            return self.ignored += 1;
        };
        let index = parent.children;
        parent.children += 1;
        let shape = match (&mut parent.shape, shape_of(element)) {
            (Shape::First, Shape::Tex) => Shape::Tex,
            (Shape::Hidden | Shape::Tex, _) | (_, Shape::Tex | Shape::Hidden) => Shape::Hidden,
            (Shape::First, _) if index > 0 => Shape::Hidden,
            (Shape::Token, _) => Shape::Token,
            (Shape::Scripts { before_prescripts }, _) if element.name_id() == Name::MPRESCRIPTS => {
                *before_prescripts = index;
                Shape::Hidden
            }
            (_, shape) => shape,
        };
        match &shape {
            Shape::Tex => self.tex.clear(),
            Shape::List(fences) => self.len += fences.open.len() + fences.close.len(),
            _ => {}
        }
        self.open.push(Open { shape, first: self.terms.len(), children: 0 });
    }

    /// Returns the parts of a formula that has grown too long.
    pub(crate) fn text(&mut self, mut text: &str) -> Vec<Formula> {
        let mut parts = Vec::new();
        while !text.is_empty() {
            let out = match self.open.last().map(|open| &open.shape) {
                Some(Shape::Tex) => &mut self.tex,
                Some(Shape::Hidden) | None => break,
                Some(Shape::Token) => &mut self.token,
                _ if self.ignored > 0 => &mut self.token,
                _ => break,
            };
            // A part ends with the character that passes the limit, however the text is split.
            let room = MAX_LEN.saturating_sub(self.len);
            let len = (room + 1..text.len()).find(|&at| text.is_char_boundary(at));
            let piece;
            (piece, text) = text.split_at(len.unwrap_or(text.len()));
            out.push_str(piece);
            self.len += piece.len();
            parts.extend((self.len > MAX_LEN).then(|| self.take()));
        }
        parts
    }

    /// Returns the formula if this is its end, or a part of one that has grown too long.
    pub(crate) fn end(&mut self) -> Option<Formula> {
        if self.ignored > 0 {
            self.ignored -= 1;
            return None;
        }
        let Open { shape, first, .. } = self.open.pop()?;
        let outer = self.open.last().map(|open| &open.shape);
        if matches!(outer, Some(Shape::Token | Shape::Hidden | Shape::Tex)) {
            return None;
        }
        // A row within a row is not seen, so what is beside it is beside its children.
        let is_in_row = matches!(outer, None | Some(Shape::Row | Shape::First | Shape::SquareRoot));
        self.end_token();
        let is_row = matches!(shape, Shape::Row | Shape::First | Shape::Token);
        if !(is_in_row && (is_row || matches!(shape, Shape::Hidden | Shape::Tex))) {
            let term = compose(&shape, &self.terms[first..]);
            self.terms.truncate(first);
            self.push(term);
        }
        (self.is_closed() || self.len > MAX_LEN).then(|| self.take())
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    fn end_token(&mut self) {
        // These say that a function is applied, or that two terms are multiplied.
        let is_invisible = |c| matches!(c, '\u{2061}'..='\u{2064}');
        let first = self.open.last().map_or(0, |open| open.first);
        if let Some(function) = self.terms[first..].last_mut() {
            function.is_word |= self.token.starts_with('\u{2061}');
        }
        let token = mem::take(&mut self.token).replace(is_invisible, "");
        if !token.trim_ascii().is_empty() {
            self.push(Term::token(token.trim_ascii()));
        }
    }

    fn push(&mut self, term: Term) {
        self.len += size_of::<Term>();
        self.terms.push(term);
    }

    /// All that has been read so far.
    fn take(&mut self) -> Formula {
        self.end_token();
        self.open.iter_mut().for_each(|open| open.first = 0);
        self.len = 0;
        let linear = linear::row(&mem::take(&mut self.terms)).text;
        let (tex, alttext) = (mem::take(&mut self.tex), mem::take(&mut self.alttext));
        let (linear, tex) = match (linear, tex) {
            (linear, tex) if !tex.trim().is_empty() => (linear, tex),
            (linear, _) if is_tex(&alttext, &linear) => (linear, alttext),
            (linear, _) if linear.is_empty() => (alttext, String::new()),
            (linear, _) => (linear, String::new()),
        };
        Formula { linear, tex, is_block: self.is_block }
    }
}

/// The one term that an element makes of its `children`. As in browsers, the wrong number make a row.
fn compose(shape: &Shape, children: &[Term]) -> Term {
    match (shape, children) {
        (Shape::Space, _) => Term::token(" "),
        (Shape::Fraction, [numerator, denominator]) => linear::fraction(numerator, denominator),
        (Shape::SquareRoot, _) => linear::square_root(&linear::row(children)),
        (Shape::Root, [radicand, index]) => linear::root(radicand, index),
        (Shape::Scripts { before_prescripts }, [base, scripts @ ..]) => {
            let (after, before) =
                scripts.split_at(before_prescripts.saturating_sub(1).min(scripts.len()));
            linear::scripted(base, after, before.get(1..).unwrap_or_default())
        }
        (Shape::Over | Shape::Superscript, [base, script]) => {
            let accented = linear::accented(base, script).filter(|_| matches!(shape, Shape::Over));
            accented
                .unwrap_or_else(|| linear::scripted(base, &[Term::default(), script.clone()], &[]))
        }
        (Shape::List(fences), _) if !fences.separators.is_empty() => fences.list(children),
        (Shape::List(fences), _) => fences.list(&[linear::row(children)]),
        _ => linear::row(children),
    }
}

fn shape_of(element: &impl Subject) -> Shape {
    let attr =
        |name, default: &str| element.attr(name).map_or(default.into(), |it| it.trim().to_owned());
    match element.name_id() {
        Name::MI | Name::MN | Name::MO | Name::MS | Name::MTEXT => Shape::Token,
        Name::MSPACE => Shape::Space,
        // A binomial coefficient.
        Name::MFRAC
            if attr("linethickness", "").trim_end_matches(char::is_alphabetic).parse()
                == Ok(0.0) =>
        {
            Shape::List(Fences::between(","))
        }
        Name::MFRAC => Shape::Fraction,
        Name::MSUP => Shape::Superscript,
        Name::MOVER => Shape::Over,
        Name::MSUB | Name::MUNDER | Name::MSUBSUP | Name::MUNDEROVER | Name::MMULTISCRIPTS => {
            Shape::Scripts { before_prescripts: usize::MAX }
        }
        Name::MSQRT => Shape::SquareRoot,
        Name::MENCLOSE if element.attr_is("notation", "radical") => Shape::SquareRoot,
        Name::MROOT => Shape::Root,
        Name::MFENCED => Shape::List(Fences {
            open: attr("open", "("),
            close: attr("close", ")"),
            separators: attr("separators", ",").replace(char::is_whitespace, ""),
        }),
        Name::MTABLE => Shape::List(Fences::between(";")),
        Name::MTR | Name::MLABELEDTR => Shape::List(Fences::between(" ")),
        Name::MACTION | Name::SEMANTICS => Shape::First,
        Name::ANNOTATION if attr("encoding", "").to_ascii_lowercase().ends_with("tex") => {
            Shape::Tex
        }
        Name::ANNOTATION
        | Name::ANNOTATION_XML
        | Name::MPHANTOM
        | Name::SCRIPT
        | Name::STYLE
        | Name::TEMPLATE => Shape::Hidden,
        _ => Shape::Row,
    }
}
