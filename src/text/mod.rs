//! Words, numbers, tables and escapes for people.

mod escape;
#[cfg(feature = "study")]
mod table;
mod words;

pub(crate) use escape::*;
#[cfg(feature = "study")]
pub(crate) use table::Table;
pub(crate) use words::*;
