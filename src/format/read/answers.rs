//! Somebody's answers, beside their puzzles or in a file of their own. Unlike a board, an answer may break the rules.

use std::sync::Arc;

use super::cells::Cells;
use super::doubts::{is_region_map, rounded};
use super::entry::{Entry, Field, Form, Written};
use super::fields::{has_blanks, is_absent};
use super::formats;
use super::names::{Role, is_same, words};
use super::notation::{Notation, is_layout};
use super::prose::grids;
use super::scanner::Scanner;
use super::symbols;
use crate::format::error::ReadError;
use crate::format::options::LayoutChoice;
use crate::format::record::Record;
use crate::model::{Alphabet, Layout};
use crate::text::quoted;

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
    /// Anything else, in which there may yet be a grid.
    Text(String),
}

impl Answer {
    /// The answer that [`Column::mark`] found beside a puzzle, and the name of its column if it has one.
    pub(crate) fn beside(record: &Record) -> (Self, Option<&str>) {
        let Some(field) = record.answer() else { return (Self::NoColumn, None) };
        let answer = Self::of_text(&field.value, record.board().layout().side(), record.alphabet());
        (answer, Some(&*field.name).filter(|name| !name.is_empty()))
    }

    pub(crate) fn of_text(text: &str, side: usize, alphabet: &Alphabet) -> Self {
        // A chat's message has the model's reasoning beside its reply.
        #[cfg(feature = "formats")]
        if text.starts_with('{')
            && let Ok(message) = serde_json::from_str::<serde_json::Value>(text)
            && let Some(content) = message["content"].as_str()
        {
            return Self::Text(content.to_owned());
        }
        match bare_grid(text, side, alphabet) {
            Ok(values) if rounded(text, "").is_none() => Self::Values(values),
            _ if is_absent(text) => Self::Missing,
            _ => Self::Text(text.to_owned()),
        }
    }

    fn of_cells(cells: &Cells, side: usize, alphabet: &Alphabet) -> Self {
        symbols::values(cells, side, alphabet).map_or_else(Self::Malformed, Self::Values)
    }
}

/// The values of a text that is one grid and nothing else. If it is not, but is nearly all cells, the error says why.
///
/// A layout after an `@` is passed over, as only the puzzle's counts.
pub(crate) fn bare_grid(text: &str, side: usize, alphabet: &Alphabet) -> Result<Vec<u8>, Option<String>> {
    let cells = text.split_once('@').filter(|(_, layout)| is_layout(layout.trim())).map_or(text, |(cells, _)| cells);
    symbols::values(&Cells::of_field(cells.trim(), 0, None), side, alphabet).map_err(|fault| {
        let is_symbol =
            |c: &char| c.is_ascii_digit() || alphabet.symbols(side).is_some_and(|all| all.contains(&(*c as u8)));
        let (symbols, others): (String, String) = cells.chars().filter(|c| c.is_alphanumeric()).partition(is_symbol);
        (!symbols.is_empty() && others.len() <= 2 && symbols.len() > 4 * others.len()).then_some(fault)
    })
}

/// What a field beside a puzzle has of a grid.
pub(crate) enum GridInField {
    None,
    /// It is one, with 0 for a blank.
    Values(Vec<u8>),
    /// It has one among other text, or most of one.
    Some,
}

impl GridInField {
    pub(crate) fn of(field: &Field, record: &Record) -> Self {
        let side = record.board().layout().side();
        match Answer::of_text(&field.value, side, record.alphabet()) {
            Answer::Values(values) if !field.value.contains('@') => Self::Values(values),
            _ if may_hold_grid(&field.value, side, record.alphabet())
                || Notation::of(&field.value).is_some_and(Notation::is_readable) =>
            {
                Self::Some
            }
            _ => Self::None,
        }
    }
}

