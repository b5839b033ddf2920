//! The text and serde forms of tokens. Users store them, so these snapshots must never change.

use tagstream::{Dialect, Options, Token};

const EVERY_KIND: &str = "<!DOCTYPE html PUBLIC 'p'><?pi data?><A =y href=/x hidden a\x1B='\"\\'/>\
    é\t\r\n\0\x7F\u{9B}\u{202E}\u{FEFF}&#169;&amp</><!-- c --><svg><![CDATA[raw]]></A><b c='";

fn tokens(dialect: Dialect) -> Vec<Token<'static>> {
    Options::new().dialect(dialect).convert_charrefs(false).tokenize(EVERY_KIND).collect()
}

#[test]
fn text_form() {
    insta::assert_snapshot!("python_text", tagstream::snapshot(tokens(Dialect::Python)));
    insta::assert_snapshot!("whatwg_text", tagstream::snapshot(tokens(Dialect::Whatwg)));
}

#[test]
#[cfg(feature = "serde")]
fn serde_form() {
    for (name, dialect) in [("python_serde", Dialect::Python), ("whatwg_serde", Dialect::Whatwg)] {
        // Escaped once more, so that the file has no invisible characters.
        let show = |c: char| {
            if c.is_ascii_graphic() || c == ' ' { c.into() } else { c.escape_unicode().to_string() }
        };
        let json = |token: Token<'_>| {
            serde_json::to_string(&token.into_owned())
                .unwrap()
                .chars()
                .map(show)
                .collect::<String>()
        };
        insta::assert_snapshot!(name, tagstream::snapshot(tokens(dialect).into_iter().map(json)));
    }
}
