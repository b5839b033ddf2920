//! Joining an amount to its signs, which financial tables put in cells of their own to line digits up.

use std::collections::{BTreeSet, HashSet};
use std::mem;

use super::{Cell, EMPHASIS, plain};

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₪', '₽'];
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// Makes one cell of `$`, `(12` and `)`. A sign stays where its column is one of data or has a heading.
pub(super) fn join_signs(rows: &mut [Vec<Cell>]) {
    if !rows.iter().flatten().any(|cell| is_prefix(&cell.text) || is_suffix(&cell.text)) {
        return;
    }
    let filled = BTreeSet::from_iter(rows.iter().flatten().map(|cell| cell.columns.start));
    let apart: HashSet<_> = (rows.iter().flat_map(|row| row.windows(2)))
        .filter(|pair| {
            !(is_prefix(&pair[0].text) || is_suffix(&pair[1].text) || is_note(&pair[1].text))
        })
        .map(|pair| (pair[0].columns.start, pair[1].columns.start))
        .collect();
    for row in rows {
        let mut last_start = 0;
        for cell in mem::take(row) {
            let start = cell.columns.start;
            let is_apart = apart.contains(&(mem::replace(&mut last_start, start), start));
            let last =
                row.last_mut().filter(|it| filled.range(it.columns.end..start).next().is_none());
            match last.and_then(|last| Some((joined(&last.text, &cell.text, is_apart)?, last))) {
                Some((text, last)) => {
                    (last.text, last.columns.end, last.is_joined) = (text, cell.columns.end, true)
                }
                None => row.push(cell),
            }
        }
    }
}

/// The Markdown of two cells as one, if they are a sign and its amount. The sign takes the amount's
/// emphasis, since delimiters that touched would not parse.
fn joined(left: &str, right: &str, are_columns_apart: bool) -> Option<String> {
    let (sign, amount) = (plain(right), plain(left));
    let closes = sign.starts_with(')') && amount.contains('(') && !amount.contains(')');
    let is_complete = amount.ends_with('%') || sign.starts_with(')') && !closes;
    if is_suffix(right) && is_amount(amount) && (closes || !are_columns_apart && !is_complete) {
        return Some(left.replacen(amount, &[amount, sign].concat(), 1));
    }
    let (sign, amount) = (amount, right.trim_start());
    let digits = amount.trim_start_matches(EMPHASIS);
    (is_prefix(left) && is_amount(digits) && !digits.contains(CURRENCIES) && !are_columns_apart)
        .then(|| [&amount[..amount.len() - digits.len()], sign, digits].concat())
}

/// `$`, `US$`, `(` or `$(`.
fn is_prefix(cell: &str) -> bool {
    let sign = plain(cell);
    let is_country =
        |code: &str| code.len() <= 3 && code.bytes().all(|it| it.is_ascii_alphabetic());
    sign == "(" || sign.trim_matches(['(', ' ']).strip_suffix(CURRENCIES).is_some_and(is_country)
}

/// `)`, `%` or `)%`.
fn is_suffix(cell: &str) -> bool {
    let sign = plain(cell);
    sign.len() <= 4 && sign.chars().all(|c| matches!(c, ')' | '%') || c.is_whitespace())
}

/// What else hangs to the right of digits: a mark such as `(1)` or `*`, or a unit such as `pts`.
fn is_note(cell: &str) -> bool {
    let note = plain(cell);
    note.starts_with("<sup>")
        || matches!(note.as_bytes(), [b'(', _, b')'] | [b'*'] | [b'x'])
        || matches!(note.len(), 2 | 3) && note.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether it starts as a number does, or is the dash that stands for none. A longer text is no amount.
fn is_amount(text: &str) -> bool {
    const MAX_LEN: usize = 48;
    let is_sign = |c: char| {
        "(+.\\".contains(c) || c.is_whitespace() || DASHES.contains(&c) || CURRENCIES.contains(&c)
    };
    let digits = text.trim_start_matches(is_sign).trim_start_matches(EMPHASIS);
    text.len() <= MAX_LEN
        && (digits.starts_with(|c: char| c.is_ascii_digit())
            || digits.is_empty() && text.contains(DASHES))
}
