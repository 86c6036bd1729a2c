//! A board in 128 bits: a 32-bit lane for each band, with a ten-bit field for each of its boxes.
//!
//! The tenth bit of a field catches its carry, so plain addition works on every field at once. That takes more steps
//! than a lane for each box would, but where vectors have 128 bits it halves the number of vectors.

use fearless_simd::{prelude::*, u16x16, u32x4};

use super::lanes::{Boxes, Stored, nine, table, three};
use super::wide::rotated;

const FIELD: u32 = 10;
const ALL_DIGITS: u32 = 0x1ff;
/// The lowest bit of each field, and the bit that catches its carry.
const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
const CARRIES: u32 = ONES << 9;

/// Each field less one, with its carry set unless it was empty.
#[inline(always)]
fn less_one<S: Simd>(sets: u32x4<S>) -> u32x4<S> {
    sets + ONES * ALL_DIGITS
}

impl<S: Simd> Boxes<S> for u32x4<S> {
    type Wide = u16x16<S>;

    #[inline(always)]
    fn all_digits(simd: S) -> Self {
        Self::load_array(simd, [ONES * ALL_DIGITS, ONES * ALL_DIGITS, ONES * ALL_DIGITS, 0])
    }

    #[inline(always)]
    fn widen(self) -> u16x16<S> {
        let first_two = self & ALL_DIGITS | self << (16 - FIELD) & ALL_DIGITS << 16;
        let (low, high) = first_two.interleave(self >> (2 * FIELD));
        low.combine(high).bitcast()
    }

    #[inline(always)]
    fn along_band<const BY: usize>(self) -> Self {
        self >> (FIELD * BY as u32) | self << (FIELD * (3 - BY as u32))
    }

    #[inline(always)]
    fn down_stack<const BY: usize>(self) -> Self {
        Self::from_fn(
            self.simd,
            #[inline(always)]
            |band| self[rotated(band, BY)],
        )
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & less_one(self)
    }

    #[inline(always)]
    fn unless(self, other: Self) -> Self {
        let carries = less_one(other) & CARRIES;
        self & !(carries - (carries >> 9))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        self.unless(self.without_lowest())
    }

    #[inline(always)]
    fn or_else(self, whole: Self) -> Self {
        self | whole.unless(self)
    }

    #[inline(always)]
    fn first_equal(part: &[Self; 9], whole: &[Self; 9], top: u16) -> u16x16<S> {
        let unequal = nine!(n => (less_one(part[n] ^ whole[n]) & CARRIES) >> (9 - n as u32));
        let rows = three!(i => unequal[3 * i] | unequal[3 * i + 1] | unequal[3 * i + 2]);
        let equal = Boxes::widen(Self::all_digits(part[0].simd) & !(rows[0] | rows[1] | rows[2]));
        let first = (!equal & (equal - 1)).count_ones();
        (u16x16::splat(equal.simd, top) - first) * equal.min(1)
    }

    #[inline(always)]
    fn differs(self, other: Self) -> u32 {
        self.simd_eq(other).any_false().into()
    }

    #[inline(always)]
    fn have_empty(cells: &[Self; 9]) -> u32 {
        let rows = three!(i => less_one(cells[3 * i]) & less_one(cells[3 * i + 1]) & less_one(cells[3 * i + 2]));
        (rows[0] & rows[1] & rows[2] & CARRIES).differs(less_one(Self::all_digits(cells[0].simd)) & CARRIES)
    }
}

impl<S: Simd> Stored<S> for u32x4<S> {
    const SLOTS: [(usize, u32); 16] = table!(lane in 16, (0, 0) => (lane / 4, lane as u32 % 4 * FIELD));

    #[inline(always)]
    fn from_wide(wide: u16x16<S>) -> Self {
        let (low, high) = wide.split();
        let (first_two, third) = low.bitcast::<Self>().deinterleave(high.bitcast::<Self>());
        first_two & ALL_DIGITS | first_two >> 16 << FIELD | third << (2 * FIELD)
    }

    #[inline(always)]
    fn load(simd: S, words: &[u32; 8]) -> Self {
        Self::from_slice(simd, &words[..4])
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; 8]) {
        self.store_slice(&mut words[..4]);
    }
}
