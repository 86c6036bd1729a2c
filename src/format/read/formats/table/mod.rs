//! Rows of fields under a heading that names them.

mod heading;
mod row;
mod skim;
mod split;

use std::sync::Arc;

use super::{FormatReader, line};
use crate::format::ReadError;
use crate::format::read::answers::Written;
use crate::format::read::assemble::Assembler;
use crate::format::read::draft::Draft;
use crate::format::read::fields::has_board;
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::format::read::names::Role;
use crate::format::read::original::Origin;
use crate::format::read::plain::Places;
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line, trim_label};
pub(in crate::format::read) use heading::Heading;
use row::Row;
use skim::Pattern;

/// A row that keeps opening quotes is given up after this many lines. The largest grid has fewer.
const MAX_ROW_LINES: usize = 200;

#[derive(Default)]
pub(super) struct Table {
    heading: Option<Arc<Heading>>,
    /// Whether the heading is known to be one.
    confirmed: bool,
    /// Where the last row had its puzzle, and the pattern of plain rows like it.
    last: Option<(usize, Option<Pattern>)>,
    /// What the line that was claimed is.
    found: Option<Found>,
}

enum Found {
    Heading(Box<Heading>),
    Row(Row, usize),
    /// The start of a row whose quoted field goes on past the line end.
    OpenQuote,
    /// A puzzle among the rows that is not in their form.
    Loose(Box<Draft>),
}

impl FormatReader for Table {
    fn claims(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<Option<&'static str>, ReadError> {
        self.found = self.classify(&input.peek_line()?, assembler);
        Ok(self.found.as_ref().map(|found| match found {
            Found::Heading(_) => "the heading of a table: it names columns",
            _ => "a row of a table: it stands under a heading",
        }))
    }

