//! The fast path of a slow search, divided into pieces that take turns at a slice of work each.
//!
//! The pieces and their order do not depend on the threads. A helper only runs a copy of a piece ahead of its turn. If
//! nobody needs to see what happened in that slice, the copy and its counters stand in for it, and otherwise it is run again.
//! So solutions, counters and stops are those of one thread.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::search::resumable::{Progress, Resumable, Work};
use crate::search::threads::{Seat, Threads, lock};
use crate::{Board, Halt, Search, Stats};

pub(super) type Piece = Box<dyn Resumable>;

pub(super) struct Ring<'a> {
    shared: &'a Shared<'a>,
    /// Starts a helper, if a thread is spare.
    hire: &'a dyn Fn() -> bool,
}

struct Shared<'a> {
    board: &'a Board,
    slice: Work,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    turns: VecDeque<Turn>,
    /// The number of the first of them, counted from the start of the search.
    first: usize,
    /// The turns before this number have been taken by some thread.
    taken: usize,
    helpers: usize,
    sleepers: usize,
    is_over: bool,
}

struct Turn {
    piece: Arc<Piece>,
    ahead: Option<(Piece, Progress, Stats)>,
}

/// Lends an empty ring to `search`.
pub(super) fn with_ring<T>(
    board: &Board,
    slice: Work,
    threads: Option<&Threads>,
    search: impl FnOnce(&Ring<'_>) -> T,
) -> T {
    let shared = &Shared { board, slice, queue: Mutex::default(), changed: Condvar::new() };
    let _seat = threads.and_then(Threads::seat);
    thread::scope(|scope| {
        // The answer is the same if the system will not give a thread.
        let start = |seat| thread::Builder::new().spawn_scoped(scope, move || shared.help(&seat)).is_ok();
        search(&Ring { shared, hire: &|| threads.and_then(Threads::spare_seat).is_some_and(start) })
    })
}

impl Ring<'_> {
    pub fn len(&self) -> usize {
        self.shared.lock().turns.len()
    }

    pub fn push(&self, piece: Piece) {
        let (shared, mut queue) = (self.shared, self.shared.lock());
        queue.turns.push_back(Turn { piece: piece.into(), ahead: None });
        tracing::trace!(name: "queued", pieces = queue.turns.len(), "a piece is queued");
        shared.wake(&queue);
        if queue.turns.len() > queue.helpers + 1 && (self.hire)() {
            queue.helpers += 1;
        }
    }

    pub fn clear(&self) {
        let mut queue = self.shared.lock();
        queue.first += std::mem::take(&mut queue.turns).len();
        queue.taken = queue.first;
        tracing::trace!(name: "cleared", "every piece is dropped");
    }

    /// Gives the next piece its slice, if there is a piece.
    pub fn advance(&self, search: &mut Search<'_>) -> Result<Option<(Piece, Progress)>, Halt> {
        let Some(Turn { piece, ahead }) = self.shared.pop() else { return Ok(None) };
        tracing::trace!(name: "taken", "a piece has its turn");
        let (piece, progress) = match ahead {
            Some((piece, progress, stats)) if search.absorb(&stats) => (piece, progress),
            _ => {
                let mut piece = Arc::try_unwrap(piece).unwrap_or_else(|piece| piece.copy());
                let progress = piece.resume(self.shared.board, search, self.shared.slice)?;
                (piece, progress)
            }
        };
        tracing::trace!(name: "sliced", ?progress, "its slice is over");
        search.poll().map(|()| Some((piece, progress)))
    }
}

impl Drop for Ring<'_> {
    fn drop(&mut self) {
        self.shared.end();
    }
}

impl Shared<'_> {
    /// The next turn. While a helper is at it, this thread works ahead too.
    fn pop(&self) -> Option<Turn> {
        let mut queue = self.lock();
        while queue.taken > queue.first && queue.turns[0].ahead.is_none() && !queue.is_over {
            queue = self.work_ahead(queue);
        }
        queue.first += 1;
        queue.taken = queue.taken.max(queue.first);
        queue.turns.pop_front()
    }

    fn help(&self, seat: &Seat<'_>) {
        let (_watch, mut queue) = (EndOnPanic(self), self.lock());
        while !queue.is_over && !seat.is_crowded() {
            queue = self.work_ahead(queue);
        }
        queue.helpers -= 1;
    }

    /// Runs the first turn that nobody has taken, or waits if there is none.
    fn work_ahead<'a>(&'a self, mut queue: MutexGuard<'a, Queue>) -> MutexGuard<'a, Queue> {
        let number = queue.taken;
        let Some(turn) = queue.turns.get(number - queue.first) else {
            queue.sleepers += 1;
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
            return queue;
        };
        let piece = Arc::clone(&turn.piece);
        queue.taken += 1;
        drop(queue);
        let mut piece = { piece }.copy();
        let (progress, stats) = Search::aside(self.board, |search| piece.resume(self.board, search, self.slice));
        let mut queue = self.lock();
        if let Some(turn) = number.checked_sub(queue.first).and_then(|place| queue.turns.get_mut(place)) {
            turn.ahead = Some((piece, progress, stats));
        }
        if number == queue.first {
            self.wake(&queue);
        }
        queue
    }

    fn wake(&self, queue: &Queue) {
        if queue.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    fn end(&self) {
        self.lock().is_over = true;
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        lock(&self.queue)
    }
}

/// Nobody must wait for a helper that has panicked.
struct EndOnPanic<'a>(&'a Shared<'a>);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.end();
        }
    }
}
