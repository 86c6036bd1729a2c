//! A weighted sum's propagator, by bounds that know that peers differ: three cells of a row add up to 6 at least.
//!
//! It finds the least that the sum can be, and keeps the digits that would not lift that past the total. The same on
//! mirrored digits bounds it from above.

use std::ops::Range;

use super::peers::Peers;
use super::{Cells, Domains, Lanes};

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub cells: Cells,
    /// Stretches of `cells` with one weight, in which every two are peers.
    parts: Vec<(Range<usize>, i64)>,
    total: i64,
    side: usize,
}

/// Whether a sum's arithmetic fits in 16 bits, on a board up to 16x16.
pub(crate) fn is_small(weights: impl Iterator<Item = i64>, total: i64) -> bool {
    total.abs() + 2 * 17 * weights.map(i64::abs).sum::<i64>() <= i16::MAX.into()
}

impl Sum {
    pub fn new(terms: &[(u16, i64)], total: i64, side: usize, peers: &Peers) -> Self {
        let (mut left, mut cells, mut parts) = (terms.to_vec(), Cells::new(), Vec::new());
        while let Some((members, weight)) = largest_part(&left, peers) {
            left.retain(|(cell, _)| !members.contains(cell));
            parts.push((cells.len()..cells.len() + members.len(), weight));
            cells.extend(members);
        }
        Self { cells, parts, total, side }
    }

    pub fn steps(&self) -> usize {
        6 * self.cells.len() + 14 * self.parts.len()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, lowest: &mut Vec<G::Lanes>) {
        for sign in [1, -1] {
            let mut slack = grid.splat((sign * self.total) as u64);
            lowest.clear();
            for (places, weight) in &self.parts {
                let (cells, weight) = (&self.cells[places.clone()], sign * weight);
                let (digits, fixed) = lowest_digits(cells, weight < 0, grid);
                let mirror = if weight < 0 { cells.len() as u64 * (G::Lanes::WIDTH + 1) } else { 0 };
                slack = slack - (digits.total() - grid.splat(mirror)) * grid.splat(weight.unsigned_abs());
                lowest.push(digits & !fixed);
            }
            for ((places, weight), &lowest) in self.parts.iter().zip(&*lowest) {
                let (cells, weight) = (&self.cells[places.clone()], sign * weight);
                let near = within_reach(lowest, cells.len(), self.quotient(slack, weight.unsigned_abs()));
                let near = if weight < 0 { near.mirrored() } else { near };
                for &cell in cells {
                    grid.keep(cell, (near | grid.get(cell).single()) & !slack.if_negative());
                }
            }
        }
    }

    /// By how much a digit of this weight may rise. Vectors cannot divide, so it counts.
    #[inline(always)]
    fn quotient<L: Lanes>(&self, slack: L, weight: u64) -> L {
        if weight == 1 {
            return slack;
        }
        let mut rise = slack.splat(self.side as u64);
        for steps in 1..=self.side as u64 {
            rise = rise + (slack - slack.splat(steps * weight)).if_negative();
        }
        rise
    }
}

/// Gives each cell the first digit, from its own lowest up, that no cell has taken. It also gives the fixed digits.
#[inline(always)]
fn lowest_digits<G: Domains>(cells: &[u16], mirrored: bool, grid: &G) -> (G::Lanes, G::Lanes) {
    let none = grid.splat(0);
    let (mut available, mut fixed, mut taken) = (none, none, none);
    for &cell in cells {
        available |= grid.get(cell);
    }
    available = if mirrored { available.mirrored() } else { available };
    for &cell in cells {
        let digits = if mirrored { grid.get(cell).mirrored() } else { grid.get(cell) };
        let free = available & !taken & (digits | (none - digits));
        taken |= free & (none - free);
        fixed |= digits.single();
    }
    (taken, fixed)
}

/// The digits that are at most `rise` above one of the `count` in `lowest`. Any other would cost more to bring in.
#[inline(always)]
fn within_reach<L: Lanes>(mut lowest: L, count: usize, rise: L) -> L {
    let (span, mut near) = ((rise + rise.splat(1)).digits_up_to(), rise.splat(0));
    for _ in 0..count {
        // To multiply by a single bit is to shift.
        near |= span * (lowest ^ lowest.without_lowest());
        lowest = lowest.without_lowest();
    }
    near
}

/// The largest part that grows greedily from one of the terms.
fn largest_part(terms: &[(u16, i64)], peers: &Peers) -> Option<(Cells, i64)> {
    /// Trying every term of a very long sum would take its length to the third power.
    const MOST_SEEDS: usize = 12;
    let mut largest: Option<(Cells, i64)> = None;
    for &(seed, weight) in terms.iter().take(MOST_SEEDS) {
        if largest.as_ref().is_some_and(|(members, _)| members.contains(&seed)) {
            continue;
        }
        let mut members = Cells::from_slice(&[seed]);
        for &(cell, _) in terms.iter().filter(|term| term.1 == weight) {
            if members.iter().all(|&member| peers.are(member, cell)) {
                members.push(cell);
            }
        }
        if largest.as_ref().is_none_or(|(known, _)| members.len() > known.len()) {
            largest = Some((members, weight));
        }
    }
    largest
}
