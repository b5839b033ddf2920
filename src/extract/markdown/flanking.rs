//! Whether a run of `*`, `_` or `~` opens or closes emphasis, which its neighbours decide.
//!
//! <https://github.github.com/gfm/#left-flanking-delimiter-run>

/// The kind of character on one side of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Space,
    Punctuation,
    Word,
    /// Punctuation to some renderers and not to others, as symbols are.
    Unsure,
}

impl Side {
    /// `None` is the edge of the block.
    pub(super) fn of(c: Option<char>) -> Self {
        match c {
            // cmark-gfm looks through tildes to the character beyond.
            Some('~' | '\u{2028}' | '\u{2029}') => Self::Unsure,
            None => Self::Space,
            Some(c) if c.is_whitespace() => Self::Space,
            Some(c) if c.is_ascii_punctuation() || is_common_punctuation(c) => Self::Punctuation,
            // Letters in circles count as alphabetic, and are symbols.
            Some('Ⓐ'..='ⓩ' | '🄰'..='🆉') => Self::Unsure,
            Some(c) if c.is_alphanumeric() => Self::Word,
            Some(_) => Self::Unsure,
        }
    }

    fn readings(self) -> &'static [Self] {
        match self {
            Self::Space => &[Self::Space],
            Self::Punctuation => &[Self::Punctuation],
            Self::Word => &[Self::Word],
            Self::Unsure => &[Self::Space, Self::Punctuation, Self::Word],
        }
    }
}

/// The characters of Unicode's punctuation categories that prose often has.
#[rustfmt::skip]
fn is_common_punctuation(c: char) -> bool {
    matches!(c,
        '¡' | '§' | '«' | '¶' | '·' | '»' | '¿' | '،' | '؛' | '؟' | '।' | '\u{2010}'..='\u{2027}'
        | '‹' | '›' | '、' | '。' | '〈'..='】' | '・' | '！' | '（' | '）' | '，' | '．' | '：' | '；' | '？')
}

/// A run of `delimiter`, with what is before and after it.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) delimiter: u8,
    pub(super) before: Side,
    pub(super) after: Side,
}

impl Run {
    pub(super) fn may_open(self) -> bool {
        // To pulldown-cmark, tildes open whatever comes before them.
        self.delimiter == b'~' && self.after != Side::Space
            || self.opens_by_reading().any(|opens| opens)
    }

    pub(super) fn may_close(self) -> bool {
        self.mirrored().opens_by_reading().any(|opens| opens)
    }

    /// Whether every renderer lets it open, given that no space follows.
    pub(super) fn surely_opens(self) -> bool {
        let after = if self.after == Side::Unsure { Side::Punctuation } else { self.after };
        Self { after, ..self }.opens_by_reading().all(|opens| opens)
    }

    /// Whether every renderer lets it close, given that no space comes before.
    pub(super) fn surely_closes(self) -> bool {
        self.mirrored().surely_opens()
    }

    fn mirrored(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }

    fn opens_by_reading(self) -> impl Iterator<Item = bool> {
        self.before.readings().iter().flat_map(move |&before| {
            self.after.readings().iter().map(move |&after| match (before, after) {
                (_, Side::Space) | (Side::Word, Side::Punctuation) => false,
                (Side::Word, _) => self.delimiter != b'_',
                _ => true,
            })
        })
    }
}
