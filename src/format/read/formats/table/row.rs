//! One row of a table: which field is the puzzle, and what the others say of it.

use super::heading::Heading;
use crate::format::error::ReadError;
use crate::format::read::cells::is_in_field_separator;
use crate::format::read::entry::{Entry, Field, Form, Written};
use crate::format::read::fields::{has_blanks, is_board, is_or_was_board};
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::format::read::names::Role;
use crate::format::read::notation::{Notation, continues_layout, names_rules};
use crate::format::read::plain::CELLS;
use crate::format::read::settings::Settings;
use crate::format::read::text::{Line, bare, cleaned};
use crate::text::without_formula_guard;

/// A row that keeps opening quotes is given up after this many lines. The largest grid has fewer.
const MAX_ROW_LINES: usize = 200;

pub(in crate::format::read) struct Row {
    /// The row as it was, with its line end.
    text: String,
    line: u64,
    pub(super) fields: Vec<String>,
    /// The fields that hold a board, cleaned up.
    boards: Vec<Option<String>>,
    /// The column whose field is the puzzle with its rules, if one is.
    variant: Option<usize>,
}

impl Row {
    /// The row, unless its text ends inside quotes.
    pub(super) fn split(heading: &Heading, text: &str, line: u64, settings: &Settings) -> Option<Self> {
        let fields = heading.splitter.split(text.trim_end_matches(['\r', '\n']))?;
        let boards = fields.iter().map(|field| as_board(field, settings)).collect();
        let mut row = Self { text: text.to_owned(), line, fields, boards, variant: None };
        row.find_variant(heading);
        Some(row)
    }

    /// Reads on from `text`, the first line of a row, to where its quotes close.
    pub(in crate::format::read) fn take(
        heading: &Heading,
        mut text: String,
        number: u64,
        input: &mut Input<'_>,
        settings: &Settings,
    ) -> Result<Option<Self>, ReadError> {
        let (mut row, mut attempts) = (Self::split(heading, &text, number, settings), 0);
        // A sentence may have both the delimiter and a board in it, but not as a row has them.
        let is_row = |text: &str| {
            let fields = || text.split(char::from(heading.splitter.delimiter()));
            let place = heading.find(Role::Puzzle);
            let mut places = fields().skip(place.unwrap_or(0)).take(if place.is_some() { 1 } else { usize::MAX });
            let is_puzzle = |field: &str| is_board(field.trim_matches([' ', '"', '\r', '\n']), settings);
            fields().count() >= heading.columns.len().max(2) && places.any(is_puzzle)
        };
        // A line that is a row by itself is not the rest of a field.
        let is_whole_row =
            |line: Line<'_>| line.text().matches('"').count().is_multiple_of(2) && is_row(line.cleaned());
        while row.is_none()
            && attempts < MAX_ROW_LINES
            && !input.head()?.is_empty()
            && !is_whole_row(input.peek_line()?)
        {
            let line = input.take_line()?;
            text += &line.whole();
            if text.len() > MAX_RECORD {
                return Err(too_long("quoted field").on_line(number));
            }
            // Only a quote can close the field, and splitting again at every line would take quadratic time.
            if line.text().replace("\"\"", "").contains('"') {
                (row, attempts) = (Self::split(heading, &text, number, settings), attempts + 1);
            }
        }
        // A field that has swallowed the row's own puzzle was not meant to go on.
        let has_swallowed = |field: &String| field.lines().nth(1).is_some() && field.lines().any(is_row);
        Ok(row.filter(|row| !row.fields.iter().any(has_swallowed)))
    }

    pub(in crate::format::read) fn unclosed(line: u64) -> ReadError {
        ReadError::malformed("a quote opens on this line and is not closed").on_line(line)
    }

