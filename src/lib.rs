//! A Sudoku constraint engine with pluggable strategies.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(feature = "cli")]
mod words;

mod random;

mod model;

pub mod format;

mod search;

pub mod strategies;

#[cfg(feature = "parallel")]
mod batch;
#[cfg(feature = "parallel")]
pub use batch::Batch;

#[cfg(feature = "cli")]
pub mod cli;

pub mod generate;

pub mod conformance;

#[cfg(feature = "cli")]
mod study;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod trace;

pub use model::{
    Board, BoardError, Cell, Clash, Digit, DigitSet, Digits, House, HouseKind, Layout, LayoutBuilder, LayoutError,
    Solution, SolutionError, Symmetry,
};

pub use search::{
    CancelToken, Count, Event, Halt, Limits, Search, SolveError, Solver, Stats, StopReason, Strategy, Uniqueness,
    Unsupported,
};

pub use strategies::registry::{Options, Registry, SpecError, StrategyEntry, StrategyOption};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/custom-strategy.md")]
struct CustomStrategyPage;
