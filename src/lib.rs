//! A Sudoku constraint engine with pluggable strategies.
//!
//! ```
//! use ninefold::{Board, Solver};
//!
//! let board: Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let solution = Solver::default().solve(&board)?.ok_or("no solution")?;
//! assert!(solution.to_string().starts_with("534678912"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | describe and validate a puzzle | [`Board`], on a [`Layout`] of any size and variant |
//! | add cages, thermometers and the like | [`Rule`] |
//! | solve, count, enumerate or check uniqueness | [`Solver`], under [`Limits`] |
//! | pick an algorithm | [`strategies`] by type, or [`Registry`] by name |
//! | write your own | [`Strategy`], tested by [`conformance`] |
//! | rank strategies on your own boards | `study` |
//! | rate a puzzle, or get a hint | [`human`] |
//! | loop over solutions, or find spare clues | [`Solver::solutions`] and [`Solver::analyse`], with [`analysis`] |
//! | tell whether two boards are one in disguise | [`canonical`] |
//! | grade answers, or drop duplicates | [`dataset`] |
//! | read and write files | [`mod@format`] |
//! | make puzzles from a seed | [`generate`], and [`Symmetry`] to disguise them |
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `formats` | CSV, JSON, XML, NumPy arrays, gzip, xz, and UTF-16 |
//! | `parallel` | `Batch`: ordered runs over many boards on several threads |
//! | `serde` | `Serialize` and `Deserialize` for [`Board`], [`Layout`] and [`Solution`], as their text |
//! | `study` | the module `study`, with `formats` and `serde` |
//! | `cli` (the default) | all of those, and the whole command line as `cli::run` |
//!
//! With default features off, the crate needs only the few others that solving does.

// The one exception is the allocator that lets a study measure memory.
#![cfg_attr(not(feature = "study"), forbid(unsafe_code))]
#![deny(unsafe_code)]
#![deny(missing_docs)]
#![warn(missing_debug_implementations)]

// Each module uses only those above it, which `tests/library/layers.rs` checks. The empty lines keep rustfmt from sorting them.

mod random;

#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "some words have only that caller"))]
mod text;

mod model;

#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the program watches a search from outside"))]
mod search;

mod infer;

#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the program's page words a step's parts"))]
mod logic;

pub mod strategies;

mod registry;

#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "some jobs have only that caller"))]
pub mod format;

#[cfg(feature = "parallel")]
mod batch;

pub mod canonical;

pub mod analysis;

pub mod human;

pub mod generate;

pub mod dataset;

pub mod conformance;

#[cfg(feature = "study")]
mod files;

#[cfg(feature = "study")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "some verbs have only that caller"))]
pub mod study;

#[cfg(feature = "cli")]
mod trace;

#[cfg(feature = "cli")]
pub mod cli;

#[cfg(feature = "parallel")]
pub use batch::Batch;
pub use model::{
    Automaton, Board, BoardError, Breach, Cell, Clash, Constraint, Digit, DigitSet, Digits, Edge, House, HouseKind,
    LayeredGraph, Layout, LayoutBuilder, LayoutError, Rule, RuleKind, Solution, SolutionError, Symmetry,
};
pub use random::Rng;
pub use registry::{OptionValues, Registry, StrategyEntry, StrategyOption};
pub use search::{
    CancelToken, Count, Event, Halt, Limits, Search, SolveError, Solver, SpecError, Stats, StopReason, Strategy,
    Uniqueness, Unsupported,
};

/// Runs the Rust code in the manual.
#[cfg(doctest)]
mod manual {
    #[cfg(feature = "cli")]
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[cfg(feature = "cli")]
    #[doc = include_str!("../docs/library.md")]
    struct Library;

    #[doc = include_str!("../docs/rules.md")]
    struct Rules;

    #[cfg(feature = "cli")]
    #[doc = include_str!("../docs/custom-strategy.md")]
    struct CustomStrategy;
}
