//! The kernel for the classic 9x9 board.
//!
//! [`round`] and [`branch`] are written once, over vectors that have a set of digits for each box. Those come in a
//! [`wide`] form and a [`packed`] one, and the instruction set decides which is used.
//!
//! A round is a few hundred instructions, and so is a guess. Up to AVX2 the pace is set by their number, and by the vectors
//! that sixteen registers cannot hold. With AVX-512 it is the chain of dependent steps. Hence what the kernel does not do:
//!
//! | it does not | because that |
//! |---|---|
//! | reorder a round's steps, or take some in every other round | saves a few percent at best, and loses on boards with several solutions |
//! | take rows and columns side by side with AVX2, or look for an empty cell in every round | adds instructions, and is slower |
//! | keep the cells in memory, to spill fewer registers | gains 3% at best |
//! | count each candidate's peers to choose a guess | needs a count in every cell, to save under a tenth of the guesses |
//! | guess where a digit has two places in a box | saves at most 3% of the guesses |
//! | make two guesses at a time until the first dead end | pays only on boards with several solutions, and adds guesses elsewhere |
//! | pack a board into three 512-bit vectors until the first guess | halves the instructions, but leaves as long a chain |
//! | infer that a triad with three candidates holds all three | saves 2 to 15% of the guesses, for more work in every round |

mod ahead;
mod branch;
mod frames;
mod lanes;
mod packed;
mod round;
#[cfg(test)]
mod tests;
mod transfer;
mod wide;

use fearless_simd::{prelude::*, u16x16, u32x4};

use super::stack::{Frame, Kernel, Verdict};
use crate::search::resumable::Work;
use crate::{Board, Cell, Digit, DigitSet};
use ahead::Ahead;
use lanes::{Boxes, Stored, nine};
pub(super) use wide::only_if_single;

/// Nine vectors, one for each position within a box.
type Grid = [[u32; 8]; 9];

#[derive(Clone, Debug)]
pub(super) struct Classic {
    /// [`Stored::SLOTS`] of the form that the instruction set works in.
    slots: &'static [(usize, u32); 16],
    /// It is `None` where vectors have no room for it.
    ahead: Option<Ahead>,
}

/// Runs `$body` with `$form` as the vector that suits the instruction set `S`.
macro_rules! in_best_form {
    ($form:ident => $body:expr) => {
        if const { S::u16s::LEN < 16 } {
            type $form<S> = u32x4<S>;
            $body
        } else {
            type $form<S> = u16x16<S>;
            $body
        }
    };
}

impl Classic {
    /// The kernel for one instruction set. It must not be run on another.
    pub fn new<S: Simd>(_: S) -> Self {
        Self { slots: in_best_form!(V => &V::<S>::SLOTS), ahead: Ahead::suits::<S>().then_some(Ahead::NONE) }
    }

    pub fn announce(&mut self) -> Option<&mut [u8; 81]> {
        self.ahead.as_mut()?.announce()
    }

    /// The vector and the word that hold a cell, and its lowest bit there.
    #[inline(always)]
    fn locate(&self, cell: Cell) -> (usize, usize, u32) {
        let (word, shift) = self.slots[cell.row() / 3 * 4 + cell.column() / 3];
        (cell.row() % 3 * 3 + cell.column() % 3, word, shift)
    }
}

impl Kernel for Classic {
    type Grid = Grid;
    const EMPTY: Grid = [[0; 8]; 9];

    #[inline(always)]
    fn guess_work(&self) -> Work {
        250
    }

    #[inline(always)]
    fn candidates(&self, grid: &Grid, cell: Cell) -> DigitSet {
        let (vector, word, shift) = self.locate(cell);
        DigitSet::from_bits((grid[vector][word] >> shift & 0x1ff).into())
    }

    #[inline(always)]
    fn toggle(&self, grid: &mut Grid, cell: Cell, digits: DigitSet) {
        let (vector, word, shift) = self.locate(cell);
        grid[vector][word] ^= (digits.bits() as u32) << shift;
    }

    fn cell_index(&self, verdict: Verdict) -> usize {
        let (position, lane) = branch::named(verdict);
        (lane / 4 * 3 + position / 3) * 9 + lane % 4 * 3 + position % 3
    }

    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, grid: &mut Grid) -> Verdict {
        simd.vectorize(
            #[inline(always)]
            || in_best_form!(V => frames::propagate(simd, frames::load::<S, V<S>>(simd, grid), grid)),
        )
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, board: &Board, grid: &mut Grid) -> Verdict {
        let Some(values) = board.values().and_then(<[u8]>::first_chunk) else {
            self.load(board, grid);
            return self.propagate(simd, grid);
        };
        if const { Ahead::suits::<S>() }
            && let Some(ahead) = &mut self.ahead
            && let Some(verdict) = ahead.start(simd, values, grid)
        {
            return verdict;
        }
        let cells = transfer::from_values(simd, values);
        in_best_form!(V => frames::propagate(simd, nine!(n => V::<S>::from_wide(cells[n])), grid))
    }

    #[inline(always)]
    fn split<S: Simd>(&self, simd: S, _: &Board, parent: &mut Frame<Grid>, child: &mut Frame<Grid>) {
        if const { S::u16s::LEN > 16 } {
            frames::split_and_settle_both(simd, parent, child);
        } else {
            in_best_form!(V => frames::split_and_settle_child::<S, V<S>>(simd, parent, child));
        }
    }

    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, _: &Board, grid: &Grid, digits: &mut [Digit]) {
        let cells = in_best_form!(V => nine!(n => Boxes::widen(V::<S>::load(simd, &grid[n]))));
        transfer::to_digits(simd, cells, digits);
    }
}
