//! The visible text of a stream of tokens or events.

use std::fmt;

use super::TextOptions;
use super::display::Display;
use super::event_text::EventText;
use crate::names::{Name, Namespace};
use crate::stream::{Event, StreamOptions, Structure};
use crate::token::Token;

/// Collects a page's visible text, with its title, in memory that grows with depth alone.
///
/// The text is what a browser's `innerText` has, given no style sheet but the browser's own and an
/// inline `display: none`. Each block starts a line, and whitespace collapses except in elements
/// such as `pre`. Control characters are left out.
///
/// ```
/// use tagstream::{Dialect, Options, extract};
///
/// let html = "<ul><li>Green<li hidden>Sold out<li>Bl</div>ack";
/// let (mut extractor, mut text) = (extract::Text::new(), String::new());
/// for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
///     extractor.push(token, &mut text);
/// }
/// assert_eq!(text, "Green\nBlack");
/// ```
#[derive(Clone)]
pub struct Text {
    text: EventText,
    /// It is made for the first token, so that those who push events do not pay for it.
    structure: Option<Box<Structure>>,
    scripting: bool,
    /// Where the last token ended.
    offset: u64,
    /// In `xmp` or `plaintext`, the only raw text that is shown.
    shows_raw_text: bool,
    /// Whether the page has passed a limit, so that some open elements are forgotten.
    has_overflowed: bool,
}

impl Text {
    /// An extractor at the start of a page.
    pub fn new() -> Self {
        Self::with_options(TextOptions::new())
    }

    /// Like [`new`](Self::new), with these options.
    pub fn with_options(options: TextOptions) -> Self {
        Self {
            text: EventText::new(&options),
            structure: None,
            scripting: options.scripting,
            offset: 0,
            shows_raw_text: false,
            has_overflowed: false,
        }
    }

    /// Appends to `out` what `token` adds to the text. `out` may be emptied between calls.
    ///
    /// This never fails. Past a default limit of [`StreamOptions`] it forgets which elements are
    /// open, so it loses no text but may show some that is hidden.
    pub fn push(&mut self, token: Token<'_>, out: &mut String) {
        let span = token.span();
        if span.start < std::mem::replace(&mut self.offset, span.end) {
            self.start_next_page();
        }
        match token {
            // Only the tokenizer may know that this `noscript` holds no markup.
            Token::Data(data) if data.is_raw_text() && !self.shows_raw_text => return,
            Token::StartTag(tag) => self.shows_raw_text = tag.is("xmp") || tag.is("plaintext"),
            _ => {}
        }
        let structure = self.structure.get_or_insert_with(|| {
            Box::new(Structure::in_source_order(&StreamOptions::new().scripting(self.scripting)))
        });
        let result = structure.take(&token);
        let is_ignored = !structure.has_event();
        // Attributes are read only at an element's start, so no tag need outlast its token.
        while let Some(event) = structure.next_event(token.excerpt()) {
            self.text.push(&event, out);
        }
        if result.is_err() {
            self.overflow();
        } else if is_ignored {
            self.note_ignored(token);
        }
    }

    /// Like [`push`](Self::push) for the events of a [`Stream`](crate::stream::Stream): all of them,
    /// or those of one element, which is then taken to be shown.
    pub fn push_event(&mut self, event: &Event<'_>, out: &mut String) {
        self.text.push(event, out);
    }

    /// A browser would join the words around a stray tag. Cells stay apart all the same, since the
    /// tokens may be of a fragment, and so do blocks whose start is forgotten.
    fn note_ignored(&mut self, token: Token<'_>) {
        let display = match token {
            Token::StartTag(tag) if tag.is("td") || tag.is("th") => Display::InlineBlock,
            Token::StartTag(tag) if tag.is("tr") => Display::Block,
            Token::EndTag(tag)
                if self.has_overflowed && Name::of(&tag.name()).displays_as_block() =>
            {
                Display::Block
            }
            _ => return,
        };
        self.text.separate(display);
    }

    #[cold]
    fn overflow(&mut self) {
        // A budget for all the input so far, granted again each time, would add up to more than linear.
        let options = StreamOptions::new().context(Namespace::Html, "body").node_budget(0.0);
        self.structure =
            Some(Box::new(Structure::in_source_order(&options.scripting(self.scripting))));
        self.has_overflowed = true;
        self.text.forget_elements();
    }

    #[cold]
    fn start_next_page(&mut self) {
        (self.structure, self.has_overflowed) = (None, false);
        self.text.start_next_page();
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("offset", &self.offset).finish_non_exhaustive()
    }
}
