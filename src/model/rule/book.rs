//! A layout's rules, with the constraints that they come to.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::meaning::{BUDGET, Definer, TooLarge};
use super::{Breach, Constraint, LayeredGraph, Rule};
use crate::model::{Cell, Digit, DigitSet, Layout, LayoutError};

const TOO_LARGE: &str = "makes the layout's rules too large to hold";

fn fault(rule: &Rule, fault: &str) -> LayoutError {
    LayoutError(format!("the rule {} {fault}", rule.quoted()))
}

#[derive(Debug)]
pub(in crate::model) struct Rulebook {
    pub rules: Vec<Rule>,
    /// Rules that were taken out after the others had been defined beside them.
    dropped: Vec<Rule>,
    pub constraints: Vec<Constraint>,
    /// For each constraint, the rule that it comes from.
    sources: Vec<usize>,
    /// For each cell, its constraints. It is empty if there are no rules.
    by_cell: Vec<SmallVec<[usize; 4]>>,
}

impl Rulebook {
    pub const EMPTY: Self = Self {
        rules: Vec::new(),
        dropped: Vec::new(),
        constraints: Vec::new(),
        sources: Vec::new(),
        by_cell: Vec::new(),
    };

    /// Checks and defines `rules` on the houses of `layout`.
    pub fn new(layout: &Layout, rules: Vec<Rule>) -> Result<Self, LayoutError> {
        for rule in &rules {
            rule.check_form(layout.side()).map_err(|message| fault(rule, &message))?;
        }
        let (mut definer, mut sources) = (Definer::new(layout, &rules), Vec::new());
        for (index, rule) in rules.iter().enumerate() {
            definer.define(rule).map_err(|TooLarge| fault(rule, TOO_LARGE))?;
            let added = &definer.constraints()[sources.len()..];
            if !added.iter().all(|constraint| constraint.can_hold(layout.digits(), &|_| None)) {
                return Err(fault(rule, &format!("cannot be obeyed with the digits 1 to {}", layout.side())));
            }
            sources.resize(definer.constraints().len(), index);
        }
        let constraints = definer.finish();
        Ok(Self::indexed(layout, rules, constraints, sources))
    }

    /// The constraints of some of the rules, as they are. So a dot that goes still exempts its edge from a negative rule.
    pub fn keeping(&self, layout: &Layout, kept: &[usize]) -> Self {
        let renumbered =
            |(constraint, source): (&Constraint, _)| Some((constraint.clone(), kept.binary_search(source).ok()?));
        let (constraints, sources) = self.constraints.iter().zip(&self.sources).filter_map(renumbered).unzip();
        let rules = Vec::from_iter(kept.iter().map(|&index| self.rules[index].clone()));
        let dropped = (0..self.rules.len()).filter(|index| !rules.is_empty() && kept.binary_search(index).is_err());
        let dropped = dropped.map(|index| self.rules[index].clone()).collect();
        Self { dropped, ..Self::indexed(layout, rules, constraints, sources) }
    }

    fn indexed(layout: &Layout, rules: Vec<Rule>, constraints: Vec<Constraint>, sources: Vec<usize>) -> Self {
        let mut by_cell = vec![SmallVec::new(); if rules.is_empty() { 0 } else { layout.cells().len() }];
        for (index, constraint) in constraints.iter().enumerate() {
            for cell in constraint.cells() {
                let indices: &mut SmallVec<_> = &mut by_cell[cell.index()];
                indices.extend(Some(index).filter(|_| indices.last() != Some(&index)));
            }
        }
        Self { rules, dropped: Vec::new(), constraints, sources, by_cell }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Rule> {
        self.sources.iter().map(|&source| &self.rules[source])
    }

    pub fn graphs(&self) -> impl Iterator<Item = Result<Arc<LayeredGraph>, LayoutError>> {
        let mut budget = BUDGET;
        let leaves = self
            .constraints
            .iter()
            .zip(&self.sources)
            .flat_map(|(all, source)| all.leaves().map(move |leaf| (leaf, source)));
        leaves.filter_map(move |(constraint, &source)| {
            let Constraint::Automaton(_, automaton) = constraint else { return None };
            Some(automaton.graph_within(&mut budget).ok_or_else(|| fault(&self.rules[source], TOO_LARGE)))
        })
    }

    /// Whether the constraints on `cell` can still hold.
    pub fn can_hold_at(&self, cell: Cell, digits: DigitSet, digit_at: &dyn Fn(Cell) -> Option<Digit>) -> bool {
        let mut indices = self.by_cell.get(cell.index()).into_iter().flatten();
        indices.all(|&index| self.constraints[index].can_hold(digits, digit_at))
    }

    /// Looks through the rules in order for the first that a partial grid can no longer obey.
    pub fn check(&self, digits: DigitSet, digit_at: &dyn Fn(Cell) -> Option<Digit>) -> Result<(), Breach> {
        match self.constraints.iter().position(|constraint| !constraint.can_hold(digits, digit_at)) {
            Some(index) => Err(Breach::new(&self.rules[self.sources[index]], &self.constraints[index], digit_at)),
            None => Ok(()),
        }
    }
}

// The rest follows from the rules.
impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.dropped == other.dropped
    }
}

impl Eq for Rulebook {}

impl Hash for Rulebook {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}
