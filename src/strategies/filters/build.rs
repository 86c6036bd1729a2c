//! From a layout's constraints to filters, with the constraints that can be derived from them.

use std::sync::Arc;

use super::leftovers::{self, Equation};
use super::{Filter, Links, Network, Paths, Rivals, Sets, Sum};
use crate::model::{Constraint, PairTable};
use crate::{Cell, Digit, DigitSet, Layout};

fn index(cell: &Cell) -> u16 {
    cell.index() as u16
}

impl Network {
    /// With `derive`, it adds the sums that are left over in houses, and the rivals and sets that pairs imply.
    pub fn new(layout: &Layout, derive: bool) -> Self {
        let cells = layout.cells().len();
        let mut network = Self {
            allowed: vec![layout.digits().bits(); cells],
            rivals: Rivals::new(cells),
            links: Links::new(cells),
            filters: Vec::new(),
        };
        layout.houses().for_each(|house| network.rivals.add(house.cells().iter().map(index)));
        let mut sums = Vec::new();
        for constraint in layout.constraints() {
            match constraint {
                Constraint::Allowed(cell, digits) => network.allowed[cell.index()] &= digits.bits(),
                Constraint::Distinct(cells) => network.rivals.add(cells.iter().map(index)),
                Constraint::Pair(cells, table) => network.links.add(cells.each_ref().map(index), table),
                Constraint::Sum { terms, total } => sums.push(Equation {
                    terms: terms.iter().map(|(cell, weight)| (index(cell), *weight)).collect(),
                    total: *total,
                }),
                Constraint::Automaton(cells, automaton) => {
                    network.filters.push(Filter::Paths(Paths::new(cells.iter().map(index).collect(), automaton)));
                }
            }
        }
        if derive {
            network.derive_from_pairs(layout);
            sums.extend(leftovers::derive(layout, &sums));
        }
        sums.iter().for_each(|sum| network.add_sum(sum, layout.side()));
        network.filters.sort_by_key(|filter| match filter {
            Filter::Sets(sets) => (0, sets.cells.len()),
            Filter::Sum(sum) => (1, sum.cells.len()),
            Filter::Paths(paths) => (2, paths.cells.len()),
        });
        network
    }

    fn add_sum(&mut self, Equation { terms, total }: &Equation, side: usize) {
        let cells: Vec<u16> = terms.iter().map(|&(cell, _)| cell).collect();
        if cells.is_empty() {
            // Only a contradiction is derived with no cells.
            self.allowed[0] = 0;
            return;
        }
        let is_cage = terms.iter().all(|&(_, weight)| weight == 1) && self.rivals.are_all(&cells);
        let sets = is_cage.then(|| Sets::with_sum(&cells, side, *total)).flatten();
        self.filters.push(sets.map_or_else(|| Filter::Sum(Sum::new(terms, *total, &self.rivals)), Filter::Sets));
    }

    fn derive_from_pairs(&mut self, layout: &Layout) {
        let (constraints, mut equal) = (layout.constraints(), Vec::new());
        for (place, constraint) in constraints.iter().enumerate() {
            match constraint {
                Constraint::Pair(cells, table) => {
                    let mut rows = layout.digits().iter().zip(table.iter());
                    if rows.clone().all(|(digit, partners)| !partners.contains(digit)) {
                        self.rivals.add(cells.iter().map(index));
                    } else if rows.all(|(digit, &partners): (Digit, _)| partners == DigitSet::from(digit)) {
                        equal.push(cells.each_ref().map(index));
                    }
                }
                Constraint::Distinct(cells) if cells.len() > 2 => {
                    let cells: Vec<u16> = cells.iter().map(index).collect();
                    let Some(table) = table_of_every_pair(&cells, &constraints[place + 1..]) else { continue };
                    let partners: Vec<u64> = table.iter().map(|partners| partners.bits()).collect();
                    self.filters.extend(Sets::of_partners(&cells, &partners).map(Filter::Sets));
                }
                _ => {}
            }
        }
        if !self.rivals.share(&equal) {
            self.allowed[0] = 0;
        }
    }
}

/// The one symmetric table by which the `following` constraints tie every two of `cells`, as on a renban line.
fn table_of_every_pair<'a>(cells: &[u16], following: &'a [Constraint]) -> Option<&'a PairTable> {
    let Some(Constraint::Pair(_, table)) = following.first() else { return None };
    let mut following = following.iter();
    let mut is_next = |pair: [u16; 2]| {
        matches!(following.next(), Some(Constraint::Pair(cells, same))
            if cells.each_ref().map(index) == pair && Arc::ptr_eq(same, table))
    };
    let has_all = (0..cells.len()).all(|later| (0..later).all(|earlier| is_next([cells[earlier], cells[later]])));
    let allows = |a: usize, b: usize| table[a].contains(Digit::from_index(b));
    let is_symmetric = || (0..table.len()).all(|a| (0..a).all(|b| allows(a, b) == allows(b, a)));
    (has_all && is_symmetric()).then_some(table)
}
