//! What a setter wants to know: the digits that each cell can take, and the clues that can go.

use super::budget::Budget;
use super::{board_with, candidates_of};
use crate::{Board, Cell, DigitSet, Layout, Solution, SolveError, Solver, Strategy, Uniqueness};

/// What [`Solver::analyse`] finds out about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    uniqueness: Uniqueness,
    digits: Vec<DigitSet>,
    removable: Option<Vec<Cell>>,
}

impl Analysis {
    /// Whether the board has no solution, one, or more.
    pub fn uniqueness(&self) -> &Uniqueness {
        &self.uniqueness
    }

    /// The digits that `cell` takes in some solution.
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// The givens, in row order, without any one of which the solution is still unique. Two of them may need each
    /// other. It is empty for a minimal puzzle, and `None` for a board that has no unique solution to lose.
    pub fn removable_givens(&self) -> Option<&[Cell]> {
        self.removable.as_deref()
    }
}

impl<S: Strategy> Solver<S> {
    /// Finds the digits that each cell takes in some solution, and the clues that can go.
    ///
    /// That takes at most one search for each candidate, however many solutions there are. The solver's limits hold
    /// for all of them together, and [`Solver::stats`] is that of the last.
    ///
    /// ```
    /// use ninefold::{Board, Solver};
    ///
    /// let board: Board = ".4.......3..2...".parse()?;
    /// let analysis = Solver::default().analyse(&board)?;
    /// let open = board.layout().cells().iter().filter(|&&cell| analysis.digits(cell).len() > 1);
    /// assert_eq!(open.count(), 10);
    /// assert_eq!(analysis.removable_givens(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn analyse(&mut self, board: &Board) -> Result<Analysis, SolveError> {
        let mut budget = Budget::new(self);
        let uniqueness = budget.spend(|solver| solver.uniqueness(board))?;
        let mut digits = vec![DigitSet::EMPTY; board.layout().cells().len()];
        let mut removable = None;
        match &uniqueness {
            Uniqueness::None => {}
            Uniqueness::Unique(solution) => {
                add(&mut digits, solution);
                removable = Some(removable_givens(&mut budget, board)?);
            }
            Uniqueness::Multiple(first, second) => {
                add(&mut digits, first);
                add(&mut digits, second);
                add_other_digits(&mut budget, board, &mut digits)?;
            }
        }
        Ok(Analysis { uniqueness, digits, removable })
    }
}

fn add(seen: &mut [DigitSet], solution: &Solution) {
    seen.iter_mut().zip(solution.digits()).for_each(|(seen, &digit)| seen.insert(digit));
}

fn solve<S: Strategy>(
    budget: &mut Budget<'_, S>,
    layout: &Layout,
    candidates: &[DigitSet],
) -> Result<Option<Solution>, SolveError> {
    board_with(layout, candidates).map_or(Ok(None), |board| budget.spend(|solver| solver.solve(&board)))
}

/// Asks each cell for a digit not yet seen there, until there is none. A solution speaks for every cell at once.
fn add_other_digits<S: Strategy>(
    budget: &mut Budget<'_, S>,
    board: &Board,
    seen: &mut [DigitSet],
) -> Result<(), SolveError> {
    let mut candidates = candidates_of(board);
    for cell in 0..candidates.len() {
        candidates[cell] -= seen[cell];
        while let Some(solution) = solve(budget, board.layout(), &candidates)? {
            add(seen, &solution);
            candidates[cell] -= seen[cell];
        }
        // Later searches need not rule out the other digits again.
        candidates[cell] = seen[cell];
    }
    Ok(())
}

/// A second solution would have to differ at the clue that went, so only such a one is looked for.
fn removable_givens<S: Strategy>(budget: &mut Budget<'_, S>, board: &Board) -> Result<Vec<Cell>, SolveError> {
    let (mut candidates, mut removable) = (candidates_of(board), Vec::new());
    for (cell, digit) in board.givens() {
        candidates[cell.index()] = board.layout().digits() - digit.into();
        if solve(budget, board.layout(), &candidates)?.is_none() {
            removable.push(cell);
        }
        candidates[cell.index()] = digit.into();
    }
    Ok(removable)
}
