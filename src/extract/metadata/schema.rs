//! The authors and dates that a page declares in schema.org's terms, in JSON-LD or in microdata.
//!
//! <https://schema.org/CreativeWork>

use std::collections::HashMap;
use std::slice;

use serde_json::Value;

use super::microdata::{Item, ItemValue};

/// These are by someone else than the page is.
const OTHER_WORKS: [&str; 4] = ["Answer", "Comment", "ImageObject", "Review"];

/// A longer value is no name or date, and could be referred to many times.
const MAX_NAME_LEN: usize = 256;

/// The top-level things that a page describes.
pub(super) struct Things<'a> {
    blocks: &'a [Value],
    items: &'a [Item],
}

impl<'a> Things<'a> {
    pub(super) fn new(blocks: &'a [Value], items: &'a [Item]) -> Self {
        Self { blocks, items }
    }

    /// The values of `property` in the first thing that has any. A person stands for its name.
    pub(super) fn values(&self, property: &str) -> Vec<&str> {
        let tops = self.blocks.iter().flat_map(list);
        let nodes = tops.flat_map(|top| list(top.get("@graph").unwrap_or(top)));
        let names = HashMap::<_, _>::from_iter(
            nodes.clone().filter_map(|node| node["@id"].as_str().zip(node["name"].as_str())),
        );
        let in_json = nodes.map(|node| {
            let values = list(&node[property]).iter().filter_map(|value| {
                let referred = || names.get(value["@id"].as_str()?).copied();
                value.as_str().or(value["name"].as_str()).or_else(referred)
            });
            kept(list(&node["@type"]).iter().filter_map(Value::as_str), values)
        });
        let in_microdata = self.items.iter().map(|item| {
            let values = item.properties.get(property).into_iter().flatten();
            kept(item.types.iter().map(String::as_str), values.filter_map(text_of))
        });
        in_json.chain(in_microdata).find(|values| !values.is_empty()).unwrap_or_default()
    }
}

fn kept<'v>(
    mut types: impl Iterator<Item = &'v str>,
    values: impl Iterator<Item = &'v str>,
) -> Vec<&'v str> {
    let is_other = types.any(|it| OTHER_WORKS.contains(&it.rsplit('/').next().unwrap_or(it)));
    values.filter(|it| !is_other && it.len() <= MAX_NAME_LEN && !it.trim().is_empty()).collect()
}

/// In JSON-LD, one value stands for a list of it.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(slice::from_ref(value), Vec::as_slice)
}

fn text_of(value: &ItemValue) -> Option<&str> {
    match value {
        ItemValue::Text(text) => Some(text),
        ItemValue::Item(item) => match item.properties.get("name")?.first()? {
            ItemValue::Text(name) => Some(name),
            ItemValue::Item(_) => None,
        },
    }
}
