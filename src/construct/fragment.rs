//! Setting the parser up for a fragment.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments>

use super::modes::Mode;
use super::stack::Pointer;
use super::{Constructor, Sink};
use crate::names::{Name, Namespace, Role, TextContent};
use crate::tokenizer::State;

/// What a context element that stands in a document tells the parser, beyond its name.
#[cfg(feature = "tree")]
pub(crate) struct Surroundings {
    pub(crate) role: Role,
    pub(crate) quirks_mode: super::QuirksMode,
    pub(crate) is_in_form: bool,
}

impl<S: Sink> Constructor<S> {
    /// Places a fragment in a document, before its first token. U+FEFF is text there.
    #[cfg(feature = "tree")]
    pub(crate) fn surround(&mut self, surroundings: Surroundings) {
        let root = self.stack.top();
        self.stack[root].role = surroundings.role;
        self.quirks_mode = surroundings.quirks_mode;
        self.form = surroundings.is_in_form.then_some(Pointer::OUTSIDE);
        self.skip = super::Skip::Nothing;
    }

    /// The document node plays the `html` root, so the fragment's nodes need no moving afterwards.
    pub(super) fn begin_fragment(&mut self, namespace: Namespace, name: Name) {
        let root = self.stack.push(S::DOCUMENT, Name::HTML);
        self.context = self.settings.html_context();
        if namespace != Namespace::Html {
            self.stack[root].namespace = namespace;
            self.stack[root].role = Role::of(namespace, name, |_| None);
        }
        // A frameset can only replace a body, which no other context lets the parser open.
        self.frameset_ok = self.context == Name::HTML;
        // With no start tag, no end tag can match, so all raw text states are alike.
        self.next_state = self.context.text_content(self.settings.scripting).map(|content| {
            if content == TextContent::Rcdata { State::Rcdata } else { State::Plaintext }
        });
        match self.context {
            Name::TEMPLATE => self.template_modes.push(Mode::InTemplate),
            Name::FORM => self.form = Some(Pointer::OUTSIDE),
            _ => {}
        }
        self.reset_insertion_mode();
    }
}
