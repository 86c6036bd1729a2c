//! What to decide next: a cell that has caused trouble, has few candidates, and is in filters that are nearly settled.

use super::sheaf::MOST_CELLS;
use crate::strategies::filters::{Filter, Network};

/// Each dead end counts for this much more than the one before, which is the same as if the earlier ones faded.
const GROWTH: f32 = 1.0002;
/// Scores are scaled down long before they could overflow.
const LARGEST_BUMP: f32 = 1e12;

#[derive(Clone, Debug, Default)]
pub(super) struct Brancher {
    /// How much trouble each cell has caused.
    scores: Vec<f32>,
    /// What the next dead end adds.
    bump: f32,
}

impl Brancher {
    /// Until there are dead ends, a cell scores by its filters, and most by the short ones.
    pub fn reset(&mut self, network: &Network) {
        self.scores.clear();
        self.scores.resize(network.allowed.len(), 1.0);
        for cells in network.filters.iter().map(Filter::cells) {
            cells.iter().for_each(|&cell| self.scores[usize::from(cell)] += 4.0 / cells.len().max(4) as f32);
        }
        self.bump = 1.0;
    }

    /// Shares a dead end between the cell that was decided last and the cells of the filter that failed.
    pub fn blame(&mut self, decided: u16, culprits: &[u16]) {
        self.scores[usize::from(decided)] += self.bump;
        culprits.iter().for_each(|&cell| self.scores[usize::from(cell)] += self.bump / culprits.len() as f32);
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(1.0 / LARGEST_BUMP));
            self.bump = 1.0;
        }
    }

    /// The open cell that is worth most, if any is open.
    #[inline(always)]
    pub fn choose(&self, grid: &[u16], network: &Network) -> Option<usize> {
        let (mut is_open, mut pull) = ([0_u8; MOST_CELLS], [0.0_f32; MOST_CELLS]);
        is_open.iter_mut().zip(grid).for_each(|(is_open, digits)| *is_open = u8::from(digits & (digits - 1) != 0));
        for cells in network.filters.iter().map(Filter::cells).filter(|cells| cells.len() > 1) {
            let open: f32 =
                cells.iter().map(|&cell| u16::from(is_open[usize::from(cell) % MOST_CELLS])).sum::<u16>().into();
            let tightness = 1.0 / (open * open).max(1.0);
            cells.iter().for_each(|&cell| pull[usize::from(cell) % MOST_CELLS] += tightness);
        }
        let (mut best, mut most) = (None, 0.0);
        for (cell, (&digits, &score)) in grid.iter().zip(&self.scores).enumerate() {
            let worth = score * pull[cell] * f32::from(is_open[cell]) / digits.count_ones() as f32;
            if worth > most {
                (best, most) = (Some(cell), worth);
            }
        }
        best
    }
}
