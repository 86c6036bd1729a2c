//! Marginals: how likely each choice is to be part of a solution, roughly.
//!
//! The chances of a cell's digits add up to one, and so do those of a digit's places in a house. Starting from equal
//! chances, scaling each of those groups in turn soon makes them all add up.

use super::boxed;
use super::choice::Choice;
use crate::infer::sinkhorn::Sinkhorn;
use crate::{DigitSet, Halt, Layout, Search};

/// More rounds than this cost time and save no moves.
const ROUNDS: usize = 10;
/// It ends sooner if no group's sum is further from one than this, as on a nearly empty board.
const TOLERANCE: f32 = 0.02;
/// Keeps a near certainty from being sharpened without bound.
const MOST_SHARPENED: f32 = 0.8;
/// Keeps the sums above zero on a board whose groups cannot all add up.
const LEAST_CHANCE: f32 = 1e-6;

/// A factor of two, in the unit of [`log2`].
pub(super) const DOUBLE: i32 = 256;

/// The logarithm to base two in units of 1/256, roughly: a float's own bits are within a tenth of it.
#[inline(always)]
pub(super) fn log2(value: f32) -> i32 {
    (value.to_bits() as i32 - 1_f32.to_bits() as i32) >> 15
}

#[derive(Clone, Debug)]
pub(super) struct Marginals {
    /// The [`log2`] of each choice's chance.
    logs: Box<[i16; Choice::COUNT]>,
}

impl Default for Marginals {
    fn default() -> Self {
        Self { logs: boxed(0) }
    }
}

impl Marginals {
    /// The [`log2`] of a choice's chance.
    #[inline(always)]
    pub fn of(&self, choice: Choice) -> i32 {
        self.logs[choice.index()].into()
    }

    pub fn estimate(&mut self, layout: &Layout, candidates: &[DigitSet], search: &mut Search<'_>) -> Result<(), Halt> {
        let open = candidates.iter().map(|&digits| if digits.single().is_some() { DigitSet::EMPTY } else { digits });
        let mut chances = Sinkhorn::new(open);
        // What each chance has been divided by to sharpen it.
        let mut blunts = vec![1.0; chances.each.len()];
        for round in 0..ROUNDS {
            search.poll()?;
            layout.houses().for_each(|house| _ = chances.scale_house(house, 0.0));
            if chances.scale_cells(LEAST_CHANCE) < TOLERANCE {
                break;
            }
            // A likely choice makes its peers' peers likely too, which scaling alone misses.
            if round % 2 == 1 && round + 1 < ROUNDS {
                for ((_, chance), before) in chances.each.iter_mut().zip(&mut blunts) {
                    let blunt = 1.0 - chance.min(MOST_SHARPENED);
                    *chance *= std::mem::replace(before, blunt) / blunt;
                }
            }
        }
        for cell in layout.cells() {
            for &(digit, chance) in chances.of_cell(cell.index()) {
                self.logs[Choice::new(cell.row(), cell.column(), digit.index()).index()] = log2(chance) as i16;
            }
        }
        Ok(())
    }
}
