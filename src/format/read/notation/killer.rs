//! The two ways to write a 9x9 killer as one word. Neither has givens.

use super::puzzle::Puzzle;
use crate::format::error::ReadError;
use crate::format::read::plain::CELLS;
use crate::text::quoted;
use crate::{Rule, RuleKind};

const SIDE: usize = 9;

struct Cage {
    /// What its cells have in common: an id, or the cell that they point to.
    key: usize,
    /// Zero if it has none.
    sum: u32,
    cells: Vec<(usize, usize)>,
}

/// What follows `3x3::k:`, and whether that has a `d` for the diagonals.
pub(in crate::format::read) fn numbers_of_killer(text: &str) -> Option<(&str, bool)> {
    let rest = text.strip_prefix("3x3:")?;
    rest.strip_prefix(":k:").map(|numbers| (numbers, false)).or(rest.strip_prefix("d:k:").map(|rest| (rest, true)))
}

pub(in crate::format::read) fn is_killer_symbol(symbol: u8) -> bool {
    matches!(symbol, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'j' | b'<' | b'>' | b'^' | b'v' | b'`' | b'\'' | b',' | b'.')
}

/// `3x3::k:` and a number for each cell: 256 times the sum of its cage, plus the cage's id.
pub(super) fn numbered(text: &str) -> Result<Puzzle, ReadError> {
    let text = text.replace(char::is_whitespace, "");
    let (numbers, has_diagonals) = numbers_of_killer(&text).unwrap_or_default();
    let numbers = Vec::from_iter(numbers.split_terminator(':'));
    if numbers.len() != CELLS {
        return Err(ReadError::malformed(format!("this killer has {} numbers, but needs 81", numbers.len())));
    }
    let mut cages = Vec::new();
    for (cell, text) in numbers.into_iter().enumerate() {
        let number: u16 = text.parse().map_err(|_| {
            fault(cell, &format!("has {}, but expected 256 times its cage's sum plus the cage's id", quoted(text)))
        })?;
        let [sum, id] = number.to_be_bytes();
        if sum > 0 {
            let known = add(&mut cages, id.into(), sum.into(), cell);
            if known != u32::from(sum) {
                let reason = format!("gives cage {id} the sum {sum}, but an earlier cell gives it {known}");
                return Err(fault(cell, &reason));
            }
        }
    }
    Ok(puzzle(cages, has_diagonals))
}

/// A symbol for each cell: its cage's sum, or an arrow to a neighbour in the same cage.
pub(super) fn pointed(text: &str) -> Result<Puzzle, ReadError> {
    let is_strange = |(_, symbol): &(usize, char)| !u8::try_from(*symbol).is_ok_and(is_killer_symbol);
    if let Some((index, symbol)) = text.chars().enumerate().find(is_strange) {
        let symbol = quoted(symbol.encode_utf8(&mut [0; 4]));
        return Err(fault(index, &format!("has {symbol}, but expected a sum (0-9, A-Z or a-j) or one of <>^v`',.")));
    }
    let symbols = text.as_bytes();
    if symbols.len() != CELLS {
        return Err(ReadError::malformed(format!("this killer has {} cells, but needs 81", symbols.len())));
    }
    let mut cages = Vec::new();
    for cell in 0..CELLS {
        let root = root_of(cell, symbols)?;
        let tens = if symbols[root].is_ascii_lowercase() { 26 } else { 0 };
        add(&mut cages, root, tens + char::from(symbols[root]).to_digit(36).unwrap_or(0), cell);
    }
    cages.retain(|cage| cage.sum > 0 || cage.cells.len() > 1);
    Ok(puzzle(cages, false))
}

/// Follows the arrows from a cell to the one with the sum.
fn root_of(start: usize, symbols: &[u8]) -> Result<usize, ReadError> {
    let mut cell = start;
    for _ in 0..CELLS {
        let (down, right) = match symbols[cell] {
            b'<' => (0, -1),
            b'>' => (0, 1),
            b'^' => (-1, 0),
            b'v' => (1, 0),
            b'`' => (-1, -1),
            b'\'' => (-1, 1),
            b',' => (1, -1),
            b'.' => (1, 1),
            _ => return Ok(cell),
        };
        let step = |place: usize, by| place.checked_add_signed(by).filter(|&place| place < SIDE);
        let next = step(cell / SIDE, down).zip(step(cell % SIDE, right));
        let (row, column) = next.ok_or_else(|| fault(cell, "points off the board"))?;
        cell = row * SIDE + column;
    }
    Err(fault(cell, "has an arrow that leads back to it, and to no sum"))
}

/// Puts a cell in the cage with this key, and gives the sum that the cage was first given.
fn add(cages: &mut Vec<Cage>, key: usize, sum: u32, cell: usize) -> u32 {
    let index = cages.iter().position(|cage| cage.key == key).unwrap_or(cages.len());
    cages.extend((index == cages.len()).then(|| Cage { key, sum, cells: Vec::new() }));
    cages[index].cells.push((cell / SIDE, cell % SIDE));
    cages[index].sum
}

fn fault(cell: usize, reason: &str) -> ReadError {
    ReadError::malformed(format!("r{}c{} of this killer {reason}", cell / SIDE + 1, cell % SIDE + 1))
}

fn puzzle(cages: Vec<Cage>, has_diagonals: bool) -> Puzzle {
    let rule = |Cage { sum, cells, .. }| {
        format!("+{}", Rule::from_parts(RuleKind::Cage, vec![cells], vec![Vec::from_iter((sum > 0).then_some(sum))]))
    };
    Puzzle::of_rules(
        SIDE,
        has_diagonals.then(|| "+x".to_owned()).into_iter().chain(cages.into_iter().map(rule)).collect(),
    )
}
