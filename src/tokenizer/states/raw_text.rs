//! What ends the content of elements such as `title`, `style` and `script`.

use super::Verdict;
use crate::token::syntax::ends_name;

const LONG_NAME: usize = 32;

/// Whether `here` starts with `opener`, then `name` in any case, then the end of a name.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#appropriate-end-tag-token>
#[inline]
pub(super) fn starts_tag(here: &[u8], opener: &[u8], name: &[u8]) -> Verdict {
    if name.is_empty() {
        return Verdict::No;
    }
    let Some(rest) = here.strip_prefix(opener) else { return starts_with(here, opener) };
    if let Some(&next) = rest.get(name.len()) {
        let own = &rest[..name.len()];
        return (ends_name(next) && (own == name || own.eq_ignore_ascii_case(name))).into();
    }
    // Until the whole name is there, every feed asks again, so only its start is compared.
    let len = rest.len().min(LONG_NAME);
    if rest[..len].eq_ignore_ascii_case(&name[..len]) { Verdict::Undecided } else { Verdict::No }
}

#[inline]
pub(super) fn starts_with(here: &[u8], prefix: &[u8]) -> Verdict {
    if here.len() < prefix.len() && prefix.starts_with(here) {
        Verdict::Undecided
    } else {
        here.starts_with(prefix).into()
    }
}

/// The three families of script data states. Looking ahead stands in for the states between them.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#script-data-state>
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ScriptEscape {
    #[default]
    None,
    /// After `<!--`.
    Escaped,
    /// After `<!--` and then `<script`, where an end tag does not end the script.
    DoubleEscaped,
}

impl ScriptEscape {
    /// Whether the script ends at the `<` or `-` that `here` starts with. If not, takes the
    /// transition that starts there, if any.
    pub(super) fn ends_script(&mut self, here: &[u8], last_start_tag: &[u8]) -> Verdict {
        if *self != Self::DoubleEscaped {
            let verdict = starts_tag(here, b"</", last_start_tag);
            if verdict != Verdict::No {
                return verdict;
            }
        }
        let (transition, next) = match (*self, here[0]) {
            (Self::None, _) => (starts_with(here, b"<!--"), Self::Escaped),
            (_, b'-') => (starts_with(here, b"-->"), Self::None),
            (Self::Escaped, _) => (starts_tag(here, b"<", b"script"), Self::DoubleEscaped),
            (Self::DoubleEscaped, _) => (starts_tag(here, b"</", b"script"), Self::Escaped),
        };
        if transition == Verdict::Yes {
            *self = next;
            return Verdict::No;
        }
        transition
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_compared_once_it_is_whole() {
        let name = "a".repeat(100);
        let verdict = |here: String| starts_tag(here.as_bytes(), b"</", name.as_bytes());
        assert_eq!(verdict("</ab".into()), Verdict::No);
        assert_eq!(verdict(format!("</{}b", &name[1..])), Verdict::Undecided);
        assert_eq!(verdict(format!("</{}b>", &name[1..])), Verdict::No);
        assert_eq!(verdict(format!("</{name}>")), Verdict::Yes);
    }
}
