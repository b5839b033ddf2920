//! Validating and cutting UTF-8.

/// Whether [`as_text`] runs at the speed of a scan, whatever the language.
pub(crate) const VALIDATES_WITH_VECTORS: bool = cfg!(feature = "encoding");

/// `bytes` as text, unless they are invalid UTF-8.
pub(crate) fn as_text(bytes: &[u8]) -> Option<&str> {
    // encoding_rs has a vector validator, which it uses from this length on.
    #[cfg(feature = "encoding")]
    if bytes.len() >= 64 {
        return match encoding_rs::UTF_8
            .decode_without_bom_handling_and_without_replacement(bytes)?
        {
            std::borrow::Cow::Borrowed(text) => Some(text),
            std::borrow::Cow::Owned(_) => str::from_utf8(bytes).ok(),
        };
    }
    str::from_utf8(bytes).ok()
}

/// The last offset up to `at` that is between two characters of `text`. `str` has this from Rust 1.91 on.
pub(crate) fn floor_char_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
