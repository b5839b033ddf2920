//! The rewriter: chunks in, nodes to edit, and chunks out.

use std::io::{self, ErrorKind, Read, Write};

use super::engine::Engine;
use super::output::Output;
use super::{Element, Error, Node};
use crate::edit::Form;
use crate::encoding::{self, Then};
use crate::fed::fed;
use crate::select::Selector;
use crate::stream::StreamOptions;

/// How much is read at a time, which keeps the buffers in cache.
const CHUNK: usize = 16 * 1024;

/// Edits a page that comes in chunks, in the page's own encoding.
///
/// The caller pulls, so the loop can `.await`. How the input is split never shows in the output.
///
/// ```
/// use tagstream::rewrite::Rewriter;
///
/// let mut rewriter = Rewriter::new(&["head".parse()?, "img".parse()?])?;
/// let (mut chunks, mut page) = (["<title>Shop</title><im", "g src=a.png>"].into_iter(), Vec::new());
/// while !rewriter.is_finished() {
///     match chunks.next() {
///         Some(chunk) => rewriter.feed(chunk)?,
///         None => rewriter.close(),
///     }
///     while let Some(mut element) = rewriter.next_element()? {
///         match element.name() {
///             "head" => element.append_html("<base href=/shop/>"),
///             _ => element.set_attr("loading", "lazy"),
///         }
///     }
///     page.extend_from_slice(rewriter.take_output());
/// }
/// assert_eq!(page, br#"<title>Shop</title><base href=/shop/><img src=a.png loading="lazy">"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rewriter {
    engine: Engine<'static>,
    options: StreamOptions,
    encoding: encoding::Options,
    has_input: bool,
    has_skipped_leaves: bool,
}

impl Rewriter {
    /// A rewriter for one page, with the default options, which detects the encoding.
    ///
    /// # Errors
    ///
    /// Fails if a selector needs to look ahead, like `:last-child`.
    pub fn new(selectors: &[Selector]) -> Result<Self, Error> {
        Self::with_options(selectors, StreamOptions::new(), encoding::Options::new())
    }

