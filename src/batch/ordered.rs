//! The scheduler behind [`Batch`](super::Batch).
//!
//! Every thread does the same three things in turn: it takes a chunk of items from the source, works through it,
//! and delivers whatever output is next in order. So an item stays in one core's cache from input to output, and no
//! thread is spent on passing messages.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::search::threads::lock;

/// Enough quick items to make the locks and the write of one task negligible, and few enough to stay in cache.
const MAX_ITEMS: usize = 1024;
/// Tasks are sized to take about this long.
const TARGET: Duration = Duration::from_millis(1);
/// A task that takes this long has met slower items than it was sized for, and gives back the rest.
const OVERDUE: Duration = Duration::from_millis(20);
/// Reading the clock costs a fair part of an easy solve.
const ITEMS_PER_CLOCK: usize = 16;
/// How many finished tasks may wait behind a slow one. This bounds the memory.
const MAX_WAITING: usize = 64;

/// Where an item stands.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    /// In its chunk.
    pub index: usize,
    /// In the whole run.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub position: u64,
    /// Whether finished output waits for this item, on the same thread.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub holds_back: bool,
}

/// What became of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Worked {
    Done,
    /// Done, and the output so far should be delivered at once.
    Urgent,
    /// It wrote nothing, and is to be begun again once the output that it holds back has been handed in.
    PutBack,
}

/// Some consecutive items of a chunk.
struct Task<C> {
    chunk: Arc<C>,
    range: Range<usize>,
    /// The position of the first of them.
    position: u64,
}

impl<C> Task<C> {
    /// Works on its items until it is time to hand in their output, and says how many are done.
    #[inline]
    fn work(&self, began: Instant, stopped: &AtomicBool, mut work: impl FnMut(Item) -> Worked) -> usize {
        let mut done = 0;
        while done < self.range.len() {
            let (index, position) = (self.range.start + done, self.position + done as u64);
            let worked = work(Item { index, position, holds_back: done > 0 });
            done += usize::from(worked != Worked::PutBack);
            let is_due = worked != Worked::Done && done > 0;
            let is_overdue = || done > 0 && done % ITEMS_PER_CLOCK == 0 && began.elapsed() > OVERDUE;
            if is_due || is_overdue() || stopped.load(Ordering::Relaxed) {
                break;
            }
        }
        done
    }

    /// Keeps the first `count` items, and gives the others if there are any.
    fn split_off(&mut self, count: usize) -> Option<Self> {
        (count < self.range.len()).then(|| {
            let range = self.range.start + count..self.range.end;
            self.range.end = range.start;
            Self { chunk: Arc::clone(&self.chunk), range, position: self.position + count as u64 }
        })
    }
}

struct Schedule<C, O> {
    /// Tasks that were given back, by position.
    returned: BTreeMap<u64, Task<C>>,
    /// Tasks whose output is not yet delivered, by position.
    finished: BTreeMap<u64, (Task<C>, O)>,
    /// Delivered outputs, whose memory can be used again.
    spare: Vec<O>,
    /// The position of the next item to deliver.
    delivered: u64,
    /// The number of items, once the source has ended.
    total: Option<u64>,
    sleepers: usize,
}

type Feed<'a, C> = dyn FnMut(usize) -> Option<(usize, C)> + Send + 'a;
type Work<'a, C, O> = Box<dyn FnMut(&Task<C>, Instant, &mut O) -> usize + 'a>;
type Deliver<'a, C, O> = dyn FnMut(&C, Range<usize>, &mut O) -> ControlFlow<()> + Send + 'a;

/// Its functions are trait objects, so that it is compiled once for each kind of chunk and not for each caller.
struct Run<'a, C, O> {
    /// With the number of items taken from it.
    source: Mutex<(&'a mut Feed<'a, C>, u64)>,
    /// Gives a thread its work.
    start: &'a (dyn Fn() -> Work<'a, C, O> + Sync),
    schedule: Mutex<Schedule<C, O>>,
    changed: Condvar,
    deliver: Mutex<&'a mut Deliver<'a, C, O>>,
    stopped: &'a AtomicBool,
}

