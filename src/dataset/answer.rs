//! Somebody's answer, and whether it is right.

use std::borrow::Cow;
use std::fmt;

use super::extract::{Offer, extract};
use crate::format::{self, Alphabet};
use crate::{Board, Solution};

static STANDARD: Alphabet = Alphabet::STANDARD;

/// Whether an answer solves its puzzle. It prints as `correct`, `wrong`, `missing` or `unreadable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// It is a solution, whichever one that is.
    Correct,
    /// It breaks a rule, changes a given, or has a blank or the wrong number of cells.
    Wrong,
    /// It is empty, says such as `nan`, or is a text with no grid.
    Missing,
    /// A spreadsheet has rounded it to a number, so nothing can be said of it.
    Unreadable,
}

impl Mark {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// What somebody offers as a puzzle's solution. Unlike a [`Board`], it may break the rules.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Answer<'a> {
    offered: Offered<'a>,
    alphabet: &'a Alphabet,
}

#[derive(Clone, Copy, Debug)]
enum Offered<'a> {
    Text(&'a str),
    Values(&'a [u8]),
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Read(&'a format::Answer),
}

/// Why an answer is not correct.
pub(super) struct Fault<'a> {
    pub mark: Mark,
    pub reason: String,
    /// Its cells, if it has the right number.
    pub values: Option<Cow<'a, [u8]>>,
}

impl<'a> Answer<'a> {
    /// The answer in a text: what stands in its last answer tag or `\boxed{}`, or else its last grid of the right size.
    ///
    /// ```
    /// use ninefold::dataset::{Answer, Mark};
    ///
    /// let puzzle = ".4.3.....3..2...".parse()?;
    /// let text = "Row 1 lacks 1 and 2, so: <answer>[[1,4,2,3], [3,2,4,1], [4,3,1,2], [2,1,3,4]]</answer>";
    /// assert_eq!(Answer::text(text).mark(&puzzle), Mark::Correct);
    /// assert_eq!(Answer::text("I give up.").mark(&puzzle), Mark::Missing);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(text: &'a str) -> Self {
        Self { offered: Offered::Text(text), alphabet: &STANDARD }
    }

    /// A value for each cell in row order, with 0 for a blank.
    pub fn values(values: &'a [u8]) -> Self {
        Self { offered: Offered::Values(values), alphabet: &STANDARD }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn read(answer: &'a format::Answer) -> Self {
        Self { offered: Offered::Read(answer), alphabet: &STANDARD }
    }

    /// The same answer, to a puzzle that is written in these symbols.
    pub fn in_alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Whether it solves `puzzle`. That takes no search.
    pub fn mark(self, puzzle: &Board) -> Mark {
        self.check(puzzle).map_or_else(|fault| fault.mark, |()| Mark::Correct)
    }

    /// Its cells, with 0 for a blank, or else its mark and the reason.
    pub(crate) fn cells(self, puzzle: &Board) -> Result<Cow<'a, [u8]>, (Mark, String)> {
        let text = match self.offered {
            Offered::Values(values) => return Ok(values.into()),
            Offered::Read(format::Answer::Values(values)) => return Ok(values.into()),
            Offered::Read(format::Answer::Malformed(reason)) => return Err((Mark::Wrong, reason.clone())),
            Offered::Read(format::Answer::Missing | format::Answer::NoColumn) => "",
            Offered::Read(format::Answer::Text(text)) => text,
            Offered::Text(text) => text,
        };
        match extract(text, puzzle, self.alphabet) {
            Offer::Values(values) => Ok(values.into()),
            Offer::Malformed(reason) => Err((Mark::Wrong, reason)),
            Offer::Destroyed(reason) => Err((Mark::Unreadable, reason)),
            Offer::Nothing(_) if format::is_absent(text) => Err((Mark::Missing, "no answer".into())),
            Offer::Nothing(reason) => Err((Mark::Missing, reason)),
        }
    }

    pub(super) fn check(self, puzzle: &Board) -> Result<(), Fault<'a>> {
        let layout = puzzle.layout();
        let values = self.cells(puzzle).map_err(|(mark, reason)| Fault { mark, reason, values: None })?;
        Solution::from_values(layout, &values).and_then(|solution| solution.check(puzzle)).map_err(|fault| Fault {
            mark: Mark::Wrong,
            reason: self.alphabet.describe(&fault, layout.side()),
            values: Some(values).filter(|values| values.len() == layout.cells().len()),
        })
    }
}
