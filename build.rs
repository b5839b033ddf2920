//! Turns the files in `data/` into the entity tables and the tables of known names, and the pages in
//! `docs/` into the modules that rustdoc shows.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Entities = BTreeMap<String, String>;
type Codepoints = BTreeMap<String, u32>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=docs");
    println!("cargo::rustc-check-cfg=cfg(has_safe_prefetch)");
    if rust_minor_version().is_some_and(|minor| minor >= 93) {
        println!("cargo::rustc-cfg=has_safe_prefetch");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let text = |numbers: Vec<u32>| numbers.into_iter().filter_map(char::from_u32).collect();
    let html5 =
        rows("data/entities.json")?.into_iter().map(|(name, it)| (name, text(it))).collect();
    let html4 = rows("data/html4.json")?.into_iter().map(|(name, it)| (name, it[0])).collect();
    let tables = [html5_table(&html5), html4_tables(&html4), common_entities(&html5, &html4)?];
    fs::write(out.join("entities.rs"), tables.concat())?;
    let attributes = word_table("ATTRIBUTES", &words_in("data/attributes.txt")?)?;
    fs::write(out.join("names.rs"), known_names()? + &attributes)?;
    fs::write(out.join("manual.rs"), manual(&out)?)?;
    Ok(())
}

fn rust_minor_version() -> Option<u32> {
    let version = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?.stdout;
    String::from_utf8(version).ok()?.split('.').nth(1)?.parse().ok()
}

/// Each name and its code points. `data/generate.py` writes one a line, and a JSON parser would add a
/// fifth to a clean build.
fn rows(path: &str) -> Result<Vec<(String, Vec<u32>)>> {
    let row = |line: &str| {
        let (name, value) = line.trim().split_once(": ").ok_or("a row has no name")?;
        let numbers = value.split(['[', ']']).nth(1).unwrap_or(value).split_terminator(',');
        let numbers = numbers.map(|number| Ok(number.trim().parse()?)).collect::<Result<_>>()?;
        Ok((name.trim_matches('"').to_owned(), numbers))
    };
    fs::read_to_string(path)?.lines().filter(|line| !matches!(*line, "{" | "}")).map(row).collect()
}

fn html5_table(entities: &Entities) -> String {
    let mut table = phf_codegen::Map::new();
    let (mut longest, mut longest_legacy) = (0, 0);
    for (reference, text) in entities {
        let name = reference.trim_start_matches('&');
        table.entry(name, format!("\"{}\"", text.escape_unicode()));
        longest = longest.max(name.len());
        if !name.ends_with(';') {
            longest_legacy = longest_legacy.max(name.len());
        }
    }
    format!(
        "static HTML5: phf::Map<&str, &str> = {};\n\
         pub(crate) const LONGEST_NAME: usize = {longest};\n\
         pub(crate) const LONGEST_LEGACY_NAME: usize = {longest_legacy};\n",
        table.build()
    )
}

fn html4_tables(entities: &Codepoints) -> String {
    let mut codepoints = phf_codegen::Map::new();
    let mut names = phf_codegen::Map::new();
    let mut definitions = phf_codegen::Map::new();
    for (name, &codepoint) in entities {
        codepoints.entry(name.as_str(), codepoint.to_string());
        names.entry(codepoint, format!("{name:?}"));
        definitions.entry(name.as_str(), format!("\"\\u{{{codepoint:x}}}\""));
    }
    format!(
        "static NAME2CODEPOINT: phf::Map<&str, u32> = {};\n\
         static CODEPOINT2NAME: phf::Map<u32, &str> = {};\n\
         static ENTITYDEFS: phf::Map<&str, &str> = {};\n",
        codepoints.build(),
        names.build(),
        definitions.build()
    )
}

/// The HTML 4 names that fit eight bytes with their `;`, which are nearly all that pages use.
fn common_entities(html5: &Entities, html4: &Codepoints) -> Result<String> {
    let names: Vec<String> =
        html4.keys().map(|name| format!("{name};")).filter(|name| name.len() <= 8).collect();
    let characters = names.iter().map(|name| Ok(html5[&format!("&{name}")].parse()?));
    let characters = [Ok('\0')].into_iter().chain(characters).collect::<Result<Vec<char>>>()?;
    let len = names.len() + 1;
    Ok(format!(
        "{}\
         static COMMON_CHARACTERS: [char; {len}] = {characters:?};\n",
        word_table("COMMON", &names)?
    ))
}

