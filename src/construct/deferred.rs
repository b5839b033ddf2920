//! Opening and closing elements without the insertion modes, where those would do no more.
//!
//! In `<ul><li><a>Tea</a></li></ul>`, each start tag only inserts an element, and each end tag only
//! closes the current node. The sink hears of such an element at once, but its entries in the stack
//! and in the list of formatting elements are *deferred*. Most close before any rule needs those.
//!
//! That takes four tokens in five, and makes a tree 1.3 to 1.4 times as fast.

use std::mem;
use std::ops::Range;

use super::dispatch::Skip;
use super::hazards::{Follows, Hazards, Rule};
use super::modes::Mode;
use super::other_names::declares_prefix;
use super::token::Tag;
use super::{Constructor, NewElement, Origin, Place, Sink};
use crate::names::{Name, Namespace, Role};
use crate::token::{Characters, EndTag, Excerpt, StartTag, Token};
use crate::tokenizer::{State, Tokens};

/// An open element that is not on the stack yet, or the one that those are in, which has no name or tag.
#[derive(Clone)]
pub(super) struct Deferred<N> {
    node: N,
    name: Name,
    hazards: Hazards,
    tag: Range<u64>,
}

impl<S: Sink> Constructor<S> {
    /// Does all that the general rules would with `token`, if that is simple. Returns whether it was.
    #[inline(always)]
    pub(super) fn take_simple(&mut self, token: &Token<'_>, tokens: &mut Tokens<'_>) -> bool {
        let Some(&Deferred { node, name, hazards, .. }) = self.deferred.last() else {
            return false;
        };
        // A fourth arm would turn these branches into a jump table, which costs a rewrite 2%.
        match *token {
            Token::StartTag(tag) => self.open_simply(tag, node, hazards, tokens),
            Token::EndTag(tag) if !hazards.is_in_svg() && tag.is_just(name) => {
                self.close_simply(tag, node);
                true
            }
            Token::Data(_) => match token.characters() {
                Some(text) => self.add_text(text, node, hazards),
                None => false,
            },
            _ => false,
        }
    }

