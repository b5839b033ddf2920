//! Several edits at once on a stream and on a `Document`, and the causes for which the two may differ.

use tagstream::edit::{ElementEditor, Host};
use tagstream::rewrite::{EditError, Error, rewrite_with};
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document};
use tagstream::{Dialect, Options, Token};

use super::events;
use super::rewriting::Verb;

/// Each element that has a name gets the verbs beside it, in order.
pub struct Edits(pub Vec<(String, Verb)>);

impl Edits {
    pub fn make<H: Host>(&self, element: &mut ElementEditor<'_, H>) {
        let name = element.name();
        self.0.iter().filter(|edit| edit.0 == name).for_each(|edit| edit.1.on(element));
    }

    pub fn selector(&self) -> Option<Selector> {
        Vec::from_iter(self.0.iter().map(|edit| &*edit.0)).join(",").parse().ok()
    }

    pub fn on_stream(&self, html: &str) -> Result<String, Error> {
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

    pub fn agree(&self, html: &str) -> bool {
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
pub enum Exception {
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
    /// Markup in place of the `head`, or directly in `html`, brings a `body` of its own in the DOM, and not on a stream.
    SecondBody,
    /// A NUL is dropped in some elements and replaced in others, and an edit has changed which it is in.
    Nul,
    /// A parser reopens at most three identical formatting elements, so an edit can change which.
    FourOfAKind,
    /// A snippet gains no `html`, `head` or `body` tag, and one that starts with a row is read as in a table.
    /// As a whole page, the two agree.
    Snippet,
    /// A stream refuses an edit that comes too late for it, at a second `body` tag or for misnested content.
    RefusedLate,
}

fn agree_or_excused(edits: &Edits, html: &str) -> bool {
    edits.agree(html) || exception(edits, html).is_some()
}

pub fn exception(edits: &Edits, html: &str) -> Option<Exception> {
    let source = tree::parse(html).unwrap();
    let edited = edits.on_document(html);
    let can_be_written = |document: &Document<'_>| {
        reparsed(&document.to_html_with_doctype().replacen(r#"<meta charset="utf-8">"#, "", 1))
            == dump(document)
    };
    let has = |name| source.root().descendants().any(|node| node.is(name));
    if edited.is_some_and(|edited| !can_be_written(&edited)) {
        Some(Exception::NoMarkupForIt)
    } else if matches!(edits.on_stream(html), Err(Error::Edit(EditError::Misnested { .. } | EditError::RepeatedTag { .. }))) {
        Some(Exception::RefusedLate)
    } else if !html.starts_with("<html>") && !html.starts_with("<body>") && agree_or_excused(edits, &format!("<html>{html}")) {
        Some(Exception::Snippet)
    } else if !events::check(&StreamOptions::new(), &source, &[html.as_bytes()]).is_empty() {
        Some(Exception::LaterChange)
    } else if html.contains('\0') && agree_or_excused(edits, &html.replace('\0', "0")) {
        Some(Exception::Nul)
    } else if has_four_of_a_kind(&source) {
        Some(Exception::FourOfAKind)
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
    } else if edits.0.iter().any(|(name, verb)| matches!((&**name, verb), ("head", Verb::ReplaceWithHtml(_)) | ("html", Verb::SetInnerHtml(_)))) {
        Some(Exception::SecondBody)
    } else {
        None
    }
}

fn has_four_of_a_kind(document: &Document<'_>) -> bool {
    const FORMATTING: &str = "b big code em font i s small strike strong tt u";
    document.root().descendants().any(|node| {
        let Some(name) = FORMATTING.split(' ').find(|name| node.is(name)) else { return false };
        node.ancestors().filter(|outer| outer.is(name)).count() >= 3
    })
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
