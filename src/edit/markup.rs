//! Reading new markup for its place.

use std::mem;

use super::{Context, EditError};
use crate::construct::{CutOff, Driver, NewElement, Place, Settings, Sink, Stop, Surroundings};
use crate::names::Name;
use crate::token::{Characters, Token};

impl Context {
    /// A driver that reads `html` as a fragment here, within the `limits`.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments>
    pub(crate) fn driver<S: Sink>(self, html: &str, limits: Settings, sink: S) -> Driver<'_, S> {
        let Self { element: context, role, scripting, xhtml, quirks_mode, is_in_form, .. } = self;
        let mut driver = Driver::of_text(
            html,
            Settings { context, scripting, nests_noscript: true, xhtml, ..limits },
            sink,
        );
        if context.is_some() {
            driver.parse.surround(Surroundings { role, quirks_mode, is_in_form });
        }
        driver
    }

    /// Checks markup that is to stand here, and returns whether it is balanced: whether it leaves
    /// nothing open, and has no tag that a fragment ignores and the page around it might not.
    pub(crate) fn check_markup(self, html: &str) -> Result<bool, EditError> {
        if !html.contains('<') || self.text_content().is_some() {
            return Ok(true);
        }
        self.check_source(html)?;
        let survey =
            Survey { context: self, open: 0, has_acted: false, is_balanced: true, error: None };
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
            None => Ok(driver.parse.sink.is_balanced && !leaves_open),
        }
    }
}

/// The sink that keeps nothing. A node is `true` for the top of the fragment.
struct Survey {
    context: Context,
    open: usize,
    /// Whether the token has opened or closed an element.
    has_acted: bool,
    is_balanced: bool,
    error: Option<EditError>,
}

impl Survey {
    fn judge(&mut self, token: Token<'_>) {
        match token {
            _ if mem::take(&mut self.has_acted) => {}
            Token::StartTag(tag) => {
                self.is_balanced = false;
                let is_unique =
                    matches!(tag.known_name(), Some(Name::HTML | Name::HEAD | Name::BODY));
                if is_unique && tag.attrs().next().is_some() {
                    let element = tag.name().into_owned();
                    self.error.get_or_insert(EditError::LostAttributes { element, offset: None });
                }
            }
            Token::EndTag(_) | Token::Decl(_) => self.is_balanced = false,
            _ => {}
        }
    }
}

impl Sink for Survey {
    type Node = bool;

    const DOCUMENT: bool = true;

    fn insert_element(&mut self, place: Place<bool>, element: NewElement<'_>) -> bool {
        (self.open, self.has_acted) = (self.open + 1, true);
        let is_at_top = matches!(place, Place::In(true));
        // A `noscript` at any depth would end one around it.
        if is_at_top || element.name == Name::NOSCRIPT && self.context.is_in_noscript {
            let name =
                element.name.spelling().map(Into::into).or(element.tag.map(|tag| tag.name()));
            if let Err(error) =
                self.context.check_child(element.namespace, &name.unwrap_or_default())
            {
                self.error.get_or_insert(error);
            }
        }
        false
    }

    fn insert_text(&mut self, _: Place<bool>, _: &Characters<'_>) -> bool {
        false
    }

    fn insert_markup(&mut self, _: Place<bool>, _: &Token<'_>) -> bool {
        false
    }

    fn close(&mut self, _: bool) {
        (self.open, self.has_acted) = (self.open.saturating_sub(1), true);
    }

    fn cut_off(&mut self, _: CutOff) {
        self.is_balanced = false;
    }
}
