//! What a `style` attribute says about how text is shown.
//!
//! Text builds with no features, so this cannot call on a CSS parser. It reads no escapes.

use std::borrow::Cow;
use std::iter;

/// The box that `display` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    None,
    Inline,
    InlineBlock,
    Block,
    Cell,
    /// Flex or grid, whose children are all blocks.
    Items {
        is_block: bool,
    },
    /// No box, so that its children stand in its place.
    Contents,
    /// It depends on what we do not know, such as a variable.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WhiteSpace {
    #[default]
    Collapse,
    /// Newlines stay, and spaces collapse.
    KeepLines,
    Keep,
}

/// The part that only Markdown can show. `None` leaves a thing as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Font {
    pub(crate) is_bold: Option<bool>,
    pub(crate) is_italic: Option<bool>,
    pub(crate) is_struck: Option<bool>,
    /// Whether it is a superscript or a subscript, if it is either.
    pub(crate) is_raised: Option<bool>,
    pub(crate) is_monospace: bool,
    /// Word's `mso-list`: the level of an item from 1, or 0 for its marker.
    pub(crate) list_level: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) layout: Option<Layout>,
    pub(crate) is_visible: Option<bool>,
    pub(crate) white_space: Option<WhiteSpace>,
    pub(crate) floats: Option<bool>,
    /// Whether its position is absolute or fixed.
    pub(crate) is_positioned: Option<bool>,
    /// Whether it is left out of what a reader copies.
    pub(crate) is_unselectable: bool,
    pub(crate) has_right_margin: bool,
    pub(crate) font: Font,
}

impl Style {
    pub(crate) fn parse(style: &str, wants_font: bool) -> Self {
        let (mut parsed, style) = (Self::default(), without_nested_text(style));
        let style = if style.bytes().any(|byte| byte.is_ascii_uppercase()) {
            style.to_ascii_lowercase().into()
        } else {
            style
        };
        let mut important = Vec::new();
        for (property, value) in declarations(&style) {
            match value.split_once('!') {
                None => parsed.declare(property, value, wants_font),
                Some((value, flag)) if flag.trim_ascii() == "important" => {
                    important.push((property, value.trim_ascii()))
                }
                Some(_) => {}
            }
        }
        important
            .into_iter()
            .for_each(|(property, value)| parsed.declare(property, value, wants_font));
        parsed
    }

    /// A browser ignores a declaration whose value it does not know.
    fn declare(&mut self, property: &str, value: &str, wants_font: bool) {
        match (property, value) {
            ("display", _) => self.layout = layout(value).or(self.layout),
            ("visibility", "visible" | "initial") => self.is_visible = Some(true),
            ("visibility", "hidden" | "collapse") => self.is_visible = Some(false),
            ("visibility", "inherit" | "unset") => self.is_visible = None,
            ("white-space" | "white-space-collapse", _) => {
                self.white_space = white_space(value).or(self.white_space)
            }
            ("float", "left" | "right" | "inline-start" | "inline-end" | "none") => {
                self.floats = Some(value != "none")
            }
            ("position", "absolute" | "fixed") => self.is_positioned = Some(true),
            ("position", "static" | "relative" | "sticky") => self.is_positioned = Some(false),
            ("user-select" | "-webkit-user-select", _) => self.is_unselectable = value == "none",
            ("margin-right", _) => self.has_right_margin = true,
            _ if wants_font => self.font.declare(property, value),
            _ => {}
        }
    }
}

