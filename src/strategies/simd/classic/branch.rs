//! Choosing the cell to split on, and splitting it.

use fearless_simd::{prelude::*, u16x16};

use super::lanes::{Lanes, nine, three};
use super::round::least;
use crate::strategies::simd::stack::Verdict;

/// The low bits of a key, which hold the cell's index.
const INDEX_BITS: u32 = 7;
/// Above the key of any open cell.
const NO_OPEN_CELL: u16 = 0xf000;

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
/// Fewest candidates comes first. Among those, a cell whose houses still hold many candidates will rule out more.
#[inline(always)]
pub(super) fn keys<S: Simd, V: Lanes<S>>(cells: &[V; 9]) -> V {
    let simd = cells[0].token();
    let counts = nine!(n => cells[n].count_ones());
    let rows = three!(i => counts[3 * i] + counts[3 * i + 1] + counts[3 * i + 2]);
    let columns = three!(j => counts[j] + counts[3 + j] + counts[6 + j]);
    let boxes = rows[0] + rows[1] + rows[2];
    let rows = three!(i => rows[i] + rows[i].along_band::<1>() + rows[i].along_band::<2>());
    let columns = three!(j => columns[j] + columns[j].down_stack::<1>() + columns[j].down_stack::<2>());

    let base = box_origins::<S, V>(simd) + ((V::splat(simd, 3 * 81) - boxes) << INDEX_BITS);
    let rows = three!(i => base + offset(3 * i) - (rows[i] << INDEX_BITS));
    let columns = three!(j => (columns[j] << INDEX_BITS) - offset(j));
    // With fewer than two candidates the count wraps round, and the key is out of the running.
    let keys = nine!(n => ((counts[n] - 2) << 12).saturating_add(rows[n / 3] - columns[n % 3]));
    least(three!(i => least(three!(j => keys[3 * i + j]))))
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
