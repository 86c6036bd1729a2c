//! Choosing the cell to split on, and splitting it.

use fearless_simd::{prelude::*, u16x16};

use super::lanes::{Lanes, nine, three};
use super::round::{by_column, by_row, least};
use crate::strategies::simd::stack::Verdict;

/// The low bits of a key, which hold the cell's index.
const INDEX_BITS: u32 = 8;
/// A digit that no two-candidate peer shares weighs as much as four solved cells in the box.
const LONE_DIGIT_SHIFT: u32 = INDEX_BITS + 2;
/// A candidate beyond the second outweighs all else.
const SURPLUS_SHIFT: u32 = 12;
/// Above the key of any open cell.
const NO_OPEN_CELL: u16 = 0xe000;

/// For each lane, the index of its box's first cell.
#[inline(always)]
fn box_origins<S: Simd, V: Lanes<S>>(simd: S) -> V {
    const ORIGINS: [u16; 32] = {
        let mut origins = [0; 32];
        let mut lane = 0;
        while lane < 32 {
            origins[lane] = (lane / 4 % 4 % 3 * 27 + lane % 4 % 3 * 3) as u16;
            lane += 1;
        }
        origins
    };
    V::from_slice(simd, &ORIGINS[..V::LEN])
}

/// How far the cell in vector `n` is from its box's first cell, in row order.
const fn offset(n: usize) -> u16 {
    (n / 3 * 9 + n % 3) as u16
}

/// For each box, the key of its best cell to split on. Lower is better.
///
/// Fewest candidates comes first. Among those, the best cell is in a box with many open cells, and shares each of
/// its digits with a two-candidate peer: whichever way it goes, that peer is then solved too.
#[inline(always)]
pub(super) fn keys<S: Simd, V: Lanes<S>>(cells: &[V; 9]) -> V {
    let simd = cells[0].token();
    // With fewer than two candidates this wraps round, and the key is out of the running.
    let surplus = nine!(n => (cells[n].count_ones() - 2) << SURPLUS_SHIFT);
    let pairs = nine!(n => cells[n].saturating_sub(surplus[n]));
    let (rows, columns) = (by_row(&pairs), by_column(&pairs));
    let in_box = in_two_cells(rows, columns);
    let in_row = three!(i => in_box | rows[i].along_band::<1>() | rows[i].along_band::<2>());
    let in_column = three!(j => columns[j].down_stack::<1>() | columns[j].down_stack::<2>());
    let keys = nine!(n => {
        let has_lone_digit = (cells[n] & !(in_row[n / 3] | in_column[n % 3])).min(1);
        surplus[n] + offset(n) + (has_lone_digit << LONE_DIGIT_SHIFT)
    });
    // At a fixed point, a box has as many open cells as it has digits with several places.
    let solved_cells = V::splat(simd, 9) - in_two_cells(by_row(cells), by_column(cells)).count_ones();
    least(three!(i => least(three!(j => keys[3 * i + j])))) + (box_origins::<S, V>(simd) + (solved_cells << INDEX_BITS))
}

/// The digits in two or more cells of a box. Any two cells differ in their row or in their column.
#[inline(always)]
fn in_two_cells<S: Simd, V: Lanes<S>>([a, b, c]: [V; 3], [d, e, f]: [V; 3]) -> V {
    (a & b | c & (a | b)) | (d & e | f & (d | e))
}

/// Whether a board at a fixed point has no open cell.
#[inline(always)]
pub(super) fn is_solved<S: Simd>(cells: &[u16x16<S>; 9]) -> bool {
    in_two_cells(by_row(cells), by_column(cells)).simd_eq(0).all_true()
}

/// The verdict on a board that is not dead.
#[inline(always)]
pub(super) fn verdict<S: Simd>(keys: u16x16<S>) -> Verdict {
    let best = keys.reduce_min();
    if best >= NO_OPEN_CELL { Verdict::SOLVED } else { Verdict(best % (1 << INDEX_BITS)) }
}

/// Narrows one cell to its lowest candidate, or to the others in the lanes where `others` is all ones.
#[inline(always)]
pub(super) fn keep<S: Simd, V: Lanes<S>>(cells: [V; 9], cell: u16, others: V) -> [V; 9] {
    let simd = others.token();
    let wanted = V::splat(simd, cell) - box_origins::<S, V>(simd);
    nine!(n => wanted.simd_eq(offset(n)).select(cells[n] & !((cells[n] - 1) ^ others), cells[n]))
}
