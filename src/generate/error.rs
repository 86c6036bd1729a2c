//! Why no board came.

use std::time::Duration;

use crate::SolveError;

/// Why a [`Generator`](super::Generator) gives no board. It never gives one that misses the target instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The settings contradict each other, or no such board exists.
    #[error("{reason}")]
    #[non_exhaustive]
    Impossible {
        /// Why, in words.
        reason: String,
    },
    /// No grid obeys every house and rule of the layout.
    #[error("the layout has no solution: even its empty board cannot be filled")]
    UnsolvableLayout,
    /// The time for one board ran out. The target may be out of reach, or only need longer.
    #[error("found no {target} in {limit:?}")]
    #[non_exhaustive]
    TimedOut {
        /// What was asked for, in words.
        target: String,
        /// The time allowed.
        limit: Duration,
    },
    /// The generator's token was cancelled.
    #[error("generation was cancelled")]
    Cancelled,
    /// The solver refused a board, or misbehaved.
    #[error("the solver gave no answer: {0}")]
    Solver(SolveError),
    /// [`GeneratorBuilder::option`](super::GeneratorBuilder::option) was given a name or a text that it does not know.
    #[error("{reason}")]
    #[non_exhaustive]
    BadOption {
        /// What is wrong, in words.
        reason: String,
    },
}