    fn continues(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<bool, ReadError> {
        let head = input.head()?;
        if !self.confirmed || head.is_empty() {
            return Ok(false);
        }
        // An empty line between rows is taken here only to keep to the fast path.
        Ok(matches!(head, b"\n" | b"\r") || self.claims(input, assembler)?.is_some())
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let line = input.take_line()?;
        match self.found.take() {
            Some(Found::Heading(heading)) => {
                // If no row follows, this was the title of a grid.
                assembler.pass_over(line.as_written(trim_label(line.cleaned())), line.number);
                assembler.end_list();
                let confirmed = heading.is_certain() || assembler.settings.wants_only_answers();
                *self = Self { heading: Some(heading.into()), confirmed, ..Self::default() };
            }
            Some(Found::Row(row, column)) => self.push(row, column, line.number, assembler),
            Some(Found::OpenQuote) => self.read_long_row(line.whole(), line.number, input, assembler)?,
            Some(Found::Loose(draft)) => line::push(*draft, assembler),
            None => {}
        }
        Ok(())
    }

    fn skim(&self, bytes: &[u8]) -> Option<Places> {
        self.last.as_ref()?.1.as_ref()?.skim(bytes)
    }

    fn origin(&self) -> Origin {
        match (&self.heading, &self.last) {
            (Some(heading), &Some((puzzle_column, _))) => Origin::Table { heading: Arc::clone(heading), puzzle_column },
            _ => Origin::Alone,
        }
    }
}

impl Table {
    fn classify(&mut self, line: &Line<'_>, assembler: &Assembler) -> Option<Found> {
        let (text, settings) = (line.cleaned(), &assembler.settings);
        let is_comment =
            text::comment(text).is_some() && !(self.heading.is_some() && text.trim_start().starts_with('"'));
        if !is_comment && let Some(heading) = self.new_heading(line, assembler) {
            return Some(Found::Heading(heading.into()));
        }
        let heading = self.heading.as_ref()?;
        let is_empty = text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c));
        if is_empty && !(settings.wants_only_answers() && text.contains(char::from(heading.splitter.delimiter()))) {
            return None;
        }
        if text::is_drawing(text) {
            return None;
        }
        let row = Row::split(heading, &line.whole(), line.number, settings);
        if row.is_none() && !is_comment && (self.confirmed || !text.matches('"').count().is_multiple_of(2)) {
            return Some(Found::OpenQuote);
        }
        match row.and_then(|row| Some((self.column_of(&row, settings)?, row))) {
            Some((column, row)) if !is_comment || starts_with_label(&row, column) => Some(Found::Row(row, column)),
            _ if self.confirmed => line::find(line, settings).map(|draft| Found::Loose(draft.into())),
            _ => {
                self.heading.take_if(|_| !is_comment && has_board(text, settings));
                None
            }
        }
    }

    fn new_heading(&self, line: &Line<'_>, assembler: &Assembler) -> Option<Heading> {
        let settings = &assembler.settings;
        if settings.wants_only_answers() {
            // An answer may be any words, so only the first line can be a heading.
            let heading =
                (self.heading.is_none() && !assembler.has_started()).then(|| Heading::of(line, settings, false));
            return heading.flatten().filter(|heading| heading.answers.or(heading.find(Role::Puzzle)).is_some());
        }
        // Columns with other names read as well without their heading, unless the names themselves are wanted.
        let wants_names = settings.keeps_originals || settings.answers.is_some();
        Heading::of(line, settings, wants_names && !assembler.has_started())
            .filter(|heading| self.heading.as_ref().is_none_or(|known| !known.is_telling() || heading.is_telling()))
    }

    /// The column that is to be read, if this is a row of the table.
    fn column_of(&self, row: &Row, settings: &Settings) -> Option<usize> {
        let heading = self.heading.as_ref()?;
        if settings.wants_only_answers() {
            return heading.answers.or(heading.find(Role::Puzzle));
        }
        row.puzzle_column(self.confirmed, settings).filter(|_| self.confirmed || heading.is_telling() || row.fits())
    }

    fn push(&mut self, row: Row, column: usize, line: u64, assembler: &mut Assembler) {
        self.confirmed = true;
        if let Some(heading) = self.heading.as_ref().filter(|_| assembler.answer_column().is_none()) {
            assembler.choose_answers(heading.columns.iter().map(|column| column.name.as_str()));
        }
        if assembler.settings.wants_only_answers() {
            return assembler
                .push_answer(line, Written::of_field(row.fields().get(column).map_or("", String::as_str), line));
        }
        if self.last.as_ref().is_none_or(|last| last.0 != column) {
            self.last = Some((column, self.heading.as_ref().and_then(|heading| Pattern::of(heading, column))));
        }
        match row.draft(column, &assembler.settings) {
            Ok(draft) => assembler.push(draft),
            Err(error) => assembler.fail(error),
        }
    }

    /// Reads on from `text`, the first line of a row, to where its quotes close.
    fn read_long_row(
        &mut self,
        mut text: String,
        number: u64,
        input: &mut Input<'_>,
        assembler: &mut Assembler,
    ) -> Result<(), ReadError> {
        let (Some(heading), settings) = (&self.heading, &assembler.settings) else { return Ok(()) };
        let (mut row, mut attempts) = (None, 0);
        while row.is_none() && attempts < MAX_ROW_LINES && !input.head()?.is_empty() {
            if is_whole_row(&input.peek_line()?, heading, settings) {
                break;
            }
            let line = input.take_line()?;
            text += &line.whole();
            if text.len() > MAX_RECORD {
                return Err(too_long("quoted field").on_line(number));
            }
            // Only a quote can close the field, and splitting again at every line would take quadratic time.
            if line.text().replace("\"\"", "").contains('"') {
                (row, attempts) = (Row::split(heading, &text, number, settings), attempts + 1);
            }
        }
        // A field that has swallowed the row's own puzzle was not meant to go on.
        let has_swallowed = |field: &String| {
            field.lines().nth(1).is_some()
                && field
                    .lines()
                    .any(|part| part.contains(char::from(heading.splitter.delimiter())) && has_board(part, settings))
        };
        let row = row.filter(|row| !row.fields().iter().any(has_swallowed));
        match row.and_then(|row| Some((self.column_of(&row, settings)?, row))) {
            Some((column, row)) => self.push(row, column, number, assembler),
            None => {
                assembler.fail(ReadError::malformed("a quote opens on this line and is not closed").on_line(number))
            }
        }
        Ok(())
    }
}

/// Whether a line that starts like a comment is a row whose first field does, such as the id `#1`.
fn starts_with_label(row: &Row, puzzle_column: usize) -> bool {
    let is_number =
        row.fields()[0].strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    puzzle_column > 0 && (row.has_board_in(puzzle_column) || is_number && row.fits())
}

/// Whether a line is a row by itself, and so not the rest of a field.
fn is_whole_row(line: &Line<'_>, heading: &Heading, settings: &Settings) -> bool {
    line.text().contains(char::from(heading.splitter.delimiter()))
        && line.text().matches('"').count().is_multiple_of(2)
        && has_board(line.cleaned(), settings)
}
