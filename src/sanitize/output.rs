//! The result of a filtered parse, as a string or as a tree. One walk steps over what was removed.

use smallvec::SmallVec;

use super::nesting::Surroundings;
use super::sink::{Fate, FilterSink, Filtered, FilteredElement};
use crate::arena::{Edge, NodeId, Span};
use crate::construct::{Constructor, QuirksMode};
use crate::serialize::{Style, Writer};
use crate::tree::{Assembler, Document};
use crate::unescape::{Nul, Rules};

/// How a tag that has become text is read: references in it stay as they were spelled.
const AS_SPELLED: Rules = Rules::whatwg(None, Nul::Replace);

pub(super) type Parse<'a, 'p> = Constructor<FilterSink<'a, 'p>>;

/// A part of what stays.
enum Piece<'s> {
    Start(&'s FilteredElement, Span),
    End(&'s FilteredElement),
    Text(Span, Rules),
    Comment(Span),
    Doctype(Span),
}

pub(super) fn write(parse: &Parse<'_, '_>) -> String {
    let source = parse.sink.source;
    let name_of = |element: &FilteredElement| parse.names.spell(element.name, element.namespace);
    // Pages shrink by half, and short fragments hardly at all.
    let mut writer = Writer::new(Style::Lossless, String::with_capacity(source.len() / 2 + 128));
    visit(parse, |piece| match piece {
        Piece::Start(element, _) => {
            writer.open_tag(name_of(element));
            for (name, value) in parse.sink.attributes_of(element) {
                writer.attribute(name, value);
            }
            writer.close_tag(element.name);
        }
        Piece::End(element) => writer.end_tag(name_of(element), element.name),
        Piece::Text(span, rules) => writer.source_text(source, span.range(), rules),
        Piece::Comment(span) => writer.comment(span.markup(source).comment()),
        Piece::Doctype(span) => writer.doctype(&span.markup(source).decl().doctype()),
    });
    writer.out
}

pub(super) fn assemble<'a>(parse: &Parse<'a, '_>) -> Document<'a> {
    let (source, names) = (parse.sink.source.into(), parse.names.clone());
    let mut assembler = Assembler::new(source, names, *parse.settings(), parse.quirks_mode());
    visit(parse, |piece| match piece {
        Piece::Start(element, start_tag) => assembler.start_element(
            element.name,
            element.namespace,
            [start_tag, element.end_tag],
            parse.sink.attributes_of(element).iter().cloned(),
        ),
        Piece::End(_) => assembler.end_element(),
        Piece::Text(span, rules) => assembler.source_text(span, rules),
        Piece::Comment(span) => assembler.comment(span),
        Piece::Doctype(span) => assembler.doctype(span),
    });
    assembler.finish(Style::Lossless)
}

/// Calls `emit` with what stays, in order.
#[inline(always)]
fn visit<'s>(parse: &'s Parse<'_, '_>, mut emit: impl FnMut(Piece<'s>)) {
    let (arena, deepest_parent) = (&parse.sink.arena, parse.settings().deepest_parent());
    let is_quirks = parse.quirks_mode() == QuirksMode::Quirks;
    // The innermost kept element, and those around it.
    let mut current = (NodeId::ROOT, Surroundings::TOP);
    let mut outer = SmallVec::<[_; 16]>::new();
    let mut walk = arena.walk(NodeId::ROOT);
    walk.next();
    while let Some(edge) = walk.next() {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let span = arena[node].span;
        let piece = match (edge, &arena[node].content) {
            (Edge::Enter(_), Filtered::Element(element)) => match element.fate {
                Fate::Keep
                    if current.1.admits(element.name, is_quirks)
                        && (outer.len() < deepest_parent || element.name.is_void()) =>
                {
                    outer.push(current);
                    current = (node, current.1.inside(element.name));
                    Some(Piece::Start(element, span))
                }
                Fate::Keep | Fate::Unwrap => None,
                Fate::Escape => escaped(span),
                Fate::Drop => {
                    walk.skip_children(node);
                    None
                }
            },
            (Edge::Leave(_), Filtered::Element(element)) if node == current.0 => {
                current = outer.pop().unwrap_or(current);
                Some(Piece::End(element))
            }
            (Edge::Leave(_), Filtered::Element(element)) if element.fate == Fate::Escape => {
                escaped(element.end_tag)
            }
            (Edge::Leave(_), _) => None,
            (Edge::Enter(_), leaf) => {
                // Leaving it here saves a turn of the loop, with its unpredictable branches.
                walk.next();
                match *leaf {
                    Filtered::Text(rules) => Some(Piece::Text(span, rules)),
                    Filtered::Comment => Some(Piece::Comment(span)),
                    // Only a doctype's name is written, so a document in quirks mode stays in it by having none.
                    _ => (!is_quirks).then_some(Piece::Doctype(span)),
                }
            }
        };
        if let Some(piece) = piece {
            emit(piece);
        }
    }
}

fn escaped(tag: Span) -> Option<Piece<'static>> {
    (!tag.is_empty()).then_some(Piece::Text(tag, AS_SPELLED))
}
