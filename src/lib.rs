//! A Sudoku constraint engine with pluggable strategies.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod random;

mod model;

mod format;

mod search;

pub mod strategies;

pub mod generate;

#[cfg(feature = "cli")]
mod study;

pub use model::{
    Board, BoardError, Cell, Clash, Digit, DigitSet, Digits, House, HouseKind, Layout, LayoutBuilder, LayoutError,
    Solution, SolutionError, Symmetry,
};

pub use search::{
    CancelToken, Count, Event, Halt, Limits, Search, SolveError, Solver, Stats, StopReason, Strategy, Uniqueness,
    Unsupported,
};

pub use strategies::registry::{Options, Registry, SpecError, StrategyEntry, StrategyOption};
