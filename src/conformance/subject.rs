//! The strategy under test, watched closely enough to see a panic or a dropped `Halt`.

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use super::Failure;
use crate::{Board, Count, Halt, Layout, Limits, Search, Solution, SolveError, Solver, Stats, Strategy, Unsupported};

/// Ends an incomplete search that neither gives up nor counts its guesses. No other comes near it.
const SAFETY_NET: Duration = Duration::from_secs(60);

/// How to make the strategy under test, and what it promises.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub make: &'a dyn Fn() -> Box<dyn Strategy + 'a>,
    pub is_incomplete: bool,
}

/// Notes whether the strategy claimed to have exhausted its search.
pub(super) struct Watched<'a> {
    strategy: Box<dyn Strategy + 'a>,
    exhausted: Rc<Cell<bool>>,
}

impl Strategy for Watched<'_> {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.strategy.search(board, search).inspect(|()| self.exhausted.set(true))
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.strategy.prepare(layout)
    }

    fn takes_rules(&self) -> bool {
        self.strategy.takes_rules()
    }
}

pub(super) struct Subject<'a> {
    solver: Solver<Watched<'a>>,
    is_incomplete: bool,
    exhausted: Rc<Cell<bool>>,
}

/// All that one search showed to its caller.
#[derive(PartialEq, Eq)]
pub(super) struct Run {
    pub outcome: Result<Count, SolveError>,
    pub solutions: Vec<Solution>,
    pub stats: Stats,
}

impl<'a> Subject<'a> {
    pub fn new(Candidate { make, is_incomplete }: Candidate<'a>) -> Self {
        let exhausted = Rc::default();
        Self {
            solver: Solver::new(Watched { strategy: make(), exhausted: Rc::clone(&exhausted) }),
            is_incomplete,
            exhausted,
        }
    }

    /// Lists up to `wanted` solutions within `guesses`.
    pub fn list(&mut self, board: &Board, wanted: usize, guesses: u64) -> Result<Run, Failure> {
        self.ask(board, Limits::new().guesses(guesses), |solver, solutions| {
            solver.for_each(board, |solution| {
                solutions.push(solution.clone());
                if solutions.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })
    }

    /// Puts a question to the solver. `question` may note solutions in the list that it is given.
    pub fn ask(
        &mut self,
        board: &Board,
        limits: Limits,
        question: impl FnOnce(&mut Solver<Watched<'a>>, &mut Vec<Solution>) -> Result<Count, SolveError>,
    ) -> Result<Run, Failure> {
        self.exhausted.set(false);
        self.solver.set_limits(if self.is_incomplete { limits.time(SAFETY_NET) } else { limits });
        // Many seeds are tried, and each board always gets the same one.
        self.solver.set_seed(board.givens().count() as u64);
        self.solver.set_checked(true);
        let mut solutions = Vec::new();
        let outcome =
            catch_unwind(AssertUnwindSafe(|| question(&mut self.solver, &mut solutions))).map_err(|panic| {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Failure::new(
                    "solutions",
                    board,
                    "an answer",
                    format_args!("a panic: {}", message.unwrap_or("no message")),
                )
            })?;
        let run = Run { outcome, solutions, stats: self.solver.stats().clone() };
        if self.exhausted.get() && matches!(run.outcome, Ok(Count::AtLeast(_)) | Err(SolveError::Stopped(_))) {
            let found = format_args!("it returned Ok(()) after it was told to halt: {run}");
            return Err(Failure::new("limits", board, "every Halt from Search is passed up with `?`", found));
        }
        Ok(run)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outcome {
            Ok(count) => write!(f, "a count of {count}"),
            Err(error) => write!(f, "{error}"),
        }?;
        write!(f, " (guesses {}, dead ends {}", self.stats.guesses(), self.stats.dead_ends())?;
        self.stats.counters().try_for_each(|(name, value)| write!(f, ", {name} {value}"))?;
        f.write_str(")")
    }
}
