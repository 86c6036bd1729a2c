//! One row of a table: which field is the puzzle, and what the others say of it.

use std::sync::Arc;

use super::heading::{Heading, Named};
use super::split::bare;
use crate::format::ReadError;
use crate::format::escape::without_formula_guard;
use crate::format::read::answers::Written;
use crate::format::read::cells::{Cells, is_in_field_separator};
use crate::format::read::draft::{Draft, Form};
use crate::format::read::fields::{has_blanks, is_absent, is_board, is_or_was_board};
use crate::format::read::names::Role;
use crate::format::read::original::{Origin, Original};
use crate::format::read::plain::CELLS;
use crate::format::read::rules::{Covered, Stated, Suspect};
use crate::format::read::settings::Settings;
use crate::format::read::text::cleaned;
use crate::format::read::variant::{Notation, continues_layout, names_rules};

pub(super) struct Row {
    heading: Arc<Heading>,
    /// The row as it was, with its line end.
    text: String,
    line: u64,
    fields: Vec<String>,
    /// The fields that hold a board, cleaned up.
    boards: Vec<Option<String>>,
    /// The column whose field is the puzzle with its rules, if one is.
    variant: Option<usize>,
}

impl Row {
    /// The row, unless its text ends inside quotes.
    pub(super) fn split(heading: &Arc<Heading>, text: &str, line: u64, settings: &Settings) -> Option<Self> {
        let fields = heading.splitter.split(text.trim_end_matches(['\r', '\n']))?;
        let boards = fields.iter().map(|field| as_board(field, settings)).collect();
        let mut row = Self { heading: Arc::clone(heading), text: text.to_owned(), line, fields, boards, variant: None };
        row.find_variant();
        Some(row)
    }

    /// Beside an ordinary puzzle, a killer or a link is a note, unless its column is the only one named for puzzles.
    fn find_variant(&mut self) {
        let notation = |(column, field): (usize, &String)| Some((column, Notation::of(&cleaned(field))?));
        let found = Vec::from_iter(self.fields.iter().enumerate().filter_map(notation));
        found.iter().for_each(|&(column, _)| self.boards[column] = None);
        let is_named = |column| self.heading.role(column) == Role::Puzzle;
        let boards = || self.boards.iter().enumerate().filter_map(|(column, board)| Some((column, board.as_deref()?)));
        let is_puzzle = |(column, board)| {
            has_blanks(board) && !self.heading.columns.get(column).is_some_and(|named: &Named| named.is_outcome)
        };
        let is_free =
            |&&(column, notation): &&(usize, Notation)| match (self.heading.role(column), notation.is_readable()) {
                (Role::Puzzle, true) => !boards().any(|board| is_named(board.0) && is_puzzle(board)),
                (Role::Puzzle, false) => !boards().any(is_puzzle),
                (Role::Other, true) => !boards().any(|board| is_named(board.0) || is_puzzle(board)),
                _ => false,
            };
        self.variant = found.iter().filter(is_free).min_by_key(|(column, _)| !is_named(*column)).map(|found| found.0);
        if let Some(column) = self.variant {
            self.boards[column] = Some(cleaned(&self.fields[column]).into_owned());
        }
    }

    pub(super) fn fields(&self) -> &[String] {
        &self.fields
    }

    pub(super) fn has_board_in(&self, column: usize) -> bool {
        self.boards.get(column).is_some_and(Option::is_some)
    }

    /// Whether the row has a field for each name. A delimiter may end it as well.
    pub(super) fn fits(&self) -> bool {
        let names = self.heading.columns.iter().rposition(|column| !column.name.is_empty()).map_or(0, |last| last + 1);
        self.fields.len() >= names && self.fields.iter().skip(self.heading.columns.len()).all(String::is_empty)
    }

    /// The column with the puzzle, if this is a row of the table at all. `confirmed` is whether others were.
    pub(super) fn puzzle_column(&self, confirmed: bool, settings: &Settings) -> Option<usize> {
        if self.variant.is_some() {
            return self.variant.filter(|_| self.fields.len() > 1);
        }
        let heading = &*self.heading;
        let columns = |role| (0..self.fields.len()).filter(move |&column| heading.role(column) == role);
        let is_outcome = |column| {
            heading.answers == Some(column) || heading.columns.get(column).is_some_and(|named| named.is_outcome)
        };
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
        let named = columns(Role::Puzzle).next().filter(|_| confirmed && is_full_row || has_solution());
        let is_sure =
            |&column: &usize| confirmed && is_full_row && (self.fields[column].is_empty() || heading.is_certain());
        // Where the puzzle is missing or spoilt, a full grid beside it must not take its place.
        let is_stand_in = |column: usize| named.is_some() && self.fits() && !has_blanks(&self.fields[column]);
        (best(Role::Puzzle).or(named.filter(is_sure)))
            .or_else(|| best(Role::Other).filter(|&column| !is_stand_in(column)))
            .or(named)
            .or_else(|| columns(Role::Other).next().filter(|_| has_solution()))
            .filter(|_| self.fields.len() > 1)
    }

    pub(super) fn answer(&self) -> Option<Written> {
        let field = self.fields.get(self.heading.answers?).map_or("", String::as_str);
        Some(Written::of_field(&bare(&cleaned(field)), self.line))
    }

