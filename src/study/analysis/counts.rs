//! Runs by how they ended.

use std::iter::Sum;

use crate::study::Status;

/// An entrant's runs, by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// It gave the right answer, which may be that there is no solution.
    pub solved: usize,
    /// It was stopped by either limit, or by giving up.
    pub stopped: usize,
    /// It refused the puzzle.
    pub unsupported: usize,
    /// It panicked, died or broke the protocol.
    pub crashed: usize,
    /// Its answer was wrong: by its own check, by the reference, or by disagreeing with the other entrants.
    pub wrong: usize,
    /// Those of `stopped` that gave up.
    pub gave_up: usize,
    /// Those of `solved` that no solution can prove, and the reference bore out.
    pub(crate) confirmed: usize,
    /// Those of `solved` that no solution can prove, and the reference could not settle.
    pub unchecked: usize,
}

impl Counts {
    pub(super) fn add(&mut self, status: Status) {
        *match status {
            Status::Solved => &mut self.solved,
            Status::Stopped | Status::GaveUp | Status::Timeout | Status::Skipped => &mut self.stopped,
            Status::Unsupported => &mut self.unsupported,
            Status::Crashed => &mut self.crashed,
            Status::Wrong => &mut self.wrong,
        } += 1;
        self.gave_up += usize::from(status == Status::GaveUp);
    }

    /// All the runs.
    pub fn total(&self) -> usize {
        self.solved + self.stopped + self.unsupported + self.crashed + self.wrong
    }

    /// Those that reached the timeout or the guess limit.
    pub(crate) fn limited(&self) -> usize {
        self.stopped - self.gave_up
    }

    /// From 0 to 1. Entrants differ in their number of runs, so only this compares.
    pub(crate) fn share_solved(&self) -> f64 {
        self.solved as f64 / self.total().max(1) as f64
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            solved: a.solved + b.solved,
            stopped: a.stopped + b.stopped,
            unsupported: a.unsupported + b.unsupported,
            crashed: a.crashed + b.crashed,
            wrong: a.wrong + b.wrong,
            gave_up: a.gave_up + b.gave_up,
            confirmed: a.confirmed + b.confirmed,
            unchecked: a.unchecked + b.unchecked,
        })
    }
}
