//! What follows for counting circles from the houses: each has a digit once, so a 7 needs circles in seven rows.

use super::{Cells, Domains, Lanes, indices, sets};
use crate::{House, Layout};

#[derive(Clone, Debug)]
pub(crate) struct Circles {
    pub cells: Cells,
    /// For each house, its circles and its other cells.
    houses: Vec<(Cells, Cells)>,
    /// The digits that are used add up to the number of circles.
    sets: Vec<u64>,
    side: u64,
}

impl Circles {
    /// The `houses` must cover the board. It is `None` if the sets are too many.
    pub fn new<'a>(cells: Cells, houses: impl Iterator<Item = House<'a>>, layout: &Layout) -> Option<Self> {
        let side = layout.side();
        let sets: Option<Vec<_>> = (1..=side).map(|size| sets::with_sum(side, size, cells.len() as i64)).collect();
        let split = |house: House<'_>| indices(house.cells()).into_iter().partition(|cell| cells.contains(cell));
        Some(Self { houses: houses.map(split).collect(), sets: sets?.concat(), side: side as u64, cells })
    }

    pub fn steps(&self) -> usize {
        4 * self.houses.len().pow(2) + self.sets.len()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, available: &mut Vec<G::Lanes>) {
        let none = grid.splat(0);
        let mut used = none;
        available.clear();
        for (circles, _) in &self.houses {
            let mut digits = none;
            for &cell in circles {
                digits |= grid.get(cell);
                used |= grid.get(cell).single();
            }
            available.push(digits);
        }
        let (mut short, mut just_enough) = (none, none);
        for value in 1..=self.side {
            let (digit, mut spare) = (grid.splat(1 << (value - 1)), none - grid.splat(value));
            for &digits in &*available {
                // All ones is -1.
                spare = spare - !(digits & digit).if_zero();
            }
            short |= digit & spare.if_negative();
            just_enough |= digit & spare.if_zero();
        }
        let (mut possible, mut avoidable) = (none, none);
        for &set in &self.sets {
            let set = grid.splat(set);
            let fits = ((set & short) | (used & !set)).if_zero();
            possible |= set & fits;
            avoidable |= !set & fits;
        }
        for ((circles, others), &digits) in self.houses.iter().zip(&*available) {
            for &cell in circles {
                grid.keep(cell, possible);
            }
            for &cell in others {
                grid.keep(cell, !(digits & just_enough & !avoidable));
            }
        }
    }
}
