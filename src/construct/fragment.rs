//! Setting the parser up for a fragment.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments>

use super::modes::Mode;
use super::stack::Pointer;
use super::{Filter, Name, NodeId, State, TreeBuilder};
use crate::tree::Namespace;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// The document node plays the `html` root, so the fragment's nodes need no moving afterwards.
    pub(super) fn begin_fragment(&mut self, namespace: Namespace, name: Name) {
        self.is_fragment = true;
        let root = self.stack.push(NodeId::ROOT, Name::HTML);
        if namespace == Namespace::Html {
            self.document.context = name;
        } else {
            self.stack[root].namespace = namespace;
            self.stack[root].role = crate::names::Role::of(namespace, name, |_| None);
        }
        // A frameset can only replace a body, which no other context lets the parser open.
        self.frameset_ok = self.document.context == Name::HTML;
        match self.document.context {
            Name::TITLE | Name::TEXTAREA => self.next_state = Some(State::Rcdata),
            Name::TEMPLATE => self.template_modes.push(Mode::InTemplate),
            Name::FORM => self.form = Some(Pointer::OUTSIDE),
            // With no start tag, no end tag can match, so all raw text states are alike.
            name if name.holds_raw_text(self.document.scripting) => {
                self.next_state = Some(State::Plaintext)
            }
            _ => {}
        }
        self.reset_insertion_mode();
    }
}
