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
mod regular;
mod remarks;
mod row;
mod series;
mod spaced;
mod split;

use super::FormatReader;
use crate::Layout;
use crate::format::ReadError;
use crate::format::escape::quoted;
use crate::format::read::assemble::Assembler;
use crate::format::read::fields::{FEWEST_CELLS, has_board};
use crate::format::read::input::Input;
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line, trim_label};
use crate::format::read::variant;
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
    /// The title and rules above the next row, if originals are kept.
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

impl FormatReader for Grids {
    fn claims(&mut self, _: &mut Input<'_>, _: &Assembler) -> Result<Option<&'static str>, ReadError> {
        Ok(Some("part of a grid, a title or a comment: no other format has it"))
    }

    fn continues(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<bool, ReadError> {
        let head = input.head()?;
        Ok(match head.trim_ascii_start().first() {
            _ if head.is_empty() => false,
            Some(b'[' | b'{') => false,
            _ if self.block.awaits_regions() => true,
            // Lines of puzzles after a saved grid are no part of its game.
            _ if self.section == Section::Progress => !has_board(input.peek_line()?.cleaned(), &assembler.settings),
            _ => self.block.has_rows() && is_surely_grid(head, &assembler.settings),
        })
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let text = line.cleaned();
        if let Some(comment) = text::comment(text) {
            self.comment(comment, &line, assembler);
        } else if is_empty(text) && spaced::row(text, line.number, &assembler.settings).is_none() {
            self.gap(&line, assembler);
        } else if let Some(name) = section_name(text) {
            self.start_section(line.as_written(name), assembler);
        } else if self.section == Section::Progress {
        } else if decoration::is_rule(text, self.block.unfinished_width().is_some()) {
            self.rule(&line, assembler);
        } else if self.block.awaits_regions() {
            self.block.add_regions(&line, assembler);
        } else {
            self.content(&line, assembler);
            self.regular_rows(input, assembler);
        }
        Ok(())
    }

    fn pause(&mut self, assembler: &mut Assembler) {
        self.end_block(assembler);
        self.block.pause(assembler);
        self.lead.clear();
        if self.section == Section::Progress {
            self.section = Section::None;
        }
    }
}

impl Grids {
    fn end_block(&mut self, assembler: &mut Assembler) {
        self.stray.take().into_iter().for_each(|error| assembler.fail(error));
        self.block.end(assembler);
    }

    fn comment(&mut self, comment: &str, line: &Line<'_>, assembler: &mut Assembler) {
        // A spreadsheet's #N/A in the first column is no comment.
        if comment.starts_with(|c: char| c.is_ascii_uppercase())
            && let Some(row) = Row::delimited(line.cleaned(), line.number)
        {
            let is_board =
                row.width() > Layout::MAX_SIDE && row.has_board_length() && row.is_cells(None, &assembler.settings);
            if is_board || self.block.lacks(&row, &assembler.settings) {
                return self.row(row, line, assembler);
            }
            self.block.end(assembler);
            return self.block.suspect(row);
        }
        if self.block.unfinished_width().is_some() {
            self.block.gap(assembler);
        } else {
            self.block.end(assembler);
        }
        if let Some(title) = comment.strip_prefix(' ').filter(|_| !self.block.has_rows()) {
            assembler.set_title(line.as_written(title.trim()));
            self.start_board(line, &assembler.settings);
        }
    }

    fn gap(&mut self, line: &Line<'_>, assembler: &mut Assembler) {
        self.block.gap(assembler);
        if self.block.has_rows() {
            self.keep(line, &assembler.settings);
        }
    }

    fn start_section(&mut self, name: &str, assembler: &mut Assembler) {
        self.end_block(assembler);
        if name.eq_ignore_ascii_case("puzzle") {
            self.section = Section::Puzzle;
        } else if self.section == Section::None {
            assembler.set_title(name);
            self.block.start_board();
        } else {
            self.section = Section::Progress;
        }
    }

    fn rule(&mut self, line: &Line<'_>, assembler: &mut Assembler) {
        if decoration::is_simple_sudoku_frame(line.cleaned()) {
            self.block.expect_progress();
        }
        if assembler.settings.keeps_originals && !self.block.underline(line) {
            self.keep(line, &assembler.settings);
        }
    }

    fn content(&mut self, line: &Line<'_>, assembler: &mut Assembler) {
        let row = Row::split(line.cleaned(), line.number, self.block.unfinished_width(), &assembler.settings);
        let is_cells =
            row.is_cells(self.block.unfinished_width(), &assembler.settings) && !labels::numbers_all_cells(&row);
        if is_cells || self.block.lacks(&row, &assembler.settings) {
            self.row(row, line, assembler);
        } else {
            self.words(line, assembler);
            self.block.suspect(row);
        }
    }

    /// Takes the regular rows that are at hand below others, until a board is ready.
    fn regular_rows(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) {
        let settings = &assembler.settings;
        if settings.keeps_originals || settings.wants_only_answers() || !are_runs_rows(settings) || self.stray.is_some()
        {
            return;
        }
        while self.block.has_rows()
            && !assembler.has_ready()
            && let Some((row, length)) = regular::row(input.buffered(), input.line())
        {
            input.consume_lines(length, 1);
            self.block.add(row, assembler);
        }
    }

    fn row(&mut self, mut row: Row, line: &Line<'_>, assembler: &mut Assembler) {
        if assembler.settings.keeps_originals {
            row.text = std::mem::take(&mut self.lead) + &line.whole();
        }
        if row.is_filler() {
            self.block.add(row, assembler);
        } else if row.width() > Layout::MAX_SIDE + labels::MOST_COLUMNS {
            self.end_block(assembler);
            self.block.add_whole_board(row, assembler);
        } else {
            // A short run of symbols may be one more faulty line, and then the words before it were no title.
            if let Some(error) = self.stray.take().filter(|_| row.may_be_short_line()) {
                assembler.fail(error);
            }
            self.block.add(row, assembler);
        }
    }

    fn words(&mut self, line: &Line<'_>, assembler: &mut Assembler) {
        self.end_block(assembler);
        let title = trim_label(line.cleaned());
        assembler.pass_over(line.as_written(title), line.number);
        self.start_board(line, &assembler.settings);
        let link = variant::in_line(line.cleaned()).and_then(|(notation, _)| notation.refusal());
        if let Some(fault) = variant::damage(line.cleaned()).filter(|_| link.is_none()) {
            assembler.fail(fault.on_line(line.number));
        } else if assembler.last_line().is_some() && !remarks::may_stand_among_lines(title) {
            let message =
                format!("expected a puzzle, but found {}; a comment starts with #", quoted(line.text().trim()));
            self.stray = Some(link.unwrap_or_else(|| ReadError::malformed(message)).on_line(line.number));
        } else if let Some(fault) = link.filter(|_| !assembler.has_started()) {
            assembler.hold_link(fault.on_line(line.number));
        }
    }

    /// A title starts a board for certain.
    fn start_board(&mut self, title: &Line<'_>, settings: &Settings) {
        self.block.start_board();
        self.lead.clear();
        self.keep(title, settings);
    }

    fn keep(&mut self, line: &Line<'_>, settings: &Settings) {
        if settings.keeps_originals && self.lead.len() < LONGEST_LEAD {
            self.lead += &line.whole();
        }
    }
}

/// Whether a line among rows is dashes, or digits in runs too short for a board. No other format need see it.
fn is_surely_grid(head: &[u8], settings: &Settings) -> bool {
    let [text @ .., b'\n' | b'\r'] = head else { return false };
    let is_short_run =
        |run: &[u8]| run.len() < FEWEST_CELLS && run.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    text.trim_ascii().iter().all(|&byte| byte == b'-')
        || are_runs_rows(settings)
            && text.split(|byte| matches!(byte, b' ' | b',' | b'|' | b'\t' | b';')).all(is_short_run)
}

/// Whether a few symbols can only be part of a board. They are a whole one if the stated layout is tiny.
fn are_runs_rows(settings: &Settings) -> bool {
    settings.side().is_none_or(|side| side * side >= FEWEST_CELLS)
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
