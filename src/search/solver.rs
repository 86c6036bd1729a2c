//! What a user calls.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::context::{Ending, Request, slots_for};
use super::event::Observer;
use super::strategy::{Private, admit, unroll};
use super::{Count, Event, Limits, Search, SolveError, Stats, Strategy, Uniqueness, Unsupported};
use crate::{Board, LayeredGraph, Layout, Solution};

/// Answers questions about boards with one [`Strategy`]. Keep it and reuse it: it holds the scratch memory.
///
/// [`Solver::default`] uses `auto`. [`Solver::new`] takes a strategy by type, with static dispatch, and
/// [`Registry::build`](crate::Registry::build) takes one by name.
///
/// ```
/// use ninefold::{Board, Count, Solver, strategies::Dlx};
///
/// let board: Board = ".4.......3..2...".parse()?;
/// let mut solver = Solver::new(Dlx::new());
/// assert!(!solver.uniqueness(&board)?.is_unique());
/// assert_eq!(solver.count(&board, 100)?, Count::Exact(6));
/// assert_eq!(solver.stats().guesses(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<S = Box<dyn Strategy + Send>> {
    pub(crate) strategy: S,
    builtin: bool,
    /// Whether the strategy has any use for [`Solver::look_ahead`].
    looks_ahead: bool,
    checked: bool,
    pub(crate) limits: Limits,
    seed: u64,
    stats: Stats,
    /// The layout that the strategy last accepted.
    prepared: Option<Layout>,
    /// The graphs of that layout's automata, which last only while they are held.
    graphs: Vec<Arc<LayeredGraph>>,
    slots: [Solution; 2],
}

impl<S: Strategy> Solver<S> {
    /// A solver with no limits.
    pub fn new(mut strategy: S) -> Self {
        let looks_ahead = strategy.next_board(Private).is_some();
        let builtin = strategy.is_builtin(Private);
        let stats = Stats::new(strategy.splits_in_two(Private));
        Self {
            strategy,
            builtin,
            looks_ahead,
            checked: !builtin,
            limits: Limits::new(),
            seed: 0,
            stats,
            prepared: None,
            graphs: Vec::new(),
            slots: slots_for(&Layout::classic()),
        }
    }

