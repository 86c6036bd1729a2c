//! The six constraints that every rule is made of.

use std::sync::Arc;

use super::Automaton;
use crate::model::{Cell, Digit, DigitSet};

/// For each digit of a pair's first cell, the digits that it allows in the second.
pub(crate) type PairTable = Arc<[DigitSet]>;

/// One of the few things that every [`Rule`](crate::Rule) is made of. [`Layout::constraints`](crate::Layout::constraints)
/// lists them, for a strategy that propagates.
///
/// There may be more kinds in time. [`Layout::allowed_by_rules`](crate::Layout::allowed_by_rules) obeys those that
/// a strategy does not know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Constraint {
    /// The cell holds one of these digits.
    Allowed(Cell, DigitSet),
    /// No digit repeats, in two cells or more.
    Distinct(Vec<Cell>),
    /// Two different cells, and a table: at the [`Digit::index`] of the first's digit, those that the second may hold.
    Pair([Cell; 2], Arc<[DigitSet]>),
    /// Each cell's digit times its weight, which is not zero, adds up to a total.
    Sum {
        /// Each cell once, in row order, with its weight.
        terms: Vec<(Cell, i64)>,
        /// What they add up to.
        total: i64,
    },
    /// The automaton accepts the digits, read in order. A cell may come twice.
    Automaton(Vec<Cell>, Automaton),
    /// All the constraints of at least one alternative hold. None of those is an `Either` itself.
    Either(Vec<Vec<Constraint>>),
}

impl Constraint {
    /// The cells that it is about. One may come twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.leaves().flat_map(Self::own_cells)
    }

    /// Itself, or the constraints of its alternatives.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = &Self> + Clone {
        let (own, alternatives) = if let Self::Either(all) = self { (None, &all[..]) } else { (Some(self), &[][..]) };
        own.into_iter().chain(alternatives.iter().flatten())
    }

    fn own_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let (cells, terms): (&[Cell], &[(Cell, i64)]) = match self {
            Self::Allowed(cell, _) => (std::slice::from_ref(cell), &[]),
            Self::Distinct(cells) => (cells, &[]),
            Self::Pair(cells, _) => (cells, &[]),
            Self::Sum { terms, .. } => (&[], terms),
            Self::Automaton(cells, _) => (cells, &[]),
            Self::Either(_) => (&[], &[]),
        };
        cells.iter().chain(terms.iter().map(|(cell, _)| cell)).copied()
    }

    /// Whether a partial grid may still obey, if each blank can take any of the layout's `digits`. On a full grid it is exact.
    pub(crate) fn can_hold(&self, digits: DigitSet, digit_at: &dyn Fn(Cell) -> Option<Digit>) -> bool {
        let options = |cell| digit_at(cell).map_or(digits, DigitSet::from);
        match self {
            Self::Allowed(cell, allowed) => !(options(*cell) & *allowed).is_empty(),
            Self::Distinct(cells) => {
                let placed = cells.iter().filter_map(|&cell| digit_at(cell));
                placed.clone().collect::<DigitSet>().len() == placed.count() && cells.len() <= digits.len()
            }
            Self::Pair([first, second], table) => {
                let partners = options(*second);
                options(*first).iter().any(|digit| !(table[digit.index()] & partners).is_empty())
            }
            Self::Sum { terms, total } => {
                let (mut least, mut most) = (0, 0);
                for &(cell, weight) in terms {
                    let ends = digit_at(cell).map_or([1, digits.len() as i64], |digit| [digit.get().into(); 2]);
                    least += (weight * ends[0]).min(weight * ends[1]);
                    most += (weight * ends[0]).max(weight * ends[1]);
                }
                (least..=most).contains(total)
            }
            Self::Automaton(cells, automaton) => automaton.accepts_some(cells.iter().map(|&cell| options(cell))),
            Self::Either(alternatives) => {
                alternatives.iter().any(|all| all.iter().all(|each| each.can_hold(digits, digit_at)))
            }
        }
    }
}
