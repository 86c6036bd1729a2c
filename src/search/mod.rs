//! The contract between a strategy and its caller.

mod clock;
mod context;
mod event;
mod limits;
mod live;
mod outcome;
pub(crate) mod resumable;
mod solver;
mod spec;
mod stats;
mod strategy;
pub(crate) mod threads;
pub(crate) mod watch;

pub(crate) use clock::Stopwatch;
pub(crate) use context::Probe;
pub use context::{Halt, Search};
pub use event::Event;
pub use limits::{CancelToken, Limits};
pub(crate) use live::LiveCounters;
pub use outcome::{Count, SolveError, StopReason, Uniqueness, Unsupported};
pub use solver::Solver;
pub use spec::SpecError;
pub use stats::Stats;
pub(crate) use strategy::Private;
pub use strategy::Strategy;
