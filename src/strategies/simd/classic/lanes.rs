//! Vectors with a lane for each box, of one board or of two side by side.

use fearless_simd::{prelude::*, u8x32, u8x64, u16x16, u16x32, u64x4, u64x8};

/// Builds an array by index. Unlike `array::from_fn`, it is sure to be inlined into the caller's instruction set.
macro_rules! unrolled {
    ([$($value:literal)*] $index:ident => $element:expr) => {
        [$({
            let $index: usize = $value;
            $element
        }),*]
    };
}

macro_rules! three {
    ($index:ident => $element:expr) => { super::lanes::unrolled!([0 1 2] $index => $element) };
}

macro_rules! nine {
    ($index:ident => $element:expr) => {
        crate::strategies::simd::classic::lanes::unrolled!([0 1 2 3 4 5 6 7 8] $index => $element)
    };
}

pub(super) use {nine, three, unrolled};

/// Sixteen lanes for each board. Lane `4 * band + stack` holds a box, and the other seven are padding.
pub(super) trait Lanes<S: Simd>: SimdInt<S, Element = u16> {
    /// A bit for each lane that holds a box.
    const BOXES: u32;

    /// Gives each box the value of the box `BY` further along its band.
    fn along_band<const BY: usize>(self) -> Self;

    /// Gives each box the value of the box `BY` further down its stack.
    fn down_stack<const BY: usize>(self) -> Self;
}

/// Where an element comes from when each group of four has its first three rotated.
const fn rotated(index: usize, by: usize) -> usize {
    if index % 4 == 3 { index } else { index / 4 * 4 + (index % 4 + by) % 3 }
}

/// [`rotated`] for 16-bit lanes, as byte indices within blocks of sixteen bytes.
const fn rotated_bytes<const BYTES: usize>(by: usize) -> [u8; BYTES] {
    let mut source = [0; BYTES];
    let mut byte = 0;
    while byte < BYTES {
        source[byte] = (rotated(byte / 2 % 8, by) * 2 + byte % 2) as u8;
        byte += 1;
    }
    source
}

macro_rules! lanes {
    ($lanes:ident, $bytes:ident, $bands:ident, $boxes:literal) => {
        impl<S: Simd> Lanes<S> for $lanes<S> {
            const BOXES: u32 = $boxes;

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
        }
    };
}

lanes!(u16x16, u8x32, u64x4, 0x0777);
lanes!(u16x32, u8x64, u64x8, 0x0777_0777);
