//! A quick test that a 9x9 board is valid. Only a board that fails it needs the search that names the fault.
//!
//! Checking a cell at a time would take longer than solving an easy puzzle.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// Whether every value is at most 9, and no row, column or box holds a digit twice. Values count from `blank`.
#[inline(never)]
pub(crate) fn is_valid_classic(values: &[u8; 81], blank: u8) -> bool {
    dispatch!(Level::new(), simd => has_no_fault(simd, values, blank))
}

/// The byte shuffle that moves each cell of a row on by `by` columns, within groups of `group` columns.
const fn rotation(by: usize, group: usize) -> [u8; 16] {
    let mut source = [0; 16];
    let mut column = 0;
    while column < 9 {
        source[column] = (column / group * group + (column + by) % group) as u8;
        column += 1;
    }
    source
}

/// Each row is a vector, and every pair of cells that share a house is lined up and compared once.
#[inline(always)]
fn has_no_fault<S: Simd>(simd: S, values: &[u8; 81], blank: u8) -> bool {
    let mut rows = [u8x16::splat(simd, 0); 9];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u8x16::from_slice(simd, &values[(9 * index).min(81 - 16)..][..16]).saturating_sub(blank);
    }
    // The window for the last row had to start early, to stay within the board.
    rows[8] = rows[8].slide::<7>(rows[8]);

    let faults = band::<S, 0>(&rows) | band::<S, 3>(&rows) | band::<S, 6>(&rows);
    faults.simd_ne(0).to_bitmask() & 0x1ff == 0
}

/// With the rows as constants, all of it unrolls and stays in registers.
#[inline(always)]
fn band<S: Simd, const TOP: usize>(rows: &[u8x16<S>; 9]) -> u8x16<S> {
    faults(rows[TOP], rows[TOP + 1], &rows[TOP + 1..])
        | faults(rows[TOP + 1], rows[TOP + 2], &rows[TOP + 2..])
        | faults(rows[TOP + 2], rows[TOP], &rows[TOP + 3..])
}

/// It is not zero where a row's value is too large, or is a digit that comes again.
#[inline(always)]
fn faults<S: Simd>(row: u8x16<S>, next_in_band: u8x16<S>, later: &[u8x16<S>]) -> u8x16<S> {
    let mut repeats =
        meets(row, next_in_band, const { rotation(1, 3) }) | meets(row, next_in_band, const { rotation(2, 3) });
    for order in const { [rotation(1, 9), rotation(2, 9), rotation(3, 9), rotation(4, 9)] } {
        repeats |= meets(row, row, order);
    }
    for &other in later {
        repeats |= row.simd_eq(other).to_vector().cast_unsigned();
    }
    repeats & row | row.saturating_sub(9)
}

#[inline(always)]
fn meets<S: Simd>(row: u8x16<S>, other: u8x16<S>, order: [u8; 16]) -> u8x16<S> {
    row.simd_eq(other.swizzle_dyn_within_blocks(u8x16::load_array(row.simd, order))).to_vector().cast_unsigned()
}
