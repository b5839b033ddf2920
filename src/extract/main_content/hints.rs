//! What an element's name, role, classes and id say that it is for.

use super::letters::mix;
use crate::construct::Subject;
use crate::names::Name;
use crate::scan::load_word;
use crate::tree::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// The standard's own markup for what surrounds the content, such as `nav`.
    Landmark,
    Menu,
    Footer,
    /// Dialogs, and notices about cookies.
    Overlay,
    /// Newsletters, logins and other calls to act.
    Appeal,
    Sharing,
    Advert,
    Related,
    Sidebar,
    Comments,
    /// Disclaimers, and notes about an author.
    SmallPrint,
    /// A table of contents.
    Contents,
    Tags,
    Header,
    /// Forms, searches and filters.
    Form,
    /// Buttons and labels.
    Control,
    /// Authors, dates and counts.
    Byline,
    Caption,
    /// Figures, galleries and players.
    Media,
    /// What is probably shown only to some readers.
    Hidden,
    /// What is shown only without scripts: mostly a notice, or a copy of a picture.
    Fallback,
    Title,
    /// An article's summary, or another's.
    Lead,
    Card,
    Product,
    Quote,
    Footnote,
    /// A forum's discussion.
    Thread,
    Main,
    Article,
    /// What an author typed into an editor.
    BodyText,
    /// Vague words for content.
    Content,
}

impl Hint {
    pub(super) const COUNT: usize = Self::Content as usize + 1;
}

/// A set of hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hints(u32);

impl Hints {
    pub(super) const NONE: Self = Self(0);

    pub(super) const fn of(hints: &[Hint]) -> Self {
        let (mut bits, mut at) = (0, 0);
        while at < hints.len() {
            bits |= 1 << hints[at] as u32;
            at += 1;
        }
        Self(bits)
    }

    pub(super) fn has(self, hint: Hint) -> bool {
        self.has_any(Self::of(&[hint]))
    }

    pub(super) fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each hint's number in [`Hint`].
    pub(super) fn numbers(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let number = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(number)
        })
    }
}

impl FromIterator<Hint> for Hints {
    fn from_iter<I: IntoIterator<Item = Hint>>(hints: I) -> Self {
        hints.into_iter().fold(Self::NONE, |all, hint| all.or(Self::of(&[hint])))
    }
}

/// What an element's start tag says.
#[derive(Clone, Copy, Default)]
pub(super) struct Markup {
    pub(super) hints: Hints,
    /// A hash of its name and first class, which the items of one template share.
    pub(super) style: u64,
}

/// Reads start tags, and remembers the hints of recent `class` attributes.
pub(super) struct Reader {
    recent: Vec<(u64, Hints)>,
}

impl Reader {
    pub(super) fn new() -> Self {
        Self { recent: vec![(0, Hints::NONE); 256] }
    }

    pub(super) fn read(&mut self, element: Element<'_>) -> Markup {
        let name = element.html_name();
        let mut markup =
            Markup { hints: Hints::from_iter(of_name(name)), style: mix(1, name.index() as u64) };
        for attribute in element.attrs() {
            let value = attribute.value();
            markup.hints = markup.hints.or(match attribute.name() {
                "class" => {
                    let first = value.bytes().take_while(|&it| it > b' ' && !it.is_ascii_digit());
                    markup.style = hash(markup.style, &value.as_bytes()[..first.count()]);
                    self.of_classes(value)
                }
                "id" if !is_link_target(element) => of_words(value),
                "role" => Hints::from_iter(of_role(value)),
                "itemprop" if value == "articleBody" => Hints::of(&[Hint::BodyText]),
                "aria-hidden" if value == "true" => Hints::of(&[Hint::Hidden]),
                _ => Hints::NONE,
            });
        }
        // The classes of these describe the whole page.
        if matches!(name, Name::HTML | Name::BODY) {
            markup.hints = markup.hints.among(Hints::of(&[Hint::Thread, Hint::Product]));
        }
        markup
    }

    fn of_classes(&mut self, classes: &str) -> Hints {
        let key = hash(classes.len() as u64, classes.as_bytes());
        let slot = &mut self.recent[(key >> 56) as usize];
        if slot.0 != key {
            *slot = (key, of_words(classes));
        }
        slot.1
    }
}

fn hash(seed: u64, bytes: &[u8]) -> u64 {
    bytes.chunks(8).map(load_word).fold(seed, mix)
}

