//! Tree construction, a token at a time. It tells a [`Sink`] what the standard does.
//!
//! It keeps nothing that borrows from the input, and never reads back what a sink has built.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

// Some of what it offers is only for the sinks that keep a tree.
#![cfg_attr(not(feature = "tree"), allow(dead_code))]

mod adoption;
mod attribute;
mod close;
mod dispatch;
mod error;
mod event_line;
mod formatting;
mod fragment;
mod insert;
mod list;
mod modes;
mod other_names;
mod quirks;
mod settings;
mod sink;
mod stack;
mod table_text;
mod token;

pub use attribute::Attribute;
#[cfg(feature = "sanitize")]
pub(crate) use attribute::adjusted_name;
pub(crate) use attribute::has_class;
use dispatch::Skip;
pub(crate) use dispatch::{Steerable, tokenizer_options};
pub(crate) use error::ParseError;
pub(crate) use event_line::EventLine;
use formatting::Formatting;
#[cfg(feature = "rewrite")]
pub(crate) use fragment::Surroundings;
use modes::Mode;
pub(crate) use other_names::OtherNames;
pub use quirks::QuirksMode;
pub(crate) use settings::{Settings, copy_cost};
pub(crate) use sink::{NewElement, Origin, Place, Sink};
use stack::{Pointer, Stack};
use table_text::TableText;

use crate::names::Name;
use crate::tokenizer::State;

/// The state that the insertion modes share.
#[derive(Clone)]
pub(crate) struct Constructor<S: Sink> {
    pub(crate) sink: S,
    pub(crate) names: OtherNames,
    settings: Settings,
    /// The state to switch the tokenizer to before the next token.
    next_state: Option<State>,

    mode: Mode,
    original_mode: Mode,
    template_modes: Vec<Mode>,
    stack: Stack<S::Node>,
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
    skip: Skip,
    table_text: TableText,

    /// The element whose own end tag is being processed, once that is known.
    ended: Option<S::Node>,
    /// The elements up to this one have been checked for being left open.
    checked: Pointer,
    may_be_too_deep: bool,
    /// What has been spent of the node budget.
    nodes: u64,
}

impl<S: Sink> Constructor<S> {
    #[inline]
    pub(crate) fn new(settings: Settings, sink: S) -> Self {
        let mut constructor = Self {
            sink,
            names: OtherNames::default(),
            settings,
            next_state: None,
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            stack: const { Stack::new(S::DOCUMENT) },
            formatting: const { Formatting::new() },
            head: None,
            form: None,
            form_node: None,
            context: Name::NONE,
            quirks_mode: QuirksMode::NoQuirks,
            frameset_ok: true,
            foster_parenting: false,
            skip: Skip::ByteOrderMark,
            table_text: TableText::default(),
            ended: None,
            checked: Pointer::BOTTOM,
            may_be_too_deep: false,
            nodes: 0,
        };
        if let Some((namespace, name)) = settings.context {
            constructor.begin_fragment(namespace, name);
        }
        constructor
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn quirks_mode(&self) -> QuirksMode {
        self.quirks_mode
    }

    /// What has been spent of the [node budget](Settings::max_nodes).
    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether an element may be nested past [the limit](Settings::flatten_past) all the same.
    pub(crate) fn may_be_too_deep(&self) -> bool {
        self.may_be_too_deep
    }

    /// How many elements or markers are remembered. With [`held`](Self::held), it bounds the memory.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.stack.len().max(self.formatting.len())
    }

    /// How many bytes of whitespace in a table wait to learn whether they are to be moved.
    #[inline]
    pub(crate) fn held(&self) -> usize {
        self.table_text.size()
    }

    /// Whether anything is [held](Self::held).
    #[inline]
    pub(crate) fn is_holding(&self) -> bool {
        !self.table_text.is_empty()
    }

    /// Frees the numbers of unknown names that are no longer open, if they have piled up. It is for
    /// a sink that keeps no such number.
    #[inline]
    pub(crate) fn forget_closed_names(&mut self) {
        if self.names.len() > 2 * self.stack.len() + 256 {
            self.names.retain(|name| self.stack.has_any_called(name));
        }
    }

    fn is_fragment(&self) -> bool {
        self.settings.context.is_some()
    }

    /// Whether a `template` is open, or is the fragment's context.
    fn is_in_template(&self) -> bool {
        self.stack.find(Name::TEMPLATE).is_some() || self.context == Name::TEMPLATE
    }
}

/// What a rewriter must know to keep a parser of its output in step.
#[cfg(feature = "rewrite")]
impl<S: Sink> Constructor<S> {
    /// The element that the last end tag was for, if any.
    #[inline]
    pub(crate) fn end_tag_owner(&self) -> Option<S::Node> {
        self.ended
    }

    pub(crate) fn is_open(&self, name: Name) -> bool {
        self.stack.find(name).is_some()
    }

    /// Where the whitespace that is [held](Self::held) starts.
    pub(crate) fn held_from(&self) -> Option<u64> {
        self.table_text.start()
    }

    /// The formatting elements that the next text would reopen, innermost first, each with the
    /// offset of its start tag.
    #[inline]
    pub(crate) fn dormant_formatting(&self) -> impl Iterator<Item = (Name, u64)> {
        let dormant = self.formatting.dormant(&self.stack);
        dormant.map(|entry| (self.formatting.name(entry), self.formatting.tag(entry).span().start))
    }
}
