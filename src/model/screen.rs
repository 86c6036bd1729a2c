//! A quick test that a 9x9 board is valid. Only a board that fails it needs the search that names the fault.
//!
//! Checking a cell at a time would take longer than solving an easy puzzle.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// Whether every value is at most 9, and no row, column or box holds a digit twice.
#[inline(never)]
pub(super) fn is_valid_classic(values: &[u8; 81]) -> bool {
    dispatch!(Level::new(), simd => has_no_fault(simd, values))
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
fn has_no_fault<S: Simd>(simd: S, values: &[u8; 81]) -> bool {
    let mut rows = [u8x16::splat(simd, 0); 9];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u8x16::from_slice(simd, &values[(9 * index).min(81 - 16)..][..16]);
    }
    // The window for the last row had to start early, to stay within the board.
    rows[8] = rows[8].slide::<7>(rows[8]);

    let (mut faults, mut largest) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
    let mut compare = |row: u8x16<S>, other: u8x16<S>| faults |= row.simd_eq(other).select(row, u8x16::splat(simd, 0));
    for (index, &row) in rows.iter().enumerate() {
        largest = largest.max(row);
        for order in const { [rotation(1, 9), rotation(2, 9), rotation(3, 9), rotation(4, 9)] } {
            compare(row, row.swizzle_dyn_within_blocks(u8x16::load_array(simd, order)));
        }
        for &later in &rows[index + 1..] {
            compare(row, later);
        }
        let next_in_band = rows[index / 3 * 3 + (index + 1) % 3];
        for order in const { [rotation(1, 3), rotation(2, 3)] } {
            compare(row, next_in_band.swizzle_dyn_within_blocks(u8x16::load_array(simd, order)));
        }
    }
    (faults | largest.saturating_sub(9)).simd_ne(0).to_bitmask() & 0x1ff == 0
}
