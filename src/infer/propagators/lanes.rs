//! A set of digits or a small number, for one grid or for several side by side.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Not, Sub};

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16};

/// Arithmetic wraps, and a test gives all ones in the lanes where it holds.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// The bits in a lane.
    const WIDTH: u64;

    /// `value` in every lane. Of `self` it takes only the proof that the CPU has such lanes.
    fn splat(self, value: u64) -> Self;

    fn if_zero(self) -> Self;

    fn if_negative(self) -> Self;

    fn is_zero_somewhere(self) -> bool;

    /// Turns each digit d of a set into `WIDTH + 1 - d`.
    fn mirrored(self) -> Self;

    /// What a set's digits add up to.
    fn total(self) -> Self;

    /// The set of the digits from 1 up to a number, which may be of any size or sign.
    fn digits_up_to(self) -> Self;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - self.splat(1))
    }

    /// A set of one digit stays, and any other becomes empty.
    #[inline(always)]
    fn single(self) -> Self {
        self & self.without_lowest().if_zero()
    }
}

impl Lanes for Wrapping<u64> {
    const WIDTH: u64 = 64;

    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn if_zero(self) -> Self {
        -Self((self.0 == 0).into())
    }

    #[inline(always)]
    fn if_negative(self) -> Self {
        -(self >> 63)
    }

    #[inline(always)]
    fn is_zero_somewhere(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        self.reverse_bits()
    }

    #[inline(always)]
    fn total(self) -> Self {
        Self(crate::DigitSet::from_bits(self.0).iter().map(|digit| u64::from(digit.get())).sum())
    }

    #[inline(always)]
    fn digits_up_to(self) -> Self {
        Self(!u64::MAX.unbounded_shl((self.0 as i64).clamp(0, 64) as u32))
    }
}

impl<S: Simd> Lanes for u16x16<S> {
    const WIDTH: u64 = 16;

    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        <Self as SimdBase<S>>::splat(self.simd, value as u16)
    }

    #[inline(always)]
    fn if_zero(self) -> Self {
        self.simd_eq(0).to_vector().cast_unsigned()
    }

    #[inline(always)]
    fn if_negative(self) -> Self {
        (self.cast_signed() >> 15).cast_unsigned()
    }

    #[inline(always)]
    fn is_zero_somewhere(self) -> bool {
        self.simd_eq(0).any_true()
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        self.reverse_bits()
    }

    #[inline(always)]
    fn total(self) -> Self {
        look_up(const { nibble_totals(0) }, self & 15)
            + look_up(const { nibble_totals(1) }, self >> 4 & 15)
            + look_up(const { nibble_totals(2) }, self >> 8 & 15)
            + look_up(const { nibble_totals(3) }, self >> 12)
    }

    #[inline(always)]
    fn digits_up_to(self) -> Self {
        const LOW_BITS: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255];
        let count = self.cast_signed().max(0).cast_unsigned();
        look_up(LOW_BITS, count.min(8)) | look_up(LOW_BITS, count.saturating_sub(8).min(8)) << 8
    }
}

/// Each lane's entry in a table. The indices are below 16.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(table: [u8; 16], indices: u16x16<S>) -> u16x16<S> {
    let table = u8x32::block_splat(u8x16::load_array(indices.simd, table));
    let found: u16x16<S> = table.swizzle_dyn_within_blocks(indices.to_bytes()).bitcast();
    // A lane's upper byte has looked up entry 0.
    found & 255
}

/// For each value of one nibble of a set, what its digits add up to.
const fn nibble_totals(nibble: u8) -> [u8; 16] {
    let (mut totals, mut bits) = ([0; 16], 1_usize);
    while bits < 16 {
        totals[bits] = totals[bits & (bits - 1)] + 4 * nibble + bits.trailing_zeros() as u8 + 1;
        bits += 1;
    }
    totals
}
