//! Snapshot tests of a program's HTML, which ignore how its tags are spelled.
//!
//! `cargo test --example snapshot_test`
//!
//! To copy them, run `cargo add --dev insta`. After a change, `cargo insta review` updates the snapshots.

/// The code under test.
fn menu(items: &[(&str, &str)]) -> String {
    let item = |(url, label): &(&str, &str)| {
        format!("<li><a href=\"{}\">{}</a></li>", tagstream::escape(url), tagstream::escape(label))
    };
    format!("<ul class=menu>{}</ul>", items.iter().map(item).collect::<String>())
}

fn main() {
    print!("{}", tagstream::snapshot(tagstream::tokenize(&menu(&[("/tea", "Tea")]))));
}

#[cfg(test)]
mod tests {
    use tagstream::{Token, snapshot, tokenize};

    use super::menu;

    #[test]
    fn a_label_stays_text() {
        let html = menu(&[("/?a=1&b=2", "<Fish> & chips")]);
        insta::assert_snapshot!(snapshot(tokenize(&html)), @r#"
        StartTag ul class="menu"
        StartTag li
        StartTag a href="/?a=1&b=2"
        Data "<Fish> & chips"
        EndTag a
        EndTag li
        EndTag ul
        "#);
    }

    /// A snapshot of only some tokens does not change with the layout around them.
    #[test]
    fn the_links_keep_their_order() {
        let html = menu(&[("/tea", "Tea"), ("/cake", "Cake")]);
        let is_link = |token: &Token<'_>| token.as_start_tag().is_some_and(|tag| tag.is("a"));
        insta::assert_snapshot!(snapshot(tokenize(&html).filter(is_link)), @r#"
        StartTag a href="/tea"
        StartTag a href="/cake"
        "#);
    }
}
