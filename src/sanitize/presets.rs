//! Policies for rendered Markdown, mail and maths.

use super::Policy;
use crate::names::Namespace::Html;

const HEADINGS: &str = "h1 h2 h3 h4 h5 h6";

/// How renderers spell the ids of footnotes and of the links to them.
const FOOTNOTE_IDS: [&str; 3] = ["fn*", "footnote*", "user-content-*"];

impl Policy {
    /// The default preset, and what GitHub-flavoured Markdown renders: task lists, code languages,
    /// heading ids, footnotes, alerts and MathML. Ids, and the links to them, get the prefix
    /// `user-content-`.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::markdown().build()?;
    /// let clean = plan.sanitize("<input type=checkbox checked> Done<input type=password>")?;
    /// assert_eq!(clean, r#"<input type="checkbox" checked="" disabled=""> Done"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn markdown() -> Self {
        let mut policy = Self::new().allow_mathml();
        policy.switches.implies_body = true;
        let rules = &mut policy.rules;
        rules.allow(Html, HEADINGS, "align id");
        rules.allow(Html, "div p", "align");
        rules.allow(Html, "code pre", "data-meta");
        rules.allow(Html, "details", "open");
        rules.allow(Html, "input", "checked");
        rules.allow(Html, "section", "data-footnotes");
        rules.allow(Html, "a", "aria-describedby aria-hidden aria-label data-footnote-ref");
        rules.allow(Html, "a", "data-footnote-backref data-footnote-backref-idx");
        policy
            .allow_attributes(["data-sourcepos"])
            .allow_attribute_values("input", "type", ["checkbox"])
            .require_attribute("input", "type")
            .force_attribute("input", "disabled", "")
            .allow_classes("input", ["task-list-item-checkbox"])
            .allow_classes("li", ["footnote-item", "task-list-item"])
            .allow_classes("ol", ["contains-task-list", "footnotes-list"])
            .allow_classes("ul", ["contains-task-list"])
            .allow_classes("code", ["language-*", "math-display", "math-inline"])
            .allow_classes("section", ["footnotes"])
            .allow_classes("sup", ["footnote-ref"])
            .allow_classes("a", ["anchor", "footnote-backref"])
            .allow_classes("div", ["markdown-alert*"])
            .allow_classes("p", ["markdown-alert-title"])
            .allow_attribute_values("a", "id", FOOTNOTE_IDS)
            .allow_attribute_values("li", "id", FOOTNOTE_IDS)
            .add_url_schemes_for("a", "href", ["irc", "ircs", "xmpp"])
            .prefix_ids(super::ids::USER_CONTENT)
            .derive()
    }

    /// The default preset, and what mail is made of: layout tables, legacy presentation attributes,
    /// and inline CSS without positioning. Ids and names get the prefix `mail-`.
    ///
    /// The result loads nothing but `cid:` parts and `data:` raster images. To show remote images,
    /// see [`remote_images`](Self::remote_images).
    ///
    /// As a [whole document](Self::whole_document), a message keeps its rendering mode and its
    /// body's colours. A [`UrlContext`](super::UrlContext) can turn its `cid:` URLs into your own.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::email().build()?;
    /// let clean = plan.sanitize("<font color=red><img src=cid:1><img src=//example.com/seen.gif>")?;
    /// assert_eq!(clean, r#"<font color="red"><img src="cid:1"><img></font>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "css")]
    pub fn email() -> Self {
        let mut policy = Self::new().remote_images(super::RemoteImages::Block);
        (policy.switches.keeps_limited_quirks, policy.switches.implies_body) = (true, true);
        (policy.switches.confines_offsets, policy.loads_relative) = (true, false);
        let everywhere = policy.preset.added_schemes.entry(super::table::ANY, super::table::ANY);
        everywhere.insert(super::url_rule::RASTER_DATA.into());
        let rules = &mut policy.rules;
        rules.allow(Html, "address big main nobr section", "");
        rules.allow(Html, HEADINGS, "align");
        rules.allow(Html, "caption div p", "align");
        rules.allow(Html, "table td th tr", "background bgcolor bordercolor height width");
        rules.allow(Html, "table", "border cellpadding cellspacing frame hspace rules vspace");
        rules.allow(Html, "col colgroup tbody td tfoot th thead tr", "bgcolor valign width");
        rules.allow(Html, "td th", "nowrap");
        rules.allow(Html, "font", "color face size");
        rules.allow(Html, "img", "border hspace sizes srcset usemap vspace");
        rules.allow(Html, "a map", "name");
        rules.allow(Html, "area", "alt coords href shape");
        rules.allow(Html, "br", "clear");
        rules.allow(Html, "hr", "color noshade");
        rules.allow(Html, "blockquote li ul", "type");
        // A fragment has no body, and so no rule could name it.
        let body = "alink background bgcolor leftmargin link marginheight marginwidth text topmargin vlink";
        body.split(' ').for_each(|name| policy.preset.attributes.insert("body", name, ()));
        policy
            .allow_attributes(["aria-hidden", "aria-label", "hidden", "id", "role"])
            .allow_css_properties(EMAIL_CSS.split(' '))
            .add_url_schemes(["cid"])
            .prefix_ids("mail-")
            .derive()
    }

    /// Keeps what KaTeX renders: the SVG and MathML subsets, its classes, and the CSS that it lays
    /// formulas out with. None of that layout applies to a link, or to what is in or around one.
    #[cfg(feature = "css")]
    pub fn allow_katex(mut self) -> Self {
        use super::foreign::{MATHML, MATHML_ATTRIBUTES};

        let mut rules = super::rules::Rules::default();
        rules.allow(Html, "span", "aria-hidden class title");
        rules.allow(Html, "mpadded mtd", "class");
        rules.allow(crate::names::Namespace::MathMl, "mpadded mtd", "class");
        for tag in ["span", "mpadded", "mtd", "math mpadded", "math mtd"] {
            rules.values.entry(tag, "class").extend(KATEX_CLASSES.split(' ').map(String::from));
        }
        // KaTeX nests elements in `mo` and `mi`, where an HTML parser takes them for HTML.
        rules.allow(Html, MATHML, MATHML_ATTRIBUTES);
        rules.css_properties = Some(KATEX_CSS.split(' ').map(String::from).collect());
        self.preset.overlay(&rules);
        self.allow_svg().allow_mathml()
    }
}

