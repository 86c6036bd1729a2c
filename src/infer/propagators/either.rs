//! Constructive disjunction: each alternative is tried on a copy of its cells, and a digit stays if any one keeps it.

use smallvec::SmallVec;

use super::link::Links;
use super::peers::Peers;
use super::{Cells, Domains, Lanes, Link, Regular, Sum, indices};
use crate::model::Constraint;
use crate::{Cell, Layout};

#[derive(Clone, Debug)]
pub(crate) struct Either {
    pub cells: Cells,
    alternatives: Vec<Alternative>,
}

/// Its propagators name a cell by its place in [`Either::cells`].
#[derive(Clone, Debug, Default)]
struct Alternative {
    allowed: Vec<(u16, u64)>,
    links: Vec<Link>,
    sums: Vec<Sum>,
    regulars: Vec<Regular>,
}

struct Trial<'a, L>(&'a mut [L]);

impl<L: Lanes> Domains for Trial<'_, L> {
    type Lanes = L;

    #[inline(always)]
    fn get(&self, cell: u16) -> L {
        self.0[usize::from(cell)]
    }

    #[inline(always)]
    fn keep(&mut self, cell: u16, digits: L) {
        self.0[usize::from(cell)] &= digits;
    }
}

impl Either {
    pub(super) fn new(alternatives: &[Vec<Constraint>], layout: &Layout, peers: &Peers) -> Self {
        let mut cells = Vec::from_iter(alternatives.iter().flatten().flat_map(Constraint::cells));
        cells.sort_unstable();
        cells.dedup();
        let alternative = |constraints: &Vec<Constraint>| Alternative::new(constraints, &cells, layout.side(), peers);
        Self { alternatives: alternatives.iter().map(alternative).collect(), cells: indices(&cells) }
    }

    pub fn steps(&self) -> usize {
        let steps = |Alternative { links, sums, regulars, .. }: &Alternative| {
            let all = links.iter().map(Link::steps).chain(sums.iter().map(Sum::steps));
            2 * self.cells.len() + all.chain(regulars.iter().map(Regular::steps)).sum::<usize>()
        };
        self.alternatives.iter().map(steps).sum()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        let none = grid.splat(0);
        let mut room = SmallVec::<[G::Lanes; 32]>::from_elem(none, 2 * self.cells.len());
        let (kept, copy) = room.split_at_mut(self.cells.len());
        for Alternative { allowed, links, sums, regulars } in &self.alternatives {
            for (copy, &cell) in copy.iter_mut().zip(&self.cells) {
                *copy = grid.get(cell);
            }
            let trial = &mut Trial(copy);
            for &(cell, digits) in allowed {
                trial.keep(cell, none.splat(digits));
            }
            for link in links {
                link.apply(trial);
            }
            for sum in sums {
                sum.apply(trial, scratch);
            }
            for regular in regulars {
                regular.apply(trial, scratch);
            }
            let mut holds = !none;
            for &digits in &*copy {
                holds &= !digits.if_zero();
            }
            for (kept, &digits) in kept.iter_mut().zip(&*copy) {
                *kept |= digits & holds;
            }
        }
        for (&cell, &digits) in self.cells.iter().zip(&*kept) {
            grid.keep(cell, digits);
        }
    }
}

impl Alternative {
    fn new(constraints: &[Constraint], all: &[Cell], side: usize, on_board: &Peers) -> Self {
        let place = |cell: &Cell| all.partition_point(|other| other < cell) as u16;
        let (mut alternative, mut links) = (Self::default(), Links::new(all.len()));
        let known = on_board.among(&indices(all));
        let mut peers = known.clone();
        for constraint in constraints {
            match constraint {
                Constraint::Allowed(cell, digits) => alternative.allowed.push((place(cell), digits.bits())),
                Constraint::Distinct(cells) => peers.add(&Cells::from_iter(cells.iter().map(place))),
                Constraint::Pair(cells, table) => links.add(cells.each_ref().map(place), table),
                // A cage states its peers before its sum.
                Constraint::Sum { terms, total } => {
                    let terms = Vec::from_iter(terms.iter().map(|(cell, weight)| (place(cell), *weight)));
                    alternative.sums.push(Sum::new(&terms, *total, side, &peers));
                }
                Constraint::Automaton(cells, automaton) => {
                    alternative
                        .regulars
                        .push(Regular { cells: cells.iter().map(place).collect(), graph: automaton.graph() });
                }
                Constraint::Either(_) => unreachable!("an alternative offers no choice of its own"),
            }
        }
        let differing = (0..all.len() as u16).map(|from| Link { from, to: peers.beyond(&known, from), partners: None });
        alternative.links = differing.filter(|link| !link.to.is_empty()).chain(links.finish()).collect();
        alternative
    }
}
