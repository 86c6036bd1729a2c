//! A local search that never breaks a rule, and wanders until no cell is empty.
//!
//! It keeps a set of **choices**, each a digit in a cell, of which no two clash. Most moves are **swaps**: take a choice
//! that clashes with exactly one, and drop that one. That fills no cell, but it moves the gaps about, and when gaps
//! meet a choice clashes with none. Now and then a **kick** drops two for one, to get out of a corner.

mod choice;
mod cover;
mod marginals;
mod tabu;

use crate::infer::singles;
use crate::search::Probe;
use crate::{Board, Cell, DigitSet, Halt, Layout, Search, Strategy, Unsupported};
use tabu::TabuSearch;

/// It gives up after this many moves for each pair of choices.
const PATIENCE: u64 = 32;

/// `walk`: a local search for large boards with many solutions. It finds one at most, and then gives up.
///
/// It can refute a board or prove a solution unique only where singles do. Each swap and each kick counts as a guess,
/// and its counter `kicks` is how many of those were kicks.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// What singles left of the board in hand.
    candidates: Vec<DigitSet>,
    /// Its tables are large, so they are set aside only when first needed.
    tabu: Option<Box<TabuSearch>>,
}

impl Walk {
    /// The strategy, with no memory set aside yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a board, and answers for it if singles can.
    pub(super) fn begin(&mut self, board: &Board, seed: u64, search: &mut Search<'_>) -> Result<Probe, Halt> {
        let Some(candidates) = singles::propagate(board) else {
            search.dead_end();
            return Ok(Probe::Refuted);
        };
        search.show(|cell| candidates[cell.index()].single());
        if let Some(digits) = candidates.iter().map(|digits| digits.single()).collect() {
            return Ok(Probe::Found(digits));
        }
        self.candidates = candidates;
        self.tabu.get_or_insert_default().start(board.layout(), &self.candidates, seed, search)?;
        Ok(Probe::Undecided)
    }

    /// Goes on for up to `moves` with a board that [`Walk::begin`] left undecided.
    pub(super) fn resume(&mut self, layout: &Layout, moves: u64, search: &mut Search<'_>) -> Result<Probe, Halt> {
        let tabu = self.tabu.get_or_insert_default();
        let digit_at = |tabu: &TabuSearch, cell: Cell| tabu.digit_at(cell).or(self.candidates[cell.index()].single());
        search.show(|cell| digit_at(tabu, cell));
        tabu.run(layout, moves, search)?;
        let digits: Option<_> = layout.cells().iter().map(|&cell| digit_at(tabu, cell)).collect();
        Ok(digits.map_or(Probe::Undecided, Probe::Found))
    }
}

impl Strategy for Walk {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        match self.begin(board, search.seed(), search)? {
            Probe::Refuted => return Ok(()),
            Probe::Found(digits) => return search.solution(|cells| cells.copy_from_slice(&digits)),
            Probe::Undecided => {}
        }
        let choices = Openness::of(&self.candidates).choices;
        if let Probe::Found(digits) = self.resume(board.layout(), PATIENCE * choices * choices, search)? {
            search.solution(|cells| cells.copy_from_slice(&digits))?;
        }
        Err(search.give_up())
    }

    fn prepare(&mut self, _: &Layout) -> Result<(), Unsupported> {
        self.tabu.get_or_insert_default();
        Ok(())
    }
}

/// How much is left to decide on a board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Openness {
    /// The cells with several candidates.
    pub blanks: u64,
    /// The candidates of those cells.
    pub choices: u64,
}

impl Openness {
    pub fn of(candidates: &[DigitSet]) -> Self {
        let counts = candidates.iter().map(|digits| digits.len() as u64).filter(|&count| count > 1);
        Self { blanks: counts.clone().count() as u64, choices: counts.sum() }
    }
}

/// An array on the heap, which is too large to build on the stack first.
fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}