    pub(super) fn draft(self, column: usize, settings: &Settings) -> Result<Draft, ReadError> {
        let field = |role| self.fields.get(self.heading.find(role)?).map(String::as_str);
        let label = field(Role::Label).map(|label| without_formula_guard(label).to_owned());
        let layout = field(Role::Layout).map(|name| cleaned(name).into_owned());
        let covered = match self.variant {
            Some(_) => Covered::Rules,
            None => settings.covered().max(Covered::of_layout(layout.as_deref().filter(|name| !name.is_empty()))),
        };
        let check = |(rule, name, value): (Suspect, _, _)| rule.check(name, value, covered);
        (self.check_alignment(column).and_then(|()| self.suspects().try_for_each(check)))
            .map_err(|error| error.on_line(self.line).labelled(label.clone()))?;

        let puzzle = self.boards[column].as_ref().unwrap_or(&self.fields[column]);
        let is_one_line = !self.text.trim_end().contains('\n');
        let start = memchr::memmem::find(self.text.as_bytes(), puzzle.as_bytes())
            .filter(|_| is_one_line)
            .map(|start| self.text[..start].chars().count() + 1);
        let beside = |is_regions: bool| {
            let fits = |&index: &usize| {
                let is_free = index != column && matches!(self.heading.role(index), Role::Other | Role::Puzzle);
                is_free
                    && self.heading.columns.get(index).is_some_and(|named| named.is_regions) == is_regions
                    && self.fields[index].len() == puzzle.len()
                    && (is_regions || settings.wants_regions() || self.has_board_in(index))
            };
            (0..self.fields.len()).find(fits).map(|index| self.fields[index].clone())
        };
        let solution = field(Role::Solution).map(|solution| bare(&cleaned(solution))).filter(|text| !is_absent(text));
        let mut draft = Draft {
            label,
            layout,
            solution: solution.map(|solution| Cells::of_field(&solution, self.line, None)),
            rules_texts: (self.suspects().filter(|_| covered == Covered::Rules))
                .filter_map(|(rule, name, value)| rule.in_words(name, value).map(str::to_owned))
                .collect(),
            second: beside(false),
            regions: beside(true),
            answer: self.answer(),
            ..Draft::new(Form::Line, Cells::of_field(puzzle, self.line, start), self.line)
        };
        let origin = Origin::Table { heading: self.heading, puzzle_column: column };
        draft.original = settings.keeps_originals.then(|| Original::new(self.text, origin));
        Ok(draft)
    }

    /// Whether a layout's commas have split it over several fields.
    fn has_cut_layout(&self) -> bool {
        let has_surplus = self.fields.iter().skip(self.heading.columns.len()).any(|field| !field.is_empty());
        let ends_in_cells = |layout: &str| layout.rsplit_once('+').is_some_and(|(_, last)| last.contains(':'));
        let is_cut = |column: usize| match self.fields.get(column..) {
            Some([layout, next, ..]) if ends_in_cells(layout) => {
                continues_layout(next) || has_surplus && names_rules(layout)
            }
            _ => false,
        };
        let with_cells = self.variant.filter(|&column| self.fields[column].contains('@'));
        self.heading.find(Role::Layout).into_iter().chain(with_cells).any(is_cut)
    }

    /// Refuses a row whose fields have shifted, so that a layout is cut or the solution stands where the puzzle should.
    fn check_alignment(&self, column: usize) -> Result<(), ReadError> {
        if self.has_cut_layout() {
            return Err(ReadError::malformed(
                "this row's layout seems to go on in the next field; a field that holds the delimiter needs straight quotes",
            ));
        }
        let is_puzzle = |board: &Option<String>| board.as_deref().is_some_and(has_blanks);
        let is_longer =
            |board: &&Option<String>| board.as_ref().is_some_and(|board| board.len() >= self.fields[column].len());
        if self.fields.len() == self.heading.columns.len()
            || self.variant.is_some()
            || is_puzzle(&self.boards[column])
            || !self.boards.iter().filter(is_longer).any(is_puzzle)
        {
            return Ok(());
        }
        Err(ReadError::malformed(format!(
            "this row has {} fields, but the heading has {}; a field that holds the delimiter needs straight quotes",
            self.fields.len(),
            self.heading.columns.len()
        )))
    }

    /// The fields whose names may be those of rules.
    fn suspects(&self) -> impl Iterator<Item = (Suspect, &str, Stated<'_>)> {
        let fields = self.heading.columns.iter().zip(&self.fields).enumerate();
        fields.filter(|&(index, _)| Some(index) != self.variant).filter_map(|(_, (column, field))| {
            let rule = column.rule?;
            let is_list = field.starts_with(['[', '{']) && field.contains(char::is_alphanumeric);
            Some((rule, &*column.name, if is_list { Stated::List(field) } else { Stated::Text(field) }))
        })
    }
}

/// The field without typographic marks, if it holds a board. Labels and notes keep theirs.
fn as_board(field: &str, settings: &Settings) -> Option<String> {
    let field = bare(&cleaned(field));
    let is_spread = || field.len() > CELLS && is_board(&field.replace(is_in_field_separator, ""), settings);
    (is_or_was_board(&field, settings) || is_spread()).then_some(field)
}