    /// Beside an ordinary puzzle, a killer or a link is one of its fields, unless its column is the only one named for puzzles.
    fn find_variant(&mut self, heading: &Heading) {
        let notation = |(column, field): (usize, &String)| Some((column, Notation::of(&cleaned(field))?));
        let found = Vec::from_iter(self.fields.iter().enumerate().filter_map(notation));
        found.iter().for_each(|&(column, _)| self.boards[column] = None);
        let is_named = |column| heading.role(column) == Role::Puzzle;
        let boards = || self.boards.iter().enumerate().filter_map(|(column, board)| Some((column, board.as_deref()?)));
        let is_puzzle = |(column, board)| has_blanks(board) && heading.role(column) != Role::Attempt;
        let is_free = |&&(column, notation): &&(usize, Notation)| match (heading.role(column), notation.is_readable()) {
            (Role::Puzzle, true) => !boards().any(|board| is_named(board.0) && is_puzzle(board)),
            (Role::Puzzle, false) => !boards().any(is_puzzle),
            (Role::Other | Role::Rule, true) => !boards().any(|board| is_named(board.0) || is_puzzle(board)),
            _ => false,
        };
        self.variant = found.iter().filter(is_free).min_by_key(|(column, _)| !is_named(*column)).map(|found| found.0);
        if let Some(column) = self.variant {
            self.boards[column] = Some(cleaned(&self.fields[column]).into_owned());
        }
    }

    pub(super) fn has_board_in(&self, column: usize) -> bool {
        self.boards.get(column).is_some_and(Option::is_some)
    }

    /// Whether the row has a field for each name. A delimiter may end it as well.
    pub(super) fn fits(&self, heading: &Heading) -> bool {
        let names = heading.columns.iter().rposition(|column| !column.0.is_empty()).map_or(0, |last| last + 1);
        self.fields.len() >= names && self.fields.iter().skip(heading.columns.len()).all(String::is_empty)
    }

    /// The column with the puzzle, if this is a row of the table at all. `confirmed` is whether others were.
    pub(super) fn puzzle_column(&self, heading: &Heading, confirmed: bool, settings: &Settings) -> Option<usize> {
        if let Some(column) = heading.find(Role::Puzzle).filter(|_| settings.puzzle_column.is_some()) {
            let is_row = self.has_board_in(column) || self.fields.len() >= heading.columns.len();
            return (is_row && column < self.fields.len() && self.fields.len() > 1).then_some(column);
        } else if self.variant.is_some() {
            return self.variant.filter(|_| self.fields.len() > 1);
        }
        // Any column may hold the puzzles if none is named for them.
        let kind = |column| match heading.role(column) {
            Role::Attempt | Role::Fact | Role::Rule | Role::RuleIfList | Role::Description => Role::Other,
            role => role,
        };
        let columns = |role| (0..self.fields.len()).filter(move |&column| kind(column) == role);
        let is_outcome = |column| heading.role(column) == Role::Attempt;
        // Of several boards the puzzle is longer than an id, and has blanks where its solution has none.
        let best = |role| {
            let boards = columns(role).filter_map(|column| Some((column, self.boards[column].as_deref()?)));
            let rank = |&(column, board): &(usize, &str)| {
                (!is_outcome(column), board.len(), has_blanks(board) && !settings.wants_regions())
            };
            boards.rev().max_by_key(rank).map(|(column, _)| column)
        };
        let is_full_row =
            self.fields.len() >= heading.columns.len() && self.fields.iter().any(|field| !field.is_empty());
        let has_solution = || columns(Role::Solution).any(|column| self.has_board_in(column));
        let has_attempt = || (0..self.fields.len()).any(|column| is_outcome(column) && self.has_board_in(column));
        let confirmed = confirmed || has_attempt();
        let named = columns(Role::Puzzle).next().filter(|_| confirmed && is_full_row || has_solution());
        let is_sure =
            |&column: &usize| confirmed && is_full_row && (self.fields[column].is_empty() || heading.is_certain());
        // Where the puzzle is missing or spoilt, a full grid beside it must not take its place.
        let is_stand_in = |column: usize| named.is_some() && self.fits(heading) && !has_blanks(&self.fields[column]);
        (best(Role::Puzzle).or(named.filter(is_sure)))
            .or_else(|| best(Role::Other).filter(|&column| !is_stand_in(column)))
            .or(named)
            .or_else(|| columns(Role::Other).next().filter(|_| has_solution()))
            .filter(|_| self.fields.len() > 1)
    }

