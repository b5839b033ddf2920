//! What ends the content of elements such as `title`, `style` and `script`.

use super::Verdict;
use crate::token::syntax::ends_name;

/// Whether `here` starts with `opener`, then `name` in any case, then the end of a name.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#appropriate-end-tag-token>
pub(super) fn starts_tag(here: &[u8], opener: &[u8], name: &[u8]) -> Verdict {
    let mut expected = opener.iter().chain(name).zip(here);
    if name.is_empty() || !expected.all(|(wanted, byte)| wanted.eq_ignore_ascii_case(byte)) {
        return Verdict::No;
    }
    here.get(opener.len() + name.len()).map_or(Verdict::Undecided, |&next| ends_name(next).into())
}

fn starts_with(here: &[u8], prefix: &[u8]) -> Verdict {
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
pub(super) enum Escape {
    #[default]
    None,
    /// After `<!--`.
    Escaped,
    /// After `<!--` and then `<script`, where an end tag does not end the script.
    DoubleEscaped,
}

impl Escape {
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
