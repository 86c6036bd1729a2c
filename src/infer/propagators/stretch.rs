//! A house of which some stretch has a known sum, as between a sandwich's crusts or in an x-sum.
//!
//! An automaton would not know that the digits differ. This tries each place for the stretch with each set of digits.

use std::ops::Range;

use super::{Cells, Domains, Lanes, sets};

#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub cells: Cells,
    digits: u64,
    cases: Vec<Case>,
}

/// One place for the stretch.
#[derive(Clone, Debug)]
struct Case {
    /// The places that say where it is, and the digits that they hold between them.
    pins: [usize; 2],
    pinned: u64,
    inside: Range<usize>,
    /// What the cells inside may hold.
    sets: Vec<u64>,
}

impl Stretch {
    /// It is `None` if the sets are too many, and so is the next.
    pub fn sandwich(cells: Cells, sum: i64) -> Option<Self> {
        let side = cells.len();
        let mut cases = Vec::new();
        for length in 0..side.checked_sub(1)? {
            let case = Case::new(side, [0, length + 1], 1 | 1 << (side - 1), 1..length + 1, sum)?;
            cases.extend((0..side - length - 1).map(|start| Case {
                pins: [start, start + length + 1],
                inside: start + 1..start + length + 1,
                ..case.clone()
            }));
        }
        Some(Self::new(cells, cases))
    }

    pub fn x_sum(cells: Cells, sum: i64) -> Option<Self> {
        let case = |first: usize| Case::new(cells.len(), [0, 0], 1 << (first - 1), 1..first, sum - first as i64);
        let cases = (1..=cells.len()).map(case).collect::<Option<_>>()?;
        Some(Self::new(cells, cases))
    }

    fn new(cells: Cells, mut cases: Vec<Case>) -> Self {
        cases.retain(|case| !case.sets.is_empty());
        Self { digits: u64::MAX >> (64 - cells.len()), cells, cases }
    }

    pub fn steps(&self) -> usize {
        self.cases.iter().map(|case| 2 + case.sets.len()).sum::<usize>() * self.cells.len()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        let (none, count) = (grid.splat(0), self.cells.len());
        scratch.clear();
        scratch.resize(2 * count, none);
        let (candidates, kept) = scratch.split_at_mut(count);
        for (digits, &cell) in candidates.iter_mut().zip(&self.cells) {
            *digits = grid.get(cell);
        }
        for Case { pins: [first, second], pinned, inside, sets } in &self.cases {
            let (others, pinned) = (grid.splat(self.digits & !pinned), grid.splat(*pinned));
            let misplaced = misfit(&[candidates[*first], candidates[*second]], &[], pinned);
            if !misplaced.is_zero_somewhere() {
                continue;
            }
            let (before, after) = (..*first, inside.end.max(second + 1)..);
            let (mut within, mut without, mut possible) = (none, none, none);
            for &set in sets {
                let (set, rest) = (grid.splat(set), others & !grid.splat(set));
                let inner = misfit(&candidates[inside.clone()], &[], set);
                let fits =
                    (misplaced | inner | misfit(&candidates[before], &candidates[after.clone()], rest)).if_zero();
                (within, without, possible) = (within | set & fits, without | rest & fits, possible | pinned & fits);
            }
            for (place, kept) in kept.iter_mut().enumerate() {
                *kept |= match place {
                    _ if inside.contains(&place) => within,
                    _ if place == *first || place == *second => possible,
                    _ => without,
                };
            }
        }
        for (&cell, &digits) in self.cells.iter().zip(&*kept) {
            grid.keep(cell, digits);
        }
    }
}

impl Case {
    fn new(side: usize, pins: [usize; 2], pinned: u64, inside: Range<usize>, sum: i64) -> Option<Self> {
        let mut sets = sets::with_sum(side, inside.len(), sum)?;
        sets.retain(|set| set & pinned == 0);
        Some(Self { pins, pinned, inside, sets })
    }
}

/// Zero if each of the cells has a digit of `set`, and each of those has a cell.
#[inline(always)]
fn misfit<L: Lanes>(cells: &[L], more: &[L], set: L) -> L {
    let (mut available, mut lacking) = (set.splat(0), set.splat(0));
    for part in [cells, more] {
        for &digits in part {
            available |= digits;
            lacking |= (digits & set).if_zero();
        }
    }
    lacking | (set & !available)
}
