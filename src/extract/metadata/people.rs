//! Reading people's names: in a declared value, and in a byline.

use std::iter;

/// The words before an author's name.
#[rustfmt::skip]
const PREPOSITIONS: &[&str] = &[
    "by", "von", "par", "por", "door", "przez", "av", "af", "di", "oleh", "από", "מאת", "بقلم", "โดย",
];
/// These are labels only with a colon, or alone in an element.
#[rustfmt::skip]
const NOUNS: &[&str] = &[
    "author", "authors", "autor", "autorin", "autoren", "autora", "autores", "autore", "autorka", "auteur",
    "auteurs", "text", "texte", "texto", "tekst", "teksti", "testo", "words", "reporter",
    "szerző", "yazar", "penulis", "автор", "авторы", "автори", "текст", "συντάκτης", "κείμενο",
    "作者", "记者", "記者", "文", "撰文", "著者", "執筆", "글", "기자", "लेखक",
];
/// How the words start that may come before a label, as "Posted" may and "Photo" may not.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "post", "writ", "publi", "submit", "creat", "story", "report", "articl", "artikel", "beitrag", "kolumne",
    "kommentar", "geschr", "erstell", "verfass", "veröffent", "gepost", "geplaatst", "écrit", "rédig",
    "escrit", "scritt", "pubblic", "skrev", "skriv", "napisa", "dodan", "uhr", "am", "pm",
];
#[rustfmt::skip]
const CONJUNCTIONS: &[&str] = &[
    ",", "&", ";", "、", "，", "and", "und", "et", "y", "e", "en", "i", "och", "og", "ja", "és", "ve", "и", "και",
];
#[rustfmt::skip]
const PARTICLES: &[&str] = &[
    "al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le",
    "ten", "ter", "v.", "van", "vom", "von", "zu",
];
const SUFFIXES: &[&str] = &["jr", "sr", "ii", "iii", "inc", "ltd", "llc"];
/// How the words start that say what an author does, or who employs one.
#[rustfmt::skip]
const ROLES: &[&str] = &[
    "editor", "writer", "reporter", "correspon", "korrespon", "contribut", "columnist", "journalist", "staff",
    "senior", "chief", "director", "manager", "professor", "founder", "redakt", "redact", "redacc", "rédact",
    "news", "press", "universi",
];
/// What stands beside a name in a byline, or in place of one.
#[rustfmt::skip]
const NO_NAMES: &[&str] = &[
    "about", "all", "alle", "anonymous", "comment", "comments", "contact", "email", "facebook", "follow",
    "home", "instagram", "kommentare", "kontakt", "last", "linkedin", "login", "mehr", "more", "none", "null",
    "on", "posted", "posts", "print", "profile", "published", "read", "share", "subscribe", "teilen",
    "twitter", "undefined", "unknown", "updated", "veröffentlicht", "view", "website", "weitere", "written",
    "über", "zum", "profil", "default", "publisher", "category", "cc",
];

/// The labels of those who had another part in an article than writing it.
#[rustfmt::skip]
const CREDITS: &[&str] = &[
    "photo", "photos", "image", "source", "editor", "foto", "fotos", "bild", "quelle", "fuente", "fonte",
    "źródło", "фото", "источник", "πηγή", "来源", "來源", "编辑", "編輯", "责任编辑", "責任編輯",
];

const MAX_WORDS: usize = 6;

fn is_among(word: &str, list: &[&str]) -> bool {
    if word.is_ascii() {
        list.iter().any(|it| it.eq_ignore_ascii_case(word))
    } else {
        list.contains(&&*word.to_lowercase())
    }
}

fn starts_among(word: &str, stems: &[&str]) -> bool {
    let word = word.to_lowercase();
    stems.iter().any(|stem| word.starts_with(stem))
}

/// Whether `text` can be a name, and is no URL, handle, number or placeholder.
pub(super) fn is_name(text: &str) -> bool {
    let is_address = !text.contains(' ') && text.contains(['/', '@']) || text.contains("://");
    let is_placeholder = text.contains(['{', '<']) || is_among(text, NO_NAMES);
    text.contains(char::is_alphabetic)
        && !is_address
        && !is_placeholder
        && !text.starts_with("www.")
}

/// Whether `name` is more than a first name or a user's, as far as its script tells.
pub(super) fn is_full(name: &str) -> bool {
    name.contains(' ') || name.starts_with(is_uncased)
}

/// The names in a declared value, such as `By Ann Reed and Bo Lind, Staff Writer`.
pub(super) fn in_value(value: &str) -> Vec<String> {
    let (first, rest) = value.split_once(' ').unwrap_or_default();
    let value = if is_preposition(first) || first.ends_with(':') { rest } else { value };
    let value = value.split(" | ").next().unwrap_or_default();
    let names = value.split([';', '、']).flat_map(|list| {
        let spaced = list.replace(',', " , ");
        let words = Vec::from_iter(spaced.split_whitespace());
        let has_suffix =
            words.last().is_some_and(|it| is_among(it.trim_end_matches('.'), SUFFIXES));
        let parts = Vec::from_iter(words.split(|word| CONJUNCTIONS.contains(word)));
        // `Reed, Ann` and `Ortega y Gasset` are one name each.
        let has_short_part = parts.iter().any(|part| part.len() == 1);
        if parts.len() == 1
            || parts.len() == 2 && has_suffix
            || parts[0].len() == 1
            || has_short_part && !list.contains(',')
        {
            return vec![Vec::from_iter(list.split_whitespace()).join(" ")];
        }
        let names = parts.iter().enumerate().filter(|(at, part)| *at == 0 || is_further_name(part));
        names.map(|(_, part)| part.join(" ")).collect()
    });
    names.filter(|name| is_name(name)).collect()
}

