//! How right one answer is.

use std::ops::ControlFlow;

use super::answer::Fault;
use super::{Answer, Mark};
use crate::{Board, Cell, Count, Digit, DigitSet, Limits, Solution, Solver};

/// A wrong answer is compared with at most this many solutions of a puzzle that has several.
const MAX_COMPARED: u64 = 1000;
/// The mark is known without a search, so one that only counts cells is not worth a long wait.
const MOST_GUESSES: u64 = 10_000;

/// How many cells an answer has right: of them all, and of those that the puzzle leaves blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellCounts {
    /// The cells of the board.
    pub all: u64,
    /// Those that are right.
    pub right: u64,
    /// The cells that are not given.
    pub blanks: u64,
    /// Those of them that are right.
    pub blanks_right: u64,
}

impl CellCounts {
    fn of(board: &Board, is_right: impl Fn(usize) -> bool) -> Self {
        let mut counts = Self::default();
        for &cell in board.layout().cells() {
            let (is_blank, is_right) = (board.given(cell).is_none(), is_right(cell.index()));
            counts.all += 1;
            counts.right += u64::from(is_right);
            counts.blanks += u64::from(is_blank);
            counts.blanks_right += u64::from(is_blank && is_right);
        }
        counts
    }
}

/// How right one answer is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether it solves the puzzle.
    pub mark: Mark,
    /// Why not, in words.
    pub reason: Option<String>,
    /// Its cells against the nearest solution, or `None` if no solution was found or it is unreadable.
    pub cells: Option<CellCounts>,
}

/// Grades answers. Keep it and reuse it: it holds a solver.
#[derive(Debug, Default)]
pub struct Grader {
    solver: Solver,
    limits: Limits,
}

impl Grader {
    /// A grader that spends at most 10,000 guesses on each search.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same grader, with these limits on finding a solution to count a wrong answer's cells against. No mark depends
    /// on them.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The mark, its reason, and the cells that are right.
    pub fn grade(&mut self, puzzle: &Board, answer: Answer<'_>) -> Grade {
        self.grade_beside(puzzle, answer, || None)
    }

    /// The same, where `known` may give a solution, which spares a search.
    pub(crate) fn grade_beside(
        &mut self,
        puzzle: &Board,
        answer: Answer<'_>,
        known: impl FnOnce() -> Option<Solution>,
    ) -> Grade {
        let Err(Fault { mark, mut reason, values }) = answer.check(puzzle) else {
            return Grade { mark: Mark::Correct, reason: None, cells: Some(CellCounts::of(puzzle, |_| true)) };
        };
        let cells = match values.as_ref().map(|values| (values, self.nearest_solution(puzzle, values, known()))) {
            None if mark == Mark::Unreadable => None,
            None => Some(CellCounts::of(puzzle, |_| false)),
            Some((values, Ok(nearest))) => {
                Some(CellCounts::of(puzzle, |cell| nearest.digits()[cell].get() == values[cell]))
            }
            Some((_, Err(why))) => {
                reason += &format!("; its cells are not counted ({why})");
                None
            }
        };
        Grade { mark, reason: Some(reason), cells }
    }

    /// The solution that agrees best with `values`, of the known one, the first few, and one that completes them.
    fn nearest_solution(&mut self, puzzle: &Board, values: &[u8], known: Option<Solution>) -> Result<Solution, String> {
        let agreement = |solution: &Solution| {
            solution.digits().iter().zip(values).filter(|&(digit, &value)| digit.get() == value).count()
        };
        let mut nearest = match known {
            Some(known) => known,
            None => {
                let limits = Some(self.limits.clone()).filter(Limits::is_bounded);
                self.solver.set_limits(limits.unwrap_or_else(|| Limits::new().guesses(MOST_GUESSES)));
                let first = self.solver.solve(puzzle).map_err(|error| error.to_string())?;
                first.ok_or("the puzzle has no solution")?
            }
        };
        let mut compare = |solution: &Solution| {
            if agreement(solution) > agreement(&nearest) {
                nearest = solution.clone();
            }
        };
        let guesses = self.limits.guesses.unwrap_or(u64::MAX).min(MOST_GUESSES);
        self.solver.set_limits(self.limits.clone().guesses(guesses));
        let mut compared = 0;
        let outcome = self.solver.for_each(puzzle, |solution| {
            compare(solution);
            compared += 1;
            if compared < MAX_COMPARED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !outcome.is_ok_and(Count::is_exact)
            && let Some(filled) = with_answer(puzzle, values)
            && let Ok(Some(completed)) = self.solver.solve(&filled)
        {
            compare(&completed);
        }
        Ok(nearest)
    }
}

/// The puzzle with those of an answer's digits filled in that it allows and that no house holds twice.
fn with_answer(board: &Board, values: &[u8]) -> Option<Board> {
    let layout = board.layout();
    let filled = |&cell: &Cell| {
        let digit = Digit::new(values[cell.index()]).filter(|&digit| board.candidates(cell).contains(digit));
        let mut peers = layout.houses_of(cell).flat_map(|house| house.cells()).filter(|&&peer| peer != cell);
        let is_alone = |&digit: &Digit| {
            peers.all(|&peer| board.given(peer).map_or(values[peer.index()], Digit::get) != digit.get())
        };
        digit.filter(is_alone).map_or(board.candidates(cell), DigitSet::from)
    };
    Board::from_candidates(layout, &Vec::from_iter(layout.cells().iter().map(filled))).ok()
}
