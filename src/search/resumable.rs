//! A depth-first search that can be paused, steered and divided, which is what `auto` needs of its fast paths.

use crate::{Board, Digit, DigitSet, Halt, Search};

/// An estimate of time that is the same on every run and machine: counted steps, each priced in rough nanoseconds.
pub(crate) type Work = u64;

/// How a stretch of searching ended, if it was not halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Exhausted,
    /// It has done its work, and has open subproblems left.
    Paused,
}

/// A search as a stack of open subproblems. They never overlap, so however the stack is worked off, no solution
/// is reported twice.
pub(crate) trait Resumable: Send + Sync {
    /// Makes the whole board the only open subproblem, and goes on as [`Resumable::resume`] does.
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt>;

    /// Searches until nothing is open, or for about so much work.
    fn resume(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt>;

    /// Each cell's candidates in the next open subproblem.
    fn peek(&mut self, board: &Board) -> Vec<DigitSet>;

    /// Drops the next open subproblem, which has no solution. False if it was the last.
    fn discard(&mut self) -> bool;

    /// Makes the whole board the only open subproblem again. No solution may have been reported yet.
    fn rewind(&mut self, board: &Board);

    /// Blocks a solution of the next open subproblem that has been reported, by splitting that so that all else
    /// stays open. False if nothing is open then.
    fn block(&mut self, board: &Board, solution: &[Digit], search: &mut Search<'_>) -> Result<bool, Halt>;

    /// What share of the whole tree the subproblems in hand have, each, if the sides of a guess are as large as their
    /// candidates are many.
    fn share(&self) -> f64;

    /// A search that goes on just as this one would.
    fn copy(&self) -> Box<dyn Resumable>;

    /// Hands about half of what is open to another search, unless that is one subproblem.
    fn split_off(&mut self) -> Option<Box<dyn Resumable>>;
}
