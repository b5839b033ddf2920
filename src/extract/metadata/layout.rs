//! A page as one text, with what its markup hints about each stretch of that.

use std::ops::{BitOr, Range};

use crate::construct::Subject;
use crate::extract::shown::display::{Display, Look, Rules};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::shown::walk::{Pruned, walk};
use crate::extract::text::words::{Piece, pieces};
use crate::names::Name;
use crate::tree::{Document, Element};

/// An element with more text is no byline, whatever it is called.
const MAX_BYLINE_LEN: usize = 400;
/// An article has at least so much text after its headline.
const MIN_ARTICLE_LEN: usize = 600;
/// A longer line is prose.
const MAX_SHORT_LEN: usize = 160;

/// A set of things that an element's name and attributes say about it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Hints(u16);

impl Hints {
    pub(super) const NONE: Self = Self(0);
    /// Details about an article, of any kind.
    pub(super) const BYLINE: Self = Self(1);
    pub(super) const AUTHOR: Self = Self(1 << 1);
    /// A link to a person's page.
    pub(super) const PROFILE: Self = Self(1 << 2);
    pub(super) const DATE: Self = Self(1 << 3);
    pub(super) const PUBLISHED: Self = Self(1 << 4);
    pub(super) const MODIFIED: Self = Self(1 << 5);
    /// `rel` or `itemprop` says so, which is more than a hint.
    pub(super) const DECLARED: Self = Self(1 << 6);
    /// About something else than the article: a comment, a teaser or a picture.
    pub(super) const ASIDE: Self = Self(1 << 7);

    /// Whether the two sets share a hint.
    pub(super) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Hints {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An element that is shown.
pub(super) struct Span<'d> {
    pub(super) element: Element<'d>,
    pub(super) range: Range<usize>,
    pub(super) own: Hints,
    /// Its own, and those of the elements around it.
    pub(super) hints: Hints,
    parent: Option<usize>,
}

#[derive(Default)]
pub(super) struct Layout<'d> {
    /// A newline parts blocks, and a tab parts inline elements.
    pub(super) text: String,
    /// In the order of their start tags.
    pub(super) spans: Vec<Span<'d>>,
    /// Where each text starts, and the index of the span that it is directly in.
    texts: Vec<(usize, usize)>,
    line_starts: Vec<usize>,
    open: Option<usize>,
    pub(super) headline: Range<usize>,
    /// The element around the headline that also has the text under it.
    pub(super) article: Range<usize>,
}

impl<'d> Layout<'d> {
    pub(super) fn of(document: &'d Document<'d>, headline: Option<Element<'d>>) -> Self {
        let mut layout = Self { line_starts: vec![0], ..Self::default() };
        let root = document.root();
        let rules = Rules { scripting: root.scripting(), ..Rules::default() };
        walk(Pruned { wants_deferred: true, ..Pruned::whole(root) }, rules, &mut layout);
        layout.find_article(headline);
        layout.hand_down_hints();
        layout
    }

    /// Without a headline, the article is taken to start with the first prose.
    fn find_article(&mut self, headline: Option<Element<'d>>) {
        let mut index = self.spans.iter().position(|span| Some(span.element) == headline);
        self.headline = index.map(|it| self.spans[it].range.clone()).unwrap_or_else(|| {
            let prose = self.line_starts.windows(2).find(|it| it[1] - it[0] > MAX_SHORT_LEN);
            let start = prose.map_or(0, |line| line[0]);
            index = self.index_at(start);
            start..start
        });
        while let Some(span) = index.map(|it| &self.spans[it]) {
            self.article = span.range.clone();
            index = span.parent.filter(|_| span.range.end < self.headline.end + MIN_ARTICLE_LEN);
        }
    }

    fn hand_down_hints(&mut self) {
        for index in 0..self.spans.len() {
            let Span { range, own, parent, .. } = &self.spans[index];
            let mut own = *own;
            if range.len() > MAX_BYLINE_LEN {
                own.0 &= Hints::ASIDE.0;
            }
            if range.start <= self.headline.start && self.headline.end <= range.end {
                own.0 &= !Hints::ASIDE.0;
            }
            let hints = own | parent.map_or(Hints::NONE, |it| self.spans[it].hints);
            (self.spans[index].own, self.spans[index].hints) = (own, hints);
        }
    }

    fn index_at(&self, at: usize) -> Option<usize> {
        self.texts[..self.texts.partition_point(|text| text.0 <= at)].last().map(|text| text.1)
    }

    pub(super) fn hints_at(&self, at: usize) -> Hints {
        self.index_at(at).map_or(Hints::NONE, |it| self.spans[it].hints)
    }

    pub(super) fn line_at(&self, at: usize) -> Range<usize> {
        let next = self.line_starts.partition_point(|&start| start <= at);
        self.line_starts[next - 1]..self.line_starts.get(next).copied().unwrap_or(self.text.len())
    }

    /// The lines that are not prose, with their newlines.
    pub(super) fn short_lines(&self) -> impl Iterator<Item = Range<usize>> {
        let lines = self.line_starts.windows(2).map(|it| it[0]..it[1]);
        lines.filter(|line| line.len() <= MAX_SHORT_LEN)
    }

    pub(super) fn is_in_prose(&self, at: usize) -> bool {
        self.line_at(at).len() > MAX_SHORT_LEN
    }

    /// Ends the text with `gap`, unless it ends with a wider one.
    fn part(&mut self, gap: char) {
        const GAPS: [char; 3] = [' ', '\t', '\n'];
        let width = |gap| GAPS.iter().position(|&it| it == gap);
        let last = self.text.chars().next_back().unwrap_or('\n');
        if width(gap) > width(last) {
            self.text.truncate(self.text.len() - usize::from(width(last).is_some()));
            self.text.push(gap);
            self.line_starts.extend((gap == '\n').then_some(self.text.len()));
        }
    }
}

