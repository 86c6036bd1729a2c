//! When to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::LiveCounters;
use super::threads::Threads;

/// When a [`Solver`](crate::Solver) gives up. Each limit applies anew to each call. The default has none.
///
/// ```
/// use ninefold::{Board, Layout, Limits, SolveError, Solver, StopReason};
///
/// let mut solver = Solver::default().with_limits(Limits::new().guesses(10));
/// let outcome = solver.count(&Board::empty(&Layout::classic()), u64::MAX);
/// assert_eq!(outcome, Err(SolveError::Stopped(StopReason::Guesses)));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) guesses: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) live: Option<LiveCounters>,
    pub(crate) threads: Option<Threads>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows this many guesses. Unlike a time limit, it stops at the same point on every run and machine.
    pub fn guesses(mut self, guesses: u64) -> Self {
        self.guesses = Some(guesses);
        self
    }

    /// Allows this much wall-clock time.
    ///
    /// `wasm32-unknown-unknown` has no clock. There each step of a search counts as a microsecond.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops once `token`, or a clone of it, is cancelled.
    pub fn cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Lets `auto` use this many threads on a board that turns out slow, the caller's among them. With 0 there is one for
    /// each processor, and the default is the caller's alone.
    ///
    /// Solutions, their order and the counters are the same for any number. Solvers with clones of these limits share the threads.
    ///
    /// ```
    /// use ninefold::{Board, Count, Limits, Solver};
    ///
    /// let mut solver = Solver::default().with_limits(Limits::new().threads(0));
    /// assert_eq!(solver.count(&Board::empty(&"latin:5".parse()?), u64::MAX)?, Count::Exact(161_280));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(Threads::new(threads));
        self
    }

    /// Whether a search must end of itself.
    pub(crate) fn is_bounded(&self) -> bool {
        self.guesses.is_some() || self.time.is_some()
    }

    /// Posts the counters on `live` whenever the time limit or the token is checked.
    pub(crate) fn live(mut self, live: LiveCounters) -> Self {
        self.live = Some(live);
        self
    }
}

/// A flag that stops searches from another thread. Its clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this token in its [`Limits`], now and from now on.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`CancelToken::cancel`] has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Takes a cancellation back. Only the one thread that searches under this token may.
    pub(crate) fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}
