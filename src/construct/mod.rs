//! Tree construction, a token at a time. It tells a [`Sink`] what the standard does.
//!
//! It keeps nothing that borrows from the input, and never reads back what a sink has built.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

mod adoption;
mod attribute;
mod close;
mod deferred;
mod dispatch;
mod driver;
mod error;
mod event_line;
mod formatting;
mod fragment;
mod hazards;
mod insert;
mod list;
mod modes;
mod noscript;
mod other_names;
mod quirks;
mod setters;
mod settings;
mod sink;
mod stack;
mod subject;
mod table_text;
mod token;

pub use attribute::Attribute;
use deferred::Deferred;
use dispatch::Skip;
pub(crate) use driver::{Driver, Stop};
pub(crate) use error::ParseError;
use formatting::Formatting;
use modes::Mode;
use noscript::Noscript;
pub(crate) use other_names::OtherNames;
pub use quirks::QuirksMode;
pub(crate) use setters::shared_setters;
pub(crate) use settings::{Settings, copy_cost};
pub(crate) use sink::{CutOff, NewElement, Note, Origin, Place, Sink};
use stack::{Pointer, Stack};
pub(crate) use subject::Subject;
use table_text::TableText;
#[cfg(feature = "tree")]
pub(crate) use {attribute::adjusted_name, driver::tokenizer_options, fragment::Surroundings};

use std::sync::Arc;

use crate::names::Name;
use crate::tokenizer::State;

/// The state that the insertion modes share.
#[derive(Clone)]
pub(crate) struct Constructor<S: Sink> {
    pub(crate) sink: S,
    pub(crate) names: OtherNames,
    settings: Settings,
    /// The names that `/>` closes, as the caller has declared.
    self_closing: Option<Arc<[String]>>,
    /// Whether `/>` closes any HTML element.
    minds_self_closing: bool,
    /// The state to switch the tokenizer to before the next token.
    next_state: Option<State>,

    mode: Mode,
    original_mode: Mode,
    template_modes: Vec<Mode>,
    stack: Stack<S::Node>,
    /// The current node of `stack`, and then the open elements above it. It is empty unless
    /// [deferring](Self::defer).
    deferred: Vec<Deferred<S::Node>>,
    /// Whether text would go into the sink's innermost node, and change nothing else. It holds until the
    /// deferred entries are [settled](Self::settle), and not deriving it at each token saves 1 to 2% of a rewrite.
    is_text_simple: bool,
    formatting: Formatting,
    head: Option<S::Node>,
    form: Option<Pointer>,
    /// The element that `form` was last set to, unless that is outside a fragment.
    form_node: Option<S::Node>,
    /// The name of a fragment's context, if that is an HTML element.
    context: Name,
    quirks_mode: QuirksMode,
    frameset_ok: bool,
    foster_parenting: bool,
    /// The table that was [implied](Settings::implies_table) around the input.
    implied_table: Pointer,
    skip: Skip,
    table_text: TableText,
    noscript: Option<Box<Noscript<S::Node>>>,

    /// The element whose own end tag is being processed. It is `None` only until that is known.
    ended: Option<S::Node>,
    /// The elements up to this one have been checked for being left open.
    checked: Pointer,
    may_be_too_deep: bool,
    /// What has been spent of the node budget.
    nodes: u64,
    /// Below this many nodes, no limit can have been passed.
    safe_nodes: u64,
}

impl<S: Sink> Constructor<S> {
    /// It is large, so only a fragment's is changed and then moved. That saves 4% of a snippet's time.
    #[inline(always)]
    fn new(settings: Settings, self_closing: Option<Arc<[String]>>, sink: S) -> Self {
        let Some((namespace, name)) = settings.context else {
            return Self::of_document(settings, self_closing, sink);
        };
        let mut constructor = Self::of_document(settings, self_closing, sink);
        constructor.begin_fragment(namespace, name);
        constructor
    }

    #[inline(always)]
    fn of_document(settings: Settings, self_closing: Option<Arc<[String]>>, sink: S) -> Self {
        Self {
            sink,
            names: OtherNames::default(),
            settings,
            minds_self_closing: settings.xhtml || self_closing.is_some(),
            self_closing,
            next_state: None,
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            stack: const { Stack::new(S::DOCUMENT) },
            deferred: Vec::new(),
            is_text_simple: false,
            formatting: const { Formatting::new() },
            head: None,
            form: None,
            form_node: None,
            context: Name::NONE,
            quirks_mode: QuirksMode::NoQuirks,
            frameset_ok: true,
            foster_parenting: false,
            implied_table: Pointer::OUTSIDE,
            skip: Skip::ByteOrderMark,
            table_text: TableText::default(),
            noscript: None,
            ended: Some(S::DOCUMENT),
            checked: Pointer::BOTTOM,
            may_be_too_deep: false,
            nodes: 0,
            safe_nodes: 0,
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    #[cfg(feature = "tree")]
    pub(crate) fn quirks_mode(&self) -> QuirksMode {
        self.quirks_mode
    }

    /// What has been spent of the [node budget](Settings::max_nodes).
    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether an element may be nested past [the limit](Settings::flatten_past).
    #[cfg(feature = "tree")]
    pub(crate) fn may_be_too_deep(&self) -> bool {
        self.may_be_too_deep
    }

    /// Whether the next text would reopen a formatting element.
    #[inline(always)]
    pub(crate) fn has_closed_formatting(&self) -> bool {
        self.deferred.is_empty() && self.formatting.closed(&self.stack).next().is_some()
    }

    /// The elements that it would reopen, innermost first, each with the offset of its start tag.
    #[cfg(feature = "rewrite")]
    pub(crate) fn closed_formatting(&self) -> impl Iterator<Item = (Name, u64)> {
        let closed = self.formatting.closed(&self.stack);
        closed.map(|entry| (self.formatting.name(entry), self.formatting.tag(entry).span().start))
    }

    /// Whether a `form` tag would now be ignored, or nest in another.
    #[cfg(feature = "tree")]
    #[inline]
    pub(crate) fn is_in_form(&self) -> bool {
        self.form.is_some() || self.stack.find(Name::FORM).is_some()
    }

    /// Whether `</noscript` would now end an element.
    #[inline]
    pub(crate) fn is_in_noscript(&self) -> bool {
        self.context == Name::NOSCRIPT || self.stack.find(Name::NOSCRIPT).is_some()
    }

    fn is_fragment(&self) -> bool {
        self.settings.context.is_some() || self.noscript.is_some()
    }

    /// Whether a `template` is open, or is the fragment's context.
    fn is_in_template(&self) -> bool {
        self.stack.find(Name::TEMPLATE).is_some() || self.context == Name::TEMPLATE
    }
}
