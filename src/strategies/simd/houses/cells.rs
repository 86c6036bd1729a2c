//! Sets of the cells of a 9x9 board, as vectors with a lane for each band of three rows.
//!
//! Each band starts one bit higher in its lane than the one before. So when the lanes are laid over each other, no two
//! cells of a column fall together, and few of any other house.

use std::iter;

use fearless_simd::{prelude::*, u32x4, u64x2};

/// A set at rest.
pub(super) type Cells = [u32; 4];

const BAND: u32 = (1 << 27) - 1;
pub(super) const ALL_CELLS: Cells = from_row_order(u128::MAX);
/// How many bits a set has room for.
pub(super) const BITS: usize = 128;

/// The bit, counted through all the lanes, for the cell with this index in row order.
#[inline(always)]
pub(super) const fn bit_of(index: usize) -> usize {
    index + index / 27 * 6
}

/// The inverse of [`bit_of`].
#[inline(always)]
pub(super) const fn index_of(bit: usize) -> usize {
    bit - bit / 32 * 6
}

/// By its bit, the set of one cell.
pub(super) static ONLY: [Cells; BITS] = {
    let (mut sets, mut bit) = ([[0; 4]; BITS], 0);
    while bit < BITS {
        sets[bit][bit / 32] = 1 << (bit % 32);
        bit += 1;
    }
    sets
};

/// From a bit for each cell in row order.
#[inline(always)]
pub(super) const fn from_row_order(cells: u128) -> Cells {
    [cells as u32 & BAND, ((cells >> 27) as u32 & BAND) << 1, ((cells >> 54) as u32 & BAND) << 2, 0]
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, cells: &Cells) -> u32x4<S> {
    u32x4::load_array_ref(simd, cells)
}

/// All the lanes as one number.
#[inline(always)]
pub(super) fn number<S: Simd>(cells: u32x4<S>) -> u128 {
    let [low, high] = cells.bitcast::<u64x2<S>>().to_array();
    u128::from(low) | u128::from(high) << 64
}

/// The bits that are set, lowest first.
#[inline(always)]
pub(super) fn bits(mut cells: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(bit)
    })
}

/// Element `n` is the cells that lie in more than `n` of the sets.
#[inline(always)]
pub(super) fn overlaps<S: Simd, const N: usize>(simd: S, sets: &[Cells; 9]) -> [u32x4<S>; N] {
    let mut more_than = [u32x4::splat(simd, 0); N];
    for set in sets {
        let set = load(simd, set);
        for n in (1..N).rev() {
            more_than[n] |= more_than[n - 1] & set;
        }
        more_than[0] |= set;
    }
    more_than
}
