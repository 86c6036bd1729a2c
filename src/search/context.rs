//! What a strategy calls while it searches.

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;

use super::event::EventSink;
use super::resumable::{Progress, Work};
use super::threads::Threads;
use super::watch::Watch;
use super::{Event, Limits, SolveError, Stats, StopReason, Unsupported};
use crate::{Board, Cell, Digit, Layout, Solution};

/// The order to stop searching. Pass it up with `?`.
///
/// Only a [`Search`] makes one, and it remembers why, so a limit is never mistaken for "no solution".
#[derive(Debug)]
#[must_use = "return it from `Strategy::search`"]
pub struct Halt(());

pub(super) type Visitor<'a> = &'a mut dyn FnMut(&Solution) -> ControlFlow<()>;

/// What the caller wants from one search.
pub(super) struct Request<'a> {
    /// Halt on finding this many solutions.
    pub wanted: u64,
    /// Whether anyone reads the solutions' digits. A plain count does not.
    pub keep: bool,
    pub visitor: Option<Visitor<'a>>,
    pub sink: Option<&'a mut dyn EventSink>,
}

/// Why a search was halted.
pub(super) enum Ending {
    Enough,
    Failed(SolveError),
}

/// What came of looking for one solution on a budget.
pub(crate) enum Probe {
    Found(Vec<Digit>),
    /// There is none.
    Refuted,
    Undecided,
}

