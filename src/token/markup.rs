//! Comments and processing instructions.

use std::borrow::Cow;

use super::{Lexeme, syntax};

/// A comment, or malformed markup such as `<!x>` or `</3>`, which counts as one.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::Comment(comment)) = tokenize("<!-- a <b> -->").next() else { panic!() };
/// assert_eq!(comment.text(), " a <b> ");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Comment<'a>(pub(crate) Lexeme<'a>);

impl<'a> Comment<'a> {
    /// The text between `<!--` and `-->`.
    pub fn text(&self) -> Cow<'a, str> {
        // The first two close a comment. The others are what the end of input left of a closer.
        const CLOSERS: [&[u8]; 5] = [b"-->", b"--!>", b"--!", b"--", b"-"];
        self.0.markup_text(match self.0.bytes() {
            b"<!-->" | b"<!--->" => 0..0,
            [b'<', b'!', b'-', b'-', rest @ ..] => {
                let content = CLOSERS.iter().find_map(|closer| rest.strip_suffix(*closer));
                4..4 + content.unwrap_or(rest).len()
            }
            [b'<', b'?', ..] => 1..self.0.len_before_bracket(),
            _ => 2..self.0.len_before_bracket(),
        })
    }
}

/// A processing instruction: `<?target data?>`. It ends at the first `>`, with or without `?`.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::Pi(pi)) = tokenize("<?marker name=a?>").next() else { panic!() };
/// assert_eq!((pi.target(), pi.data()), ("marker".into(), "name=a".into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pi<'a>(pub(crate) Lexeme<'a>);

impl<'a> Pi<'a> {
    /// Everything between `<?` and `>`, a final `?` included, as Python's `handle_pi` gets it.
    pub fn text(&self) -> Cow<'a, str> {
        self.0.markup_text(2..self.0.len_before_bracket())
    }

    /// The first word, in the author's case.
    pub fn target(&self) -> Cow<'a, str> {
        self.0.markup_text(2..self.target_end())
    }

    /// What follows the target and its spaces, without a final `?`.
    pub fn data(&self) -> Cow<'a, str> {
        let start = syntax::skip_spaces(self.0.bytes(), self.target_end());
        let data = &self.0.bytes()[start..self.0.len_before_bracket()];
        self.0.markup_text(start..start + data.strip_suffix(b"?").unwrap_or(data).len())
    }

    fn target_end(&self) -> usize {
        2 + self.0.bytes()[2..].iter().take_while(|&&byte| !syntax::ends_pi_target(byte)).count()
    }
}
