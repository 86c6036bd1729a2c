//! From a layout's constraints to propagators, with the constraints that can be derived from them.

use super::leftovers::{self, Equation};
use super::link::Links;
use super::peers::Peers;
use super::{Cells, Either, Group, Link, Propagator, Regular, Sum, implied, indices, is_small, sets};
use crate::Layout;
use crate::model::Constraint;

/// How much is derived from the stated constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Derived {
    Nothing,
    /// What pairs imply, and what is left of each house beside the sums within it. It takes less time than an easy puzzle.
    Local,
    /// Also the sums that stick out of one house or several, and what each group points at.
    Everything,
}

/// All of a layout's constraints, ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// What each cell may hold from the start.
    pub allowed: Vec<u64>,
    pub propagators: Vec<Propagator>,
}

impl Network {
    /// The propagators of the rules alone, for a strategy that sees to the houses itself.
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

    fn starting_with(mut propagators: Vec<Propagator>, layout: &Layout, derived: Derived) -> Self {
        let cells = layout.cells().len();
        // A propagator is large to move, and few layouts have more than two for each cell.
        propagators.reserve(2 * cells);
        let mut network = Self { allowed: vec![layout.digits().bits(); cells], propagators };
        let mut in_houses = Peers::new(cells);
        layout.houses().for_each(|house| in_houses.add(&indices(house.cells())));
        let (mut peers, mut links) = (in_houses.clone(), Links::new(cells));
        let sums = network.add_stated(layout, &mut peers, &mut links);
        if derived > Derived::Nothing {
            if !implied::add_peers(layout, &mut peers) {
                network.refute();
            }
            network.propagators.extend(implied::groups(layout.constraints()).map(Propagator::Group));
        }
        sums.iter().for_each(|sum| network.add_sum(sum, layout, &peers));
        for sum in leftovers::derive(layout, &sums, derived) {
            if is_small(sum.terms.iter().map(|&(_, weight)| weight), sum.total) {
                network.add_sum(&sum, layout, &peers);
            }
        }
        for propagator in network.propagators.iter_mut().filter(|_| derived == Derived::Everything) {
            if let Propagator::Group(group) = propagator {
                group.point_at(&peers);
            }
        }
        let differing = (0..cells as u16).map(|from| Link { from, to: peers.beyond(&in_houses, from), partners: None });
        network
            .propagators
            .extend(differing.filter(|link| !link.to.is_empty()).chain(links.finish()).map(Propagator::Link));
        if derived == Derived::Everything {
            // Propagators that lie close together then run one after another, and pass their findings on at once.
            network.propagators.sort_by_cached_key(Propagator::middle);
        }
        network
    }

    /// Sorts the constraints out. It gives the sums back, as their propagators must wait until all peers are known.
    fn add_stated(&mut self, layout: &Layout, peers: &mut Peers, links: &mut Links) -> Vec<Equation> {
        let mut sums = Vec::new();
        for constraint in layout.constraints() {
            match constraint {
                Constraint::Allowed(cell, digits) => self.allowed[cell.index()] &= digits.bits(),
                Constraint::Distinct(cells) => {
                    peers.add(&indices(cells));
                    self.propagators.extend((cells.len() == layout.side()).then(|| whole(indices(cells), layout)));
                }
                Constraint::Pair(cells, table) => links.add(cells.map(|cell| cell.index() as u16), table),
                Constraint::Sum { terms, total } => sums.push(Equation {
                    terms: terms.iter().map(|&(cell, weight)| (cell.index() as u16, weight)).collect(),
                    total: *total,
                }),
                Constraint::Automaton(cells, automaton) => {
                    self.propagators
                        .push(Propagator::Regular(Regular { cells: indices(cells), graph: automaton.graph() }));
                }
                Constraint::Either(alternatives) => {
                    self.propagators.push(Propagator::Either(Either::new(alternatives, layout, peers)))
                }
            }
        }
        sums
    }

    fn add_sum(&mut self, sum: &Equation, layout: &Layout, peers: &Peers) {
        // Only a contradiction is derived with no cells.
        if sum.terms.is_empty() {
            return self.refute();
        }
        let with_sets = |cells: Cells| Some((sets::with_sum(layout.side(), cells.len(), sum.total)?, cells));
        self.propagators.push(match as_cage(sum, layout, peers).and_then(with_sets) {
            Some((sets, cells)) => Propagator::Group(Group::new(cells, sets)),
            None => Propagator::Sum(Sum::new(&sum.terms, sum.total, layout.side(), peers)),
        });
    }

    fn refute(&mut self) {
        self.allowed.fill(0);
    }
}

/// A group that holds every digit.
fn whole(cells: Cells, layout: &Layout) -> Propagator {
    Propagator::Group(Group::new(cells, vec![layout.digits().bits()]))
}

/// The cells of a sum that adds up peers.
fn as_cage(sum: &Equation, layout: &Layout, peers: &Peers) -> Option<Cells> {
    let cells: Cells = sum.terms.iter().map(|&(cell, _)| cell).collect();
    let is_plain = sum.terms.iter().all(|&(_, weight)| weight == 1);
    (is_plain && cells.len() <= layout.side() && peers.are_all(&cells)).then_some(cells)
}