impl Font {
    fn declare(&mut self, property: &str, value: &str) {
        let has = |words: &[&str]| value.split([' ', ',']).any(|word| words.contains(&word));
        match (property, value) {
            (_, "inherit" | "unset") => {}
            ("font-weight", "bold" | "bolder") => self.is_bold = Some(true),
            ("font-weight", "normal" | "lighter" | "initial") => self.is_bold = Some(false),
            ("font-weight", _) => {
                self.is_bold = value.parse().ok().map(|weight: u16| weight >= 600).or(self.is_bold)
            }
            ("font-style", _) => self.is_italic = Some(has(&["italic", "oblique"])),
            ("font", _) => {
                self.is_bold = Some(has(&["bold", "bolder", "600", "700", "800", "900"]));
                (self.is_italic, self.is_monospace) =
                    (Some(has(&["italic", "oblique"])), has(&["monospace"]));
            }
            ("font-family", _) => self.is_monospace = has(&["monospace"]),
            ("text-decoration" | "text-decoration-line", _) => {
                self.is_struck = Some(has(&["line-through"]))
            }
            ("vertical-align", _) => {
                self.is_raised = matches!(value, "super" | "sub").then_some(value == "super")
            }
            ("mso-list", "ignore") => self.list_level = Some(0),
            ("mso-list", _) => {
                self.list_level = value
                    .split_ascii_whitespace()
                    .find_map(|word| word.strip_prefix("level")?.parse().ok())
            }
            _ => {}
        }
    }
}

fn layout(value: &str) -> Option<Layout> {
    Some(match value.strip_prefix("-webkit-").unwrap_or(value) {
        "none" | "table-column" | "table-column-group" => Layout::None,
        "inline" | "inline flow" | "initial" | "unset" | "ruby" | "ruby-text" | "math" => {
            Layout::Inline
        }
        "inline-block" | "inline-box" | "inline-table" | "inline flow-root" => Layout::InlineBlock,
        "table-cell" => Layout::Cell,
        "flex" | "grid" | "block flex" | "block grid" => Layout::Items { is_block: true },
        "inline-flex" | "inline-grid" | "inline flex" | "inline grid" => {
            Layout::Items { is_block: false }
        }
        "block" | "block flow" | "flow" | "flow-root" | "list-item" | "table" | "table-caption"
        | "table-row" => Layout::Block,
        "table-header-group" | "table-row-group" | "table-footer-group" => Layout::Block,
        // Pages use it to cut a paragraph short, whose children then stay in their lines.
        "box" if value != "box" => Layout::Block,
        "contents" => Layout::Contents,
        _ if ["inherit", "revert", "var("].iter().any(|word| value.starts_with(word)) => {
            Layout::Unknown
        }
        _ => return None,
    })
}

fn white_space(value: &str) -> Option<WhiteSpace> {
    value.split_ascii_whitespace().find_map(|word| match word {
        "normal" | "nowrap" | "collapse" | "initial" => Some(WhiteSpace::Collapse),
        "pre-line" | "preserve-breaks" => Some(WhiteSpace::KeepLines),
        "pre" | "pre-wrap" | "break-spaces" | "preserve" => Some(WhiteSpace::Keep),
        _ => None,
    })
}

/// Each property and its value, in a `style` in which every `;` separates.
pub(crate) fn declarations(mut style: &str) -> impl Iterator<Item = (&str, &str)> {
    iter::from_fn(move || {
        loop {
            let colon = memchr::memchr2(b':', b';', style.as_bytes())?;
            let end = memchr::memchr(b';', &style.as_bytes()[colon..])
                .map_or(style.len(), |len| colon + len);
            let (declaration, rest) = (&style[..end], style.get(end + 1..).unwrap_or_default());
            style = rest;
            if colon < end {
                return Some((
                    declaration[..colon].trim_ascii(),
                    declaration[colon + 1..].trim_ascii(),
                ));
            }
        }
    })
}

/// `style` without comments, and with strings and brackets emptied, so that each `;` separates.
fn without_nested_text(style: &str) -> Cow<'_, str> {
    if !style.bytes().fold(false, |any, byte| any | matches!(byte, b'"' | b'\'' | b'(' | b'/')) {
        return Cow::Borrowed(style);
    }
    let (mut plain, mut depth, mut chars) = (String::new(), 0usize, style.chars());
    while let Some(c) = chars.next() {
        if depth == 0 && c == '/' && chars.as_str().starts_with('*') {
            chars = chars.as_str()[1..].split_once("*/").map_or("", |(_, rest)| rest).chars();
            plain.push(' ');
            continue;
        }
        if depth == 0 {
            plain.push(c);
        }
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '"' | '\'' => {
                while let Some(inner) = chars.next().filter(|&inner| inner != c) {
                    if inner == '\\' {
                        chars.next();
                    }
                }
            }
            _ => {}
        }
    }
    Cow::Owned(plain)
}
