//! From a layout's constraints to propagators, with the constraints that can be derived from them.

use super::leftovers::{self, Equation};
use super::link::Links;
use super::peers::Peers;
use super::{
    Balance, Cells, Circles, Either, Group, Link, Propagator, Regular, Stretch, Sum, implied, indices, linear, sets,
    tight,
};
use crate::model::Constraint;
use crate::{House, HouseKind, Layout, Rule, RuleKind};

/// The derivations that set sums against each other look at no more of them.
pub(super) const MOST_SUMS: usize = 100;

/// How much is derived from the stated constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Derived {
    Nothing,
    /// What pairs imply, and what is left of each house beside the sums within it. It takes less time than an easy puzzle.
    Local,
    /// Also the leftovers of several houses, and what each group points at.
    Thorough,
    /// Also what long sums say together. It takes as long as a thousand guesses.
    Everything,
}

/// All of a layout's constraints, ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// What each cell may hold from the start.
    pub allowed: Vec<u64>,
    pub propagators: Vec<Propagator>,
    /// The steps of them all.
    pub work: u64,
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
        let mut network = Self { allowed: vec![layout.digits().bits(); cells], propagators, work: 0 };
        let in_houses = peers_in(layout.houses(), layout);
        let (mut peers, mut links) = (in_houses.clone(), Links::new(cells));
        let sums = network.add_stated(layout, derived, &mut peers, &mut links);
        if derived > Derived::Nothing {
            if !implied::add_peers(layout, &mut peers) {
                network.refute();
            }
            network.propagators.extend(implied::groups(layout.constraints()).map(Propagator::Group));
        }
        sums.iter().for_each(|sum| network.add_sum(sum, layout, &peers));
        for sum in leftovers::derive(layout, &sums, derived).iter().filter(|sum| sum.is_small()) {
            network.add_sum(sum, layout, &peers);
        }
        if derived == Derived::Everything && !sums.is_empty() {
            network.add_blends(layout, &sums, &peers);
        }
        if derived >= Derived::Thorough {
            network.add_thorough(layout, &sums, &peers);
        }
        let differing = (0..cells as u16).map(|from| Link { from, to: peers.beyond(&in_houses, from), partners: None });
        network
            .propagators
            .extend(differing.filter(|link| !link.to.is_empty()).chain(links.finish()).map(Propagator::Link));
        if derived >= Derived::Thorough {
            // Propagators that lie close together then run one after another, and pass their findings on at once.
            network.propagators.sort_by_cached_key(Propagator::middle);
        }
        network.work = network.propagators.iter().map(Propagator::steps).sum::<usize>() as u64;
        network
    }

    /// Sorts the constraints out. It gives the sums back, as their propagators must wait until all peers are known.
    fn add_stated(&mut self, layout: &Layout, derived: Derived, peers: &mut Peers, links: &mut Links) -> Vec<Equation> {
        let mut sums = Vec::new();
        for (constraint, rule) in layout.constraints().iter().zip(layout.sources_of_constraints()) {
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
                    let regular = || Propagator::Regular(Regular { cells: indices(cells), graph: automaton.graph() });
                    let is_house =
                        derived > Derived::Nothing && cells.len() == layout.side() && peers.are_all(&indices(cells));
                    let stretch = is_house.then(|| as_stretch(rule, indices(cells))).flatten();
                    self.propagators.push(stretch.map_or_else(regular, Propagator::Stretch));
                }
                Constraint::Either(alternatives) => {
                    self.propagators.push(Propagator::Either(Either::new(alternatives, layout, peers)))
                }
            }
        }
        sums
    }

    fn add_blends(&mut self, layout: &Layout, sums: &[Equation], peers: &Peers) {
        let side = layout.side() as i64;
        let terms = |house: House<'_>| house.cells().iter().map(|cell| (cell.index() as u16, 1)).collect();
        let houses =
            Vec::from_iter(layout.houses().map(|house| Equation { terms: terms(house), total: side * (side + 1) / 2 }));
        if linear::contradict(houses.iter().chain(sums.iter().take(MOST_SUMS)), layout.cells().len()) {
            return self.refute();
        }
        // A killer's sets and leftovers say all that a blend would.
        if layout.rules().iter().any(|rule| rule.kind() != RuleKind::Cage) {
            tight::derive(&houses, sums, layout.side()).iter().for_each(|sum| self.add_sum(sum, layout, peers));
        }
    }

    fn add_thorough(&mut self, layout: &Layout, sums: &[Equation], peers: &Peers) {
        let lines = [HouseKind::Row, HouseKind::Column].map(|kind| Vec::from_iter(layout.houses_of_kind(kind)));
        for houses in lines.into_iter().chain([layout.regions().collect()]) {
            // A long sum's bounds depend on how it is cut into parts, and each way sees something else.
            for sum in sums.iter().filter(|sum| sum.terms.len() > 2 * layout.side()) {
                let peers = peers_in(houses.iter().copied(), layout);
                self.propagators.push(Propagator::Sum(Sum::new(&sum.terms, sum.total, layout.side(), &peers)));
            }
            for rule in layout.rules().iter().filter(|rule| rule.kind() == RuleKind::CountingCircles) {
                let cells = rule.cells().map(|(row, column)| (row * layout.side() + column) as u16).collect();
                self.propagators.extend(Circles::new(cells, houses.iter().copied(), layout).map(Propagator::Circles));
            }
        }
        let group = |propagator: &Propagator| match propagator {
            Propagator::Regular(Regular { cells, graph }) if cells.len() < layout.side() && peers.are_all(cells) => {
                Some(Propagator::Group(Group::new(cells.clone(), sets::accepted_by(graph)?)))
            }
            _ => None,
        };
        let groups = Vec::from_iter(self.propagators.iter().filter_map(group));
        self.propagators.extend(groups.into_iter().chain(Balance::all(layout).into_iter().map(Propagator::Balance)));
        for propagator in &mut self.propagators {
            if let Propagator::Group(group) = propagator {
                group.point_at(peers);
            }
        }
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
        self.propagators.push(Propagator::Group(Group::new(Cells::from_slice(&[0]), Vec::new())));
    }
}

fn peers_in<'a>(houses: impl Iterator<Item = House<'a>>, layout: &Layout) -> Peers {
    let mut peers = Peers::new(layout.cells().len());
    houses.for_each(|house| peers.add(&indices(house.cells())));
    peers
}

fn as_stretch(rule: &Rule, house: Cells) -> Option<Stretch> {
    match rule.kind() {
        RuleKind::Sandwich => Stretch::sandwich(house, rule.number()?.into()),
        RuleKind::XSum => Stretch::x_sum(house, rule.number()?.into()),
        _ => None,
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
