//! Sums that follow from the stated ones, which killer players call innies and outies.
//!
//! Some houses together have a known sum. Take away the stated sums that lie mostly within them, and what is left is a
//! new sum, of the cells that stick in less the cells that stick out. It is worth having if it is short.

use std::collections::BTreeSet;

use super::Derived;
use crate::{House, HouseKind, Layout};

/// Cells in row order, each with its weight, and what they add up to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub terms: Vec<(u16, i64)>,
    pub total: i64,
}

impl Equation {
    /// From a weight for every cell. The first is made positive, so that an equation has one form.
    pub fn of(weights: &[i64], total: i64) -> Self {
        let sign = weights.iter().find(|&&weight| weight != 0).map_or(1, |weight| weight.signum());
        let terms = (0..).zip(weights).filter(|&(_, &weight)| weight != 0);
        Self { terms: terms.map(|(cell, weight)| (cell, sign * weight)).collect(), total: sign * total }
    }

    pub fn is_small(&self) -> bool {
        super::is_small(self.terms.iter().map(|&(_, weight)| weight), self.total)
    }
}

/// A longer sum costs more to propagate than it saves.
const LONGEST: usize = 6;
/// Each area looks through all of the stated sums, so with very many of them only single houses are tried.
const MOST_TERMS_PER_CELL: usize = 4;

/// The short leftover sums that are not stated already.
pub(super) fn derive(layout: &Layout, stated: &[Equation], derived: Derived) -> BTreeSet<Equation> {
    let mut found = BTreeSet::new();
    if stated.is_empty() || derived == Derived::Nothing {
        return found;
    }
    let mut area = Area { weights: vec![0; layout.cells().len()], total: 0, size: 0 };
    let mut note = |area: &Area, has_shrunk: bool| {
        found.extend((has_shrunk && area.size <= LONGEST).then(|| Equation::of(&area.weights, area.total)))
    };
    for house in layout.houses() {
        area.cover(&[house]);
        let has_shrunk = area.shrink(stated, Area::holds);
        note(&area, has_shrunk);
        let has_shrunk = derived >= Derived::Thorough && area.shrink(stated, Area::is_shortened_by);
        note(&area, has_shrunk);
    }
    let terms: usize = stated.iter().map(|equation| equation.terms.len()).sum();
    if derived >= Derived::Thorough && terms <= MOST_TERMS_PER_CELL * layout.cells().len() {
        for_each_block(layout, |houses| {
            area.cover(houses);
            let has_shrunk = area.shrink(stated, Area::is_shortened_by);
            note(&area, has_shrunk);
        });
    }
    for equation in stated.iter().chain([&Equation { terms: Vec::new(), total: 0 }]) {
        found.remove(equation);
    }
    found
}

/// Visits each run of rows, each run of columns, and each choice of a few regions.
fn for_each_block<'a>(layout: &'a Layout, mut visit: impl FnMut(&[House<'a>])) {
    for kind in [HouseKind::Row, HouseKind::Column] {
        let lines: Vec<House<'a>> = layout.houses_of_kind(kind).collect();
        (2..=lines.len()).flat_map(|count| lines.windows(count)).for_each(&mut visit);
    }
    // Of nine regions, any more than four leave the same sum as the others do.
    let most = if layout.side() <= 9 { 4 } else { 2 };
    let regions = layout.regions().filter(|region| region.kind() != HouseKind::Row);
    let mut open: Vec<Vec<House<'a>>> = regions.clone().map(|region| vec![region]).collect();
    while let Some(chosen) = open.pop() {
        visit(&chosen);
        let later =
            regions.clone().filter(|region| chosen.len() < most && region.index() > chosen[chosen.len() - 1].index());
        open.extend(later.map(|region| [&chosen[..], &[region]].concat()));
    }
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
    fn cover(&mut self, houses: &[House<'_>]) {
        self.weights.fill(0);
        (self.total, self.size) = (0, 0);
        for cells in houses.iter().map(|house| house.cells()) {
            cells.iter().for_each(|cell| self.weights[cell.index()] = 1);
            self.total += (cells.len() * (cells.len() + 1) / 2) as i64;
            self.size += cells.len();
        }
    }

    fn holds(&self, equation: &Equation) -> bool {
        equation.terms.iter().all(|&(cell, weight)| self.weights[usize::from(cell)] == weight)
    }

    fn is_shortened_by(&self, equation: &Equation) -> bool {
        self.growth(equation) < 0
    }

    /// By how many cells this equation grows if another is taken away from it.
    fn growth(&self, equation: &Equation) -> isize {
        let growth = |&(cell, weight): &(u16, i64)| {
            let before = self.weights[usize::from(cell)];
            isize::from(before != weight) - isize::from(before != 0)
        };
        equation.terms.iter().map(growth).sum()
    }

    /// Takes away each equation that `is_due`, and says whether any was.
    fn shrink(&mut self, stated: &[Equation], is_due: impl Fn(&Self, &Equation) -> bool) -> bool {
        let before = self.size;
        for equation in stated {
            if is_due(self, equation) {
                self.size = self.size.wrapping_add_signed(self.growth(equation));
                equation.terms.iter().for_each(|&(cell, weight)| self.weights[usize::from(cell)] -= weight);
                self.total -= equation.total;
            }
        }
        self.size < before
    }
}
