//! The classes by which syntax highlighters mark code up.

/// What a class says of its element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// It holds line numbers if it is in code, or has code in it. Tables of data have such classes too.
    Gutter,
    /// It holds line numbers wherever it is.
    OwnGutter,
    /// It is one line, perhaps with no newline in it or after it.
    Line,
    /// The rest of the class is the language.
    LanguagePrefix,
    /// The same, but only around an element whose class is `highlight`.
    WrapperPrefix,
    /// The first class beside it that means nothing else is the language.
    LanguageBeside,
    /// It stands among the classes of code, and is no language.
    Other,
}

const CLASSES: &[(&str, Mark)] = &[
    // The HTML standard, Prism, highlight.js, Rouge and Chroma
    ("language-", Mark::LanguagePrefix),
    ("lang-", Mark::LanguagePrefix),
    ("line-number", Mark::Gutter),
    ("line-numbers-rows", Mark::Gutter),
    ("linenumber", Mark::Gutter),
    ("line", Mark::Line),
    ("code-line", Mark::Line),
    ("token-line", Mark::Line),
    // GitHub
    ("highlight-source-", Mark::LanguagePrefix),
    ("blob-num", Mark::OwnGutter),
    // Pygments, and Sphinx and MkDocs with it
    ("highlight-", Mark::WrapperPrefix),
    ("lineno", Mark::Gutter),
    ("linenos", Mark::Gutter),
    ("linenodiv", Mark::Gutter),
    // Rouge
    ("gutter", Mark::Gutter),
    ("rouge-gutter", Mark::OwnGutter),
    // Chroma
    ("ln", Mark::Gutter),
    ("lnt", Mark::Gutter),
    // pandoc
    ("sourceCode", Mark::LanguageBeside),
    ("numberLines", Mark::Other),
    ("numberSource", Mark::Other),
    // highlight.js
    ("hljs", Mark::LanguageBeside),
    ("hljs-ln-numbers", Mark::OwnGutter),
    // SyntaxHighlighter and MDN
    ("brush:", Mark::LanguageBeside),
    ("notranslate", Mark::Other),
];

fn mark(class: &str) -> Option<Mark> {
    CLASSES.iter().find(|(known, _)| *known == class).map(|&(_, mark)| mark)
}

/// Whether the element with these `classes` is a gutter or a line.
pub(crate) fn part_of_code(classes: &str) -> Option<Mark> {
    classes
        .split_ascii_whitespace()
        .filter_map(mark)
        .find(|mark| matches!(mark, Mark::Gutter | Mark::OwnGutter | Mark::Line))
}

/// The language that these `classes` name.
#[cfg(feature = "markdown")]
pub(crate) fn language(classes: &str, is_around_highlight: bool) -> Option<&str> {
    let words = || {
        classes.split(|c: char| c.is_ascii_whitespace() || c == ';').filter(|word| !word.is_empty())
    };
    let is_prefix =
        |mark| mark == Mark::LanguagePrefix || is_around_highlight && mark == Mark::WrapperPrefix;
    let after_prefix = |class| {
        CLASSES
            .iter()
            .filter(|known| is_prefix(known.1))
            .find_map(|known| str::strip_prefix(class, known.0))
    };
    let beside = || {
        let marker = words().position(|class| mark(class) == Some(Mark::LanguageBeside))?;
        let is_name = |class: &&str| mark(class).is_none() && !class.contains([':', '-']);
        words().skip(marker).find(is_name).or_else(|| words().find(is_name))
    };
    let brush =
        || words().find_map(|word| word.strip_prefix("brush:").filter(|name| !name.is_empty()));
    let named = classes.split_ascii_whitespace().find_map(after_prefix).or_else(brush);
    named.or_else(beside).filter(|name| !matches!(*name, "default" | "none" | "undefined"))
}
