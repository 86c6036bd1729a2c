//! Rows that are no part of a grid, but each a board: sixteen symbols may be a row of a 16x16, or a whole 4x4.

use super::row::{Row, SMALLEST_SIDE};
use crate::format::read::doubts::is_one_large_board;
use crate::format::read::found::Found;
use crate::format::read::word::Word;

/// Whether a row that starts a block is a board by itself, with no need to see the next.
pub(super) fn is_whole_board(row: &Row, found: &Found) -> bool {
    /// A line in a list of small boards may have a slip in it. With more large symbols, it is a row of a large one.
    const MOST_SLIPS: usize = 1;
    if let Some(side) = found.settings.side() {
        return row.width() == side * side && !row.is_filler();
    }
    // A jigsaw on one line has its labels beside it.
    if found.settings.wants_regions() || !row.has_board_length() {
        return false;
    }
    let is_large = |word: &&Word| word.number().is_none_or(|value| usize::from(value).pow(2) > row.width());
    let is_like_last = found.last_line == Some(row.width()) && !row.barred && row.filled().next().is_some();
    is_like_last && row.words.iter().filter(is_large).count() <= MOST_SLIPS
        || row.as_small_board().is_some_and(|values| !is_one_large_board(&[values]))
}

/// Whether rows that would make a grid are rather a small board each.
pub(super) fn are_small_boards(rows: &[Row]) -> bool {
    let boards: Option<Vec<Vec<u8>>> = rows.iter().map(|row| row.as_small_board().filter(|_| !row.barred)).collect();
    boards.is_some_and(|boards| {
        !boards.chunks(boards[0].len()).all(|rows| rows.len() == rows[0].len() && is_one_large_board(rows))
    })
}

/// Whether rows that make no grid are rather a board each, good or bad.
pub(super) fn are_faulty_lines(rows: &[Row], found: &Found) -> bool {
    let small = rows.iter().filter(|row| !row.barred && row.as_small_board().is_some()).count();
    let are_mostly_small = small > rows.len() / 2;
    rows.len() == 1 || are_mostly_small || found.last_line.is_some() && rows.len() < SMALLEST_SIDE
}
