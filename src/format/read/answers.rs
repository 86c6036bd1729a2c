//! Somebody's answers, beside their puzzles or in a file of their own. Unlike a board, an answer may break the rules.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command line asks for these"))]

use super::cells::Cells;
use super::fields::is_absent;
use super::names::answer_rank;
use super::symbols::{self, Content, Known};
use super::text::cleaned;
use crate::format::Alphabet;
#[cfg(feature = "cli")]
use {
    super::{Reader, detect::Detector, formats},
    crate::format::{LayoutChoice, ReadError, Record},
};

/// What a file gives as the answer to one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    NoColumn,
    /// The field is empty, or says such as `nan`.
    Missing,
    /// The reason, which is safe to print.
    Malformed(String),
    /// A value for each cell, with 0 for a blank.
    Values(Vec<u8>),
}

/// Which answers a reader is to find.
pub(super) struct Wanted {
    column: Option<String>,
    is_alone: bool,
}

impl Wanted {
    pub(super) fn beside_puzzles(column: Option<&str>) -> Self {
        Self { column: column.map(str::to_owned), is_alone: false }
    }

    pub(super) fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Whether a field that has no name may be the answer.
    pub(super) fn takes_unnamed(&self) -> bool {
        self.column.is_none()
    }

    /// The place of the answers' column among these names.
    pub(super) fn find<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Option<usize> {
        match &self.column {
            Some(column) => names.position(|name| cleaned(name).trim().eq_ignore_ascii_case(cleaned(column).trim())),
            None => {
                names.enumerate().filter_map(|(index, name)| Some((answer_rank(name)?, index))).min().map(|best| best.1)
            }
        }
    }
}

/// An answer whose puzzle, and so whose side and alphabet, is not known yet.
pub(super) enum Written {
    Missing,
    Faulty(String),
    Cells(Cells),
}

impl Written {
    pub(super) fn of_field(field: &str, line: u64) -> Self {
        if is_absent(field) { Self::Missing } else { Self::Cells(Cells::of_field(field, line, None)) }
    }

    pub(super) fn decode(&self, side: usize, alphabet: &Alphabet) -> Answer {
        match self {
            Self::Missing => Answer::Missing,
            Self::Faulty(reason) => Answer::Malformed(reason.clone()),
            Self::Cells(cells) => values(cells, side, alphabet).map_or_else(Answer::Malformed, Answer::Values),
        }
    }
}

/// The values of a solution or an answer that is in its puzzle's alphabet, or why it has none.
pub(super) fn values(cells: &Cells, side: usize, alphabet: &Alphabet) -> Result<Vec<u8>, String> {
    if cells.len() != side * side {
        return Err(format!("it has {} cells, not {}", cells.len(), side * side));
    }
    match symbols::decode(cells, side, Known { stated: Some(alphabet), previous: None }, 0).map(|found| found.content) {
        Ok(Content::Values(values)) => match values.iter().find(|&&value| usize::from(value) > side) {
            Some(value) => Err(format!("it holds {value}, which is no digit of a {side}x{side} board")),
            None => Ok(values),
        },
        Ok(Content::Candidates(_)) => Err("it holds lists of candidates".to_owned()),
        Err(error) => Err(error.message().to_owned()),
    }
}

/// A file of answers, in which even an empty line keeps its place in the order.
#[cfg(feature = "cli")]
pub(crate) struct Answers<'a> {
    reader: Reader<'a>,
    /// That of the last puzzle.
    alphabet: Alphabet,
    /// What ended the file, once the answers before it have been taken.
    fault: Option<ReadError>,
}

#[cfg(feature = "cli")]
impl<'a> Answers<'a> {
    /// In a table or in JSON, the answers are under `column`, or else under a usual name.
    pub(crate) fn new(mut reader: Reader<'a>, column: Option<&str>) -> Self {
        reader.detector = Detector::new(formats::AnswerLines::among(formats::all()));
        let settings = &mut reader.assembler.settings;
        settings.answers = Some(Wanted { is_alone: true, ..Wanted::beside_puzzles(column) });
        settings.layout = LayoutChoice::Inferred;
        Self { reader, alphabet: Alphabet::STANDARD, fault: None }
    }

    /// The name of the column that the last answer was from, if it has one.
    pub(crate) fn column(&self) -> Option<&str> {
        self.reader.assembler.answer_column()
    }

    /// The next answer and its line. Without a puzzle, it is taken to be for one like the last.
    pub(crate) fn next_for(&mut self, puzzle: Option<&Record>) -> Option<Result<(u64, Answer), ReadError>> {
        if let Some(puzzle) = puzzle {
            let settings = &mut self.reader.assembler.settings;
            settings.layout = LayoutChoice::Fixed(puzzle.board().layout().clone());
            self.alphabet.clone_from(puzzle.alphabet());
            settings.alphabet = Some(self.alphabet.clone());
        }
        loop {
            if let Some((line, written)) = self.reader.assembler.take_answer() {
                let side = self.reader.assembler.settings.side().unwrap_or(9);
                return Some(Ok((line, written.decode(side, &self.alphabet))));
            }
            if self.reader.finished {
                return self.fault.take().map(Err);
            }
            self.fault = self.reader.advance().err();
        }
    }
}
