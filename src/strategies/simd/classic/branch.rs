//! Choosing the cell to split on.
//!
//! A *pair* is a cell with two candidates. A *good* pair sets off much whichever way it goes: each of its digits is
//! in another pair among its peers, and leaves other boxes along both its row and its column.

use fearless_simd::{prelude::*, u16x16};

use super::lanes::{Boxes, nine, table, three};
use super::round::{FixedPoint, by_column, by_row, in_two};
use crate::strategies::simd::stack::Verdict;

/// A good pair is worth as much as this many open cells in its box.
const GOOD_PAIR: u16 = 8;
/// A verdict, and a key, has a box's lane in its low bits.
pub(super) const LANE_BITS: u32 = 4;
pub(super) const LANES: [u16; 16] = table!(lane in 16, 0 => lane as u16);

/// What each box puts forward.
#[derive(Clone, Copy)]
pub(super) struct Bids<W> {
    /// A bit for each of its best cells, by position.
    pub cells: W,
    /// How good they are, or zero if it has none.
    pub worth: W,
}

/// Each box's good pairs, or failing that its other pairs.
#[inline(always)]
pub(super) fn pairs<S: Simd, V: Boxes<S>>(cells: &[V; 9], point: &FixedPoint<V>) -> Bids<V::Wide> {
    let pairs = nine!(n => (cells[n] & point.open).unless(cells[n].without_lowest().without_lowest()));
    let (rows, columns) = (by_row(&pairs), by_column(&pairs));
    // Any two cells of a box differ in their row or in their column.
    let in_box = in_two(rows) | in_two(columns);
    let in_row = three!(i => point.spread & (in_box | rows[i].along_band::<1>() | rows[i].along_band::<2>()));
    let in_column = three!(j => point.spread & (columns[j].down_stack::<1>() | columns[j].down_stack::<2>()));
    let good = V::where_equal(&nine!(n => pairs[n] & (in_row[n / 3] | in_column[n % 3])), cells);
    let best = good.or_else(V::where_equal(&pairs, cells)).widen();
    // A box has as many open cells as it has open digits.
    let worth = good.widen().min(1) * GOOD_PAIR + point.open.widen().count_ones();
    Bids { cells: best, worth: worth * best.min(1) }
}

/// The cell that the best bid names, or `None` if no box has made one.
#[inline(always)]
pub(super) fn best<S: Simd>(Bids { cells, worth }: Bids<u16x16<S>>) -> Option<Verdict> {
    // Turned over, since x86 has an instruction for the least lane and none for the greatest.
    let key = (!worth << LANE_BITS | u16x16::load_array(worth.simd, LANES)).reduce_min();
    let lane = key % (1 << LANE_BITS);
    let position = cells.to_array()[usize::from(lane)].trailing_zeros() as u16;
    (position < 9).then_some(Verdict(position << LANE_BITS | lane))
}

/// For a board with open cells but no pair: a cell with the fewest candidates, in the box with the most open cells.
#[inline(always)]
pub(super) fn fewest_candidates<S: Simd, V: Boxes<S, Wide = u16x16<S>>>(cells: &[V; 9]) -> Verdict {
    let open = in_two(by_row(cells)) | in_two(by_column(cells));
    let mut surplus = nine!(n => cells[n].without_lowest().without_lowest());
    for _candidates in 3..=9 {
        surplus = nine!(n => surplus[n].without_lowest());
        let fewest = V::where_equal(&nine!(n => (cells[n] & open).unless(surplus[n])), cells).widen();
        if let Some(verdict) = best(Bids { cells: fewest, worth: open.widen().count_ones() * fewest.min(1) }) {
            return verdict;
        }
    }
    unreachable!("an open cell has at most nine candidates")
}

/// The position and the lane of the cell that a verdict names.
#[inline(always)]
pub(super) fn named(verdict: Verdict) -> (usize, usize) {
    (usize::from(verdict.0 >> LANE_BITS), usize::from(verdict.0 % (1 << LANE_BITS)))
}
