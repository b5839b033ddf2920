//! The promise that a stream and a whole page decode alike.

use tagstream::encoding::{Decoder, Detection, Options};

/// The detection and the text, which must not depend on whether the page comes in `chunks`.
pub fn check(options: &Options, chunks: &[&[u8]]) -> (Detection, String) {
    let page = chunks.concat();
    let whole = options.decode(&page);
    let (mut decoder, mut streamed) = (Decoder::with_options(options.clone()), Vec::new());
    for chunk in chunks {
        streamed.extend_from_slice(decoder.decode(chunk));
    }
    streamed.extend_from_slice(decoder.finish());
    let shown = tagstream::BStr::new(&page[..page.len().min(2000)]);
    assert_eq!(decoder.detection(), Some(whole.detection()), "{shown:?}");
    assert_eq!(decoder.is_malformed(), whole.is_malformed(), "{shown:?}");
    assert!(String::from_utf8_lossy(&streamed) == whole.text(), "{shown:?}");
    (whole.detection(), whole.text().to_owned())
}
