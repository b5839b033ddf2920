//! Resolving a URL that the parser would only copy, as most are. That makes listing links a fifth faster.

use ::url::{Position, Url};

/// What the parser makes of `url` against `base`, if that takes no encoding, no IDNA and no dot segment.
pub(super) fn join(base: &Url, url: &str) -> Option<String> {
    if !matches!(base.scheme(), "http" | "https") || !is_plain(url.as_bytes()) {
        return None;
    }
    let absolute = url.strip_prefix("https:").or_else(|| url.strip_prefix("http:"));
    if let Some(rest) = absolute.unwrap_or(url).strip_prefix("//") {
        let (host, path) =
            rest.split_at(rest.bytes().position(|it| it == b'/').unwrap_or(rest.len()));
        let scheme = if absolute.is_some() { "" } else { &base.as_str()[..=base.scheme().len()] };
        return is_plain_host(host)
            .then(|| [scheme, url, if path.is_empty() { "/" } else { "" }].concat());
    }
    let kept = match url.as_bytes().first()? {
        b'/' => &base[..Position::BeforePath],
        b'?' => &base[..Position::AfterPath],
        b'#' => &base[..Position::AfterQuery],
        _ if url.contains(':') => return None,
        _ => base[..Position::AfterPath].trim_end_matches(|c| c != '/'),
    };
    Some([kept, url].concat())
}

/// Whether no part of a URL would encode any byte, and no segment starts with a dot, even as `%2e`.
fn is_plain(url: &[u8]) -> bool {
    let is_kept = |byte: u8| matches!(byte, b'!' | b'#'..=b'&' | b'('..=b';' | b'=' | b'?'..=b'Z' | b'_' | b'a'..=b'z' | b'~');
    let may_be_dot = |byte: u8| (byte == b'.') | (byte == b'%');
    // With no early exit, these compile to vector code.
    let pairs = url.iter().zip(url.iter().skip(1));
    url.iter().fold(true, |all, &byte| all & is_kept(byte))
        && !url.first().is_some_and(|&first| may_be_dot(first))
        && !pairs.fold(false, |any, (&byte, &next)| any | (byte == b'/') & may_be_dot(next))
}

/// Whether `host` is a domain in its normal form, with no port or credentials.
fn is_plain_host(host: &str) -> bool {
    host.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
        && host.split('.').all(|label| !label.starts_with("xn--"))
        // A number there would make it an IP address.
        && host.rsplit('.').next().is_some_and(|last| last.starts_with(|c: char| c.is_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_parser() {
        const PIECES: &[&str] = &[
            "http:", "https://", "http://", "//", "/", "/", "a", "a.b", ".", "..", "%2e", "?", "#",
            "0", "0x", "xn--", "-", "é", ":80", "c:",
        ];
        let bases =
            ["http://h", "https://u:p@h:8/a//b?c/#d", "http://h/c:/", "file:///a", "x://h/a"];
        let (mut random, mut plain) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..100_000 {
            let base = Url::parse(bases[random.usize(..bases.len())]).unwrap();
            let url = String::from_iter((0..random.usize(..7)).map(|_| match random.u8(..6) {
                0 => random.char('\0'..'\u{80}').to_string(),
                _ => PIECES[random.usize(..PIECES.len())].to_owned(),
            }));
            if let Some(joined) = join(&base, &url) {
                assert_eq!(Ok(joined), base.join(&url).map(String::from), "{url:?} at {base}");
                plain += 1;
            }
        }
        assert!(plain > 10_000, "{plain}");
    }
}
