//! Rows gathered into blocks.
//!
//! Rows are held until something ends their block. A board cut out any sooner could be the wrong nine rows.

use super::framing::{Framed, drop_trailing_delimiters, frame, usual_width};
use super::lines::{are_faulty_lines, are_small_boards, is_whole_board};
use super::misfit;
use super::row::Row;
use super::series::Series;
use crate::Layout;
use crate::format::error::ReadError;
use crate::format::options::LayoutChoice;
use crate::format::read::found::Found;
use crate::format::read::settings::Settings;
use crate::format::read::text::Line;

/// A block with more cells than this is cut into boards without waiting for its end. It holds several of any size.
const MAX_HELD_CELLS: usize = 1 << 15;

/// From then on it holds only this many boards at a time, which stay in the processor's cache.
const BOARDS_WHILE_STREAMING: usize = 16;

/// The most text that one row's original gathers from the rules below it.
const LONGEST_ROW_TEXT: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Block {
    held: Held,
    /// The empty lines since the last row.
    gap: usize,
    /// After a faulty block, an empty line between bands cannot be told from one between boards.
    adrift: bool,
    /// The last line that passed for a title. It may be a first row with a slip in it.
    suspect: Option<Row>,
    pub series: Series,
}

#[derive(Default)]
struct Held {
    rows: Vec<Row>,
    cells: usize,
    /// The width of the first row that is surely cells, and how many such rows there are.
    solid: Option<(usize, usize)>,
    /// Where the rows since the last empty line start.
    band: usize,
    /// The empty lines after the first band.
    first_gap: Option<usize>,
    /// The most cells to hold, once the block has outgrown [`MAX_HELD_CELLS`].
    window: Option<usize>,
}

impl Block {
    /// The width of the rows in hand, if they do not yet make whole boards.
    pub(super) fn unfinished_width(&self) -> Option<usize> {
        self.held.solid.filter(|(width, count)| count % width != 0).map(|(width, _)| width)
    }

    pub(super) fn has_rows(&self) -> bool {
        self.held.solid.is_some()
    }

    pub(super) fn is_at_last_row(&self) -> bool {
        self.has_rows() && self.gap == 0
    }

    /// Whether a spreadsheet's row is needed to finish the grid in hand, whatever it holds.
    pub(super) fn lacks(&self, row: &Row, settings: &Settings) -> bool {
        let is_alike = |last: &Row| last.delimited && row.delimited && last.width() == row.width();
        self.has_rows()
            && self.held.rows.len() < row.width()
            && self.held.rows.last().is_some_and(is_alike)
            && frame(&self.held.rows, settings.side()).is_err()
    }

    pub(super) fn suspect(&mut self, row: Row) {
        self.suspect = Some(row);
    }

    pub(super) fn start_board(&mut self) {
        self.adrift = false;
    }

    /// Adds a rule to the original of the row just above it, and says whether there is one.
    pub(super) fn underline(&mut self, rule: &Line<'_>) -> bool {
        let last = self.held.rows.last_mut().filter(|last| self.gap == 0 && last.text.len() < LONGEST_ROW_TEXT);
        last.map(|last| last.text += &rule.whole()).is_some()
    }

    pub(super) fn add(&mut self, row: Row, found: &mut Found) {
        if !self.has_rows() && is_whole_board(&row, found) {
            self.end(found);
            return self.series.add_line(row, found);
        }
        if let [first] = &self.held.rows[..]
            && first.width() != row.width()
            && found.last_line.is_none()
            && let Some(count_or_date) = first.as_title()
        {
            self.held = Held::default();
            found.title.get_or_insert(count_or_date);
        }
        let held = &mut self.held;
        if self.gap > 0 && !held.rows.is_empty() {
            held.first_gap.get_or_insert(self.gap);
        }
        self.gap = 0;
        if !row.is_filler() {
            held.solid.get_or_insert((row.width(), 0)).1 += 1;
        }
        held.cells += row.width().max(1);
        held.rows.push(row);
        let takes_first_square = found.settings.interactive || found.settings.wants_regions();
        if takes_first_square && held.solid.is_some_and(|(width, count)| width == count) {
            self.end(found);
        } else if held.cells > held.window.unwrap_or(MAX_HELD_CELLS) {
            self.make_room(found);
        }
    }

    /// An empty line, which may lie between boards or between the bands of one.
    pub(super) fn gap(&mut self, found: &mut Found) {
        self.gap += 1;
        let Some((width, count)) = self.held.solid else { return self.held = Held::default() };
        if self.gap > 1 {
            if self.held.first_gap.is_some_and(|usual| self.gap > usual) {
                self.end(found);
            }
            return;
        }
        let side = found.settings.side();
        let is_whole = || self.is_last_band_whole(side) || frame(&self.held.rows, side).is_ok();
        if count >= width || self.is_short_lines(found) || is_whole() {
            self.end(found);
        }
        self.held.band = self.held.rows.len();
    }

