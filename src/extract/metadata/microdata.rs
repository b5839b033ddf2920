//! Microdata, by the standard's algorithm.
//!
//! <https://html.spec.whatwg.org/multipage/microdata.html#associating-names-with-items>

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::vec;

use crate::arena::Edge;
use crate::construct::Subject;
use crate::extract::Resolver;
use crate::names::Name;
use crate::tree::{Document, Element, Node, NodeKind};

/// Deeper items are cut off, so that cloning, dropping and serializing need little stack.
const MAX_DEPTH: usize = 32;

/// The bytes that all items may read and write: at first, and for each byte of the page. With
/// `itemref`, a short page can name each item twice in the next.
const FREE_BYTES: usize = 1 << 20;
const BYTES_PER_BYTE: usize = 32;
/// However large the page, they get no more than this and twice its size.
const MAX_BYTES: usize = 128 << 20;

/// What it costs to read a node, and about what memory a string, a value and an item take besides
/// their text. An item's map starts with room for 11 properties.
const NODE_COST: usize = 16;
const STRING_COST: usize = 48;
const VALUE_COST: usize = size_of::<ItemValue>() + 4 * STRING_COST;
const ITEM_COST: usize = 11 * STRING_COST;
/// A tag that `itemref` may lead to again and again costs this much a byte, as parsing is slower than copying.
const REPEAT_COST: usize = 8;

/// An element with `itemscope`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Item {
    /// The words of its `itemtype`.
    #[cfg_attr(feature = "serde", serde(rename = "type", skip_serializing_if = "Vec::is_empty"))]
    pub types: Vec<String>,
    /// Its `itemid`, resolved.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub id: Option<String>,
    /// The values of each property, in the page's order.
    pub properties: BTreeMap<String, Vec<ItemValue>>,
    /// Whether it lacks something, because its items nest past 32 or would be far larger than the page.
    #[cfg_attr(
        feature = "serde",
        serde(rename = "truncated", skip_serializing_if = "std::ops::Not::not")
    )]
    pub is_truncated: bool,
}

/// A value of an [`Item`]'s property.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum ItemValue {
    /// Text or a resolved URL. An item that would contain itself is the text `ERROR`, as in the standard.
    Text(String),
    /// Another item.
    Item(Item),
}

pub(super) fn items(document: &Document<'_>, urls: &Resolver) -> Vec<Item> {
    let mut reader =
        ItemReader { urls, order: vec![0; document.len()], ids: HashMap::new(), room: 0 };
    let (mut tops, mut left) = (Vec::new(), FREE_BYTES + BYTES_PER_BYTE * document.source().len());
    for (index, element) in document.root().elements_in_use().enumerate() {
        reader.order[element.id().index()] = index;
        if let Some(id) = element.attr("id") {
            reader.ids.entry(id).or_insert(element);
        }
        let (is_item, is_property) = (has(element, "itemscope"), has(element, "itemprop"));
        tops.extend((is_item && !is_property).then_some(element));
        // However dense the page, each of these can be used once. It counts twice, as `left` is halved.
        left += 2 * (usize::from(is_item) * ITEM_COST + usize::from(is_property) * VALUE_COST);
    }
    left = left.min(MAX_BYTES + 2 * document.source().len());
    let read = |top| {
        // No item takes all that is left, so one that blows up costs only itself.
        reader.room = left / 2;
        let item = reader.read(top);
        left -= left / 2 - reader.room;
        item
    };
    tops.into_iter().map(read).collect()
}

/// Only HTML elements take part.
fn has(element: Element<'_>, attribute: &str) -> bool {
    element.html_name() != Name::NONE && element.rare_attr(attribute).is_some()
}

fn tag_len(element: Element<'_>) -> usize {
    element.start_tag().map_or(0, |tag| tag.raw().len())
}

struct ItemReader<'r, 'd> {
    urls: &'r Resolver,
    /// Each element's place in tree order, by the index of its id.
    order: Vec<usize>,
    ids: HashMap<Cow<'d, str>, Element<'d>>,
    /// How many more bytes the current top-level item may take.
    room: usize,
}

/// An item that is being read.
struct Open<'d> {
    element: Element<'d>,
    item: Item,
    /// The elements of the properties that are still to come.
    rest: vec::IntoIter<Element<'d>>,
    room_at_start: usize,
}

