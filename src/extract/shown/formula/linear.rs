//! The linear form of a formula, such as `(a+b)/2`, which has the value that the drawn one has.

/// How tightly a term holds together, and so where it needs parentheses.
#[derive(Clone, Copy, Default, PartialEq)]
enum Binding {
    /// `a+b`
    Row,
    /// `a/b`
    Fraction,
    /// `a^b`
    Power,
    /// `√a`, which can be a denominator as it is.
    Radical,
    /// `a_b`, which can have a power as it is.
    Indexed,
    #[default]
    Atom,
}

#[derive(Clone, Default)]
pub(super) struct Term {
    pub(super) text: String,
    binding: Binding,
    /// Whether it is a word such as `sin`. That stands apart, where single letters are multiplied.
    pub(super) is_word: bool,
}

impl Term {
    fn new(text: String, binding: Binding) -> Self {
        Self { text, binding, is_word: false }
    }

    /// The text of an `mi` or its kin.
    pub(super) fn token(text: &str) -> Self {
        let is_long = text.chars().nth(1).is_some();
        let is_atom = !is_long || text.chars().all(|c| c.is_alphanumeric() || ".,".contains(c));
        Self {
            text: text.into(),
            binding: if is_atom { Binding::Atom } else { Binding::Row },
            is_word: is_long && text.starts_with(char::is_alphabetic),
        }
    }

