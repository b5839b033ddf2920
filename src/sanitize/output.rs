//! The result of a filtered parse, as a string or as a tree. One walk steps over what was removed.

use smallvec::SmallVec;

use super::Removal;
use super::defaults::is_never_shown;
use super::nesting::Surroundings;
use super::plan::Fate;
use super::sink::{FilterSink, Filtered, FilteredElement, check_len, written_len};
use super::spacing::Spacing;
use crate::arena::{Edge, NodeId, Span, Spot};
use crate::construct::{Constructor, QuirksMode, adjusted_name};
use crate::names::{Name, Namespace};
use crate::serialize::{Style, Writer};
use crate::tree::{Assembler, Content, Document, Error};
use crate::unescape::{Nul, Rules};

/// How a tag that has become text is read: references in it stay as they were spelled.
const AS_SPELLED: Rules = Rules::whatwg(None, Nul::Replace);

pub(super) type Parse<'a, 'p> = Constructor<FilterSink<'a, 'p>>;

/// A part of what stays.
enum Piece<'s> {
    Start(&'s FilteredElement, Span),
    End(&'s FilteredElement),
    Text(Span, Rules),
    /// What keeps two words apart, in place of a removed element.
    Gap(&'static str),
    Comment(Span),
    Doctype(Span),
}

pub(super) fn write(parse: &Parse<'_, '_>) -> Result<String, Error> {
    let FilterSink { source, budget, .. } = parse.sink;
    let name_of = |element: &FilteredElement| parse.names.spell(element.name, element.namespace);
    // Pages shrink by half, and short fragments hardly at all.
    let mut writer = Writer::new(style(parse), String::with_capacity(source.len() / 2 + 128));
    // Inlined, it knows which piece it has without a second branch, which saves 4%.
    for_each_piece(
        parse,
        #[inline(always)]
        |piece| {
            match piece {
                Piece::Start(element, _) => {
                    writer.open_tag(name_of(element));
                    for (name, value) in parse.sink.attributes_of(element) {
                        let name = adjusted_name(element.namespace, name).unwrap_or(name);
                        writer.attribute(name, value);
                    }
                    writer.close_tag(element.html_name());
                }
                Piece::End(element) => writer.end_tag(name_of(element), element.html_name()),
                Piece::Text(span, rules) => writer.source_text(source, span.range(), rules),
                Piece::Gap(gap) => writer.text(gap),
                Piece::Comment(span) => writer.comment(span.markup(source).comment()),
                Piece::Doctype(span) => writer.doctype(&span.markup(source).decl().doctype()),
            }
            check_len(writer.out.len(), budget)
        },
    )?;
    Ok(writer.out)
}

pub(super) fn assemble<'a>(parse: &Parse<'a, '_>) -> Result<Document<'a>, Error> {
    let (source, names) = (parse.sink.source, parse.names.clone());
    let mut assembler = Assembler::new(source, names, *parse.settings(), parse.quirks_mode());
    let (mut parent, mut unescaped_len) = (NodeId::ROOT, 0);
    for_each_piece(parse, |piece| {
        unescaped_len += piece.len(parse);
        let spot = Spot::end_of(parent);
        match piece {
            Piece::Start(it, start_tag) => {
                let (tags, attributes) = ([start_tag, it.end_tag], parse.sink.attributes_of(it));
                parent = assembler.element(spot, (it.namespace, it.name), tags, attributes);
            }
            Piece::End(_) => parent = assembler.parent(parent),
            Piece::Text(span, rules) => assembler.text(spot, span, rules),
            Piece::Gap(gap) => assembler.other_text(spot, gap),
            Piece::Comment(span) => _ = assembler.add(spot, Content::Comment, span),
            Piece::Doctype(span) => _ = assembler.add(spot, Content::Doctype, span),
        }
        Ok(())
    })?;
    // A tree is refused just when its string is. Only one that comes near is written to find out.
    if unescaped_len.saturating_mul("&quot;".len()) > parse.sink.budget {
        write(parse)?;
    }
    Ok(assembler.finish(style(parse)))
}

fn style(parse: &Parse<'_, '_>) -> Style {
    match (parse.quirks_mode(), parse.sink.plan.switches.keeps_limited_quirks) {
        (QuirksMode::LimitedQuirks, true) => Style::LimitedQuirks,
        _ => Style::Lossless,
    }
}

impl Piece<'_> {
    /// Its length in the source or in store. No piece is written more than six times as long.
    fn len(&self, parse: &Parse<'_, '_>) -> usize {
        let name = |element: &FilteredElement| parse.names.spell(element.name, element.namespace);
        match *self {
            Self::Start(element, _) => {
                name(element).len() + written_len(parse.sink.attributes_of(element))
            }
            Self::End(element) => name(element).len(),
            Self::Gap(gap) => gap.len(),
            Self::Text(span, _) | Self::Comment(span) | Self::Doctype(span) => span.range().len(),
        }
    }
}

/// Calls `emit` with what stays, in order, until it fails.
#[inline(always)]
fn for_each_piece<'s>(
    parse: &'s Parse<'_, '_>,
    mut emit: impl FnMut(Piece<'s>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (arena, mut cursor) = (&parse.sink.arena, Cursor::new(parse));
    let mut walk = arena.walk(NodeId::ROOT);
    walk.next();
    while let Some(edge) = walk.next() {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let span = arena[node].span;
        let piece = match (edge, &arena[node].content) {
            (Edge::Enter(_), Filtered::Element(element)) => match cursor.fate_here(element) {
                Fate::Keep => {
                    if cursor.spacing.kept_start(element.html_name()) {
                        emit(cursor.gap())?;
                    }
                    cursor.enter(node, element, &parse.sink);
                    Some(Piece::Start(element, span))
                }
                fate => {
                    if fate == Fate::Remove(Removal::Drop) {
                        walk.skip_children(node);
                    }
                    cursor.pass(element, span)
                }
            },
            (Edge::Leave(_), Filtered::Element(element)) if node == cursor.parent => {
                cursor.leave(element);
                Some(Piece::End(element))
            }
            (Edge::Leave(_), Filtered::Element(element)) => cursor.pass(element, element.end_tag),
            (Edge::Leave(_), _) => None,
            (Edge::Enter(_), leaf) => {
                // Leaving it here saves a turn of the loop, with its unpredictable branches.
                walk.next();
                match *leaf {
                    Filtered::Text(rules) => {
                        if cursor.spacing.text(span, rules) {
                            emit(cursor.gap())?;
                        }
                        Some(Piece::Text(span, rules))
                    }
                    Filtered::Comment => {
                        cursor.surroundings.admits_comment().then_some(Piece::Comment(span))
                    }
                    // Only a doctype's name is written, so a document in quirks mode stays in it by having none.
                    _ => (!cursor.is_quirks).then_some(Piece::Doctype(span)),
                }
            }
        };
        if let Some(piece) = piece {
            emit(piece)?;
        }
    }
    Ok(())
}

/// Where the walk stands in the result.
struct Cursor<'s> {
    /// The innermost kept element, and what it and those around it mean to a parser.
    parent: NodeId,
    surroundings: Surroundings,
    outer: SmallVec<[(NodeId, Surroundings); 16]>,
    deepest_parent: usize,
    is_quirks: bool,
    spacing: Spacing<'s>,
}

