//! A puzzle in the making, and the questions that adding and removing its clues raise.

use super::GenerateError;
use super::counter::SolutionCounter;
use crate::Rng;
use crate::{Board, Cell, Digit, DigitSet, Layout};

/// Clues that never clash in a house. They may break a rule, and then have no solution.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Draft {
    layout: Layout,
    /// Each cell's value, 0 for a blank.
    values: Vec<u8>,
    /// The digits given in each house.
    used: Vec<DigitSet>,
    clues: usize,
}

impl Draft {
    pub fn new(layout: &Layout, values: Vec<u8>) -> Self {
        let given = |cell: &Cell| Digit::new(values[cell.index()]);
        let used = layout.houses().map(|house| house.cells().iter().filter_map(given).collect()).collect();
        Self { layout: layout.clone(), used, clues: layout.cells().iter().filter_map(given).count(), values }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn clues(&self) -> usize {
        self.clues
    }

    pub fn given(&self, cell: usize) -> Option<Digit> {
        Digit::new(self.values[cell])
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn sum_of(&self, cells: &[usize]) -> u32 {
        cells.iter().map(|&cell| u32::from(self.values[cell])).sum()
    }

    /// The board, unless the clues break a rule.
    pub fn checked_board(&self) -> Option<Board> {
        Board::from_values(&self.layout, &self.values).ok()
    }

    /// The board of a draft that is known to break no rule.
    pub fn board(&self) -> Board {
        self.checked_board().expect("a draft's clues never clash")
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count(&self, limit: u64, counter: &mut SolutionCounter) -> Result<u64, GenerateError> {
        self.checked_board().map_or(Ok(0), |board| counter.count(&board, limit))
    }

    pub fn into_values(self) -> Vec<u8> {
        self.values
    }

    /// The digits that a blank cell can take without a clash in a house.
    pub fn legal(&self, cell: usize) -> DigitSet {
        let houses = self.layout.house_indices(self.layout.cells()[cell]).iter();
        houses.fold(self.layout.digits(), |legal, &house| legal - self.used[usize::from(house)])
    }

    /// Writes a legal digit in a blank cell.
    pub fn give(&mut self, cell: usize, digit: Digit) {
        self.values[cell] = digit.get();
        self.clues += 1;
        for &house in self.layout.house_indices(self.layout.cells()[cell]) {
            self.used[usize::from(house)].insert(digit);
        }
    }

    /// Blanks a cell, and returns the clue that it had.
    pub fn take(&mut self, cell: usize) -> Option<Digit> {
        let digit = self.given(cell)?;
        self.values[cell] = 0;
        self.clues -= 1;
        for &house in self.layout.house_indices(self.layout.cells()[cell]) {
            self.used[usize::from(house)].remove(digit);
        }
        Some(digit)
    }

    /// Gives a blank cell a random digit of those that keep the draft solvable, which it must be now.
    pub fn give_any(&mut self, cell: usize, counter: &mut SolutionCounter, rng: &mut Rng) -> Result<(), GenerateError> {
        let mut untried = self.legal(cell);
        while let Some(digit) = pick(untried, rng) {
            untried.remove(digit);
            self.give(cell, digit);
            if untried.is_empty() || self.count(1, counter)? > 0 {
                break;
            }
            self.take(cell);
        }
        Ok(())
    }

    /// Whether the clues force the blank `cell` to hold `digit`, which it does in some solution.
    ///
    /// One search with that digit forbidden there is far cheaper than counting to two.
    pub fn forces(&self, cell: usize, digit: Digit, counter: &mut SolutionCounter) -> Result<bool, GenerateError> {
        let others = self.legal(cell) - digit.into();
        if others.is_empty() || self.is_hidden_single(cell, digit) {
            return Ok(true);
        }
        // A last digit would be a given, and must not break a rule.
        let others = self.layout.allowed_by_rules(self.layout.cells()[cell], others, |other| self.given(other.index()));
        let board = || Board::with_one_cell_marked(&self.layout, &self.values, cell, others);
        Ok(others.is_empty() || !counter.is_solvable(&board())?)
    }

    fn is_hidden_single(&self, cell: usize, digit: Digit) -> bool {
        let is_rival = |other: usize| other != cell && self.values[other] == 0 && self.legal(other).contains(digit);
        let mut houses = self.layout.houses_of(self.layout.cells()[cell]);
        houses.any(|house| !house.cells().iter().any(|other| is_rival(other.index())))
    }
}

/// A random one of the digits.
pub(super) fn pick(digits: DigitSet, rng: &mut Rng) -> Option<Digit> {
    if digits.is_empty() { None } else { digits.iter().nth(rng.below(digits.len())) }
}