/// Whether a text has a grid, or most of a board's worth of cells and few other figures.
fn may_hold_grid(text: &str, side: usize, alphabet: &Alphabet) -> bool {
    let figures = || text.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.');
    let cells = figures().filter(|figure| usize::from(figure.saturating_sub(b'0')) <= side).count();
    let is_long = text.len() >= side * side;
    4 * cells >= 3 * side * side && 4 * cells >= 3 * figures().count()
        || is_long && !grids(text, side, alphabet).is_empty()
}

/// Tells which field of each entry holds its answer.
pub(super) struct Column {
    /// The name that the user gave.
    stated: Option<String>,
    /// The name that the answers have had, so that a record without its `prediction` is not graded by its `solution`.
    seen: Option<Arc<str>>,
}

impl Column {
    pub(super) fn new(stated: Option<&str>) -> Self {
        Self { stated: stated.map(str::to_owned), seen: None }
    }

    /// Chooses an entry's answer. Any other grid beside it is another attempt, and no second puzzle.
    pub(super) fn mark(&mut self, entry: &mut Entry) -> Result<(), ReadError> {
        let side = match &entry.puzzle {
            Written::Cells(cells) => cells.len(),
            Written::Text(text, _) => Cells::of_field(text.split('@').next().unwrap_or(text), 0, None).len(),
            Written::Nothing(_) => 0,
        };
        let is_side = |root: &usize| root * root == side && side != 729 && (1..=Layout::MAX_SIDE).contains(root);
        let side = Some(side.isqrt()).filter(is_side).unwrap_or(9);
        let fields = &mut entry.original.fields;
        let answer = self.choose(fields, side)?;
        for field in fields.iter_mut().filter(|field| may_be_answer(field, side)) {
            field.role = Role::Attempt;
        }
        entry.answer = answer;
        Ok(())
    }

    fn choose(&mut self, fields: &[Field], side: usize) -> Result<Option<Field>, ReadError> {
        let named = |name: &str| fields.iter().find(|field| is_same(&field.name, name)).cloned();
        let missing = || self.seen.clone().map(|name| Field::new(name, Role::Attempt, ""));
        let is_reference = |field: &&Field| field.role == Role::Solution || words(&field.name) == ["target"];
        let (references, attempts): (Vec<&Field>, Vec<&Field>) = (fields.iter())
            .filter(|field| matches!(field.role, Role::Solution | Role::Attempt) || may_be_answer(field, side))
            .partition(is_reference);
        let answer = match (&self.stated, &attempts[..], &references[..]) {
            (Some(name), ..) => named(name).or_else(missing),
            (None, [attempt], _) if attempt.role == Role::Attempt || attempt.name.is_empty() => {
                Some((*attempt).clone())
            }
            (None, [], _) if self.seen.is_some() => self.seen.as_deref().and_then(named).or_else(missing),
            (None, [], [reference]) => Some((*reference).clone()),
            (None, [] | [_], []) => missing(),
            (None, ..) => {
                let names = Vec::from_iter(attempts.iter().chain(&references).take(8).map(|field| quoted(&field.name)));
                let names = names.join(" or ");
                return Err(ReadError::ambiguous(format!("the answers could be {names}: name them with --column")));
            }
        };
        self.seen = answer.as_ref().map(|field| field.name.clone()).filter(|name| !name.is_empty());
        Ok(answer)
    }
}

/// Whether a field that is not named for answers may yet hold them.
fn may_be_answer(field: &Field, side: usize) -> bool {
    let is_named = || {
        let known = [
            "answer",
            "pred",
            "prediction",
            "predicted",
            "output",
            "response",
            "completion",
            "generation",
            "reply",
            "guess",
        ];
        field.value.parse::<f64>().is_err() && words(&field.name).last().is_some_and(|word| known.contains(&&**word))
    };
    let is_labels = || is_region_map(field.value.as_bytes());
    // An answer may be cut off, and no other number is so long.
    let has_rows = || field.value.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() > 20.max(2 * side));
    let is_grid = || {
        (may_hold_grid(&field.value, side, &Alphabet::STANDARD) || has_rows())
            && !is_labels()
            && Notation::of(&field.value).is_none()
    };
    let is_prompt = || words(&field.name).last().is_some_and(|word| word == "prompt");
    matches!(field.role, Role::Other | Role::Fact | Role::Puzzle) && !is_prompt() && (is_named() || is_grid())
}

