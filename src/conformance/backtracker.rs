//! The simplest solver there is. It shares no code with any strategy, and is slow enough to pick out easy boards.

use crate::{Board, Cell, Digit, DigitSet, Solution};

const MAX_STEPS: usize = 8000;
const MAX_SOLUTIONS: usize = 600;

/// Every solution, or `None` if the board is too much work to be a fair test of a slow strategy.
pub(super) fn solutions(board: &Board) -> Option<Vec<Solution>> {
    let cells = board.layout().cells();
    let blanks: Vec<Cell> = cells.iter().copied().filter(|&cell| board.given(cell).is_none()).collect();
    let values = cells.iter().map(|&cell| board.given(cell).map_or(0, Digit::get)).collect();
    let mut backtracker = Backtracker { board, values, steps: 0, found: Vec::new() };
    backtracker.fill(&blanks)?;
    Some(backtracker.found)
}

struct Backtracker<'a> {
    board: &'a Board,
    values: Vec<u8>,
    steps: usize,
    found: Vec<Solution>,
}

impl Backtracker<'_> {
    fn fill(&mut self, blanks: &[Cell]) -> Option<()> {
        let layout = self.board.layout();
        self.steps += 1;
        if self.steps > MAX_STEPS || self.found.len() > MAX_SOLUTIONS {
            return None;
        }
        let Some((&cell, rest)) = blanks.split_first() else {
            self.found.push(
                Solution::from_values(layout, &self.values)
                    .expect("no digit was written that a house or a rule forbids"),
            );
            return Some(());
        };
        let peers = layout.houses_of(cell).flat_map(|house| house.cells());
        let seen: DigitSet = peers.filter_map(|peer| Digit::new(self.values[peer.index()])).collect();
        let digit_at = |other: Cell| Digit::new(self.values[other.index()]);
        for digit in layout.allowed_by_rules(cell, self.board.candidates(cell) - seen, digit_at) {
            self.values[cell.index()] = digit.get();
            self.fill(rest)?;
        }
        self.values[cell.index()] = 0;
        Some(())
    }
}
