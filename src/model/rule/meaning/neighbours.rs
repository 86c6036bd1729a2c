//! The rules that go by where cells lie.

use std::collections::BTreeSet;

use super::{Defined, Definer};
use crate::model::rule::{Rule, RuleKind};
use crate::model::{Cell, Layout};

/// The moves down and to the right, which reach every pair of orthogonal neighbours once.
const ORTHOGONAL: [(isize, isize); 2] = [(0, 1), (1, 0)];

/// Every pair of cells that is one of `moves` apart.
fn pairs_across<'a>(layout: &'a Layout, moves: &'a [(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> + 'a {
    layout.cells().iter().flat_map(move |&cell| {
        moves.iter().filter_map(move |&(down, right)| {
            Some([cell, layout.cell(cell.row().wrapping_add_signed(down), cell.column().wrapping_add_signed(right))?])
        })
    })
}

impl Definer<'_> {
    pub(super) fn differ_across(&mut self, moves: &[(isize, isize)]) -> Defined {
        pairs_across(self.layout, moves).try_for_each(|pair| self.distinct(&pair))
    }

    /// Each 2x2 square has a digit of each of so many classes. It remembers those that it has seen.
    pub(super) fn in_every_square(&mut self, classes: usize, class_of: impl Fn(u32) -> Option<u32>) -> Defined {
        let step = |seen: u64, _, value| Some(seen | class_of(value).map_or(0, |class| 1 << class));
        pairs_across(self.layout, &[(1, 1)]).try_for_each(|[first, last]| {
            let square =
                vec![first, self.cell((first.row(), last.column())), self.cell((last.row(), first.column())), last];
            self.automaton(square, 0, step, |seen| seen.count_ones() as usize == classes)
        })
    }

    /// Ties the orthogonal neighbours that have no rule of the kinds `marks` between them.
    pub(super) fn where_unmarked(&mut self, marks: [RuleKind; 2], allows: impl Fn(u32, u32) -> bool) -> Defined {
        self.spend_on_rules()?;
        let marked: BTreeSet<BTreeSet<Cell>> = (marks.iter().flat_map(|&kind| self.rules_of(kind)))
            .map(|mark| mark.cells().map(|position| self.cell(position)).collect())
            .collect();
        self.pairs(pairs_across(self.layout, &ORTHOGONAL).filter(|&pair| !marked.contains(&pair.into())), allows)
    }

    /// Ties each cell of `rule` to its orthogonal neighbours that no rule of the same kind marks.
    pub(super) fn extremes(&mut self, rule: &Rule, allows: impl Fn(u32, u32) -> bool) -> Defined {
        let marked: Vec<_> = self.rules_of(rule.kind()).flat_map(Rule::cells).collect();
        self.spend_on_rules()?;
        self.spend(marked.len() * rule.cells().count())?;
        let mut pairs = Vec::new();
        for (row, column) in rule.cells() {
            let around =
                [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
            let unmarked = around.into_iter().filter(|position| !marked.contains(position));
            let neighbours = unmarked.filter_map(|(row, column)| self.layout.cell(row, column));
            pairs.extend(neighbours.map(|neighbour| [self.cell((row, column)), neighbour]));
        }
        self.pairs(pairs, allows)
    }
}
