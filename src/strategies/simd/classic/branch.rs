//! Choosing the cell to split on.
//!
//! A *pair* is a cell with two candidates. A *good* pair sets off much whichever way it goes: each of its digits is
//! in another pair among its peers, and leaves other boxes along both its row and its column.
//!
//! Each box *bids* for one of its cells, and the highest bid wins. A bid has its worth above the cell's verdict, so one
//! maximum both makes the choice and names it.

use fearless_simd::{prelude::*, u16x16};

use super::lanes::{Boxes, nine, table, three};
use super::round::{FixedPoint, by_column, by_row, in_two};
use crate::strategies::simd::stack::Verdict;

/// A verdict has a box's lane above a position in that box.
const POSITION_BITS: u32 = 4;
const VERDICT_BITS: u32 = 8;
/// The verdict for the first cell of each box.
pub(super) const FIRST_CELLS: [u16; 16] = table!(lane in 16, 0 => (lane as u16) << POSITION_BITS);

/// Set in the bid of a box that has a cell to offer.
const OFFERED: u16 = 1 << 14;
/// The bid for a box's first cell, before its worth is added. It counts down, so that the earliest cell wins a tie.
const OPENING_BID: u16 = OFFERED | 0xff;
/// A good pair is worth as much as eight open cells in its box.
const GOOD_PAIR: u16 = 8 << VERDICT_BITS;

/// Each box's bid for its first good pair, or failing that for its first pair.
#[inline(always)]
pub(super) fn pairs<S: Simd, V: Boxes<S>>(cells: &[V; 9], point: &FixedPoint<V>) -> V::Wide {
    let pairs = nine!(n => (cells[n] & point.open).unless(cells[n].without_lowest().without_lowest()));
    let (rows, columns) = (by_row(&pairs), by_column(&pairs));
    // Any two cells of a box differ in their row or in their column.
    let in_box = in_two(rows) | in_two(columns);
    let in_row = three!(i => point.spread & (in_box | rows[i].along_band::<1>() | rows[i].along_band::<2>()));
    let in_column = three!(j => point.spread & (columns[j].down_stack::<1>() | columns[j].down_stack::<2>()));
    let good = nine!(n => pairs[n] & (in_row[n / 3] | in_column[n % 3]));
    let bids = V::first_equal(&good, cells, OPENING_BID + GOOD_PAIR).max(V::first_equal(&pairs, cells, OPENING_BID));
    bids + worth(point.open)
}

/// A box has as many open cells as it has open digits.
#[inline(always)]
fn worth<S: Simd, V: Boxes<S>>(open: V) -> V::Wide {
    open.widen().count_ones() << VERDICT_BITS
}

/// The cell that the best bid is for, or `None` if no box has offered one.
#[inline(always)]
pub(super) fn best<S: Simd>(bids: u16x16<S>) -> Option<Verdict> {
    // Turned over, since x86 has an instruction for the least lane and none for the greatest.
    let least = (!bids ^ u16x16::load_array(bids.simd, FIRST_CELLS)).reduce_min();
    (least & OFFERED == 0).then_some(Verdict(least % (1 << VERDICT_BITS)))
}

/// For a board with open cells but no pair: a cell with the fewest candidates, in the box with the most open cells.
#[inline(always)]
pub(super) fn fewest_candidates<S: Simd, V: Boxes<S, Wide = u16x16<S>>>(cells: &[V; 9]) -> Verdict {
    let open = in_two(by_row(cells)) | in_two(by_column(cells));
    let mut surplus = nine!(n => cells[n].without_lowest().without_lowest());
    for _candidates in 3..=9 {
        surplus = nine!(n => surplus[n].without_lowest());
        let fewest = nine!(n => (cells[n] & open).unless(surplus[n]));
        if let Some(verdict) = best(V::first_equal(&fewest, cells, OPENING_BID) + worth(open)) {
            return verdict;
        }
    }
    unreachable!("an open cell has at most nine candidates")
}

/// The position and the lane of the cell that a verdict names.
#[inline(always)]
pub(super) fn named(verdict: Verdict) -> (usize, usize) {
    (usize::from(verdict.0 % (1 << POSITION_BITS)), usize::from(verdict.0 >> POSITION_BITS))
}
