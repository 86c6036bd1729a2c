//! Cells that hold one of some sets of digits, in any order: a cage, the rest of its house, or a renban line.
//!
//! Each set has a lane of its own, in which the cells take one round of naked and hidden singles. A digit stays in a
//! cell if some lane comes through that and keeps it. No step depends on the data, so the lanes compile to vectors.

use std::array::from_fn;

use super::{Filtered, Grid, Rivals, Unsatisfiable};

/// A set of digits is a `u16`.
pub(super) const LARGEST_SIDE: usize = 16;
/// With more sets than this, a cage says so little that the bounds of its sum will do.
const MOST_SETS: usize = 128;
const LANES: usize = 8;

type Lanes = [u16; LANES];

#[derive(Clone, Debug)]
pub(in crate::strategies) struct Sets {
    pub cells: Vec<u16>,
    /// The spare lanes hold the empty set, which fits nothing.
    sets: Vec<Lanes>,
}

impl Sets {
    /// The sets that add up to `total`, unless they are too many.
    pub fn with_sum(cells: &[u16], side: usize, total: i64) -> Option<Self> {
        // The digits still to choose are below `next`, and differ.
        let can_go_on = |set: u16, next: usize, left: usize| {
            let owed = total - digits_of(set).map(|digit| digit as i64 + 1).sum::<i64>() - (next as i64 + 1);
            let least = (left * (left + 1) / 2) as i64;
            (least..=(left * (next + 1)) as i64 - least).contains(&owed)
        };
        Self::gather(cells, side, can_go_on)
    }

    /// The sets in which each digit has every other among its `partners`, unless they are too many.
    pub fn of_partners(cells: &[u16], partners: &[u64]) -> Option<Self> {
        Self::gather(cells, partners.len(), |set, next, _| u64::from(set) & !partners[next] == 0)
    }

    /// Builds sets from the largest digit down. `can_go_on` gets a set, its next digit, and how many more it will need.
    fn gather(cells: &[u16], side: usize, can_go_on: impl Fn(u16, usize, usize) -> bool) -> Option<Self> {
        let (mut open, mut sets, mut count) = (vec![(0_u16, side, cells.len())], Vec::new(), 0);
        if side > LARGEST_SIDE {
            return None;
        }
        while let Some((set, below, left)) = open.pop() {
            if left > 0 {
                let nexts = (left - 1..below).filter(|&next| can_go_on(set, next, left - 1));
                open.extend(nexts.map(|next| (set | 1 << next, next, left - 1)));
            } else if count == MOST_SETS {
                return None;
            } else {
                sets.resize(count / LANES + 1, [0; LANES]);
                sets[count / LANES][count % LANES] = set;
                count += 1;
            }
        }
        Some(Self { cells: cells.to_vec(), sets })
    }

    #[inline(always)]
    pub fn apply(&self, grid: &mut impl Grid, rivals: &Rivals) -> Filtered {
        let count = self.cells.len().min(LARGEST_SIDE);
        let (mut kept, mut fitted) = ([[0; LANES]; LARGEST_SIDE], [[0; LANES]; LARGEST_SIDE]);
        let (kept, fitted) = (&mut kept[..count], &mut fitted[..count]);
        let (mut possible, mut avoidable, mut fixed) = ([0; LANES], [0; LANES], [0; LANES]);
        for &sets in &self.sets {
            let (mut once, mut twice, mut naked, mut faults) = ([0; LANES], [0; LANES], [0; LANES], [0; LANES]);
            for (&cell, fitted) in self.cells.iter().zip(&mut *fitted) {
                let candidates = grid.get(cell) as u16;
                *fitted = sets.map(|set| set & candidates);
                let single = fitted.map(|digits| digits & all_if(digits & digits.wrapping_sub(1) == 0));
                faults = from_fn(|lane| faults[lane] | naked[lane] & single[lane]);
                naked = from_fn(|lane| naked[lane] | single[lane]);
                twice = from_fn(|lane| twice[lane] | once[lane] & fitted[lane]);
                once = from_fn(|lane| once[lane] | fitted[lane]);
                fixed = fixed.map(|fixed| fixed | candidates & all_if(candidates & candidates.wrapping_sub(1) == 0));
            }
            let mut covered = [0; LANES];
            for fitted in &mut *fitted {
                for lane in 0..LANES {
                    let digits = fitted[lane];
                    let rest = digits & !(naked[lane] & all_if(digits & digits.wrapping_sub(1) != 0));
                    let hidden = digits & !twice[lane];
                    fitted[lane] = hidden | rest & all_if(hidden == 0);
                    faults[lane] |= hidden & hidden.wrapping_sub(1) | all_if(rest == 0);
                    covered[lane] |= fitted[lane];
                }
            }
            let fits: Lanes = from_fn(|lane| all_if(faults[lane] | (covered[lane] ^ sets[lane]) == 0));
            for (kept, fitted) in kept.iter_mut().zip(&*fitted) {
                *kept = from_fn(|lane| kept[lane] | fitted[lane] & fits[lane]);
            }
            possible = from_fn(|lane| possible[lane] | sets[lane] & fits[lane]);
            avoidable = from_fn(|lane| avoidable[lane] | !sets[lane] & fits[lane]);
        }
        if union(possible) == 0 {
            return Err(Unsatisfiable);
        }
        self.cells.iter().zip(kept).for_each(|(&cell, &mut kept)| grid.keep(cell, union(kept).into()));
        grid.require(&self.cells, (!union(avoidable) & !fixed[0]).into(), rivals);
        Ok(())
    }
}

fn digits_of(set: u16) -> impl Iterator<Item = usize> {
    crate::strategies::bits::ones(set.into())
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    if condition { u16::MAX } else { 0 }
}

#[inline(always)]
fn union(lanes: Lanes) -> u16 {
    lanes.into_iter().fold(0, |all, lane| all | lane)
}
