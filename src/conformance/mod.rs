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
//! The boards are known counts, and seeded random boards that plain backtracking solves quickly: full, empty, unique,
//! ambiguous, unsolvable and with pencilmarks, from 1x1 to 64x64, with boxes, diagonals, windows, regions and extra
//! houses. On each of them the strategy must:
//!
//! | check | what it takes |
//! |---|---|
//! | solutions | report every solution once, and nothing else, whichever question the [`Solver`](crate::Solver) asks |
//! | determinism | give the same solutions in the same order, with the same counters, every time |
//! | reuse | do the same after another board or layout, and after a stop at any point |
//! | limits | count its guesses, and return each [`Halt`](crate::Halt) that it is given |
//! | events | leave its counters alone when observed, and, if it emits placements, let them replay to its solutions |
//!
//! A strategy may refuse any layout or board, as long as it does not refuse them all. A panic is a failure, but a
//! loop that never calls [`Search`](crate::Search) cannot be stopped. Later releases may add boards and checks.
//!
//! Each board is searched many times, so build your tests with `opt-level = 1` or more. A strategy that tries digits
//! which clash with a later given is far slower than plain backtracking, and may take minutes or run out of guesses.

mod cases;
mod checks;
mod failure;
mod oracle;
mod subject;

pub use failure::Failure;

use crate::{Layout, Strategy};
use checks::Verdict;
use subject::{Factory, Subject};

/// What a strategy that passed was tested on. Assert on it to be sure that nothing was refused by mistake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    layouts: Vec<Layout>,
    refused_layouts: Vec<Layout>,
    boards: usize,
    refused_boards: usize,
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
}

/// Tests the strategies that `make` returns, which must all be alike.
///
/// # Errors
/// The first fault found, with a small board that shows it.
pub fn check<S: Strategy>(make: impl Fn() -> S) -> Result<Coverage, Failure> {
    check_layouts(make, &cases::layouts())
}

/// Like [`check`], on layouts of your choice.
///
/// # Errors
/// As for [`check`], or if no grid can be generated for a layout.
pub fn check_layouts<S: Strategy>(make: impl Fn() -> S, layouts: &[Layout]) -> Result<Coverage, Failure> {
    run(&|| Box::new(make()), layouts)
}

fn run<'a>(make: Factory<'a>, layouts: &[Layout]) -> Result<Coverage, Failure> {
    let mut coverage = Coverage::default();
    // This one strategy sees every board, as it would in a long run.
    let mut veteran = Subject::new(make);
    let mut previous = None;
    for layout in layouts {
        let (mut answered, mut refused) = (0, 0);
        for case in cases::for_layout(layout)? {
            let verdict = checks::examine(make, &case).map_err(|failure| checks::shrink(make, &case, failure))?;
            checks::reuse(&mut veteran, &case, &verdict, previous.as_ref())?;
            match verdict {
                Verdict::Passed(_) => answered += 1,
                Verdict::Refused => refused += 1,
            }
            previous = Some(case.board);
        }
        if answered == 0 {
            coverage.refused_layouts.push(layout.clone());
        } else {
            coverage.layouts.push(layout.clone());
            coverage.boards += answered;
            coverage.refused_boards += refused;
        }
    }
    if coverage.boards == 0 {
        return Err(Failure::without_board("solutions", "an answer on some layout", "every board was refused"));
    }
    Ok(coverage)
}
