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
    pub constraints: Vec<Constraint>,
    /// For each constraint, the rule that it comes from.
    sources: Vec<usize>,
    /// For each cell, its constraints. It is empty if there are no rules.
    by_cell: Vec<SmallVec<[usize; 4]>>,
}

impl Rulebook {
    pub const EMPTY: Self =
        Self { rules: Vec::new(), constraints: Vec::new(), sources: Vec::new(), by_cell: Vec::new() };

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
        let mut by_cell = vec![SmallVec::new(); if rules.is_empty() { 0 } else { layout.cells().len() }];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.cells().for_each(|cell| by_cell[cell.index()].push(index));
        }
        Ok(Self { rules, constraints, sources, by_cell })
    }

    pub fn graphs(&self) -> impl Iterator<Item = Result<Arc<LayeredGraph>, LayoutError>> {
        let mut budget = BUDGET;
        self.constraints.iter().zip(&self.sources).filter_map(move |(constraint, &source)| {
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
        self.rules == other.rules
    }
}

impl Eq for Rulebook {}

impl Hash for Rulebook {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}
