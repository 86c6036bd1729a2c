//! One set of limits, shared by many searches.

use super::board_with;
use crate::search::Stopwatch;
use crate::{DigitSet, Layout, Limits, Solution, SolveError, Solver, StopReason, Strategy};

/// Lends a solver to search after search, each with what the others left of its limits.
pub(super) struct Budget<'a, S: Strategy> {
    solver: &'a mut Solver<S>,
    whole: Limits,
    guesses: u64,
    /// The work since the clock was last read, for where there is none.
    steps: u64,
    /// The most guesses for one search, if it has a limit of its own.
    allowance: Option<u64>,
    /// Only a time limit is worth reading the clock for.
    clock: Option<Stopwatch>,
}

impl<'a, S: Strategy> Budget<'a, S> {
    pub(super) fn new(solver: &'a mut Solver<S>) -> Self {
        let whole = solver.limits.clone();
        Self { clock: whole.time.map(|_| Stopwatch::start()), solver, whole, guesses: 0, steps: 0, allowance: None }
    }

    fn guesses_left(&self) -> Option<u64> {
        self.whole.guesses.map(|guesses| guesses.saturating_sub(self.guesses))
    }

    /// What one search gives, unless it takes more guesses than this.
    pub(super) fn within<T>(
        &mut self,
        allowance: u64,
        search: impl FnOnce(&mut Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        let has_more = self.guesses_left().is_none_or(|left| left > allowance);
        self.allowance = Some(allowance);
        let outcome = search(self);
        self.allowance = None;
        match outcome {
            Err(SolveError::Stopped(StopReason::Guesses)) if has_more => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    pub(super) fn solve(&mut self, layout: &Layout, candidates: &[DigitSet]) -> Result<Option<Solution>, SolveError> {
        board_with(layout, candidates).map_or(Ok(None), |board| self.spend(|solver| solver.solve(&board)))
    }

    /// Makes one call to the solver.
    pub(super) fn spend<T>(
        &mut self,
        search: impl FnOnce(&mut Solver<S>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut left = self.whole.clone();
        left.guesses = self.guesses_left().into_iter().chain(self.allowance).min();
        if let Some((time, clock)) = self.whole.time.zip(self.clock.as_mut()) {
            let spent = clock.read(std::mem::take(&mut self.steps));
            left = left.time(time.checked_sub(spent).ok_or(SolveError::Stopped(StopReason::Time))?);
        }
        self.solver.set_limits(left);
        let outcome = search(self.solver);
        self.guesses += self.solver.stats().guesses();
        self.steps = 1 + self.solver.stats().guesses();
        outcome
    }
}

impl<S: Strategy> Drop for Budget<'_, S> {
    fn drop(&mut self) {
        self.solver.set_limits(std::mem::take(&mut self.whole));
    }
}
