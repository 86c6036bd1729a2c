//! The kernel for any boxes on a board up to 16x16.
//!
//! A *segment* is the cells that a box shares with a row or a column. A digit that a box confines to one segment
//! leaves the rest of that line (pointing), and one that a line confines to a segment leaves the rest of that box
//! (claiming). Singles follow from those two.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::classic::only_if_single;
use super::stack::{Kernel, Verdict};
use crate::search::resumable::Work;
use crate::{Cell, DigitSet};

/// A vector for each position within a box, and a lane for each box, both in row order.
type Grid = [[u16; 16]; 16];

/// Known when compiling, so that the loops over the largest and commonest shape unroll.
const FOUR_BY_FOUR: Boxed = Boxed::new((4, 4));

#[derive(Clone, Debug)]
pub(super) struct Boxed {
    height: usize,
    width: usize,
    /// For each distance, the byte shuffle that gives each box the value of the one so far along its band.
    along_band: [[u8; 32]; 16],
    down_stack: [[u8; 32]; 16],
    /// The vector and the lane of each cell.
    slots: [(u8, u8); 256],
}

/// What each segment of a box may and must hold.
struct Segments<S: Simd> {
    may: [u16x16<S>; 16],
    must: [u16x16<S>; 16],
    /// The digits that the box and each of its lines have a place for.
    placeable: u16x16<S>,
}

impl Boxed {
    pub const fn new((height, width): (usize, usize)) -> Self {
        let side = height * width;
        let mut kernel =
            Self { height, width, along_band: [[0; 32]; 16], down_stack: [[0; 32]; 16], slots: [(0, 0); 256] };
        let mut index = 0;
        while index < 16 * 32 {
            let (by, byte) = (index / 32, index % 32);
            // A band has `height` boxes, and a stack has `width`.
            let (lane, band, stack) = (byte / 2, byte / 2 / height, byte / 2 % height);
            let along = if lane < side { band * height + (stack + by) % height } else { lane };
            let down = if lane < side { (band + by) % width * height + stack } else { lane };
            kernel.along_band[by][byte] = (2 * along + byte % 2) as u8;
            kernel.down_stack[by][byte] = (2 * down + byte % 2) as u8;
            if index < side * side {
                let (row, column) = (index / side, index % side);
                let (vector, lane) = (row % height * width + column % width, row / height * height + column / width);
                kernel.slots[index] = (vector as u8, lane as u8);
            }
            index += 1;
        }
        kernel
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, grid: &mut Grid) -> Verdict {
        let (height, width, side) = (self.height, self.width, self.height * self.width);
        let zero = u16x16::splat(simd, 0);
        // One bit for each digit, which is also one bit for each box.
        let all = u16::MAX >> (16 - side);
        loop {
            let (mut rows, mut columns) = ([(zero, zero); 16], [(zero, zero); 16]);
            for (i, row) in rows[..height].iter_mut().enumerate() {
                for (j, column) in columns[..width].iter_mut().enumerate() {
                    let cell = u16x16::load_array_ref(simd, &grid[i * width + j]);
                    let solved = only_if_single(cell);
                    (*row, *column) = ((row.0 | cell, row.1 | solved), (column.0 | cell, column.1 | solved));
                }
            }
            let rows = filter(simd, &rows[..height], &self.along_band);
            let columns = filter(simd, &columns[..width], &self.down_stack);
            let (mut changed, mut fewest) = (zero, !zero);
            for i in 0..height {
                for j in 0..width {
                    let old = u16x16::load_array_ref(simd, &grid[i * width + j]);
                    let needed = rows.must[i] & columns.must[j];
                    let cell = old & rows.may[i] & columns.may[j] & (needed | needed.simd_eq(0).select(!zero, zero));
                    (changed, fewest) = (changed | (cell ^ old), fewest.min(cell));
                    cell.store_array(&mut grid[i * width + j]);
                }
            }
            let dead = fewest.simd_eq(0) | (rows.placeable & columns.placeable).simd_ne(all);
            if dead.to_bitmask() as u16 & all != 0 {
                return Verdict::DEAD;
            }
            if changed.simd_eq(0).all_true() {
                return self.choose(simd, grid);
            }
        }
    }

