//! Every solution, as something to loop over.
//!
//! A strategy pushes solutions and cannot be paused, so the iterator cuts the board into parts that are small enough
//! to search whole. A part that proves too large is cut along one of its solutions: every other solution first
//! differs from that one at some cell, and each such cell makes a part.

use std::iter::FusedIterator;
use std::{fmt, vec};

use super::budget::Budget;
use super::{board_with, candidates_of};
use crate::{Board, DigitSet, Solution, SolveError, Solver, Strategy};

/// Enough to finish a proper puzzle in one search. It doubles at each cut, so a short loop does little in vain.
const FIRST_BATCH: usize = 2;
/// How many cells of solutions may be held, which is some 3,000 solutions of a 9x9.
const MAX_BATCH_CELLS: usize = 1 << 18;

/// The solutions of a board, each once, from [`Solver::solutions`]. It ends after an error.
#[must_use = "it searches only when it is looped over"]
pub struct Solutions<'a, S = Box<dyn Strategy + Send>> {
    solver: &'a mut Solver<S>,
    /// The board, until it has been searched.
    whole: Option<Board>,
    cuts: Vec<Cut>,
    ready: vec::IntoIter<Solution>,
    batch: usize,
}

impl<S: Strategy> Solver<S> {
    /// Every solution of `board`, found as the loop asks for them, in bounded memory and with no thread.
    ///
    /// The solver's limits apply anew to each step of the loop. [`Solver::for_each`] is faster, and has another order.
    ///
    /// ```
    /// use ninefold::{Board, Layout, Solver};
    ///
    /// let mut solver = Solver::default();
    /// for solution in solver.solutions(&Board::empty(&Layout::classic())).take(3) {
    ///     println!("{}", solution?);
    /// }
    /// assert_eq!(solver.solutions(&Board::empty(&Layout::boxed(2, 2)?)).count(), 288);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&mut self, board: &Board) -> Solutions<'_, S> {
        let (whole, ready) = (Some(board.clone()), Vec::new().into_iter());
        Solutions { solver: self, whole, cuts: Vec::new(), ready, batch: FIRST_BATCH }
    }
}

impl<S: Strategy> Solutions<'_, S> {
    /// Searches parts until one has solutions, or none is left.
    fn search_on(&mut self) -> Result<Vec<Solution>, SolveError> {
        let (mut budget, mut found) = (Budget::new(self.solver), Vec::new());
        while found.is_empty()
            && let Some(part) = self.whole.take().or_else(|| next_part(&mut self.cuts))
        {
            match budget.find(&part, self.batch, &mut found) {
                Ok(()) if found.len() < self.batch => continue,
                Ok(()) => {}
                // The step has its solution. It was only working ahead that met the limit.
                Err(SolveError::Stopped(_)) if !found.is_empty() => {}
                Err(error) => return Err(error),
            }
            self.batch = (2 * found.len()).min(MAX_BATCH_CELLS / part.layout().cells().len());
            // The others will be found again, each in its own part.
            found.truncate(1);
            self.cuts.push(Cut::new(&part, found[0].clone()));
        }
        Ok(found)
    }
}

impl<S: Strategy> Iterator for Solutions<'_, S> {
    type Item = Result<Solution, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            match self.search_on() {
                Ok(found) => self.ready = found.into_iter(),
                Err(error) => {
                    self.cuts.clear();
                    return Some(Err(error));
                }
            }
        }
        self.ready.next().map(Ok)
    }
}

impl<S: Strategy> FusedIterator for Solutions<'_, S> {}

impl<S> fmt::Debug for Solutions<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("solver", &self.solver).finish_non_exhaustive()
    }
}

/// The solutions of a part other than `along`, that are still to be searched for.
struct Cut {
    along: Solution,
    allowed: Vec<DigitSet>,
    /// Each of the cells before this one is still to be the first that differs.
    cells_left: usize,
}

impl Cut {
    fn new(part: &Board, along: Solution) -> Self {
        Self { allowed: candidates_of(part), cells_left: along.digits().len(), along }
    }

    /// The last cell goes first, as its part is the smallest.
    fn next_part(&mut self) -> Option<Board> {
        loop {
            self.cells_left = self.cells_left.checked_sub(1)?;
            let (cell, digits) = (self.cells_left, self.along.digits());
            let others = self.allowed[cell] - digits[cell].into();
            if others.is_empty() {
                continue;
            }
            let agreeing = digits[..cell].iter().map(|&digit| digit.into());
            let candidates: Vec<_> = agreeing.chain([others]).chain(self.allowed[cell + 1..].iter().copied()).collect();
            if let Some(part) = board_with(self.along.layout(), &candidates) {
                return Some(part);
            }
        }
    }
}

fn next_part(cuts: &mut Vec<Cut>) -> Option<Board> {
    loop {
        match cuts.last_mut()?.next_part() {
            None => drop(cuts.pop()),
            part => return part,
        }
    }
}
