//! Finding a page's encoding, and turning its bytes into UTF-8.
//!
//! [`decode`] takes a whole page, and [`Decoder`] a stream. They agree, however the stream is split.
//! [`Source`] lists the steps in the order that they are tried.
//!
//! ```
//! use tagstream::encoding::{self, Source};
//!
//! let page = encoding::decode(b"<meta charset=latin1><p>caf\xE9");
//! assert_eq!(page.text(), "<meta charset=latin1><p>café");
//! assert_eq!(page.detection().name(), "windows-1252");
//! assert_eq!(page.detection().source(), Source::Meta);
//! ```

mod content_type;
mod convert;
mod decoder;
mod detection;
#[cfg(feature = "rewrite")]
mod encoder;
mod fallback;
#[cfg(feature = "rewrite")]
mod in_place;
mod label;
mod meta;
mod options;
mod sample;
mod undecided;
mod whole;

pub use content_type::mime_type;
pub use decoder::Decoder;
pub(crate) use decoder::Then;
pub use detection::{Detection, Source};
pub use options::{Options, UnknownLabelError};
pub use whole::{Decoded, decode};
#[cfg(feature = "rewrite")]
pub(crate) use {encoder::Encoder, in_place::InPlace};

/// How much of a page the standard's prescan reads.
const PRESCAN: usize = 1024;
