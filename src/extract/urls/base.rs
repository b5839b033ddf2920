//! Which base applies to which of a stream's URLs, and how long they wait for it.

use super::UrlOptions;
use crate::construct::Subject;
use crate::names::Name;
use crate::stream::Element;
#[cfg(feature = "url")]
use crate::url::BaseUrl;

/// How many bytes of URLs may wait, for a `<base>` or for a link to end.
pub(super) const MAX_WAITING: usize = 4 << 20;

#[derive(Clone, Default)]
pub(super) struct StreamBase {
    pub(super) options: UrlOptions,
    /// Whether a `<base>` that comes now would still apply to the URLs so far.
    pub(super) is_awaited: bool,
    open_templates: usize,
    /// What the page's first `<base>` has made its base, and the offset from which that applies.
    #[cfg(feature = "url")]
    own: Option<(Option<BaseUrl>, u64)>,
}

impl StreamBase {
    pub(super) fn new(options: UrlOptions) -> Self {
        Self { is_awaited: options.resolve, options, ..Self::default() }
    }

    pub(super) fn is_in_template(&self) -> bool {
        self.open_templates > 0
    }

    /// Stops waiting if `bytes` of URLs are too many.
    pub(super) fn note_waiting(&mut self, bytes: usize) {
        self.is_awaited &= bytes <= self.options.late_base.unwrap_or(0).max(MAX_WAITING);
    }

    #[inline]
    pub(super) fn start(&mut self, element: &Element<'_>) {
        match element.html_name() {
            Name::BODY | Name::FRAMESET => self.is_awaited &= self.options.late_base.is_some(),
            Name::TEMPLATE => self.open_templates += 1,
            #[cfg(feature = "url")]
            Name::BASE if self.own.is_none() && !self.is_in_template() => self.read(element),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn end(&mut self, element: &Element<'_>) {
        self.open_templates -= usize::from(element.is_html(Name::TEMPLATE));
    }

    #[cfg(feature = "url")]
    fn read(&mut self, base: &Element<'_>) {
        if let (Some(href), Some(span)) = (base.attr("href"), base.span()) {
            let from = if std::mem::take(&mut self.is_awaited) { 0 } else { span.start };
            self.own = Some((BaseUrl::of_page(self.options.address.as_ref(), Some(&href)), from));
        }
    }

    /// Resolves the `url` that stands at `offset`. With no offset, it ignores the page's `<base>`.
    #[cfg(feature = "url")]
    pub(super) fn resolve(&self, url: &str, offset: Option<u64>) -> Option<String> {
        let base = match &self.own {
            _ if !self.options.resolve => return None,
            Some((base, from)) if offset >= Some(*from) => base,
            _ => &self.options.address,
        };
        base.as_ref()?.resolve_in(self.options.charset, url)
    }
}
