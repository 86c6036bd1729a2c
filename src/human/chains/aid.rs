//! Other techniques inside a chain: they run on the grid as the assumption has left it.

use std::sync::Arc;

use super::branch::{Branch, Lemma};
use super::web::{Fact, Web};
use crate::human::Technique;
use crate::human::bits::ones;
use crate::human::finding::{Finding, Form, Ground};
use crate::human::grid::Grid;
use crate::human::hunt::{Done, Hunt};
use crate::human::toolbox::Toolbox;

pub(super) struct Aid {
    /// The outer grid, less the candidates that the branch has ruled out. No cell is filled in.
    supposed: Grid,
    /// How much of the branch's trail that takes in.
    synced: usize,
    toolbox: Toolbox,
    findings: Vec<(Technique, Finding)>,
}

impl Aid {
    /// The aid in `slot`, made ready for a new branch on `grid`.
    pub fn ready<'a>(slot: &'a mut Option<Box<Self>>, grid: &Grid) -> &'a mut Self {
        slot.take_if(|aid| !Arc::ptr_eq(&aid.supposed.geometry, &grid.geometry));
        let aid = slot.get_or_insert_with(|| {
            let supposed = Grid::new(grid.geometry.clone());
            Box::new(Self { supposed, synced: 0, toolbox: Toolbox::default(), findings: Vec::new() })
        });
        aid.supposed.copy_from(grid);
        aid.synced = 0;
        // What was there before the assumption is no consequence of it.
        aid.toolbox.reset(grid.clock);
        aid
    }

    /// Adds to `branch` all that the first useful one of `aids` rules out, and says whether there was one.
    pub fn extend(
        &mut self,
        grid: &Grid,
        web: &Web,
        branch: &mut Branch,
        aids: &[Technique],
        outer: &mut Hunt<'_>,
    ) -> Result<bool, Done> {
        for fact in branch.trail()[self.synced..].iter().filter(|fact| !fact.holds()) {
            let (cell, digit) = web.candidate(fact.candidate());
            self.supposed.remove(cell, digit);
        }
        self.synced = branch.trail().len();
        let mut hunt = Hunt { wants_proofs: true, all: Some(&mut self.findings), ..Hunt::new(outer.interrupt) };
        self.toolbox.search(&self.supposed, aids.iter().copied(), &mut hunt);
        outer.is_interrupted = hunt.is_interrupted;
        // Of two chains that rule out the same candidate, the easier one does.
        self.findings.sort_by_key(|(_, finding)| (finding.rank.nodes > 0).then_some(finding.rank));
        for (technique, mut finding) in self.findings.drain(..) {
            if let Some((cell, digit)) = finding.placement {
                finding = finding.removing(&self.supposed, [cell], !(1 << digit));
            }
            let victims = finding.removals.iter().map(|&(cell, digit)| web.number(cell.into(), digit.into()));
            let Some(victim) = victims.clone().find(|&victim| branch.depth(Fact::off(victim)).is_none()) else {
                continue;
            };
            let (start, first_gap) = (branch.premises.len(), branch.gaps.len());
            each_gap(grid, technique, &finding, |cell, digits| {
                let gone = digits & grid.marks[cell] & !self.supposed.marks[cell];
                branch.premises.extend(ones(gone).map(|digit| Fact::off(web.number(cell, digit))));
                if outer.all.is_some() {
                    branch.gaps.push((cell, digits));
                }
            });
            if branch.premises.len() > start {
                let (premises, gaps) = (start..branch.premises.len(), first_gap..branch.gaps.len());
                branch.lemmas.push(Lemma { technique, nodes: finding.rank.nodes, victim, premises, gaps });
                victims.for_each(|victim| branch.conclude_from_lemma(web, victim));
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
