//! Formulas: their TeX, and a linear form of their MathML such as `(a+b)/2`.

use crate::construct::Subject;
use crate::names::{Name, Namespace};

/// Deeper elements only add their text, since each level may move what is in it.
const MAX_DEPTH: usize = 64;
/// A `math` that is never closed would hold the rest of the page, so a longer one comes in parts.
const MAX_LEN: usize = 64 * 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    pub(crate) linear: String,
    pub(crate) tex: String,
    pub(crate) is_block: bool,
}

impl Formula {
    /// The TeX without the wrapper that Wikipedia gives it. It is empty if there is none.
    pub(crate) fn tex(&self) -> &str {
        let tex = self.tex.trim();
        let inside = |style| tex.strip_prefix(style)?.strip_suffix('}');
        inside("{\\displaystyle").or_else(|| inside("{\\textstyle")).map_or(tex, str::trim)
    }

    /// What stands for it in text.
    pub(crate) fn text(&self) -> &str {
        if self.linear.trim().is_empty() { self.tex() } else { self.linear.trim() }
    }
}

/// How an element joins its children.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Row,
    /// `mi` and its kin, which hold the text.
    Token,
    /// Each child after the first follows its sign, and all are single terms.
    Scripts(&'static [&'static str]),
    /// `msqrt`
    SquareRoot,
    /// `mroot`
    Root,
    /// The children stand between these, with the middle one between them.
    List([&'static str; 3]),
    /// Only the first child is shown.
    First,
    Tex,
    Hidden,
}

#[derive(Clone)]
struct Open {
    shape: Shape,
    /// Where it starts in the linear form.
    start: usize,
    children: usize,
    /// How many tokens came before it.
    tokens: usize,
}

/// Reads one formula, from its element's start to its end.
#[derive(Clone)]
pub(crate) struct Reader {
    formula: Formula,
    open: Vec<Open>,
    /// How many open elements are too deep for `open`.
    ignored: usize,
    tokens: usize,
    /// Whether a letter or digit that came next would be read as part of the last term.
    is_joinable: bool,
}

impl Reader {
    /// A reader for `element`, if that is a `math`, or a script of MathJax's.
    pub(crate) fn new(element: &impl Subject) -> Option<Self> {
        let (shape, tex, is_block) = match (element.namespace(), element.name_id()) {
            (Namespace::MathMl, Name::MATH) => {
                (Shape::Row, element.attr("alttext"), element.attr_is("display", "block"))
            }
            (Namespace::Html, Name::SCRIPT) => {
                let kind = element.rare_attr("type").filter(|kind| {
                    kind.starts_with("math/tex") || kind.starts_with("math/asciimath")
                })?;
                (Shape::Tex, None, kind.contains("mode=display"))
            }
            _ => return None,
        };
        let formula =
            Formula { linear: String::new(), tex: tex.unwrap_or_default().into_owned(), is_block };
        Some(Self {
            formula,
            open: vec![Open { shape, start: 0, children: 0, tokens: 0 }],
            ignored: 0,
            tokens: 0,
            is_joinable: false,
        })
    }

    pub(crate) fn start(&mut self, element: &impl Subject) {
        let is_too_deep = self.open.len() == MAX_DEPTH;
        let Some(parent) = self.open.last_mut().filter(|_| !is_too_deep) else {
            return self.ignored += 1;
        };
        let (outer, index) = (parent.shape, parent.children);
        parent.children += 1;
        let shape = match (outer, shape_of(element)) {
            (Shape::First, Shape::Tex) => Shape::Tex,
            (Shape::Hidden | Shape::Tex, _) | (_, Shape::Tex) => Shape::Hidden,
            (Shape::First, _) if index > 0 => Shape::Hidden,
            (Shape::Token, Shape::Row) => Shape::Token,
            (_, shape) => shape,
        };
        let sign = match outer {
            _ if index == 0 => "",
            Shape::Scripts(signs) => signs.get(index - 1).unwrap_or(&" "),
            Shape::Root => "^(1/",
            Shape::List([_, between, _]) => between,
            _ => "",
        };
        self.push(sign);
        // Without this, 2 and a half would be `21/2`.
        if matches!(shape, Shape::Scripts(["/"]))
            && self.formula.linear.ends_with(char::is_alphanumeric)
            || element.name_id() == Name::MSPACE
        {
            self.push(" ");
        }
        self.open.push(Open {
            shape,
            start: self.formula.linear.len(),
            children: 0,
            tokens: self.tokens,
        });
        match shape {
            Shape::List([opener, ..]) => self.push(opener),
            Shape::Tex => self.formula.tex.clear(),
            _ => {}
        }
    }

    /// Returns a part of a formula that has grown too long.
    pub(crate) fn text(&mut self, text: &str) -> Vec<Formula> {
        let (mut parts, shape) = (Vec::new(), self.open.last().map(|open| open.shape));
        for c in text.chars() {
            match shape {
                Some(Shape::Tex) => self.formula.tex.push(c),
                Some(Shape::Hidden) | None => {}
                // These say that a function is applied, or that two terms are multiplied.
                _ if matches!(c, '\u{2061}'..='\u{2064}') => self.is_joinable |= c == '\u{2061}',
                Some(Shape::Token) => self.formula.linear.push(c),
                _ if self.ignored > 0 => self.formula.linear.push(c),
                _ => {}
            }
            if self.formula.linear.len() + self.formula.tex.len() > MAX_LEN {
                self.open.iter_mut().for_each(|open| open.start = 0);
                parts.push(std::mem::take(&mut self.formula));
            }
        }
        parts
    }

    /// Returns the formula if this is its end.
    pub(crate) fn end(&mut self) -> Option<Formula> {
        if self.ignored > 0 {
            self.ignored -= 1;
            return None;
        }
        let Open { shape, start, tokens, .. } = self.open.pop()?;
        let Some(&Open { shape: outer, children, .. }) = self.open.last() else {
            return Some(std::mem::take(&mut self.formula));
        };
        match shape {
            Shape::Token if outer != Shape::Token => self.end_token(start),
            Shape::SquareRoot => {
                self.enclose(start, tokens);
                self.formula.linear.insert(self.formula.linear.floor_char_boundary(start), '√');
            }
            Shape::Root => self.push(")"),
            Shape::List([.., closer]) => self.push(closer),
            _ => {}
        }
        self.is_joinable |= matches!(shape, Shape::Scripts(_) | Shape::SquareRoot);
        let is_indexed_base =
            children == 1 && outer != Shape::Scripts(&["/"]) && shape == Shape::Scripts(&["_"]);
        if matches!(outer, Shape::Scripts(_) | Shape::Root) && !is_indexed_base {
            self.enclose(start, tokens);
        }
        None
    }

    fn end_token(&mut self, start: usize) {
        let written = self.formula.linear.split_off(self.formula.linear.floor_char_boundary(start));
        let text = written.trim_ascii();
        if text.is_empty() {
            return;
        }
        if let Some(accent) = accent(text).filter(|_| self.formula.linear.ends_with('^')) {
            self.formula.linear.pop();
            return self.formula.linear.push(accent);
        }
        // A word such as `sin` stands apart, where single letters are multiplied.
        let is_word = text.chars().nth(1).is_some() && text.starts_with(char::is_alphabetic);
        let follows_term = self.formula.linear.ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let joins_digits =
            self.formula.linear.ends_with(char::is_numeric) && text.starts_with(char::is_numeric);
        if follows_term
            && (self.is_joinable || is_word || joins_digits)
            && text.starts_with(char::is_alphanumeric)
        {
            self.formula.linear.push(' ');
            self.open
                .iter_mut()
                .filter(|open| open.start == start)
                .for_each(|open| open.start += 1);
        }
        self.formula.linear += text;
        (self.tokens, self.is_joinable) = (self.tokens + 1, is_word);
    }

    /// Puts parentheses around what starts at `start`, unless it is one term. `tokens` came before it.
    fn enclose(&mut self, start: usize, tokens: usize) {
        // An accent has taken the place of its sign.
        let Some(term) = self.formula.linear.get(start..) else { return };
        let is_enclosed = term
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .is_some_and(|inside| !inside.contains(['(', ')']));
        if self.tokens - tokens > 1 && !is_enclosed {
            self.formula.linear.insert(start, '(');
            self.formula.linear.push(')');
        }
    }

    fn push(&mut self, sign: &str) {
        self.formula.linear += sign;
        self.is_joinable &= sign.is_empty();
    }
}

/// The combining character for a sign that stands over a term.
fn accent(sign: &str) -> Option<char> {
    Some(match sign {
        "^" | "ˆ" | "\u{302}" => '\u{302}',
        "~" | "˜" | "\u{303}" => '\u{303}',
        "¯" | "ˉ" | "‾" | "\u{304}" | "\u{305}" => '\u{304}',
        "˙" | "\u{307}" => '\u{307}',
        "→" | "\u{20D7}" => '\u{20D7}',
        _ => return None,
    })
}

fn shape_of(element: &impl Subject) -> Shape {
    let is_tex =
        |encoding: std::borrow::Cow<'_, str>| encoding.to_ascii_lowercase().ends_with("tex");
    match element.name() {
        "mi" | "mn" | "mo" | "ms" | "mtext" => Shape::Token,
        "mfrac"
            if element
                .attr("linethickness")
                .is_some_and(|width| width.trim_end_matches(char::is_alphabetic) == "0") =>
        {
            Shape::List(["", ", ", ""])
        }
        "mfrac" => Shape::Scripts(&["/"]),
        "msup" | "mover" => Shape::Scripts(&["^"]),
        "msub" | "munder" => Shape::Scripts(&["_"]),
        "msubsup" | "munderover" => Shape::Scripts(&["_", "^"]),
        "msqrt" => Shape::SquareRoot,
        "mroot" => Shape::Root,
        "mfenced" => Shape::List(["(", ", ", ")"]),
        "mtable" => Shape::List(["", "; ", ""]),
        "mtr" | "mlabeledtr" => Shape::List(["", " ", ""]),
        "maction" | "semantics" => Shape::First,
        "annotation" if element.attr("encoding").is_some_and(is_tex) => Shape::Tex,
        "annotation" | "annotation-xml" | "mphantom" | "script" | "style" | "template" => {
            Shape::Hidden
        }
        _ => Shape::Row,
    }
}
