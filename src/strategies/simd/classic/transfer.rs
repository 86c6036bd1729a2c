//! Between cells in row order and vectors of boxes, without touching a cell at a time.
//!
//! On an easy puzzle, doing this with scalar code would take as long as solving.

use fearless_simd::{prelude::*, u8x16, u16x16, u32x4};

use super::lanes::{nine, three};
use crate::Digit;

/// Regroups a row by column within the box: three bytes for each, one from each stack, and a fourth of padding.
const BY_POSITION: [u8; 16] = [0, 3, 6, 0, 1, 4, 7, 0, 2, 5, 8, 0, 0, 0, 0, 0];
/// The inverse of [`BY_POSITION`].
const BY_COLUMN: [u8; 16] = [0, 4, 8, 1, 5, 9, 2, 6, 10, 0, 0, 0, 0, 0, 0, 0];
/// Turns the padding lanes into a value that has no candidates.
const PADDING: [u8; 16] = [0, 0, 0, 15, 0, 0, 0, 15, 0, 0, 0, 15, 15, 15, 15, 15];
/// The low and the high byte of the candidates for each value, of which 0 is a blank.
const LOW_BYTES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BYTES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
/// Any four bits in a row are unique in this, so its top four after a shift tell how far it was shifted.
const DE_BRUIJN: u16 = 0x09af;
const INDICES: [u8; 16] = {
    let (mut indices, mut index) = ([0; 16], 0);
    while index < 9 {
        indices[(DE_BRUIJN << index >> 12) as usize] = index;
        index += 1;
    }
    indices
};

/// Transposes three vectors as a 3x3 matrix of 32-bit elements. The fourth elements are left arbitrary.
#[inline(always)]
fn transpose<S: Simd>(rows: [u8x16<S>; 3]) -> [u8x16<S>; 3] {
    let [a, b, c]: [u32x4<S>; 3] = three!(n => rows[n].bitcast());
    let ((ac_low, ac_high), (bb_low, bb_high)) = (a.interleave(c), b.interleave(b));
    let (first, second) = ac_low.interleave(bb_low);
    [first.bitcast(), second.bitcast(), ac_high.zip_low(bb_high).bitcast()]
}

#[inline(always)]
pub(super) fn from_values<S: Simd>(simd: S, values: &[u8; 81]) -> [u16x16<S>; 9] {
    let rows = nine!(row => {
        // Sixteen bytes from the last row would run off the end, so its window starts earlier.
        let start = (9 * row).min(81 - 16);
        let order = u8x16::load_array(simd, BY_POSITION) + (9 * row - start) as u8;
        u8x16::from_slice(simd, &values[start..start + 16]).swizzle_dyn_within_blocks(order)
    });
    let by_position = three!(i => transpose(three!(band => rows[3 * band + i])));
    nine!(n => {
        let values = by_position[n / 3][n % 3] | u8x16::load_array(simd, PADDING);
        let low = u8x16::load_array(simd, LOW_BYTES).swizzle_dyn_within_blocks(values);
        let high = u8x16::load_array(simd, HIGH_BYTES).swizzle_dyn_within_blocks(values);
        low.zip_low(high).combine(low.zip_high(high)).bitcast()
    })
}

#[inline(always)]
pub(super) fn to_digits<S: Simd>(simd: S, cells: [u16x16<S>; 9], digits: &mut [Digit]) {
    let indices = nine!(n => {
        let (low, high) = ((cells[n] * DE_BRUIJN) >> 12).split();
        u8x16::load_array(simd, INDICES).swizzle_dyn_within_blocks(low.relaxed_narrow(high))
    });
    let by_band = three!(i => transpose(three!(j => indices[3 * i + j])));
    let rows = nine!(row => by_band[row % 3][row / 3].swizzle_dyn_within_blocks(u8x16::load_array(simd, BY_COLUMN)));
    let Some(digits) = digits.first_chunk_mut::<81>() else { unreachable!("a 9x9 solution has 81 cells") };
    // Each row is stored as sixteen bytes, and the next one overwrites the surplus.
    nine!(row => {
        let length = if row < 8 { 16 } else { 9 };
        let row_digits = rows[row].to_array().map(|index| Digit::from_index(index.into()));
        digits[9 * row..][..length].copy_from_slice(&row_digits[..length]);
    });
}
