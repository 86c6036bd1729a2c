//! Settling and splitting the subproblems on the stack.

use std::hint::{black_box, select_unpredictable};
use std::mem::MaybeUninit;

use fearless_simd::{prelude::*, u16x16, u16x32};

use super::Grid;
use super::branch::{self, FIRST_CELLS};
use super::lanes::{BOARDS, Stored, nine, table};
use super::round::to_fixed_point;
use crate::strategies::simd::stack::{Frame, Verdict};

#[inline(always)]
pub(super) fn load<S: Simd, V: Stored<S>>(simd: S, grid: &Grid) -> [V; 9] {
    nine!(n => V::load(simd, &grid[n]))
}

#[inline(always)]
fn store<S: Simd, V: Stored<S>>(cells: [V; 9], grid: &mut Grid) {
    nine!(n => cells[n].store(&mut grid[n]));
}

/// The compiler aligns the stack for a vector that is a variable, but not for one that it spills. A spill that
/// straddles two cache lines is slow to read back, and where the stack happens to lie would decide how many do.
#[inline(always)]
fn align_stack<V>() {
    black_box(&mut MaybeUninit::<V>::uninit());
}

/// Takes the cells to a fixed point, and leaves them in `grid` unless they are dead.
#[inline(always)]
pub(super) fn propagate<S: Simd, V: Stored<S>>(simd: S, mut cells: [V; 9], grid: &mut Grid) -> Verdict {
    align_stack::<V>();
    let point = to_fixed_point(&mut cells);
    if point.dead != 0 {
        return Verdict::DEAD;
    }
    store(cells, grid);
    if point.open.differs(V::none(simd)) == 0 {
        return Verdict::SOLVED;
    }
    match branch::best(branch::pairs(&cells, &point)) {
        Some(verdict) => verdict,
        // This is rare, and `vectorize` keeps it out of line.
        None => simd.vectorize(
            #[inline(always)]
            || branch::fewest_candidates(&load::<S, V>(simd, grid)),
        ),
    }
}

/// The child goes straight from registers into its first round. The parent is changed by a whole vector, since reading
/// one back would have to wait for a write to a part of it.
#[inline(always)]
pub(super) fn split_and_settle_child<S: Simd, V: Stored<S>>(
    simd: S,
    parent: &mut Frame<Grid>,
    child: &mut Frame<Grid>,
) {
    let (position, lane) = branch::named(parent.verdict);
    let cells = V::load(simd, &parent.grid[position]);
    let cell = cells & V::load(simd, &const { one_box_each(V::SLOTS) }[lane]);
    let (others, is_named) = (cell.without_lowest(), &ONLY_THE_MIDDLE[8 - position..][..9]);
    let lowest = nine!(n => V::load(simd, &parent.grid[n]) ^ (others & V::load(simd, &is_named[n])));
    (cells ^ cell ^ others).store(&mut parent.grid[position]);
    (parent.verdict, child.verdict) = (Verdict::UNSETTLED, propagate(simd, lowest, &mut child.grid));
}

/// Any nine of these in a row are masks that pick one position.
const ONLY_THE_MIDDLE: [[u32; 8]; 17] = table!(n in 17, [0; 8] => [if n == 8 { u32::MAX } else { 0 }; 8]);

/// For each box, the vector that has every digit there and nothing elsewhere.
const fn one_box_each(slots: [(usize, u32); 16]) -> [[u32; 8]; 16] {
    let (mut vectors, mut lane) = ([[0; 8]; 16], 0);
    while lane < 16 {
        vectors[lane][slots[lane].0] = 0x1ff << slots[lane].1;
        lane += 1;
    }
    vectors
}

/// A 512-bit vector has room for both halves of a split, so the second one is settled for free.
#[inline(always)]
pub(super) fn split_and_settle_both<S: Simd>(simd: S, parent: &mut Frame<Grid>, child: &mut Frame<Grid>) {
    let second_half = u16x16::splat(simd, 0).combine(u16x16::splat(simd, u16::MAX));
    // Only the named box's lane is left with a position and nothing above it.
    let position = u16x16::load_array(simd, FIRST_CELLS) ^ parent.verdict.0;
    let both = nine!(n => {
        let cells = <u16x16<S> as Stored<S>>::load(simd, &parent.grid[n]);
        let (cells, is_named) = (cells.combine(cells), position.combine(position).simd_eq(n as u16));
        is_named.select(cells & !((cells - 1) ^ second_half), cells)
    });
    [child.verdict, parent.verdict] = settle_both(both, [&mut child.grid, &mut parent.grid]);
}

#[inline(always)]
pub(super) fn settle_both<S: Simd>(mut both: [u16x32<S>; 9], [first, second]: [&mut Grid; 2]) -> [Verdict; 2] {
    let point = to_fixed_point(&mut both);
    store(nine!(n => both[n].split().0), first);
    store(nine!(n => both[n].split().1), second);

    let (bids, open) = (branch::pairs(&both, &point).split(), point.open.simd_ne(0).to_bitmask() as u32);
    [judge(point.dead & BOARDS[0], open & BOARDS[0], bids.0), judge(point.dead & BOARDS[1], open & BOARDS[1], bids.1)]
}

/// Which half died is a toss-up, so this takes no branch. A half with no pair is left for [`propagate`] to judge.
#[inline(always)]
fn judge<S: Simd>(dead: u32, open: u32, bids: u16x16<S>) -> Verdict {
    let alive = select_unpredictable(open == 0, Verdict::SOLVED, branch::best(bids).unwrap_or(Verdict::UNSETTLED));
    select_unpredictable(dead != 0, Verdict::DEAD, alive)
}
