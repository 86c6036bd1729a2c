//! Somebody's answer, and whether it is right.

use std::borrow::Cow;
use std::fmt;

use crate::format::{self, Alphabet};
use crate::{Board, Solution};

static STANDARD: Alphabet = Alphabet::STANDARD;

/// Whether an answer solves its puzzle. It prints as `correct`, `wrong` or `missing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// It is a solution, whichever one that is.
    Correct,
    /// It breaks a rule, changes a given, or is no full grid.
    Wrong,
    /// It is empty, or says such as `nan`.
    Missing,
}

impl Mark {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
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
    /// An answer in text, read as `ninefold check` reads a field.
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

    pub(super) fn check(self, puzzle: &Board) -> Result<(), Fault<'a>> {
        let (layout, without_cells) = (puzzle.layout(), |mark, reason| Fault { mark, reason, values: None });
        let values_of = |read| match read {
            format::Answer::Values(values) => Ok(Cow::Owned(values)),
            format::Answer::Malformed(reason) => Err(without_cells(Mark::Wrong, reason)),
            format::Answer::Missing | format::Answer::NoColumn => Err(without_cells(Mark::Missing, "no answer".into())),
        };
        let values = match self.offered {
            Offered::Values(values) => values.into(),
            Offered::Text(text) => values_of(format::Answer::of_text(text, layout.side(), self.alphabet))?,
            Offered::Read(read) => values_of(read.clone())?,
        };
        Solution::from_values(layout, &values).and_then(|solution| solution.check(puzzle)).map_err(|fault| Fault {
            mark: Mark::Wrong,
            reason: self.alphabet.describe(&fault, layout.side()),
            values: Some(values).filter(|values| values.len() == layout.cells().len()),
        })
    }
}
