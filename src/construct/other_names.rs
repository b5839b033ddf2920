//! Numbers for the element names that are not known in advance.

use std::collections::HashMap;
use std::sync::Arc;

use bstr::ByteSlice;

use crate::names::{KNOWN, Name, Namespace};
use crate::token::{EndTag, StartTag};

/// Each name with a colon is compared with all prefixes, and a page needs three at most.
const MAX_PREFIXES: usize = 16;

/// Whether `tag` may bind a prefix to a namespace, if the page is XHTML.
pub(super) fn declares_prefix(tag: StartTag<'_>) -> bool {
    tag.raw().contains_str("xmlns:")
}

/// The names that one document uses beyond the known ones.
#[derive(Clone, Default)]
pub(crate) struct OtherNames {
    /// By number, from `KNOWN` on.
    spellings: Vec<Arc<str>>,
    /// Made on first use, since seeding a map takes time that a snippet would notice.
    numbers: Option<HashMap<Arc<str>, Name>>,
    unused: Vec<Name>,
    /// In XHTML, the prefixes that were last bound to the namespace of HTML, SVG or MathML.
    prefixes: Vec<String>,
}

impl OtherNames {
    /// How `name` is spelled in `namespace`.
    #[inline]
    pub(crate) fn spell(&self, name: Name, namespace: Namespace) -> &str {
        name.spelling_in(namespace).unwrap_or_else(|| &self.spellings[name.index() - KNOWN])
    }

    /// With a closure in place of the `match`, each tag is copied to memory, which costs a tree 3%.
    #[inline(always)]
    pub(super) fn of_start_tag(&mut self, tag: StartTag<'_>) -> Name {
        match tag.known_name() {
            Some(name) => name,
            None => self.intern(&tag.name()),
        }
    }

    /// It is `NONE` if no start tag has had that name.
    #[inline(always)]
    pub(super) fn of_end_tag(&self, tag: EndTag<'_>) -> Name {
        match tag.known_name() {
            Some(name) => name,
            None => self.get(&tag.name()).unwrap_or(Name::NONE),
        }
    }

    /// Makes `m:math` mean `math` from here on, if `tag` binds `m` to a namespace that HTML has.
    #[cold]
    pub(super) fn bind_prefixes(&mut self, tag: StartTag<'_>) {
        for attribute in tag.attrs() {
            let (name, url) = (attribute.name(), attribute.value().unwrap_or_default());
            let Some(prefix) = name.strip_prefix("xmlns:") else { continue };
            self.prefixes.retain(|bound| bound != prefix);
            let is_known = [Namespace::Html, Namespace::Svg, Namespace::MathMl]
                .iter()
                .any(|namespace| namespace.url() == url);
            if is_known && self.prefixes.len() < MAX_PREFIXES {
                self.prefixes.push(prefix.into());
            }
        }
    }

    /// The known name that `name` has behind a bound prefix.
    fn unprefixed(&self, name: &str) -> Option<Name> {
        let local = |prefix: &String| name.strip_prefix(prefix)?.strip_prefix(':');
        self.prefixes.iter().find_map(local).map(Name::of).filter(|&name| name != Name::NONE)
    }

    /// The number of a name in lower case that is not a known one, if it has one.
    fn get(&self, name: &str) -> Option<Name> {
        self.unprefixed(name).or_else(|| self.numbers.as_ref()?.get(name).copied())
    }

    /// Like [`get`](Self::get), but gives it a number if it has none.
    pub(crate) fn intern(&mut self, name: &str) -> Name {
        if let Some(number) = self.get(name) {
            return number;
        }
        let spelling = Arc::<str>::from(name);
        let number = self.unused.pop().unwrap_or(Name::from_index(KNOWN + self.spellings.len()));
        match self.spellings.get_mut(number.index() - KNOWN) {
            Some(old) => *old = spelling.clone(),
            None => self.spellings.push(spelling.clone()),
        }
        self.numbers.get_or_insert_default().insert(spelling, number);
        number
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.spellings.len() - self.unused.len()
    }

    /// Frees the numbers that are not wanted, for other names to take.
    #[cold]
    pub(super) fn retain(&mut self, is_wanted: impl Fn(Name) -> bool) {
        if let Some(numbers) = &mut self.numbers {
            let freed = numbers.extract_if(|_, name| !is_wanted(*name));
            self.unused.extend(freed.map(|(_, name)| name));
        }
    }
}