#[cfg(feature = "css")]
const EMAIL_CSS: &str = "align-items background background-color background-image background-position \
    background-repeat background-size border border-bottom border-bottom-color \
    border-bottom-left-radius border-bottom-right-radius border-bottom-style border-bottom-width \
    border-collapse border-color border-left border-left-color border-left-style border-left-width \
    border-radius border-right border-right-color border-right-style border-right-width \
    border-spacing border-style border-top border-top-color border-top-left-radius \
    border-top-right-radius border-top-style border-top-width border-width box-sizing caption-side \
    clear color direction display empty-cells flex flex-direction flex-wrap float font font-family \
    font-size font-stretch font-style font-variant font-weight gap height justify-content \
    letter-spacing line-height list-style list-style-image list-style-position list-style-type margin \
    margin-bottom margin-left margin-right margin-top max-height max-width min-height min-width \
    object-fit opacity overflow overflow-wrap overflow-x overflow-y padding padding-bottom \
    padding-left padding-right padding-top table-layout text-align text-decoration \
    text-decoration-color text-decoration-line text-decoration-style text-indent text-overflow \
    text-shadow text-transform vertical-align visibility white-space width word-break word-spacing \
    word-wrap";

#[cfg(feature = "css")]
const KATEX_CSS: &str = "background-color border border-bottom-width border-color border-right-style \
    border-right-width border-style border-top-width border-width bottom color height left margin \
    margin-left margin-right margin-top min-width padding-left position:relative text-shadow top \
    vertical-align width";

/// Those of KaTeX 0.19, and the names that earlier versions have without `katex-`.
#[cfg(feature = "css")]
const KATEX_CLASSES: &str = "accent accent-body accent-full accentunder amsrm angl anglpad \
    arraycolsep base boldsymbol boxpad brace-* cancel-lap cancel-pad cd-* clap col-align-* \
    colorbox delim-size* delimcenter delimsizing delimsizinginner eqn-num fbox fcolorbox fix fleqn \
    fontsize-ensurer frac-line halfarrow-* hbox hdashline hide-tail hline inner katex katex-* \
    large-op leftmost leqno llap mainrm mathbb mathbf mathboldfrak mathboldsf mathcal mathdefault \
    mathfrak mathit mathitsf mathnormal mathrm mathscr mathsf mathsfit mathtt mbin mclose mfrac \
    minner mml-eqn-num mop mopen mord mover mpunct mrel mspace msupsub mtable mtight mtr-glue mult \
    munder newline nobreak nulldelimiter op-limits op-symbol overlay overline overline-line pstrut \
    reflectbox reset-size* rlap root rule size1 size10 size11 size2 size3 size4 size5 size6 size7 \
    size8 size9 sizing small-op smash sout sqrt stretchy strut svg-align tag text textbb textbf \
    textboldfrak textboldsf textfrak textit textitsf textmd textrm textscr textsf texttt textup \
    thinbox underline underline-line vbox vcenter vertical-separator vlist vlist-* x-arrow x-arrow-pad";
