//! Running a plan over some markup.

use super::sink::FilterSink;
use super::{Plan, UrlContext, offsets, output};
use crate::tree::{Document, Error};

impl Plan {
    /// Cleans `html`, and writes the result afresh with balanced tags.
    ///
    /// # Errors
    ///
    /// Malformed markup is no error, but input can exceed the [node budget](super::Policy::node_budget), the
    /// [output budget](super::Policy::output_budget) or 4 GiB.
    pub fn sanitize(&self, html: &str) -> Result<String, Error> {
        self.sanitize_with(html, &UrlContext::new())
    }

    /// Like [`sanitize`](Self::sanitize), with a base or callbacks for this call's URLs.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn sanitize_with(&self, html: &str, context: &UrlContext<'_>) -> Result<String, Error> {
        self.filter(html, context, output::write)
    }

    /// Cleans `html` into a tree, whose [`to_html`](Document::to_html) is what
    /// [`sanitize`](Self::sanitize) returns.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn parse<'a>(&self, html: &'a str) -> Result<Document<'a>, Error> {
        self.parse_with(html, &UrlContext::new())
    }

    /// Like [`parse`](Self::parse), with a base or callbacks for this call's URLs.
    ///
    /// # Errors
    ///
    /// As for [`sanitize`](Self::sanitize).
    pub fn parse_with<'a>(
        &self,
        html: &'a str,
        context: &UrlContext<'_>,
    ) -> Result<Document<'a>, Error> {
        self.filter(html, context, output::assemble)
    }

    #[inline]
    fn filter<'a, 'p, T>(
        &'p self,
        html: &'a str,
        context: &'p UrlContext<'p>,
        output: impl FnOnce(&output::Parse<'a, 'p>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.tree.run(html, FilterSink::new(self, context, html), |driver| {
            let parse = &mut driver.parse;
            parse.sink.merge_repeated_tags();
            if parse.may_be_too_deep() {
                parse.sink.flatten(parse.settings().deepest_parent());
            }
            if self.switches.implies_body && self.switches.whole_document {
                parse.sink.imply_body();
            }
            if self.switches.whole_document {
                parse.sink.declare_encoding();
            }
            if self.switches.confines_offsets {
                offsets::confine(&mut parse.sink);
            }
            parse.sink.check_budget()?;
            output(parse)
        })
    }
}
