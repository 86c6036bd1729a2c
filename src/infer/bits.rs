//! Small sets of places, held in one machine word.

use crate::{Digit, DigitSet};

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(bits: u64) -> impl Iterator<Item = usize> {
    DigitSet::from_bits(bits).iter().map(Digit::index)
}