/// Runs `work` on each item of each chunk from `source`, and `deliver` on the outputs in order.
///
/// `source` is told the most items wanted, and gives their number with the chunk. `deliver` must leave the output
/// empty, as it is used again.
pub(crate) fn run<C: Send + Sync, State, O: Default + Send, B: Send>(
    threads: usize,
    mut source: impl FnMut(usize) -> Option<(usize, C)> + Send,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &C, Item, &mut O) -> Worked + Sync,
    mut deliver: impl FnMut(&C, Range<usize>, &mut O) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    let (work, stopped, mut flow) = (&work, &AtomicBool::new(false), ControlFlow::Continue(()));
    let start = || -> Work<'_, C, O> {
        let mut state = start();
        Box::new(move |task, began, output| {
            task.work(began, stopped, |item| work(&mut state, &task.chunk, item, output))
        })
    };
    let mut deliver = |chunk: &C, range, output: &mut O| {
        deliver(chunk, range, output).map_break(|reason| flow = ControlFlow::Break(reason))
    };
    let (returned, finished, spare) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let run = Run {
        source: Mutex::new((&mut source, 0)),
        start: &start,
        schedule: Mutex::new(Schedule { returned, finished, spare, delivered: 0, total: None, sleepers: 0 }),
        changed: Condvar::new(),
        deliver: Mutex::new(&mut deliver),
        stopped,
    };
    run.on_threads(threads);
    flow
}

impl<C: Send + Sync, O: Default + Send> Run<'_, C, O> {
    fn on_threads(self, threads: usize) {
        thread::scope(|scope| {
            for _ in 1..threads {
                // The output is the same with fewer threads, if the system will not give more.
                if thread::Builder::new().spawn_scoped(scope, || self.serve()).is_err() {
                    break;
                }
            }
            self.serve();
        });
    }

    fn serve(&self) {
        // A thread ends when all is delivered or by a panic. Either way the others must not wait for it.
        let _stop = OnDrop(|| self.stop());
        let (mut work, mut size) = (None, 1);
        while let Some((mut task, mut output)) = self.take(size) {
            let (work, began) = (work.get_or_insert_with(self.start), Instant::now());
            let done = work(&task, began, &mut output);
            // Tasks grow slowly at first, so that in a short run no answer waits for the one after it.
            let affordable = TARGET.as_nanos() * done as u128 / began.elapsed().as_nanos().max(1);
            size = affordable.min(u128::from(task.position / 64)).clamp(1, MAX_ITEMS as u128) as usize;
            let rest = task.split_off(done);
            self.finish(task, output, rest);
        }
    }

    /// The next task, of at most `size` items, and an empty output for it.
    fn take(&self, size: usize) -> Option<(Task<C>, O)> {
        let mut schedule = lock(&self.schedule);
        while !self.is_stopped() && schedule.total != Some(schedule.delivered) {
            let has_room = schedule.finished.len() < MAX_WAITING;
            let delivered = schedule.delivered;
            if let Some(entry) = schedule.returned.first_entry().filter(|entry| has_room || *entry.key() == delivered) {
                let mut task = entry.remove();
                schedule.returned.extend(task.split_off(size).map(|rest| (rest.position, rest)));
                return Some((task, schedule.spare.pop().unwrap_or_default()));
            }
            if has_room && schedule.total.is_none() {
                let output = schedule.spare.pop().unwrap_or_default();
                drop(schedule);
                let total = match self.read(size) {
                    Ok(task) => return Some((task, output)),
                    Err(total) => total,
                };
                schedule = lock(&self.schedule);
                schedule.total = Some(total);
            } else {
                schedule.sleepers += 1;
                schedule = self.changed.wait(schedule).unwrap_or_else(PoisonError::into_inner);
                schedule.sleepers -= 1;
            }
        }
        None
    }

    /// A task from the source, or the number of items that it gave in all.
    fn read(&self, size: usize) -> Result<Task<C>, u64> {
        let (source, taken) = &mut *lock(&self.source);
        let (count, chunk) = if self.is_stopped() { None } else { source(size) }.ok_or(*taken)?;
        let position = std::mem::replace(taken, *taken + count as u64);
        Ok(Task { chunk: Arc::new(chunk), range: 0..count, position })
    }

    /// Hands in a task, and delivers for as long as the next output in order is there.
    fn finish(&self, task: Task<C>, output: O, rest: Option<Task<C>>) {
        let mut schedule = lock(&self.schedule);
        schedule.returned.extend(rest.map(|rest| (rest.position, rest)));
        schedule.finished.insert(task.position, (task, output));
        loop {
            if schedule.sleepers > 0 {
                self.changed.notify_all();
            }
            // `delivered` moves on only after the delivery, so no other thread finds anything to deliver meanwhile.
            let next = schedule.delivered;
            let Some((task, mut output)) = schedule.finished.remove(&next).filter(|_| !self.is_stopped()) else {
                return;
            };
            drop(schedule);
            if lock(&self.deliver)(&task.chunk, task.range.clone(), &mut output).is_break() {
                return self.stop();
            }
            schedule = lock(&self.schedule);
            schedule.delivered += task.range.len() as u64;
            schedule.spare.push(output);
        }
    }

    #[inline]
    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    fn stop(&self) {
        // Under the lock, no thread is between looking at the flag and going to sleep.
        let _schedule = lock(&self.schedule);
        self.stopped.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
