//! What a reader can feed.

use crate::error::Error;
use crate::url::Charset;

/// Takes chunks of UTF-8. Nothing outside the crate can name this; `io::Feed` is its public face.
pub trait Fed {
    /// The type's own `feed`.
    fn take(&mut self, chunk: &[u8]) -> Result<(), Error>;

    /// The type's own `close`.
    fn end(&mut self);

    /// The page came in this encoding. This comes before any text that depends on it.
    fn note_charset(&mut self, _charset: &'static dyn Charset) {}
}
