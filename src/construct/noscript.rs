//! A `noscript` whose content is a fragment of its own.
//!
//! A browser that runs scripts reads the content as text, up to the first `</noscript`. So nothing in
//! it can close anything outside, as the `img` in `<head><noscript><img>` otherwise closes the head.

use std::mem;

use super::formatting::Formatting;
use super::modes::Mode;
use super::stack::{Pointer, Stack};
use super::token::Tag;
use super::{Constructor, Sink};
use crate::names::Name;
use crate::token::{Excerpt, syntax};
use crate::tokenizer::State;

const END_TAG: &[u8] = b"</noscript";

/// The state outside the `noscript`, which is put aside until that ends.
#[derive(Clone)]
pub(super) struct Noscript<N> {
    mode: Mode,
    template_modes: Vec<Mode>,
    stack: Stack<N>,
    formatting: Formatting,
    form: Option<Pointer>,
    form_node: Option<N>,
    context: Name,
    frameset_ok: bool,
    /// Its end tag does not start before this offset.
    searched: u64,
}

impl<N> Noscript<N> {
    /// How far the content is known to go in `input`, and whether its end tag stands there.
    pub(super) fn content_end(&mut self, input: Excerpt<'_>, is_closed: bool) -> (u64, bool) {
        let rest = input.bytes(self.searched..input.end());
        for at in memchr::memchr_iter(b'<', rest) {
            let (start, after) = rest[at..].split_at(END_TAG.len().min(rest.len() - at));
            let may_end = after.first().map_or(!is_closed, |&next| syntax::ends_name(next));
            if may_end && start.eq_ignore_ascii_case(&END_TAG[..start.len()]) {
                self.searched += at as u64;
                return (self.searched, !after.is_empty());
            }
        }
        self.searched = input.end();
        (self.searched, is_closed)
    }
}

impl<S: Sink> Constructor<S> {
    #[cold]
    pub(super) fn enter_noscript(&mut self, tag: Tag<'_>) {
        // The end tag of one that is nested would end the outer one.
        let Some(written) = tag.written.filter(|_| !self.is_in_noscript()) else { return };
        let open = self.insert(tag);
        let (node, form) = (self.stack[open].node, self.form.as_ref().map(|_| Pointer::OUTSIDE));
        self.noscript = Some(Box::new(Noscript {
            mode: mem::replace(&mut self.mode, Mode::InBody),
            template_modes: mem::take(&mut self.template_modes),
            stack: mem::replace(&mut self.stack, Stack::new(S::DOCUMENT)),
            formatting: mem::replace(&mut self.formatting, Formatting::new()),
            form: mem::replace(&mut self.form, form),
            form_node: self.form_node,
            context: mem::replace(&mut self.context, Name::NOSCRIPT),
            frameset_ok: self.frameset_ok,
            searched: written.span().end,
        }));
        self.stack.push(node, Name::HTML);
        // The driver looks up from its loop only to check the limits.
        (self.next_state, self.safe_nodes) = (Some(State::Data), 0);
    }

    /// Ends the fragment. The next token is the element's end tag, or the end of input.
    pub(super) fn leave_noscript(&mut self) {
        self.finish();
        let Some(outside) = self.noscript.take() else { return };
        Noscript {
            mode: self.original_mode,
            template_modes: self.template_modes,
            stack: self.stack,
            formatting: self.formatting,
            form: self.form,
            form_node: self.form_node,
            context: self.context,
            frameset_ok: self.frameset_ok,
            searched: _,
        } = *outside;
        (self.mode, self.next_state) = (Mode::Text, Some(State::Data));
    }
}
