//! Fields that hold more than cells: a layout too, cages, a position, or a link to any of them.
//!
//! A format only has to `find` such a field, so each is read on a line, in a table and in JSON alike.

mod address;
pub(super) mod cages;
mod find;
mod hodoku;
mod killer;
mod layout_text;
mod leftovers;
#[cfg(feature = "formats")]
mod link;
#[cfg(feature = "formats")]
mod object;
mod puzzle;
mod sudokuwiki;

use super::cells::Cells;
use super::doubts::is_region_map;
use crate::format::error::ReadError;
pub(super) use find::{Notation, in_line};
pub(super) use killer::{is_killer_symbol, numbers_of_killer};
pub(super) use layout_text::{
    continues_layout, is_addition, is_layout, layout_line, loose_layout, names_rules, starts_with_layout,
};
pub(super) use leftovers::damage;
pub(super) use puzzle::{Puzzle, Stated, Unread};

/// Whether a word on the command line is such a puzzle, and so no file's name.
pub(crate) fn is_notation(text: &str) -> bool {
    Notation::of(text).is_some() || in_line(text).is_some() || layout_line(text).is_some() || is_layout(text)
}

/// The puzzle in a field that starts at this line and column.
pub(super) fn decode(text: &str, line: u64, column: Option<usize>) -> Result<Puzzle, ReadError> {
    match Notation::of(text) {
        None => cells(text, line, column),
        Some(Notation::WithLayout) => {
            let (cells, layout) = text.split_once('@').unwrap_or_default();
            let layouts = vec![Stated::Text(layout.to_owned())];
            let has_own_rules = layout.contains('+');
            Ok(Puzzle { layouts, has_own_rules, ..Puzzle::new(Cells::of_field(cells.trim_end(), line, column)) })
        }
        Some(Notation::NumberedKiller) => killer::numbered(text),
        Some(Notation::PointerKiller) => killer::pointed(text),
        Some(Notation::Cages) => cages::of_text(text).ok_or_else(|| ReadError::malformed("these cages do not fit")),
        Some(Notation::Hodoku) => hodoku::decode(text, column),
        Some(Notation::SudokuWiki) => sudokuwiki::decode(text),
        #[cfg(feature = "formats")]
        Some(Notation::Link) => object::read(&link::json(text).map_err(ReadError::malformed)?, line),
        #[cfg(feature = "formats")]
        Some(Notation::Json) => object::read(text, line),
        #[cfg(not(feature = "formats"))]
        Some(Notation::Link | Notation::Json) => {
            Err(ReadError::malformed(ReadError::needs_feature("f-puzzles or SudokuMaker data").message()))
        }
        Some(Notation::Refused(reason)) => Err(ReadError::malformed(reason)),
    }
}

/// A field of cells, which may have a map of regions after them, or a sentence round them.
fn cells(text: &str, line: u64, column: Option<usize>) -> Result<Puzzle, ReadError> {
    let cells = Cells::of_field(text, line, column);
    if let Cells::Words { words, .. } = &cells {
        let [first, second] =
            [&words[..words.len() / 2], &words[words.len() / 2..]].map(|half| Cells::separate(half.to_vec()));
        if is_region_map(&second.labels()) {
            return Ok(Puzzle { layouts: vec![Stated::regions(&second)?], ..Puzzle::new(first) });
        }
    }
    Ok(match text.contains(char::is_whitespace).then(|| Cells::in_prose(text, line)).flatten() {
        Some(cells) => {
            Puzzle { unread: vec![Unread::hint("the words round the cells".to_owned())], ..Puzzle::new(cells) }
        }
        None => Puzzle::new(cells),
    })
}
