//! Checking a record against its `WARC-Block-Digest`.

use data_encoding::{BASE32_NOPAD, BASE64_NOPAD, BASE64URL_NOPAD, HEXUPPER};
use sha1::Digest;

/// Whether `block` is known not to have `digest`, such as `sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ`.
/// The standard fixes neither the algorithm nor how its result is written.
pub fn is_wrong(digest: &str, block: &[u8]) -> bool {
    let Some((algorithm, written)) = digest.split_once(':') else { return false };
    let sum = match &*algorithm.to_ascii_lowercase() {
        "sha1" | "sha-1" => sha1::Sha1::digest(block).to_vec(),
        "sha256" | "sha-256" => sha2::Sha256::digest(block).to_vec(),
        "sha512" | "sha-512" => sha2::Sha512::digest(block).to_vec(),
        "md5" => md5::Md5::digest(block).to_vec(),
        _ => return false,
    };
    let written = written.trim().trim_end_matches('=');
    let spellings = [&BASE32_NOPAD, &HEXUPPER, &BASE64_NOPAD, &BASE64URL_NOPAD];
    !spellings.iter().any(|spelling| spelling.encode(&sum).eq_ignore_ascii_case(written))
}
