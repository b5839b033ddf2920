//! The standard's categories of HTML elements.

use super::Name as N;

pub(crate) const HEADINGS: [N; 6] = [N::H1, N::H2, N::H3, N::H4, N::H5, N::H6];

/// Whether the HTML element `name`, in any case, has neither content nor an end tag, like `br`.
///
/// ```
/// assert!(tagstream::is_void("IMG") && !tagstream::is_void("p"));
/// ```
pub fn is_void(name: &str) -> bool {
    N::of(name).is_void()
}

impl N {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#special>
    #[rustfmt::skip]
    pub(crate) const fn is_special(self) -> bool {
        matches!(self,
            N::ADDRESS | N::APPLET | N::AREA | N::ARTICLE | N::ASIDE | N::BASE
            | N::BASEFONT | N::BGSOUND | N::BLOCKQUOTE | N::BODY | N::BR | N::BUTTON
            | N::CAPTION | N::CENTER | N::COL | N::COLGROUP | N::DD | N::DETAILS
            | N::DIR | N::DIV | N::DL | N::DT | N::EMBED | N::FIELDSET | N::FIGCAPTION
            | N::FIGURE | N::FOOTER | N::FORM | N::FRAME | N::FRAMESET | N::H1 | N::H2
            | N::H3 | N::H4 | N::H5 | N::H6 | N::HEAD | N::HEADER | N::HGROUP | N::HR
            | N::HTML | N::IFRAME | N::IMG | N::INPUT | N::KEYGEN | N::LI | N::LINK
            | N::LISTING | N::MAIN | N::MARQUEE | N::MENU | N::META | N::NAV
            | N::NOEMBED | N::NOFRAMES | N::NOSCRIPT | N::OBJECT | N::OL | N::P
            | N::PARAM | N::PLAINTEXT | N::PRE | N::SCRIPT | N::SEARCH | N::SECTION
            | N::SELECT | N::SOURCE | N::STYLE | N::SUMMARY | N::TABLE | N::TBODY
            | N::TD | N::TEMPLATE | N::TEXTAREA | N::TFOOT | N::TH | N::THEAD | N::TITLE
            | N::TR | N::TRACK | N::UL | N::WBR | N::XMP)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#has-an-element-in-scope>
    #[rustfmt::skip]
    pub(crate) const fn bounds_scope(self) -> bool {
        matches!(self,
            N::APPLET | N::CAPTION | N::HTML | N::MARQUEE | N::OBJECT | N::SELECT
            | N::TABLE | N::TD | N::TEMPLATE | N::TH)
    }

    /// Whether the start tag closes a `p`, and the end tag closes the element, with no more to it.
    #[rustfmt::skip]
    pub(crate) const fn is_block(self) -> bool {
        matches!(self,
            N::ADDRESS | N::ARTICLE | N::ASIDE | N::BLOCKQUOTE | N::CENTER | N::DETAILS
            | N::DIALOG | N::DIR | N::DIV | N::DL | N::FIELDSET | N::FIGCAPTION
            | N::FIGURE | N::FOOTER | N::HEADER | N::HGROUP | N::MAIN | N::MENU | N::NAV
            | N::OL | N::SEARCH | N::SECTION | N::SUMMARY | N::UL)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#formatting>
    #[rustfmt::skip]
    pub(crate) const fn is_formatting(self) -> bool {
        matches!(self,
            N::A | N::B | N::BIG | N::CODE | N::EM | N::FONT | N::I | N::NOBR | N::S
            | N::SMALL | N::STRIKE | N::STRONG | N::TT | N::U)
    }

    /// `h1` to `h6`.
    pub(crate) const fn is_heading(self) -> bool {
        self.is_in(&HEADINGS)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags>
    #[rustfmt::skip]
    pub(crate) const fn has_implied_end(self) -> bool {
        matches!(self,
            N::DD | N::DT | N::LI | N::OPTGROUP | N::OPTION | N::P | N::RB | N::RP
            | N::RT | N::RTC)
    }

    /// Whether the "in head" rules take the start tag wherever it stands.
    #[rustfmt::skip]
    pub(crate) const fn belongs_in_head(self) -> bool {
        matches!(self,
            N::BASE | N::BASEFONT | N::BGSOUND | N::LINK | N::META | N::NOFRAMES
            | N::SCRIPT | N::STYLE | N::TEMPLATE | N::TITLE)
    }

    /// Whether "in body" does more than pop the element at its end tag, even if it is the current node.
    /// Formatting elements aside.
    pub(crate) const fn has_end_tag_rules(self) -> bool {
        matches!(
            self,
            N::APPLET | N::BODY | N::FORM | N::HTML | N::MARQUEE | N::OBJECT | N::TEMPLATE
        )
    }

    /// Whether the element may still be open at the end of the body.
    pub(crate) const fn may_outlast_body(self) -> bool {
        self.has_implied_end()
            || matches!(
                self,
                N::BODY | N::HTML | N::TBODY | N::TD | N::TFOOT | N::TH | N::THEAD | N::TR
            )
    }

    /// Whether content that has no place directly in this element is moved before its table.
    pub(crate) const fn fosters(self) -> bool {
        matches!(self, N::TABLE | N::TBODY | N::TFOOT | N::THEAD | N::TR)
    }

    /// Whether the element can only stand in a table.
    pub(crate) const fn is_table_part(self) -> bool {
        !matches!(self.parent_in_table(), N::NONE)
    }

    /// The parent that a part of a table needs. Other elements have `NONE`.
    pub(crate) const fn parent_in_table(self) -> N {
        match self {
            N::TD | N::TH => N::TR,
            N::TR => N::TBODY,
            N::COL => N::COLGROUP,
            N::CAPTION | N::COLGROUP | N::TBODY | N::TFOOT | N::THEAD => N::TABLE,
            _ => N::NONE,
        }
    }

    /// Whether the element keeps the formatting elements around it from being closed or reopened in it.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#concept-parser-marker>
    pub(crate) const fn puts_marker(self) -> bool {
        self.bounds_scope() && !matches!(self, N::HTML | N::SELECT | N::TABLE)
    }

    /// The list items that the start tag closes, if it is one itself.
    pub(crate) const fn closes_items(self) -> &'static [N] {
        match self {
            N::LI => &[N::LI],
            N::DD | N::DT => &[N::DD, N::DT],
            _ => &[],
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#serializes-as-void>
    #[rustfmt::skip]
    pub(crate) const fn is_void(self) -> bool {
        matches!(self,
            N::AREA | N::BASE | N::BASEFONT | N::BGSOUND | N::BR | N::COL | N::EMBED
            | N::FRAME | N::HR | N::IMG | N::INPUT | N::KEYGEN | N::LINK | N::META
            | N::PARAM | N::SOURCE | N::TRACK | N::WBR)
    }

    /// Whether the start tag always ends SVG or MathML content.
    #[rustfmt::skip]
    pub(crate) const fn always_breaks_out(self) -> bool {
        matches!(self,
            N::B | N::BIG | N::BLOCKQUOTE | N::BODY | N::BR | N::CENTER | N::CODE | N::DD | N::DIV
            | N::DL | N::DT | N::EM | N::EMBED | N::H1 | N::H2 | N::H3 | N::H4 | N::H5 | N::H6
            | N::HEAD | N::HR | N::I | N::IMG | N::LI | N::LISTING | N::MENU | N::META | N::NOBR
            | N::OL | N::P | N::PRE | N::RUBY | N::S | N::SMALL | N::SPAN | N::STRIKE | N::STRONG
            | N::SUB | N::SUP | N::TABLE | N::TT | N::U | N::UL | N::VAR)
    }

    /// Whether the start tag always closes a `p`.
    pub(crate) const fn closes_p(self) -> bool {
        self.is_block()
            || self.is_heading()
            || matches!(self, N::DD | N::DT | N::FORM | N::HR | N::LI | N::LISTING | N::P | N::PRE)
    }

    /// Whether a new `li`, `dd` or `dt` stops at this element as it looks for one to close.
    pub(crate) const fn bounds_items(self) -> bool {
        self.is_special() && !matches!(self, N::ADDRESS | N::DIV | N::P)
    }
}
