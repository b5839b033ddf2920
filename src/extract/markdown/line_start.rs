//! Text that would start a block, or end a heading, where it stands on its line.

/// The byte to escape in `line`, if it would start a block. `rest` is the paragraph from there on.
pub(super) fn block_marker(line: &str, rest: &str, is_first_line: bool) -> Option<usize> {
    let bytes = line.as_bytes();
    let run = bytes.iter().take_while(|&byte| Some(byte) == bytes.first()).count();
    let ends_word = |at: usize| bytes.get(at).is_none_or(|&byte| byte == b' ');
    let has_only = |set: &[u8]| bytes.iter().all(|byte| set.contains(byte));
    let is_rule = |mark| has_only(&[mark, b' ']) && line.matches(char::from(mark)).count() >= 3;
    let starts_block = match *bytes.first()? {
        b'>' => true,
        b'#' => run <= 6 && ends_word(run),
        b'+' => ends_word(1),
        b'*' => ends_word(1) || is_rule(b'*'),
        b'_' => is_rule(b'_'),
        // Two dashes make a rule with a bullet before them, and any row of them a table's.
        b'-' => ends_word(1) || has_only(b"-|: "),
        b'|' | b':' => !is_first_line && has_only(b"-|: ") && line.contains('-'),
        b'=' => !is_first_line && run == line.trim_ascii_end().len(),
        b'`' | b'~' => run >= 3,
        b'<' => bytes.get(1).is_some_and(|&next| starts_tag(next)),
        b'[' => is_first_line && (is_task(bytes) || is_definition(rest)),
        b'0'..=b'9' => {
            let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let is_marker = digits <= 9
                && matches!(bytes.get(digits), Some(b'.' | b')'))
                && ends_word(digits + 1);
            let can_start = is_first_line || line[..digits].trim_start_matches('0') == "1";
            return (is_marker && can_start).then_some(digits);
        }
        _ => false,
    };
    starts_block.then_some(0)
}

/// Whether `<` and this byte start an HTML tag, comment or the like.
pub(super) fn starts_tag(next: u8) -> bool {
    next.is_ascii_alphabetic() || matches!(next, b'/' | b'!' | b'?')
}

fn is_task(line: &[u8]) -> bool {
    matches!(line, [b'[', b' ' | b'x' | b'X', b']'] | [b'[', b' ' | b'x' | b'X', b']', b' ', ..])
}

/// <https://github.github.com/gfm/#link-reference-definitions>
fn is_definition(paragraph: &str) -> bool {
    paragraph.contains("]:")
}

/// Where the `#`s start that would be taken for the closing sequence of a heading.
pub(super) fn closing_hashes(heading: &str) -> Option<usize> {
    let rest = heading.trim_end_matches('#');
    (rest.len() < heading.len() && (rest.is_empty() || rest.ends_with(' '))).then_some(rest.len())
}
