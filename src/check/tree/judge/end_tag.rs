//! End tags that end nothing, or the wrong thing.

use std::mem;

use super::Judge;
use crate::check::tree::sink::{Fault, Standing};
use crate::check::tree::wording::Mistake;
use crate::names::Name;
use crate::token::EndTag;

impl Judge<'_> {
    pub(super) fn end_tag(&mut self, tag: &EndTag<'_>, fault: Fault) {
        let is_news = |judge: &Self, id| judge.element(id).standing != Standing::Reported;
        match fault {
            Fault::Ignored | Fault::Misplaced => self.stray(tag),
            Fault::Misnested { formatting, inner } => {
                if is_news(self, formatting) && is_news(self, inner) {
                    self.report(Mistake::MisnestedWith(self.mention(inner)));
                }
                self.raise(inner, Standing::Reported);
            }
            Fault::Mismatched(heading) if is_news(self, heading) => {
                self.report(Mistake::Mismatches(self.mention(heading)));
            }
            // `</p>` has broken out of SVG or MathML.
            Fault::Nested(element) => self.left_open(element),
            Fault::AfterBody => {
                let ended = self.constructor.sink.step.ended;
                if !self.memory.has_broken_skeleton && ended.is_none_or(|id| is_news(self, id)) {
                    self.report(Mistake::AfterBody);
                }
            }
            // Whatever it ends outside a table's cells was reported when it started.
            _ => {}
        }
    }

    fn stray(&mut self, tag: &EndTag<'_>) {
        if self.memory.end_tags.take(&tag.name()) {
            return;
        }
        let (name, current) = (self.known_name(), self.constructor.current_node());
        let early = self.memory.ended_early.take_if(|(ended, ..)| *ended == name);
        if name == Name::HEAD && mem::replace(&mut self.memory.has_broken_skeleton, true) {
            return;
        }
        if let Some((.., token)) = early {
            return self.report(Mistake::EndedEarlyBy(token));
        }
        if let Some(obstacle) = self.constructor.obstacle_to(tag) {
            if self.element(obstacle).standing == Standing::Sound {
                self.report(Mistake::BlockedBy(self.mention(obstacle)));
            }
            self.memory.start_tags.add(&tag.name(), 0);
            return self.raise(obstacle, Standing::Reported);
        }
        // These come in runs where a table's start tag is missing, or follow what a cell should have held.
        if name == Name::TABLE || name.is_table_part() {
            let table = self.element(current).table;
            if mem::replace(&mut self.constructor.sink[current].has_dropped, true)
                || table.is_some_and(|table| self.element(table).standing == Standing::Reported)
            {
                return;
            }
        }
        // In `<span>x</spna>`, the element's own end tag is likely to be misspelled.
        if !name.is_void() && !self.element(current).has_child_element {
            self.raise(current, Standing::Suspect);
        }
        self.report(Mistake::NothingToEnd(name));
    }
}
