//! The clauses of a choice between constraints. Each gets a variable that is true exactly if it holds.

use super::clauses::{Clauses, Literal, TRUE};
use super::encoding::Encoding;
use crate::model::{Constraint, LayeredGraph};
use crate::{Cell, Digit, DigitSet};

impl Encoding {
    pub(super) fn either<E>(&self, alternatives: &[Vec<Constraint>], clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let mut chosen = Vec::new();
        for constraints in alternatives {
            let mut parts = Vec::new();
            for constraint in constraints {
                for (cells, graph) in self.as_graphs(constraint) {
                    parts.push(self.accepted(&cells, &graph, clauses)?);
                }
            }
            let all = clauses.fresh_variable();
            parts.iter().try_for_each(|&part| clauses.add([-all, part]))?;
            clauses.add(parts.iter().map(|part| -part).chain([all]))?;
            chosen.push(all);
        }
        clauses.add(chosen)
    }

    /// Automata that all accept exactly if the constraint holds. Its definition has paid for their size.
    fn as_graphs(&self, constraint: &Constraint) -> Vec<(Vec<Cell>, LayeredGraph)> {
        let (digits, cells) = (self.board().layout().digits(), Vec::from_iter(constraint.cells()));
        // It remembers the last digit.
        let chain = |cells: Vec<Cell>, allows: &dyn Fn(Option<Digit>, Digit) -> bool| {
            let step = |last, _, value| Digit::new(value as u8).filter(|&digit| allows(last, digit)).map(Some);
            LayeredGraph::unroll((cells.len(), digits), None, step, |_| true, &mut { usize::MAX })
                .map(|graph| (cells, graph))
        };
        match constraint {
            Constraint::Allowed(_, allowed) => Vec::from_iter(chain(cells, &|_, digit| allowed.contains(digit))),
            Constraint::Distinct(_) => {
                let pairs = (0..cells.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
                pairs.filter_map(|[a, b]| chain(vec![cells[a], cells[b]], &|last, digit| last != Some(digit))).collect()
            }
            Constraint::Pair(_, table) => {
                Vec::from_iter(chain(cells, &|last, digit| last.is_none_or(|last| table[last.index()].contains(digit))))
            }
            Constraint::Sum { terms, total } => {
                Vec::from_iter(self.running_totals(terms, *total, usize::MAX).map(|graph| (cells, graph)))
            }
            Constraint::Automaton(_, automaton) => vec![(cells, (*automaton.graph()).clone())],
            Constraint::Either(_) => unreachable!("an alternative offers no choice of its own"),
        }
    }

    /// A variable for each state, which is true exactly if the digits lead to it. It gives that of the end.
    fn accepted<E>(&self, cells: &[Cell], graph: &LayeredGraph, clauses: &mut Clauses<'_, E>) -> Result<Literal, E> {
        if graph.layers().any(<[_]>::is_empty) {
            return Ok(-TRUE);
        }
        let states = [&[TRUE], &clauses.fresh_variables(graph.states() - 1)[..]].concat();
        let state = |number: u32| states[number as usize];
        for (&cell, edges) in cells.iter().zip(graph.layers()) {
            let mut edges = edges.to_vec();
            edges.sort_by_key(|edge| edge.to);
            for into in edges.chunk_by(|a, b| a.to == b.to) {
                let (target, digits) =
                    (state(into[0].to), into.iter().fold(DigitSet::EMPTY, |all, edge| all | edge.digits));
                clauses.add(self.holds_any(cell, digits).chain([-target]))?;
                clauses.add(into.iter().map(|edge| state(edge.from)).chain([-target]))?;
                for digit in digits & self.options(cell) {
                    let sources =
                        || into.iter().filter(|edge| edge.digits.contains(digit)).map(|edge| state(edge.from));
                    let absent = -self.holds(cell, digit);
                    sources().try_for_each(|source| clauses.add([-source, absent, target]))?;
                    clauses.add(sources().chain([absent, -target]))?;
                }
            }
        }
        Ok(state(graph.states() as u32 - 1))
    }
}
