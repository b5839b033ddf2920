//! Random edits give the same DOM on a stream as on a `Document`, but for the exceptions named here.

use std::collections::BTreeMap;

use tagstream::edit::{ElementEditor, Place};
use tagstream::rewrite::{Error, Rewriter, rewrite_with};
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document};
use tagstream::{Dialect, Options, Token};

use crate::common::rewriting::{Chunks, VERBS, Verb, utf_8};
use crate::common::{events, soup};

/// Each element that has a name gets the verbs beside it, in order.
struct Edits(Vec<(String, Verb)>);

impl Edits {
    fn make<P: Place>(&self, element: &mut ElementEditor<'_, P>) {
        let name = element.name();
        self.0.iter().filter(|edit| edit.0 == name).for_each(|edit| edit.1.on(element));
    }

    fn selector(&self) -> Option<Selector> {
        Vec::from_iter(self.0.iter().map(|edit| &*edit.0)).join(",").parse().ok()
    }

    fn on_stream(&self, html: &str) -> Result<String, Error> {
        rewrite_with(html, self.selector().as_slice(), StreamOptions::new(), |element| {
            self.make(element);
            Ok(())
        })
    }

    fn on_document<'a>(&self, html: &'a str) -> Option<Document<'a>> {
        let mut document = tree::parse(html).unwrap();
        document.edit(&self.selector()?, |element| self.make(element)).ok()?;
        Some(document)
    }

    fn agree(&self, html: &str) -> bool {
        match (self.on_stream(html), self.on_document(html)) {
            (Ok(out), Some(document)) => reparsed(&out) == dump(&document),
            (out, document) => out.is_err() && document.is_none(),
        }
    }
}

fn dump(document: &Document<'_>) -> String {
    document.root().dump().to_string()
}

fn reparsed(html: &str) -> String {
    dump(&tree::parse(html).unwrap())
}

/// Why a stream and a `Document` may differ. `docs/rewriting.md` has the same list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exception {
    /// No markup gives the edited DOM, so parsing the document's own does not either.
    NoMarkupForIt,
    /// The parser changes what a stream has already passed on.
    LaterChange,
    /// A stream ends a `noscript` where a browser that runs scripts does, and the document did not.
    Noscript,
    /// An edit takes away the element that kept a `form` open past its end tag.
    EarlyFormEnd,
    /// A tag that the parser ignored now acts, or `</body>` stood before whitespace or comments that the
    /// DOM has in the body. Without such tags the two agree.
    TagWithNoElement,
    /// The input ends in a script after `<!--<script>`, where an end tag ends nothing.
    EscapedScript,
    /// An `rt` ends the one before it only in a `ruby`, as an `optgroup` does in a `select`, and an edit
    /// has taken that away.
    ImpliedByAncestor,
    /// Markup in place of the `head` brings a `body` of its own in the DOM, and not on a stream.
    SecondBody,
}

fn agree_or_excused(edits: &Edits, html: &str) -> bool {
    edits.agree(html) || exception(edits, html).is_some()
}

fn exception(edits: &Edits, html: &str) -> Option<Exception> {
    let source = tree::parse(html).unwrap();
    let edited = edits.on_document(html);
    let can_be_written = |document: &Document<'_>| {
        reparsed(&document.to_html_with_doctype().replacen(r#"<meta charset="utf-8">"#, "", 1))
            == dump(document)
    };
    let has = |name| source.root().descendants().any(|node| node.is(name));
    if edited.is_some_and(|edited| !can_be_written(&edited)) {
        Some(Exception::NoMarkupForIt)
    } else if !events::check(&StreamOptions::new(), &source, &[html.as_bytes()]).is_empty() {
        Some(Exception::LaterChange)
    } else if html.contains("<noscript") {
        let renamed = edits.0.iter().map(|(name, verb)| (name.replace("noscript", "x-noscript"), *verb));
        agree_or_excused(&Edits(renamed.collect()), &html.replace("noscript", "x-noscript")).then_some(Exception::Noscript)
    } else if html.contains("</form") && agree_or_excused(edits, &html.replace("</form", "</x-form")) {
        Some(Exception::EarlyFormEnd)
    } else if edits.agree(&without_idle_tags(html, &source)) {
        Some(Exception::TagWithNoElement)
    } else if has("script") && !can_be_written(&source) {
        Some(Exception::EscapedScript)
    } else if edits.0.iter().any(|edit| matches!(edit, (name, Verb::Rename(_) | Verb::Unwrap) if name == "ruby" || name == "select")) {
        Some(Exception::ImpliedByAncestor)
    } else if edits.0.iter().any(|edit| matches!(edit, (name, Verb::ReplaceWithHtml(_)) if name == "head")) {
        Some(Exception::SecondBody)
    } else {
        None
    }
}

/// `html` with `</>`, which no parser minds, for each tag that neither starts nor ends an element.
fn without_idle_tags(html: &str, document: &Document<'_>) -> String {
    let mut used = vec![false; html.len()];
    for node in document.root().descendants() {
        let end_tag = node.as_element().and_then(|element| element.end_tag_span());
        let is_text = matches!(node.kind(), tree::NodeKind::Text);
        let spans = node.span().filter(|_| !is_text).into_iter().chain(end_tag);
        spans.for_each(|span| used[span].fill(true));
    }
    let mut out = String::new();
    for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
        let span = token.span().start as usize..token.span().end as usize;
        let is_idle = matches!(token, Token::StartTag(_) | Token::EndTag(_)) && !used[span.start];
        out += if is_idle { "</>" } else { &html[span] };
    }
    out
}

#[test]
fn several_edits_at_once_give_the_dom_that_a_document_has() {
    let (mut rng, mut counts, mut unexplained) =
        (fastrand::Rng::with_seed(17), BTreeMap::new(), Vec::new());
    for _ in 0..20_000 {
        let html = ["", "<body>"][rng.usize(..2)].to_owned() + &soup::text(&mut rng, 20);
        let document = tree::parse(&html).unwrap();
        let names: Vec<_> = document.root().descendants().filter_map(|node| node.name()).collect();
        let count = rng.usize(1..5);
        let mut edit = || {
            // Most edits to `head` and `body` make what no markup can express.
            let first = if rng.u8(..8) == 0 || names.len() < 4 { 1 } else { 3 };
            (names[rng.usize(first..names.len())].to_owned(), VERBS[rng.usize(..VERBS.len())])
        };
        let edits = Edits((0..count).map(|_| edit()).collect());
        let Some(selector) = edits.selector() else { continue };

        let mut rewriter =
            Rewriter::with_options(&[selector], StreamOptions::new(), utf_8()).unwrap();
        let (chunks, mut out) = (Chunks(soup::split(&mut rng, html.as_bytes()).into()), Vec::new());
        let split = rewriter.pipe(chunks, &mut out, |element| edits.make(element));
        let split = split.ok().and(String::from_utf8(out).ok());
        assert_eq!(split, edits.on_stream(&html).ok(), "chunking shows: {:?} on {html:?}", edits.0);

        let cause = (!edits.agree(&html)).then(|| exception(&edits, &html));
        *counts.entry(cause).or_insert(0) += 1;
        if cause == Some(None) {
            unexplained.push(format!(
                "{:?} on {html:?} gives {:?}",
                edits.0,
                edits.on_stream(&html)
            ));
        }
    }
    unexplained.sort_by_key(String::len);
    assert!(
        unexplained.is_empty(),
        "{counts:?}\n{}",
        unexplained[..unexplained.len().min(45)].join("\n")
    );
    assert!(counts[&None] > 8000, "{counts:?}");
}
