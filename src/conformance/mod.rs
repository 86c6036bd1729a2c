//! One call that tests a [`Strategy`] against its contract. The built-in strategies pass through the same call.
//!
//! ```
//! use ninefold::{conformance, strategies::Naive as Mine};
//!
//! let coverage = conformance::check(Mine::new)?;
//! assert!(coverage.refused_layouts().is_empty());
//! # Ok::<(), conformance::Failure>(())
//! ```
//!
//! The boards are known counts, and seeded random boards that simple backtracking solves quickly: full, empty, unique,
//! ambiguous, unsolvable and with pencilmarks, from 1x1 to 64x64, with boxes, diagonals, windows, regions and extra
//! houses. A strategy that says that it [takes rules](Strategy::takes_rules) gets boards with every kind of
//! [`Rule`](crate::Rule) too. On each board the strategy must:
//!
//! | check | what it takes |
//! |---|---|
//! | solutions | report every solution once, and nothing else, whichever question the [`Solver`](crate::Solver) asks |
//! | determinism | give the same solutions in the same order, with the same counters, every time |
//! | reuse | do the same after another board or layout, and after a stop at any point |
//! | limits | count its guesses, and return each [`Halt`](crate::Halt) that it is given |
//! | events | leave its counters alone when observed, and, if it emits placements, let them replay to its solutions |
//!
//! [`Kit::incomplete`] is for a strategy that may [give up](crate::Search::give_up). It may then miss solutions, but
//! must never claim that there are no more. It gets 200,000 guesses for each board, and the other checks hold for
//! each seed.
//!
//! A strategy may refuse any layout. On the layouts that it takes, it fails the check `coverage` unless it solves at
//! least half of the solvable boards that have two or more blanks. A panic is a failure, but a loop that never calls
//! [`Search`](crate::Search) cannot be stopped. Later releases may add boards and checks.
//!
//! Each board is searched many times, so build your tests with `opt-level = 1` or more. A strategy that tries digits
//! which clash with a later given is far slower than simple backtracking, and may take minutes or run out of guesses.

mod backtracker;
mod cases;
mod checks;
mod failure;
mod ruled;
mod subject;

pub use failure::Failure;

use crate::{Layout, Strategy};
use cases::Case;
use checks::Examined;
use subject::{Candidate, Subject};

/// What a strategy that passed was tested on. Assert on it to be sure that nothing was refused by mistake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    layouts: Vec<Layout>,
    refused_layouts: Vec<Layout>,
    boards: usize,
    refused_boards: usize,
    undecided_boards: usize,
}

impl Coverage {
    /// The layouts on which the strategy answered.
    pub fn layouts(&self) -> &[Layout] {
        &self.layouts
    }

    /// The layouts on which it refused every board.
    pub fn refused_layouts(&self) -> &[Layout] {
        &self.refused_layouts
    }

    /// How many boards it answered.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// How many boards it refused on layouts that it otherwise takes, say for their pencilmarks.
    pub fn refused_boards(&self) -> usize {
        self.refused_boards
    }

    /// How many boards an incomplete strategy neither solved nor refuted. They are not among [`Coverage::boards`].
    pub fn undecided_boards(&self) -> usize {
        self.undecided_boards
    }
}

/// Tests the strategies that `make` returns, which must all be alike.
///
/// # Errors
/// The first fault found, with a small board that shows it.
pub fn check<S: Strategy>(make: impl Fn() -> S) -> Result<Coverage, Failure> {
    Kit::new().check(make)
}

/// Like [`check`], on layouts of your choice.
///
/// # Errors
/// As for [`check`], or if no grid can be generated for a layout.
pub fn check_layouts<S: Strategy>(make: impl Fn() -> S, layouts: &[Layout]) -> Result<Coverage, Failure> {
    Kit::new().layouts(layouts).check(make)
}

/// [`check`] with options.
///
/// ```
/// use ninefold::{Layout, conformance::Kit, strategies::Naive as Mine};
///
/// Kit::new().incomplete().layouts(&[Layout::boxed(2, 2)?]).check(Mine::new)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Kit {
    layouts: Option<Vec<Layout>>,
    is_incomplete: bool,
}

impl Kit {
    /// The kit as [`check`] has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tests on these layouts, in place of the kit's own.
    pub fn layouts(self, layouts: &[Layout]) -> Self {
        Self { layouts: Some(layouts.to_vec()), ..self }
    }

    /// Allows the strategy to [give up](crate::Search::give_up).
    pub fn incomplete(self) -> Self {
        Self { is_incomplete: true, ..self }
    }

    /// Tests the strategies that `make` returns, which must all be alike.
    ///
    /// # Errors
    /// The first fault found, with a small board that shows it, or that no grid can be generated for a layout.
    pub fn check<S: Strategy>(&self, make: impl Fn() -> S) -> Result<Coverage, Failure> {
        let layouts = self.layouts.clone().unwrap_or_else(|| cases::layouts(make().takes_rules()));
        run(Candidate { make: &|| Box::new(make()), is_incomplete: self.is_incomplete }, &layouts)
    }
}

/// What became of the boards of one layout.
#[derive(Default)]
struct Tally {
    answered: usize,
    refused: usize,
    undecided: usize,
    /// The boards with something to find, and those of them on which it was found.
    puzzles: usize,
    solved: usize,
}

impl Tally {
    fn add(&mut self, case: &Case, examined: &Examined, is_incomplete: bool) {
        let first = match examined {
            Examined::Passed(first) => Some(first),
            Examined::Refused => None,
        };
        match first {
            None => self.refused += 1,
            Some(first) if is_incomplete && !first.has_solved && first.run.outcome.is_err() => self.undecided += 1,
            Some(_) => self.answered += 1,
        }
        let blanks = case.board.layout().cells().len() - case.board.givens().count();
        if blanks >= 2 && case.solutions.as_ref().is_some_and(|solutions| !solutions.is_empty()) {
            self.puzzles += 1;
            self.solved += usize::from(first.is_some_and(|first| first.has_solved));
        }
    }
}

fn run(candidate: Candidate<'_>, layouts: &[Layout]) -> Result<Coverage, Failure> {
    let (mut coverage, mut puzzles, mut solved) = (Coverage::default(), 0, 0);
    // This one strategy sees every board, as it would in a long run.
    let mut veteran = Subject::new(candidate);
    let mut previous = None;
    for layout in layouts {
        let mut tally = Tally::default();
        for case in cases::for_layout(layout)? {
            let examined =
                checks::examine(candidate, &case).map_err(|failure| checks::shrink(candidate, &case, failure))?;
            checks::reuse(&mut veteran, &case, &examined, previous.as_ref())?;
            tally.add(&case, &examined, candidate.is_incomplete);
            previous = Some(case.board);
        }
        if tally.answered + tally.undecided == 0 {
            coverage.refused_layouts.push(layout.clone());
        } else {
            coverage.layouts.push(layout.clone());
            coverage.boards += tally.answered;
            coverage.refused_boards += tally.refused;
            coverage.undecided_boards += tally.undecided;
            (puzzles, solved) = (puzzles + tally.puzzles, solved + tally.solved);
        }
    }
    if coverage.layouts.is_empty() {
        return Err(Failure::without_board("solutions", "an answer on some layout", "every board was refused"));
    }
    if 2 * solved < puzzles || puzzles == 0 && !coverage.refused_layouts.is_empty() {
        let expected = "a solution for at least half of the solvable boards, on the layouts that it takes";
        return Err(Failure::without_board("coverage", expected, format_args!("it solved {solved} of {puzzles}")));
    }
    Ok(coverage)
}
