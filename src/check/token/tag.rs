//! Errors in start tags and end tags, finished or not.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state> and the states after it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Code, Finds, Found, reference};
use crate::token::Dialect;
use crate::token::syntax::{ends_name, skip_spaces};
use crate::unescape::reference::Context;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    BeforeName,
    /// In the name that starts at this offset.
    Name(usize),
    AfterName,
    /// In a value that this quote ends.
    Quoted(u8),
    Unquoted,
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Tag {
    at: usize,
    state: State,
    /// Where the first attribute starts.
    first_name: Option<usize>,
    names: Names,
}

impl Tag {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let at = 2 + bytes[2..].iter().take_while(|&&byte| !ends_name(byte)).count();
        Self { at, state: State::BeforeName, first_name: None, names: Names::default() }
    }

    /// Reads until there are finds, or to the end.
    pub(super) fn read_on(&mut self, bytes: &[u8], finds: &mut Finds) {
        while finds.is_empty() {
            self.state = match self.state {
                State::BeforeName => self.before_name(bytes, finds),
                State::Name(start) => self.name(bytes, start, finds),
                State::AfterName => self.after_name(bytes, finds),
                State::Quoted(quote) => self.quoted(bytes, quote, finds),
                State::Unquoted => self.unquoted(bytes, finds),
                State::Done => return,
            };
        }
    }

    fn before_name(&mut self, bytes: &[u8], finds: &mut Finds) -> State {
        let start = skip_spaces(bytes, self.at);
        self.at = start + 1;
        let byte = start..start + 1;
        match bytes[start..] {
            [] | [b'/'] => self.cut_short(bytes, finds),
            [b'>', ..] => self.close(bytes, None, finds),
            [b'/', b'>', ..] => self.close(bytes, Some(start), finds),
            [b'/', ..] => {
                finds.push(Found::at_end(Code::UnexpectedSolidusInTag, byte));
                State::BeforeName
            }
            [b'=', ..] => {
                finds.push(Found::at_start(Code::UnexpectedEqualsSignBeforeAttributeName, byte));
                State::Name(start)
            }
            _ => {
                self.at = start;
                State::Name(start)
            }
        }
    }

    fn name(&mut self, bytes: &[u8], start: usize, finds: &mut Finds) -> State {
        let stop = self.skip_until(bytes, |byte| ends_name(byte) || b"=\"'<".contains(&byte));
        if let Some(b'"' | b'\'' | b'<') = stop {
            finds.push(self.take_byte(Code::UnexpectedCharacterInAttributeName));
            return State::Name(start);
        }
        self.first_name.get_or_insert(start);
        if let Some(first) = self.names.insert(bytes, start..self.at) {
            let repeat = Found::at_end(Code::DuplicateAttribute, start..self.at);
            finds.push(Found { related: Some(first), ..repeat });
        }
        State::AfterName
    }

    /// Also "before attribute value".
    fn after_name(&mut self, bytes: &[u8], finds: &mut Finds) -> State {
        let equals = skip_spaces(bytes, self.at);
        if bytes.get(equals) != Some(&b'=') {
            return State::BeforeName;
        }
        self.at = skip_spaces(bytes, equals + 1);
        match bytes.get(self.at) {
            Some(&quote @ (b'"' | b'\'')) => {
                self.at += 1;
                State::Quoted(quote)
            }
            Some(b'>') => {
                finds.push(Found::at_end(Code::MissingAttributeValue, equals..self.at));
                State::BeforeName
            }
            _ => State::Unquoted,
        }
    }

    /// Also "after attribute value (quoted)".
    fn quoted(&mut self, bytes: &[u8], quote: u8, finds: &mut Finds) -> State {
        let Some(len) = memchr::memchr2(quote, b'&', &bytes[self.at..]) else {
            return self.cut_short(bytes, finds);
        };
        let stop = self.at + len;
        if bytes[stop] == b'&' {
            self.at = reference::read(bytes, stop, Context::Attribute, finds);
            return State::Quoted(quote);
        }
        self.at = stop + 1;
        if bytes.get(self.at).is_some_and(|&next| !ends_name(next)) {
            finds.push(Found::at_end(Code::MissingWhitespaceBetweenAttributes, stop..self.at));
        }
        State::BeforeName
    }

    fn unquoted(&mut self, bytes: &[u8], finds: &mut Finds) -> State {
        match self
            .skip_until(bytes, |byte| byte.is_ascii_whitespace() || b">&\"'<=`".contains(&byte))
        {
            Some(b'&') => self.at = reference::read(bytes, self.at, Context::Attribute, finds),
            Some(b'"' | b'\'' | b'<' | b'=' | b'`') => {
                finds.push(self.take_byte(Code::UnexpectedCharacterInUnquotedAttributeValue));
            }
            _ => return State::BeforeName,
        }
        State::Unquoted
    }

    fn close(&self, bytes: &[u8], solidus: Option<usize>, finds: &mut Finds) -> State {
        let len = bytes.len();
        if bytes[1] == b'/' {
            let attributes = self.first_name.map(|start| start..len - 1);
            finds.extend(attributes.map(|all| Found::at_end(Code::EndTagWithAttributes, all)));
            finds.extend(solidus.map(|at| Found::at_end(Code::EndTagWithTrailingSolidus, at..len)));
        }
        State::Done
    }

    fn cut_short(&self, bytes: &[u8], finds: &mut Finds) -> State {
        finds.push(Found::at_end(Code::EofInTag, 0..bytes.len()));
        State::Done
    }

    /// Moves to the first byte that `stops` accepts, and returns it.
    fn skip_until(&mut self, bytes: &[u8], stops: impl Fn(u8) -> bool) -> Option<u8> {
        self.at += bytes[self.at..].iter().take_while(|&&byte| !stops(byte)).count();
        bytes.get(self.at).copied()
    }

    fn take_byte(&mut self, code: Code) -> Found {
        self.at += 1;
        Found::at_start(code, self.at - 1..self.at)
    }
}

/// Where each attribute name first stood: in a list for a usual tag, and hashed for the rest.
#[derive(Clone, Debug, Default)]
struct Names {
    few: SmallVec<[Range<usize>; 8]>,
    many: Option<HashMap<String, Range<usize>>>,
}

impl Names {
    const MAX_FEW: usize = 32;

    /// Returns where the name stood before, if it did.
    fn insert(&mut self, tag: &[u8], name: Range<usize>) -> Option<Range<usize>> {
        let spelling = &tag[name.clone()];
        let fold = |name: &Range<usize>| Dialect::Whatwg.fold(&tag[name.clone()]).into_owned();
        // Other names can be equal once NUL and malformed bytes are replaced.
        let is_plain = spelling.iter().all(|byte| matches!(byte, 1..0x80));
        if self.many.is_none() && is_plain && self.few.len() < Self::MAX_FEW {
            let is_same =
                |other: &&Range<usize>| spelling.eq_ignore_ascii_case(&tag[(*other).clone()]);
            let first = self.few.iter().find(is_same).cloned();
            self.few.extend(first.is_none().then_some(name));
            return first;
        }
        let few = self.few.iter().map(|name| (fold(name), name.clone()));
        match self.many.get_or_insert_with(|| few.collect()).entry(fold(&name)) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(entry) => {
                entry.insert(name);
                None
            }
        }
    }
}
