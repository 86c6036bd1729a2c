//! Listing the sets of digits that some cells may hold between them.

use crate::LayeredGraph;
use crate::infer::bits::ones;

/// Past this many sets, a cage says so little that the bounds of its sum will do.
const MOST_SETS: usize = 128;

/// The sets of `size` digits that add up to `total`, unless they are too many.
pub(super) fn with_sum(side: usize, size: usize, total: i64) -> Option<Vec<u64>> {
    let mut sets = Vec::with_capacity(12);
    add_with_sum(0, side as i64, size as i64, total, &mut sets).map(|()| sets)
}

/// Adds each way to finish `set` with `left` digits, of at most `largest`, that add up to `owed`.
fn add_with_sum(set: u64, largest: i64, left: i64, owed: i64, sets: &mut Vec<u64>) -> Option<()> {
    if left == 0 {
        sets.extend((owed == 0).then_some(set));
        return (sets.len() <= MOST_SETS).then_some(());
    }
    // The next digit is the largest of the rest, so the others lie between 1, 2, … and the run just below it.
    let least_of_others = left * (left - 1) / 2;
    for digit in (left..=largest.min(owed - least_of_others)).rev() {
        if left * digit - least_of_others < owed {
            break;
        }
        add_with_sum(set | 1 << (digit - 1), digit - 1, left - 1, owed - digit, sets)?;
    }
    Some(())
}

/// The sets of `size` digits in which each has every other among its `partners`, unless they are too many.
pub(super) fn of_partners(partners: &[u64], size: usize) -> Option<Vec<u64>> {
    // Each open set has the digits below its least that may still join it.
    let (mut open, mut sets) = (vec![(0_u64, u64::MAX >> (64 - partners.len()))], Vec::new());
    for _ in 0..MOST_SETS * partners.len() {
        let Some((set, joiners)) = open.pop() else { return (sets.len() <= MOST_SETS).then_some(sets) };
        if set.count_ones() as usize == size {
            sets.push(set);
        } else if (set | joiners).count_ones() as usize >= size {
            open.extend(ones(joiners).map(|digit| (set | 1 << digit, joiners & partners[digit] & ((1 << digit) - 1))));
        }
    }
    None
}

/// The sets of different digits that an automaton accepts in some order, unless they are too many.
pub(super) fn accepted_by(graph: &LayeredGraph) -> Option<Vec<u64>> {
    // Each state that can be reached, with the digits on the way to it.
    let mut reached = vec![(0, 0_u64)];
    for edges in graph.layers() {
        let onwards = |&(state, set): &(u32, u64)| {
            let out = edges[edges.partition_point(|edge| edge.from < state)..]
                .iter()
                .take_while(move |edge| edge.from == state);
            out.flat_map(move |edge| ones(edge.digits.bits() & !set).map(move |digit| (edge.to, set | 1 << digit)))
        };
        reached = reached.iter().flat_map(onwards).collect();
        reached.sort_unstable();
        reached.dedup();
        if reached.len() > 2 * MOST_SETS {
            return None;
        }
    }
    (reached.len() <= MOST_SETS / 4).then(|| reached.into_iter().map(|(_, set)| set).collect())
}
