//! Reading new markup for its place.

use std::collections::HashMap;
use std::mem;

use super::{Context, EditError};
use crate::construct::{
    CutOff, Driver, NewElement, Note, Origin, Place, Settings, Sink, Stop, Surroundings,
};
use crate::names::{Name, Namespace};
use crate::token::{Characters, Token};

impl Context {
    /// A driver that reads `html` as a fragment here, within the `limits`.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments>
    pub(crate) fn driver<S: Sink>(self, html: &str, limits: Settings, sink: S) -> Driver<'_, S> {
        let Self { element: context, role, scripting, xhtml, quirks_mode, is_in_form, .. } = self;
        let (nests_noscript, nests_as_xml) = (true, false);
        let settings =
            Settings { context, scripting, nests_noscript, xhtml, nests_as_xml, ..limits };
        let mut driver = Driver::of_text(html, settings, sink);
        if context.is_some() {
            driver.parse.surround(Surroundings { role, quirks_mode, is_in_form });
        }
        driver
    }

    /// Checks that a parser would keep all of `html` here. Returns whether that is balanced: whether it
    /// leaves nothing open, and has no tag that a fragment ignores and the page around it might not.
    pub(crate) fn check_markup(self, html: &str) -> Result<bool, EditError> {
        let drops_text = matches!(self.html_name(), Name::COLGROUP | Name::FRAMESET);
        if !html.contains('<') && !drops_text || self.text_content().is_some() {
            return Ok(true);
        }
        self.check_source(html)?;
        let survey = Survey { context: Some(self), ..Survey::default() };
        let mut driver = self.driver(html, Settings::new(), survey);
        let (mut leaves_open, mut has_end_tag, mut has_more) = (false, false, false);
        loop {
            let stop = driver.run(|parse, token| {
                parse.sink.judge(token);
                leaves_open = parse.sink.open > 0
                    || parse.has_closed_formatting()
                    || parse.is_in_form() && !self.is_in_form;
                has_end_tag |= matches!(token, Token::EndTag(_));
                has_more |=
                    !matches!(token, Token::EndTag(_)) && !token.raw().trim_ascii().is_empty();
                false
            });
            if stop.map_err(|_| EditError::TooLarge)? != Stop::NoscriptEnd {
                break;
            }
        }
        match driver.parse.sink.error.take() {
            _ if has_end_tag && !has_more => Err(EditError::OnlyEndTags { offset: None }),
            Some(error) => Err(error),
            None => Ok(!driver.parse.sink.is_unbalanced && !leaves_open),
        }
    }
}

/// The sink that keeps nothing. A node is `true` for the top of the fragment.
#[derive(Default)]
struct Survey {
    context: Option<Context>,
    open: usize,
    effect: Effect,
    /// By name, how many more start tags than end tags there have been.
    unclosed: HashMap<String, usize>,
    /// Whether the last start tag was that of a formatting element.
    follows_formatting: bool,
    is_unbalanced: bool,
    error: Option<EditError>,
}

/// What a token has done.
#[derive(Default)]
struct Effect {
    is_inserted: bool,
    implies: bool,
    closes: bool,
    is_cut_off: bool,
}

impl Survey {
    fn judge(&mut self, token: Token<'_>) {
        let effect = mem::take(&mut self.effect);
        let is_kept = match token {
            Token::StartTag(tag) => {
                *self.unclosed.entry(tag.name().into_owned()).or_default() += 1;
                let name = tag.known_name().unwrap_or(Name::NONE);
                self.follows_formatting = name.is_formatting();
                let is_unique = matches!(name, Name::HTML | Name::HEAD | Name::BODY);
                if !effect.is_inserted && is_unique && tag.attrs().next().is_some() {
                    let element = tag.name().into_owned();
                    self.error.get_or_insert(EditError::LostAttributes { element, offset: None });
                }
                effect.is_inserted
            }
            Token::EndTag(tag) => {
                self.is_unbalanced |= !effect.closes;
                let own = self.unclosed.get_mut(&*tag.name()).filter(|count| **count > 0);
                // In `<b>a</i>` and `<h1>a</h2>`, the tag is only misspelled.
                let is_misspelled = effect.closes && !effect.implies
                    || self.follows_formatting
                        && self.open > 0
                        && tag.known_name().is_some_and(Name::is_formatting);
                own.map(|count| *count -= 1).is_some() || is_misspelled || tag.is("br")
            }
            Token::Decl(_) => effect.is_inserted,
            _ => effect.is_inserted || token.characters().is_none_or(|text| text.is_blank()),
        };
        if !is_kept || effect.is_cut_off {
            let markup = token.raw().to_string();
            self.error.get_or_insert(EditError::DroppedMarkup { markup, offset: None });
        }
    }
}

impl Sink for Survey {
    type Node = bool;

    const DOCUMENT: bool = true;

    fn insert_element(&mut self, place: Place<bool>, element: NewElement<'_>) -> bool {
        self.open += 1;
        self.effect.is_inserted |= element.origin == Origin::Written;
        self.effect.implies |= element.origin == Origin::Implied;
        // Nothing can close it, so it would turn the rest of the page into text.
        if (element.namespace, element.name) == (Namespace::Html, Name::PLAINTEXT) {
            self.error.get_or_insert(EditError::invalid_name("plaintext"));
        }
        let is_at_top = matches!(place, Place::In(true));
        // A `noscript` at any depth would end one around it.
        let matters =
            |it: &Context| is_at_top || element.name == Name::NOSCRIPT && it.is_in_noscript;
        if let Some(context) = self.context.filter(matters) {
            let name =
                element.name.spelling().map(Into::into).or(element.tag.map(|tag| tag.name()));
            let checked = context.check_child(element.namespace, &name.unwrap_or_default());
            self.error = self.error.take().or(checked.err());
        }
        false
    }

    fn insert_text(&mut self, _: Place<bool>, text: &Characters<'_>) -> bool {
        self.effect.is_inserted |= !text.is_blank();
        false
    }

    fn insert_markup(&mut self, _: Place<bool>, _: &Token<'_>) -> bool {
        self.effect.is_inserted = true;
        false
    }

    fn close(&mut self, _: bool) {
        (self.open, self.effect.closes) = (self.open.saturating_sub(1), true);
    }

    fn note(&mut self, note: Note) {
        if let Note::CutOff(cut) = note {
            (self.is_unbalanced, self.effect.is_cut_off) = (true, matches!(cut, CutOff::Tag));
        }
    }
}
