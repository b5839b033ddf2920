//! Runs of text in the data, RCDATA, RAWTEXT, script data and PLAINTEXT states.

use super::raw_text::{self, ScriptEscape};
use super::{Attempt, Found, State, Verdict, markup};
use crate::scan::find;
use crate::token::syntax::CDATA_OPEN;
use crate::token::{Form, Kind};

impl Attempt<'_> {
    pub(super) fn text(&mut self, state: State) -> Option<Found> {
        let rest = self.rest;
        let is_xml = self.is_in_xml_text(state);
        let form = match state {
            State::Data => Form::DataState,
            _ if is_xml => Form::Rcdata,
            State::Rcdata => Form::Rcdata,
            _ => Form::RawText,
        };
        let text = |len| Found { form, ..Found::new(Kind::Data, len) };
        let splits_at_references = form != Form::RawText && !self.options.convert_charrefs;

        let mut at = self.progress.scanned;
        while at < rest.len() {
            at = match state {
                State::Plaintext => rest.len(),
                _ if splits_at_references => find::<32>(rest, at..rest.len(), *b"<&"),
                _ if self.progress.escape != ScriptEscape::None => {
                    find::<32>(rest, at..rest.len(), *b"<-")
                }
                _ => find::<32>(rest, at..rest.len(), *b"<"),
            };
            let here = &rest[at..];
            let cdata = if is_xml { raw_text::starts_with(here, CDATA_OPEN) } else { Verdict::No };
            let verdict = match (here.first(), state) {
                (None, _) => break,
                (Some(b'&'), _) => self.starts_reference(here),
                _ if cdata == Verdict::Yes => return Some(text(at)),
                _ if cdata == Verdict::Undecided => cdata,
                (_, State::Data) => markup::starts(here),
                (_, State::ScriptData) => {
                    self.progress.escape.ends_script(here, self.last_start_tag)
                }
                _ => raw_text::starts_tag(here, b"</", self.last_start_tag),
            };
            match verdict {
                Verdict::Yes if at == 0 && here[0] == b'&' => return self.reference(),
                Verdict::Yes => return Some(Found { ends_state: here[0] == b'<', ..text(at) }),
                Verdict::Undecided if !self.closed => break,
                Verdict::Undecided | Verdict::No => at += 1,
            }
        }
        if self.closed {
            return Some(text(rest.len()));
        }
        self.progress.scanned = at;
        self.piece(at, form).map(text)
    }
}
