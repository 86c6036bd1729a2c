//! A 16-bit lane for each box: one board in 256 bits, or two side by side in 512.
//!
//! Lane `4 * band + stack` holds a box, and the other seven of a board's sixteen are padding.

use fearless_simd::{prelude::*, u8x32, u8x64, u16x16, u16x32, u32x8, u64x4, u64x8};

use super::lanes::{Boxes, Stored, nine, table, three};

const ALL_DIGITS: [u16; 32] = table!(lane in 32, 0 => if lane % 4 < 3 && lane % 16 < 12 { 0x1ff } else { 0 });

/// Each lane that has one bit set, and zero in the others.
#[inline(always)]
pub(in crate::strategies::simd) fn only_if_single<S: Simd, V: SimdInt<S, Element = u16>>(set: V) -> V {
    // `set ^ below` is twice the lowest bit, less one. Any higher bit in `below` outweighs it.
    let below = set - 1;
    (set ^ below).saturating_sub(below)
}

/// Where an element comes from when each group of four has its first three rotated.
pub(super) const fn rotated(index: usize, by: usize) -> usize {
    if index % 4 == 3 { index } else { index / 4 * 4 + (index % 4 + by) % 3 }
}

/// [`rotated`] for 16-bit lanes, as byte indices within blocks of sixteen bytes.
const fn rotated_bytes<const BYTES: usize>(by: usize) -> [u8; BYTES] {
    let mut source = [0; BYTES];
    let mut byte = 0;
    while byte < BYTES {
        // Padding comes from nowhere. If it stayed put, the compiler would make two shuffles of this one.
        let lane = byte / 2 % 8;
        source[byte] = if lane % 4 == 3 { 0x80 } else { (rotated(lane, by) * 2 + byte % 2) as u8 };
        byte += 1;
    }
    source
}

macro_rules! boxes {
    ($lanes:ident, $bytes:ident, $bands:ident) => {
        impl<S: Simd> Boxes<S> for $lanes<S> {
            type Wide = Self;

            #[inline(always)]
            fn all_digits(simd: S) -> Self {
                Self::from_slice(simd, &ALL_DIGITS[..Self::LEN])
            }

            #[inline(always)]
            fn widen(self) -> Self {
                self
            }

            #[inline(always)]
            fn along_band<const BY: usize>(self) -> Self {
                self.swizzle_dyn_within_blocks($bytes::load_array(self.simd, const { rotated_bytes(BY) }))
            }

            #[inline(always)]
            fn down_stack<const BY: usize>(self) -> Self {
                // A band is 64 bits, and every instruction set can move those in one step.
                let bands: $bands<S> = self.bitcast();
                $bands::from_fn(
                    self.simd,
                    #[inline(always)]
                    |band| bands[rotated(band, BY)],
                )
                .bitcast()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & (self - 1)
            }

            #[inline(always)]
            fn unless(self, other: Self) -> Self {
                other.simd_eq(0).select(self, Self::splat(self.simd, 0))
            }

            #[inline(always)]
            fn if_single(self) -> Self {
                only_if_single(self)
            }

            #[inline(always)]
            fn or_else(self, whole: Self) -> Self {
                // Less one, a subset is the smaller number, but none is the largest.
                (self - 1).min(whole - 1) + 1
            }

            #[inline(always)]
            fn first_equal(part: &[Self; 9], whole: &[Self; 9], top: u16) -> Self {
                let (is_box, none) = (Self::all_digits(part[0].simd).min(1), Self::none(part[0].simd));
                // With a bit for each position, the compiler would make one long chain of what is a tree here.
                let ranks = nine!(n => part[n].simd_eq(whole[n]).select(is_box * (top - n as u16), none));
                let rows = three!(i => ranks[3 * i].max(ranks[3 * i + 1]).max(ranks[3 * i + 2]));
                rows[0].max(rows[1]).max(rows[2])
            }

            #[inline(always)]
            fn differs(self, other: Self) -> u32 {
                let same = self.simd_eq(other);
                if const { Self::LEN > 16 } { !same.to_bitmask() as u32 } else { same.any_false().into() }
            }

            #[inline(always)]
            fn have_empty(cells: &[Self; 9]) -> u32 {
                let rows = three!(i => cells[3 * i].min(cells[3 * i + 1]).min(cells[3 * i + 2]));
                let least = rows[0].min(rows[1]).min(rows[2]);
                least.min(1).differs(Self::all_digits(least.simd).min(1))
            }
        }
    };
}

boxes!(u16x16, u8x32, u64x4);
boxes!(u16x32, u8x64, u64x8);

impl<S: Simd> Stored<S> for u16x16<S> {
    const SLOTS: [(usize, u32); 16] = table!(lane in 16, (0, 0) => (lane / 2, lane as u32 % 2 * 16));

    #[inline(always)]
    fn from_wide(wide: Self) -> Self {
        wide
    }

    #[inline(always)]
    fn load(simd: S, words: &[u32; 8]) -> Self {
        u32x8::load_array_ref(simd, words).bitcast()
    }

    #[inline(always)]
    fn store(self, words: &mut [u32; 8]) {
        self.bitcast::<u32x8<S>>().store_array(words);
    }
}
