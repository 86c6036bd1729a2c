//! f-puzzles' JSON, the one format that several programs share and that states rules as data.
//!
//! `keys` lists how each rule is spelt, for both `read` and `write`. A link holds the JSON, compressed by `lz`.

mod drawings;
mod grid;
mod keys;
pub(super) mod lz;
pub(super) mod object;
mod place;
mod read;
mod write;

pub(super) use keys::NEED_REGIONS;
pub(super) use read::{Puzzle, read, with_rules};
pub(super) use write::link;
