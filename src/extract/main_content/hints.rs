//! What an element's name, role, classes and id say that it is for.

use crate::construct::Subject;
use crate::names::Name;
use crate::tree::Element;

/// A set of hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hints(u16);

impl Hints {
    pub(super) const NONE: Self = Self(0);
    /// The standard's own markup for what surrounds the content, such as `nav`.
    pub(super) const LANDMARK: Self = Self(1);
    /// Menus, banners, sharing and the like, going by a class or an id.
    pub(super) const FURNITURE: Self = Self(1 << 1);
    /// Sidebars, related links and promotions.
    pub(super) const ASIDE: Self = Self(1 << 2);
    /// A page's header, or a section's.
    pub(super) const HEADER: Self = Self(1 << 3);
    /// Buttons and labels.
    pub(super) const CONTROL: Self = Self(1 << 4);
    /// Authors, dates and counts.
    pub(super) const BYLINE: Self = Self(1 << 5);
    pub(super) const CAPTION: Self = Self(1 << 6);
    pub(super) const COMMENTS: Self = Self(1 << 7);
    pub(super) const MAIN: Self = Self(1 << 8);
    pub(super) const ARTICLE: Self = Self(1 << 9);
    /// What an author typed into an editor.
    pub(super) const BODY_TEXT: Self = Self(1 << 10);
    /// Forms, searches and filters.
    pub(super) const FORM: Self = Self(1 << 11);

    /// What is shown only to a reader without scripts: mostly a notice, or a copy of a picture.
    pub(super) const FALLBACK: Self = Self(1 << 12);

    pub(super) fn of(element: Element<'_>) -> Self {
        let mut hints = of_name(element.html_name());
        // The classes of these describe the whole page's layout.
        if matches!(element.name_id(), Name::HTML | Name::BODY) {
            return hints;
        }
        for attribute in element.attrs() {
            hints = hints.or(match attribute.name() {
                "class" => of_words(attribute.value()),
                "id" if !is_link_target(element) => of_words(attribute.value()),
                "role" => of_role(attribute.value()),
                "itemprop" if attribute.value() == "articleBody" => Self::BODY_TEXT,
                _ => Self::NONE,
            });
        }
        hints
    }

    /// Whether the two sets share a hint.
    pub(super) const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Whether an `id` would be made from the element's words, as `related-work` is from a heading.
fn is_link_target(element: Element<'_>) -> bool {
    let is_chapter = |it: Element<'_>| match it.attr("class") {
        Some(classes) => classes.starts_with("sect"),
        None => it.is_html(Name::SECTION),
    };
    let neighbours =
        || element.previous_element_sibling().into_iter().chain(element.next_element_sibling());
    match element.html_name() {
        Name::DIV | Name::SECTION => is_chapter(element) && neighbours().any(is_chapter),
        name => name.is_heading() || matches!(name, Name::DT | Name::FIGURE | Name::P | Name::PRE),
    }
}

fn of_name(name: Name) -> Hints {
    match name {
        Name::DIALOG | Name::FOOTER | Name::NAV | Name::SEARCH | Name::SELECT => Hints::LANDMARK,
        Name::ASIDE => Hints::ASIDE,
        Name::HEADER => Hints::HEADER,
        Name::FIELDSET | Name::FORM => Hints::FORM,
        Name::BUTTON | Name::LABEL => Hints::CONTROL,
        Name::TIME => Hints::BYLINE,
        Name::FIGCAPTION => Hints::CAPTION,
        Name::NOSCRIPT => Hints::FALLBACK,
        Name::MAIN => Hints::MAIN,
        Name::ARTICLE => Hints::ARTICLE,
        _ => Hints::NONE,
    }
}

