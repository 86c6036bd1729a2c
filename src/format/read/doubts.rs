//! Signs that some cells are no puzzle, or not the one that their author meant.

use std::collections::HashSet;

use crate::format::error::ReadError;
use crate::text::quoted;

/// Whether this is a long number as spreadsheets shorten it, such as `5.3E+80`.
pub(super) fn is_rounded_number(text: &str) -> bool {
    // They keep at most 17 digits, and shorten no number of fewer than 12.
    const LONGEST: usize = 29;
    const LOWEST_EXPONENT: u16 = 11;
    let parts = if text.len() <= LONGEST { text.split_once(['E', 'e']) } else { None };
    parts.is_some_and(|(mantissa, exponent)| {
        exponent.starts_with('+')
            && mantissa.replace(',', ".").parse::<f64>().is_ok()
            && exponent.parse().is_ok_and(|exponent: u16| exponent >= LOWEST_EXPONENT)
    })
}

/// How many zeros end any board of 36 cells or more that a spreadsheet has rounded and written in full.
pub(super) const PADDING: [u8; 18] = [b'0'; 18];

/// The fault of a text that is what a spreadsheet leaves of a board that it takes for a number. `what` the board is.
pub(crate) fn rounded(text: &str, what: &str) -> Option<String> {
    let text = text.trim();
    let is_padded = text.as_bytes().ends_with(&PADDING)
        && text.len() >= 2 * PADDING.len()
        && !text.as_bytes().starts_with(&PADDING)
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && (10..=17).contains(&text.trim_matches('0').len());
    let aside = if is_padded { "; if it is whole, write its blanks as dots" } else { "" };
    (is_padded || is_rounded_number(text)).then(|| {
        format!(
            "a spreadsheet has destroyed this {what}, by rounding it to the number {}: \
             import the original with that column as text{aside}",
            quoted(text)
        )
    })
}

pub(super) fn one_hot() -> ReadError {
    ReadError::malformed("this array is one-hot: give a digit for each cell, from 1, with 0 for a blank")
}

/// Whether `later` has every given of `puzzle`. Blanks are 0.
pub(super) fn has_givens(later: &[u8], puzzle: &[u8]) -> bool {
    later.len() == puzzle.len() && puzzle.iter().zip(later).all(|(given, now)| *given == 0 || given == now)
}

/// The same, if they are too many for that to be chance.
pub(super) fn keeps_givens(later: &[u8], puzzle: &[u8]) -> bool {
    // The sparsest proper 9x9 has 17 givens, just over a fifth of its cells.
    const MOST_CELLS_PER_GIVEN: usize = 5;
    has_givens(later, puzzle) && givens(puzzle) * MOST_CELLS_PER_GIVEN >= puzzle.len()
}

/// Whether one board is a full grid that fills in the other.
pub(super) fn solves(grid: &[u8], puzzle: &[u8]) -> bool {
    !grid.contains(&0) && puzzle.contains(&0) && keeps_givens(grid, puzzle)
}

/// Whether two boards are states of one puzzle, though either may have mistakes in it.
pub(super) fn are_related(board: &[u8], other: &[u8]) -> bool {
    let shared = board.iter().zip(other).filter(|(a, b)| **a != 0 && a == b).count();
    board.len() == other.len() && shared > 0 && 3 * shared >= 2 * givens(board).min(givens(other))
}

pub(super) fn givens(board: &[u8]) -> usize {
    board.iter().filter(|&&value| value != 0).count()
}

/// Whether the symbols are a map of regions: as many labels as the side, each as often, and lying together.
pub(super) fn is_region_map(symbols: &[u8]) -> bool {
    let side = symbols.len().isqrt();
    let is_partition = || symbols.iter().all(|&symbol| memchr::memchr_iter(symbol, symbols).count() == side);
    // A region of n cells has n - 1 joints or more, less those of one that wraps round. A solution has none.
    let joints = |step: usize| symbols.iter().zip(&symbols[step..]).filter(|(a, b)| a == b).count();
    // Equal rows are more likely a wrong solution than regions.
    side > 2
        && side * side == symbols.len()
        && is_partition()
        && joints(1) > 0
        && 3 * (joints(1) + joints(side)) >= 2 * symbols.len()
}

/// Whether lines that could each be a small board are rather the rows of one large, nearly empty one. Small boards
/// are all but sure to have a digit twice in a line, or in the same place of two.
pub(super) fn is_one_large_board(lines: &[Vec<u8>]) -> bool {
    let mut places = HashSet::new();
    lines.iter().all(|line| {
        let mut digits = HashSet::new();
        line.iter()
            .enumerate()
            .all(|(place, &value)| value == 0 || digits.insert(value) && places.insert((place, value)))
    })
}
