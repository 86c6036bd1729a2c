//! Two puzzles in one vector. Until the first guess a board fills only half of 512 bits, so the next one rides along.

use fearless_simd::prelude::*;

use super::lanes::nine;
use super::{Classic, Grid, frames, transfer};
use crate::strategies::simd::stack::{Kernel, Verdict};

/// The board that the caller has said will come next.
#[derive(Clone, Debug)]
pub(super) struct Ahead {
    values: [u8; 81],
    stage: Stage,
    grid: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    None,
    Announced,
    Settled(Verdict),
}

impl Ahead {
    pub const NONE: Self = Self { values: [0; 81], stage: Stage::None, grid: Classic::EMPTY };

    /// Tests take this path wherever boards are stored in the wide form.
    pub const fn suits<S: Simd>() -> bool {
        S::u16s::LEN > 16 || S::u16s::LEN == 16 && cfg!(test)
    }

    /// Where to write the board after the coming one, unless that is settled already and has no vector to share.
    pub fn announce(&mut self) -> Option<&mut [u8; 81]> {
        (!matches!(self.stage, Stage::Settled(_))).then(|| {
            self.stage = Stage::Announced;
            &mut self.values
        })
    }

    /// Settles a board, if that was done with the last one or can be done with the next.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, values: &[u8; 81], grid: &mut Grid) -> Option<Verdict> {
        match std::mem::replace(&mut self.stage, Stage::None) {
            Stage::Settled(verdict) if self.values == *values => {
                *grid = self.grid;
                Some(verdict)
            }
            Stage::Announced => {
                let (own, next) = (transfer::from_values(simd, values), transfer::from_values(simd, &self.values));
                let [own, next] = frames::settle_both(nine!(n => own[n].combine(next[n])), [grid, &mut self.grid]);
                self.stage = Stage::Settled(next);
                Some(own)
            }
            _ => None,
        }
    }
}
