//! Puzzles that anyone can make again from a seed, and the built-in corpora.
//!
//! A [`Generator`]'s output depends on its settings, on frozen rules of its own, and on a solver's counts: whether
//! a board has no solution, one or more. It never depends on which solution a strategy finds first, on a strategy's
//! counters, or on time. So tuning a strategy cannot change it.

// Every draw from the random stream in this module is part of version 1, and so is the order of the draws.
mod boxed_grid;
mod builder;
mod climb;
mod corpus;
mod counter;
mod difficulty;
mod draft;
mod error;
mod generator;
mod irregular_grid;
mod killer;
mod logic;
pub(crate) mod options;
mod pattern;
mod proof;
mod validation;

pub use builder::{GeneratorBuilder, Kind};
pub use corpus::Corpus;
pub use difficulty::Difficulty;
pub use error::GenerateError;
pub use generator::Generator;
pub use pattern::ClueSymmetry;

/// The version of the generator's rules. Within a version, the same settings and seed give the same boards for ever.
pub const VERSION: u32 = 1;
