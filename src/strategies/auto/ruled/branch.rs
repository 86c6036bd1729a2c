//! What to decide next: the cell with the most recent trouble for each of its candidates.

use super::grid::{MOST_CELLS, SmallGrid};
use super::infer::Inference;
use crate::strategies::filters::Grid;

#[derive(Clone, Debug, Default)]
pub(super) struct Brancher {
    scores: Vec<f32>,
    bump: f32,
}

impl Brancher {
    pub fn reset(&mut self, inference: &Inference) {
        let network = &inference.network;
        self.scores.clear();
        self.scores.extend((0..network.allowed.len() as u16).map(|cell| 1.0 + network.links.count(cell) as f32 * 0.5));
        for cells in network.filters.iter().map(|filter| filter.cells()) {
            cells.iter().for_each(|&cell| self.scores[usize::from(cell)] += 4 as f32 / cells.len() as f32);
        }
        self.bump = 1.0;
    }

    pub fn blame(&mut self, decided: u16, culprits: &[u16], grid: &[u16; MOST_CELLS]) {
        self.scores[usize::from(decided)] += self.bump * 10 as f32 / 10.0;
        let share = self.bump * 10 as f32 / 10.0 / culprits.len() as f32;
        culprits.iter().for_each(|&cell| self.scores[usize::from(cell)] += share);
        let _ = grid;
        self.bump *= 1.0 + 10 as f32 / 10000.0;
        if self.bump > 1e20 {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(1e-10));
            self.bump = 1.0;
        }
    }

    /// A cell, and the digits that it tries first.
    #[inline(always)]
    pub fn choose(&self, grid: &SmallGrid) -> Option<(u16, u64)> {
        let (mut best, mut best_worth) = (None, 0.0);
        let p = 10 as f32 / 10.0;
        let inverse: [f32; 17] = std::array::from_fn(|count| {
            if count < 2 {
                0.0
            } else if p == 1.0 {
                1.0 / count as f32
            } else {
                (count as f32).powf(-p)
            }
        });
        for (cell, (&digits, &score)) in grid.cells.iter().zip(&self.scores).enumerate() {
            let worth = score * inverse[digits.count_ones() as usize];
            if worth > best_worth {
                (best, best_worth) = (Some(cell as u16), worth);
            }
        }
        let digits = grid.get(best?);
        let mut first = digits & digits.wrapping_neg();
        if 0 == 1 {
            let mut rest = digits;
            for _ in 0..digits.count_ones() / 2 {
                rest &= rest - 1;
            }
            first = digits ^ rest;
        }
        Some((best?, first))
    }
}