    /// Whether the rows since the last empty line make boards without the rows before it.
    fn is_last_band_whole(&self, side: Option<usize>) -> bool {
        let Held { rows, band, .. } = &self.held;
        let is_under_heading = || *band == 1 && !rows[0].is_filler() && frame(rows, side).is_ok();
        *band > 0 && frame(&rows[*band..], side).is_ok_and(|boards| !boards.is_empty()) && !is_under_heading()
    }

    /// Whether the rows in hand are more likely faulty lines among whole ones than the start of a grid.
    fn is_short_lines(&self, found: &Found) -> bool {
        found.last_line.is_some() && self.held.rows.iter().all(Row::may_be_short_line)
    }

    /// Something other than a row has come, so the rows in hand are all there are.
    pub(super) fn end(&mut self, found: &mut Found) {
        self.end_with(None, found);
    }

    /// The same, with the `boards` of the rows if they have been framed already.
    fn end_with(&mut self, boards: Option<Vec<Framed>>, found: &mut Found) {
        if self.held.rows.is_empty() {
            return;
        }
        let side = found.settings.side();
        if self.is_last_band_whole(side) {
            let last = self.held.rows.split_off(std::mem::take(&mut self.held.band));
            self.end(found);
            self.held.rows = last;
        }
        let is_short_lines = self.is_short_lines(found);
        let Held { mut rows, first_gap, .. } = std::mem::take(&mut self.held);
        if rows.iter().all(Row::is_filler) {
            return;
        }
        drop_trailing_delimiters(&mut rows);
        let framed = boards.map_or_else(|| frame(&rows, side), Ok);
        if framed.is_err()
            && let Some(error) = self.first_row_fault(&rows, side)
        {
            return self.fail(error, found);
        }
        let is_lines = match &framed {
            Ok(_) => {
                found.settings.layout == LayoutChoice::Inferred
                    && self.series.layout.is_none()
                    && are_small_boards(&rows)
            }
            Err(_) => is_short_lines || are_faulty_lines(&rows, found),
        };
        match framed {
            Err(_) if !found.has_started && rows.len() == 1 && rows[0].as_title().is_some() => {}
            _ if is_lines => {
                rows.into_iter().filter(|row| !row.is_filler()).for_each(|row| self.series.add_line(row, found))
            }
            Ok(_) if self.adrift && first_gap.is_some() => {
                let message = "after the faulty grid above, there is no telling where this one starts";
                found.fail(ReadError::ambiguous(message).on_line(rows[0].line));
            }
            Ok(boards) => {
                self.adrift = false;
                self.series.add_grids(boards, &rows, found);
            }
            Err(error) => self.fail(error.labelled(found.title.take()), found),
        }
    }

    fn fail(&mut self, error: ReadError, found: &mut Found) {
        self.adrift = true;
        found.last_line = None;
        (found.title, self.series.layout) = (None, None);
        found.fail(error);
    }

    /// The fault in the line above the rows, if they would make a grid with it.
    fn first_row_fault(&mut self, rows: &[Row], side: Option<usize>) -> Option<ReadError> {
        let first = self.suspect.take().filter(|first| first.line + 1 == rows[0].line && first.separated)?;
        let is_alike = first.width() == rows[0].width();
        let whole = [&[first], rows].concat();
        (is_alike && frame(&whole, side).is_ok()).then(|| misfit::first_row(&whole[0]))?
    }

    /// Passes on the whole boards at the start of a long block.
    fn make_room(&mut self, found: &mut Found) {
        let rows = &mut self.held.rows;
        let (count, width) = (rows.len(), usual_width(rows).clamp(1, Layout::MAX_SIDE));
        // Most often nothing lies between the boards. Otherwise one ends within two boards of the last row.
        let lengths = (count.saturating_sub(2 * width).max(count / 2)..count).rev();
        let likeliest =
            rows.iter().all(|row| !row.is_filler()).then_some((count - 1) / width * width).filter(|&length| length > 0);
        let framed = |length: usize| Some((length, frame(&rows[..length], found.settings.side()).ok()?));
        let whole = likeliest.into_iter().chain(lengths).find_map(framed);
        let rest = rows.split_off(whole.as_ref().map_or(count, |whole| whole.0));
        self.held.band = 0;
        let is_even = self.held.rows.iter().all(|row| row.width() == width);
        let window = whole.is_some().then_some(MAX_HELD_CELLS.min(BOARDS_WHILE_STREAMING * width * width));
        self.end_with(whole.filter(|_| is_even).map(|(_, boards)| boards), found);
        self.held.window = window.filter(|_| is_even && likeliest.is_some());
        rest.into_iter().for_each(|row| self.add(row, found));
    }
}