/// Whether an `id` would be made from the element's words, as `related-work` is from a heading.
fn is_link_target(element: Element<'_>) -> bool {
    let is_chapter = |it: Element<'_>| match it.attr("class") {
        Some(classes) => classes.starts_with("sect"),
        None => it.is_html(Name::SECTION),
    };
    let has_its_like = || {
        let mut neighbours =
            element.previous_element_sibling().into_iter().chain(element.next_element_sibling());
        neighbours.any(is_chapter)
            || element.parent_element().is_some_and(|it| it.is_html(Name::SECTION))
    };
    match element.html_name() {
        Name::DIV | Name::SECTION => is_chapter(element) && has_its_like(),
        name => {
            name.is_heading()
                || matches!(name, Name::A | Name::DT | Name::FIGURE | Name::P | Name::PRE)
        }
    }
}

fn of_name(name: Name) -> Option<Hint> {
    Some(match name {
        Name::DIALOG | Name::FOOTER | Name::NAV | Name::SEARCH | Name::SELECT => Hint::Landmark,
        Name::ASIDE => Hint::Sidebar,
        Name::HEADER => Hint::Header,
        Name::FIELDSET | Name::FORM => Hint::Form,
        Name::BUTTON | Name::LABEL => Hint::Control,
        Name::ADDRESS | Name::TIME => Hint::Byline,
        Name::FIGCAPTION => Hint::Caption,
        Name::FIGURE => Hint::Media,
        Name::BLOCKQUOTE => Hint::Quote,
        Name::NOSCRIPT => Hint::Fallback,
        Name::MAIN => Hint::Main,
        Name::ARTICLE => Hint::Article,
        _ => return None,
    })
}

/// <https://www.w3.org/TR/wai-aria-1.2/#role_definitions>
fn of_role(role: &str) -> Option<Hint> {
    Some(match lower_case(role.trim_ascii().as_bytes(), &mut [0; _]) {
        b"alertdialog" | b"banner" | b"contentinfo" | b"dialog" | b"listbox" | b"menu"
        | b"menubar" | b"navigation" | b"search" | b"toolbar" | b"tooltip" => Hint::Landmark,
        b"complementary" => Hint::Sidebar,
        b"button" => Hint::Control,
        b"doc-endnotes" | b"doc-footnote" | b"note" => Hint::Footnote,
        b"main" => Hint::Main,
        b"article" => Hint::Article,
        _ => return None,
    })
}

/// Reads `site-nav`, `site_nav` and `siteNav` alike.
fn of_words(names: &str) -> Hints {
    let mut hints = Hints::NONE;
    for name in names.split_ascii_whitespace() {
        // These name a state, a topic or a style, as in `has-sidebar`, `tag-social` and `[&_nav]:flex`.
        let is_qualifier = ["has-", "no-", "with-", "tag-", "category-", "text-", "overflow-"]
            .iter()
            .any(|prefix| name.starts_with(prefix));
        if is_qualifier || name.bytes().any(|it| matches!(it, b'[' | b'(' | b':')) {
            continue;
        }
        let is_one_word = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic()
                && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
        };
        let words = name.as_bytes().chunk_by(is_one_word).filter(|word| word.len() > 1);
        let own = Hints::from_iter(words.filter_map(|it| of_word(lower_case(it, &mut [0; _]))));
        // As in `post-body` and `articleText`.
        let is_body = own.has(Hint::Article) && own.has(Hint::Content);
        let body = Hints::from_iter(is_body.then_some(Hint::BodyText));
        let vague = Hints::from_iter(own.has(Hint::Article).then_some(Hint::Content));
        hints = hints.or(own.without(Hints::of(&[Hint::Article]))).or(body).or(vague);
    }
    hints
}

