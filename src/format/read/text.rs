//! What each line of a text is: a comment, a title, a heading, a puzzle, or a row of a grid.

use super::assemble::Assembler;
use super::grid::{Grids, is_numbered};
use super::line::{self, trim_label};
use super::names::Role;
use super::row::{Row, is_rule};
use super::table::Table;
use crate::Layout;
use crate::format::ReadError;
use crate::format::escape::quoted;

#[derive(Default)]
pub(super) struct Text {
    pub grids: Grids,
    table: Option<Table>,
    section: Section,
    /// Words after a puzzle on one line. They are a fault, unless a grid follows and they are its title.
    stray: Option<ReadError>,
    /// The first words that were passed over, for the message if there turns out to be nothing else.
    pub first_words: Option<(u64, String)>,
}

/// The part of a `.sdk` file that a line is in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Progress,
}

/// Which plain lines may skip all of this, because it would only pass them on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Plain {
    /// A puzzle alone, or with a second field.
    Unnamed,
    /// A puzzle, this delimiter, and what the heading calls its solution.
    Named(u8),
}

impl Text {
    #[inline]
    pub(super) fn plain(&self) -> Option<Plain> {
        if !self.grids.is_idle()
            || self.grids.last_line != Some(81)
            || self.stray.is_some()
            || self.section != Section::None
        {
            return None;
        }
        self.table.as_ref().map_or(Some(Plain::Unnamed), |table| table.plain_delimiter().map(Plain::Named))
    }

    /// Whether the next line is part of something begun, whatever it starts with.
    pub(super) fn is_in_table(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.is_confirmed() || table.is_unfinished())
    }

    /// Reads one line. An error ends the input.
    pub(super) fn read(&mut self, text: &str, number: u64, assembler: &mut Assembler) -> Result<(), ReadError> {
        if let Some(table) = self.table.as_mut().filter(|table| table.is_unfinished() || table.is_row(text))
            && table.read(text, number, assembler)?
        {
            return Ok(());
        }
        if self.grids.last_line.is_none() && self.section == Section::Progress && line::has_puzzle(text, assembler) {
            // Lines of puzzles after a saved grid are no part of its game.
            self.section = Section::None;
        }
        let trimmed = text.trim();
        let unquoted = if self.is_in_table() { trimmed } else { trimmed.trim_start_matches('"') };
        if let Some(comment) =
            unquoted.strip_prefix('#').or(unquoted.strip_prefix("//")).or(unquoted.strip_prefix("```"))
        {
            self.comment(comment, assembler);
        } else if is_empty(text) {
            self.grids.gap(assembler);
        } else if let Some(name) = section_name(trimmed) {
            self.start_section(name, assembler);
        } else if self.section == Section::Progress {
        } else if is_rule(trimmed) {
            // Simple Sudoku frames what it copies so, and adds the player's progress.
            self.grids.saved_game |= trimmed.starts_with("*---") && trimmed.ends_with("---*");
        } else if !self.grids.take_labels(text, assembler) && !self.table_row(text, number, assembler)? {
            self.content(text, number, assembler);
        }
        Ok(())
    }

    /// Passes on whatever is in hand, because the text has ended or another format takes over.
    pub(super) fn finish(&mut self, assembler: &mut Assembler) {
        self.table.iter_mut().for_each(|table| table.finish(assembler));
        self.end_block(assembler);
        self.grids.finish_jigsaw(assembler);
    }

    fn end_block(&mut self, assembler: &mut Assembler) {
        self.stray.take().into_iter().for_each(|error| assembler.fail(error));
        self.grids.end(assembler);
    }

    fn comment(&mut self, comment: &str, assembler: &mut Assembler) {
        if self.grids.unfinished_width().is_some() {
            self.grids.gap(assembler);
        } else {
            self.grids.end(assembler);
        }
        if let Some(title) = comment.strip_prefix(' ').filter(|_| !self.grids.has_rows()) {
            self.grids.set_title(title.trim());
        }
    }

    fn start_section(&mut self, name: &str, assembler: &mut Assembler) {
        self.end_block(assembler);
        if name.eq_ignore_ascii_case("puzzle") {
            self.section = Section::Puzzle;
        } else if self.section == Section::None {
            self.grids.set_title(name);
        } else {
            self.section = Section::Progress;
        }
    }

    fn table_row(&mut self, text: &str, number: u64, assembler: &mut Assembler) -> Result<bool, ReadError> {
        let has_words = text.bytes().filter(u8::is_ascii_alphabetic).count() >= 4;
        if has_words
            && !line::has_puzzle(text, assembler)
            && let Some(table) = Table::from_heading(text)
        {
            self.end_block(assembler);
            self.first_words.get_or_insert_with(|| (number, quoted(text)));
            self.grids.set_title(trim_label(text));
            (self.table, self.grids.last_line) = (Some(table), None);
            return Ok(true);
        }
        let Some(table) = self.table.as_mut().filter(|_| !self.grids.has_rows()) else { return Ok(false) };
        let before = assembler.ready.len();
        if !table.read(text, number, assembler)? {
            if !table.is_confirmed() && line::has_puzzle(text, assembler) {
                self.table = None;
            }
            return Ok(false);
        }
        if let Some(error) = self.stray.take() {
            assembler.ready.insert(before, Err(error));
        }
        self.grids.end(assembler);
        (self.grids.title, self.grids.last_line) = (None, Some(81));
        Ok(true)
    }

    fn content(&mut self, text: &str, number: u64, assembler: &mut Assembler) {
        let is_rule = self.grids.has_rows() && text.trim().bytes().all(|symbol| symbol == b'-');
        if let Some(draft) = line::read(text, number, assembler).filter(|_| !is_rule) {
            self.end_block(assembler);
            return self.grids.push_line(draft, assembler);
        }
        let row = Row::split(text, number);
        if !row.is_cells(self.grids.unfinished_width(), assembler) {
            return self.words(text, number, assembler);
        }
        if row.filler().is_some() {
            self.grids.row(row, assembler);
        } else if row.width() > Layout::MAX_SIDE + 1 {
            self.end_block(assembler);
            self.grids.one_line(row, assembler);
        } else {
            if row.width() != 9 && !row.separated && !row.barred {
                self.stray.take().into_iter().for_each(|error| assembler.fail(error));
            }
            self.stray = None;
            self.grids.row(row, assembler);
        }
    }

    fn words(&mut self, text: &str, number: u64, assembler: &mut Assembler) {
        self.end_block(assembler);
        let title = trim_label(text);
        self.first_words.get_or_insert_with(|| (number, quoted(title)));
        self.grids.set_title(title);
        if self.grids.last_line.is_some() && !is_numbered(title) && Role::of(title) != Role::Puzzle {
            let message = format!("expected a puzzle, but found {}; a comment starts with #", quoted(text.trim()));
            self.stray = Some(ReadError::malformed(message).on_line(number));
        }
    }
}

/// Whether a line holds nothing, and too few delimiters to be a grid's row of empty cells.
fn is_empty(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c)) && text.matches([',', ';', '|', '\t']).count() < 3
}

fn section_name(text: &str) -> Option<&str> {
    let name = trim_label(text).strip_prefix('[')?.strip_suffix(']')?;
    (name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() < 40 && !name.contains([',', '.']))
        .then_some(name)
}
