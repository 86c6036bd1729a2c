//! The kernel for 9x9 boards.

mod branch;
mod lanes;
mod round;
mod transfer;

use fearless_simd::{prelude::*, u16x16};

use super::stack::{Frame, Kernel, Verdict};
use crate::{Board, Cell, Digit, DigitSet};
use lanes::nine;
pub(super) use round::only_if_single;

/// Nine vectors, one for each position within a box. Lane `4 * band + stack` holds a box.
type Grid = [[u16; 16]; 9];

#[derive(Clone, Copy, Debug)]
pub(super) struct Classic;

impl Kernel for Classic {
    type Grid = Grid;
    const EMPTY: Grid = [[0; 16]; 9];

    #[inline(always)]
    fn candidates(&self, grid: &Grid, cell: Cell) -> DigitSet {
        let (vector, lane) = locate(cell);
        DigitSet::from_bits(grid[vector][lane].into())
    }

    #[inline(always)]
    fn toggle(&self, grid: &mut Grid, cell: Cell, digits: DigitSet) {
        let (vector, lane) = locate(cell);
        grid[vector][lane] ^= digits.bits() as u16;
    }

    #[inline(always)]
    fn settle<S: Simd>(&self, simd: S, grid: &mut Grid) -> Verdict {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut cells = load(simd, grid);
                let dead = round::to_fixed_point(&mut cells);
                *grid = nine!(n => cells[n].to_array());
                if dead != 0 { Verdict::DEAD } else { branch::verdict(branch::keys(&cells)) }
            },
        )
    }

    #[inline(always)]
    fn start<S: Simd>(&self, simd: S, board: &Board, grid: &mut Grid) -> Verdict {
        let Some(values) = board.values().and_then(<[u8]>::first_chunk) else {
            self.load(board, grid);
            return self.settle(simd, grid);
        };
        let mut cells = transfer::from_values(simd, values);
        if round::to_fixed_point(&mut cells) != 0 {
            return Verdict::DEAD;
        }
        *grid = nine!(n => cells[n].to_array());
        // Most puzzles that people have end here, with no need to rank their cells.
        if branch::is_solved(&cells) { Verdict::SOLVED } else { branch::verdict(branch::keys(&cells)) }
    }

    #[inline(always)]
    fn split<S: Simd>(&self, simd: S, _: &Board, parent: &mut Frame<Grid>, child: &mut Frame<Grid>) {
        let (cells, cell) = (load(simd, &parent.grid), parent.verdict.0);
        if const { S::u16s::LEN < 32 } {
            let rest = branch::keep(cells, cell, u16x16::splat(simd, u16::MAX));
            (parent.grid, parent.verdict) = (nine!(n => rest[n].to_array()), Verdict::UNSETTLED);
            let lowest = branch::keep(cells, cell, u16x16::splat(simd, 0));
            (child.grid, child.verdict) = (nine!(n => lowest[n].to_array()), Verdict::UNSETTLED);
            return;
        }
        // A 512-bit vector has room for both halves of the split, so the second one is settled for free.
        let second_half = u16x16::splat(simd, 0).combine(u16x16::splat(simd, u16::MAX));
        let mut pair = branch::keep(nine!(n => cells[n].combine(cells[n])), cell, second_half);
        let dead = round::to_fixed_point(&mut pair);
        (child.grid, parent.grid) =
            (nine!(n => pair[n].split().0.to_array()), nine!(n => pair[n].split().1.to_array()));
        let (child_keys, parent_keys) = branch::keys(&pair).split();
        child.verdict = if dead & 0xffff != 0 { Verdict::DEAD } else { branch::verdict(child_keys) };
        parent.verdict = if dead >> 16 != 0 { Verdict::DEAD } else { branch::verdict(parent_keys) };
    }

    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, _: &Board, grid: &Grid, digits: &mut [Digit]) {
        transfer::to_digits(simd, load(simd, grid), digits);
    }
}

/// The vector and the lane that hold a cell.
#[inline(always)]
fn locate(cell: Cell) -> (usize, usize) {
    (cell.row() % 3 * 3 + cell.column() % 3, cell.row() / 3 * 4 + cell.column() / 3)
}

#[inline(always)]
fn load<S: Simd>(simd: S, grid: &Grid) -> [u16x16<S>; 9] {
    nine!(n => u16x16::load_array_ref(simd, &grid[n]))
}