/// A strategy's link to its caller: it takes the solutions, keeps the counters and enforces the limits.
pub struct Search<'a> {
    board: &'a Board,
    request: Request<'a>,
    stats: &'a mut Stats,
    /// Solution `n` is written to slot `n % 2`, so the one before it is still there.
    slots: &'a mut [Solution; 2],
    checked: bool,
    max_guesses: u64,
    pub(super) seed: u64,
    /// What the engines that count their work have done.
    pub(crate) work: Work,
    pub(super) watch: Watch<'a>,
    pub(super) ending: Option<Ending>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(
        board: &'a Board,
        mut request: Request<'a>,
        limits: &'a Limits,
        stats: &'a mut Stats,
        slots: &'a mut [Solution; 2],
        checked: bool,
    ) -> Self {
        request.keep |= checked;
        let max_guesses = limits.guesses.unwrap_or(u64::MAX);
        Self {
            board,
            request,
            stats,
            slots,
            checked,
            max_guesses,
            seed: 0,
            work: 0,
            watch: Watch::new(limits),
            ending: None,
        }
    }

    /// Counts a guess, which is a choice made while an untried alternative remains. Call it before the choice.
    ///
    /// # Errors
    /// If a limit has been reached.
    #[inline]
    pub fn guess(&mut self) -> Result<(), Halt> {
        if self.stats.guesses >= self.max_guesses {
            return Err(self.stop(StopReason::Guesses));
        }
        self.stats.guesses += 1;
        self.step()
    }

    /// Checks the time limit and cancellation now. Call it about once a millisecond in work that makes no guess.
    ///
    /// # Errors
    /// If a limit has been reached.
    pub fn poll(&mut self) -> Result<(), Halt> {
        match self.watch.check(self.stats) {
            Err(reason) => Err(self.stop(reason)),
            Ok(()) if self.ending.is_some() => Err(Halt(())),
            Ok(()) => Ok(()),
        }
    }

    /// A [`Search::poll`] that is cheap enough for every step of a search, because most calls skip the check.
    ///
    /// # Errors
    /// If a limit has been reached.
    #[inline]
    pub fn step(&mut self) -> Result<(), Halt> {
        if self.watch.step() { self.poll() } else { Ok(()) }
    }

    /// Counts a dead end: a state that is given up because it holds a contradiction.
    #[inline]
    pub fn dead_end(&mut self) {
        self.stats.dead_ends += 1;
        self.emit(|| Event::DeadEnd);
    }

    /// Reports a solution. `write` must fill in every cell in row order, givens too.
    ///
    /// `write` is skipped when the caller only counts and the solution need not be checked.
    ///
    /// # Errors
    /// If the caller has enough, or the solution is wrong.
    #[inline(always)]
    pub fn solution(&mut self, write: impl FnOnce(&mut [Digit])) -> Result<(), Halt> {
        if self.ending.is_some() {
            return Err(Halt(()));
        }
        if self.request.keep {
            let slot = self.slots[self.stats.solutions as usize % 2].digits_mut();
            if self.checked {
                // Or a strategy that skips some cells could pass on what an earlier solution left in them.
                slot.fill(Digit::MIN);
            }
            write(slot);
            if self.checked {
                self.check_solution()?;
            }
        }
        let slot = self.stats.solutions as usize % 2;
        self.stats.solutions += 1;
        self.emit(|| Event::Solution);
        let declined = self.request.visitor.as_mut().is_some_and(|visit| visit(&self.slots[slot]).is_break());
        if declined || self.stats.solutions >= self.request.wanted {
            self.max_guesses = 0;
            self.ending = Some(Ending::Enough);
            return Err(Halt(()));
        }
        // The caller's visitor may be slow, and its time counts.
        if self.request.visitor.is_some() { self.poll() } else { Ok(()) }
    }

    fn check_solution(&mut self) -> Result<(), Halt> {
        let found = self.stats.solutions;
        match self.slots[found as usize % 2].check(self.board) {
            Err(fault) => Err(self.fail(SolveError::WrongSolution(fault))),
            Ok(()) if found > 0 && self.slots[0] == self.slots[1] => Err(self.fail(SolveError::RepeatedSolution)),
            Ok(()) => self.step(),
        }
    }

    /// Tells the observer about a step. With no observer, `event` is not called.
    #[inline(always)]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(sink) = &mut self.request.sink {
            sink.tell(event());
        }
    }

    /// Adds to a counter of the strategy's own. In a hot loop, add up in a local variable and call this once.
    ///
    /// The names `guesses` and `dead_ends` are taken: in JSON and in studies, the common counters hide them.
    pub fn add(&mut self, counter: &'static str, amount: u64) {
        self.stats.add(counter, amount);
    }

    /// The caller's seed. A strategy that takes all of its randomness from it does the same work on every run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Ends the search with no claim about further solutions: `return Err(search.give_up())`.
    ///
    /// The caller sees [`StopReason::GaveUp`], and the solutions reported so far as a lower bound.
    pub fn give_up(&mut self) -> Halt {
        self.stop(StopReason::GaveUp)
    }

    /// Refuses this board, say for its pencilmarks: `return Err(search.unsupported("…"))`.
    pub fn unsupported(&mut self, reason: impl Into<Cow<'static, str>>) -> Halt {
        self.fail(SolveError::Unsupported(Unsupported::new(reason)))
    }

    /// Counts and tells of writing a digit: [`Search::guess`] if an alternative remains and [`Search::step`] if not, and
    /// then the [`Event`] that goes with it. With no observer, `choice` is not called.
    ///
    /// # Errors
    /// If a limit has been reached.
    #[inline(always)]
    pub fn choose(&mut self, is_guess: bool, choice: impl FnOnce() -> (Cell, Digit)) -> Result<(), Halt> {
        if is_guess { self.guess() } else { self.step() }?;
        self.emit(|| {
            let (cell, digit) = choice();
            if is_guess { Event::Guess(cell, digit) } else { Event::Place(cell, digit) }
        });
        Ok(())
    }

    #[inline]
    pub(crate) fn is_observed(&self) -> bool {
        self.request.sink.is_some()
    }

    /// Emits the events that lead to this grid, for strategies that change many cells at a time. With no observer,
    /// `digit_at` is not called.
    #[inline]
    pub fn show(&mut self, digit_at: impl Fn(Cell) -> Option<Digit>) {
        if let Some(sink) = &mut self.request.sink {
            sink.show(self.board, &digit_at);
        }
    }

    /// Lets another strategy look for one solution of `board` for up to `budget` guesses. The caller is not told of it.
    ///
    /// Its guesses and dead ends count as this search's own, and this search's limits bind it.
    pub(crate) fn probe(
        &mut self,
        board: &Board,
        budget: u64,
        seed: u64,
        look: &mut dyn FnMut(&mut Search<'_>) -> Result<Progress, Halt>,
    ) -> Result<Probe, Halt> {
        self.poll()?;
        let allowance = self.max_guesses.saturating_sub(self.stats.guesses);
        let (mut stats, mut slots) = (Stats::default(), slots_for(board.layout()));
        let mut inner = Search {
            board,
            request: Request { wanted: 1, keep: true, visitor: None, sink: None },
            stats: &mut stats,
            slots: &mut slots,
            checked: false,
            max_guesses: budget.min(allowance),
            seed,
            work: 0,
            watch: self.watch.nested(self.stats),
            ending: None,
        };
        let progress = look(&mut inner);
        let ending = inner.ending;
        self.work += inner.work;
        self.stats.guesses += stats.guesses;
        self.stats.dead_ends += stats.dead_ends;
        match ending {
            None if matches!(progress, Ok(Progress::Exhausted)) => Ok(Probe::Refuted),
            None => Ok(Probe::Undecided),
            Some(Ending::Enough) => Ok(Probe::Found(slots[0].digits().to_vec())),
            Some(Ending::Failed(SolveError::Stopped(StopReason::Guesses))) if budget < allowance => {
                Ok(Probe::Undecided)
            }
            Some(Ending::Failed(error)) => Err(self.fail(error)),
        }
    }

    /// Runs a stretch of a search for nobody, with no limits, and gives its counters.
    pub(crate) fn aside(
        board: &Board,
        run: impl FnOnce(&mut Search<'_>) -> Result<Progress, Halt>,
    ) -> (Progress, Stats) {
        let (limits, mut stats, mut slots) = (Limits::new(), Stats::default(), slots_for(board.layout()));
        let request = Request { wanted: u64::MAX, keep: false, visitor: None, sink: None };
        let progress = run(&mut Search::new(board, request, &limits, &mut stats, &mut slots, false));
        (progress.unwrap_or_else(|_| unreachable!("nothing halts it")), stats)
    }

    /// Counts a stretch that was run aside as if it had been run here, unless the caller could tell the difference.
    pub(crate) fn absorb(&mut self, stretch: &Stats) -> bool {
        let (guesses, solutions) = (self.stats.guesses + stretch.guesses, self.stats.solutions + stretch.solutions);
        let is_seen = self.is_observed() || self.request.keep && stretch.solutions > 0;
        let fits = !is_seen && guesses <= self.max_guesses && solutions < self.request.wanted;
        if fits {
            (self.stats.guesses, self.stats.solutions) = (guesses, solutions);
            self.stats.dead_ends += stretch.dead_ends;
        }
        fits
    }

    /// Those that may work ahead. An observer would have all of their work done again.
    pub(crate) fn threads(&self) -> Option<&'a Threads> {
        self.watch.limits.threads.as_ref().filter(|_| !self.is_observed() && self.request.visitor.is_none())
    }

    /// The counters so far.
    #[inline]
    pub(crate) fn stats(&self) -> &Stats {
        self.stats
    }

    #[cold]
    pub(super) fn stop(&mut self, reason: StopReason) -> Halt {
        self.fail(SolveError::Stopped(reason))
    }

    /// The first reason stands, and every later guess is refused, whatever the strategy does with the `Halt`.
    #[cold]
    fn fail(&mut self, error: SolveError) -> Halt {
        self.max_guesses = 0;
        self.ending.get_or_insert(Ending::Failed(error));
        Halt(())
    }
}

pub(super) fn slots_for(layout: &Layout) -> [Solution; 2] {
    [Solution::unwritten(layout), Solution::unwritten(layout)]
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("stats", &self.stats).finish_non_exhaustive()
    }
}
