//! The callbacks, and what they may ask of the parser.

use std::borrow::Cow;

use crate::token::{Position, StartTag, Token};

/// An attribute's name and its value, which is `None` if the attribute is bare.
pub type Attr<'a> = (Cow<'a, str>, Option<Cow<'a, str>>);

/// The methods that a subclass of Python's `HTMLParser` overrides, with the same defaults.
///
/// ```
/// use tagstream::push::{Context, Handler, Parser};
///
/// struct Words(usize);
///
/// impl Handler for Words {
///     fn handle_data(&mut self, data: &str, _: &mut Context<'_>) {
///         self.0 += data.split_whitespace().count();
///     }
/// }
///
/// let mut parser = Parser::new(Words(0));
/// parser.feed("<p>Green tea</p><p>Milk")?;
/// parser.close();
/// assert_eq!(parser.handler().0, 3);
/// # Ok::<(), tagstream::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Handler {
    /// A start tag. Names are in lower case, and values are decoded.
    fn handle_starttag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {}

    /// An end tag.
    fn handle_endtag(&mut self, tag: &str, cx: &mut Context<'_>) {}

    /// A tag such as `<br/>`. By default it is handled as a start tag and an end tag.
    fn handle_startendtag(&mut self, tag: &str, attrs: &[Attr<'_>], cx: &mut Context<'_>) {
        self.handle_starttag(tag, attrs, cx);
        if !cx.is_stopped() {
            self.handle_endtag(tag, cx);
        }
    }

    /// A run of text.
    fn handle_data(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// `amp` for `&amp;`, if `convert_charrefs` is off.
    fn handle_entityref(&mut self, name: &str, cx: &mut Context<'_>) {}

    /// `169` for `&#169;` and `xA9` for `&#xA9;`, if `convert_charrefs` is off.
    fn handle_charref(&mut self, name: &str, cx: &mut Context<'_>) {}

    /// The text between `<!--` and `-->`.
    fn handle_comment(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// A doctype, without `<!` and `>`.
    fn handle_decl(&mut self, decl: &str, cx: &mut Context<'_>) {}

    /// A processing instruction, without `<?` and `>`.
    fn handle_pi(&mut self, data: &str, cx: &mut Context<'_>) {}

    /// `CDATA[text` for `<![CDATA[text]]>`.
    fn unknown_decl(&mut self, data: &str, cx: &mut Context<'_>) {}
}

/// What a parser keeps from one feed to the next.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub(super) position: Position,
    pub(super) stopped: bool,
    /// Empty before the first start tag.
    start_tag: Vec<u8>,
}

impl Memory {
    pub(super) fn start_tag(&self) -> Option<Cow<'_, str>> {
        (!self.start_tag.is_empty()).then(|| String::from_utf8_lossy(&self.start_tag))
    }
}

/// The parser, as a [`Handler`] sees it.
#[derive(Debug)]
pub struct Context<'a> {
    memory: &'a mut Memory,
    /// The input from `memory.position` on. Lines are counted on request, or once a feed.
    uncounted: &'a [u8],
    /// How much of that comes before the token being handled.
    handled: usize,
    /// The last start tag, if it came with this feed.
    start_tag: Option<&'a [u8]>,
}

impl<'a> Context<'a> {
    /// The line, from 1, and column, from 0, where the token being handled starts.
    pub fn getpos(&mut self) -> (u64, u64) {
        let (before, rest) = self.uncounted.split_at(self.handled);
        self.memory.position.advance(before);
        (self.uncounted, self.handled) = (rest, 0);
        (self.memory.position.line(), self.memory.position.column())
    }

    /// The source of the start tag being handled, or else of the last one.
    pub fn get_starttag_text(&self) -> Option<Cow<'_, str>> {
        self.start_tag.map(String::from_utf8_lossy).or_else(|| self.memory.start_tag())
    }

    /// Ends the parse: no handler is called again until the parser is reset.
    pub fn stop(&mut self) {
        self.memory.stopped = true;
    }

    pub(super) fn new(memory: &'a mut Memory, input: &'a [u8]) -> Self {
        Self { memory, uncounted: input, handled: 0, start_tag: None }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.memory.stopped
    }

    #[inline]
    pub(super) fn enter(&mut self, tag: StartTag<'a>) {
        self.start_tag = Some(tag.raw());
    }

    #[inline]
    pub(super) fn leave(&mut self, token: Token<'a>) {
        let span = token.span();
        self.handled += (span.end - span.start) as usize;
    }

    /// Saves what is borrowed from the buffer, before the next feed reuses it.
    pub(super) fn finish(mut self) {
        self.getpos();
        if let Some(tag) = self.start_tag {
            tag.clone_into(&mut self.memory.start_tag);
        }
    }
}
