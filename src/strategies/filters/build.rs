//! From a layout's constraints to filters, with the constraints that can be derived from them.

use super::leftovers::{self, Equation};
use super::link::Links;
use super::rivals::Rivals;
use super::{Cells, Filter, Group, Link, Paths, Sum, implied, indices, is_small, sets};
use crate::Layout;
use crate::model::Constraint;

/// How much is derived from the stated constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::strategies) enum Derived {
    Nothing,
    /// What pairs imply, and what is left of each house beside the sums within it. It takes less time than an easy puzzle.
    Local,
    /// Also the sums that stick out of one house or several, and what each group points at.
    Everything,
}

/// All of a layout's constraints, ready to run.
#[derive(Clone, Debug)]
pub(in crate::strategies) struct Network {
    /// What each cell may hold from the start.
    pub allowed: Vec<u64>,
    pub filters: Vec<Filter>,
}

impl Network {
    /// The filters of the rules alone, for a strategy that sees to the houses itself.
    pub fn of_rules(layout: &Layout, derived: Derived) -> Self {
        Self::starting_with(Vec::new(), layout, derived)
    }

    pub fn of_houses_and_rules(layout: &Layout, derived: Derived) -> Self {
        Self::starting_with(
            layout.houses().map(|house| whole(indices(house.cells()), layout)).collect(),
            layout,
            derived,
        )
    }

    fn starting_with(mut filters: Vec<Filter>, layout: &Layout, derived: Derived) -> Self {
        let cells = layout.cells().len();
        // A filter is large to move, and few layouts have more than two for each cell.
        filters.reserve(2 * cells);
        let mut network = Self { allowed: vec![layout.digits().bits(); cells], filters };
        let mut in_houses = Rivals::new(cells);
        layout.houses().for_each(|house| in_houses.add(&indices(house.cells())));
        let (mut rivals, mut links) = (in_houses.clone(), Links::new(cells));
        let sums = network.add_stated(layout, &mut rivals, &mut links);
        if derived > Derived::Nothing {
            if !implied::add_rivals(layout, &mut rivals) {
                network.refute();
            }
            network.filters.extend(implied::groups(layout.constraints()).map(Filter::Group));
        }
        sums.iter().for_each(|sum| network.add_sum(sum, layout, &rivals));
        for sum in leftovers::derive(layout, &sums, derived) {
            if is_small(sum.terms.iter().map(|&(_, weight)| weight), sum.total) {
                network.add_sum(&sum, layout, &rivals);
            }
        }
        for filter in network.filters.iter_mut().filter(|_| derived == Derived::Everything) {
            if let Filter::Group(group) = filter {
                group.point_at(&rivals);
            }
        }
        let differing =
            (0..cells as u16).map(|from| Link { from, to: rivals.beyond(&in_houses, from), partners: None });
        network.filters.extend(differing.filter(|link| !link.to.is_empty()).chain(links.finish()).map(Filter::Link));
        if derived == Derived::Everything {
            // Filters that lie close together then run one after another, and pass their findings on at once.
            network.filters.sort_by_cached_key(Filter::middle);
        }
        network
    }

    /// Sorts the constraints out. It gives the sums back, as their filters must wait until all rivals are known.
    fn add_stated(&mut self, layout: &Layout, rivals: &mut Rivals, links: &mut Links) -> Vec<Equation> {
        let mut sums = Vec::new();
        for constraint in layout.constraints() {
            match constraint {
                Constraint::Allowed(cell, digits) => self.allowed[cell.index()] &= digits.bits(),
                Constraint::Distinct(cells) => {
                    rivals.add(&indices(cells));
                    self.filters.extend((cells.len() == layout.side()).then(|| whole(indices(cells), layout)));
                }
                Constraint::Pair(cells, table) => links.add(cells.map(|cell| cell.index() as u16), table),
                Constraint::Sum { terms, total } => sums.push(Equation {
                    terms: terms.iter().map(|&(cell, weight)| (cell.index() as u16, weight)).collect(),
                    total: *total,
                }),
                Constraint::Automaton(cells, automaton) => {
                    self.filters.push(Filter::Paths(Paths { cells: indices(cells), automaton: automaton.clone() }));
                }
            }
        }
        sums
    }

    fn add_sum(&mut self, sum: &Equation, layout: &Layout, rivals: &Rivals) {
        // Only a contradiction is derived with no cells.
        if sum.terms.is_empty() {
            return self.refute();
        }
        let with_sets = |cells: Cells| Some((sets::with_sum(layout.side(), cells.len(), sum.total)?, cells));
        self.filters.push(match as_cage(sum, layout, rivals).and_then(with_sets) {
            Some((sets, cells)) => Filter::Group(Group::new(cells, sets)),
            None => Filter::Sum(Sum::new(&sum.terms, sum.total, layout.side(), rivals)),
        });
    }

    fn refute(&mut self) {
        self.allowed.fill(0);
    }
}

/// A group that holds every digit.
fn whole(cells: Cells, layout: &Layout) -> Filter {
    Filter::Group(Group::new(cells, vec![layout.digits().bits()]))
}

/// The cells of a sum that adds up rivals.
fn as_cage(sum: &Equation, layout: &Layout, rivals: &Rivals) -> Option<Cells> {
    let cells: Cells = sum.terms.iter().map(|&(cell, _)| cell).collect();
    let is_plain = sum.terms.iter().all(|&(_, weight)| weight == 1);
    (is_plain && cells.len() <= layout.side() && rivals.are_all(&cells)).then_some(cells)
}