#[rustfmt::skip]
fn of_word(word: &[u8]) -> Option<Hint> {
    Some(match word {
        b"nav" | b"menu" | b"dropdown" | b"flyout" | b"drawer" | b"offcanvas" | b"crumbs"
        | b"pagination" | b"pager" | b"paging" | b"toolbar" | b"topbar" | b"skip" | b"masthead"
        | b"prev" | b"previous" | b"next"
            => Hint::Menu,
        b"foot" | b"colophon" | b"copyright" => Hint::Footer,
        b"modal" | b"popup" | b"dialog" | b"popover" | b"consent" | b"gdpr" | b"announcement"
            => Hint::Overlay,
        b"signup" | b"optin" | b"login" | b"register" | b"cart" | b"feedback" | b"promo" | b"cta"
        | b"paywall" | b"donate" | b"contact"
            => Hint::Appeal,
        b"share" | b"sharing" | b"follow" | b"print" | b"tools" | b"rating" | b"vote"
            => Hint::Sharing,
        b"ad" | b"ads" | b"adv" | b"sponsor" | b"sponsored" => Hint::Advert,
        b"trending" | b"popular" | b"recent" | b"latest" | b"similar" | b"more" | b"also"
        | b"teaser" | b"teasers"
            => Hint::Related,
        b"aside" | b"side" | b"widgets" | b"rail" | b"secondary" => Hint::Sidebar,
        b"respond" | b"reply" | b"replies" | b"reviews" | b"disqus" => Hint::Comments,
        b"disclaimer" | b"disclosure" | b"notice" | b"legal" | b"bio" | b"signature"
            => Hint::SmallPrint,
        b"toc" => Hint::Contents,
        b"tags" | b"tag" | b"categories" | b"category" | b"keywords" | b"topics" => Hint::Tags,
        b"header" | b"banner" | b"head" => Hint::Header,
        b"form" | b"search" | b"filter" | b"filters" | b"facet" | b"facets" | b"sort" => Hint::Form,
        b"button" | b"buttons" | b"btn" | b"actions" | b"controls" | b"tooltip" | b"editsection"
            => Hint::Control,
        b"author" | b"authors" | b"byline" | b"meta" | b"metadata" | b"postmetadata" | b"date"
        | b"time" | b"timestamp" | b"published" | b"posted" | b"avatar" | b"user" | b"username"
        | b"count" | b"likes" | b"score" | b"stats" | b"attribution" | b"badge"
            => Hint::Byline,
        b"credit" | b"credits" => Hint::Caption,
        b"figure" | b"image" | b"img" | b"photo" | b"picture" | b"gallery" | b"video" | b"player"
        | b"slider" | b"carousel" | b"swiper" | b"thumbnail"
            => Hint::Media,
        b"hidden" | b"hide" | b"invisible" | b"sr" | b"visually" | b"reader" | b"noprint"
            => Hint::Hidden,
        b"title" | b"headline" | b"heading" => Hint::Title,
        b"lead" | b"intro" | b"summary" | b"excerpt" | b"standfirst" | b"abstract" | b"subtitle"
            => Hint::Lead,
        b"card" | b"item" | b"tile" => Hint::Card,
        b"product" | b"price" | b"description" | b"specs" | b"faq" | b"accordion" => Hint::Product,
        b"quote" | b"testimonial" | b"testimonials" => Hint::Quote,
        b"footnote" | b"footnotes" | b"endnotes" | b"references" => Hint::Footnote,
        b"thread" | b"topic" | b"viewtopic" | b"forum" | b"forums" | b"discussion" | b"question"
            => Hint::Thread,
        b"prose" | b"rte" | b"wysiwyg" | b"markdown" | b"richtext" | b"rich" | b"articlebody"
        | b"bodytext" | b"postbody" | b"storybody" | b"articletext"
            => Hint::BodyText,
        b"article" | b"post" | b"entry" | b"story" | b"message" => Hint::Article,
        b"content" | b"contents" | b"body" | b"text" | b"txt" | b"main" => Hint::Content,
        _ => return of_stem(word),
    })
}

/// For words that are often run together with another, as in `relatedposts`, `topnav` and `sitefooter`.
fn of_stem(word: &[u8]) -> Option<Hint> {
    const STEMS: [(&[u8], Hint); 15] = [
        (b"nav", Hint::Menu),
        (b"menu", Hint::Menu),
        (b"breadcrumb", Hint::Menu),
        (b"footer", Hint::Footer),
        (b"cookie", Hint::Overlay),
        (b"newsletter", Hint::Appeal),
        (b"subscri", Hint::Appeal),
        (b"share", Hint::Sharing),
        (b"social", Hint::Sharing),
        (b"advert", Hint::Advert),
        (b"related", Hint::Related),
        (b"recommend", Hint::Related),
        (b"sidebar", Hint::Sidebar),
        (b"comment", Hint::Comments),
        (b"caption", Hint::Caption),
    ];
    let is_other_word = matches!(word, b"shared" | b"commentary" | b"navy");
    let found = STEMS.iter().find(|(stem, _)| word.starts_with(stem) || word.ends_with(stem));
    found.filter(|_| !is_other_word).map(|&(_, hint)| hint)
}

/// It is empty for a word that is longer than any above.
fn lower_case<'b>(word: &[u8], buffer: &'b mut [u8; 24]) -> &'b [u8] {
    let Some(lower) = buffer.get_mut(..word.len()) else { return &[] };
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    lower
}