/// <https://www.w3.org/TR/wai-aria-1.2/#role_definitions>
fn of_role(role: &str) -> Hints {
    match lower_case(role.trim_ascii().as_bytes(), &mut [0; _]) {
        b"alertdialog" | b"banner" | b"contentinfo" | b"dialog" | b"listbox" | b"menu"
        | b"menubar" | b"navigation" | b"search" | b"toolbar" | b"tooltip" => Hints::LANDMARK,
        b"complementary" => Hints::ASIDE,
        b"main" => Hints::MAIN,
        b"article" => Hints::ARTICLE,
        _ => Hints::NONE,
    }
}

/// Reads `site-nav`, `site_nav` and `siteNav` alike.
fn of_words(names: &str) -> Hints {
    let mut hints = Hints::NONE;
    for name in names.split_ascii_whitespace() {
        // These name a state, a topic or a style, as in `has-sidebar`, `tag-social` and `[&_nav]:flex`.
        let is_qualifier = ["has-", "no-", "with-", "tag-", "category-"]
            .iter()
            .any(|prefix| name.starts_with(prefix));
        if is_qualifier || name.contains(['[', '(']) {
            continue;
        }
        let is_one_word = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic()
                && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
        };
        for word in name.as_bytes().chunk_by(is_one_word).filter(|word| word.len() > 1) {
            hints = hints.or(of_word(lower_case(word, &mut [0; _])));
        }
    }
    hints
}

#[rustfmt::skip]
fn of_word(word: &[u8]) -> Hints {
    match word {
        b"navbar" | b"navigation"
        | b"dropdown" | b"flyout" | b"drawer" | b"offcanvas" | b"breadcrumb" | b"breadcrumbs"
        | b"pagination" | b"pager" | b"toolbar" | b"topbar" | b"skip" | b"masthead"
        | b"colophon" | b"copyright" | b"toc"
        | b"modal" | b"popup" | b"dialog" | b"popover" | b"cookie" | b"cookies" | b"cookiebanner"
        | b"consent" | b"gdpr" | b"announcement" | b"newsletter" | b"signup" | b"subscribe"
        | b"optin" | b"login" | b"share" | b"sharing" | b"social" | b"cart" | b"feedback"
        | b"signature" | b"ad" | b"ads" | b"advert" | b"advertisement" | b"sponsored"
        | b"recommended" | b"recommendations" | b"trending" | b"bio"
            => Hints::FURNITURE,
        b"sidebar" | b"aside" | b"widgets" | b"popular" | b"recent" | b"latest" | b"promo" | b"cta"
        | b"disclaimer" | b"notice" | b"legal" | b"tags" | b"categories" | b"reviews"
            => Hints::ASIDE,
        b"header" | b"banner" => Hints::HEADER,
        b"form" | b"search" | b"filter" | b"filters" | b"facet" | b"facets" | b"sort" => Hints::FORM,
        b"button" | b"buttons" | b"btn" | b"actions" | b"controls" | b"sr" | b"visually"
        | b"tooltip"
            => Hints::CONTROL,
        b"author" | b"byline" | b"meta" | b"metadata" | b"date" | b"timestamp" | b"avatar"
        | b"count" | b"likes" | b"score" | b"attribution" | b"badge"
            => Hints::BYLINE,
        b"caption" | b"credit" => Hints::CAPTION,
        b"comment" | b"comments" | b"respond" => Hints::COMMENTS,
        b"prose" | b"rte" | b"wysiwyg" | b"markdown" | b"richtext" | b"rich" | b"entry"
            => Hints::BODY_TEXT,
        // As in `relatedposts`, `topnav`, `mainmenu` and `sitefooter`.
        _ if word.starts_with(b"related") || word.ends_with(b"nav") || word.ends_with(b"menu")
            || word.ends_with(b"footer")
            => Hints::FURNITURE,
        _ => Hints::NONE,
    }
}

/// It is empty for a word that is longer than any above.
fn lower_case<'b>(word: &[u8], buffer: &'b mut [u8; 16]) -> &'b [u8] {
    let Some(lower) = buffer.get_mut(..word.len()) else { return &[] };
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    lower
}