fn known_names() -> Result<String> {
    let spellings = words_in("data/names.txt")?;
    let names: Vec<String> = spellings.iter().map(|name| name.to_lowercase()).collect();
    let mut code = format!(
        "pub(crate) const KNOWN: usize = {};\n\
         {}\
         static SVG_SPELLINGS: [&str; KNOWN] = {:?};\n\
         #[allow(dead_code)]\n\
         impl Name {{\n",
        names.len() + 1,
        word_table("NAMES", &names)?,
        [&[String::new()], &spellings[..]].concat(),
    );
    for (number, name) in (1..).zip(&names) {
        let constant = name.to_uppercase().replace('-', "_");
        writeln!(code, "pub(crate) const {constant}: Name = Name({number});")?;
    }
    Ok(code + "}\n")
}

fn words_in(path: &str) -> Result<Vec<String>> {
    let file = fs::read_to_string(path)?;
    let listed = file.lines().filter(|line| !line.starts_with('#'));
    Ok(listed.flat_map(str::split_whitespace).map(String::from).collect())
}

/// A static `scan::WordTable` that numbers `words` from 1, with a multiplier that gives each its own slot.
fn word_table(name: &str, words: &[String]) -> Result<String> {
    // With this many slots, at least one multiplier in 3,000 or so has no collision.
    let slot_bits = (words.len().pow(2) / 16).max(256).next_power_of_two().ilog2();
    let mut words: Vec<&str> = [""].into_iter().chain(words.iter().map(String::as_str)).collect();
    let mut prefixes: Vec<u64> = words.iter().map(|word| prefix(word)).collect();
    let slots_for = |multiplier: u64| {
        let keys = prefixes.iter().zip(&words).map(|(prefix, word)| prefix + word.len() as u64);
        keys.map(move |key| (key.wrapping_mul(multiplier) >> (64 - slot_bits)) as usize)
    };
    let multiplier = (1..1_000_000u64)
        .map(|seed| seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
        .find(|&multiplier| {
            let mut taken = HashSet::new();
            slots_for(multiplier).all(|slot| taken.insert(slot))
        })
        .ok_or("two words share their length and first eight letters")?;
    let mut slots = vec![0u16; 1 << slot_bits];
    for (number, slot) in slots_for(multiplier).enumerate() {
        slots[slot] = u16::try_from(number)?;
    }
    let (len, slot_count) = (words.len().next_power_of_two(), slots.len());
    words.resize(len, "");
    prefixes.resize(len, 0);
    Ok(format!(
        "static {name}: WordTable<{len}, {slot_count}> = WordTable {{ \
         multiplier: {multiplier}, slots: {slots:?}, prefixes: {prefixes:?}, words: {words:?} }};\n"
    ))
}

/// The first eight bytes as a little-endian integer.
fn prefix(name: &str) -> u64 {
    name.bytes().take(8).rev().fold(0, |word, byte| word << 8 | u64::from(byte))
}

/// A module for each page that is about using the library. Each includes a copy of its page, in which
/// a link to another such page leads to that module, and a link to any other file to its source.
fn manual(out: &Path) -> Result<String> {
    const OTHER_PAGES: [&str; 5] =
        ["CONTRIBUTING", "architecture", "command", "crawls", "performance"];
    let source = format!("https://docs.rs/crate/tagstream/{}/source", env!("CARGO_PKG_VERSION"));
    let (mut links, mut pages) = (vec![("](../".to_owned(), format!("]({source}/"))], Vec::new());
    // Some packagers leave `docs/` out, and the library does not need it.
    for entry in fs::read_dir("docs").into_iter().flatten() {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let target = match file.strip_suffix(".md").filter(|page| !OTHER_PAGES.contains(page)) {
            Some(page) => {
                let module = page.replace('-', "_");
                pages.push((file.clone(), module.clone()));
                format!("crate::manual::{module}")
            }
            None => format!("{source}/docs/{file}"),
        };
        links.push((format!("]({file}"), format!("]({target}")));
    }
    pages.sort();
    let mut modules = String::new();
    for (file, module) in pages {
        let page = fs::read_to_string(Path::new("docs").join(&file))?;
        fs::write(out.join(&file), links.iter().fold(page, |page, (a, b)| page.replace(a, b)))?;
        writeln!(modules, "#[doc = include_str!({file:?})]\npub mod {module} {{}}")?;
    }
    Ok(modules)
}
