//! Reading and writing puzzles in the formats that people have.
//!
//! A [`Reader`] needs no hint about the format, and a [`Writer`] writes only what a reader reads back. For one
//! board, [`str::parse`] and [`ToString::to_string`] are enough.
//!
//! ```
//! use ninefold::format::{Format, Reader, Writer};
//!
//! let file = "Monday\n.4.3\n....\n.3..\n2...\n";
//! let mut writer = Writer::new(Vec::new(), Format::Line);
//! for record in Reader::new(file.as_bytes()) {
//!     let record = record?;
//!     assert_eq!((record.line(), record.label()), (2, Some("Monday")));
//!     writer.write(record.board())?;
//! }
//! assert_eq!(writer.into_inner(), b".4.3.....3..2...\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
#[cfg(feature = "formats")]
mod fpuzzles;
mod options;
pub(crate) mod print;
mod read;
mod record;
#[cfg(feature = "formats")]
mod row;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "formats")]
mod sudokumaker;
mod writer;

pub use crate::model::{Alphabet, AlphabetError};
pub use error::{ReadError, ReadErrorKind};

pub use options::LayoutChoice;
pub(crate) use read::{
    Answer, Answers, Chunk, Field, Grid, GridInField, Keep, Original, Role, bare_grid, grids, is_absent, is_notation,
    rounded,
};
pub use read::{Reader, read_boards};
pub use record::Record;
#[cfg(feature = "formats")]
pub(crate) use row::Row;
pub use writer::{Format, Writer};
pub(crate) use writer::{Item, Style};
