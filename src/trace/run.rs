//! One observed search: its numbered steps, and how it ended.

use fixedbitset::FixedBitSet;

use crate::text::{counted, grouped};
use crate::{Board, Cell, Count, Digit, Event, SolveError, Solver, Stats};

/// An event, with its place in the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// From 1.
    pub number: u64,
    /// The guesses that stand after the event.
    pub depth: usize,
    pub event: Event,
}

/// An event's name in the output, and the cell and digit that it concerns.
pub(crate) fn parts(event: Event) -> (&'static str, Option<Cell>, Option<Digit>) {
    match event {
        Event::Guess(cell, digit) => ("guess", Some(cell), Some(digit)),
        Event::Place(cell, digit) => ("place", Some(cell), Some(digit)),
        Event::Clear(cell) => ("clear", Some(cell), None),
        Event::DeadEnd => ("dead_end", None, None),
        Event::Solution => ("solution", None, None),
    }
}

/// How an observed search ended.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub outcome: Result<Count, SolveError>,
    pub stats: Stats,
    /// Every step of the search, shown or not.
    pub steps: u64,
    pub shown: u64,
    /// Whether the strategy searched without telling of the digits that it wrote.
    pub is_silent: bool,
    /// Guesses that were counted but made no step, as when `sat` tries ruling a digit out.
    pub unseen_guesses: u64,
}

impl Ending {
    pub fn is_cut(&self) -> bool {
        self.shown < self.steps
    }

    /// Whether it found a solution, and was not stopped.
    pub fn is_solved(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|count| count.found() > 0)
    }

    /// The outcome alone, as in `no solution`.
    pub fn in_short(&self) -> String {
        match &self.outcome {
            Ok(Count::Exact(0)) => "no solution".to_owned(),
            Ok(Count::AtLeast(1)) => "solved".to_owned(),
            Ok(Count::Exact(1)) => "no other solution".to_owned(),
            Ok(Count::Exact(found)) => format!("{} solutions in all", grouped(*found)),
            Ok(Count::AtLeast(found)) => format!("at least {} solutions", grouped(*found)),
            Err(error) => format!("{}{error}", self.found_first()),
        }
    }

    /// What a search that did not end had found by then, if anything, as the start of a sentence.
    pub fn found_first(&self) -> String {
        match self.stats.solutions() {
            0 => String::new(),
            found => format!("found {}, and then ", counted(found, "solution", "solutions")),
        }
    }

    /// What kept it from an answer, to follow the strategy's name.
    pub fn trouble(&self) -> Option<String> {
        Some(match self.outcome.as_ref().err()? {
            SolveError::Stopped(reason) if self.stats.solutions() > 0 => {
                format!("{}stopped: {reason}", self.found_first())
            }
            SolveError::Stopped(reason) => format!("stopped without an answer: {reason}"),
            SolveError::Unsupported(reason) => format!("cannot take this puzzle: {reason}"),
            error => format!("failed: {error}"),
        })
    }

    /// A line on the whole search, which also tells of a cut.
    pub fn summary(&self, strategy: &str) -> String {
        let cut = if self.is_cut() { format!(" (cut at step {})", grouped(self.shown)) } else { String::new() };
        format!("{strategy}: {}{cut}", self.describe())
    }

    /// The outcome and the counters, as in `solved after 51 steps, 0 guesses and 0 dead ends`.
    pub fn describe(&self) -> String {
        let steps = counted(self.steps, "step", "steps");
        let guesses = counted(self.stats.guesses(), "guess", "guesses");
        let work = format!("after {steps}, {guesses} and {}", counted(self.stats.dead_ends(), "dead end", "dead ends"));
        match &self.outcome {
            Ok(Count::Exact(0)) => format!("proved that there is no solution {work}"),
            Ok(Count::AtLeast(1)) => format!("solved {work}"),
            Ok(Count::Exact(1)) => format!("proved the solution unique {work}"),
            Ok(Count::Exact(found)) => format!("found all {} solutions {work}", grouped(*found)),
            Ok(Count::AtLeast(found)) => format!("found {} solutions {work}", grouped(*found)),
            Err(SolveError::Stopped(reason)) => format!("{}stopped {work}: {reason}", self.found_first()),
            Err(error) => error.to_string(),
        }
    }
}

/// Searches for up to `solutions`, and shows the first `max_steps` steps. The rest are only counted.
pub(crate) fn follow(
    solver: &mut Solver,
    board: &Board,
    solutions: u64,
    max_steps: u64,
    mut show: impl FnMut(Step),
) -> Ending {
    let mut guessed = FixedBitSet::with_capacity(board.layout().cells().len());
    let (mut steps, mut shown, mut guesses, mut wrote) = (0, 0, 0, false);
    let outcome = solver.observe(board, solutions, |event| {
        // A faulty strategy may tell of a cell or a digit of another layout, which no one could draw.
        let layout = board.layout();
        if let (_, Some(cell), digit) = parts(event) {
            let known_digit = digit.is_none_or(|digit| layout.digits().contains(digit));
            if !known_digit || layout.cells().get(cell.index()) != Some(&cell) {
                return;
            }
            let is_guess = matches!(event, Event::Guess(..));
            guessed.set(cell.index(), is_guess);
            guesses += u64::from(is_guess);
            wrote = true;
        }
        steps += 1;
        if steps <= max_steps {
            shown = steps;
            show(Step { number: steps, depth: guessed.count_ones(..), event });
        }
    });
    let stats = solver.stats().clone();
    let has_blanks = board.givens().count() < board.layout().cells().len();
    let is_silent = !wrote && has_blanks && stats.solutions() > 0;
    Ending { outcome, unseen_guesses: stats.guesses().saturating_sub(guesses), stats, steps, shown, is_silent }
}
