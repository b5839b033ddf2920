//! Deciding which of a token's faults are mistakes, and which only echo an earlier one.
//!
//! An echo is only ever excused by something that was reported, so a page has errors exactly if the
//! standard says that it has.

mod end_tag;
mod placement;

use std::borrow::Cow;
use std::collections::VecDeque;

use super::expected::Expected;
use super::sink::{Element, Elements, Fault, Id, Standing};
use super::wording::{Mention, Mistake};
use crate::check::{Code, ParseError};
use crate::construct::{Constructor, Origin, Sink};
use crate::names::Name;
use crate::token::Token;

/// What earlier tokens have left to know.
#[derive(Clone, Default)]
pub(in crate::check) struct Memory {
    /// End tags that may still come, for elements that were cut off or never opened.
    end_tags: Expected,
    /// Elements that may be left open, since an end tag was ignored or was taken by a `<div/>`.
    start_tags: Expected,
    /// The last `p` or `head` that ended with no end tag, its depth, and the token that ended it.
    ended_early: Option<(Name, usize, Mention)>,
    lacks_doctype: bool,
    /// Whether a report has shown the doctype, `html`, `head` and `body` to be out of order.
    has_broken_skeleton: bool,
    /// Whether something unfinished has swallowed the rest of the input.
    pub(super) is_cut_short: bool,
}

/// Looks at the step that `token` has just caused. No token is the end of input.
pub(super) struct Judge<'a> {
    pub(super) constructor: &'a mut Constructor<Elements>,
    pub(super) memory: &'a mut Memory,
    pub(super) errors: &'a mut VecDeque<ParseError>,
    pub(super) token: Option<&'a Token<'a>>,
}

impl<'a> Judge<'a> {
    pub(super) fn judge(mut self) {
        let step = &self.constructor.sink.step;
        let mends = |fault: &Fault| !matches!(fault, Fault::MissingDoctype | Fault::Nul);
        let is_mended = step.faults.iter().any(mends);
        if !step.faults.is_empty() {
            self.judge_faults();
        } else if let Some(ended) = step.ended
            && self.element(ended).origin.is_copy()
        {
            self.memory.end_tags.take(&self.tag_name());
        }
        self.remember_closed(is_mended);
    }

    fn judge_faults(&mut self) {
        let is_echo = self.ends_what_never_started();
        let mut chief = None;
        for at in 0..self.constructor.sink.step.faults.len() {
            match self.constructor.sink.step.faults[at] {
                Fault::MissingDoctype => {
                    self.memory.lacks_doctype = true;
                    self.report(Mistake::Plain(Code::MissingDoctype));
                }
                Fault::LegacyDoctype => self.report(Mistake::Plain(Code::LegacyDoctype)),
                // Anywhere else, it is the token's error already.
                Fault::Nul if matches!(self.token, Some(Token::CData(_))) => {
                    self.report(Mistake::Plain(Code::UnexpectedNullCharacter));
                }
                Fault::Nul => {}
                Fault::SelfClosing => self.self_closing(),
                Fault::LeftOpen(element) if is_echo => self.raise(element, Standing::Reported),
                Fault::LeftOpen(element) => self.left_open(element),
                fault if chief.is_none_or(|chief| rank(fault) > rank(chief)) => chief = Some(fault),
                _ => {}
            }
        }
        match (chief, self.token) {
            (Some(fault), Some(Token::EndTag(tag))) => self.end_tag(tag, fault),
            (Some(fault), _) => self.placement(fault),
            (None, _) => {}
        }
    }

    /// Whether this is the end tag of an inner `form`, `body` or `html`, which ends the outer one.
    fn ends_what_never_started(&self) -> bool {
        matches!(self.token, Some(Token::EndTag(_)))
            && matches!(self.known_name(), Name::FORM | Name::BODY | Name::HTML)
            && self.memory.end_tags.has(&self.tag_name())
    }

    fn self_closing(&mut self) {
        let Some(element) = self.constructor.sink.step.started else { return };
        self.raise(element, Standing::Reported);
        self.memory.start_tags.add(&self.tag_name(), 0);
        // In SVG or MathML that was cut off, the author had it right.
        if !self.memory.end_tags.has("svg") && !self.memory.end_tags.has("math") {
            self.report(Mistake::SelfClosing);
        }
    }

