//! The error of a strategy's name or options.

/// Why a spec selects no strategy, or a strategy cannot be registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// An error with the message that the user will read, for a strategy that rejects its options.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
