//! XML's nesting, where every element is what its tags enclose. An edit that follows it keeps XHTML
//! well-formed, while HTML's rules would imply a `tbody`, or end a `p` at a `div` inside it.
//!
//! In a page that is not well-formed, an end tag closes all that is still open in its element.

use super::{Flow, Mode};
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, Note, Sink};
use crate::names::{Name, Namespace, Role};
use crate::tokenizer::State;

impl<S: Sink> Constructor<S> {
    /// Takes a token before the first element, in place of the initial mode.
    pub(super) fn before_xml(&mut self, token: TreeToken<'_>) -> Flow {
        let is_page = match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, |_, _| {});
            }
            TreeToken::Comment(markup) if !markup.raw().starts_with(b"<?xml") => {
                self.insert_comment(markup);
                return Flow::Done;
            }
            TreeToken::Start(tag) => tag.name == Name::HTML || tag.attr("xmlns").is_some(),
            other => matches!(other, TreeToken::Comment(_) | TreeToken::Doctype(_)),
        };
        if !is_page {
            self.sink.note(Note::Snippet);
        }
        // As in a fragment, the document node is the root of the stack.
        self.stack.push(S::DOCUMENT, Name::NONE);
        self.reprocess_in(Mode::Xml)
    }

    pub(super) fn in_xml(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            // A document node holds no text.
            TreeToken::Text(_) if S::KEEPS_NODES && self.stack.current().name == Name::NONE => {}
            TreeToken::Text(text) => self.insert_text(text),
            TreeToken::Comment(markup) | TreeToken::Doctype(markup) => self.insert_comment(markup),
            TreeToken::Start(tag) => self.xml_element(tag),
            TreeToken::End(name) => {
                let open = self.stack.find(name).filter(|_| name != Name::NONE);
                // A fragment's root is called `html`, and has no tags.
                if let Some(open) = open.filter(|_| name != Name::HTML || !self.is_fragment()) {
                    self.note_end_tag(open);
                    self.pop_through(open);
                }
            }
            TreeToken::Eof => {}
        }
        Flow::Done
    }

    fn xml_element(&mut self, tag: Tag<'_>) {
        // A `<br>` that lacks its slash must not take in all the elements after it.
        self.pop_while(|open| open.name.is_void());
        let parent = self.stack.current();
        let namespace = if parent.role.reads_as_html(tag.name) {
            tag.name.namespace_in_html()
        } else {
            parent.namespace
        };
        let node = self.insert_element(tag, namespace);
        if tag.self_closing() {
            return self.close_at_own_tag(node);
        }
        let open = self.stack.push(node, tag.name);
        self.stack[open].namespace = namespace;
        self.stack[open].role = Role::of(namespace, tag.name, |name| tag.attr(name));
        // A tree may be written as HTML, where no markup can stand in a `title` or its kin.
        if S::KEEPS_NODES && namespace == Namespace::Html {
            self.next_state =
                tag.name.text_content(self.settings.scripting).map(State::for_content);
        }
    }
}
