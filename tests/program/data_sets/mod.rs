//! The verbs for sets of puzzles.

mod check;
mod columns;
mod convert;
mod dedup;
#[cfg(unix)]
mod manual;
mod rules;
mod solutions;
