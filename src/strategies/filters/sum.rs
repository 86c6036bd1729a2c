//! A weighted sum's filter.
//!
//! With three open cells or fewer, it tries their digits. With more it keeps to bounds, which know that rivals differ:
//! three cells of a row add up to 6 at least.

use super::{Filtered, Grid, Rivals, Unsatisfiable, is_single};
use crate::strategies::bits::ones;

#[derive(Clone, Debug)]
pub(in crate::strategies) struct Sum {
    /// One group after another.
    pub cells: Vec<u16>,
    groups: Vec<Group>,
    /// For each cell, whether it is taken away and not added, and which of the others are its rivals. Only a sum whose
    /// weights are all 1 or -1 has these.
    terms: Vec<Term>,
    /// It is for digits that count from 0, as their bits do.
    total: i64,
}

/// Cells with one weight, of which every two are rivals.
#[derive(Clone, Copy, Debug)]
struct Group {
    end: usize,
    weight: i64,
    /// What the last run found. Each end has the extreme sum of the group, and the digits that make it.
    low: (i64, u64),
    high: (i64, u64),
}

#[derive(Clone, Copy, Debug)]
struct Term {
    sign: i64,
    rivals: u64,
}

impl Sum {
    pub fn new(terms: &[(u16, i64)], total: i64, rivals: &Rivals) -> Self {
        let (mut left, mut cells, mut groups, mut weights) = (terms.to_vec(), Vec::new(), Vec::new(), Vec::new());
        while let Some((members, weight)) = largest_group(&left, rivals) {
            left.retain(|(cell, _)| !members.contains(cell));
            cells.extend(members);
            weights.resize(cells.len(), weight);
            groups.push(Group { end: cells.len(), weight, low: (0, 0), high: (0, 0) });
        }
        let is_plain = cells.len() <= 64 && weights.iter().all(|weight| weight.abs() == 1);
        let rivals_of = |a| cells.iter().rev().fold(0, |bits, &b| bits << 1 | u64::from(rivals.are(a, b)));
        let terms = cells.iter().zip(&weights).filter(|_| is_plain);
        let terms = terms.map(|(&cell, &sign)| Term { sign, rivals: rivals_of(cell) }).collect();
        Self { cells, groups, terms, total: total - weights.iter().sum::<i64>() }
    }

    #[inline(always)]
    pub fn apply(&mut self, grid: &mut impl Grid) -> Filtered {
        let (mut open, mut owed) = (0_u64, self.total);
        for (place, (&cell, term)) in self.cells.iter().zip(&self.terms).enumerate() {
            let digits = grid.get(cell);
            open |= u64::from(!is_single(digits)) << place;
            owed -= if is_single(digits) { term.sign * i64::from(digits.trailing_zeros()) } else { 0 };
        }
        let mut places = ones(open);
        match [places.next(), places.next(), places.next(), places.next()] {
            _ if self.terms.is_empty() => self.bound(grid),
            [None, ..] => require(owed == 0),
            [Some(a), None, ..] => self.keep(grid, [a], [shift(1, self.terms[a].sign * owed)]),
            [Some(a), Some(b), None, _] => {
                let kept = self.pair([a, b], [grid.get(self.cells[a]), grid.get(self.cells[b])], owed);
                self.keep(grid, [a, b], kept)
            }
            [Some(a), Some(b), Some(c), None] => self.triple(grid, [a, b, c], owed),
            _ => self.bound(grid),
        }
    }

    #[inline(always)]
    fn keep<const N: usize>(&self, grid: &mut impl Grid, places: [usize; N], kept: [u64; N]) -> Filtered {
        require(grid.get(self.cells[places[0]]) & kept[0] != 0)?;
        places.into_iter().zip(kept).for_each(|(place, kept)| grid.keep(self.cells[place], kept));
        Ok(())
    }

    /// The digits with which two cells make `owed`.
    #[inline(always)]
    fn pair(&self, [a, b]: [usize; 2], [first, second]: [u64; 2], owed: i64) -> [u64; 2] {
        let (owed, are_rivals) = (owed * self.terms[a].sign, self.terms[a].rivals >> b & 1 == 1);
        if self.terms[a].sign == self.terms[b].sign {
            let complements = |digits: u64| shift(digits.reverse_bits(), owed - 63);
            let half = if are_rivals && owed % 2 == 0 { shift(1, owed / 2) } else { 0 };
            [first & complements(second) & !half, second & complements(first) & !half]
        } else if are_rivals && owed == 0 {
            [0, 0]
        } else {
            [first & shift(second, owed), second & shift(first, -owed)]
        }
    }

