//! What a reader can feed.

use std::io;

/// Something that takes chunks of UTF-8, such as a [`Stream`](crate::stream::Stream), and so can
/// be given to a reader's [`feed`](super::Reader::feed). This trait is sealed.
pub trait Feed: Target {}

/// Nothing outside the crate can name this.
pub trait Target {
    /// Past a limit, the error has the kind `InvalidData`, and wraps the target's own.
    fn take_chunk(&mut self, chunk: &[u8]) -> io::Result<()>;

    /// The input has ended.
    fn take_end(&mut self);
}
