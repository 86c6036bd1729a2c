//! Looking after a pipeline's searches from a thread of its own, so that the searches themselves do no extra work.
//!
//! It tells of a slow puzzle, passes on an interrupt, and has a slow puzzle begun again if finished answers wait
//! behind it on the same thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::interrupt::Trap;
use super::progress::{self, JobTimer, Notice};
use crate::batch::ordered::{Item, Worked};
use crate::search::LiveCounters;
use crate::{CancelToken, Limits};

const PERIOD: Duration = Duration::from_millis(50);
/// How long a puzzle may hold back finished answers. This much of its search is done twice.
const MOST_DELAY: Duration = Duration::from_millis(150);
/// How long after an interrupt a search may take to print what it has.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Supervisor<'a> {
    notice: &'a Notice,
    trap: Option<Trap>,
    is_stopping: AtomicBool,
    workers: Mutex<Vec<(Arc<Worker>, JobTimer)>>,
}

/// What one searching thread shares with the supervisor.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    live: LiveCounters,
    token: CancelToken,
    holds_back: AtomicBool,
}

impl Worker {
    /// `limits`, and the supervisor's hold on the search.
    pub(super) fn bind(&self, limits: &Limits) -> Limits {
        limits.clone().cancel(self.token.clone()).live(self.live.clone())
    }
}

impl<'a> Supervisor<'a> {
    pub(super) fn new(notice: &'a Notice, trap: Option<Trap>) -> Self {
        Self { notice, trap, is_stopping: false.into(), workers: Mutex::default() }
    }

    pub(super) fn enrol(&self) -> Arc<Worker> {
        let worker = Arc::<Worker>::default();
        self.workers().push((Arc::clone(&worker), JobTimer::default()));
        worker
    }

    /// Runs `answer` for one item. After [`Worked::PutBack`], what it wrote must be taken back.
    #[inline(always)]
    pub(super) fn attend(&self, worker: &Worker, item: Item, answer: impl FnOnce()) -> Worked {
        worker.holds_back.store(item.holds_back, Ordering::Relaxed);
        worker.live.set_job(Some(item.position));
        answer();
        worker.live.set_job(None);
        if worker.token.is_cancelled() { self.after_cancelling(worker) } else { Worked::Done }
    }

    #[cold]
    fn after_cancelling(&self, worker: &Worker) -> Worked {
        // Under the lock, no stop can come between the question and the reset.
        let _workers = self.workers();
        if self.is_stopping.load(Ordering::Relaxed) {
            return Worked::Urgent;
        }
        worker.token.reset();
        Worked::PutBack
    }

    /// Cancels every search, now and from now on.
    pub(super) fn stop(&self) {
        let workers = self.workers();
        self.is_stopping.store(true, Ordering::Relaxed);
        workers.iter().for_each(|(worker, _)| worker.token.cancel());
    }

    /// Lets an interrupt take effect, if there was one.
    pub(super) fn release(&self) {
        self.notice.clear();
        self.trap.iter().for_each(Trap::release);
    }

    /// Runs `work`, and looks after the workers that it enrols.
    pub(super) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        let (mut interrupted, mut was_idle) = (None, false);
        let tick = || {
            let oldest = self.look_round();
            if self.is_stopping.load(Ordering::Relaxed) {
                // A thread may have enrolled since.
                self.stop();
            } else if let Some((position, age, worker)) = &oldest {
                self.notice.show(&format!("puzzle {}", position + 1), *age, &worker.live);
            } else {
                self.notice.clear();
            }
            if self.trap.as_ref().is_some_and(Trap::has_caught) {
                self.stop();
                // With nothing in hand to begin with, the run is waiting for input and has nothing to print.
                let (since, is_waiting) =
                    *interrupted.get_or_insert_with(|| (Instant::now(), was_idle && oldest.is_none()));
                if is_waiting || since.elapsed() > GRACE {
                    self.release();
                }
            }
            was_idle = oldest.is_none();
        };
        progress::with_ticks(PERIOD, tick, work)
    }

    /// Cancels the searches that hold back answers, and gives the earliest puzzle in hand with its age.
    fn look_round(&self) -> Option<(u64, Duration, Arc<Worker>)> {
        let mut workers = self.workers();
        let busy = workers.iter_mut().filter_map(|(worker, timer)| {
            let (position, age) = timer.read(&worker.live)?;
            if age >= MOST_DELAY && worker.holds_back.load(Ordering::Relaxed) {
                worker.token.cancel();
            }
            Some((position, age, Arc::clone(worker)))
        });
        busy.min_by_key(|&(position, ..)| position)
    }

    fn workers(&self) -> MutexGuard<'_, Vec<(Arc<Worker>, JobTimer)>> {
        self.workers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
