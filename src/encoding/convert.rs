//! Turning a stream into UTF-8 once its encoding is known.

use encoding_rs::{Encoding, UTF_8};
use smallvec::SmallVec;

const PIECE: usize = 32 * 1024;

pub(super) enum Converter {
    /// The bytes stay as they are, and are only checked. This holds a character that is cut off.
    Utf8(SmallVec<[u8; 4]>),
    Other(encoding_rs::Decoder),
}

/// Whether `bytes` are the start of one UTF-8 character, and no more.
pub(super) fn is_cut_off(bytes: &[u8]) -> bool {
    bytes.len() < 4
        && str::from_utf8(bytes)
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
}

impl Converter {
    pub(super) fn new(encoding: &'static Encoding) -> Self {
        if encoding == UTF_8 {
            Self::Utf8(SmallVec::new())
        } else {
            Self::Other(encoding.new_decoder_without_bom_handling())
        }
    }

    /// Whether what goes in comes out, so that the caller can use it in place.
    pub(super) fn is_identity(&self) -> bool {
        matches!(self, Self::Utf8(_))
    }

    /// Appends `bytes` as UTF-8 to `out`, unless this [is the identity](Self::is_identity).
    /// Returns whether any were malformed. Nothing may follow the `last` bytes.
    pub(super) fn convert(&mut self, bytes: &[u8], last: bool, out: &mut Vec<u8>) -> bool {
        match self {
            Self::Utf8(partial) => !is_valid_so_far(partial, bytes) || last && !partial.is_empty(),
            Self::Other(decoder) => {
                // The worst case is three times the input, so room is made a piece at a time.
                let mut is_malformed = false;
                for piece in bytes.chunks(PIECE) {
                    is_malformed |= decode(decoder, piece, false, out);
                }
                is_malformed | (last && decode(decoder, &[], true, out))
            }
        }
    }
}

fn decode(decoder: &mut encoding_rs::Decoder, piece: &[u8], last: bool, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    // There is no length only if it overflows, which a piece is too short for.
    out.resize(start + decoder.max_utf8_buffer_length(piece.len()).unwrap_or(0), 0);
    let (_, _, written, is_malformed) = decoder.decode_to_utf8(piece, &mut out[start..], last);
    out.truncate(start + written);
    is_malformed
}

fn is_valid_so_far(partial: &mut SmallVec<[u8; 4]>, mut bytes: &[u8]) -> bool {
    while is_cut_off(partial) {
        let Some((&next, rest)) = bytes.split_first() else { return true };
        partial.push(next);
        bytes = rest;
    }
    let was_valid = str::from_utf8(partial).is_ok();
    let rest = &bytes[Encoding::utf8_valid_up_to(bytes)..];
    *partial = if is_cut_off(rest) { rest.into() } else { SmallVec::new() };
    was_valid && rest.len() == partial.len()
}
