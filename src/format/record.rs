//! One puzzle, and what its file says about it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::read::{Answer, Original};
use super::{Alphabet, ReadError};
use crate::{Board, Solution};

/// A board from a [`Reader`](super::Reader), with what the input says about it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) board: Board,
    pub(super) line: u64,
    pub(super) alphabet: Alphabet,
    pub(super) label: Option<String>,
    pub(super) warning: Option<String>,
    pub(super) published: Option<Published>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What few records have. It is boxed, so that other records stay small.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(super) struct Extras {
    original: Option<Original>,
    answer: Option<Answer>,
    answer_column: Option<Arc<str>>,
    has_own_layout: bool,
}

/// What the input offers as the solution. It is checked only on demand, which most uses never make.
#[derive(Clone, Debug)]
pub(super) enum Published {
    Values(SmallVec<[u8; 81]>),
    Unreadable(String),
}

impl Record {
    #[inline]
    pub(super) fn new(board: Board, line: u64, alphabet: Alphabet) -> Self {
        Self { board, line, alphabet, label: None, warning: None, published: None, extras: None }
    }

    /// The puzzle.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The puzzle, without the rest.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The line on which the puzzle starts, from one.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle's id, name or title, or else the note beside it. This is the user's text, so escape it.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The symbols that the puzzle was written in.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// A doubt about how the puzzle was read, which the user should see.
    #[inline]
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The solution that the input gives for the puzzle, if it gives one.
    ///
    /// # Errors
    /// If that is not a solution of the puzzle.
    pub fn solution(&self) -> Result<Option<Solution>, ReadError> {
        let fault = match &self.published {
            None => return Ok(None),
            Some(Published::Unreadable(reason)) => reason.clone(),
            Some(Published::Values(values)) => match solution_of(&self.board, values) {
                Ok(solution) => return Ok(Some(solution)),
                Err(error) => self.describe(&error),
            },
        };
        Err(ReadError::malformed(format!("the file's solution is wrong: {fault}")).on_line(self.line))
    }

    /// Whether the input gives a solution other than `solution`, which is far cheaper to ask than whether it is wrong.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn has_other_solution(&self, solution: Option<&Solution>) -> bool {
        match (&self.published, solution) {
            (Some(Published::Values(values)), Some(solution)) => {
                values.iter().zip(solution.digits()).fold(0, |differs, (value, digit)| differs | (value ^ digit.get()))
                    != 0
            }
            (published, _) => published.is_some(),
        }
    }

    /// The record as its file had it, if the reader was keeping originals.
    #[cfg(feature = "cli")]
    pub(crate) fn original(&self) -> Option<&Original> {
        self.extras.as_ref()?.original.as_ref()
    }

    /// The answer beside the puzzle, if the reader was asked for answers.
    #[cfg(feature = "cli")]
    pub(crate) fn answer(&self) -> &Answer {
        self.extras.as_ref().and_then(|extras| extras.answer.as_ref()).unwrap_or(&Answer::NoColumn)
    }

    /// The name of the column that the answer is from, if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn answer_column(&self) -> Option<&str> {
        self.extras.as_ref()?.answer_column.as_deref()
    }

    /// Whether the layout was part of the puzzle itself, as in a killer or f-puzzles data.
    pub(super) fn has_own_layout(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.has_own_layout)
    }

    pub(super) fn mark_own_layout(&mut self) {
        self.extras.get_or_insert_default().has_own_layout = true;
    }

    pub(super) fn set_original(&mut self, original: Original) {
        self.extras.get_or_insert_default().original = Some(original);
    }

    pub(super) fn set_answer(&mut self, answer: Answer, column: Option<Arc<str>>) {
        let extras = self.extras.get_or_insert_default();
        (extras.answer, extras.answer_column) = (Some(answer), column);
    }

    /// Takes an unnamed second field as the solution if it is one, and otherwise warns of it.
    pub(super) fn offer_solution(&mut self, second: Published) {
        if matches!(&second, Published::Values(values) if solves(&self.board, values)) {
            self.published = Some(second);
        } else {
            let doubt = "a second board-sized field was ignored, as it is no solution of this puzzle; \
                         if it holds region labels, pass --layout jigsaw";
            self.warning = Some(doubt.to_owned());
        }
    }

    /// Words a fault in the puzzle's own alphabet.
    pub(crate) fn describe(&self, error: &crate::SolutionError) -> String {
        let spell = |digit| self.alphabet.spell(digit, self.board.layout().side());
        match error {
            crate::SolutionError::Invalid(crate::BoardError::Clash(clash)) => clash.describe(spell(clash.digit())),
            crate::SolutionError::NotAllowed { cell, digit } => {
                format!("{cell} holds {}, which the puzzle does not allow there", spell(*digit))
            }
            other => other.to_string(),
        }
    }
}

fn solution_of(board: &Board, values: &[u8]) -> Result<Solution, crate::SolutionError> {
    let solution = Solution::from_values(board.layout(), values)?;
    solution.check(board).map(|()| solution)
}

/// The same as asking [`solution_of`], but fast enough for every line of a file.
fn solves(board: &Board, values: &[u8]) -> bool {
    let Some(givens) = board.values() else { return solution_of(board, values).is_ok() };
    let is_wrong = |(&given, &value): (&u8, &u8)| u8::from((value == 0) | (given != 0) & (given != value));
    givens.iter().zip(values).map(is_wrong).fold(0, |any, wrong| any | wrong) == 0
        && Board::from_values(board.layout(), values).is_ok()
}
