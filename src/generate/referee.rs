//! The generator's only window on a solver and on the clock. Nothing but verdicts gets through it.

use std::time::{Duration, Instant};

use super::GenerateError;
use crate::{Board, CancelToken, Limits, SolveError, Solver, StopReason};

pub(super) struct Referee {
    pub solver: Solver,
    timeout: Duration,
    cancel: Option<CancelToken>,
    /// What is being looked for, in words.
    target: String,
    started: Instant,
}

impl Referee {
    pub fn new(timeout: Duration, cancel: Option<CancelToken>, target: String) -> Self {
        Self { solver: Solver::default(), timeout, cancel, target, started: Instant::now() }
    }

    pub fn start_clock(&mut self) {
        self.started = Instant::now();
    }

    /// Fails if it is time to give up.
    pub fn poll(&self) -> Result<(), GenerateError> {
        self.time_left().map(drop)
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count(&mut self, board: &Board, limit: u64) -> Result<u64, GenerateError> {
        let limits = Limits::new().time(self.time_left()?);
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

    fn time_left(&self) -> Result<Duration, GenerateError> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(GenerateError::Cancelled);
        }
        self.timeout.checked_sub(self.started.elapsed()).ok_or_else(|| self.timed_out())
    }

    fn timed_out(&self) -> GenerateError {
        GenerateError::TimedOut { target: self.target.clone(), limit: self.timeout }
    }
}
