//! Grids, and the titles, comments and rules round them. This is the last format asked, and takes any line.
//!
//! No standard says what a grid is, so this is where the reader guesses. `split` makes a line a `row` of cells,
//! `block` gathers rows until something ends them, `framing` finds the boards in a block, and `series` hands them on.

mod block;
mod decoration;
mod framing;
mod labels;
mod lines;
mod misfit;
mod remarks;
mod row;
mod series;
mod spaced;
mod split;

use crate::Layout;
use crate::format::error::ReadError;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::entry::Field;
use crate::format::read::fields::has_board;
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::names::Role;
use crate::format::read::notation::{self, Notation};
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line, trim_label};
use crate::text::quoted;
use block::Block;
use row::Row;

/// The most text above a grid that its original keeps. A title and a frame take far less.
const LONGEST_LEAD: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Grids {
    block: Block,
    section: Section,
    /// Words after a puzzle on one line. They are a fault, unless a grid follows and they are its title.
    stray: Option<ReadError>,
    /// The title and rules above the next row.
    lead: String,
}

/// The part of a `.sdk` file that a line is in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Progress,
}

impl Format for Grids {
    fn claims(&mut self, _: &mut Input<'_>, _: &Found) -> Result<Option<&'static str>, ReadError> {
        Ok(Some("part of a grid, a title or a comment: no other format has it"))
    }

    fn continues(&mut self, input: &mut Input<'_>, found: &Found) -> Result<bool, ReadError> {
        let head = input.head()?;
        Ok(match head.trim_ascii_start().first() {
            _ if head.is_empty() => false,
            Some(b'[' | b'{') => false,
            _ if self.block.series.awaits_regions() => true,
            // Lines of puzzles after a saved grid are no part of its game.
            _ if self.section == Section::Progress => !has_board(input.peek_line()?.cleaned(), &found.settings),
            _ => self.block.has_rows() && is_surely_grid(head, &found.settings),
        })
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let text = line.cleaned();
        if let Some(comment) = text::comment(text) {
            self.comment(comment, &line, found);
        } else if is_empty(text) && spaced::row(text, line.number, &found.settings).is_none() {
            self.gap(&line, found);
        } else if let Some(name) = section_name(text) {
            self.start_section(line.as_written(name), found);
        } else if self.section == Section::Progress {
        } else if let Some(layout) = notation::layout_line(text) {
            self.layout(layout, &line, found);
        } else if decoration::is_rule(text, self.block.unfinished_width().is_some()) {
            self.rule(&line);
        } else if self.block.series.awaits_regions() {
            self.block.series.add_regions(&line, found);
        } else {
            self.content(&line, found);
        }
        Ok(())
    }

    fn pause(&mut self, found: &mut Found) {
        self.end_block(found);
        self.block.series.end(found);
        self.lead.clear();
        if self.section == Section::Progress {
            self.section = Section::None;
        }
    }
}

impl Grids {
    fn end_block(&mut self, found: &mut Found) {
        self.stray.take().into_iter().for_each(|error| found.fail(error));
        self.block.end(found);
    }

    fn comment(&mut self, comment: &str, line: &Line<'_>, found: &mut Found) {
        // A spreadsheet's #N/A in the first column is no comment.
        if comment.starts_with(|c: char| c.is_ascii_uppercase())
            && let Some(row) = Row::delimited(line.cleaned(), line.number)
        {
            let is_board =
                row.width() > Layout::MAX_SIDE && row.has_board_length() && row.is_cells(None, &found.settings);
            if is_board || self.block.lacks(&row, &found.settings) {
                return self.row(row, line, found);
            }
            self.block.end(found);
            return self.block.suspect(row);
        }
        if self.block.unfinished_width().is_some() {
            self.block.gap(found);
        } else {
            self.block.end(found);
        }
        if let Some(title) = comment.strip_prefix(' ').filter(|_| !self.block.has_rows()) {
            found.title = Some(line.as_written(title.trim()).to_owned());
            self.start_board(line);
        }
    }

    fn gap(&mut self, line: &Line<'_>, found: &mut Found) {
        self.block.gap(found);
        if self.block.has_rows() {
            self.keep(line);
        }
    }

    fn start_section(&mut self, name: &str, found: &mut Found) {
        self.end_block(found);
        if name.eq_ignore_ascii_case("puzzle") {
            self.section = Section::Puzzle;
        } else if self.section == Section::None {
            found.title = Some(name.to_owned());
            self.block.start_board();
        } else {
            self.section = Section::Progress;
        }
    }

