//! One set of limits, shared by many searches.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use super::board_with;
use crate::search::threads::Threads;
use crate::search::{Private, Stopwatch};
use crate::{Board, DigitSet, Layout, Limits, Solution, SolveError, Solver, StopReason, Strategy};

/// Questions that take less than this in all are not worth a thread.
const SLOW: Duration = Duration::from_millis(2);

/// A solver with any strategy.
pub(super) trait Searcher {
    fn limits(&mut self) -> &mut Limits;
    fn guesses(&self) -> u64;
    fn twin(&self) -> Option<Solver>;
    /// Up to so many solutions, in the order in which they are found. They stay in `found` after a stop.
    fn find(&mut self, board: &Board, most: usize, found: &mut Vec<Solution>) -> Result<(), SolveError>;
}

impl<S: Strategy> Searcher for Solver<S> {
    fn limits(&mut self) -> &mut Limits {
        &mut self.limits
    }

    fn guesses(&self) -> u64 {
        self.stats().guesses()
    }

    fn twin(&self) -> Option<Solver> {
        self.strategy.twin(Private).map(Solver::new)
    }

    fn find(&mut self, board: &Board, most: usize, found: &mut Vec<Solution>) -> Result<(), SolveError> {
        if most <= 2 {
            // With no visitor, other threads can help.
            let outcome = self.keep_up_to(board, most as u64);
            found.extend_from_slice(self.kept());
            return outcome.map(drop);
        }
        let keep = |solution: &Solution| {
            found.push(solution.clone());
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.for_each(board, keep).map(drop)
    }
}

/// Lends a solver to search after search, each with what the others left of its limits.
pub(super) struct Budget<'a> {
    solver: &'a mut dyn Searcher,
    whole: Limits,
    guesses: u64,
    /// The work since the clock was last read, for where there is none.
    steps: u64,
    /// The most guesses for one search, if it has a limit of its own.
    allowance: Option<u64>,
    /// Only a time limit is worth reading the clock for.
    clock: Option<Stopwatch>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(solver: &'a mut dyn Searcher) -> Self {
        let whole = solver.limits().clone();
        Self { clock: whole.time.map(|_| Stopwatch::start()), solver, whole, guesses: 0, steps: 0, allowance: None }
    }

    fn guesses_left(&self) -> Option<u64> {
        self.whole.guesses.map(|guesses| guesses.saturating_sub(self.guesses))
    }

    fn left(&mut self) -> Result<Limits, SolveError> {
        let mut left = self.whole.clone();
        left.guesses = self.guesses_left().into_iter().chain(self.allowance).min();
        if let Some((time, clock)) = self.whole.time.zip(self.clock.as_mut()) {
            let spent = clock.read(std::mem::take(&mut self.steps));
            left = left.time(time.checked_sub(spent).ok_or(SolveError::Stopped(StopReason::Time))?);
        }
        Ok(left)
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
        let mut found = Vec::new();
        board_with(layout, candidates).map_or(Ok(()), |board| self.find(&board, 1, &mut found)).map(|()| found.pop())
    }

    /// Makes one search, as [`Searcher::find`] does.
    pub(super) fn find(&mut self, board: &Board, most: usize, found: &mut Vec<Solution>) -> Result<(), SolveError> {
        *self.solver.limits() = self.left()?;
        let outcome = self.solver.find(board, most, found);
        self.guesses += self.solver.guesses();
        self.steps = 1 + self.solver.guesses();
        outcome
    }

    /// Asks so many questions, whose answers must not depend on their order. Slow ones go to any spare threads, except
    /// under a limit of guesses, which must stop at the same point on every run.
    pub(super) fn ask_all(
        &mut self,
        questions: usize,
        ask: impl Fn(&mut Budget<'_>, usize) -> Result<(), SolveError> + Sync,
    ) -> Result<(), SolveError> {
        let Some(threads) =
            self.whole.threads.clone().filter(|threads| threads.most > 1 && self.whole.guesses.is_none())
        else {
            return (0..questions).try_for_each(|question| ask(self, question));
        };
        let (asked, mut clock) = (AtomicUsize::new(0), Stopwatch::start());
        let next = || Some(asked.fetch_add(1, Relaxed)).filter(|&question| question < questions);
        let (next, ask) = (&next, &|budget: &mut Budget<'_>, question| {
            ask(budget, question).inspect_err(|_| asked.store(questions, Relaxed))
        });
        thread::scope(|scope| {
            let (seat, mut helpers) = (threads.seat(), Vec::new());
            self.whole.threads = Some(Threads { is_seated: true, ..threads.clone() });
            let outcome = std::iter::from_fn(next).try_for_each(|question| {
                while asked.load(Relaxed) < questions
                    && helpers.len() < questions
                    && clock.read(1) > SLOW
                    && let Some((seat, twin)) = threads.spare_seat().and_then(|seat| Some((seat, self.solver.twin()?)))
                {
                    let mut twin = twin.with_limits(Limits { live: None, ..self.left()? });
                    let help = move || {
                        let budget = &mut Budget::new(&mut twin);
                        std::iter::from_fn(|| if seat.is_crowded() { None } else { next() })
                            .try_for_each(|question| ask(budget, question))
                    };
                    let Ok(helper) = thread::Builder::new().spawn_scoped(scope, help) else { break };
                    helpers.push(helper);
                }
                ask(self, question)
            });
            self.whole.threads = Some(threads.clone());
            drop(seat);
            let join = |helper: thread::ScopedJoinHandle<'_, _>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            helpers.into_iter().map(join).fold(outcome, Result::and)
        })
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        *self.solver.limits() = std::mem::take(&mut self.whole);
    }
}
