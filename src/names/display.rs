//! How a browser's own style sheet displays HTML elements.
//!
//! <https://html.spec.whatwg.org/multipage/rendering.html>

use super::Name as N;

impl N {
    /// Whether the element stands on lines of its own. Table cells do not, and nor does `br`.
    #[inline(always)]
    #[rustfmt::skip]
    pub(crate) const fn displays_as_block(self) -> bool {
        self.is_block() || self.is_heading() || self.is_preformatted() || matches!(self,
            N::BODY | N::CAPTION | N::DD | N::DT | N::FORM | N::HR | N::HTML | N::LEGEND | N::LI
            | N::OPTGROUP | N::OPTION | N::P | N::TABLE | N::TR)
    }

    /// Whether the element is a block that keeps its whitespace.
    pub(crate) const fn is_preformatted(self) -> bool {
        matches!(self, N::LISTING | N::PLAINTEXT | N::PRE | N::XMP)
    }

    /// Whether the element's content is never shown: it is code, data, or a fallback for what every
    /// browser has. `noscript`, `canvas` and `object` are not here, since they depend on more.
    #[rustfmt::skip]
    pub(crate) const fn hides_content(self) -> bool {
        matches!(self,
            N::AUDIO | N::DATALIST | N::IFRAME | N::METER | N::NOEMBED | N::NOFRAMES | N::PROGRESS
            | N::RP | N::SCRIPT | N::STYLE | N::TEMPLATE | N::TITLE | N::VIDEO)
    }
}
