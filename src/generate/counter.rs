//! The generator's only window on a solver and on the clock. Nothing but counts gets through it.

use std::cell::Cell;
use std::time::Duration;

use super::GenerateError;
use crate::search::Stopwatch;
use crate::{Board, CancelToken, Limits, SolveError, Solver, StopReason};

pub(super) struct SolutionCounter {
    pub solver: Solver,
    timeout: Duration,
    cancel: Option<CancelToken>,
    /// What is being looked for, in words.
    target: String,
    clock: Cell<Stopwatch>,
}

impl SolutionCounter {
    pub fn new(timeout: Duration, cancel: Option<CancelToken>, target: String) -> Self {
        Self { solver: Solver::default(), timeout, cancel, target, clock: Cell::new(Stopwatch::start()) }
    }

    pub fn start_clock(&mut self) {
        self.clock.set(Stopwatch::start());
    }

    /// Fails if it is time to give up.
    pub fn poll(&self) -> Result<(), GenerateError> {
        self.time_left(1).map(drop)
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count(&mut self, board: &Board, limit: u64) -> Result<u64, GenerateError> {
        let limits = Limits::new().time(self.time_left(1 + self.solver.stats().guesses())?);
        self.solver.set_limits(self.cancel.iter().cloned().fold(limits, Limits::cancel));
        match self.solver.count(board, limit) {
            Ok(count) => Ok(count.found()),
            Err(SolveError::Stopped(StopReason::Time)) => Err(self.timed_out()),
            Err(SolveError::Stopped(StopReason::Cancelled)) => Err(GenerateError::Cancelled),
            Err(error) => Err(GenerateError::Solver(error)),
        }
    }

    pub fn is_solvable(&mut self, board: &Board) -> Result<bool, GenerateError> {
        Ok(self.count(board, 1)? > 0)
    }

    /// `steps` is the work done since the last call.
    fn time_left(&self, steps: u64) -> Result<Duration, GenerateError> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(GenerateError::Cancelled);
        }
        let mut clock = self.clock.get();
        let elapsed = clock.read(steps);
        self.clock.set(clock);
        self.timeout.checked_sub(elapsed).ok_or_else(|| self.timed_out())
    }

    fn timed_out(&self) -> GenerateError {
        GenerateError::TimedOut { target: self.target.clone(), limit: self.timeout }
    }
}
