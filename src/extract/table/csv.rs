//! A table as CSV that is safe to open in a spreadsheet.
//!
//! <https://owasp.org/www-community/attacks/CSV_Injection>

use super::cells::Table;

impl Table {
    /// The rows as CSV, each with a newline. A cell that a spreadsheet would run as a formula gets a
    /// leading `'`.
    ///
    /// ```
    /// let document = tagstream::tree::parse("<table><tr><td>Tea, green<td>-1<td>=A1</table>")?;
    /// let tables = tagstream::extract::Part::of(&document).tables()?;
    /// assert_eq!(tables[0].to_csv(), "\"Tea, green\",-1,'=A1\n");
    /// # Ok::<(), tagstream::Error>(())
    /// ```
    pub fn to_csv(&self) -> String {
        let line = |row: &Vec<String>| match &row[..] {
            // Readers skip a blank line.
            [only] if only.is_empty() => "\"\"\n".to_owned(),
            _ => Vec::from_iter(row.iter().map(|cell| field(cell))).join(",") + "\n",
        };
        self.rows.iter().map(line).collect()
    }
}

fn field(cell: &str) -> String {
    let text = if is_formula(cell) { format!("'{cell}") } else { cell.to_owned() };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

fn is_formula(cell: &str) -> bool {
    match cell.strip_prefix(['+', '-', '＋', '－']) {
        Some(unsigned) => !unsigned.is_empty() && !is_number(unsigned),
        None => cell.starts_with(['=', '@', '＝', '＠']),
    }
}

/// As in `1,200.5`, `3%` and `1e-9`.
fn is_number(text: &str) -> bool {
    let digits = text.strip_suffix('%').unwrap_or(text).replace([',', '.'], "");
    digits.starts_with(|first: char| first.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}
