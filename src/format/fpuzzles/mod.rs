//! f-puzzles' JSON, the one format that several programs share and that states rules as data.
//!
//! `keys` lists how each rule is spelt, for both `read` and `write`. A link holds the JSON, compressed by `lz`.

mod drawings;
mod grid;
mod keys;
pub(super) mod lz;
mod object;
mod place;
mod read;
mod write;

pub(super) use read::{Puzzle, read};
pub(super) use write::link;
