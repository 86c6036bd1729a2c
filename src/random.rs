//! Seeded randomness whose stream is frozen: corpora, shuffles and studies are made again from it.

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Random numbers that are the same for a seed on every platform and in every release.
///
/// It is xoshiro256++ with range and shuffle rules of our own, because `rand`'s may change between its versions. Every
/// draw takes 64 bits, so the stream does not depend on the width of a pointer. A random strategy starts one from
/// [`Search::seed`](crate::Search::seed).
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream of this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Stream number `index` of `seed`. It can be made without the streams before it, so on any thread.
    #[inline]
    pub(crate) fn derived(seed: u64, index: u64) -> Self {
        // Without the mixing, stream 1 of seed 0 would be stream 0 of seed 1.
        Self::new(SplitMix64::seed_from_u64(seed).next_u64().wrapping_add(index))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, with a bias of at most `bound` in 2^64. A `bound` of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to 1, in steps of 2^-53.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The Fisher-Yates shuffle.
    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers from 0 to `len - 1` in a random order.
    pub(crate) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..len).collect();
        self.shuffle(&mut numbers);
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    /// The values were worked out apart from this code, from the published algorithms.
    #[test]
    fn the_stream_is_frozen() {
        assert_eq!(Rng::new(1).next_u64(), 14_971_601_782_005_023_387);
        assert_eq!(Rng::derived(1, 2).next_u64(), 17_343_244_953_536_433_221);
        assert_eq!(Rng::new(7).permutation(9), [3, 8, 6, 7, 4, 2, 5, 1, 0]);
    }
}
