//! Cells by their names. `R1C1` is the top left, and rows and columns 0 and `side + 1` hold the clues outside.

use serde_json::Value;

use super::object::{expected, list};

/// A row and a column of the board, from zero.
pub(super) type Position = (usize, usize);

/// A row and a column as f-puzzles counts them, or a step between two.
pub(super) type Place = (isize, isize);

pub(super) const DIAGONAL_STEPS: [(&str, Place); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
pub(super) const STRAIGHT_STEPS: [Place; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(super) fn name((row, column): Place) -> String {
    format!("R{row}C{column}")
}

pub(super) fn of((row, column): Position) -> Place {
    (row as isize + 1, column as isize + 1)
}

fn parse(value: &Value) -> Result<Place, String> {
    let place = || {
        let (row, column) = value.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
    };
    place().ok_or_else(|| expected("a cell such as R1C1", value))
}

fn on_board((row, column): Place, side: usize) -> Option<Position> {
    let index = |line: isize| usize::try_from(line - 1).ok().filter(|&index| index < side);
    index(row).zip(index(column))
}

pub(super) fn cell(value: &Value, side: usize) -> Result<Position, String> {
    let place = parse(value)?;
    on_board(place, side).ok_or_else(|| format!("{} is off a {side}x{side} board", name(place)))
}

pub(super) fn cells(value: &Value, side: usize) -> Result<Vec<Position>, String> {
    list(value)?.iter().map(|item| cell(item, side)).collect()
}

/// The cells that a clue outside the board looks along, by the one of `steps` that leads onto it.
pub(super) fn seen_from(clue: &Value, steps: &[Place], side: usize) -> Result<Vec<Position>, String> {
    let clue = parse(clue)?;
    let mut lines = steps.iter().map(|&step| ray(clue, step, side));
    (lines.find(|cells| !cells.is_empty() && on_board(clue, side).is_none()))
        .ok_or_else(|| format!("a clue at {} does not look onto the board from just outside it", name(clue)))
}

/// Where a clue stands that looks along `cells` by this step, if one can.
pub(super) fn clue_for(cells: &[Position], step: Place, side: usize) -> Option<Place> {
    let first = of(*cells.first()?);
    let clue = (first.0 - step.0, first.1 - step.1);
    (on_board(clue, side).is_none() && ray(clue, step, side) == cells).then_some(clue)
}

fn ray(from: Place, step: Place, side: usize) -> Vec<Position> {
    (1..).map_while(|count| on_board((from.0 + count * step.0, from.1 + count * step.1), side)).collect()
}
