//! Sets of digits, or of places in a house, as the bits of one word.

use crate::{Digit, DigitSet};

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(bits: u64) -> impl Iterator<Item = usize> + Clone {
    DigitSet::from_bits(bits).iter().map(Digit::index)
}

#[inline]
pub(crate) fn lowest(bits: u64) -> usize {
    bits.trailing_zeros() as usize
}

#[inline]
pub(crate) fn count(bits: u64) -> usize {
    bits.count_ones() as usize
}

/// Cheaper than counting for a small `most`, as the baseline x86-64 has no instruction that counts.
#[inline]
pub(crate) fn at_most(most: usize, bits: u64) -> bool {
    (0..most).fold(bits, |bits, _| bits & bits.wrapping_sub(1)) == 0
}

#[inline]
pub(crate) fn several(bits: u64) -> bool {
    !at_most(1, bits)
}

#[inline]
pub(crate) fn exactly(wanted: usize, bits: u64) -> bool {
    at_most(wanted, bits) & !at_most(wanted - 1, bits)
}

/// The bits that pass a test.
#[inline]
pub(crate) fn filter(bits: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    ones(bits).fold(0, |kept, bit| kept | u64::from(keep(bit)) << bit)
}

/// Visits each choice of `SIZE` items whose sets together have `SIZE` members, with those members.
///
/// This is the one idea behind naked sets (cells and their digits), hidden sets (digits and their places) and fish
/// (lines and their places). An item with a single member is left to the singles.
#[inline(always)]
pub(crate) fn locked_sets<const SIZE: usize, E>(
    items: u64,
    set_of: impl Fn(usize) -> u64,
    mut visit: impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<(), E> {
    const { assert!(2 <= SIZE && SIZE <= 4) };
    let small = filter(items, |item| several(set_of(item)) & at_most(SIZE, set_of(item)));
    if at_most(SIZE - 1, small) {
        return Ok(());
    }
    // Each choice so far, with one later item more. This is `choose`, unrolled for speed.
    let set_of = &set_of;
    let grown = |(chosen, members, later): (u64, u64, u64)| {
        let with = move |item: usize| (chosen | 1 << item, members | set_of(item), later & (!1 << item));
        ones(later).map(with).filter(|&(_, members, _)| at_most(SIZE, members))
    };
    let mut finish = |(chosen, members, _)| if at_most(SIZE - 1, members) { Ok(()) } else { visit(chosen, members) };
    for one in grown((0, 0, small)) {
        for two in grown(one) {
            match SIZE {
                2 => finish(two)?,
                3 => grown(two).try_for_each(&mut finish)?,
                _ => grown(two).flat_map(grown).try_for_each(&mut finish)?,
            }
        }
    }
    Ok(())
}

/// Adds `more` of `items` to the items and members `so_far`, in every way that ends with exactly `size` members.
pub(crate) fn choose<E>(
    mut items: u64,
    more: usize,
    so_far: (u64, u64),
    size: usize,
    set_of: &impl Fn(usize) -> u64,
    visit: &mut impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<(), E> {
    if more == 0 {
        return if count(so_far.1) == size { visit(so_far.0, so_far.1) } else { Ok(()) };
    }
    while items != 0 {
        let item = lowest(items);
        items &= items - 1;
        let members = so_far.1 | set_of(item);
        if at_most(size, members) {
            choose(items, more - 1, (so_far.0 | 1 << item, members), size, set_of, visit)?;
        }
    }
    Ok(())
}
