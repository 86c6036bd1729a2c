//! How right one answer is.

use std::ops::ControlFlow;

use crate::cli::answer::word_for;
use crate::format::{self, ReadError, Record};
use crate::{Board, Cell, Count, Digit, DigitSet, Limits, Solution, Solver};

/// A wrong answer is compared with at most this many solutions of a puzzle that has several.
const MAX_COMPARED: u64 = 1000;
/// The mark is known without a search, so one that only counts cells is not worth a long wait.
const MOST_GUESSES: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Correct,
    Wrong,
    Missing,
}

impl Mark {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
        }
    }
}

/// How many cells an answer has right: of them all, and of those that the puzzle leaves blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub cells: u64,
    pub cells_right: u64,
    pub blanks: u64,
    pub blanks_right: u64,
}

impl Score {
    fn of(board: &Board, is_right: impl Fn(usize) -> bool) -> Self {
        let mut score = Self::default();
        for &cell in board.layout().cells() {
            let (is_blank, is_right) = (board.given(cell).is_none(), is_right(cell.index()));
            score.cells += 1;
            score.cells_right += u64::from(is_right);
            score.blanks += u64::from(is_blank);
            score.blanks_right += u64::from(is_blank && is_right);
        }
        score
    }
}

pub(super) struct Grade {
    pub mark: Mark,
    pub reason: Option<String>,
    /// `None` if there is no solution to count cells against.
    pub score: Option<Score>,
}

impl Grade {
    /// No answer to an invalid puzzle can be right, and nothing can be said of an answer to an unreadable one.
    pub(super) fn of_faulty_puzzle(error: &ReadError) -> Self {
        let (mark, fault) = (if error.is_invalid() { Mark::Wrong } else { Mark::Missing }, word_for(error));
        Self { mark, reason: Some(format!("the puzzle is {fault}: {}", error.message())), score: None }
    }

    /// An answer with no cells to count.
    fn without_cells(mark: Mark, reason: String, board: &Board) -> Self {
        Self { mark, reason: Some(reason), score: Some(Score::of(board, |_| false)) }
    }
}

pub(super) struct Grader {
    solver: Solver,
    limits: Limits,
}

impl Grader {
    /// `limits` are for finding a solution to count a wrong answer's cells against. No mark depends on them.
    pub(super) fn new(limits: Limits) -> Self {
        Self { solver: Solver::default(), limits }
    }

    pub(super) fn grade(&mut self, record: &Record, answer: &format::Answer) -> Grade {
        let board = record.board();
        let values = match answer {
            format::Answer::Values(values) => values,
            format::Answer::Malformed(reason) => return Grade::without_cells(Mark::Wrong, reason.clone(), board),
            format::Answer::Missing | format::Answer::NoColumn => {
                return Grade::without_cells(Mark::Missing, "no answer".to_owned(), board);
            }
        };
        let Err(fault) = Solution::from_values(board.layout(), values).and_then(|solution| solution.check(board))
        else {
            return Grade { mark: Mark::Correct, reason: None, score: Some(Score::of(board, |_| true)) };
        };
        let reason = record.describe(&fault);
        match self.nearest_solution(record, values) {
            Ok(nearest) => {
                let score = Score::of(board, |cell| nearest.digits()[cell].get() == values[cell]);
                Grade { mark: Mark::Wrong, reason: Some(reason), score: Some(score) }
            }
            Err(why) => Grade {
                mark: Mark::Wrong,
                reason: Some(format!("{reason}; its cells are not counted ({why})")),
                score: None,
            },
        }
    }

    /// The solution that agrees best with `values`, of the file's own, the first few, and one that completes them.
    fn nearest_solution(&mut self, record: &Record, values: &[u8]) -> Result<Solution, String> {
        let agreement = |solution: &Solution| {
            solution.digits().iter().zip(values).filter(|&(digit, &value)| digit.get() == value).count()
        };
        let mut nearest = match record.solution() {
            Ok(Some(published)) => published,
            _ => {
                let limits = Some(self.limits.clone()).filter(Limits::is_bounded);
                self.solver.set_limits(limits.unwrap_or_else(|| Limits::new().guesses(MOST_GUESSES)));
                let first = self.solver.solve(record.board()).map_err(|error| error.to_string())?;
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
        let outcome = self.solver.for_each(record.board(), |solution| {
            compare(solution);
            compared += 1;
            if compared < MAX_COMPARED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !outcome.is_ok_and(Count::is_exact)
            && let Some(filled) = with_answer(record.board(), values)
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
