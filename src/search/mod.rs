//! The contract between a strategy and its caller.

mod context;
mod event;
mod limits;
mod outcome;
mod solver;
mod stats;
mod strategy;
mod watch;

pub(crate) use context::Probe;
pub use context::{Halt, Search};
pub use event::Event;
pub use limits::{CancelToken, Limits};
pub use outcome::{Count, SolveError, StopReason, Uniqueness, Unsupported};
pub use solver::Solver;
pub use stats::Stats;
pub(crate) use strategy::Private;
pub use strategy::Strategy;
