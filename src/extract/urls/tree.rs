//! Resolving the URLs of a tree.

use std::borrow::Cow;

use crate::construct::Subject;
use crate::names::{Name, urls};
use crate::tree::{Document, EditError, Element, Node};
use crate::url::{self, BaseUrl, Charset};

/// A `<base>` up to this long may be repeated any number of times.
const SHORT_LEN: usize = 128;

/// How many times the page's own length a longer one may add up to.
const MAX_GROWTH: usize = 8;

/// Resolves a document's URLs as a browser does: against its `<base>` and its address, with queries in
/// the encoding that it came in. It does not borrow the document, so it also works inside an edit.
///
/// ```
/// use tagstream::extract::{BaseUrl, Resolver};
///
/// let mut document = tagstream::tree::parse("<base href=/menu/><a href=tea>Tea</a>")?;
/// let urls = Resolver::new(&document, Some(&BaseUrl::parse("https://example.org/")?));
/// assert_eq!(Vec::from_iter(urls.links(&document)), ["https://example.org/menu/tea"]);
///
/// urls.resolve_all(&mut document)?;
/// assert!(document.to_html().contains(r#"<a href="https://example.org/menu/tea">"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Resolver {
    charset: Option<&'static dyn Charset>,
    base: Option<BaseUrl>,
}

impl Resolver {
    /// For the page at `address`. With none, only an absolute `<base>` counts.
    pub fn new(document: &Document<'_>, address: Option<&BaseUrl>) -> Self {
        Self { charset: document.charset, base: base_of(document, address) }
    }

    /// `url` as an absolute URL. One that is malformed, or has no base, stays relative. It is always one line.
    pub fn resolve(&self, url: &str) -> String {
        let resolved = self.base.as_ref().and_then(|base| base.resolve_in(self.charset, url));
        resolved.unwrap_or_else(|| url::clean(url).into_owned())
    }

    /// The attribute `name`, with its URLs resolved if it is one that holds any, such as `href`, `srcset`
    /// or the `content` of `og:image`.
    pub fn attr<'e>(&self, element: Element<'e>, name: &str) -> Option<Cow<'e, str>> {
        let value = element.attr(name)?;
        Some(
            self.resolve_attr(element, &name.to_ascii_lowercase(), &value)
                .map_or(value, Cow::Owned),
        )
    }

    /// Resolves every URL in an attribute of `document`, so that its markup works anywhere.
    ///
    /// # Errors
    ///
    /// As for [`Document::set_attr`].
    pub fn resolve_all(&self, document: &mut Document<'_>) -> Result<(), EditError> {
        let elements = document.root().descendants().filter_map(|node| node.as_element());
        let changes = Vec::from_iter(elements.flat_map(|element| {
            self.changed_attrs(element).map(move |(name, value)| (element.id(), name, value))
        }));
        changes.into_iter().try_for_each(|(id, name, value)| document.set_attr(id, &name, &value))
    }

    fn changed_attrs(&self, element: Element<'_>) -> impl Iterator<Item = (String, String)> {
        element.attrs().filter_map(move |attribute| {
            let (name, old) = (attribute.name(), attribute.value());
            // These name a part of the markup, and would no longer find it.
            let is_local =
                old.starts_with('#') && !matches!(element.name_id(), Name::A | Name::AREA);
            let new =
                self.resolve_attr(element, name, old).filter(|new| new != old && !is_local)?;
            Some((name.to_owned(), new))
        })
    }

    fn resolve_attr(&self, element: Element<'_>, name: &str, value: &str) -> Option<String> {
        let (syntax, base) = (syntax_of(element, name)?, self.base.as_ref()?);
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

    /// The URL of each `a` and `area` that has one, in order.
    pub fn links(&self, document: &Document<'_>) -> impl Iterator<Item = String> {
        document.root().descendants().filter_map(|node| self.link(node))
    }

    /// The URL of `node`, if it is an `a` or `area` that has one.
    pub fn link(&self, node: Node<'_>) -> Option<String> {
        let element = node.as_element()?;
        let href = match element.name_id() {
            Name::A => element.attr("href").or_else(|| element.attr("xlink:href"))?,
            Name::AREA => element.attr("href")?,
            _ => return None,
        };
        (!url::strip(&href).is_empty()).then(|| self.resolve(&href))
    }
}

fn syntax_of(element: Element<'_>, attribute: &str) -> Option<urls::Syntax> {
    let is_social =
        |name| element.attr(name).is_some_and(|it| urls::is_social_url(it.trim_ascii()));
    if element.is_html(Name::META) && attribute == "content" {
        return (is_social("property") || is_social("name")).then_some(urls::Syntax::One);
    }
    urls::attribute_on(attribute, element.name_id()).map(|(_, syntax)| syntax)
}

/// What the URLs of the page at `address` are resolved against.
pub(crate) fn base_of(document: &Document<'_>, address: Option<&BaseUrl>) -> Option<BaseUrl> {
    let root = document.root();
    match &*root.cached(|| PageBase::of(root)) {
        PageBase::Absent => address.cloned(),
        PageBase::Href(href) => BaseUrl::of_page(address, href),
        PageBase::TooLong => None,
    }
}

/// What a document's first `<base href>` says.
enum PageBase {
    Absent,
    Href(String),
    /// Repeating it in every URL would multiply the size of the page.
    TooLong,
}

impl PageBase {
    fn of(root: Node<'_>) -> Self {
        if !root.document().may_have(Name::BASE) {
            return Self::Absent;
        }
        let mut bases = root.elements_in_use().filter(|element| element.is_html(Name::BASE));
        let Some(href) = bases.find_map(|base| base.attr("href")) else { return Self::Absent };
        let room = MAX_GROWTH * root.document().source().len();
        if href.len() <= SHORT_LEN || has_at_most_urls(root, room / href.len()) {
            Self::Href(href.into())
        } else {
            Self::TooLong
        }
    }
}

fn has_at_most_urls(root: Node<'_>, max: usize) -> bool {
    let count = |element: Element<'_>| {
        let lists = element.attrs().filter_map(|attribute| {
            Some(syntax_of(element, attribute.name())?.urls(attribute.value()).count())
        });
        // An image may have its address in an attribute of any name.
        lists.sum::<usize>().max(usize::from(element.is_html(Name::IMG)))
    };
    let mut counts = root.descendants().filter_map(|node| node.as_element()).map(count);
    counts.try_fold(max, usize::checked_sub).is_some()
}
