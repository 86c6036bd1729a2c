//! Sums that follow from the stated ones, which killer players call innies and outies.
//!
//! Some houses together have a known sum. Take away the stated sums that lie mostly within them, and what is left is a
//! new sum, of the cells that stick in less the cells that stick out. It is worth having if it is short.

use std::collections::BTreeSet;

use crate::{House, HouseKind, Layout};

/// Cells in row order, each with its weight, and what they add up to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub terms: Vec<(u16, i64)>,
    pub total: i64,
}

pub(super) fn derive(layout: &Layout, stated: &[Equation]) -> BTreeSet<Equation> {
    let mut found = BTreeSet::new();
    if stated.is_empty() {
        return found;
    }
    let longest = 8 as usize;
    let mut area = Area { weights: vec![0; layout.cells().len()], total: 0, size: 0 };
    for house in layout.houses() {
        area.cover([house].into_iter());
        stated.iter().filter(|equation| area.holds(equation)).collect::<Vec<_>>().into_iter().for_each(|equation| {
            if area.holds(equation) {
                area.add(equation, -1);
            }
        });
        found.extend((area.size < layout.side()).then(|| area.equation()));
    }
    let mut try_houses = |houses: &mut dyn Iterator<Item = House<'_>>| {
        area.cover(houses);
        let (size, is_changed) = (area.size, area.shrink(stated));
        found.extend((is_changed && area.size <= longest && area.size < size + 1 as usize).then(|| area.equation()));
    };
    for kind in [HouseKind::Row, HouseKind::Column] {
        for first in 0..layout.side() {
            for count in 1..=layout.side() - first {
                try_houses(&mut layout.houses_of_kind(kind).skip(first).take(count));
            }
        }
    }
    let regions: Vec<House<'_>> = layout.regions().filter(|region| region.kind() != HouseKind::Row).collect();
    let most = if regions.len() <= 9 { 4 as usize } else { 2 };
    let mut open: Vec<Vec<usize>> = (0..regions.len()).map(|region| vec![region]).collect();
    while let Some(chosen) = open.pop() {
        try_houses(&mut chosen.iter().map(|&region| regions[region]));
        if chosen.len() < most {
            open.extend((chosen[chosen.len() - 1] + 1..regions.len()).map(|next| [&chosen[..], &[next]].concat()));
        }
    }
    found.retain(|equation| !stated.contains(equation) && (equation.total != 0 || !equation.terms.is_empty()));
    found
}

/// An equation with a weight for every cell.
struct Area {
    weights: Vec<i64>,
    total: i64,
    /// How many weights are not zero.
    size: usize,
}

impl Area {
    /// Starts afresh from some houses that share no cell.
    fn cover<'a>(&mut self, houses: impl Iterator<Item = House<'a>>) {
        self.weights.fill(0);
        (self.total, self.size) = (0, 0);
        for cells in houses.map(House::cells) {
            cells.iter().for_each(|cell| self.weights[cell.index()] = 1);
            self.total += (cells.len() * (cells.len() + 1) / 2) as i64;
            self.size += cells.len();
        }
    }

    fn holds(&self, equation: &Equation) -> bool {
        equation.terms.iter().all(|&(cell, weight)| self.weights[usize::from(cell)] == weight)
    }

    /// By how many cells adding `times` the equation would grow this one.
    fn growth(&self, equation: &Equation, times: i64) -> isize {
        let growth = |&(cell, weight): &(u16, i64)| {
            let before = self.weights[usize::from(cell)];
            isize::from(before + times * weight != 0) - isize::from(before != 0)
        };
        equation.terms.iter().map(growth).sum()
    }

    fn add(&mut self, equation: &Equation, times: i64) {
        self.size = self.size.wrapping_add_signed(self.growth(equation, times));
        equation.terms.iter().for_each(|&(cell, weight)| self.weights[usize::from(cell)] += times * weight);
        self.total += times * equation.total;
    }

    /// Takes away each equation that makes this one shorter, and says whether any did.
    fn shrink(&mut self, stated: &[Equation]) -> bool {
        let before = self.size;
        for equation in stated {
            if self.growth(equation, -1) < 0 {
                self.add(equation, -1);
            }
        }
        self.size < before
    }

    /// The first weight is positive, so that an equation has one form.
    fn equation(&self) -> Equation {
        let sign = self.weights.iter().find(|&&weight| weight != 0).map_or(1, |weight| weight.signum());
        let terms = (0..).zip(&self.weights).filter(|&(_, &weight)| weight != 0);
        Equation { terms: terms.map(|(cell, weight)| (cell, sign * weight)).collect(), total: sign * self.total }
    }
}
