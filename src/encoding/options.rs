//! What the caller knows about a page's encoding, and the steps that need no more than that.

use std::error::Error;
use std::fmt;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Detection, PRESCAN, Source, content_type, label};

/// `<?x` in UTF-16, which the standard takes for an XML declaration.
const XML_UTF_16LE: &[u8] = b"<\0?\0x\0";
const XML_UTF_16BE: &[u8] = b"\0<\0?\0x";
const SIGNATURES: [&[u8]; 5] =
    [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", XML_UTF_16LE, XML_UTF_16BE];

/// What is known about a page's encoding from outside the page.
///
/// ```
/// let options = tagstream::encoding::Options::new().transport("text/html; charset=KOI8-R");
/// assert_eq!(options.decode(b"\xD0\xD2\xC9\xD7\xC5\xD4").text(), "привет");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    forced: Option<&'static Encoding>,
    /// Whether that is UTF-16 by a label that names no byte order.
    is_order_open: bool,
    transport: Option<&'static Encoding>,
    is_served_as_xhtml: bool,
    xhtml: bool,
}

impl Options {
    /// The defaults: nothing is known, so the page decides.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this encoding whatever the page or the transport says.
    ///
    /// `utf-16` names no byte order, so it follows a byte order mark, and is little-endian without one.
    ///
    /// # Errors
    ///
    /// Fails if the Encoding Standard has no such label.
    pub fn encoding(mut self, label: &str) -> Result<Self, UnknownLabelError> {
        self.forced = Some(
            Encoding::for_label(label.as_bytes())
                .ok_or_else(|| UnknownLabelError(label.to_owned()))?,
        );
        self.is_order_open = label::is_utf16_in_either_order(label);
        Ok(self)
    }

    /// The charset that the page came with: a bare label, or a whole `Content-Type` value, which
    /// is read as the Fetch standard says and may be several joined by commas. Only a byte order mark and
    /// [`encoding`](Self::encoding) outrank `charset`. An unknown label is ignored.
    ///
    /// The type `application/xhtml+xml` also makes the page [XHTML](Self::xhtml).
    pub fn transport(mut self, charset: &str) -> Self {
        self.transport = label::from_transport(charset);
        self.is_served_as_xhtml = content_type::extract(charset)
            .is_some_and(|mime| mime.essence.eq_ignore_ascii_case("application/xhtml+xml"));
        self
    }

    /// Whether the page is XHTML, in which the XML declaration and then valid UTF-8 outrank `<meta>`. Off
    /// by default. A reader or a rewriter turns this on by itself if its other options say XHTML.
    pub fn xhtml(mut self, xhtml: bool) -> Self {
        self.xhtml = xhtml;
        self
    }

    /// These options, for a job whose own options may say that the page is XHTML.
    pub(crate) fn or_xhtml(mut self, xhtml: bool) -> Self {
        self.xhtml |= xhtml;
        self
    }

    /// Whether [`xhtml`](Self::xhtml) or the [`transport`](Self::transport) says that the page is XHTML.
    pub fn is_xhtml(&self) -> bool {
        self.xhtml || self.is_served_as_xhtml
    }

    #[cfg(feature = "rewrite")]
    pub(crate) fn knows_any(&self) -> bool {
        self.forced.or(self.transport).is_some()
    }

    /// The encoding, if these options or the first bytes settle it, and how long its byte order mark is.
    pub(super) fn settle(&self, start: &[u8]) -> Option<(Detection, usize)> {
        let bom = Encoding::for_bom(start);
        let detection = match (self.forced, bom, self.transport) {
            (_, Some((marked, _)), _) if self.is_order_open && marked == UTF_16BE => {
                Source::Override.chose(marked)
            }
            (Some(forced), _, _) => Source::Override.chose(forced),
            (_, Some((marked, _)), _) => Source::Bom.chose(marked),
            (_, _, Some(transport)) => Source::Transport.chose(transport),
            _ if start.starts_with(XML_UTF_16LE) => Source::XmlDeclaration.chose(UTF_16LE),
            _ if start.starts_with(XML_UTF_16BE) => Source::XmlDeclaration.chose(UTF_16BE),
            _ if self.is_xhtml() => {
                Source::XmlDeclaration.chose(label::from_xml_declaration(start)?)
            }
            _ => return None,
        };
        Some((detection, bom.filter(|bom| bom.0 == detection.encoding).map_or(0, |bom| bom.1)))
    }

    /// Whether more bytes after `start` could change what [`settle`](Self::settle) says.
    pub(super) fn needs_more_than(&self, start: &[u8]) -> bool {
        let may_become =
            |signature: &[u8]| signature.len() > start.len() && signature.starts_with(start);
        let is_in_declaration = || {
            may_become(b"<?xml")
                || start.starts_with(b"<?xml") && start.len() < PRESCAN && !start.contains(&b'>')
        };
        SIGNATURES.into_iter().any(may_become) || self.is_xhtml() && is_in_declaration()
    }
}

/// An override that is not a label of the Encoding Standard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLabelError(String);

impl UnknownLabelError {
    /// The label as it was given.
    pub fn label(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UnknownLabelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "unknown encoding {:?}; use a label of the Encoding Standard, such as utf-8 or shift_jis",
            self.0
        )
    }
}

impl Error for UnknownLabelError {}