    /// Its text, in parentheses unless it is an atom or binds as one of `bare`.
    fn operand(&self, bare: &[Binding]) -> String {
        if self.binding == Binding::Atom || bare.contains(&self.binding) {
            self.text.clone()
        } else {
            format!("({})", self.text.trim())
        }
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Terms that stand side by side.
pub(super) fn row(terms: &[Term]) -> Term {
    let mut shown = terms.iter().filter(|term| !term.is_blank());
    if let (Some(term), None) = (shown.next(), shown.next()) {
        return term.clone();
    }
    let mut text = String::new();
    for (index, term) in terms.iter().enumerate() {
        let (before, after) = (&terms[..index], &terms[index + 1..]);
        if term.binding == Binding::Fraction && is_bound_by_neighbours(before, after) {
            text += &term.operand(&[]);
        } else {
            text.extend(before.last().filter(|last| would_join(last, term)).map(|_| ' '));
            text += &term.text;
        }
    }
    let binding = if is_bracketed(&text) || text.is_empty() { Binding::Atom } else { Binding::Row };
    Term::new(text, binding)
}

/// Whether the terms around a fraction would take a part of it, as in `a÷b/c` or `1/2x`.
fn is_bound_by_neighbours(before: &[Term], after: &[Term]) -> bool {
    let takes_numerator = |last: &Term| {
        last.is_word && last.binding != Binding::Row || last.text.ends_with(['÷', '/', '∕', '√'])
    };
    let extends_denominator = |next: &Term| {
        !(next.is_word && next.binding == Binding::Row)
            && next.text.starts_with(|c: char| c.is_alphanumeric() || "([{|√!′%∑∏∫∂∇".contains(c))
    };
    before.iter().rfind(|term| !term.is_blank()).is_some_and(takes_numerator)
        || after.iter().find(|term| !term.is_blank()).is_some_and(extends_denominator)
}

/// Whether `next` would be read as a part of `last`, with no space between them.
fn would_join(last: &Term, next: &Term) -> bool {
    let ends_term = last.text.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    let is_open = matches!(last.binding, Binding::Power | Binding::Radical | Binding::Indexed);
    let joins_digits =
        last.text.ends_with(char::is_numeric) && next.text.starts_with(char::is_numeric);
    // Without this, 2 and a half would be `21/2`.
    next.binding == Binding::Fraction && last.text.ends_with(char::is_alphanumeric)
        || next.text.starts_with(char::is_alphanumeric)
            && (is_open || joins_digits || ends_term && (last.is_word || next.is_word))
}

/// Whether one pair of brackets holds all of `text`.
fn is_bracketed(text: &str) -> bool {
    [['(', ')'], ['[', ']'], ['{', '}'], ['|', '|']].iter().any(|&[open, close]| {
        let inside = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        let step = |depth: usize, c| match c {
            _ if c == close => depth.checked_sub(1),
            _ => Some(depth + usize::from(c == open)),
        };
        inside.and_then(|inside| inside.chars().try_fold(0, step)) == Some(0)
    })
}

pub(super) fn fraction(numerator: &Term, denominator: &Term) -> Term {
    let text = numerator.operand(&[]) + "/" + &denominator.operand(&[Binding::Radical]);
    Term::new(text, Binding::Fraction)
}

pub(super) fn square_root(radicand: &Term) -> Term {
    Term::new(format!("√{}", radicand.operand(&[])), Binding::Radical)
}

pub(super) fn root(radicand: &Term, index: &Term) -> Term {
    Term::new(format!("{}^(1/{})", radicand.operand(&[]), index.operand(&[])), Binding::Power)
}

/// `base` with scripts that are in turn below and above it. Those in `before` stand to its left.
pub(super) fn scripted(base: &Term, after: &[Term], before: &[Term]) -> Term {
    let write = |scripts: &[Term]| {
        let signed = ["_", "^"].into_iter().cycle().zip(scripts);
        String::from_iter(signed.filter(|(_, script)| !script.is_blank()).map(|(sign, script)| {
            let is_prime = sign == "^" && script.text.chars().all(|c| "′″‴'".contains(c));
            if is_prime { script.text.clone() } else { sign.to_owned() + &script.operand(&[]) }
        }))
    };
    let is_lowered_only = after.iter().skip(1).all(Term::is_blank);
    let bare = if after.first().is_none_or(Term::is_blank) { &[Binding::Indexed][..] } else { &[] };
    let text = base.operand(bare) + &write(after);
    let (text, binding) = match write(before) {
        left if !left.is_empty() => (format!(" {left} {text}"), Binding::Power),
        _ => (text, if is_lowered_only { Binding::Indexed } else { Binding::Power }),
    };
    Term { text, binding, is_word: base.is_word }
}

/// `base` with a combining character, if `sign` is an accent.
pub(super) fn accented(base: &Term, sign: &Term) -> Option<Term> {
    let accent = match &*sign.text {
        "^" | "ˆ" | "\u{302}" => '\u{302}',
        "~" | "˜" | "\u{303}" => '\u{303}',
        "¯" | "ˉ" | "‾" | "\u{304}" | "\u{305}" => '\u{304}',
        "˙" | "\u{307}" => '\u{307}',
        "¨" | "\u{308}" => '\u{308}',
        "→" | "\u{20D7}" => '\u{20D7}',
        _ => return None,
    };
    Some(Term::new(format!("{}{accent}", base.operand(&[])), Binding::Atom))
}

/// What stands around a list and between its items.
#[derive(Clone)]
pub(super) struct Fences {
    pub(super) open: String,
    pub(super) close: String,
    /// One for each gap. The last is repeated.
    pub(super) separators: String,
}

impl Fences {
    pub(super) fn between(separator: &str) -> Self {
        Self { open: String::new(), close: String::new(), separators: separator.into() }
    }

    pub(super) fn list(&self, items: &[Term]) -> Term {
        if let ([item], "", "") = (items, &*self.open, &*self.close) {
            return item.clone();
        }
        let last = self.separators.chars().next_back();
        let (mut text, mut separators) = (self.open.clone(), self.separators.chars());
        for (index, item) in items.iter().enumerate() {
            if let Some(separator) = (index > 0).then(|| separators.next().or(last)).flatten() {
                text.push(separator);
                text.extend(matches!(separator, ',' | ';').then_some(' '));
            }
            text += &item.text;
        }
        let is_closed = !self.open.is_empty() && !self.close.is_empty();
        Term::new(text + &self.close, if is_closed { Binding::Atom } else { Binding::Row })
    }
}
