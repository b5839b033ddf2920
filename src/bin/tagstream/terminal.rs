//! Keeping what a terminal would act on away from it.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints one line on standard error. If that fails, there is nobody left to tell.
pub fn report(message: &dyn Display) {
    let line = message.to_string().replace('\n', "\\n");
    let _ = writeln!(io::stderr(), "tagstream: {}", without_controls(&line));
}

/// Whether `c` is a control, a line separator or a direction override.
pub fn is_acted_on(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn without_controls(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_acted_on(c) && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}
