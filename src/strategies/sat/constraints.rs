//! The clauses of the constraints that all rules come to. Sums and choices have files of their own.

use super::clauses::{Clauses, Literal, TRUE};
use super::encoding::Encoding;
use crate::model::{Constraint, LayeredGraph};
use crate::{Cell, Digit, DigitSet};

/// A digit that forbids this many partners or fewer gets a short clause for each, and any other one long clause.
const MOST_LISTED_CLASHES: usize = 3;

impl Encoding {
    pub(super) fn constraints<E>(&self, clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let constraints = self.board().layout().constraints();
        let sums = constraints.iter().filter(|constraint| matches!(constraint, Constraint::Sum { .. })).count();
        let mut distinct: &[Cell] = &[];
        for constraint in constraints {
            match constraint {
                // The digits that it forbids have no variables, or unit clauses.
                Constraint::Allowed(..) => {}
                Constraint::Distinct(cells) => {
                    self.distinct(cells, clauses)?;
                    distinct = cells;
                }
                Constraint::Pair(cells, table) => self.pair(*cells, table, clauses)?,
                Constraint::Sum { terms, total } => {
                    let is_cage = terms.iter().copied().eq(distinct.iter().map(|&cell| (cell, 1)));
                    self.sum(terms, *total, is_cage, sums, clauses)?;
                }
                Constraint::Automaton(cells, automaton) => self.automaton(cells, &automaton.graph(), clauses)?,
                Constraint::Either(alternatives) => self.either(alternatives, clauses)?,
            }
        }
        Ok(())
    }

    /// The literals of which one is true if `cell` holds one of `digits`.
    pub(super) fn holds_any(&self, cell: Cell, digits: DigitSet) -> impl Iterator<Item = Literal> {
        (digits & self.options(cell)).iter().map(move |digit| self.holds(cell, digit))
    }

    fn distinct<E>(&self, cells: &[Cell], clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        self.board().layout().digits().iter().try_for_each(|digit| {
            clauses.at_most_one(&Vec::from_iter(cells.iter().filter_map(|&cell| self.variable(cell, digit))))
        })
    }

    /// Each digit needs a partner. The clauses of the second cell follow from the first's, but propagate more.
    fn pair<E>(&self, [first, second]: [Cell; 2], table: &[DigitSet], clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        for digit in self.options(first) {
            let (absent, partners) = (-self.holds(first, digit), table[digit.index()]);
            let clashes = self.options(second) - partners;
            if clashes.len() <= MOST_LISTED_CLASHES {
                self.holds_any(second, clashes).try_for_each(|clash| clauses.add([absent, -clash]))?;
            } else {
                clauses.add(self.holds_any(second, partners).chain([absent]))?;
            }
        }
        for digit in self.options(second) {
            let is_partner = |other: &Digit| table[other.index()].contains(digit);
            let partners: DigitSet = self.options(first).iter().filter(is_partner).collect();
            if (self.options(first) - partners).len() > MOST_LISTED_CLASHES {
                clauses.add(self.holds_any(first, partners).chain([-self.holds(second, digit)]))?;
            }
        }
        Ok(())
    }

    /// A variable for each state, which is true if the digits lead through it.
    pub(super) fn automaton<E>(
        &self,
        cells: &[Cell],
        automaton: &LayeredGraph,
        clauses: &mut Clauses<'_, E>,
    ) -> Result<(), E> {
        if automaton.layers().any(<[_]>::is_empty) {
            return clauses.add([]);
        }
        let variables = [&[TRUE], &clauses.fresh_variables(automaton.states() - 2)[..], &[TRUE]].concat();
        let state = |number: u32| variables[number as usize];
        for (&cell, edges) in cells.iter().zip(automaton.layers()) {
            let mut edges = edges.to_vec();
            edges.sort_by_key(|edge| edge.from);
            for out in edges.chunk_by(|a, b| a.from == b.from) {
                let (elsewhere, digits) =
                    (-state(out[0].from), out.iter().fold(DigitSet::EMPTY, |all, edge| all | edge.digits));
                if !(self.options(cell) - digits).is_empty() {
                    clauses.add(self.holds_any(cell, digits).chain([elsewhere]))?;
                }
                clauses.add(out.iter().map(|edge| state(edge.to)).chain([elsewhere]))?;
                for edge in out {
                    self.holds_any(cell, edge.digits)
                        .try_for_each(|held| clauses.add([elsewhere, -held, state(edge.to)]))?;
                    // No other way leads from the one state to the other.
                    if out.len() > 1 {
                        clauses.add(self.holds_any(cell, edge.digits).chain([elsewhere, -state(edge.to)]))?;
                    }
                }
            }
            edges.sort_by_key(|edge| edge.to);
            for into in edges.chunk_by(|a, b| a.to == b.to) {
                clauses.add(into.iter().map(|edge| state(edge.from)).chain([-state(into[0].to)]))?;
            }
            for digit in self.options(cell) {
                let ends = edges.iter().filter(|edge| edge.digits.contains(digit)).map(|edge| state(edge.to));
                let mut ends = Vec::from_iter(ends);
                ends.dedup();
                clauses.add(ends.into_iter().chain([-self.holds(cell, digit)]))?;
            }
        }
        Ok(())
    }
}
