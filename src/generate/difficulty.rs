//! How hard a puzzle is, by rules that depend neither on time nor on the order of its cells.

use std::fmt;

use super::GenerateError;
use super::logic::{Logic, Marks, is_solved};
use crate::{Board, DigitSet};

/// The least [`hardness`] of a hard puzzle.
pub(super) const HARD: usize = 135;
/// The least that is left of it after subsets. Without this, local search finds puzzles that hinge on one subset,
/// and that fall at once to a strategy that sees it.
const HARD_AFTER_SUBSETS: usize = 40;

/// What it takes to solve a puzzle. No [`Symmetry`](crate::Symmetry) changes it.
///
/// ```
/// use ninefold::generate::{Corpus, Difficulty};
///
/// let board = &Corpus::named("easy").unwrap().boards()[0];
/// assert_eq!(Difficulty::of(board), Difficulty::Singles);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles solve it.
    Singles,
    /// Singles do not solve it, but they do together with locked candidates.
    Locked,
    /// Singles and locked candidates do not solve it. As a target, this takes in hard puzzles too.
    Search,
    /// It needs search, and a guess achieves little wherever it is made.
    ///
    /// Once singles and locked candidates are exhausted, try each open candidate in turn and follow it with singles.
    /// Count the candidates that are then left beyond one for each cell, or none after a contradiction. In a hard
    /// puzzle the mean of these counts is at least 135, and still at least 40 if naked and hidden subsets of every
    /// size are exhausted first.
    Hard,
    /// The layout has [rules](crate::Rule), and the other grades are defined for houses alone.
    Ungraded,
}

impl Difficulty {
    /// The grade of a puzzle. For a board with no solution, it is what it takes to find that out.
    ///
    /// It makes no search and takes no limit. On the largest boards it can take seconds.
    pub fn of(board: &Board) -> Self {
        if board.layout().has_rules() {
            return Self::Ungraded;
        }
        let mut logic = Logic::new(board.layout());
        match infer(&mut logic, board) {
            Inference::Decides(difficulty) => difficulty,
            Inference::Leaves(marks) if shortfall(&mut logic, &marks, || Ok(())) == Ok(0) => Self::Hard,
            Inference::Leaves(_) => Self::Search,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::Locked => "locked",
            Self::Search => "search",
            Self::Hard => "hard",
            Self::Ungraded => "ungraded",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How far a board gets without a guess.
pub(super) enum Inference {
    /// This level solves it, or shows that it has no solution.
    Decides(Difficulty),
    Leaves(Marks),
}

pub(super) fn infer(logic: &mut Logic, board: &Board) -> Inference {
    let mut marks = match logic.start(board) {
        Ok(marks) if surplus(&marks) > 0 => marks,
        _ => return Inference::Decides(Difficulty::Singles),
    };
    match logic.locked(&mut marks) {
        Ok(()) if surplus(&marks) > 0 => Inference::Leaves(marks),
        _ => Inference::Decides(Difficulty::Locked),
    }
}

/// The [`shortfall`] of a puzzle that needs no search.
pub(super) const FURTHEST_FROM_HARD: usize = 100 * (HARD + HARD_AFTER_SUBSETS);

/// How far a puzzle is from being hard, in hundredths. `keep_going` is asked now and then, for large boards' sake.
pub(super) fn shortfall(
    logic: &mut Logic,
    marks: &[DigitSet],
    keep_going: impl Fn() -> Result<(), GenerateError>,
) -> Result<usize, GenerateError> {
    let before = hardness(logic, marks, &keep_going)?;
    let mut narrowed = marks.to_vec();
    let after = match logic.subsets(&mut narrowed) {
        Ok(()) if narrowed == marks => before,
        Ok(()) => hardness(logic, &narrowed, &keep_going)?,
        Err(_contradiction) => 0,
    };
    Ok((100 * HARD).saturating_sub(before) + (100 * HARD_AFTER_SUBSETS).saturating_sub(after))
}

/// The mean in [`Difficulty::Hard`], in hundredths.
fn hardness(
    logic: &mut Logic,
    marks: &[DigitSet],
    keep_going: impl Fn() -> Result<(), GenerateError>,
) -> Result<usize, GenerateError> {
    let (mut trials, mut left) = (0u64, 0u64);
    let mut trial = marks.to_vec();
    for (cell, &candidates) in marks.iter().enumerate().filter(|&(_, &candidates)| !is_solved(candidates)) {
        keep_going()?;
        for digit in candidates {
            trial.copy_from_slice(marks);
            trials += 1;
            left += logic.assume(&mut trial, cell, digit).map_or(0, |()| surplus(&trial) as u64);
        }
    }
    Ok((100 * left / trials.max(1)) as usize)
}

/// The candidates beyond one for each cell.
fn surplus(marks: &[DigitSet]) -> usize {
    marks.iter().map(|candidates| candidates.len()).sum::<usize>() - marks.len()
}
