//! A table as CSV that is safe to open in a spreadsheet.
//!
//! <https://owasp.org/www-community/attacks/CSV_Injection>

use super::cells::Table;

/// Where a spreadsheet that does not split at commas starts a cell. It takes no notice of a quote that
/// stands after a comma, so quoting is no protection.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

/// A formula needs one of these to call a function or a program.
const CALLS: [char; 2] = ['(', '|'];

const SIGNS: [char; 4] = ['+', '-', '＋', '－'];

impl Table {
    /// The rows as CSV, each with a newline. Text that a spreadsheet would run as a formula gets a `'`
    /// before it: at the start of a cell, and after a `;`, tab or newline in a cell. Amounts such as `-$5` stay.
    ///
    /// ```
    /// let document = tagstream::tree::parse("<table><tr><td>Tea, green<td>-$5<td>=A1</table>")?;
    /// let tables = tagstream::extract::Part::of(&document).tables()?;
    /// assert_eq!(tables[0].to_csv(), "\"Tea, green\",-$5,'=A1\n");
    /// # Ok::<(), tagstream::Error>(())
    /// ```
    pub fn to_csv(&self) -> String {
        self.rows.iter().map(|row| line(row) + "\n").collect()
    }
}

fn line(row: &[String]) -> String {
    // Readers skip a blank line.
    if row == [""] {
        return "\"\"".to_owned();
    }
    let last_call = row.iter().rposition(|cell| cell.contains(CALLS));
    let fields = row.iter().enumerate().map(|(column, cell)| {
        let text = guarded(cell, column == 0, last_call > Some(column));
        let needs_quotes = text.contains([',', '"', '\n', '\r']);
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    });
    Vec::from_iter(fields).join(",")
}

/// `cell`, with a `'` wherever a formula could start.
fn guarded(cell: &str, starts_row: bool, precedes_call: bool) -> String {
    let (mut text, mut end) = (String::with_capacity(cell.len()), 0);
    for piece in cell.split_inclusive(OTHER_SEPARATORS) {
        // Where commas do not separate, the rest of the row is a part of the cell: `-1,2*f(x)`.
        let runs_on = precedes_call && (starts_row || end > 0);
        end += piece.len();
        // Some spreadsheets pass over spaces and quotes.
        let body = piece.trim_start_matches([' ', '"']);
        let is_formula = match body.strip_prefix(SIGNS) {
            Some(unsigned) => runs_on || end < cell.len() || !is_amount(unsigned),
            None => body.starts_with(['=', '@', '＝', '＠']),
        };
        text.extend([if is_formula { "'" } else { "" }, piece]);
    }
    text
}

/// Nothing, as after a lone dash, or a number with its unit: `1,200.5`, `3 %`, `1e-9`, `$5` or `5 €`.
fn is_amount(text: &str) -> bool {
    let is_unit = |c| matches!(c, ' ' | '\u{A0}' | '%' | '$' | '¢'..='¥' | '\u{20A0}'..='\u{20CF}');
    let digits = text.trim_matches(is_unit).replace([',', '.', '\u{A0}', '\u{202F}'], "");
    text.is_empty()
        || digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}
