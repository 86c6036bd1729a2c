//! Sinkhorn scaling: sharing each cell out among its candidates, so that every house comes to hold one of each digit.
//!
//! Scaling the houses and the cells in turn gets there if anything does. Only the four basic operations of floating
//! point are used, which round alike on every platform.

use std::ops::Range;

use crate::{Digit, DigitSet, House};

pub(crate) struct Sinkhorn {
    /// Each candidate's digit and share, cell after cell.
    pub each: Vec<(Digit, f32)>,
    of_cell: Vec<Range<usize>>,
}

impl Sinkhorn {
    /// A share of one for each candidate of each cell.
    pub fn new(candidates: impl Iterator<Item = DigitSet>) -> Self {
        let mut each = Vec::new();
        let add = |digits: DigitSet| {
            let start = each.len();
            each.extend(digits.iter().map(|digit| (digit, 1.0)));
            start..each.len()
        };
        Self { of_cell: candidates.map(add).collect(), each }
    }

    pub fn of_cell(&self, cell: usize) -> &[(Digit, f32)] {
        &self.each[self.of_cell[cell].clone()]
    }

    /// Makes each digit's shares in a house add up to one, and gives what they added up to, with `least` on top.
    pub fn scale_house(&mut self, house: House<'_>, least: f32) -> [f32; 64] {
        let mut sums = [least; 64];
        for cell in house.cells() {
            self.of_cell(cell.index()).iter().for_each(|(digit, share)| sums[digit.index()] += share);
        }
        for cell in house.cells() {
            let shares = &mut self.each[self.of_cell[cell.index()].clone()];
            shares.iter_mut().for_each(|(digit, share)| *share /= sums[digit.index()]);
        }
        sums
    }

    /// Makes each cell's shares add up to one, with none below `least`, and gives how far off the worst cell was.
    pub fn scale_cells(&mut self, least: f32) -> f32 {
        let mut worst = 0_f32;
        for range in self.of_cell.iter().filter(|range| !range.is_empty()) {
            let shares = &mut self.each[range.clone()];
            let sum: f32 = shares.iter().map(|(_, share)| share).sum();
            shares.iter_mut().for_each(|(_, share)| *share = (*share / sum).max(least));
            worst = worst.max((sum - 1.0).abs());
        }
        worst
    }
}
