//! Telling whether two pieces of a page would be read as one, as `&am` and `p;` would.

/// What the output ends in, if more text could change its meaning.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tail {
    #[default]
    Settled,
    /// `<`, or in a `title` the start of its end tag.
    Bracket,
    /// `</` as text, which it is only at the end of the input.
    Slash,
    Reference,
    CarriageReturn,
    /// In XML, text cannot have `]]>`.
    SquareBracket,
    /// Perhaps the first bytes of a character in UTF-8.
    CutOff,
    /// Perhaps the first bytes of a character in a legacy encoding.
    Malformed,
    /// A start tag after which a newline is dropped.
    Pre,
}

impl Tail {
    /// The tail once `text` has been added.
    pub(super) fn after(self, text: &[u8]) -> Self {
        if text.ends_with(b">") {
            return Self::Settled;
        }
        let word = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match text[..text.len() - word] {
            [.., b'&'] | [.., b'&', b'#'] => Self::Reference,
            [.., b'<', b'/'] if word == 0 => Self::Slash,
            [.., b'<'] | [.., b'<', b'/'] => Self::Bracket,
            [] if matches!(self, Self::Reference | Self::Bracket) => self,
            [] if self == Self::Slash => Self::Bracket,
            _ if word > 0 => Self::Settled,
            [.., b']'] => Self::SquareBracket,
            [.., b'\r'] => Self::CarriageReturn,
            [.., 0x80..=0xFF] => match bstr::decode_last_utf8(text).0 {
                None => Self::CutOff,
                Some(char::REPLACEMENT_CHARACTER) => Self::Malformed,
                Some(_) => Self::Settled,
            },
            _ => Self::Settled,
        }
    }

    /// Whether text that starts with `first` would be read together with the tail.
    pub(super) fn runs_into(self, first: u8) -> bool {
        match self {
            Self::Settled => false,
            Self::Bracket => !matches!(first, b'<' | b'&'),
            Self::Slash => true,
            Self::Reference => first.is_ascii_alphanumeric() || matches!(first, b'#' | b';'),
            Self::CarriageReturn => first == b'\n',
            Self::SquareBracket => matches!(first, b']' | b'>'),
            Self::CutOff => matches!(first, 0x80..=0xBF),
            Self::Malformed => first.is_ascii_digit() || first >= 0x40,
            Self::Pre => matches!(first, b'\n' | b'\r'),
        }
    }
}

/// Whether more markup after `html` could change what its end means.
pub(super) fn ends_open(html: &str) -> bool {
    matches!(
        Tail::Settled.after(html.as_bytes()),
        Tail::Bracket | Tail::Slash | Tail::Reference | Tail::CarriageReturn
    )
}
