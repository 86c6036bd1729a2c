//! What to decide next: a cell that has caused trouble, has few candidates, and is in propagators that are nearly settled.

use fearless_simd::{prelude::*, u16x16};

use super::grids::{Grids, MOST_CELLS};
use crate::infer::propagators::{Domains, Lanes as _, Network, Propagator, look_up};

/// Each dead end counts for this much more than the one before, which is the same as if the earlier ones faded.
const GROWTH: f32 = 1.0002;
/// Scores are scaled down long before they could overflow.
const LARGEST_BUMP: f32 = 1e12;

/// By a propagator's open cells: 1,000 over their square, as far as a byte holds it.
const WEIGHTS: [u8; 16] = [0, 255, 250, 111, 62, 40, 28, 20, 16, 12, 10, 8, 7, 6, 5, 4];
/// By a cell's candidates: one over their number, or nothing if it is not open.
const SHARES: [f32; 17] = {
    let (mut shares, mut count) = ([0.0; 17], 2);
    while count < shares.len() {
        shares[count] = 1.0 / count as f32;
        count += 1;
    }
    shares
};

#[derive(Clone, Debug, Default)]
pub(super) struct Brancher {
    /// How much trouble each cell has caused.
    scores: Vec<f32>,
    /// What the next dead end adds.
    bump: f32,
}

impl Brancher {
    /// Until there are dead ends, a cell scores by its propagators, and most by the short ones.
    pub fn reset(&mut self, network: &Network) {
        self.scores.clear();
        self.scores.resize(network.allowed.len(), 1.0);
        for cells in network.propagators.iter().map(Propagator::cells) {
            cells.iter().for_each(|&cell| self.scores[usize::from(cell)] += 4.0 / cells.len().max(4) as f32);
        }
        self.bump = 1.0;
    }

    /// Shares a dead end between the cells of the propagator that failed.
    pub fn bump(&mut self, culprits: &[u16]) {
        culprits.iter().for_each(|&cell| self.scores[usize::from(cell)] += self.bump / culprits.len() as f32);
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(1.0 / LARGEST_BUMP));
            self.bump = 1.0;
        }
    }

    /// The open cell of one lane that is worth most, if any is open.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, grid: &[u16], degrees: &WeightedDegrees<S>, lane: usize) -> Option<usize> {
        let (mut best, mut most) = (None, 0.0);
        for (cell, ((&digits, &score), degree)) in grid.iter().zip(&self.scores).zip(&degrees.0).enumerate() {
            let worth = score * f32::from(degree[lane]) * SHARES[digits.count_ones() as usize];
            if worth > most {
                (best, most) = (Some(cell), worth);
            }
        }
        best
    }
}

/// Each cell's weighted degree in each lane: its propagators, of which those with few open cells weigh most.
pub(super) struct WeightedDegrees<S: Simd>([u16x16<S>; MOST_CELLS]);

impl<S: Simd> WeightedDegrees<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([SimdBase::splat(simd, 0); MOST_CELLS])
    }

    #[inline(always)]
    pub fn measure(&mut self, grids: &Grids<S>, network: &Network) {
        self.0[..network.allowed.len()].fill(grids.splat(1));
        for cells in network.propagators.iter().map(Propagator::cells).filter(|cells| cells.len() > 1) {
            let mut open = grids.splat(cells.len() as u64);
            for &cell in cells {
                // All ones is -1.
                open += grids.get(cell).without_lowest().if_zero();
            }
            let degree = look_up(WEIGHTS, open.min(15));
            for &cell in cells {
                let total = &mut self.0[usize::from(cell) % MOST_CELLS];
                *total = total.saturating_add(degree);
            }
        }
    }
}
