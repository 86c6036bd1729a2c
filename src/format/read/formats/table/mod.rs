//! Rows of fields under a heading that names them.

mod heading;
mod row;
mod skim;
mod split;

use super::line;
use crate::format::error::ReadError;
use crate::format::read::entry::{Entry, Frame};
use crate::format::read::fields::has_board;
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::plain::Places;
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line, trim_label};
pub(super) use heading::Heading;
pub(super) use row::Row;
use skim::Pattern;

#[derive(Default)]
pub(super) struct Table {
    heading: Option<Heading>,
    /// Whether the heading is known to be one.
    confirmed: bool,
    /// Where the last row had its puzzle, and the pattern of plain rows like it.
    last: Option<(usize, Option<Pattern>)>,
    /// What the line that was claimed is.
    claimed: Option<Claimed>,
}

enum Claimed {
    Heading(Box<Heading>),
    Row(Row, usize),
    /// The start of a row whose quoted field goes on past the line end.
    OpenQuote,
    /// A puzzle among the rows that is not in their form.
    Loose(Box<Entry>),
}

impl Format for Table {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        self.claimed = self.classify(&input.peek_line()?, found);
        Ok(self.claimed.as_ref().map(|claimed| match claimed {
            Claimed::Heading(_) => "the heading of a table: it names columns",
            _ => "a row of a table: it stands under a heading",
        }))
    }

    fn continues(&mut self, input: &mut Input<'_>, found: &Found) -> Result<bool, ReadError> {
        let head = input.head()?;
        if !self.confirmed || head.is_empty() {
            return Ok(false);
        }
        // An empty line between rows is taken here only to keep to the fast path.
        Ok(matches!(head, b"\n" | b"\r") || self.claims(input, found)?.is_some())
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let line = input.take_line()?;
        match self.claimed.take() {
            Some(Claimed::Heading(heading)) => {
                // If no row follows, this was the title of a grid.
                found.pass_over(line.as_written(trim_label(line.cleaned())), line.number);
                found.last_line = None;
                *self = Self { confirmed: heading.is_certain(), heading: Some(*heading), ..Self::default() };
            }
            Some(Claimed::Row(row, column)) => self.push(row, column, found),
            Some(Claimed::OpenQuote) => {
                let (Some(heading), text, number) = (&self.heading, line.whole(), line.number) else { return Ok(()) };
                let row = Row::take(heading, text, number, input, &found.settings)?;
                match row.and_then(|row| Some((self.column_of(&row, &found.settings)?, row))) {
                    Some((column, row)) => self.push(row, column, found),
                    None => found.fail(Row::unclosed(number)),
                }
            }
            Some(Claimed::Loose(entry)) => found.push(*entry),
            None => {}
        }
        Ok(())
    }

    fn skim(&self, bytes: &[u8]) -> Option<Places> {
        self.last.as_ref()?.1.as_ref()?.skim(bytes)
    }

    fn frame(&self) -> Frame {
        Frame { heading: self.heading.as_ref().map(|heading| heading.text.clone()), closing: "" }
    }
}

impl Table {
    fn classify(&mut self, line: &Line<'_>, found: &Found) -> Option<Claimed> {
        let (text, settings) = (line.cleaned(), &found.settings);
        let is_comment =
            text::comment(text).is_some() && !(self.heading.is_some() && text.trim_start().starts_with('"'));
        let counts = |heading: &Heading| !is_comment || !found.has_started && heading.has_puzzles_and_rules();
        if let Some(heading) = self.new_heading(line, found).filter(counts) {
            if heading.is_telling() {
                return Some(Claimed::Heading(heading.into()));
            }
            // Other names may be cells, so the line is left to the grids. It is a heading only if a row follows.
            *self = Self { heading: Some(heading), ..Self::default() };
            return None;
        }
        let heading =
            self.heading.as_ref().filter(|known| self.confirmed || !found.has_started || known.is_telling())?;
        if text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c)) || text::is_drawing(text) {
            return None;
        }
        let row = Row::split(heading, &line.whole(), line.number, settings);
        if row.is_none() && !is_comment && (self.confirmed || !text.matches('"').count().is_multiple_of(2)) {
            return Some(Claimed::OpenQuote);
        }
        match row.and_then(|row| Some((self.column_of(&row, settings)?, row))) {
            Some((column, row)) if !is_comment || starts_with_label(&row, heading, column) => {
                Some(Claimed::Row(row, column))
            }
            _ if self.confirmed => line::find(line, settings).map(|entry| Claimed::Loose(entry.into())),
            _ => {
                self.heading.take_if(|_| !is_comment && has_board(text, settings));
                None
            }
        }
    }

    fn new_heading(&self, line: &Line<'_>, found: &Found) -> Option<Heading> {
        Heading::of(line, &found.settings, !found.has_started)
            .filter(|heading| self.heading.as_ref().is_none_or(|known| !known.is_telling() || heading.is_telling()))
    }

    /// The column that is to be read, if this is a row of the table.
    fn column_of(&self, row: &Row, settings: &Settings) -> Option<usize> {
        let heading = self.heading.as_ref()?;
        let is_row = self.confirmed || heading.is_telling() || row.fits(heading);
        row.puzzle_column(heading, self.confirmed, settings).filter(|_| is_row)
    }

    fn push(&mut self, row: Row, column: usize, found: &mut Found) {
        let Some(heading) = &self.heading else { return };
        self.confirmed = true;
        if self.last.as_ref().is_none_or(|last| last.0 != column) {
            self.last = Some((column, Pattern::of(heading, &row, column, &found.settings)));
        }
        let (alignment, entry) = (row.check_alignment(heading, column), row.entry(heading, Some(column)));
        match alignment {
            Ok(()) => found.push(entry),
            Err(error) => found.fail(error.on_line(entry.line).labelled(entry.title)),
        }
    }
}

/// Whether a line that starts like a comment is a row whose first field does, such as the id `#1`.
fn starts_with_label(row: &Row, heading: &Heading, puzzle_column: usize) -> bool {
    let is_number = row.fields[0].strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    puzzle_column > 0 && (row.has_board_in(puzzle_column) || is_number && row.fits(heading))
}
