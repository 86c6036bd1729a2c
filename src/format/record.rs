//! One puzzle, and what its file says about it.

use smallvec::SmallVec;

use super::error::ReadError;
use super::read::entry::{Field, Original};
use crate::model::Alphabet;
use crate::{Board, BoardError, Digit, DigitSet, Solution};

/// A board from a [`Reader`](super::Reader), with what the input says about it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) board: Board,
    pub(super) line: u64,
    pub(super) alphabet: Alphabet,
    pub(super) label: Option<String>,
    pub(super) published: Option<Published>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What few records have. It is boxed, so that other records stay small.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub original: Option<Original>,
    pub answer: Option<Field>,
    pub notes: Notes,
    pub warning: Option<&'static str>,
    /// Whether the board before it was larger, so that its line could pass for one of those cut short.
    pub follows_larger: bool,
}

/// What comes with a puzzle, and is no part of its board.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub author: Option<String>,
    pub rules_text: Option<String>,
    /// The f-puzzles data that it came as.
    pub fpuzzles: Option<String>,
    /// The digits that a player has entered, by the index of their cells.
    pub entries: Vec<(usize, Digit)>,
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
        Self { board, line, alphabet, label: None, published: None, extras: None }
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

    /// Its author, and its rules in words.
    pub(crate) fn credits(&self) -> [Option<&str>; 2] {
        self.extras
            .as_ref()
            .map_or([None; 2], |extras| [extras.notes.author.as_deref(), extras.notes.rules_text.as_deref()])
    }

    /// The symbols that the puzzle was written in.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// Something that the user should see. It never bears on the answer.
    #[inline]
    pub fn warning(&self) -> Option<&str> {
        self.extras.as_ref()?.warning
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
                Err(error) => self.alphabet.describe(&error, self.board.layout().side()),
            },
        };
        Err(ReadError::malformed(format!("the file's solution is wrong: {fault}")).on_line(self.line))
    }

    /// Whether the input gives a solution other than `solution`, which is far cheaper to ask than whether it is wrong.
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
    pub(crate) fn original(&self) -> Option<&Original> {
        self.extras.as_ref()?.original.as_ref()
    }

    /// The field that is to be graded, if the reader was asked for answers.
    pub(super) fn answer(&self) -> Option<&Field> {
        self.extras.as_ref()?.answer.as_ref()
    }

    /// The board with a player's digits in it, if the input has any.
    pub(crate) fn position(&self) -> Option<Result<Board, BoardError>> {
        let entries = Some(&self.extras.as_ref()?.notes.entries).filter(|entries| !entries.is_empty())?;
        let layout = self.board.layout();
        let mut candidates = Vec::from_iter(layout.cells().iter().map(|&cell| self.board.candidates(cell)));
        for &(index, digit) in entries {
            candidates[index] = DigitSet::from(digit);
        }
        Some(Board::from_candidates(layout, &candidates))
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

fn solution_of(board: &Board, values: &[u8]) -> Result<Solution, crate::SolutionError> {
    let solution = Solution::from_values(board.layout(), values)?;
    solution.check(board).map(|()| solution)
}

/// The same as asking [`solution_of`], but fast enough for every line of a file.
pub(super) fn solves(board: &Board, values: &[u8]) -> bool {
    let Some(givens) = board.values() else { return solution_of(board, values).is_ok() };
    let is_wrong = |(&given, &value): (&u8, &u8)| u8::from((value == 0) | (given != 0) & (given != value));
    givens.iter().zip(values).map(is_wrong).fold(0, |any, wrong| any | wrong) == 0
        && Board::from_values(board.layout(), values).is_ok()
}
