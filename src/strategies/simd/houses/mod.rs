//! The kernel for any houses on a 9x9 board: diagonals, windows, jigsaw regions, or none but rows and columns.
//!
//! Each digit has the set of cells that are its *places*. Laying the nine sets over each other shows every naked
//! single at once. Laying one set over the houses, eight to a vector, shows where that digit is short of places.

mod cells;
mod infer;
mod tables;

use fearless_simd::{prelude::*, u8x16};

use super::stack::{Kernel, Verdict};
use crate::infer::bits::ones;
use crate::search::resumable::Work;
use crate::{Board, Cell, Digit, DigitSet};
use cells::{ALL_CELLS, BITS, Cells, ONLY, bit_of, bits, index_of, load, number, overlaps};
pub(super) use tables::Houses;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    places: [Cells; 9],
    /// The cells whose digit has yet to leave their peers.
    open: Cells,
    /// By its bit, the digit of each cell that is not open.
    digits: [Digit; BITS],
    /// For each digit, a bit for each house that has it in a cell that is not open.
    served: [u64; 9],
    /// For each digit, a bit for each house whose last two places have been used for locking.
    locked: [u64; 9],
    /// A bit for each digit that has lost a place since its last search for hidden singles.
    due_for_singles: u64,
    /// A bit for each digit that has had such a search since it was last locked.
    due_for_locking: u64,
}

impl Grid {
    /// A bit for each candidate of the cell with this bit.
    #[inline(always)]
    fn digits_at(&self, bit: usize) -> u64 {
        let (lane, shift) = (bit / 32 % 4, bit % 32);
        self.places.iter().rfold(0, |digits, places| 2 * digits + (places[lane] >> shift & 1)).into()
    }
}

impl Houses {
    /// A cell with the fewest candidates, and among those the one with the most open peers.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, grid: &Grid) -> Verdict {
        let open = load(simd, &grid.open);
        if number(open) == 0 {
            return Verdict::SOLVED;
        }
        let mut fewest = number(open);
        for more in overlaps::<S, 9>(simd, &grid.places) {
            if number(open & !more) != 0 {
                fewest = number(open & !more);
                break;
            }
        }
        let mut best = 0;
        for bit in bits(fewest) {
            let open_peers = number(load(simd, &self.peers[bit]) & open).count_ones() as usize;
            best = best.max(open_peers << u8::BITS | bit);
        }
        Verdict(index_of(best % (1 << u8::BITS)) as u16)
    }
}

/// The cells that have this value.
#[inline(always)]
fn holding<S: Simd>(simd: S, values: &[u8; 81], value: u8) -> Cells {
    let mut found = u128::from(values[80] == value) << 80;
    for start in [0, 16, 32, 48, 64] {
        found |= u128::from(u8x16::from_slice(simd, &values[start..start + 16]).simd_eq(value).to_bitmask()) << start;
    }
    cells::from_row_order(found)
}

impl Kernel for Houses {
    type Grid = Grid;
    const EMPTY: Grid = Grid {
        places: [[0; 4]; 9],
        open: ALL_CELLS,
        digits: [Digit::MIN; BITS],
        served: [0; 9],
        locked: [0; 9],
        due_for_singles: 0x1ff,
        due_for_locking: 0,
    };

    #[inline(always)]
    fn guess_work(&self) -> Work {
        450
    }

    #[inline(always)]
    fn candidates(&self, grid: &Grid, cell: Cell) -> DigitSet {
        DigitSet::from_bits(grid.digits_at(bit_of(cell.index())))
    }

    #[inline(always)]
    fn toggle(&self, grid: &mut Grid, cell: Cell, digits: DigitSet) {
        let cell = ONLY[bit_of(cell.index())];
        for digit in ones(digits.bits()) {
            grid.places[digit] = std::array::from_fn(|lane| grid.places[digit][lane] ^ cell[lane]);
        }
        grid.due_for_singles |= digits.bits();
    }

    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, grid: &mut Grid) -> Verdict {
        simd.vectorize(
            #[inline(always)]
            || if self.to_fixed_point(simd, grid).is_ok() { self.choose(simd, grid) } else { Verdict::DEAD },
        )
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, board: &Board, grid: &mut Grid) -> Verdict {
        let Some(values) = board.values().and_then(<[u8]>::first_chunk) else {
            self.load(board, grid);
            return self.propagate(simd, grid);
        };
        *grid = Self::EMPTY;
        let blanks = load(simd, &holding(simd, values, 0));
        for (value, places) in (1..).zip(&mut grid.places) {
            *places = (blanks | load(simd, &holding(simd, values, value))).to_array();
        }
        for bit in bits(number(load(simd, &ALL_CELLS) & !blanks)) {
            self.close(simd, grid, bit, usize::from(values[index_of(bit)] - 1));
        }
        self.propagate(simd, grid)
    }

    #[inline(always)]
    fn store<S: Simd>(&self, _: S, _: &Board, grid: &Grid, digits: &mut [Digit]) {
        for first in [0, 27, 54] {
            digits[first..][..27].copy_from_slice(&grid.digits[bit_of(first)..][..27]);
        }
    }
}
