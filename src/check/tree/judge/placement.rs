//! Start tags, text and doctypes that stand where they may not.

use std::mem;

use super::Judge;
use crate::check::Code;
use crate::check::tree::sink::{Fault, Standing};
use crate::check::tree::wording::{Mention, Mistake};
use crate::construct::Origin;
use crate::names::Name;
use crate::token::Token;

impl Judge<'_> {
    pub(super) fn placement(&mut self, fault: Fault) {
        let name = self.known_name();
        let is_doctype = matches!(self.token, Some(Token::Decl(_)));
        let is_skeleton = is_doctype
            || matches!(name, Name::HTML | Name::HEAD | Name::BODY)
            || matches!(fault, Fault::Misplaced) && name.belongs_in_head();
        let is_echo = self.memory.has_broken_skeleton
            && (is_skeleton || matches!(fault, Fault::AfterBody))
            || is_doctype && self.memory.lacks_doctype;
        self.memory.has_broken_skeleton |= is_skeleton;

        let mistake = match fault {
            _ if is_doctype => Some(Mistake::Plain(Code::MisplacedDoctype)),
            _ => self.misplacement(fault, name),
        };
        if let Some(mistake) = mistake.filter(|_| !is_echo) {
            self.report(mistake);
        }
        if matches!(self.token, Some(Token::StartTag(_))) {
            self.expect_end_tag(fault, name);
        }
    }

    /// `None` if the fault goes on from one that has been reported.
    fn misplacement(&mut self, fault: Fault, name: Name) -> Option<Mistake> {
        match fault {
            // The form before this one was cut off, and still counts as open.
            Fault::Ignored if name == Name::FORM && self.memory.end_tags.has("form") => None,
            // Rows with no table around them are one mistake, however many they are.
            Fault::Ignored => {
                let current = self.constructor.current_node();
                let had_dropped =
                    mem::replace(&mut self.constructor.sink[current].has_dropped, true);
                (!had_dropped).then_some(Mistake::Dropped)
            }
            Fault::Nested(outer) if self.element(outer).standing == Standing::Reported => None,
            Fault::Nested(outer) => Some(
                self.mention_if_in_input(outer)
                    .map_or(Mistake::Misplaced(Name::NONE), Mistake::NestedIn),
            ),
            Fault::Repeated(first) => Some(match self.mention_if_in_input(first) {
                Some(first) => Mistake::Repeats(Mention::other("it", first.span)),
                None => Mistake::Dropped,
            }),
            // So is all that stands between two parts of a table.
            Fault::Fostered(table) => {
                let was =
                    mem::replace(&mut self.constructor.sink[table].standing, Standing::Reported);
                (was != Standing::Reported)
                    .then(|| Mistake::Fostered(self.mention_if_in_input(table)))
            }
            Fault::AfterBody => Some(Mistake::AfterBody),
            // The link before this one was cut off.
            _ if name == Name::A => None,
            _ => Some(Mistake::Misplaced(name)),
        }
    }

    /// A misplaced start tag may be a mistyped end tag, or may have an end tag that finds no element.
    fn expect_end_tag(&mut self, fault: Fault, name: Name) {
        let within = match (self.constructor.sink.step.started, fault) {
            (Some(element), Fault::Nested(_)) => return self.raise(element, Standing::Suspect),
            (Some(_), _) => return,
            (None, Fault::Repeated(first)) if self.element(first).origin == Origin::Implied => {
                return;
            }
            (None, _) if name == Name::FORM => 0,
            (None, _) => self.element(self.constructor.current_node()).depth,
        };
        self.memory.end_tags.add(&self.tag_name(), within);
    }
}