    /// A rewriter with options for the stream, and with what is known about the encoding.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_options(
        selectors: &[Selector],
        options: StreamOptions,
        encoding: encoding::Options,
    ) -> Result<Self, Error> {
        let encoding = encoding.or_xhtml(options.settings.xhtml);
        let matcher = Selector::matcher(selectors)?.entering_shadow_roots();
        let out = Output::of_bytes(encoding.clone(), options.settings.xhtml);
        let engine = Engine::new(None, matcher, options.clone(), out);
        Ok(Self { engine, options, encoding, has_input: false, has_skipped_leaves: false })
    }

    /// Whether a page that exceeds a limit, or whose encoding cannot be edited, goes on unedited from
    /// there. By default such a page is an error, since the edits may be what makes the page safe to send.
    ///
    /// A refused edit is an error either way. [`passed_on`](Self::passed_on) tells whether the page went on unedited.
    #[must_use]
    pub fn pass_on_at_limit(mut self, passes_on: bool) -> Self {
        self.engine.pass_on_at_limit(passes_on);
        self
    }

    /// Asks up front for the [content](Element::content) of the elements that match the selectors with
    /// these indices. Each such element is then yielded once, when it has ended.
    #[must_use]
    pub fn with_content(mut self, selectors: impl IntoIterator<Item = usize>) -> Self {
        self.engine.hold_content(selectors.into_iter().collect());
        self
    }

    /// Why the rest of the page is being [passed on](Self::pass_on_at_limit) unedited, if it is.
    pub fn passed_on(&self) -> Option<&Error> {
        self.engine.passed_on()
    }

    /// Copies `chunk` in. It may end anywhere.
    ///
    /// # Errors
    ///
    /// Fails past the hold limit, on an encoding that cannot be edited, or if the rewriter has failed
    /// before. [`into_unwritten`](Self::into_unwritten) has the chunk all the same. After
    /// [`close`](Self::close), it fails and does not take the chunk.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.has_input = true;
        self.engine.feed(chunk.as_ref(), Then::More)
    }

    /// Ends the input. The last nodes, and then the last output, are still to be taken.
    pub fn close(&mut self) {
        self.has_input = true;
        // The next call for a node gives any error.
        let _ = self.engine.feed(&[], Then::End);
    }

    /// Whether the input has ended, and all of the output has been made.
    pub fn is_finished(&self) -> bool {
        self.engine.is_finished()
    }

    /// Drops all input, output and edits, ready for a new page. The selectors and options stay.
    pub fn reset(&mut self) {
        let out = Output::of_bytes(self.encoding.clone(), self.options.settings.xhtml);
        self.engine.reset(self.options.clone(), out);
        (self.has_input, self.has_skipped_leaves) = (false, false);
    }

    /// Makes the edits to the last node, and moves on to the next element that matches. Returns `None`
    /// if more input is needed or there are no more matches.
    ///
    /// # Errors
    ///
    /// Fails if an edit is refused, or past a limit. Each later call fails in the same way.
    #[inline(always)]
    pub fn next_element(&mut self) -> Result<Option<Element<'_>>, Error> {
        self.has_skipped_leaves = true;
        self.engine.next_element()
    }

    /// Like [`next_element`](Self::next_element), but it also stops at the text in matches, and at
    /// every comment. A run of text comes whole, up to the hold limit.
    ///
    /// ```
    /// use tagstream::rewrite::{Node, Rewriter};
    ///
    /// let mut rewriter = Rewriter::new(&["p".parse()?])?;
    /// rewriter.feed("<!-- draft --><p>Tea &amp; cake<script>Tea()</script>")?;
    /// rewriter.close();
    /// while let Some(node) = rewriter.next_node()? {
    ///     match node {
    ///         Node::Text(mut text) if text.is_prose() => text.set_text(&text.text().to_uppercase()),
    ///         Node::Comment(mut comment) => comment.remove(),
    ///         _ => {}
    ///     }
    /// }
    /// assert_eq!(rewriter.take_output(), b"<p>TEA &amp; CAKE<script>Tea()</script>");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`next_element`](Self::next_element). It also fails if `next_element` has been called for this page.
    pub fn next_node(&mut self) -> Result<Option<Node<'_>>, Error> {
        if self.has_skipped_leaves {
            return Err(Error::MixedCalls);
        }
        self.engine.next_node()
    }

    /// Inserts `text` at the end of the document. Call this before the rewriter [is finished](Self::is_finished).
    pub fn append_text(&mut self, text: &str) {
        self.engine.append(Form::Text, text);
    }

    /// Like [`append_text`](Self::append_text), for markup.
    pub fn append_html(&mut self, html: &str) {
        self.engine.append(Form::Html, html);
    }

    /// The output that has been made since the last call. To get all that the input so far allows, first call
    /// `next_element` or `next_node` until it returns `None`.
    pub fn take_output(&mut self) -> &[u8] {
        self.engine.take_output()
    }

    /// The output that has not been taken, followed by the input that has not been rewritten yet,
    /// unedited. After an error, a proxy can send these bytes and pass the rest of the page on.
    pub fn into_unwritten(self) -> Vec<u8> {
        self.engine.into_unwritten()
    }

    /// Rewrites all of `source` into `sink`, calling `edit` with each element that matches.
    ///
    /// ```
    /// let mut page = Vec::new();
    /// let mut rewriter = tagstream::rewrite::Rewriter::new(&["p".parse()?])?;
    /// rewriter.pipe(&b"<meta charset=koi8-r><p>\xC4\xC1"[..], &mut page, |p| p.append_text(" нет €"))?;
    /// assert_eq!(page, b"<meta charset=koi8-r><p>\xC4\xC1 \xCE\xC5\xD4 &#8364;");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `source` or `sink` does, or with the kind `InvalidData` around an [`Error`], as when the
    /// input has been closed before. [`into_unwritten`](Self::into_unwritten) has what `sink` has not taken.
    pub fn pipe(
        &mut self,
        source: impl Read,
        sink: impl Write,
        mut edit: impl FnMut(&mut Element<'_>),
    ) -> io::Result<()> {
        self.try_pipe(source, sink, |element| {
            edit(element);
            Ok(())
        })
    }

    /// Like [`pipe`](Self::pipe), for an edit that can fail with the caller's own error.
    ///
    /// # Errors
    ///
    /// As for [`pipe`](Self::pipe), or with the first error from `edit`.
    pub fn try_pipe<E: From<io::Error>>(
        &mut self,
        mut source: impl Read,
        mut sink: impl Write,
        mut edit: impl FnMut(&mut Element<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.engine.check_open().map_err(io::Error::from)?;
        let mut chunk = vec![0; CHUNK];
        while !self.is_finished() {
            match source.read(&mut chunk) {
                Ok(0) => self.close(),
                Ok(len) => self.feed(&chunk[..len]).map_err(io::Error::from)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            }
            while let Some(mut element) = self.next_element().map_err(io::Error::from)? {
                edit(&mut element)?;
            }
            self.write_output(&mut sink)?;
        }
        Ok(())
    }

    /// Unlike `write_all`, this keeps what a failing `sink` has not taken.
    fn write_output(&mut self, sink: &mut impl Write) -> io::Result<()> {
        let mut rest = self.take_output();
        let result = loop {
            match (!rest.is_empty()).then(|| sink.write(rest)) {
                None => break sink.flush(),
                Some(Ok(0)) => break Err(ErrorKind::WriteZero.into()),
                Some(Ok(len)) => rest = rest.get(len..).unwrap_or_default(),
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
                Some(Err(error)) => break Err(error),
            }
        };
        let unwritten = rest.to_vec();
        self.engine.put_back(&unwritten);
        result
    }
}

fed!(
    Rewriter,
    engine,
    fn decodes(&mut self, known: &encoding::Options) -> bool {
        if !self.has_input && !self.encoding.knows_any() {
            let known = known.clone().or_xhtml(self.encoding.is_xhtml());
            self.engine.write_to(Output::of_bytes(known, self.options.settings.xhtml));
        }
        true
    }
);
