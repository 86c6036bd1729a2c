//! Timing a strategy of the registry.

use std::any::Any;
use std::cell::Cell;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::{Entrant, Outcome, TURN, Turn, WARM_UP, WARM_UP_GUESSES};
use crate::study::StudyErrorKind;
use crate::study::error::Result;
use crate::study::{Status, Task, memory};
use crate::{Board, Limits, Registry, Solution, SolveError, Solver, Stats, StopReason, Uniqueness};

/// A solver whose set-up takes longer than this is kept between turns.
const COSTLY_SET_UP: Duration = Duration::from_millis(20);

type Searched<T> = std::result::Result<T, SolveError>;

pub(super) struct InProcess<'a> {
    registry: &'a Registry,
    spec: String,
    /// Usually each turn has a new solver. Where its memory happens to lie can change its speed by some percent,
    /// which would pass for a finding if it held for the whole study.
    kept: Option<Solver>,
}

/// A trial as it leaves the timed loop.
struct Reading<T> {
    answer: Searched<T>,
    elapsed: Duration,
    stats: Stats,
}

impl<'a> InProcess<'a> {
    pub(crate) fn new(registry: &'a Registry, spec: &str) -> Result<Self> {
        registry.resolve(spec).map_err(StudyErrorKind::Strategy.wrap())?;
        Ok(Self { registry, spec: spec.into(), kept: None })
    }

    /// Times `ask` on each board. `unpack` turns its answer into a count and the solutions shown, afterwards.
    fn measure<T>(
        &mut self,
        turn: Turn<'_>,
        ask: impl Fn(&mut Solver, &Board) -> Searched<T>,
        unpack: impl Fn(T) -> (u64, Vec<Solution>),
    ) -> Result<Vec<Outcome>> {
        let mut readings = Vec::with_capacity(turn.boards.len());
        let ending = catch_panic(|| {
            let (mut solver, mut keep) = self.set_up(turn)?;
            if catch_panic(|| warm_up(&mut solver, turn, &ask)).is_err() {
                (solver, keep) = self.set_up(turn)?;
            }
            let limits = limits(turn.timeout, turn.settings.max_guesses).cancel(turn.around.cancel.clone());
            solver.set_limits(limits.live(turn.around.live.clone()));
            time_each(&mut solver, turn, &ask, &mut readings);
            self.kept = keep.then_some(solver);
            Ok(())
        });
        let mut outcomes: Vec<Outcome> =
            readings.into_iter().zip(turn.boards).map(|(reading, board)| reading.check(board, &unpack)).collect();
        match ending {
            Ok(result) => result?,
            Err(_) if outcomes.len() == turn.boards.len() => {}
            Err(message) => outcomes.push(Outcome::failed(Status::Crashed, format!("it panicked: {message}"))),
        }
        Ok(outcomes)
    }

    /// A solver, and whether it is worth keeping.
    fn set_up(&mut self, turn: Turn<'_>) -> Result<(Solver, bool)> {
        // A solver that has met a puzzle's own layout might remember it.
        let may_keep = !turn.own_layouts.contains(&true);
        if let Some(solver) = self.kept.take().filter(|_| may_keep) {
            return Ok((solver, true));
        }
        let start = Instant::now();
        let mut solver = self.registry.build(&self.spec).map_err(StudyErrorKind::Strategy.wrap())?;
        // Every entrant's answers are checked alike, outside the timed span.
        solver.set_checked(false);
        // A refusal comes again with each board, and is recorded then.
        if !turn.own_layouts[0] {
            _ = solver.prepare(turn.boards[0].layout());
        }
        Ok((solver, may_keep && start.elapsed() > COSTLY_SET_UP))
    }
}

impl Entrant for InProcess<'_> {
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>> {
        let limit = turn.settings.limit;
        match turn.settings.task {
            Task::First => self.measure(turn, Solver::solve, |first| (first.is_some().into(), Vec::from_iter(first))),
            Task::Unique => self.measure(turn, Solver::uniqueness, |uniqueness| match uniqueness {
                Uniqueness::None => (0, vec![]),
                Uniqueness::Unique(only) => (1, vec![only]),
                Uniqueness::Multiple(first, second) => (2, vec![first, second]),
            }),
            Task::Count => self.measure(turn, |solver, board| solver.count(board, limit), |n| (n.found(), vec![])),
        }
    }
}

