//! Counting the threads that are at work on slow searches, so that several searches can share some processors.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Its clones share the count.
#[derive(Clone, Debug)]
pub(crate) struct Threads {
    pub most: usize,
    pub busy: Arc<AtomicUsize>,
    /// Whether the thread that uses this clone is counted already.
    pub is_seated: bool,
}

/// A thread counts as busy for as long as it holds this.
pub(crate) struct Seat<'a>(&'a Threads);

impl Threads {
    /// With 0 there is one for each processor.
    pub fn new(most: usize) -> Self {
        /// More than any machine can use, and few enough for every system to start.
        const MAX_THREADS: usize = 1024;
        let processors = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            most: if most == 0 { processors() } else { most.min(MAX_THREADS) },
            busy: Arc::default(),
            is_seated: false,
        }
    }

    /// For a thread that runs in any case.
    pub fn seat(&self) -> Option<Seat<'_>> {
        (!self.is_seated).then(|| self.busy.fetch_add(1, Relaxed)).map(|_| Seat(self))
    }

    /// For a helper.
    pub fn spare_seat(&self) -> Option<Seat<'_>> {
        self.busy.fetch_update(Relaxed, Relaxed, |busy| (busy < self.most).then_some(busy + 1)).ok().map(|_| Seat(self))
    }
}

impl Seat<'_> {
    /// Whether a helper should make room.
    pub fn is_crowded(&self) -> bool {
        self.0.busy.load(Relaxed) > self.0.most
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

/// A panic ends the work and is passed on to the caller, so poisoning has nothing to add.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
