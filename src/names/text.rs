//! The elements whose content is text, which a tokenizer reads in a state of its own.

use super::Name;

/// How an element's content is read, if it is not as markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextContent {
    /// With references, up to the end tag.
    Rcdata,
    /// Without references, up to the end tag.
    RawText,
    /// Like `RawText`, but `<!--<script>` hides the next end tag.
    ScriptData,
    /// Without references, to the end of input.
    Plaintext,
}

pub(crate) const RAW_TEXT_ELEMENTS: [Name; 6] =
    [Name::SCRIPT, Name::STYLE, Name::XMP, Name::IFRAME, Name::NOEMBED, Name::NOFRAMES];
pub(crate) const RCDATA_ELEMENTS: [Name; 2] = [Name::TEXTAREA, Name::TITLE];

impl Name {
    /// How the content of this HTML element is read, if it is text.
    pub(crate) const fn text_content(self, scripting: bool) -> Option<TextContent> {
        match self {
            Self::SCRIPT => Some(TextContent::ScriptData),
            Self::PLAINTEXT => Some(TextContent::Plaintext),
            Self::NOSCRIPT if scripting => Some(TextContent::RawText),
            _ if self.is_in(&RAW_TEXT_ELEMENTS) => Some(TextContent::RawText),
            _ if self.is_in(&RCDATA_ELEMENTS) => Some(TextContent::Rcdata),
            _ => None,
        }
    }

    /// Whether this HTML element's text has no references, and so is written without escapes.
    pub(crate) const fn holds_raw_text(self, scripting: bool) -> bool {
        !matches!(self.text_content(scripting), None | Some(TextContent::Rcdata))
    }

    /// Whether a parser drops a newline at the start of this HTML element.
    pub(crate) const fn skips_newline(self) -> bool {
        matches!(self, Self::LISTING | Self::PRE | Self::TEXTAREA)
    }
}
