//! Why a policy does not compile.

use std::fmt;

/// A rule that [`Policy::build`](super::Policy::build) refuses. Its message names the rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyError {
    pub(super) kind: PolicyErrorKind,
    pub(super) rule: String,
}

/// What is wrong with a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PolicyErrorKind {
    /// It would let a page run scripts, or be read otherwise than it was written.
    Unsafe,
    /// It conflicts with another.
    Contradictory,
    /// It has a name that no tag, attribute or scheme can have.
    InvalidName,
    /// It has a base, a proxy or a host that cannot be one.
    InvalidUrl,
}

impl PolicyError {
    /// What is wrong with the rule.
    pub fn kind(&self) -> PolicyErrorKind {
        self.kind
    }
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let adjective = match self.kind {
            PolicyErrorKind::Unsafe => "unsafe",
            PolicyErrorKind::Contradictory => "contradictory",
            PolicyErrorKind::InvalidName | PolicyErrorKind::InvalidUrl => "invalid",
        };
        write!(f, "{adjective} policy: {}", self.rule)
    }
}

impl std::error::Error for PolicyError {}
