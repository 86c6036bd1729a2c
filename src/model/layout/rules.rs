//! A layout's rules beyond its houses.

use std::sync::Arc;

use super::{Layout, LayoutError, Tables};
use crate::model::rule::Rulebook;
use crate::model::{Breach, Cell, Constraint, Digit, DigitSet, LayeredGraph, Rule};

impl Layout {
    /// The same layout with these rules after its own. Layouts are equal only if their rules come in the same order.
    ///
    /// # Errors
    /// If a rule is malformed, leaves the board, or could be obeyed by no digits at all.
    pub fn with_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, LayoutError> {
        Ok(self.with_rulebook(Rulebook::new(self, self.rules().iter().cloned().chain(rules).collect())?))
    }

    /// The same houses, with no rules.
    #[must_use]
    pub fn without_rules(&self) -> Self {
        if self.has_rules() { self.with_rulebook(Rulebook::EMPTY) } else { self.clone() }
    }

    /// The same with only the rules at these rising places. Every grid of this layout is one of that.
    pub(crate) fn keeping_rules(&self, places: &[usize]) -> Self {
        self.with_rulebook(self.tables().rulebook.keeping(self, places))
    }

    fn with_rulebook(&self, rulebook: Rulebook) -> Self {
        let Tables { side, box_shape, names, house_cells, cell_houses, starts, rulebook: _ } = self.tables();
        Self::from_tables(Tables {
            side: *side,
            box_shape: *box_shape,
            names: names.clone(),
            house_cells: house_cells.clone(),
            cell_houses: cell_houses.clone(),
            starts: starts.clone(),
            rulebook,
        })
    }

    /// The rules beyond the houses, in the order that they were added.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        &self.tables().rulebook.rules
    }

    /// Whether there is any rule beyond the houses.
    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.rules().is_empty()
    }

    /// Those of `options` that the rules still allow in `cell`, beside the digits that `digit_at` finds elsewhere.
    ///
    /// It never drops a digit that leads to a solution, and it does not look at houses. A backtracker that asks it
    /// before every digit that it writes, with the givens in `digit_at` too, obeys every rule.
    pub fn allowed_by_rules(
        &self,
        cell: Cell,
        options: DigitSet,
        digit_at: impl Fn(Cell) -> Option<Digit>,
    ) -> DigitSet {
        if !self.has_rules() {
            return options;
        }
        let (rulebook, digits) = (&self.tables().rulebook, self.digits());
        let is_allowed = |&digit: &Digit| {
            rulebook.can_hold_at(cell, digits, &|other| match other == cell {
                true => Some(digit),
                false => digit_at(other).filter(|&found| digits.contains(found)),
            })
        };
        (options & digits).iter().filter(is_allowed).collect()
    }

    /// What the rules come to. A grid obeys the rules exactly if it obeys all of these. Houses are not among them.
    ///
    /// Which constraints a rule is made of may change between versions.
    pub fn constraints(&self) -> &[Constraint] {
        &self.tables().rulebook.constraints
    }

    /// For each constraint, the rule that it comes from.
    pub(crate) fn sources_of_constraints(&self) -> impl Iterator<Item = &Rule> {
        self.tables().rulebook.sources()
    }

    /// The graph of each automaton, built when it is asked for, until together they are too large.
    pub(crate) fn graphs(&self) -> impl Iterator<Item = Result<Arc<LayeredGraph>, LayoutError>> {
        self.tables().rulebook.graphs()
    }

    pub(in crate::model) fn check_rules(&self, digit_at: &dyn Fn(Cell) -> Option<Digit>) -> Result<(), Breach> {
        self.tables().rulebook.check(self.digits(), digit_at)
    }
}
