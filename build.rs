//! Turns the files in `data/` into the entity tables and the table of element names.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(out.join("entities.rs"), html5_table()? + &html4_tables()?)?;
    fs::write(out.join("elements.rs"), element_names()?)?;
    Ok(())
}

fn html5_table() -> Result<String> {
    let entities: BTreeMap<String, Value> =
        serde_json::from_str(&fs::read_to_string("data/entities.json")?)?;
    let mut table = phf_codegen::Map::new();
    let (mut longest, mut longest_legacy) = (0, 0);
    for (reference, entity) in &entities {
        let name = reference.trim_start_matches('&');
        let text = entity["characters"].as_str().ok_or("no characters")?;
        table.entry(name, format!("\"{}\"", text.escape_unicode()));
        longest = longest.max(name.len());
        if !name.ends_with(';') {
            longest_legacy = longest_legacy.max(name.len());
        }
    }
    Ok(format!(
        "static HTML5: phf::Map<&str, &str> = {};\n\
         pub(crate) const LONGEST_NAME: usize = {longest};\n\
         pub(crate) const LONGEST_LEGACY_NAME: usize = {longest_legacy};\n",
        table.build()
    ))
}

fn html4_tables() -> Result<String> {
    let entities: BTreeMap<String, u32> =
        serde_json::from_str(&fs::read_to_string("data/html4.json")?)?;
    let mut codepoints = phf_codegen::Map::new();
    let mut names = phf_codegen::Map::new();
    let mut definitions = phf_codegen::Map::new();
    for (name, &codepoint) in &entities {
        codepoints.entry(name.as_str(), codepoint.to_string());
        names.entry(codepoint, format!("{name:?}"));
        definitions.entry(name.as_str(), format!("\"\\u{{{codepoint:x}}}\""));
    }
    Ok(format!(
        "static NAME2CODEPOINT: phf::Map<&str, u32> = {};\n\
         static CODEPOINT2NAME: phf::Map<u32, &str> = {};\n\
         static ENTITYDEFS: phf::Map<&str, &str> = {};\n",
        codepoints.build(),
        names.build(),
        definitions.build()
    ))
}

/// Numbers the names from 1, and finds a multiplier that hashes their keys without a collision.
///
/// The tree builder looks up every tag, so the hash is one multiplication, where phf's is SipHash.
fn element_names() -> Result<String> {
    const SLOT_BITS: u32 = 12;

    let file = fs::read_to_string("data/elements.txt")?;
    let listed = file.lines().filter(|line| !line.starts_with('#'));
    let spellings: Vec<&str> =
        [""].into_iter().chain(listed.flat_map(str::split_whitespace)).collect();
    let names: Vec<String> = spellings.iter().map(|name| name.to_lowercase()).collect();
    let prefixes: Vec<u64> = names.iter().map(|name| prefix(name)).collect();

    let slots_for = |multiplier: u64| {
        let keys = prefixes.iter().zip(&names).map(|(prefix, name)| prefix + name.len() as u64);
        keys.map(move |key| (key.wrapping_mul(multiplier) >> (64 - SLOT_BITS)) as usize)
    };
    let multiplier = (1..1_000_000u64)
        .map(|seed| seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
        .find(|&multiplier| {
            let mut taken = HashSet::new();
            slots_for(multiplier).all(|slot| taken.insert(slot))
        })
        .ok_or("two element names share their length and first eight letters")?;
    let mut slots = vec![0u8; 1 << SLOT_BITS];
    for (id, slot) in slots_for(multiplier).enumerate() {
        slots[slot] = u8::try_from(id)?;
    }

    let mut code = format!(
        "pub(crate) const KNOWN: usize = {};\n\
         const MULTIPLIER: u64 = {multiplier};\n\
         const SLOT_BITS: u32 = {SLOT_BITS};\n\
         static SLOTS: [u8; 1 << SLOT_BITS] = {slots:?};\n\
         static PREFIXES: [u64; KNOWN] = {prefixes:?};\n\
         static NAMES: [&str; KNOWN] = {names:?};\n\
         static SVG_NAMES: [&str; KNOWN] = {spellings:?};\n\
         #[allow(dead_code)]\n\
         impl Name {{\n",
        names.len()
    );
    for (id, name) in names.iter().enumerate().skip(1) {
        let constant = name.to_uppercase().replace('-', "_");
        writeln!(code, "pub(crate) const {constant}: Name = Name({id});")?;
    }
    Ok(code + "}\n")
}

/// The first eight bytes as a little-endian integer.
fn prefix(name: &str) -> u64 {
    name.bytes().take(8).rev().fold(0, |word, byte| word << 8 | u64::from(byte))
}
