//! Tree construction: the tokenizer's loop, the dispatcher, and the state that the modes share.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

mod adoption;
mod formatting;
mod fragment;
mod insert;
mod list;
mod merge;
mod modes;
mod quirks;
mod selectedcontent;
mod stack;
mod token;

use std::borrow::Cow;
use std::mem;

use formatting::Formatting;
use modes::{Flow, Mode};
use stack::{Pointer, Role, Stack};
use token::{Remark, Tag, Text, Token};

use super::arena::{Arena, NodeId, Span};
use super::filter::Filter;
use super::name::{Interner, Name, Names};
use super::{Document, Error, Options, QuirksMode};
use crate::token::{Dialect, Form, Token as Lexeme};
use crate::tokenizer::{self, State, Tokenizer};
use crate::unescape::reference::Context;
use crate::unescape::{Nul, Rules};

pub(super) fn run<'a>(
    source: &'a str,
    options: &Options,
    filter: &impl Filter,
) -> Result<Document<'a>, Error> {
    if u32::try_from(source.len()).is_err() {
        return Err(Error::InputTooLarge { len: source.len() as u64 });
    }
    let mut builder = TreeBuilder::new(source, options, filter);
    if let Some((namespace, name)) = options.context {
        builder.begin_fragment(namespace, name);
    }
    let markup = source.strip_prefix('\u{FEFF}').unwrap_or(source);
    let options = tokenizer::Options::new().dialect(Dialect::Whatwg).self_steering(false);
    builder.build(&mut options.tokenize(markup), (source.len() - markup.len()) as u32)?;
    Ok(builder.document)
}

struct TreeBuilder<'a, 'f, F> {
    source: &'a str,
    /// The state to switch the tokenizer to before the next token.
    next_state: Option<State>,
    filter: &'f F,
    document: Document<'a>,
    interner: Interner<'a>,

    mode: Mode,
    original_mode: Mode,
    template_modes: Vec<Mode>,
    stack: Stack,
    formatting: Formatting,
    head: Option<NodeId>,
    form: Option<Pointer>,
    is_fragment: bool,
    frameset_ok: bool,
    foster_parenting: bool,
    skips_newline: bool,
    pending_table_text: Vec<Text>,
    /// Further `html` and `body` tags, whose attributes are merged at the end.
    repeated_tags: Vec<(NodeId, Tag)>,
    has_selectedcontent: bool,

    max_depth: usize,
    max_nodes: u64,
    nodes: u64,
}

impl<'a, 'f, F: Filter> TreeBuilder<'a, 'f, F> {
    #[inline(always)]
    fn new(source: &'a str, options: &Options, filter: &'f F) -> Self {
        // Real pages have a node for every hundred bytes or so.
        const BYTES_PER_NODE: usize = 64;
        Self {
            source,
            next_state: None,
            filter,
            document: Document {
                source: source.into(),
                arena: Arena::with_capacity((source.len() / BYTES_PER_NODE).clamp(14, 1 << 16)),
                names: Names::default(),
                attributes: Vec::new(),
                attribute_lists: Vec::new(),
                quirks_mode: QuirksMode::NoQuirks,
                context: Name::NONE,
                scripting: options.scripting,
                is_filtered: F::ACTIVE,
            },
            interner: Interner::default(),
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            stack: Stack::new(),
            formatting: Formatting::new(),
            head: None,
            form: None,
            is_fragment: false,
            frameset_ok: true,
            foster_parenting: false,
            skips_newline: false,
            pending_table_text: Vec::new(),
            repeated_tags: Vec::new(),
            has_selectedcontent: false,
            max_depth: options.max_depth,
            max_nodes: options.max_nodes(source.len()),
            nodes: 0,
        }
    }

    /// `skipped` is the length of the byte order mark, which `tokenizer` does not see.
    fn build(&mut self, tokenizer: &mut Tokenizer<&'a [u8]>, skipped: u32) -> Result<(), Error> {
        loop {
            if let Some(state) = self.next_state.take() {
                tokenizer.set_state(state);
            }
            let is_in_html = self.stack.current().role == Role::Html;
            tokenizer.set_allow_cdata(!is_in_html);
            let Some(lexeme) = tokenizer.next() else { break };
            let range = lexeme.span();
            let span =
                Span { start: range.start as u32 + skipped, end: range.end as u32 + skipped };
            self.take(lexeme, span, is_in_html && self.mode == Mode::InBody);
            self.check_budget(span.start as usize)?;
        }
        self.process_in_any_mode(Token::Eof);
        if !self.repeated_tags.is_empty() {
            self.merge_repeated_tags();
        }
        if self.has_selectedcontent {
            self.fill_selectedcontent();
        }
        self.check_budget(self.source.len())
    }

