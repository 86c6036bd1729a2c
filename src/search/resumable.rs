//! A depth-first search that can be paused and steered, which is what `auto` needs of its fast paths.

use crate::{Board, Digit, DigitSet, Halt, Search};

/// How a stretch of searching ended, if it was not halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Exhausted,
    /// It reached its cutoff, and has open subproblems left.
    Stalled,
}

/// A search as a stack of open subproblems. They never overlap, so however the stack is worked off, no solution
/// is reported twice.
pub(crate) trait Resumable {
    /// Makes the whole board the only open subproblem, and goes on as [`Resumable::resume`] does.
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, cutoff: u64) -> Result<Progress, Halt>;

    /// Searches until nothing is open, or until a dead end that comes `cutoff` guesses after the last solution.
    fn resume(&mut self, board: &Board, search: &mut Search<'_>, cutoff: u64) -> Result<Progress, Halt>;

    /// Each cell's candidates in the next open subproblem.
    fn peek(&mut self, board: &Board) -> Vec<DigitSet>;

    /// Drops the next open subproblem, which has no solution. False if it was the last.
    fn discard(&mut self) -> bool;

    /// Makes the whole board the only open subproblem again. No solution may have been reported yet.
    fn rewind(&mut self, board: &Board);

    /// Blocks a solution of the next open subproblem that has been reported, by splitting that so that all else
    /// stays open. False if nothing is open then.
    fn block(&mut self, board: &Board, solution: &[Digit], search: &mut Search<'_>) -> Result<bool, Halt>;

    /// How many guesses stand.
    fn depth(&mut self) -> usize;
}
