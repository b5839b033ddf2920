//! The rewriter, which stands between the reader, the caller and the editor.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;

use super::cue::{Cue, CueKind};
use super::editor::Editor;
use super::edits::{Addition, Edits, Side};
use super::reader::{Detail, Reader};
use super::{Comment, Content, Element, Error, Text};
use crate::construct::Origin;
use crate::encoding::{self, InPlace};
use crate::select::Selector;
use crate::stream::{self, StreamOptions};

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
    reader: Reader,
    editor: Editor,
    /// The edits to the node at the front of the cues.
    edits: Edits,
    offer: Offer,
    /// What goes at the end of the document.
    appendix: Edits,
    max_held: usize,
    taken: Vec<u8>,
    is_finished: bool,
    error: Option<Error>,
}

/// Whether the caller has been given the node at the front of the cues.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    NotMade,
    Made(Detail),
    MadeWithContent,
}

/// Something to edit, from [`Rewriter::next_node`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Node<'r> {
    /// An element that matches.
    Element(Element<'r>),
    /// Text anywhere in such an element.
    Text(Text<'r>),
    /// Any comment.
    Comment(Comment<'r>),
}

impl Rewriter {
    /// How much is read at a time, which keeps the buffers in cache.
    pub(super) const CHUNK: usize = 16 * 1024;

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
        Ok(Self {
            editor: Editor::new(
                InPlace::new(encoding),
                selectors.len(),
                options.settings.scripting,
            ),
            max_held: options.max_held,
            reader: Reader::new(selectors, options)?,
            edits: Edits::default(),
            offer: Offer::NotMade,
            appendix: Edits::default(),
            taken: Vec::new(),
            is_finished: false,
            error: None,
        })
    }

    /// Copies `chunk` in. It may end anywhere. A chunk after [`close`](Self::close) is ignored.
    ///
    /// # Errors
    ///
    /// Fails past the hold limit, on an encoding that cannot be edited, or if the rewriter has failed
    /// before. [`into_unwritten`](Self::into_unwritten) has the chunk all the same.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        if !self.reader.is_closed() {
            self.take_input(Some(chunk.as_ref()));
        }
        self.error.clone().map_or(Ok(()), Err)
    }

    /// Ends the input. The last nodes, and then the last output, are still to be taken.
    pub fn close(&mut self) {
        if !self.reader.is_closed() {
            self.take_input(None);
            self.reader.close();
        }
    }

    /// Whether the input has ended, and all of the output has been made.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Makes the edits to the last node, and moves on to the next element that matches. It is `None`
    /// if that needs more input or the last one has come.
    ///
    /// Use either this or [`next_node`](Self::next_node) for a page: that one may not stop at the text
    /// in an element that this one yielded.
    ///
    /// # Errors
    ///
    /// Fails if an edit is refused, or past a limit. Each later call fails in the same way.
    pub fn next_element(&mut self) -> Result<Option<Element<'_>>, Error> {
        Ok(match self.next(Detail::Matches)? {
            Some(Node::Element(element)) => Some(element),
            _ => None,
        })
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
    /// As for `next_element`.
    pub fn next_node(&mut self) -> Result<Option<Node<'_>>, Error> {
        self.next(Detail::Leaves)
    }

    /// Inserts `text` at the end of the document. Call it before the rewriter [is finished](Self::is_finished).
    pub fn append_text(&mut self, text: &str) {
        self.appendix.add(Side::Last, Addition::Text(text));
    }

    /// Like [`append_text`](Self::append_text), for markup.
    pub fn append_html(&mut self, html: &str) {
        self.appendix.add(Side::Last, Addition::Html(html));
    }

    /// The output that has been made since the last call. After a node has been `None`, that is all
    /// that the input so far decides.
    pub fn take_output(&mut self) -> &[u8] {
        self.editor.out.take(&mut self.taken);
        &self.taken
    }

    /// The output that has not been taken, and then every byte that was fed and has not been dealt
    /// with, unedited. After an error, a proxy can send this and pass the rest of the page on.
    pub fn into_unwritten(self) -> Vec<u8> {
        self.editor.out.into_rest()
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
    /// Fails if `source` or `sink` does, or with the kind `InvalidData` around an [`Error`].
    pub fn pipe(
        &mut self,
        mut source: impl Read,
        mut sink: impl Write,
        mut edit: impl FnMut(&mut Element<'_>),
    ) -> io::Result<()> {
        let mut chunk = vec![0; Self::CHUNK];
        while !self.is_finished {
            match source.read(&mut chunk) {
                Ok(len) => sink.write_all(self.edit_chunk(&chunk[..len], &mut edit)?)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            sink.flush()?;
        }
        Ok(())
    }

    /// The output for one more chunk. An empty one ends the input.
    pub(super) fn edit_chunk(
        &mut self,
        chunk: &[u8],
        edit: &mut impl FnMut(&mut Element<'_>),
    ) -> Result<&[u8], Error> {
        if chunk.is_empty() {
            self.close()
        } else {
            self.feed(chunk)?
        }
        while let Some(mut element) = self.next_element()? {
            edit(&mut element);
        }
        Ok(self.take_output())
    }

    /// Takes a chunk, or the end of input.
    fn take_input(&mut self, chunk: Option<&[u8]>) {
        let result = match self.editor.out.push(chunk) {
            _ if self.error.is_some() => return,
            Ok(text) => self.reader.feed(text).map_err(Error::from),
            Err(encoding) => Err(Error::UnsupportedEncoding { encoding }),
        };
        self.error = result.err();
    }

    fn next(&mut self, detail: Detail) -> Result<Option<Node<'_>>, Error> {
        self.error.clone().map_or(Ok(()), Err)?;
        let result = self
            .advance(detail)
            .and_then(|has_node| if has_node { Ok(true) } else { self.release().map(|()| false) });
        Ok(result
            .inspect_err(|error| self.error = Some(error.clone()))?
            .then(|| self.front())
            .flatten())
    }

    fn front(&mut self) -> Option<Node<'_>> {
        let (cues, editor, edits) = (&self.reader.cues, &self.editor, &mut self.edits);
        let (Cue { span, kind }, page) = (cues.front()?, editor.out.page.text());
        Some(match kind {
            CueKind::Start(start) | CueKind::RepeatedTag(start) => {
                let content =
                    (self.offer == Offer::MadeWithContent).then_some(Content { cues, page });
                Node::Element(Element { start, tag: start.tag(span, page), content, edits })
            }
            &CueKind::Text(.., context) => Node::Text(Text { cues, context, editor, edits }),
            _ => {
                Node::Comment(Comment { token: page.markup(span.clone()).comment(), editor, edits })
            }
        })
    }

    /// Works until a node to offer is at the front of the cues. Returns `false` if the input ran out first.
    fn advance(&mut self, detail: Detail) -> Result<bool, Error> {
        if self.edits.wants_content {
            let has_ended = self.read_until(|reader| reader.cues.element().is_some())?;
            if has_ended {
                // The caller's code runs again, and would otherwise insert everything twice.
                self.edits.clear();
                self.offer = Offer::MadeWithContent;
            }
            return Ok(has_ended);
        }
        if self.offer != Offer::NotMade && !self.make_edits()? {
            return Ok(false);
        }
        loop {
            if !self.read_until(|reader| !reader.is_front_uncertain())? {
                return Ok(false);
            }
            let is_offered = match self.reader.cues.front().map(|cue| &cue.kind) {
                None => {
                    let detail = if self.editor.escapes_text() { Detail::Leaves } else { detail };
                    if self.reader.read(detail)? { continue } else { return Ok(false) }
                }
                Some(CueKind::EndOfInput) => return self.finish().map(|()| false),
                _ if self.editor.is_dropping() => false,
                Some(CueKind::Start(start)) => !start.matched.is_empty(),
                Some(CueKind::RepeatedTag(_)) => true,
                Some(CueKind::Comment(_)) => detail == Detail::Leaves,
                Some(CueKind::Text(..))
                    if detail == Detail::Leaves && self.editor.is_in_any_match() =>
                {
                    if !self.read_until(|reader| reader.cues.has_whole_text_run())? {
                        return Ok(false);
                    }
                    true
                }
                Some(_) => false,
            };
            if is_offered {
                self.offer = Offer::Made(detail);
                return Ok(true);
            }
            self.reader.cues.pop().into_iter().for_each(|cue| self.editor.pass(cue));
        }
    }

    /// Makes the edits to the node that was offered, unless they need more input.
    fn make_edits(&mut self) -> Result<bool, Error> {
        self.edits.error.take().map_or(Ok(()), Err)?;
        if !self.edits.is_ascii() && !self.editor.out.page.is_decided() {
            return Ok(false);
        }
        // What is added to a script can only be judged together with what it has.
        let is_raw =
            |cue: &Cue| matches!(&cue.kind, CueKind::Start(start) if start.inner.holds_raw_text());
        if self.edits.adds_inside()
            && !self.edits.drops_content
            && self.reader.cues.front().is_some_and(is_raw)
            && !self.read_until(|reader| reader.cues.element().is_some())?
        {
            return Ok(false);
        }
        if let Some((span, slot)) = self.tag_only_edit() {
            self.editor.edit_tag(span, &self.edits)?;
            self.reader.unwatch(slot, self.edits.changes_tag());
            self.reader.cues.pop();
        } else {
            self.editor.edit(&mut self.reader.cues, &self.edits)?;
        }
        self.edits.clear();
        self.offer = Offer::NotMade;
        Ok(true)
    }

    /// The start tag and the slot of the element that was offered, if nothing else of it matters.
    fn tag_only_edit(&self) -> Option<(Range<u64>, usize)> {
        let cues = &self.reader.cues;
        let Cue { span, kind: CueKind::Start(start) } = cues.front()? else { return None };
        let is_plain = start.origin == Origin::Written && !start.inner.html_name().skips_newline();
        let is_all =
            self.offer == Offer::Made(Detail::Matches) && self.edits.are_only_to_attributes();
        (is_plain && is_all && cues.len() == 1).then(|| (span.clone(), start.slot))
    }

    /// Reads ahead until `is_enough`. Returns `false` if the input ran out first.
    #[inline]
    fn read_until(&mut self, is_enough: impl Fn(&Reader) -> bool) -> Result<bool, Error> {
        while !is_enough(&self.reader) {
            if !self.reader.read(Detail::Everything)? {
                return Ok(false);
            }
            self.check_held(self.reader.cues.len() * size_of::<Cue>())?;
        }
        Ok(true)
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.reader.cues.pop().into_iter().for_each(|cue| self.editor.pass(cue));
        self.editor.append(&self.appendix)?;
        self.is_finished = true;
        Ok(())
    }

    /// Writes all that no edit can touch any more, before waiting for input.
    fn release(&mut self) -> Result<(), Error> {
        self.editor.move_to(self.reader.settled());
        self.check_held(self.editor.out.page.text_len())
    }

    fn check_held(&self, bytes: usize) -> Result<(), Error> {
        let (offset, limit) = (self.reader.settled(), self.max_held);
        if bytes > limit { Err(stream::Error::HoldLimit { offset, limit }.into()) } else { Ok(()) }
    }
}

impl fmt::Debug for Rewriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("offset", &self.reader.settled()).finish_non_exhaustive()
    }
}
