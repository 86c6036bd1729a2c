//! What every entrant is asked, and how often.

use serde::{Deserialize, Serialize};

use super::EntrantInfo;
use crate::Rng;
use crate::study::error::{Result, fail};

/// Keeps the number of any trial within 32 bits.
const MAX_TRIALS: usize = 200_000_000;
/// Seeds stay below this, since many solvers take a signed 32-bit one.
const SEED_RANGE: u64 = 1 << 31;
/// Sets the entrants' seeds apart from the streams that draw samples and schedules.
const SEED_STREAM: u64 = u64::from_be_bytes(*b"entrants");

/// The settings that hold for every corpus.
///
/// A study's id hashes these as JSON, so a new one must be left out while it has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub name: String,
    pub seed: u64,
    pub task: Task,
    /// How many solutions end a search: 1 for `first`, 2 for `unique`.
    pub limit: u64,
    pub repeats: usize,
    /// Shuffled copies of each puzzle, besides the puzzle itself.
    pub shuffles: usize,
    pub max_guesses: Option<u64>,
    /// Under how many seeds a random entrant runs each case.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub seeds: usize,
    /// The reference's budget for each puzzle, if it is not to go by the size of the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference_guesses: Option<u64>,
    /// Whether each run is made once more, for its peak memory.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub memory: bool,
}

/// The question that each entrant is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Task {
    /// Find one solution.
    First,
    /// Find a solution and say whether it is the only one.
    Unique,
    /// Count the solutions.
    Count,
}

impl Task {
    /// The word that files and the line protocol hold.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Unique => "unique",
            Self::Count => "count",
        }
    }

    /// How many solutions end a search, given the limit for counting.
    pub(crate) fn limit(self, count_limit: Option<u64>) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count => count_limit.unwrap_or(1_000_000),
        }
    }

    /// The task as a phrase, such as "finding the first solution".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::First => "finding the first solution",
            Self::Unique => "solving and checking uniqueness",
            Self::Count => "counting solutions",
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "study".into(),
            seed: 1,
            task: Task::Unique,
            limit: Task::Unique.limit(None),
            repeats: 5,
            shuffles: 0,
            max_guesses: None,
            seeds: 1,
            reference_guesses: None,
            memory: false,
        }
    }
}

impl Settings {
    /// The cases that each puzzle makes: itself and its shuffles.
    pub(crate) fn copies(&self) -> usize {
        self.shuffles.saturating_add(1)
    }

    /// The runs that an entrant makes of each case.
    pub(crate) fn runs_of(&self, entrant: &EntrantInfo) -> usize {
        if entrant.random { self.seeds } else { 1 }
    }

    /// The seed of one run. Each case has its own, or one lucky seed would pass for a finding on every puzzle.
    pub(crate) fn seed_of(&self, case: usize, run: usize) -> u64 {
        (Rng::derived(self.seed ^ SEED_STREAM, case as u64).next_u64() % SEED_RANGE + run as u64) % SEED_RANGE
    }

    /// How many trials some puzzles make, or `usize::MAX`.
    pub(super) fn trials(&self, puzzles: usize, entrants: &[EntrantInfo]) -> usize {
        let runs = entrants.iter().map(|entrant| self.runs_of(entrant)).fold(0, usize::saturating_add);
        [puzzles, self.copies(), self.repeats, runs].into_iter().fold(1, usize::saturating_mul)
    }

    pub(in crate::study) fn check_size(&self, puzzles: usize, entrants: &[EntrantInfo]) -> Result<()> {
        if self.trials(puzzles, entrants) > MAX_TRIALS {
            fail!(
                Settings,
                "the study has more than {MAX_TRIALS} trials: take a sample, or fewer repeats, shuffles or seeds"
            );
        }
        Ok(())
    }
}

fn one() -> usize {
    1
}

fn is_one(number: &usize) -> bool {
    *number == 1
}
