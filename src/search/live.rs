//! How far a search has come, for another thread to read while it runs.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The counters of a running search. They are posted when the limits are checked, so an easy solve never pays for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LiveCounters(Arc<Dials>);

/// A cache line of its own keeps one thread's writes from slowing another's.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Dials {
    /// One more than the number of the job in hand, or 0 between jobs.
    job: AtomicU64,
    /// The job that the counters are of.
    counted: AtomicU64,
    guesses: AtomicU64,
    solutions: AtomicU64,
}

impl LiveCounters {
    pub(super) fn post(&self, guesses: u64, solutions: u64) {
        self.0.guesses.store(guesses, Relaxed);
        self.0.solutions.store(solutions, Relaxed);
        self.0.counted.store(self.0.job.load(Relaxed), Relaxed);
    }
}

impl LiveCounters {
    /// Says that the searches from now on are for the job with this number, or for none.
    #[inline]
    pub fn set_job(&self, job: Option<u64>) {
        self.0.job.store(job.map_or(0, |job| job + 1), Relaxed);
    }

    pub fn job(&self) -> Option<u64> {
        self.0.job.load(Relaxed).checked_sub(1)
    }

    /// The guesses and solutions so far, if the job in hand has posted any.
    pub fn counters(&self) -> Option<(u64, u64)> {
        let Dials { job, counted, guesses, solutions } = &*self.0;
        (counted.load(Relaxed) == job.load(Relaxed)).then(|| (guesses.load(Relaxed), solutions.load(Relaxed)))
    }
}
