//! Checking the answers that no solution can prove: "there is none", "it is unique", and counts.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Settings, Task};
use crate::{Board, CancelToken, Limits, Solver, Symmetry};

/// The budget on a 9x9, which lets the reference count to the default limit of a million.
const GUESSES_ON_9X9: f64 = 4e6;
/// The budget falls by this power of the side. Larger boards have dearer guesses, and more often use them all up.
const FALL_WITH_SIDE: i32 = 4;
/// Only a safety net for the default budget, which is meant to end first and so give the same records everywhere.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// What the reference made of a puzzle. The greater of two says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// Whether it finished within its budget. If not, there may be more solutions.
    pub complete: bool,
    /// Up to the task's limit.
    pub solutions: u64,
}

/// The default solver, untimed and on a budget. It searches each puzzle once, when an answer first calls for it.
pub(super) struct Reference<'a> {
    settings: &'a Settings,
    cancel: &'a CancelToken,
    /// By corpus and puzzle.
    known: HashMap<(usize, usize), Finding>,
}

impl Settings {
    /// Whether this answer says that solutions are absent, or shows none of those that it counts.
    pub(super) fn is_unproven(&self, is_process: bool, solutions: u64) -> bool {
        self.task == Task::Count || solutions < if is_process { 1 } else { self.limit }
    }
}

impl<'a> Reference<'a> {
    pub(crate) fn new(settings: &'a Settings, cancel: &'a CancelToken) -> Self {
        Self { settings, cancel, known: HashMap::new() }
    }

    /// `board` is the puzzle unshuffled, whose solutions number as many as any copy's.
    pub(crate) fn consult(&mut self, corpus: usize, puzzle: usize, board: &Board) -> Finding {
        *self.known.entry((corpus, puzzle)).or_insert_with(|| search(self.settings, self.cancel, board))
    }
}

fn search(settings: &Settings, cancel: &CancelToken, board: &Board) -> Finding {
    let limits = match settings.reference_guesses {
        Some(guesses) => Limits::new().guesses(guesses),
        None => Limits::new().guesses(default_budget(board.layout().side())).time(LONGEST_SEARCH),
    };
    let mut solver = Solver::default().with_limits(limits.cancel(cancel.clone()));
    solver.set_checked(settings.task != Task::Count);
    // On the board itself, it would teach the branch predictor a search that an entrant is about to be timed on.
    let disguised = Symmetry::random(board.layout(), settings.seed, u64::MAX).apply(board);
    match solver.count(&disguised, settings.limit) {
        Ok(count) => Finding { complete: true, solutions: count.found() },
        Err(crate::SolveError::Stopped(_)) => Finding { complete: false, solutions: solver.stats().solutions() },
        Err(_) => Finding::default(),
    }
}

fn default_budget(side: usize) -> u64 {
    (GUESSES_ON_9X9 * (9.0 / side.max(9) as f64).powi(FALL_WITH_SIDE)) as u64
}
