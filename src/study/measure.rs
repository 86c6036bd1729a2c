//! The figures that can be chosen for a table or a chart, beside the times.

use super::wording::{format_bytes, percent};
use super::{Manifest, Standing, format_factor};
use crate::text::grouped;

pub(super) const MEMORY: &str = "memory";

/// Any name but those of the first three is a counter's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure<'a> {
    NoGuess,
    PerSecond,
    Memory,
    Counter(&'a str),
}

impl Manifest {
    /// Those that were asked for, or else the guesses.
    pub(super) fn chosen_measures(&self) -> Vec<Measure<'_>> {
        let named = self.measures.iter().map(|name| match name.as_str() {
            "no_guess" => Measure::NoGuess,
            "per_second" => Measure::PerSecond,
            MEMORY => Measure::Memory,
            counter => Measure::Counter(counter),
        });
        named.chain(self.measures.is_empty().then_some(Measure::Counter("guesses"))).collect()
    }
}

impl<'a> Measure<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::NoGuess => "no_guess",
            Self::PerSecond => "per_second",
            Self::Memory => MEMORY,
            Self::Counter(name) => name,
        }
    }

    /// Its figure for a table, if the entrant has one.
    pub fn of(self, standing: &Standing) -> Option<String> {
        let number = |value: f64| if value < 1e3 { format_factor(value) } else { grouped(value.round() as u64) };
        let at_least = if standing.counts.stopped > 0 { "≥" } else { "" };
        match self {
            Self::NoGuess => standing.share_without_guess().map(|share| format!("{}%", percent(share))),
            Self::PerSecond => standing.puzzles_per_second().map(number),
            Self::Memory => standing.peak_memory().map(|bytes| format!("{at_least}{}", format_bytes(bytes as f64))),
            Self::Counter(name) => standing.counter(name).map(|mean| format!("{at_least}{}", number(mean))),
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::NoGuess => "The share of runs that were solved with no guess.",
            Self::PerSecond => "The puzzles solved, over the time spent on those and on the stopped ones.",
            Self::Memory => {
                "The peak on any puzzle, in an untimed run: a strategy's heap, or all that a program holds resident."
            }
            Self::Counter("guesses") => {
                "Choices made while an untried alternative remained: the mean over solved and stopped puzzles."
            }
            Self::Counter(_) => "A counter, as each strategy defines it: the mean over solved and stopped puzzles.",
        }
    }
}