impl<'s> Cursor<'s> {
    #[inline]
    fn new(parse: &'s Parse<'_, '_>) -> Self {
        Self {
            parent: NodeId::ROOT,
            surroundings: Surroundings::TOP,
            outer: SmallVec::new(),
            deepest_parent: parse.settings().deepest_parent(),
            is_quirks: parse.quirks_mode() == QuirksMode::Quirks,
            spacing: Spacing::new(parse.sink.source),
        }
    }

    /// An allowed element is removed after all if a parser would not leave it here.
    #[inline(always)]
    fn fate_here(&self, element: &FilteredElement) -> Fate {
        let can_stand_here = || {
            let levels = match element.html_name() {
                // With room for a cell, so that no text is left in a row.
                Name::TABLE => 4,
                name => usize::from(!name.is_void()),
            };
            self.surroundings.admits(element.namespace, element.name, self.is_quirks)
                && self.outer.len() + levels <= self.deepest_parent
        };
        match element.fate {
            Fate::Keep if can_stand_here() => Fate::Keep,
            Fate::Keep if is_never_shown(element.namespace, element.name) => {
                Fate::Remove(Removal::Drop)
            }
            Fate::Keep => Fate::Remove(Removal::Unwrap),
            fate => fate,
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: NodeId, element: &FilteredElement, sink: &FilterSink<'_, '_>) {
        self.outer.push((self.parent, self.surroundings.after(element.html_name())));
        self.parent = node;
        self.surroundings = match element.namespace {
            Namespace::Html => self.surroundings.inside(element.name),
            foreign => {
                let has_id = sink.attributes_of(element).iter().any(|(name, _)| name == "id");
                self.surroundings.inside_foreign(foreign, element.name, has_id)
            }
        };
    }

    #[inline(always)]
    fn leave(&mut self, element: &FilteredElement) {
        self.spacing.kept_end(element.html_name());
        if let Some(outer) = self.outer.pop() {
            (self.parent, self.surroundings) = outer;
        }
    }

    /// Passes one end of a removed element, where the author wrote `tag` unless it is empty.
    #[inline(always)]
    fn pass(&mut self, element: &FilteredElement, tag: Span) -> Option<Piece<'static>> {
        if element.fate == Fate::Remove(Removal::Escape) && !tag.is_empty() {
            self.spacing.escaped_tag();
            return Some(Piece::Text(tag, AS_SPELLED));
        }
        self.spacing.removed(element.html_name());
        None
    }

    fn gap(&self) -> Piece<'static> {
        Piece::Gap(if self.surroundings.is_preformatted() { "\n" } else { " " })
    }
}