    #[inline(always)]
    fn triple(&self, grid: &mut impl Grid, [a, b, c]: [usize; 3], owed: i64) -> Filtered {
        let [first, second, third] = [a, b, c].map(|place| grid.get(self.cells[place]));
        let mut kept = [0; 3];
        for digit in ones(first) {
            let beside = |place: usize, digits: u64| digits & !((self.terms[a].rivals >> place & 1) << digit);
            let rest =
                self.pair([b, c], [beside(b, second), beside(c, third)], owed - self.terms[a].sign * digit as i64);
            kept = [kept[0] | u64::from(rest[0] != 0) << digit, kept[1] | rest[0], kept[2] | rest[1]];
        }
        self.keep(grid, [a, b, c], kept)
    }

    #[inline(always)]
    fn bound(&mut self, grid: &mut impl Grid) -> Filtered {
        // How far the least sum is below the total, and the greatest above it.
        let (mut below, mut above, mut start) = (self.total, -self.total, 0);
        for group in &mut self.groups {
            group.measure(&self.cells[std::mem::replace(&mut start, group.end)..group.end], grid)?;
            let (low, high) = (group.weight * group.low.0, group.weight * group.high.0);
            (below, above) = (below - low.min(high), above + low.max(high));
        }
        require(below >= 0 && above >= 0)?;
        start = 0;
        for group in &self.groups {
            let (rise, fall) = match group.weight {
                1 => (below, above),
                -1 => (above, below),
                weight if weight > 0 => (below / weight, above / weight),
                weight => (above / -weight, below / -weight),
            };
            let cells = &self.cells[std::mem::replace(&mut start, group.end)..group.end];
            if rise.min(fall) < group.high.0 - group.low.0 {
                group.confine(cells, rise, fall, grid);
            }
        }
        Ok(())
    }
}

impl Group {
    /// Gives each cell the lowest digit from its own lowest up that no cell has taken, and likewise from the top.
    #[inline(always)]
    fn measure(&mut self, cells: &[u16], grid: &impl Grid) -> Filtered {
        let available = cells.iter().fold(0, |all, &cell| all | grid.get(cell));
        let (mut low, mut high) = ((0, 0), (0, 0));
        for &cell in cells {
            let digits = grid.get(cell);
            let upwards = available & !low.1 & (digits | digits.wrapping_neg());
            let downwards = available & !high.1 & u64::MAX.wrapping_shr(digits.leading_zeros());
            require(upwards != 0 && downwards != 0)?;
            low = (low.0 + i64::from(upwards.trailing_zeros()), low.1 | upwards & upwards.wrapping_neg());
            high = (high.0 + i64::from(downwards.ilog2()), high.1 | 1 << downwards.ilog2());
        }
        (self.low, self.high) = (low, high);
        Ok(())
    }

    /// Keeps the digits with which the sum can be within `rise` of its least and within `fall` of its greatest.
    ///
    /// A digit from outside the lowest choice has to replace a lower one in it, so it costs at least the gap to that.
    #[inline(always)]
    fn confine(&self, cells: &[u16], rise: i64, fall: i64, grid: &mut impl Grid) {
        let (mut near_low, mut near_high) = (0, 0);
        let (upwards, downwards) = (u64::MAX >> (63 - rise.min(63)), u64::MAX << (63 - fall.min(63)));
        for (low, high) in ones(self.low.1).zip(ones(self.high.1)) {
            near_low |= upwards << low;
            near_high |= downwards >> (63 - high);
        }
        cells.iter().for_each(|&cell| grid.keep(cell, near_low & near_high));
    }
}

/// The largest group that grows greedily from one of the terms.
fn largest_group(terms: &[(u16, i64)], rivals: &Rivals) -> Option<(Vec<u16>, i64)> {
    /// Trying every term of a very long sum would take its length to the third power.
    const MOST_SEEDS: usize = 12;
    let mut largest: Option<(Vec<u16>, i64)> = None;
    for &(seed, weight) in terms.iter().take(MOST_SEEDS) {
        if largest.as_ref().is_some_and(|(members, _)| members.contains(&seed)) {
            continue;
        }
        let mut members = vec![seed];
        for &(cell, _) in terms.iter().filter(|term| term.1 == weight) {
            members.extend(members.iter().all(|&member| rivals.are(member, cell)).then_some(cell));
        }
        if largest.as_ref().is_none_or(|(known, _)| members.len() > known.len()) {
            largest = Some((members, weight));
        }
    }
    largest
}

#[inline(always)]
fn require(holds: bool) -> Filtered {
    if holds { Ok(()) } else { Err(Unsatisfiable) }
}

/// Adds `by` to each digit, and drops those that leave the word.
#[inline(always)]
fn shift(digits: u64, by: i64) -> u64 {
    match by {
        0..64 => digits << by,
        -63..0 => digits >> -by,
        _ => 0,
    }
}