    #[inline]
    fn check_budget(&self, offset: usize) -> Result<(), Error> {
        if self.nodes > self.max_nodes {
            return Err(Error::NodeBudget { offset: offset as u64, limit: self.max_nodes });
        }
        Ok(())
    }

    /// Turns one of the tokenizer's tokens into at most one of the standard's, and processes it.
    ///
    /// It `is_usual` if the mode is "in body" and the current node is an HTML element.
    #[inline(always)]
    fn take(&mut self, lexeme: Lexeme<'a>, span: Span, is_usual: bool) {
        let skips_newline = mem::take(&mut self.skips_newline);
        let (span, rules) = match lexeme {
            Lexeme::StartTag(tag) => {
                let name = tag.known_name().unwrap_or_else(|| self.name(tag.name()));
                return self.process(Token::Start(Tag { name, span }), is_usual);
            }
            Lexeme::EndTag(tag) => {
                let name = tag.known_name().unwrap_or_else(|| self.name(tag.name()));
                return self.process_end_tag(Tag { name, span }, is_usual);
            }
            Lexeme::Comment(_) => {
                return self.process(Token::Comment(Remark::Comment, span), is_usual);
            }
            Lexeme::Pi(_) => return self.process(Token::Comment(Remark::Pi, span), is_usual),
            Lexeme::Decl(_) => return self.process(Token::Doctype(span), is_usual),
            Lexeme::Data(data) => match data.0.form {
                Form::Usual => (span, Rules::whatwg(Some(Context::Text), Nul::Drop)),
                Form::Rcdata => (span, Rules::whatwg(Some(Context::Text), Nul::Replace)),
                Form::RawText | Form::OpenCdata => (span, Rules::whatwg(None, Nul::Replace)),
                Form::Discarded => return self.skips_newline = skips_newline,
            },
            Lexeme::CData(cdata) => {
                let content = cdata.content();
                let span = Span {
                    start: span.start + content.start as u32,
                    end: span.start + content.end as u32,
                };
                (span, Rules::whatwg(None, Nul::Drop))
            }
            // References are left in their text.
            Lexeme::CharRef(_) => return,
        };
        let text = Text { span, rules };
        if let Some(text) = if skips_newline { text.skip_newline(self.source) } else { Some(text) }
            && !span.is_empty()
        {
            self.process(Token::Text(text), is_usual);
        }
    }

    #[inline(always)]
    fn name(&mut self, name: Cow<'a, str>) -> Name {
        self.interner.intern(&mut self.document.names, name)
    }

    /// Processes an end tag, and notes it on the element of its name if it closes that.
    #[inline(always)]
    fn process_end_tag(&mut self, tag: Tag, is_usual: bool) {
        let namesake = self.stack.find_foreign(tag.name).or_else(|| self.stack.find(tag.name));
        let before = namesake.map(|slot| (self.stack.pointer(slot), self.stack[slot].node));
        self.process(Token::End(tag), is_usual);
        if let Some((pointer, node)) = before
            && self.stack.locate(pointer).is_none()
            && let Some(element) = self.document.arena.element_mut(node)
        {
            element.end_tag = tag.span.start;
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>
    #[inline(always)]
    fn process(&mut self, token: Token, is_usual: bool) {
        // Most tokens come this way, and inlining it saves matching on the token twice.
        let flow = if is_usual { self.in_body_inline(token) } else { Flow::Reprocess(token) };
        if let Flow::Reprocess(token) = flow {
            self.process_in_any_mode(token);
        }
    }

    #[inline(never)]
    fn process_in_any_mode(&mut self, mut token: Token) {
        while let Flow::Reprocess(rest) = self.dispatch(token) {
            token = rest;
        }
    }

    #[inline(always)]
    fn dispatch(&mut self, token: Token) -> Flow {
        let is_html = match (self.stack.current().role, token) {
            (Role::Html, _) | (_, Token::Eof) => true,
            (Role::TextIntegrationPoint, Token::Start(tag)) => {
                !matches!(tag.name, Name::MGLYPH | Name::MALIGNMARK)
            }
            (Role::Annotation, Token::Start(tag)) => tag.name == Name::SVG,
            (Role::HtmlIntegrationPoint, Token::Start(_)) => true,
            (Role::HtmlIntegrationPoint | Role::TextIntegrationPoint, Token::Text(_)) => true,
            _ => false,
        };
        if is_html { self.in_current_mode(token) } else { self.in_foreign_content(token) }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#generic-raw-text-element-parsing-algorithm>
    fn begin_text(&mut self, tag: Tag, state: State) {
        self.insert(tag);
        self.next_state = Some(state);
        self.original_mode = mem::replace(&mut self.mode, Mode::Text);
    }

    /// Whether a `template` is open, or is the fragment's context.
    fn is_in_template(&self) -> bool {
        self.stack.find(Name::TEMPLATE).is_some() || self.document.context == Name::TEMPLATE
    }
}