    /// An `@LAYOUT` belongs to the grid that it ends, or else to the next.
    fn layout(&mut self, layout: &str, line: &Line<'_>, found: &mut Found) {
        let ends_grid = self.block.is_at_last_row();
        self.end_block(found);
        self.block.series.end(found);
        match found.last_mut().filter(|_| ends_grid) {
            Some(entry) => {
                entry.original.fields.push(Field::nameless(Role::Layout, layout));
                entry.original.text = format!("{}\n{}\n", entry.original.text.trim_end(), line.whole());
            }
            None => {
                self.block.series.layout = Some((layout.to_owned(), line.number));
                self.block.start_board();
                self.keep(line);
            }
        }
    }

    fn rule(&mut self, line: &Line<'_>) {
        if decoration::is_simple_sudoku_frame(line.cleaned()) {
            self.block.series.has_progress = true;
        }
        if !self.block.underline(line) {
            self.keep(line);
        }
    }

    fn content(&mut self, line: &Line<'_>, found: &mut Found) {
        let row = Row::split(line.cleaned(), line.number, self.block.unfinished_width(), &found.settings);
        let is_cells = row.is_cells(self.block.unfinished_width(), &found.settings) && !labels::numbers_all_cells(&row);
        if is_cells || self.block.lacks(&row, &found.settings) {
            self.row(row, line, found);
        } else {
            self.words(line, found);
            self.block.suspect(row);
        }
    }

    fn row(&mut self, mut row: Row, line: &Line<'_>, found: &mut Found) {
        row.text = std::mem::take(&mut self.lead) + &line.whole();
        if row.is_filler() {
            self.block.add(row, found);
        } else if row.width() > Layout::MAX_SIDE + labels::MOST_COLUMNS {
            self.end_block(found);
            self.block.series.add_line(row, found);
        } else {
            // A short run of symbols may be one more faulty line, and then the words before it were no title.
            if let Some(error) = self.stray.take().filter(|_| row.may_be_short_line()) {
                found.fail(error);
            }
            self.block.add(row, found);
        }
    }

    fn words(&mut self, line: &Line<'_>, found: &mut Found) {
        self.end_block(found);
        let title = trim_label(line.cleaned());
        found.pass_over(line.as_written(title), line.number);
        self.start_board(line);
        if remarks::states_rules(title) {
            found.settings.remark = Some(title.to_owned());
        }
        let link = notation::in_line(line.cleaned()).and_then(|(notation, _)| match notation {
            Notation::Refused(reason) => Some(ReadError::malformed(reason)),
            _ => None,
        });
        if let Some(fault) = notation::damage(line.cleaned()).filter(|_| link.is_none()) {
            found.fail(fault.on_line(line.number));
        } else if found.last_line.is_some() && !remarks::may_stand_among_lines(title) {
            let message =
                format!("expected a puzzle, but found {}; a comment starts with #", quoted(line.text().trim()));
            self.stray = Some(link.unwrap_or_else(|| ReadError::malformed(message)).on_line(line.number));
        } else if let Some(fault) = link.filter(|_| !found.has_started) {
            found.hold_link(fault.on_line(line.number));
        }
    }

    /// A title starts a board for certain.
    fn start_board(&mut self, title: &Line<'_>) {
        self.block.start_board();
        self.lead.clear();
        self.keep(title);
    }

    fn keep(&mut self, line: &Line<'_>) {
        if self.lead.len() < LONGEST_LEAD {
            self.lead += &line.whole();
        }
    }
}

/// Whether a line among rows is dashes, or digits in runs too short for a board. No other format need see it.
fn is_surely_grid(head: &[u8], settings: &Settings) -> bool {
    let [text @ .., b'\n' | b'\r'] = head else { return false };
    let is_short_run =
        |run: &[u8]| run.len() < FEWEST_CELLS && run.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    // A few symbols are a whole board if the stated layout is tiny.
    text.trim_ascii().iter().all(|&byte| byte == b'-')
        || settings.side().is_none_or(|side| side * side >= FEWEST_CELLS)
            && text.split(|byte| matches!(byte, b' ' | b',' | b'|' | b'\t' | b';')).all(is_short_run)
}

/// Whether a line holds nothing, and too few delimiters to be a grid's row of empty cells.
fn is_empty(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"'))
        && text.matches([',', ';', '|', '\t']).count() < split::FEWEST_DELIMITERS
}

fn section_name(text: &str) -> Option<&str> {
    const LONGEST_NAME: usize = 39;
    let name = trim_label(text).strip_prefix('[')?.strip_suffix(']')?;
    (name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() <= LONGEST_NAME && !name.contains([',', '.']))
        .then_some(name)
}
