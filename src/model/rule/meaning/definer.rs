//! Gathering constraints in their plainest form, within a bound on time and memory.

use std::hash::Hash;

use super::Defined;
use crate::model::rule::automaton::Plain;
use crate::model::rule::{Automaton, Constraint, LayeredGraph, PairTable, Position, Rule, RuleKind};
use crate::model::{Cell, DigitSet, Layout};

/// The steps of work that a layout's rules may take to define. Each leaves 16 bytes or less behind. Its deferred
/// automata may take as many again, when a solver unrolls them.
pub(in crate::model::rule) const BUDGET: usize = 20_000_000;
/// An automaton that takes more steps is deferred, if it can be. Those of a 9x9 take fewer.
const MOST_EAGER_STEPS: usize = 10_000;
/// What one constraint counts for, beside its cells.
const STEPS_PER_CONSTRAINT: usize = 8;

/// The rules ran out of their budget.
pub(in crate::model::rule) struct TooLarge;

/// Its methods take digits as plain values, from 1.
pub(in crate::model::rule) struct Definer<'a> {
    pub(super) layout: &'a Layout,
    /// Some rules depend on where others are.
    rules: &'a [Rule],
    constraints: Vec<Constraint>,
    budget: usize,
}

impl<'a> Definer<'a> {
    pub fn new(layout: &'a Layout, rules: &'a [Rule]) -> Self {
        Self { layout, rules, constraints: Vec::new(), budget: BUDGET }
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub fn finish(self) -> Vec<Constraint> {
        self.constraints
    }

    pub(super) fn cell(&self, (row, column): Position) -> Cell {
        Cell::at(self.layout.side(), row, column)
    }

    pub(super) fn rules_of(&self, kind: RuleKind) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rules.iter().filter(move |rule| rule.kind() == kind)
    }

    pub(super) fn spend(&mut self, steps: usize) -> Defined {
        self.budget = self.budget.checked_sub(steps).ok_or(TooLarge)?;
        Ok(())
    }

    /// Pays for a look through all of the rules.
    pub(super) fn spend_on_rules(&mut self) -> Defined {
        self.spend(self.rules.len())
    }

    fn add(&mut self, constraint: Constraint) -> Defined {
        self.spend(STEPS_PER_CONSTRAINT + constraint.cells().count())?;
        self.constraints.push(constraint);
        Ok(())
    }

    fn digits_where(&self, allows: impl Fn(u32) -> bool) -> DigitSet {
        self.layout.digits().iter().filter(|digit| allows(digit.get().into())).collect()
    }

    pub(super) fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) -> Defined {
        self.add(Constraint::Allowed(cell, self.digits_where(allows)))
    }

    pub(super) fn distinct(&mut self, cells: &[Cell]) -> Defined {
        if cells.len() > 1 { self.add(Constraint::Distinct(cells.into())) } else { Ok(()) }
    }

    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allows: impl Fn(u32, u32) -> bool,
    ) -> Defined {
        self.spend(self.layout.cells().len())?;
        let table: PairTable = (1..=self.layout.side() as u32).map(|a| self.digits_where(|b| allows(a, b))).collect();
        pairs.into_iter().try_for_each(|[a, b]| match a == b {
            true => self.allow(a, |value| allows(value, value)),
            false => self.add(Constraint::Pair([a, b], table.clone())),
        })
    }

    pub(super) fn sum(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: u32) -> Defined {
        let mut terms: Vec<(Cell, i64)> = terms.collect();
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_same_cell = later.0 == earlier.0;
            earlier.1 += if is_same_cell { later.1 } else { 0 };
            is_same_cell
        });
        terms.retain(|&(_, weight)| weight != 0);
        if terms.is_empty() && total == 0 { Ok(()) } else { self.add(Constraint::Sum { terms, total: total.into() }) }
    }

    /// What `define` adds for at least one of the `choices` holds. Any choices within those are multiplied out.
    pub(super) fn either<T>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        define: impl Fn(&mut Self, T) -> Defined,
    ) -> Defined {
        let (start, mut alternatives) = (self.constraints.len(), Vec::new());
        for choice in choices {
            define(self, choice)?;
            let mut ways = vec![Vec::new()];
            for constraint in self.constraints.split_off(start) {
                let options =
                    if let Constraint::Either(options) = constraint { options } else { vec![vec![constraint]] };
                let size = |all: &[Vec<Constraint>]| {
                    all.iter().map(|each| self.steps_as_alternative(each)).fold(0, usize::saturating_add)
                };
                let copies = if options.len() > 1 { size(&ways).saturating_mul(options.len()) } else { 0 };
                self.spend(copies.saturating_add(size(&options).saturating_mul(ways.len())))?;
                match &options[..] {
                    [only] => ways.iter_mut().for_each(|way| way.extend_from_slice(only)),
                    _ => {
                        ways = ways
                            .iter()
                            .flat_map(|way| options.iter().map(move |option| [&way[..], option].concat()))
                            .collect()
                    }
                }
            }
            let can_hold =
                |way: &Vec<Constraint>| way.iter().all(|each| each.can_hold(self.layout.digits(), &|_| None));
            alternatives.extend(ways.into_iter().filter(can_hold));
        }
        match alternatives.len() {
            _ if alternatives.iter().any(Vec::is_empty) => Ok(()),
            0 => self.add(Constraint::Allowed(self.layout.cells()[0], DigitSet::EMPTY)),
            1 => alternatives.remove(0).into_iter().try_for_each(|constraint| self.add(constraint)),
            _ => self.add(Constraint::Either(alternatives)),
        }
    }

    /// `sat` makes an automaton of each.
    fn steps_as_alternative(&self, constraints: &[Constraint]) -> usize {
        let side = self.layout.side();
        let steps = |constraint: &Constraint| match constraint {
            Constraint::Sum { terms, .. } => {
                let totals = terms.iter().map(|(_, weight)| weight.unsigned_abs() as usize * side).sum::<usize>();
                terms
                    .len()
                    .saturating_mul(totals.min(side.saturating_pow(terms.len().saturating_sub(1) as u32)))
                    .saturating_mul(side)
            }
            other => other.cells().count() * side,
        };
        constraints.iter().map(steps).fold(STEPS_PER_CONSTRAINT, usize::saturating_add)
    }

    /// See [`LayeredGraph::unroll`].
    pub(super) fn automaton<S: Copy + Eq + Hash>(
        &mut self,
        cells: Vec<Cell>,
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Defined {
        let graph = LayeredGraph::unroll((cells.len(), self.layout.digits()), start, step, accepts, &mut self.budget);
        self.add(Constraint::Automaton(cells, Automaton::unrolled(graph.ok_or(TooLarge)?)))
    }

    /// The same, but a large one is left for solvers to unroll. Its states must be few enough to search without a budget.
    pub(super) fn deferrable_automaton<S: Copy + Eq + Hash + Plain>(
        &mut self,
        cells: Vec<Cell>,
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S> + Plain,
        accepts: impl Fn(S) -> bool + Plain,
    ) -> Defined {
        let size = (cells.len(), self.layout.digits());
        let graph = LayeredGraph::unroll(size, start, &step, &accepts, &mut { MOST_EAGER_STEPS });
        self.spend(graph.as_ref().map_or(MOST_EAGER_STEPS, |graph| graph.steps))?;
        let automaton = graph.map_or_else(|| Automaton::deferred(size, start, step, accepts), Automaton::unrolled);
        self.add(Constraint::Automaton(cells, automaton))
    }
}
