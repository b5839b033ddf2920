//! Resolving the URLs of a tree.

use std::borrow::Cow;

use super::attributes::syntax;
use super::link::href;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Attribute, Document, Element, Node};
use crate::url::{self, BaseUrl, Charset};

/// Resolves single URLs of a document as a browser does: against the page's `<base>` and address, with
/// queries in the page's encoding. Unlike a [`Part`](crate::extract::Part), a resolver does not borrow
/// the document, so it also works inside an edit.
///
/// ```
/// let document = tagstream::tree::parse("<base href=/menu/>")?;
/// let urls = tagstream::extract::Resolver::new(&document, Some(&"https://example.org/".parse()?));
/// assert_eq!(urls.resolve("tea"), "https://example.org/menu/tea");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Resolver {
    pub(crate) charset: Option<&'static dyn Charset>,
    pub(crate) base: Option<BaseUrl>,
}

/// The `href` of a document's first `base` that has one.
struct BaseHref(Option<String>);

impl Resolver {
    /// A resolver for the page at `address`. With no address, only an absolute `<base>` counts.
    pub fn new(document: &Document<'_>, address: Option<&BaseUrl>) -> Self {
        let root = document.root();
        let href = root.cached(|| {
            let elements = document.may_have(Name::BASE).then(|| root.elements_in_use());
            let mut bases = elements.into_iter().flatten().filter(|it| it.is_html(Name::BASE));
            BaseHref(bases.find_map(|base| Some(base.attr("href")?.into())))
        });
        Self { charset: document.charset, base: BaseUrl::of_page(address, href.0.as_deref()) }
    }

    /// `url` as an absolute URL, on one line. A URL that is malformed, or has no base, is not resolved.
    pub fn resolve(&self, url: &str) -> String {
        let url = url::clean(url);
        let resolved = self.base.as_ref().and_then(|base| base.resolve_in(self.charset, &url));
        resolved.unwrap_or_else(|| url.into_owned())
    }

    /// The value of `element`'s attribute `name`. URLs are resolved in attributes that hold them, such as
    /// `href`, `srcset` or the `content` of `og:image`.
    pub fn attr<'e>(&self, element: Element<'e>, name: &str) -> Option<Cow<'e, str>> {
        let value = element.attr(name)?;
        Some(self.value(element, &name.to_ascii_lowercase(), &value).map_or(value, Cow::Owned))
    }

    /// The URL of each of the document's [hyperlinks](crate::extract::link), in order.
    pub fn links(&self, document: &Document<'_>) -> impl Iterator<Item = String> {
        self.links_among(document.root().descendants())
    }

    pub(crate) fn links_among<'d>(
        &self,
        nodes: impl Iterator<Item = Node<'d>>,
    ) -> impl Iterator<Item = String> {
        let hrefs = nodes.filter_map(|node| href(|name| node.is(name), |name| node.attr(name)));
        hrefs.filter(|(_, url)| !url::strip(url).is_empty()).map(|(_, url)| self.resolve(&url))
    }

    /// The value with which `attribute` works wherever its markup goes, if it holds URLs.
    pub(crate) fn portable(
        &self,
        element: Element<'_>,
        attribute: &Attribute<'_>,
    ) -> Option<String> {
        // These name a part of the markup, and would no longer find it.
        let is_local = attribute.value().starts_with('#')
            && !matches!(element.name_id(), Name::A | Name::AREA);
        self.value(element, attribute.name(), attribute.value()).filter(|_| !is_local)
    }

    fn value(&self, element: Element<'_>, name: &str, value: &str) -> Option<String> {
        let ((_, syntax), base) = (syntax(&element, name)?, self.base.as_ref()?);
        // Its own `href` has been resolved already.
        if element.is_html(Name::BASE) {
            return Some(base.as_str().to_owned());
        }
        let (mut resolved, mut at) = (String::new(), 0);
        for url in syntax.urls(value) {
            resolved.extend([&value[at..url.start], &self.resolve(&value[url.clone()])]);
            at = url.end;
        }
        Some((resolved + &value[at..]).trim_ascii().to_owned())
    }
}
