//! Listing the sets of digits that some cells may hold between them.

use smallvec::SmallVec;

/// Past this many sets, a cage says so little that the bounds of its sum will do.
const MOST_SETS: usize = 128;

/// The sets of `size` digits that add up to `total`, unless they are too many.
pub(super) fn with_sum(side: usize, size: usize, total: i64) -> Option<Vec<u64>> {
    let can_go_on = |_, sum: usize, digit: usize, left: usize| {
        let least = left * (left + 1) / 2;
        (least as i64..=(left * digit - least) as i64).contains(&(total - (sum + digit) as i64))
    };
    gather(side, size, can_go_on)
}

/// The sets of `size` digits in which each has every other among its `partners`, unless they are too many.
pub(super) fn of_partners(partners: &[u64], size: usize) -> Option<Vec<u64>> {
    gather(partners.len(), size, |set, _, digit, _| set & !partners[digit - 1] == 0)
}

/// Builds sets from the largest digit down. `can_go_on` is told a set, its sum, a next digit, and how many will follow.
fn gather(side: usize, size: usize, can_go_on: impl Fn(u64, usize, usize, usize) -> bool) -> Option<Vec<u64>> {
    let (mut open, mut sets) = (SmallVec::<[_; 32]>::from_slice(&[(0, 0, side + 1, size)]), Vec::new());
    for _ in 0..MOST_SETS * side {
        let Some((set, sum, below, left)) = open.pop() else { return (sets.len() <= MOST_SETS).then_some(sets) };
        if left == 0 {
            sets.push(set);
        } else {
            let digits = (left..below).filter(|&digit| can_go_on(set, sum, digit, left - 1));
            open.extend(digits.map(|digit| (set | 1 << (digit - 1), sum + digit, digit, left - 1)));
        }
    }
    None
}
