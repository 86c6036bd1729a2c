//! How SudokuMaker numbers cells, edges, corners and the places outside the grid.

use serde_json::Value;

use crate::format::fpuzzles::object::{expected, list, number};

pub(super) type Position = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Places {
    pub side: usize,
}

impl Places {
    /// The row and column of a place that is counted in row order on a grid of this size.
    fn at(value: &Value, what: &str, (height, width): Position) -> Result<Position, String> {
        let index = number(value).ok().flatten().map(|index| index as usize).filter(|&index| index < height * width);
        index.map(|index| (index / width, index % width)).ok_or_else(|| expected(what, value))
    }

    fn on_board(self, (row, column): Position) -> Option<Position> {
        (row < self.side && column < self.side).then_some((row, column))
    }

    pub fn cells(self, value: &Value) -> Result<Vec<Position>, String> {
        list(value)?.iter().map(|cell| Self::at(cell, "a cell", (self.side, self.side))).collect()
    }

    /// Each row of cells has a row of left edges, and then one of lower edges.
    pub fn edge(self, value: &Value) -> Result<[Position; 2], String> {
        let (line, column) = Self::at(value, "an edge", (2 * self.side, self.side))?;
        let row = line / 2;
        let cells = if line % 2 == 0 {
            [(row, column.wrapping_sub(1)), (row, column)]
        } else {
            [(row, column), (row + 1, column)]
        };
        cells
            .iter()
            .all(|&cell| self.on_board(cell).is_some())
            .then_some(cells)
            .ok_or_else(|| expected("an edge between two cells", value))
    }

    pub fn round_corner(self, value: &Value) -> Result<Vec<Position>, String> {
        let (row, column) = Self::at(value, "a corner", (self.side + 1, self.side + 1))?;
        let cells =
            [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| (row.wrapping_sub(up), column.wrapping_sub(left)));
        Ok(cells.into_iter().filter_map(|cell| self.on_board(cell)).collect())
    }

    /// The cells that a clue outside the grid sees, by whichever of these steps leads in.
    pub fn seen_from(self, value: &Value, steps: &[(isize, isize)]) -> Result<Vec<Position>, String> {
        let (row, column) = Self::at(value, "a place outside the grid", (self.side + 2, self.side + 2))?;
        let clue = (row.wrapping_sub(1), column.wrapping_sub(1));
        let line = |&(down, right): &(isize, isize)| {
            let next = |&(row, column): &Position| {
                self.on_board((row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
            };
            Vec::from_iter(std::iter::successors(next(&clue), next))
        };
        let found = steps.iter().map(line).find(|line| !line.is_empty()).filter(|_| self.on_board(clue).is_none());
        found.ok_or_else(|| expected("a place from which a clue looks into the grid", value))
    }
}
