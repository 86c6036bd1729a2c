//! The third stage: a reader for each format, with its own state.
//!
//! To add a format, write a [`FormatReader`] in a file of its own and give it a line in [`all`]. One that has a
//! puzzle on each line can follow `sudokuwiki`. One that holds rules too goes in `variant` instead, and is then read
//! on a line, in a table and in JSON alike.

#[cfg(feature = "cli")]
mod answer_lines;
mod column;
mod grid;
mod hodoku;
#[cfg(feature = "formats")]
mod json;
mod line;
#[cfg(feature = "formats")]
mod npy;
mod refused;
mod sudokuwiki;
mod table;
mod wrapped_killer;
#[cfg(feature = "formats")]
mod xml;

use super::assemble::Assembler;
use super::input::Input;
use super::original::Origin;
use super::plain::Places;
use crate::format::ReadError;
#[cfg(feature = "cli")]
pub(super) use answer_lines::AnswerLines;
#[cfg(feature = "formats")]
pub(super) use json::member_names;
pub(super) use table::Heading;

/// The formats, in the order in which they are asked. The more a format has to guess, the later it comes.
pub(super) fn all() -> Vec<Box<dyn FormatReader>> {
    vec![
        #[cfg(feature = "formats")]
        Box::<npy::Npy>::default(),
        Box::new(refused::Refused),
        #[cfg(feature = "formats")]
        Box::<xml::Xml>::default(),
        #[cfg(feature = "formats")]
        Box::<json::Json>::default(),
        Box::<table::Table>::default(),
        Box::<wrapped_killer::WrappedKiller>::default(),
        Box::new(column::Column),
        Box::new(hodoku::Hodoku),
        Box::new(sudokuwiki::SudokuWiki),
        Box::<line::Lines>::default(),
        Box::<grid::Grids>::default(),
    ]
}

/// Finds the puzzles of one format, and hands each to the [`Assembler`] as a draft.
///
/// A fault in one puzzle goes to [`Assembler::fail`], and reading goes on. An `Err` ends the input.
pub(super) trait FormatReader: Send {
    /// If what comes next is in this format, its name and why, for the log. This looks ahead but takes nothing,
    /// and may keep what it finds for `read`.
    fn claims(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<Option<&'static str>, ReadError>;

    /// Takes one line or record, after `claims` or `continues` has said yes.
    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError>;

    /// Whether what comes next belongs to what was just read, so that no other format is to be asked. The input
    /// may have ended.
    fn continues(&mut self, _input: &mut Input<'_>, _assembler: &Assembler) -> Result<bool, ReadError> {
        Ok(false)
    }

    /// Passes on whatever is in hand, because the input has ended or another format takes over.
    fn pause(&mut self, _assembler: &mut Assembler) {}

    /// For the fast path: where the fields are in the line that `bytes` starts with, if `read` would find a plain
    /// 9x9 there and learn nothing.
    fn skim(&self, _bytes: &[u8]) -> Option<Places> {
        None
    }

    /// What the lines that are skimmed are part of.
    fn origin(&self) -> Origin {
        Origin::Alone
    }
}