    /// The same solver with these limits on each call.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits on each call.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The same solver with this seed for a random strategy. Each call starts from it anew. The default is 0.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.set_seed(seed);
        self
    }

    /// Replaces the seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Chooses whether each solution is checked against the board before it counts.
    ///
    /// That is the default for every strategy from outside this crate. Without the check, a faulty strategy can
    /// hand out a [`Solution`] that breaks the rules.
    pub fn set_checked(&mut self, checked: bool) {
        self.checked = checked;
    }

    /// The counters of the last call, whether or not it gave an answer.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Does the set-up for a layout now, so that the first board is no slower than the rest. This is optional.
    ///
    /// # Errors
    /// If the strategy cannot take the layout.
    pub fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if self.prepared.as_ref() != Some(layout) {
            self.prepared = None;
            unroll(&self.strategy, layout, &mut self.graphs, || true)?;
            admit(&mut self.strategy, layout)?;
            self.slots = slots_for(layout);
            self.prepared = Some(layout.clone());
        }
        Ok(())
    }

    /// Says which classic board will come after the next question's, as its 81 values with 0 for a blank.
    ///
    /// With AVX-512, `auto` and `simd` then start on both in one vector. Otherwise `values` is not called. It is only a
    /// hint, and whatever it says, answers and counters stay the same. `Batch::solve` gives it.
    #[inline]
    pub fn look_ahead(&mut self, values: impl FnOnce() -> Option<[u8; 81]>) {
        if self.looks_ahead
            && let Some(next) = self.strategy.next_board(Private)
        {
            // A board of nothing but ones fails in its first round.
            *next = values().unwrap_or([1; 81]);
        }
    }

    /// The first solution found, or `None` if the board has none.
    ///
    /// # Errors
    /// This and the other questions fail at a limit, or if the strategy gives up, refuses the board or misbehaves.
    #[inline]
    pub fn solve(&mut self, board: &Board) -> Result<Option<Solution>, SolveError> {
        let count = self.keep_up_to(board, 1)?;
        Ok((count.found() > 0).then(|| self.slots[0].clone()))
    }

    /// Whether the board has no solution, one, or more.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    #[inline]
    pub fn uniqueness(&mut self, board: &Board) -> Result<Uniqueness, SolveError> {
        let count = self.keep_up_to(board, 2)?;
        Ok(match count.found() {
            0 => Uniqueness::None,
            1 => Uniqueness::Unique(self.slots[0].clone()),
            _ => Uniqueness::Multiple(self.slots[0].clone(), self.slots[1].clone()),
        })
    }

    /// Looks for one solution or two, which stay where [`Solver::kept`] can lend them.
    #[inline(always)]
    pub(crate) fn keep_up_to(&mut self, board: &Board, wanted: u64) -> Result<Count, SolveError> {
        self.run(board, Request { wanted, keep: true, visitor: None, sink: None })
    }

    #[inline]
    pub(crate) fn kept(&self) -> &[Solution] {
        &self.slots[..self.stats.solutions.min(2) as usize]
    }

    /// Counts solutions, and ends with [`Count::AtLeast`] on finding `limit`. Pass `u64::MAX` to count them all.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    #[inline]
    pub fn count(&mut self, board: &Board, limit: u64) -> Result<Count, SolveError> {
        self.run(board, Request { wanted: limit, keep: false, visitor: None, sink: None })
    }

    /// Calls `visit` with each solution, until it breaks or there are no more.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn for_each(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Count, SolveError> {
        self.run(board, Request { wanted: u64::MAX, keep: true, visitor: Some(&mut visit), sink: None })
    }

    /// Makes the same search as [`Solver::count`], and calls `observer` with each of its steps.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn observe(&mut self, board: &Board, limit: u64, mut observer: impl FnMut(Event)) -> Result<Count, SolveError> {
        let mut observer = Observer::new(board, &mut observer);
        self.run(board, Request { wanted: limit, keep: false, visitor: None, sink: Some(&mut observer) })
    }

    #[inline(always)]
    fn run(&mut self, board: &Board, request: Request<'_>) -> Result<Count, SolveError> {
        let Request { wanted, keep, visitor, sink } = request;
        let layout = board.layout();
        let _span = tracing::trace_span!("solve", side = layout.side(), wanted).entered();
        self.stats.reset();
        if wanted == 0 {
            return self.prepare(layout).map(|()| Count::AtLeast(0)).map_err(SolveError::Unsupported);
        }
        let fresh = self.prepared.as_ref() != Some(layout);
        if fresh {
            self.prepared = None;
            self.slots = slots_for(layout);
        }
        // Reborrowing shortens the callbacks' lifetimes to that of the borrows of `self`.
        let (visitor, sink) = (visitor.map(|visit| visit as _), sink.map(|sink| sink as _));
        let request = Request { wanted, keep, visitor, sink };
        let mut search = Search::new(board, request, &self.limits, &mut self.stats, &mut self.slots, self.checked);
        search.seed = self.seed;
        if search.watch.must_start(self.builtin && !fresh && layout.is_classic()) {
            search.watch.start().map_err(SolveError::Stopped)?;
        }
        if fresh {
            unroll(&self.strategy, layout, &mut self.graphs, || search.poll().is_ok())
                .map_err(SolveError::Unsupported)?;
            if let Some(Ending::Failed(stop)) = search.ending {
                return Err(stop);
            }
            admit(&mut self.strategy, layout).map_err(SolveError::Unsupported)?;
            self.prepared = Some(layout.clone());
        }
        let exhausted = self.strategy.search(board, &mut search).is_ok();
        match search.ending {
            Some(Ending::Enough) => Ok(Count::AtLeast(self.stats.solutions)),
            Some(Ending::Failed(error)) => Err(error),
            None if exhausted => Ok(Count::Exact(self.stats.solutions)),
            None => Err(SolveError::ForeignHalt),
        }
    }
}

impl<S> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).field("stats", &self.stats).finish_non_exhaustive()
    }
}