    /// The same for comments, end tags that take parsing, and SVG, after which the tokenizer needs steering.
    #[inline(never)]
    pub(super) fn take_less_simple(&mut self, token: Token<'_>) -> bool {
        let Some(&Deferred { node, name, hazards, .. }) = self.deferred.last() else {
            return false;
        };
        match token {
            Token::StartTag(tag) => self.open_svg_element(tag, node, hazards),
            Token::EndTag(tag) if name != Name::NONE && self.names.of_end_tag(tag) == name => {
                self.close_simply(tag, node);
                true
            }
            Token::Data(_) if hazards.is_in_svg() => token.characters().is_some_and(|text| {
                let text = text.in_foreign_content();
                self.nodes += u64::from(self.sink.insert_text(Place::In(node), &text));
                true
            }),
            Token::Comment(comment) if comment.raw().ends_with(b"-->") => {
                self.nodes += u64::from(self.sink.insert_markup(Place::In(node), &token));
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn add_text(&mut self, text: Characters<'_>, parent: S::Node, hazards: Hazards) -> bool {
        if hazards.is_in_svg() || text.vanishes() || hazards.is_in_head() && !text.is_plain_space()
        {
            return false;
        }
        self.nodes += u64::from(self.sink.insert_text(Place::In(parent), &text));
        true
    }

    #[inline(always)]
    fn open_simply(
        &mut self,
        tag: StartTag<'_>,
        parent: S::Node,
        hazards: Hazards,
        tokens: &mut Tokens<'_>,
    ) -> bool {
        let name = self.names.of_start_tag(tag);
        let rule = Rule::of(name);
        if !hazards.allow(rule) || !self.is_usual(tag) {
            return false;
        }
        let node = self.insert_simply(tag, (Namespace::Html, name), parent, hazards);
        match rule.content {
            Follows::Markup => {}
            Follows::Text(content) => tokens.set_state(State::for_content(content)),
            Follows::Nothing => {
                self.close_at_own_tag(node);
                return true;
            }
        }
        self.deferred.push(Deferred { node, name, hazards: hazards.inside(rule), tag: tag.span() });
        true
    }

    /// Pages are full of icons, so this saves 3%.
    #[inline(always)]
    fn open_svg_element(&mut self, tag: StartTag<'_>, parent: S::Node, hazards: Hazards) -> bool {
        let Some(name) = tag.known_name() else { return false };
        let is_svg = match hazards.is_in_svg() {
            true => !name.breaks_out(|name| tag.attr(name)),
            false => name == Name::SVG && !hazards.is_in_head(),
        };
        if !is_svg
            || Role::of(Namespace::Svg, name, |name| tag.attr(name)) != Role::Foreign
            || !self.is_usual(tag)
        {
            return false;
        }
        let node = self.insert_simply(tag, (Namespace::Svg, name), parent, hazards);
        if tag.self_closing() {
            self.close_at_own_tag(node);
        } else {
            self.deferred.push(Deferred { node, name, hazards: hazards.in_svg(), tag: tag.span() });
        }
        true
    }

    /// Whether no setting has a rule for `tag` here.
    #[inline(always)]
    fn is_usual(&self, tag: StartTag<'_>) -> bool {
        self.stack.len() + self.deferred.len() <= self.settings.flatten_past
            && !(self.minds_self_closing && (tag.raw().ends_with(b"/>") || declares_prefix(tag)))
    }

    #[inline(always)]
    fn insert_simply(
        &mut self,
        tag: StartTag<'_>,
        (namespace, name): (Namespace, Name),
        parent: S::Node,
        hazards: Hazards,
    ) -> S::Node {
        self.nodes += 1;
        let element = NewElement {
            name,
            namespace,
            origin: Origin::Written,
            tag: Some(&tag),
            follows_formatting: hazards.may_follow_formatting(),
        };
        self.sink.insert_element(Place::In(parent), element)
    }

    #[inline(always)]
    fn close_simply(&mut self, tag: EndTag<'_>, node: S::Node) {
        self.deferred.pop();
        self.close_at_own_tag(node);
        self.sink.note_end_tag(node, &tag);
    }

    /// Starts to defer elements, if the rules of the head or the body hold with nothing pending. A sink
    /// that hears errors always gets the general rules.
    #[inline(always)]
    pub(super) fn defer(&mut self) {
        let current = self.stack.current();
        let is_in_svg = (current.namespace, current.role) == (Namespace::Svg, Role::Foreign);
        if !S::HEARS_ERRORS
            && (matches!(self.mode, Mode::InBody | Mode::InCell) && !self.frameset_ok
                || self.mode == Mode::InHead)
            && (current.role == Role::Html || is_in_svg)
            && self.skip == Skip::Nothing
            && !self.has_closed_formatting()
            && self.stack.len() <= self.settings.flatten_past
        {
            let node = current.node;
            let hazards = if is_in_svg { current.hazards.in_svg() } else { current.hazards };
            self.deferred.push(Deferred { node, name: Name::NONE, hazards, tag: 0..0 });
            self.is_text_simple = !hazards.is_in_head() && self.sink.is_innermost(node);
        }
    }

    /// Whether the current node, which may be deferred, is in SVG or MathML.
    #[inline(always)]
    pub(super) fn is_in_foreign_element(&self) -> bool {
        match self.deferred.last() {
            Some(current) => current.hazards.is_in_svg(),
            None => self.stack.current().role != Role::Html,
        }
    }

    /// Whether [`settle`](Self::settle) may need start tags from the input at hand.
    pub(super) fn defers_formatting(&self) -> bool {
        self.deferred.last().is_some_and(|current| current.hazards.may_follow_formatting())
    }

    /// Makes the entries that were deferred, and stops deferring. `input` has their start tags.
    #[inline(always)]
    pub(super) fn settle(&mut self, input: Excerpt<'_>) {
        if self.deferred.len() > 1 {
            self.make_entries(input);
        }
        self.deferred.clear();
        self.is_text_simple = false;
    }

    #[inline(never)]
    fn make_entries(&mut self, input: Excerpt<'_>) {
        for &Deferred { node, name, hazards, ref tag } in &self.deferred[1..] {
            if hazards.is_in_svg() {
                self.stack.push_foreign(node, name, Namespace::Svg, Role::Foreign);
                continue;
            }
            let open = self.stack.push(node, name);
            if name.is_formatting() {
                let written = Some(&input.markup(tag.clone()).start_tag());
                self.formatting.push(Tag { name, written }, open, &mut self.stack);
            } else if let Follows::Text(_) = Rule::of(name).content {
                self.original_mode = mem::replace(&mut self.mode, Mode::Text);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::construct::{Driver, Settings};
    use crate::names::KNOWN;

    /// Writes down what it is told. One that `HEARS_ERRORS` gets the general rules alone.
    #[derive(Default)]
    struct Log<const HEARS_ERRORS: bool> {
        steps: Vec<(&'static str, usize, u64)>,
        follows_formatting: Vec<bool>,
    }

    impl<const HEARS_ERRORS: bool> Log<HEARS_ERRORS> {
        fn insert(&mut self, place: Place<usize>, what: u64) -> usize {
            self.steps.push(match place {
                Place::In(node) => ("in", node, what),
                Place::BeforeTable(node) => ("before", node, what),
            });
            self.steps.len()
        }
    }

    impl<const HEARS_ERRORS: bool> Sink for Log<HEARS_ERRORS> {
        type Node = usize;

        const DOCUMENT: usize = 0;
        const HEARS_ERRORS: bool = HEARS_ERRORS;

        fn insert_element(&mut self, place: Place<usize>, element: NewElement<'_>) -> usize {
            self.follows_formatting.push(element.follows_formatting);
            self.steps.push(("name", element.name.index(), element.namespace as u64));
            self.steps.push(("origin", 0, element.origin as u64));
            self.insert(place, element.tag.map_or(0, |tag| tag.span().end))
        }

        fn insert_text(&mut self, place: Place<usize>, text: &Characters<'_>) -> bool {
            self.steps.push(("text", text.text().len(), 0));
            self.insert(place, text.span().end) > 0
        }

        fn insert_markup(&mut self, place: Place<usize>, token: &Token<'_>) -> bool {
            self.insert(place, token.span().end) > 0
        }

        fn will_end(&mut self, element: usize) {
            self.steps.push(("will end", element, 0));
        }

        fn close(&mut self, element: usize) {
            self.steps.push(("close", element, 0));
        }

        fn note_end_tag(&mut self, element: usize, tag: &EndTag<'_>) {
            self.steps.push(("end tag", element, tag.span().end));
        }

        fn move_to(&mut self, place: Place<usize>, block: usize) {
            self.insert(place, block as u64);
        }
    }

    fn log<const HEARS_ERRORS: bool>(html: &str, settings: Settings) -> Log<HEARS_ERRORS> {
        let mut driver = Driver::of_text(html, settings, Log::default());
        driver.run_all().unwrap();
        driver.parse.sink
    }

    fn assert_agrees(html: &str, settings: Settings) {
        let (deferring, general) = (log::<false>(html, settings), log::<true>(html, settings));
        assert_eq!(deferring.steps, general.steps, "{html:?} with {settings:?}");
        let mut pairs = deferring.follows_formatting.iter().zip(&general.follows_formatting);
        assert!(pairs.all(|(may, does)| may >= does), "{html:?} with {settings:?}");
    }

    fn names() -> impl Iterator<Item = &'static str> {
        (1..KNOWN).filter_map(|index| Name::from_index(index).spelling()).chain(["x-y"])
    }

    #[test]
    fn each_name_in_each_other_does_what_the_general_rules_do() {
        for (outer, inner) in names().flat_map(|outer| names().map(move |inner| (outer, inner))) {
            let html = format!("<{outer}> <{inner}>1</{inner}><q><{inner}>2</{outer}>3");
            assert_agrees(&format!("<head>{html}"), Settings::new());
            assert_agrees(&format!("<body>{html}"), Settings::new());
            assert_agrees(&format!("<body><svg>{html}"), Settings::new());
        }
    }

    #[test]
    fn tag_soup_does_what_the_general_rules_do() {
        const COMMON: &str = "a b i p li dd div ul form button h1 option select table td object svg svg g font desc meta style template";
        const LEAVES: &[&str] = &["x", " ", "\n", "\0", "<!---->", "</>", "<![CDATA[<i>]]>"];
        let (common, all) = (Vec::from_iter(COMMON.split(' ')), Vec::from_iter(names()));
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..20_000 {
            let few = random.choose_multiple(common.iter().copied(), 5);
            let mut html =
                String::from(["<head>", "<body>", "<!DOCTYPE html>x"][random.usize(..3)]);
            for _ in 0..random.usize(..30) {
                let names = if random.u8(..8) == 0 { &all } else { &few };
                let name = names[random.usize(..names.len())];
                html += &match random.u8(..16) {
                    0..8 => format!("<{name}>"),
                    8..11 => format!("</{name}>"),
                    11 => format!("</{name} >"),
                    12 => format!("<{name}/>"),
                    _ => LEAVES[random.usize(..LEAVES.len())].into(),
                };
            }
            let context = Name::of(all[random.usize(..all.len())]);
            let settings = Settings {
                xhtml: random.u8(..4) == 0,
                nests_noscript: random.bool(),
                context: (random.u8(..4) == 0).then_some((Namespace::Html, context)),
                flatten_past: if random.u8(..4) == 0 { random.usize(..8) } else { usize::MAX },
                ..Settings::new()
            };
            assert_agrees(&html, settings);
        }
    }

    #[test]
    fn usual_markup_is_deferred() {
        let html = "<body><ul><li><a href=/><img><svg><g/> </svg><b>Tea</b></a><!----></li><li><p>";
        let (mut driver, mut most) =
            (Driver::of_text(html, Settings::new(), Log::<false>::default()), 0);
        let note = |parse: &mut Constructor<_>, _: Token<'_>| {
            most = most.max(parse.stack.len());
            false
        };
        driver.run(note).unwrap();
        assert_eq!(most, ["html", "body"].len());
    }
}
