//! Other techniques inside a chain: they run on the grid as the assumption has left it.

use std::sync::Arc;

use super::branch::{Branch, Lemma};
use super::graph::{ImplicationGraph, Literal};
use crate::logic::Technique;
use crate::logic::bits::ones;
use crate::logic::collector::{Collector, Done};
use crate::logic::dispatcher::Dispatcher;
use crate::logic::finding::{Finding, Form, Ground};
use crate::logic::grid::Grid;

pub(super) struct Nested {
    /// The outer grid, less the candidates that the branch has ruled out. No cell is filled in.
    supposed: Grid,
    /// How much of the branch's trail that takes in.
    synced: usize,
    dispatcher: Dispatcher,
    findings: Vec<(Technique, Finding)>,
}

impl Nested {
    /// The one in `slot`, made ready for a new branch on `grid`.
    pub fn ready<'a>(slot: &'a mut Option<Box<Self>>, grid: &Grid) -> &'a mut Self {
        slot.take_if(|nested| !Arc::ptr_eq(&nested.supposed.geometry, &grid.geometry));
        let nested = slot.get_or_insert_with(|| {
            let supposed = Grid::new(grid.geometry.clone());
            Box::new(Self { supposed, synced: 0, dispatcher: Dispatcher::default(), findings: Vec::new() })
        });
        nested.supposed.copy_from(grid);
        nested.synced = 0;
        // What was there before the assumption is no consequence of it.
        nested.dispatcher.reset(grid.clock);
        nested
    }

    /// Adds to `branch` all that the first useful one of `inner` rules out, and says whether there was one.
    pub fn extend(
        &mut self,
        grid: &Grid,
        graph: &ImplicationGraph,
        branch: &mut Branch,
        inner: &[Technique],
        outer: &mut Collector<'_>,
    ) -> Result<bool, Done> {
        for literal in branch.trail()[self.synced..].iter().filter(|literal| !literal.holds()) {
            let (cell, digit) = graph.candidate(literal.candidate());
            self.supposed.remove(cell, digit);
        }
        self.synced = branch.trail().len();
        let mut collector = Collector {
            wants_proofs: true,
            wants_inner_proofs: outer.wants_inner_proofs,
            all: Some(&mut self.findings),
            ..Collector::new(outer.interrupt)
        };
        self.dispatcher.search(&self.supposed, inner.iter().copied(), &mut collector);
        outer.is_interrupted = collector.is_interrupted;
        // Of two chains that rule out the same candidate, the easier one does.
        self.findings.sort_by_key(|(_, finding)| (finding.rank.nodes > 0).then_some(finding.rank));
        for (technique, mut finding) in self.findings.drain(..) {
            if let Some((cell, digit)) = finding.placement {
                finding = finding.removing(&self.supposed, [cell], !(1 << digit));
            }
            let victims = finding.removals.iter().map(|&(cell, digit)| graph.number(cell.into(), digit.into()));
            let Some(victim) = victims.clone().find(|&victim| branch.depth(Literal::off(victim)).is_none()) else {
                continue;
            };
            let (start, first_gap) = (branch.premises.len(), branch.gaps.len());
            each_gap(grid, technique, &finding, |cell, digits| {
                let gone = digits & grid.marks[cell] & !self.supposed.marks[cell];
                branch.premises.extend(ones(gone).map(|digit| Literal::off(graph.number(cell, digit))));
                if outer.all.is_some() {
                    branch.gaps.push((cell, digits));
                }
            });
            if branch.premises.len() > start {
                let (premises, gaps) = (start..branch.premises.len(), first_gap..branch.gaps.len());
                let proof = outer.wants_inner_proofs.then(|| Arc::new(finding.clone()));
                branch.lemmas.push(Lemma { technique, nodes: finding.rank.nodes, victim, premises, gaps, proof });
                victims.for_each(|victim| branch.conclude_from_lemma(graph, victim));
            }
        }
        outer.poll()?;
        Ok(branch.trail().len() > self.synced)
    }
}

/// Visits the cells, each with some digits, whose absence from the pencilmarks the finding relies on.
fn each_gap(grid: &Grid, technique: Technique, finding: &Finding, mut visit: impl FnMut(usize, u64)) {
    let places = |house: usize| grid.cells_at(house, grid.houses[house].open);
    finding.chains.iter().flatten().flat_map(|link| &link.gaps).for_each(|&(cell, digits)| visit(cell, digits));
    // A chain relies on each group in which it takes a candidate for the last, and on the group that it starts from.
    for link in finding.chains.iter().flatten().filter(|link| link.holds) {
        let house = match (link.ground, finding.rank.form) {
            (Ground::House(house), _) => Some(house),
            (Ground::Assumed, Form::House) => Some(finding.houses[0].into()),
            (Ground::Evident, _) | (Ground::Assumed, Form::Cell) => None,
            _ => continue,
        };
        match house {
            Some(house) => places(house).for_each(|cell| visit(cell, 1 << link.digit)),
            None => visit(link.cell, u64::MAX),
        }
    }
    if technique == Technique::NakedPair {
        return finding.cells.iter().for_each(|&cell| visit(cell.into(), !finding.digits));
    }
    let is_inside = |cell: usize| {
        finding.cells.contains(&(cell as u16))
            || finding.other_houses.iter().any(|&cover| grid.geometry.place_bit(cover.into(), cell) != 0)
    };
    for &house in finding.houses.iter().filter(|_| finding.digits != 0) {
        places(house.into()).filter(|&cell| !is_inside(cell)).for_each(|cell| visit(cell, finding.digits));
    }
}