impl<'d> ItemReader<'_, 'd> {
    fn read(&mut self, top: Element<'d>) -> Item {
        let (mut inner, mut outer) = (self.open(top), Vec::<Open<'d>>::new());
        loop {
            let Some(property) = inner.rest.next().filter(|_| self.room > 0) else {
                inner.item.is_truncated |= self.room == 0;
                let Some(mut parent) = outer.pop() else { return inner.item };
                parent.item.is_truncated |= inner.item.is_truncated;
                let size = inner.room_at_start - self.room;
                self.add(&mut parent.item, inner.element, ItemValue::Item(inner.item), size);
                inner = parent;
                continue;
            };
            let is_item = has(property, "itemscope");
            if is_item && !outer.iter().any(|open| open.element == property) {
                if outer.len() + 1 < MAX_DEPTH {
                    outer.push(std::mem::replace(&mut inner, self.open(property)));
                } else {
                    inner.item.is_truncated = true;
                }
            } else if let Some(text) =
                if is_item { Some("ERROR".into()) } else { self.text(property) }
            {
                let size = text.len();
                self.add(&mut inner.item, property, ItemValue::Text(text), size);
            }
        }
    }

    /// Returns `None` if there is no more room.
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.room = self.room.saturating_sub(bytes + NODE_COST);
        (self.room > 0).then_some(())
    }

    fn open(&mut self, element: Element<'d>) -> Open<'d> {
        let (room_at_start, mut item) = (self.room, Item::default());
        let rest = self.identify(&mut item, element).and_then(|()| self.properties(element));
        Open { element, item, rest: rest.unwrap_or_default().into_iter(), room_at_start }
    }

    /// Gives `item` the types and the id of `element`.
    fn identify(&mut self, item: &mut Item, element: Element<'d>) -> Option<()> {
        self.spend(ITEM_COST + tag_len(element))?;
        for name in words(&element.attr("itemtype").unwrap_or_default()) {
            self.spend(STRING_COST + name.len())?;
            item.types.push(name.to_owned());
        }
        item.id = element.attr("itemid").map(|id| self.urls.resolve(&id));
        self.spend(item.id.as_ref().map_or(0, String::len))
    }

    /// The elements that add properties to the item `root`, in tree order.
    fn properties(&mut self, root: Element<'d>) -> Option<Vec<Element<'d>>> {
        let references = root.rare_attr("itemref").unwrap_or_default();
        let mut pending =
            Vec::from_iter(words(&references).filter_map(|id| self.ids.get(id).copied()));
        let may_repeat = !pending.is_empty();
        self.push_children(root, &mut pending)?;
        let (mut seen, mut found) = (HashSet::from([root]), Vec::new());
        while let Some(element) = pending.pop() {
            self.spend(tag_len(element) * if may_repeat { REPEAT_COST } else { 1 })?;
            if may_repeat && !seen.insert(element) {
                continue;
            }
            if !has(element, "itemscope") {
                self.push_children(element, &mut pending)?;
            }
            found.extend(has(element, "itemprop").then_some(element));
        }
        found.sort_by_key(|element| self.order[element.id().index()]);
        Some(found)
    }

    fn push_children(&mut self, parent: Element<'d>, pending: &mut Vec<Element<'d>>) -> Option<()> {
        for child in parent.node().children().filter(|_| !parent.is_html(Name::TEMPLATE)) {
            self.spend(0)?;
            pending.extend(child.as_element());
        }
        Some(())
    }

    /// Gives `value`, which has cost `size`, to each of the names of `property`.
    fn add(&mut self, item: &mut Item, property: Element<'_>, value: ItemValue, size: usize) {
        let names = property.attr("itemprop").unwrap_or_default();
        let mut names = words(&names);
        let Some(first) = names.next() else { return };
        let mut push = |name: &str, value| {
            let values = item.properties.entry(name.to_owned());
            values.or_insert_with(|| Vec::with_capacity(1)).push(value);
        };
        self.spend(VALUE_COST + first.len());
        for name in names.take_while(|name| self.spend(VALUE_COST + name.len() + size).is_some()) {
            push(name, value.clone());
        }
        push(first, value);
    }

    /// <https://html.spec.whatwg.org/multipage/microdata.html#values>
    fn text(&mut self, element: Element<'d>) -> Option<String> {
        let url =
            |name| Some(element.attr(name).map(|url| self.urls.resolve(&url)).unwrap_or_default());
        let value = match element.html_name() {
            Name::META => Some(element.attr("content").unwrap_or_default().into()),
            Name::AUDIO | Name::SOURCE | Name::TRACK | Name::VIDEO => url("src"),
            Name::EMBED | Name::IFRAME | Name::IMG => url("src"),
            Name::A | Name::AREA | Name::LINK => url("href"),
            Name::OBJECT => url("data"),
            Name::DATA | Name::METER => Some(element.attr("value").unwrap_or_default().into()),
            Name::TIME => {
                element.attr("datetime").or_else(|| element.attr("content")).map(String::from)
            }
            // The standard reads this on `meta` alone. schema.org's own examples have it anywhere.
            _ => element.attr("content").map(String::from),
        };
        match value {
            Some(value) => self.spend(value.len()).map(|()| value),
            None => self.text_content(element.node()),
        }
    }

    fn text_content(&mut self, top: Node<'_>) -> Option<String> {
        let (mut text, mut walk) = (String::new(), top.walk());
        while let Some(edge) = walk.next() {
            let Edge::Enter(id) = edge else { continue };
            let node = Node::new(top.document(), id);
            let piece = match node.kind() {
                NodeKind::Text => node.text(),
                NodeKind::Element(element) if element.is_html(Name::TEMPLATE) => {
                    walk.skip_children(id);
                    Cow::Borrowed("")
                }
                _ => Cow::Borrowed(""),
            };
            self.spend(piece.len())?;
            text += &piece;
        }
        Some(text)
    }
}

/// The words of `list`, each once.
fn words(list: &str) -> impl Iterator<Item = &str> {
    let mut seen = HashSet::new();
    list.split_ascii_whitespace().filter(move |&word| seen.insert(word))
}
