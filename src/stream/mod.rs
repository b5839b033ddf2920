//! A browser's structure on a stream: balanced events, in memory that grows with depth alone.
//!
//! Each element comes as the DOM has it at the moment it is inserted: with implied `html`, `head`,
//! `body` and `tbody`, with omitted end tags closed and stray tags ignored, and with SVG and MathML
//! followed exactly. [The manual](crate::manual::events#later-changes) lists the few
//! later changes that a stream cannot follow.
//!
//! ```
//! use tagstream::stream::{Event, Stream};
//!
//! let (mut stream, mut cells) = (Stream::new(), Vec::new());
//! for chunk in ["<table><tr><td>Tea<t", "d>3</table>"] {
//!     stream.feed(chunk)?;
//!     while let Some(event) = stream.next_event()? {
//!         if let Event::Characters(text) = event
//!             && text.ancestors().any(|element| element.is("tbody"))
//!         {
//!             cells.push(text.text().into_owned());
//!         }
//!     }
//! }
//! assert_eq!(cells, ["Tea", "3"]);
//! # Ok::<(), tagstream::stream::Error>(())
//! ```

mod chunks;
mod element;
mod event;
mod options;
mod queue;
mod record;
mod sink;

pub use chunks::Stream;
pub use element::Element;
pub use event::{Event, Text};
pub use options::StreamOptions;
pub(crate) use record::{DOCUMENT, Records, Slot};
pub(crate) use sink::{Filter, StreamSink};

pub use crate::construct::Attribute;
pub use crate::error::Error;
pub use crate::names::Namespace;
