//! What a setter wants to know: the digits that each cell can take, the clues that can go, and those that clash.

use crate::{Cell, DigitSet, SolveError, Uniqueness};

/// Some of a board's givens and rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clues {
    /// In row order.
    pub givens: Vec<Cell>,
    /// Their places in [`Layout::rules`](crate::Layout::rules), in order.
    pub rules: Vec<usize>,
}

/// All that [`Solver::findings`](crate::Solver::findings) has made certain about a board. A limit may have left more to find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    pub(super) stopped: Option<SolveError>,
    pub(super) uniqueness: Option<Uniqueness>,
    pub(super) digits: Vec<DigitSet>,
    /// What each cell is not known to lack.
    pub(super) possible: Vec<DigitSet>,
    pub(super) removable: Option<Clues>,
    pub(super) clash: Option<Clues>,
}

impl Findings {
    /// Why the findings are only partial, if they are.
    pub fn stopped(&self) -> Option<&SolveError> {
        self.stopped.as_ref()
    }

    /// Whether the board has no solution, one, or more, unless the search stopped before that was known.
    pub fn uniqueness(&self) -> Option<&Uniqueness> {
        self.uniqueness.as_ref()
    }

    /// The digits that `cell` takes in some solution.
    ///
    /// # Panics
    /// This and the next do if `cell` comes from a larger layout.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// The other digits that it may yet take. There are none unless the findings are partial.
    pub fn undecided_digits(&self, cell: Cell) -> DigitSet {
        self.possible[cell.index()] - self.digits(cell)
    }

    /// For a unique board, the clues without any one of which it is still unique. Two of them may need each other.
    /// Partial findings may lack some.
    pub fn removable(&self) -> Option<&Clues> {
        self.removable.as_ref()
    }

    /// For a board with no solution, some clues that have none by themselves, beside its houses and pencilmarks.
    ///
    /// Unless the findings are partial, each is needed for that. A mark that is left out still exempts its place from
    /// a rule such as `non-consecutive`, so the clash is one that the board really has.
    pub fn clash(&self) -> Option<&Clues> {
        self.clash.as_ref()
    }
}

/// What [`Solver::analyse`](crate::Solver::analyse) finds out about a board. It is never partial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) uniqueness: Uniqueness,
    pub(super) findings: Findings,
}

impl Analysis {
    /// Whether the board has no solution, one, or more.
    pub fn uniqueness(&self) -> &Uniqueness {
        &self.uniqueness
    }

    /// The digits that `cell` takes in some solution.
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.findings.digits(cell)
    }

    /// The givens, in row order, without any one of which the solution is still unique. Two of them may need each
    /// other. It is empty for a minimal puzzle, and `None` for a board that has no unique solution to lose.
    pub fn removable_givens(&self) -> Option<&[Cell]> {
        self.findings.removable().map(|clues| &clues.givens[..])
    }
}