    /// The row with its puzzle in `column`, if it has one.
    pub(in crate::format::read) fn entry(self, heading: &Heading, column: Option<usize>) -> Entry {
        let puzzle = column.map_or(Written::Nothing("this row has no puzzle"), |column| {
            let puzzle = self.boards[column].as_ref().unwrap_or(&self.fields[column]);
            let start = memchr::memmem::find(self.text.as_bytes(), puzzle.as_bytes());
            let start = start.filter(|_| !self.text.trim_end().contains('\n'));
            Written::Text(puzzle.clone(), start.map(|start| self.text[..start].chars().count() + 1))
        });
        let field = |index: usize| {
            let value = self.fields.get(index).map_or("", |field| without_formula_guard(field));
            match heading.columns.get(index) {
                Some((name, role)) => Some(Field::new(name.clone(), *role, value)),
                None => (!value.is_empty()).then(|| Field::new("", Role::Other, value)),
            }
        };
        let others = (0..self.fields.len().max(heading.columns.len())).filter(|&index| Some(index) != column);
        let fields = others.filter_map(field).collect();
        let title =
            column.and_then(|column| self.label_column(heading, column)).map(|index| self.fields[index].clone());
        let mut entry = Entry { title, ..Entry::new(Form::Line, puzzle, self.line, self.text) };
        entry.original.name = column.and_then(|column| heading.columns.get(column)).map(|column| column.0.clone());
        (entry.original.fields, entry.original.frame.heading) = (fields, Some(heading.text.clone()));
        entry
    }

    /// The column that is named for labels or, if no name is known, the first that holds no board.
    pub(super) fn label_column(&self, heading: &Heading, puzzle_column: usize) -> Option<usize> {
        let is_free = |&index: &usize| index != puzzle_column && !self.has_board_in(index);
        let named = heading.find(Role::Label).filter(|&index| index < self.fields.len());
        named.or_else(|| (0..self.fields.len()).find(is_free).filter(|_| !heading.is_telling()))
    }

    /// Whether a layout's commas have split it over several fields.
    fn has_cut_layout(&self, heading: &Heading) -> bool {
        let has_surplus = self.fields.iter().skip(heading.columns.len()).any(|field| !field.is_empty());
        let ends_in_cells = |layout: &str| layout.rsplit_once('+').is_some_and(|(_, last)| last.contains(':'));
        let is_cut = |column: usize| match self.fields.get(column..) {
            Some([layout, next, ..]) if ends_in_cells(layout) => {
                continues_layout(next) || has_surplus && names_rules(layout)
            }
            _ => false,
        };
        let with_cells = self.variant.filter(|&column| self.fields[column].contains('@'));
        heading.find(Role::Layout).into_iter().chain(with_cells).any(is_cut)
    }

    /// Refuses a row whose fields have shifted, so that a layout is cut or the solution stands where the puzzle should.
    pub(super) fn check_alignment(&self, heading: &Heading, column: usize) -> Result<(), ReadError> {
        if self.has_cut_layout(heading) {
            return Err(ReadError::malformed(
                "this row's layout seems to go on in the next field; a field that holds the delimiter needs straight quotes",
            ));
        }
        let is_puzzle = |board: &Option<String>| board.as_deref().is_some_and(has_blanks);
        let is_longer =
            |board: &&Option<String>| board.as_ref().is_some_and(|board| board.len() >= self.fields[column].len());
        if self.fields.len() == heading.columns.len()
            || self.variant.is_some()
            || is_puzzle(&self.boards[column])
            || !self.boards.iter().filter(is_longer).any(is_puzzle)
        {
            return Ok(());
        }
        Err(ReadError::malformed(format!(
            "this row has {} fields, but the heading has {}; a field that holds the delimiter needs straight quotes",
            self.fields.len(),
            heading.columns.len()
        )))
    }
}

/// The field without typographic marks, if it holds a board. Labels and notes keep theirs.
fn as_board(field: &str, settings: &Settings) -> Option<String> {
    let field = bare(&cleaned(field));
    let is_spread = || field.len() > CELLS && is_board(&field.replace(is_in_field_separator, ""), settings);
    (is_or_was_board(&field, settings) || is_spread()).then_some(field)
}
