//! Reading the lengths in a `style` that we have written, or in a MathML attribute.

/// Pixels in an `em`, at a browser's default size.
pub(super) const EM: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Length {
    /// For a relative unit, at the default font size.
    pub(super) pixels: f32,
    /// Whether it grows with the font or the container.
    pub(super) is_relative: bool,
}

impl Length {
    /// A keyword or a colour counts as zero. `None` is for what could be of any size, such as `calc()`.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        let is_keyword = word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        let is_color = word.starts_with("rgb")
            || word.starts_with("hsl")
            || word
                .strip_prefix('#')
                .is_some_and(|hex| hex.bytes().all(|it| it.is_ascii_hexdigit()));
        if is_keyword && word != "inherit" || is_color {
            return Some(Self { pixels: 0.0, is_relative: false });
        }
        let number = word.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
        let (scale, is_relative) = match &word[number.len()..] {
            "" | "px" => (1.0, false),
            "pt" => (96.0 / 72.0, false),
            "pc" => (16.0, false),
            "in" => (96.0, false),
            "cm" => (96.0 / 2.54, false),
            "mm" => (96.0 / 25.4, false),
            "%" => (EM / 2.0, true),
            // MathML also measures by the content's own size.
            "ch" | "em" | "ex" | "rem" | "depth" | "height" | "width" => (EM, true),
            _ => return None,
        };
        Some(Self { pixels: number.parse::<f32>().ok()? * scale, is_relative })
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