pub(super) fn peak_memory(registry: &Registry, spec: &str, turn: Turn<'_>) -> u64 {
    let limits = limits(turn.timeout, turn.settings.max_guesses).cancel(turn.around.cancel.clone());
    let search = || {
        let solver = registry.build(spec).ok()?.with_limits(limits);
        solver.with_seed(turn.seeds.map_or(0, |seeds| seeds[0])).count(&turn.boards[0], turn.settings.limit).ok()
    };
    memory::peak_of(|| drop(catch_panic(search)))
}

fn limits(timeout: Duration, guesses: Option<u64>) -> Limits {
    guesses.into_iter().fold(Limits::new().time(timeout), Limits::guesses)
}

fn warm_up<T>(solver: &mut Solver, turn: Turn<'_>, ask: impl Fn(&mut Solver, &Board) -> Searched<T>) {
    solver.set_limits(limits(turn.timeout.min(TURN), Some(WARM_UP_GUESSES)));
    let start = Instant::now();
    for board in turn.warm_up {
        _ = black_box(ask(solver, board));
        if start.elapsed() > WARM_UP {
            break;
        }
    }
}

/// The timed loop. It is never inlined, so that every strategy runs the same copy of it.
#[inline(never)]
fn time_each<T>(
    solver: &mut Solver,
    Turn { boards, own_layouts, seeds, .. }: Turn<'_>,
    ask: impl Fn(&mut Solver, &Board) -> Searched<T>,
    readings: &mut Vec<Reading<T>>,
) {
    let began = Instant::now();
    for (index, board) in boards.iter().enumerate() {
        solver.set_seed(seeds.map_or(0, |seeds| seeds[index]));
        // A layout of its own is left for the timed call to set up.
        if !own_layouts[index]
            && let Err(reason) = solver.prepare(board.layout())
        {
            let answer = Err(SolveError::Unsupported(reason));
            readings.push(Reading { answer, elapsed: Duration::ZERO, stats: Stats::default() });
            continue;
        }
        let start = Instant::now();
        let answer = ask(solver, board);
        let end = Instant::now();
        readings.push(Reading { answer, elapsed: end - start, stats: solver.stats().clone() });
        if end - began > TURN {
            break;
        }
    }
}

impl<T> Reading<T> {
    fn check(self, board: &Board, unpack: impl Fn(T) -> (u64, Vec<Solution>)) -> Outcome {
        let outcome = match self.answer.map(unpack) {
            Ok((found, shown)) => Outcome::answered(board, found, shown),
            Err(SolveError::Stopped(StopReason::Guesses)) => Outcome::of(Status::Stopped),
            Err(SolveError::Stopped(StopReason::GaveUp)) => Outcome::of(Status::GaveUp),
            Err(SolveError::Stopped(_)) => Outcome::of(Status::Timeout),
            Err(SolveError::Unsupported(reason)) => return Outcome::failed(Status::Unsupported, reason),
            Err(error @ SolveError::ForeignHalt) => Outcome::failed(Status::Crashed, error),
            Err(error) => Outcome::failed(Status::Wrong, error),
        };
        let counters = self.stats.all_counters().map(|(name, value)| (name.into(), value)).collect();
        Outcome { elapsed: self.elapsed, counters, ..outcome }
    }
}

thread_local!(static EXPECTED: Cell<bool> = const { Cell::new(false) });

/// Keeps the panic hook from printing a strategy's panic for every trial. The results tell of it either way.
///
/// It wraps the hook for the rest of the process. Any other panic still reaches that.
pub fn silence_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !EXPECTED.get() {
                usual(info);
            }
        }));
    });
}

/// Runs `work`, and returns the message of its panic.
fn catch_panic<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    let outer = EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    EXPECTED.set(outer);
    result.map_err(|payload: Box<dyn Any + Send>| {
        let literal = payload.downcast_ref::<&str>().copied();
        literal.or(payload.downcast_ref::<String>().map(String::as_str)).unwrap_or("no message").to_owned()
    })
}