    fn left_open(&mut self, id: Id) {
        let Element { name, namespace, standing, .. } = *self.element(id);
        let was_expected =
            self.memory.start_tags.take(self.constructor.names.spell(name, namespace));
        if standing == Standing::Sound && !was_expected && !self.memory.is_cut_short {
            let cut_off_by = self.token.map(|_| self.here());
            self.errors.push_back(Mistake::Unclosed(cut_off_by).at(self.mention(id)));
        }
        self.raise(id, Standing::Reported);
        let scripting = self.constructor.settings().scripting;
        self.memory.is_cut_short |=
            self.token.is_none() && self.element(id).html_name().text_content(scripting).is_some();
    }

    /// Notes which end tags may yet come for the elements that this token closed.
    fn remember_closed(&mut self, is_mended: bool) {
        let elements = &self.constructor.sink;
        let depths = elements.step.closed.iter().map(|&id| elements[id].depth);
        let Some(depth) = depths.min() else { return };
        self.memory.end_tags.expire(depth);
        self.memory.ended_early.take_if(|(_, early, _)| depth < *early);

        for &id in &elements.step.closed {
            let element = &elements[id];
            let name = element.html_name();
            if element.origin != Origin::Written || element.has_end_tag || self.token.is_none() {
                continue;
            }
            let may_omit_end =
                name.may_outlast_body() || name.is_table_part() || name == Name::HEAD;
            if is_mended || !may_omit_end && elements.step.started != Some(id) {
                // A form's end tag reaches it from anywhere.
                let within = if name == Name::FORM { 0 } else { depth - 1 };
                let spelling = self.constructor.names.spell(element.name, element.namespace);
                self.memory.end_tags.add(spelling, within);
                self.memory.has_broken_skeleton |= name == Name::HEAD;
            } else if matches!(name, Name::P | Name::HEAD)
                && !matches!(self.token, Some(Token::EndTag(_)))
            {
                self.memory.ended_early = Some((name, element.depth, self.here()));
            }
        }
    }

    fn report(&mut self, mistake: Mistake) {
        self.errors.push_back(mistake.at(self.here()));
    }

    fn element(&self, id: Id) -> &Element {
        &self.constructor.sink[id]
    }

    fn raise(&mut self, id: Id, standing: Standing) {
        self.constructor.sink[id].raise_to(standing);
    }

    /// The token's name if it is a tag, or else nothing.
    fn tag_name(&self) -> Cow<'a, str> {
        match self.token {
            Some(Token::StartTag(tag)) => tag.name(),
            Some(Token::EndTag(tag)) => tag.name(),
            _ => Cow::Borrowed(""),
        }
    }

    fn known_name(&self) -> Name {
        Name::of(&self.tag_name())
    }

    fn here(&self) -> Mention {
        let span = self.constructor.sink.step.span.clone();
        match self.token {
            Some(Token::StartTag(tag)) => Mention::tag("<", &tag.name(), span),
            Some(Token::EndTag(tag)) => Mention::tag("</", &tag.name(), span),
            Some(Token::Data(text)) => {
                let (raw, bom) = (text.raw(), "\u{FEFF}".as_bytes());
                let rest = raw.strip_prefix(bom).filter(|_| span.start == 0).unwrap_or(raw);
                let start = span.end - rest.trim_ascii_start().len() as u64;
                Mention::other("text", start..start + rest.trim_ascii().len() as u64)
            }
            _ => Mention::other("text", span),
        }
    }

    fn mention(&self, id: Id) -> Mention {
        let element = self.element(id);
        let name = self.constructor.names.spell(element.name, element.namespace);
        Mention::tag("<", name, element.span.clone())
    }

    /// A fragment's context stands nowhere in the input.
    fn mention_if_in_input(&self, id: Id) -> Option<Mention> {
        (id != Elements::DOCUMENT).then(|| self.mention(id))
    }
}

/// Of the faults that are about where a token stands, the highest tells the most.
fn rank(fault: Fault) -> u8 {
    match fault {
        Fault::Ignored => 6,
        Fault::Misplaced => 5,
        Fault::Nested(_) | Fault::Repeated(_) => 4,
        Fault::Misnested { .. } | Fault::Mismatched(_) => 3,
        Fault::Fostered(_) => 2,
        _ => 1,
    }
}
