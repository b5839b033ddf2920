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
    /// The rule would let a page run scripts, or make a browser read the result as other markup.
    Unsafe,
    /// The rule conflicts with another rule.
    Contradictory,
    /// The rule has a name that no tag, attribute or scheme can have.
    InvalidName,
    /// The rule has a base URL, a proxy prefix or a host that is not valid.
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