    /// The cell with the fewest candidates, and among those the one whose box has the most open cells.
    #[inline(always)]
    fn choose<S: Simd>(&self, simd: S, grid: &Grid) -> Verdict {
        let (height, width, side) = (self.height, self.width, self.height * self.width);
        let (mut best, mut solved) = (u16x16::splat(simd, u16::MAX), u16x16::splat(simd, 0));
        for (vector, cells) in grid[..side].iter().enumerate() {
            // With fewer than two candidates this wraps round, and the key is out of the running.
            let surplus = u16x16::load_array_ref(simd, cells).count_ones() - 2;
            best = best.min(surplus << 10 | vector as u16);
            solved += surplus >> 15;
        }
        let keys = best | solved << 4;
        let key = keys.reduce_min();
        if key >= 0x8000 {
            return Verdict::SOLVED;
        }
        let (vector, lane) = (usize::from(key % 16), keys.simd_eq(key).to_bitmask().trailing_zeros() as usize);
        let (row, column) = (lane / height * height + vector / width, lane % height * width + vector % width);
        Verdict((row * side + column) as u16)
    }
}

/// Applies pointing and claiming to one direction's segments, given as the digits seen and the digits solved in each.
#[inline(always)]
fn filter<S: Simd>(simd: S, segments: &[(u16x16<S>, u16x16<S>)], rotations: &[[u8; 32]; 16]) -> Segments<S> {
    let (count, zero) = (segments.len(), u16x16::splat(simd, 0));
    let (mut places, mut solved) = ([zero; 16], [zero; 16]);
    for (n, segment) in segments.iter().enumerate() {
        (places[n], solved[n]) = *segment;
    }
    leave_siblings(&mut places[..count], &solved[..count]);

    let (mut claimed, mut may, mut placeable) = ([zero; 16], places, !zero);
    let (_, spread) = once_and_twice(&places[..count]);
    for n in 0..count {
        let (mut elsewhere, mut pointed_at) = (zero, zero);
        for rotation in &rotations[1..count] {
            let rotation = u8x32::load_array_ref(simd, rotation);
            elsewhere |= places[n].swizzle_dyn(rotation);
            pointed_at |= (places[n] & !spread).swizzle_dyn(rotation);
        }
        claimed[n] = places[n] & !elsewhere;
        may[n] &= !pointed_at;
        placeable &= places[n] | elsewhere;
    }
    leave_siblings(&mut may[..count], &claimed[..count]);

    let (in_box, spread) = once_and_twice(&may[..count]);
    let mut must = may;
    for must in &mut must[..count] {
        *must &= !spread;
    }
    Segments { may, must, placeable: placeable & in_box }
}

/// Takes the digits that one segment `holds` out of the `places` of all the others.
#[inline(always)]
fn leave_siblings<S: Simd>(places: &mut [u16x16<S>], holds: &[u16x16<S>]) {
    let (once, twice) = once_and_twice(holds);
    // `zip` would be inlined too late for the loop to unroll.
    for (n, places) in places.iter_mut().enumerate() {
        *places &= !(twice | once & !holds[n]);
    }
}

/// The digits in at least one of the sets, and those in at least two.
#[inline(always)]
fn once_and_twice<S: Simd>(sets: &[u16x16<S>]) -> (u16x16<S>, u16x16<S>) {
    let (mut once, mut twice) = (sets[0], u16x16::splat(sets[0].simd, 0));
    for &set in &sets[1..] {
        (once, twice) = (once | set, twice | once & set);
    }
    (once, twice)
}

impl Kernel for Boxed {
    type Grid = Grid;
    const EMPTY: Grid = [[0; 16]; 16];

    #[inline(always)]
    fn guess_work(&self) -> Work {
        (self.shape().0 * self.shape().1).pow(2) as Work * 5 / 2
    }

    #[inline(always)]
    fn candidates(&self, grid: &Grid, cell: Cell) -> DigitSet {
        let (vector, lane) = self.slots[cell.index()];
        DigitSet::from_bits(grid[usize::from(vector)][usize::from(lane)].into())
    }

    #[inline(always)]
    fn toggle(&self, grid: &mut Grid, cell: Cell, digits: DigitSet) {
        let (vector, lane) = self.slots[cell.index()];
        grid[usize::from(vector)][usize::from(lane)] ^= digits.bits() as u16;
    }

    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, grid: &mut Grid) -> Verdict {
        // `vectorize` makes it a function of its own, which is compiled once for all of its callers.
        simd.vectorize(
            #[inline(always)]
            || if self.shape() == (4, 4) { FOUR_BY_FOUR.propagate(simd, grid) } else { self.propagate(simd, grid) },
        )
    }
}