/// Whether `words`, which follow a name and a conjunction, are another name and not a job or a place.
fn is_further_name(words: &[&str]) -> bool {
    let is_in_name = |word: &&str| is_capitalized(word) || PARTICLES.contains(word);
    let is_role = words.iter().any(|word| starts_among(word, ROLES) || *word == "The");
    is_full(&words.join(" ")) && words.iter().all(is_in_name) && !is_role
}

fn is_uncased(c: char) -> bool {
    c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase()
}

fn is_capitalized(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

/// The words and punctuation of a byline, each with its offset. Tabs and newlines count.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_in_word = |c: char| !c.is_whitespace() && !",;:|/()[]•·–—»«、，：／｜（）".contains(c);
    let mut end = 0;
    iter::from_fn(move || {
        let is_space = |c: char| c.is_whitespace() && !matches!(c, '\t' | '\n');
        let rest = text[end..].trim_start_matches(is_space);
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        end = start + rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        Some((start, &text[start..end]))
    })
}

fn is_colon(token: &str) -> bool {
    matches!(token, ":" | "：")
}

fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

fn is_preposition(word: &str) -> bool {
    // `Di Wang` is a name.
    is_among(word, PREPOSITIONS) && word != "Di"
}

fn is_label(token: &str, next: &str) -> bool {
    let is_set_off = || !is_word(next) || token.starts_with(is_uncased);
    is_preposition(token) || is_among(token, NOUNS) && is_set_off()
}

/// Where each label in `line` ends that may have an author after it.
pub(super) fn label_ends(line: &str) -> impl Iterator<Item = usize> {
    let nexts = tokens(line).skip(1).map(|(_, next)| next).chain([""]);
    let mut last = "";
    tokens(line).zip(nexts).filter_map(move |((start, token), next)| {
        let before = std::mem::replace(&mut last, token);
        let is_at_start = || !before.contains(char::is_alphabetic) || starts_among(before, VERBS);
        (is_label(token, next) && (is_colon(next) && !is_preposition(token) || is_at_start()))
            .then_some(start + token.len())
    })
}

/// The names that `text` starts with, after any punctuation, and the offset of the first.
pub(super) fn at_start(text: &str) -> Option<(usize, Vec<String>)> {
    let all = Vec::from_iter(tokens(text));
    let words = Vec::from_iter(all.iter().map(|&(_, token)| token));
    let word_from = |start: usize| Some(start + words[start..].iter().position(|it| is_word(it))?);
    let mut first = word_from(0)?;
    // A word with a colon is a label in any language.
    let next = words.get(first + 1).copied().unwrap_or_default();
    if is_label(words[first], next) || is_colon(next) {
        if is_among(words[first], CREDITS) {
            return None;
        }
        first = word_from(first + 1)?;
    }
    let (mut names, mut rest) = (Vec::new(), &words[first..]);
    loop {
        let words = name_at(rest);
        if words.is_empty() || !names.is_empty() && !is_further_name(words) {
            break;
        }
        let name = words.join(" ");
        // A full stop ends a sentence, unless it ends an initial.
        let is_initial = words.last().is_some_and(|word| word.chars().count() <= 3);
        names.push(if is_initial { &name } else { name.trim_end_matches('.') }.to_owned());
        rest = &rest[words.len()..];
        let is_between = |token: &&&str| **token == "\t" || is_among(token, CONJUNCTIONS);
        let (between, after) = rest.split_at(rest.iter().take_while(is_between).count());
        if between.iter().all(|token| *token == "\t") {
            break;
        }
        rest = after;
    }
    (!names.is_empty()).then_some((all[first].0, names))
}

/// `text` as a name, if it is nothing but two or three capitalized words.
pub(super) fn alone(text: &str) -> Option<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '-'));
    let words = Vec::from_iter(text.split_whitespace());
    let is_plain =
        |word: &&str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let is_name =
        (2..=3).contains(&words.len()) && words.iter().all(is_plain) && is_further_name(&words);
    (is_name && name_at(&words).len() == words.len()).then(|| words.join(" "))
}

/// The words of the name that `tokens` start with.
fn name_at<'a, 't>(tokens: &'a [&'t str]) -> &'a [&'t str] {
    let is_in_name = |token: &&&str| {
        (is_capitalized(token) || PARTICLES.contains(token))
            && !is_among(token, NO_NAMES)
            && !matches!(**token, "AND" | "UND")
    };
    let mut len = tokens.iter().take_while(is_in_name).count();
    // The last word may be the label of something else.
    len -= usize::from(len > 1 && tokens.get(len).is_some_and(|next| is_colon(next)));
    while len > 0 && PARTICLES.contains(&tokens[len - 1]) {
        len -= 1;
    }
    let Some(first) = tokens.first() else { return &[] };
    // One word is a name only if it stands alone, and then it may be a user's, in lower case.
    let stands_alone = tokens.get(1).is_none_or(|next| !is_word(next) && !is_colon(next));
    let is_short = first.chars().count() <= if first.starts_with(is_uncased) { 8 } else { 30 };
    match len {
        0 | 1
            if stands_alone
                && is_short
                && first.starts_with(char::is_alphabetic)
                && is_name(first) =>
        {
            &tokens[..1]
        }
        2..=MAX_WORDS if tokens[..len].iter().all(|it| !it.contains(['?', '!', '@'])) => {
            &tokens[..len]
        }
        _ => &[],
    }
}
