//! The modes from the start of a document to the start of its body.

use super::{Flow, Mode};
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, Note, ParseError, Place, QuirksMode, Sink, quirks};
use crate::names::{Name, Namespace};
use crate::token::Token;

/// Whether an end tag acts as "anything else" before the body, where others are ignored.
fn implies_structure(name: Name) -> bool {
    matches!(name, Name::BODY | Name::HTML | Name::BR)
}

/// Whether every mode before the body takes this for "anything else", unless it is whitespace.
fn starts_body(token: TreeToken<'_>) -> bool {
    match token {
        TreeToken::Start(Tag {
            name: Name::HTML | Name::HEAD | Name::NOSCRIPT | Name::BODY | Name::FRAMESET,
            ..
        }) => false,
        TreeToken::Start(tag) => !tag.name.belongs_in_head(),
        TreeToken::End(name) => implies_structure(name),
        TreeToken::Text(_) | TreeToken::Eof => true,
        TreeToken::Comment(_) | TreeToken::Doctype(_) => false,
    }
}

impl<S: Sink> Constructor<S> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode>
    pub(super) fn initial(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            _ if self.settings.nests_as_xml => return self.before_xml(token),
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, |_, _| {});
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(markup @ Token::Decl(decl)) => {
                let doctype = decl.doctype();
                if S::HEARS_ERRORS && quirks::is_legacy(&doctype) {
                    self.error(ParseError::LegacyDoctype);
                }
                self.leave_initial(quirks::mode_for(&doctype));
                self.insert_markup_at(Place::In(S::DOCUMENT), markup);
            }
            _ => {
                self.error(ParseError::MissingDoctype);
                self.leave_initial(QuirksMode::Quirks);
                return self.begin_without_doctype(token);
            }
        }
        Flow::Done
    }

    fn begin_without_doctype(&mut self, token: TreeToken<'_>) -> Flow {
        let name = if let TreeToken::Start(tag) = token { tag.name } else { Name::NONE };
        if !matches!(name, Name::HTML | Name::HEAD | Name::BODY | Name::FRAMESET) {
            self.sink.note(Note::Snippet);
        }
        if self.settings.implies_table && name.is_table_part() {
            self.imply_skeleton();
            self.start_tag_in_body(Tag::implied(Name::TABLE));
            self.implied_table = self.stack.pointer(self.stack.top());
            return Flow::Reprocess;
        }
        self.before_html(token)
    }

    fn leave_initial(&mut self, quirks_mode: QuirksMode) {
        (self.quirks_mode, self.mode) = (quirks_mode, Mode::BeforeHtml);
        self.sink.set_quirks_mode(quirks_mode);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-before-html-insertion-mode>
    pub(super) fn before_html(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, |_, _| {});
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) => return self.ignore(),
            TreeToken::Start(tag @ Tag { name: Name::HTML, .. }) => {
                self.insert(tag);
                self.mode = Mode::BeforeHead;
            }
            TreeToken::End(name) if name != Name::HEAD && !implies_structure(name) => {
                return self.ignore();
            }
            _ if starts_body(token) => {
                self.imply_skeleton();
                return self.in_body(token);
            }
            _ => {
                self.insert(Tag::implied(Name::HTML));
                return self.reprocess_in(Mode::BeforeHead);
            }
        }
        Flow::Done
    }

    /// What "before html" and the next three modes would do in turn, which is much of the work on a snippet.
    fn imply_skeleton(&mut self) {
        let append = |this: &mut Self, name, parent| {
            this.insert_element_at(Place::In(parent), Tag::implied(name), Namespace::Html)
        };
        let html = append(self, Name::HTML, S::DOCUMENT);
        let head = append(self, Name::HEAD, html);
        self.sink.close(head);
        let body = append(self, Name::BODY, html);
        self.stack.push(html, Name::HTML);
        self.stack.push(body, Name::BODY);
        (self.head, self.mode) = (Some(head), Mode::InBody);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-before-head-insertion-mode>
    pub(super) fn before_head(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, |_, _| {});
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) => return self.ignore(),
            TreeToken::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            TreeToken::Start(tag @ Tag { name: Name::HEAD, .. }) => self.open_head(tag),
            TreeToken::End(name) if name != Name::HEAD && !implies_structure(name) => {
                return self.ignore();
            }
            _ => {
                self.open_head(Tag::implied(Name::HEAD));
                return Flow::Reprocess;
            }
        }
        Flow::Done
    }

    fn open_head(&mut self, tag: Tag<'_>) {
        let head = self.insert(tag);
        self.head = Some(self.stack[head].node);
        self.mode = Mode::InHead;
    }

    /// The head can be pushed again until the body starts, so the sink is only told then.
    fn pop_head(&mut self) {
        self.stack.pop();
        self.mode = Mode::AfterHead;
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead>
    pub(super) fn in_head(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, Self::insert_text);
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) | TreeToken::Start(Tag { name: Name::HEAD, .. }) => {
                return self.ignore();
            }
            TreeToken::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            TreeToken::Start(tag @ Tag { name: Name::NOSCRIPT, .. })
                if !self.settings.bounds_noscript() =>
            {
                self.insert(tag);
                self.mode = Mode::InHeadNoscript;
            }
            TreeToken::Start(tag) if tag.name.belongs_in_head() || tag.name == Name::NOSCRIPT => {
                self.head_element(tag)
            }
            TreeToken::End(Name::HEAD) => {
                self.note_end_tag(self.stack.top());
                self.pop_head();
            }
            TreeToken::End(Name::TEMPLATE) => self.template_end_tag(),
            TreeToken::End(name) if !implies_structure(name) => return self.ignore(),
            _ => {
                self.pop_head();
                return Flow::Reprocess;
            }
        }
        Flow::Done
    }

    /// The "in head" rules for a start tag that belongs there, which other modes use too.
    pub(super) fn head_element(&mut self, tag: Tag<'_>) {
        match tag.name.text_content(self.settings.bounds_noscript()) {
            Some(content) => self.insert_with_text(tag, content),
            None if tag.name == Name::TEMPLATE => self.open_template(tag),
            None => _ = self.insert_void(tag),
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inheadnoscript>
    pub(super) fn in_head_noscript(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => self.in_head(token),
            TreeToken::Comment(_)
            | TreeToken::Doctype(_)
            | TreeToken::Start(Tag {
                name:
                    Name::HTML
                    | Name::BASEFONT
                    | Name::BGSOUND
                    | Name::LINK
                    | Name::META
                    | Name::NOFRAMES
                    | Name::STYLE,
                ..
            }) => self.in_head(token),
            TreeToken::Start(Tag { name: Name::HEAD | Name::NOSCRIPT, .. }) => self.ignore(),
            TreeToken::End(Name::NOSCRIPT) => {
                self.pop_at_end_tag();
                self.mode = Mode::InHead;
                Flow::Done
            }
            TreeToken::End(name) if name != Name::BR => self.ignore(),
            _ => {
                let is_at_end = matches!(token, TreeToken::Eof);
                let error = if is_at_end { ParseError::LeftOpen } else { ParseError::Nested };
                self.error_at(error, self.stack.top());
                self.pop();
                self.reprocess_in(Mode::InHead)
            }
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-after-head-insertion-mode>
    pub(super) fn after_head(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => return self.in_head(token),
            TreeToken::Comment(_)
            | TreeToken::Doctype(_)
            | TreeToken::Start(Tag { name: Name::HTML | Name::HEAD, .. }) => {
                return self.in_head(token);
            }
            TreeToken::Start(tag @ Tag { name: Name::BODY, .. }) => {
                self.follow_head(tag, Mode::InBody);
                self.frameset_ok = false;
            }
            TreeToken::Start(tag @ Tag { name: Name::FRAMESET, .. }) => {
                self.follow_head(tag, Mode::InFrameset)
            }
            TreeToken::Start(tag) if tag.name.belongs_in_head() => {
                self.error(ParseError::Misplaced);
                if let Some(head) = self.head {
                    let head = self.stack.push(head, Name::HEAD);
                    self.head_element(tag);
                    self.stack.remove(head);
                }
            }
            TreeToken::End(name) if !implies_structure(name) => return self.ignore(),
            _ => {
                self.follow_head(Tag::implied(Name::BODY), Mode::InBody);
                self.frameset_ok = true;
                return Flow::Reprocess;
            }
        }
        Flow::Done
    }

    /// Closes the head for good, and opens the body or frameset.
    fn follow_head(&mut self, tag: Tag<'_>, mode: Mode) {
        if let Some(head) = self.head {
            self.sink.close(head);
        }
        self.insert(tag);
        self.mode = mode;
    }
}
