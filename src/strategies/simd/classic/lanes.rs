//! What the kernel asks of a vector that has a nine-bit set for each box.

use fearless_simd::{prelude::*, u16x16};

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

/// Builds a constant table by index.
macro_rules! table {
    ($index:ident in $length:expr, $zero:expr => $element:expr) => {{
        let (mut table, mut $index) = ([$zero; $length], 0);
        while $index < $length {
            table[$index] = $element;
            $index += 1;
        }
        table
    }};
}

pub(super) use {nine, table, three, unrolled};

/// Any bit of each half stands for one of two boards that share a vector. A lone board has the first half.
pub(super) const BOARDS: [u32; 2] = [0xffff, 0xffff_0000];

/// A set for each box, with zeros in any room that is left over. Every method works on each box by itself.
pub(super) trait Boxes<S: Simd>: SimdInt<S> {
    /// The same with a 16-bit lane for each box.
    type Wide: SimdInt<S, Element = u16>;

    fn all_digits(simd: S) -> Self;

    #[inline(always)]
    fn none(simd: S) -> Self {
        Self::all_digits(simd) ^ Self::all_digits(simd)
    }

    fn widen(self) -> Self::Wide;

    /// The set of the box `BY` further along the band. The room left over may hold anything.
    fn along_band<const BY: usize>(self) -> Self;

    /// The set of the box `BY` further down the stack.
    fn down_stack<const BY: usize>(self) -> Self;

    fn without_lowest(self) -> Self;

    /// This set if `other` is empty, and otherwise none.
    fn unless(self, other: Self) -> Self;

    /// This set if it has one member, and otherwise none.
    fn if_single(self) -> Self;

    /// This subset of `whole`, or `whole` if it is empty.
    fn or_else(self, whole: Self) -> Self;

    /// `top` less the first position at which the two have the same set, or zero if there is none.
    fn first_equal(part: &[Self; 9], whole: &[Self; 9], top: u16) -> Self::Wide;

    /// The [`BOARDS`] in which some box differs.
    fn differs(self, other: Self) -> u32;

    /// The [`BOARDS`] in which some cell is empty.
    fn have_empty(cells: &[Self; 9]) -> u32;
}

/// A vector of one board, which a frame keeps as eight words.
pub(super) trait Stored<S: Simd>: Boxes<S, Wide = u16x16<S>> {
    /// For each box, by its lane in the wide form, the word that holds it and its lowest bit there.
    const SLOTS: [(usize, u32); 16];

    fn from_wide(wide: Self::Wide) -> Self;

    fn load(simd: S, words: &[u32; 8]) -> Self;

    fn store(self, words: &mut [u32; 8]);
}
