//! Superscripts and subscripts in plain text, where 10<sup>3</sup> must not become 103.

/// A longer one is a note in small type, and no exponent.
const MAX_LEN: usize = 64;

const LEVEL: &str = "0123456789+-−";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋";

/// Sets off the script that `text` has from `start` on, if it could be read as a part of a number.
pub(super) fn set_off(text: &mut String, start: usize, is_raised: bool) {
    let (before, script) = text.split_at(start);
    if script.len() > MAX_LEN {
        return;
    }
    let (signs, caret) = if is_raised { (RAISED, '^') } else { (LOWERED, '_') };
    let moved = |c: char| match LEVEL.chars().position(|level| level == c) {
        Some(index) => signs.chars().nth(index),
        None => Some(c).filter(|c| c.is_whitespace() || *c == ','),
    };
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let is_word = script.chars().all(char::is_alphabetic);
    let script = match script.chars().map(moved).collect() {
        Some(digits) => digits,
        // A mark such as `[a]` and an ending such as `nd` are clear as they are.
        None if !follows_digit
            || script.starts_with(|c: char| !c.is_alphanumeric() && !LEVEL.contains(c)) =>
        {
            return;
        }
        None if is_word && script.chars().nth(1).is_some() => return,
        None if is_word => format!("{caret}{script}"),
        None => format!("{caret}({script})"),
    };
    text.replace_range(start.., &script);
}