impl<'d> Steps<Element<'d>> for Layout<'d> {
    fn start(&mut self, element: Element<'d>, look: Look) {
        self.part(gap(look.display));
        let (range, own) = (self.text.len()..self.text.len(), hints(element));
        self.spans.push(Span { element, range, own, hints: own, parent: self.open });
        self.open = Some(self.spans.len() - 1);
    }

    fn end(&mut self, display: Display) {
        if let Some(span) = self.open.map(|it| &mut self.spans[it]) {
            (span.range.end, self.open) = (self.text.len(), span.parent);
        }
        self.part(gap(display));
    }

    fn text(&mut self, text: &str, _: WhiteSpace) {
        self.texts.extend(self.open.map(|span| (self.text.len(), span)));
        for piece in pieces(text) {
            match piece {
                Piece::Words(words) => self.text += words,
                Piece::Space => self.part(' '),
            }
        }
    }

    fn space(&mut self) {
        self.part(' ');
    }

    fn formula(&mut self, _: &Formula) {}
}

fn gap(display: Display) -> char {
    if matches!(display, Display::Inline | Display::InlineBlock) { '\t' } else { '\n' }
}

fn hints(element: Element<'_>) -> Hints {
    let mut hints = match element.html_name() {
        Name::HTML | Name::BODY => return Hints::NONE,
        Name::ADDRESS => Hints::BYLINE,
        Name::TIME => Hints::DATE,
        Name::ASIDE | Name::FIGCAPTION | Name::NAV | Name::SELECT => Hints::ASIDE,
        _ => Hints::NONE,
    };
    for attribute in element.attrs() {
        let value = attribute.value();
        let words = value.split_ascii_whitespace();
        hints = match attribute.name() {
            "class" | "id" | "data-testid" | "itemtype" => {
                words.map(of_class).fold(hints, BitOr::bitor)
            }
            "itemprop" | "property" | "rel" => words.map(of_property).fold(hints, BitOr::bitor),
            "href" => value.rsplit('/').skip(1).take(3).map(of_folder).fold(hints, BitOr::bitor),
            "pubdate" => hints | Hints::PUBLISHED,
            _ => hints,
        };
    }
    hints
}

fn of_property(property: &str) -> Hints {
    Hints::DECLARED
        | match property.rsplit(':').next().unwrap_or_default() {
            "author" | "creator" => Hints::AUTHOR,
            "dateCreated" | "datePublished" | "datepublished" | "uploadDate" => Hints::PUBLISHED,
            "dateModified" => Hints::MODIFIED,
            "comment" | "review" => return Hints::ASIDE,
            _ => return Hints::NONE,
        }
}

/// What a folder in a link's path says about the link.
#[rustfmt::skip]
fn of_folder(folder: &str) -> Hints {
    match folder {
        "author" | "authors" | "autor" | "autoren" | "autores" | "autore" | "autori" | "auteur" | "auteurs"
        | "avtor" | "yazar" | "yazarlar" | "by" | "byline"
            => Hints::PROFILE | Hints::BYLINE,
        "contributor" | "contributors" | "journalist" | "journalists" | "writer" | "writers" | "people"
        | "profile" | "profiles" | "profil" | "staff" | "user" | "users" | "members"
            => Hints::PROFILE,
        _ => Hints::NONE,
    }
}

/// Reads `post-date`, `postDate` and `postdate` alike.
fn of_class(class: &str) -> Hints {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    let words = class.as_bytes().chunk_by(is_one_word).filter(|it| (2..=24).contains(&it.len()));
    let is_by = ["by", "by-line", "posted-by", "written-by"].contains(&class);
    words.fold(if is_by { Hints::AUTHOR } else { Hints::NONE }, |hints, word| {
        let lower = &mut [0; 24][..word.len()];
        lower.copy_from_slice(word);
        lower.make_ascii_lowercase();
        hints | of_word(lower)
    })
}

#[rustfmt::skip]
fn of_word(word: &[u8]) -> Hints {
    let has = |stems: &[&str]| {
        stems.iter().any(|it| word.starts_with(it.as_bytes()) || word.ends_with(it.as_bytes()))
    };
    match word {
        b"writer" | b"reporter" | b"creator" | b"username" | b"contributor"
        | b"journalist" | b"redakteur" | b"firma"
            => Hints::AUTHOR,
        b"meta" | b"metadata" | b"postmeta" | b"postmetadata" | b"info" | b"postinfo" | b"submitted"
            => Hints::BYLINE,
        b"time" | b"timestamp" | b"fecha" | b"datum" | b"tarih" => Hints::DATE,
        b"posted" | b"created" | b"pubdate" | b"pubtime" | b"release" => Hints::PUBLISHED,
        b"sidebar" | b"related" | b"recent" | b"latest" | b"popular" | b"caption" | b"photo" | b"foto" | b"event" | b"events"
        | b"testimonial" | b"review" | b"reviews" | b"replies" | b"reply" | b"nav" | b"menu" | b"navigation"
            => Hints::ASIDE,
        _ if word.len() < 4 => Hints::NONE,
        _ if has(&["comment", "kommentar"]) && word != b"commentary" => Hints::ASIDE,
        _ if has(&["author", "autor", "auteur", "byline"]) && !has(&["authori"]) => Hints::AUTHOR,
        _ if has(&["publish", "publica"]) && word != b"publisher" => Hints::PUBLISHED,
        _ if has(&["update", "modified"]) => Hints::MODIFIED,
        _ if has(&["date"]) => Hints::DATE,
        _ => Hints::NONE,
    }
}
