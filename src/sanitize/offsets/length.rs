//! Reading the lengths in a `style` that we have written, or in a MathML attribute.

/// Pixels in an `em`, at a browser's default size.
pub(super) const EM: f32 = 16.0;

/// Pixels in one percent of a container of ordinary width.
pub(super) const PERCENT: f32 = 8.0;

/// What a length grows with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    Nothing,
    Font,
    /// A container or some content, which the author can make as large as they like.
    Box,
}

#[derive(Clone, Copy)]
pub(super) struct Length {
    pub(super) pixels: f32,
    pub(super) basis: Basis,
}

impl Length {
    /// Its size under a `font` of so many pixels. A keyword or a colour counts as zero. `None` is for
    /// what could be of any size, such as `calc()`.
    pub(super) fn parse(word: &str, font: f32) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        let is_keyword = word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        let is_color = word.starts_with("rgb")
            || word.starts_with("hsl")
            || word
                .strip_prefix('#')
                .is_some_and(|hex| hex.bytes().all(|it| it.is_ascii_hexdigit()));
        if is_keyword && word != "inherit" || is_color {
            return Some(Self { pixels: 0.0, basis: Basis::Nothing });
        }
        let number = word.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
        let (scale, basis) = match &word[number.len()..] {
            "" | "px" => (1.0, Basis::Nothing),
            "pt" => (96.0 / 72.0, Basis::Nothing),
            "pc" => (16.0, Basis::Nothing),
            "in" => (96.0, Basis::Nothing),
            "cm" => (96.0 / 2.54, Basis::Nothing),
            "mm" => (96.0 / 25.4, Basis::Nothing),
            "ch" | "em" | "ex" | "rem" => (font, Basis::Font),
            "%" => (PERCENT, Basis::Box),
            // MathML also measures by the content's own size.
            "depth" | "height" | "width" => (font, Basis::Box),
            _ => return None,
        };
        let number = number.parse::<f32>().ok()?;
        // The font may be infinite.
        Some(Self { pixels: if number == 0.0 { 0.0 } else { number * scale }, basis })
    }
}

/// Each declaration as it stands, with its property and its value.
pub(super) fn declarations(style: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let ends_declaration = move |c| {
        let is_plain = !is_escaped;
        is_escaped = is_plain && c == '\\';
        is_quoted ^= is_plain && c == '"';
        is_plain && !is_quoted && c == ';'
    };
    style.split(ends_declaration).filter_map(|declaration| {
        let (property, value) = declaration.split_once(':')?;
        Some((declaration, property, value.strip_suffix(" !important").unwrap_or(value)))
    })
}

/// The parts of a value. A function and its arguments are one.
pub(super) fn words(value: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let ends_word = move |c| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && matches!(c, ' ' | ')' | '/' | ',')
    };
    value.split(ends_word).filter(|word| !word.is_empty())
}

/// The words of a shorthand such as `margin`, for the top, right, bottom and left.
pub(super) fn sides(value: &str) -> [&str; 4] {
    let mut words = words(value);
    let top = words.next().unwrap_or_default();
    let right = words.next().unwrap_or(top);
    let bottom = words.next().unwrap_or(top);
    [top, right, bottom, words.next().unwrap_or(right)]
}
