//! What a reader can feed.

use crate::error::Error;

/// Takes chunks of UTF-8. Nothing outside the crate can name this; `io::Feed` is its public face.
pub trait Fed {
    /// The type's own `feed`.
    fn take(&mut self, chunk: &[u8]) -> Result<(), Error>;

    /// The type's own `close`.
    fn end(&mut self);
}
