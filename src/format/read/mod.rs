//! From bytes to records. Formats yield what they find, and each job consumes that.
//!
//! 1. `bytes` unpacks and decodes, and `input` is a window on the text.
//! 2. `scanner` asks the `formats` in turn whose the text is. That one yields an `entry` for each puzzle: its cells,
//!    and every field beside them.
//! 3. `puzzles` turns an entry into a record. It decodes any `notation`, and obeys or refuses each field, so that
//!    nothing which bears on the answer is lost. `answers` takes the same entries for somebody's answers.
//!
//! `plain` and `chunk` are a short cut through the last two for the lines that come by the million.

mod answers;
mod bytes;
mod cells;
mod chunk;
#[cfg(feature = "formats")]
mod compression;
mod doubts;
pub(super) mod entry;
mod fields;
mod formats;
mod found;
pub(super) mod input;
mod names;
mod notation;
mod parse;
mod plain;
mod prose;
mod puzzles;
mod reader;
mod scanner;
mod settings;
mod symbols;
mod text;
mod word;

pub(crate) use answers::{Answer, Answers, GridInField, bare_grid};
pub(crate) use chunk::Chunk;
pub(crate) use doubts::rounded;
pub(crate) use entry::{Field, Original};
pub(crate) use fields::is_absent;
pub(crate) use names::Role;
pub(crate) use notation::is_notation;
pub(crate) use prose::{Grid, grids};
pub use reader::{Reader, read_boards};
pub(crate) use settings::Keep;
