//! Why a policy does not compile.

use std::fmt;

/// A rule that [`Policy::build`](super::Policy::build) refuses. Each variant names the rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolicyError {
    /// The rule would let a page run scripts, or be read otherwise than it was written.
    Unsafe(String),
    /// The rule conflicts with another.
    Contradictory(String),
    /// The rule has a name that no tag, attribute or scheme can have.
    InvalidName(String),
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsafe(rule) => write!(f, "unsafe policy: {rule}"),
            Self::Contradictory(rule) => write!(f, "contradictory policy: {rule}"),
            Self::InvalidName(rule) => write!(f, "invalid policy: {rule}"),
        }
    }
}

impl std::error::Error for PolicyError {}