/// A file of answers, in which even an empty line keeps its place in the order.
pub(crate) struct Answers<'a> {
    scanner: Scanner<'a>,
    column: Column,
    /// That of the last puzzle.
    alphabet: Alphabet,
    /// What ended the file, once the answers before it have been taken.
    fault: Option<ReadError>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(mut scanner: Scanner<'a>, column: Option<&str>) -> Self {
        scanner.formats = formats::of_answers();
        scanner.found.settings.layout = LayoutChoice::Inferred;
        scanner.found.settings.puzzle_column = None;
        scanner.found.settings.column = column.map(|column| (column.to_owned(), Role::Puzzle));
        Self { scanner, column: Column::new(column), alphabet: Alphabet::STANDARD, fault: None }
    }

    /// The name of the column that the last answer was from, if it has one.
    pub(crate) fn column(&self) -> Option<&str> {
        self.column.seen.as_deref()
    }

    /// The next answer and its line. Without a puzzle, it is taken to be for one like the last.
    pub(crate) fn next_for(&mut self, puzzle: Option<&Record>) -> Option<Result<(u64, Answer), ReadError>> {
        if let Some(puzzle) = puzzle {
            let settings = &mut self.scanner.found.settings;
            settings.layout = LayoutChoice::Fixed(puzzle.board().layout().clone());
            self.alphabet.clone_from(puzzle.alphabet());
            settings.alphabet = Some(self.alphabet.clone());
        }
        loop {
            match self.scanner.found.take() {
                Some(Ok(entry)) => return Some(self.answer(&entry).map(|answer| (entry.line, answer))),
                Some(Err(error)) => {
                    return Some(Ok((error.line().unwrap_or(1), Answer::Malformed(error.message().to_owned()))));
                }
                None if self.scanner.is_finished => return self.fault.take().map(Err),
                None => self.fault = self.scanner.advance().err(),
            }
        }
    }

    fn answer(&mut self, entry: &Entry) -> Result<Answer, ReadError> {
        let (side, alphabet) = (self.scanner.found.settings.side().unwrap_or(9), &self.alphabet);
        let own = match &entry.puzzle {
            Written::Cells(cells) => Answer::of_cells(cells, side, alphabet),
            Written::Text(text, _) => Answer::of_text(text, side, alphabet),
            Written::Nothing(_) => Answer::Missing,
        };
        // What a format takes for the puzzle may be the answer, and then stands among the fields as a placeholder.
        let own_field = entry.original.name.clone().map(|name| Field::new(name.clone(), Role::of(&name), ""));
        let mut fields = Vec::from_iter(own_field.into_iter().chain(entry.original.fields.iter().cloned()));
        // The file may repeat the puzzles.
        if self.column.stated.is_none() && entry.original.name.is_none() && fields.len() > 1 {
            fields.iter().position(|field| field.role == Role::Puzzle).map(|index| fields.remove(index));
        }
        let is_full = matches!(&own, Answer::Values(values) if !values.contains(&0));
        Ok(match self.column.choose(&fields, side)? {
            Some(field) if entry.original.name.as_ref() == Some(&field.name) => own,
            // Of a puzzle and its answer on one line, the answer comes second or has no blanks.
            Some(field) if field.name.is_empty() && is_full && has_blanks(&field.value) => own,
            Some(field) if field.name.is_empty() && is_full => {
                let message = "this line has two answers: give the file a heading, and name one with --column";
                return Err(ReadError::ambiguous(message).on_line(entry.line));
            }
            Some(field)
                if entry.original.fields.len() > 1
                    || entry.original.name.is_some()
                    || entry.form == Form::Element
                    || !is_full =>
            {
                Answer::of_text(&field.value, side, alphabet)
            }
            None if self.column.stated.is_some() && entry.original.name.is_some() => Answer::NoColumn,
            _ => own,
        })
    }
}
