//! The visible text of a page, with no tree.

use super::TextOptions;
use super::events::EventText;
use crate::construct::{Driver, Stop};
use crate::error::Error;
use crate::extract::shown::display::Display;
use crate::fed::fed_through;
use crate::stream::{Element, Event, Filter, Records, Slot, StreamSink};
use crate::token::{Characters, StartTag, Token};

/// The visible text of a whole page, with its title. [`Text`] says what counts as visible.
///
/// # Errors
///
/// Fails past one of the default limits of [`StreamOptions`](crate::stream::StreamOptions).
pub fn text(html: &str) -> Result<String, Error> {
    TextOptions::new().text(html)
}

impl TextOptions {
    /// Like [`text`], with these options.
    ///
    /// # Errors
    ///
    /// Fails past one of the [stream's](Self::stream) limits.
    pub fn text(&self, html: &str) -> Result<String, Error> {
        let mut driver =
            self.stream.clone().driver(Some(html), StreamSink::new(EventText::new(self)));
        run(&mut driver)?;
        Ok(driver.parse.sink.filter.lines.out)
    }
}

/// Collects a page's visible text from chunks of UTF-8, in memory that grows with depth alone.
///
/// The text is the title, and then what a browser's `innerText` has, given no style sheet but the
/// browser's own and the `style` attributes. Each block starts a line, and whitespace collapses
/// except in elements such as `pre`. Control characters are left out.
///
/// ```
/// let (mut extractor, mut text) = (tagstream::extract::Text::new(), String::new());
/// for chunk in ["<ul><li>Green<li hid", "den>Sold out<li>Bl</div>ack"] {
///     extractor.feed(chunk)?;
///     text.extend(extractor.next_text()?);
/// }
/// extractor.close();
/// text.extend(extractor.next_text()?);
/// assert_eq!(text, "Green\nBlack");
/// # Ok::<(), tagstream::Error>(())
/// ```
#[derive(Clone)]
pub struct Text {
    driver: Driver<'static, StreamSink<EventText>>,
    options: TextOptions,
}

impl Text {
    /// An extractor at the start of a page.
    pub fn new() -> Self {
        Self::with_options(TextOptions::new())
    }

    /// Like [`new`](Self::new), with these options.
    pub fn with_options(options: TextOptions) -> Self {
        let sink = StreamSink::new(EventText::new(&options));
        Self { driver: options.stream.clone().eager_text(true).driver(None, sink), options }
    }

    /// Whether the input has been closed, and the last text taken.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished()
    }

    /// Drops all input and state, ready for a new document. The options stay.
    pub fn reset(&mut self) {
        self.driver.reset(StreamSink::new(EventText::new(&self.options)));
    }

    /// The text that has become ready since the last call, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// Fails past one of the [stream's](TextOptions::stream) limits, once the text before that point has
    /// been returned. Each later call fails in the same way.
    pub fn next_text(&mut self) -> Result<Option<&str>, Error> {
        self.driver.parse.sink.filter.lines.out.clear();
        let result = run(&mut self.driver);
        match &*self.driver.parse.sink.filter.lines.out {
            "" => result.map(|_| None),
            text => Ok(Some(text)),
        }
    }

    /// Appends the text of `event` to `out`. Use this in place of `feed`, with all the events of a
    /// [`Stream`](crate::stream::Stream), or with those of one element, which then counts as shown.
    pub fn push_event(&mut self, event: &Event<'_>, out: &mut String) {
        let text = &mut self.driver.parse.sink.filter;
        text.push(event);
        out.push_str(&text.lines.out);
        text.lines.out.clear();
    }
}

fed_through!(Text, driver);

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

fn run(driver: &mut Driver<'_, StreamSink<EventText>>) -> Result<Stop, Error> {
    let mut nodes = driver.parse.nodes();
    driver.run(|parse, token| {
        let is_ignored = std::mem::replace(&mut nodes, parse.nodes()) == parse.nodes();
        if let (true, Token::StartTag(tag)) = (is_ignored, token) {
            pass_stray_tag(tag, &mut parse.sink.filter);
        }
        false
    })
}

/// A browser would join the words around it. Cells and rows stay apart all the same, since the input may
/// be a fragment of a table.
#[cold]
fn pass_stray_tag(tag: StartTag<'_>, text: &mut EventText) {
    match &*tag.name() {
        "td" | "th" => text.lines.separate(Display::InlineBlock),
        "tr" => text.lines.separate(Display::Block),
        _ => {}
    }
}

impl Filter for EventText {
    const DECODES: bool = true;

    #[inline]
    fn start(&mut self, element: Element<'_>) -> u8 {
        self.start(&element);
        0
    }

    #[inline]
    fn end(&mut self, _: &Records, slot: Slot) {
        self.end(slot);
    }

    #[inline]
    fn text(&mut self, _: &Records, parent: Slot, text: &Characters<'_>, _: bool) {
        self.text(parent, text);
    }
}
