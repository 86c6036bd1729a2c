//! Rows gathered into boards.
//!
//! Rows are held until something ends their block. A board cut out any sooner could be the wrong nine rows.

use super::assemble::{Assembler, Draft};
use super::cells::{Cells, Word};
use super::framing::{Boards, frame, usual_width};
use super::row::Row;
use crate::format::ReadError;

/// A block with more cells than this is cut into boards without waiting for its end.
const MAX_HELD_CELLS: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Grids {
    rows: Vec<Row>,
    held_cells: usize,
    /// The width of the first row that is surely cells, and how many such rows there are.
    solid: Option<(usize, usize)>,
    /// Where the rows since the last empty line start.
    band: usize,
    /// The empty lines since the last row, and those after the block's first band.
    gap: usize,
    first_gap: Option<usize>,
    /// After a faulty block, an empty line between bands cannot be told from one between boards.
    adrift: bool,
    /// The label for the next board.
    pub title: Option<String>,
    /// Whether the last puzzle stood on one line, and its number of cells.
    pub last_line: Option<usize>,
    /// Whether a grid that keeps the givens of the one before is a player's progress.
    pub saved_game: bool,
    /// Whether to take a square of rows as a board at once, because someone is waiting for the answer.
    pub eager: bool,
    last_givens: Vec<Option<u8>>,
    /// A board whose region labels are still to come.
    jigsaw: Option<Draft>,
}

impl Grids {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.jigsaw.is_none() && self.title.is_none()
    }

    /// The width of the rows in hand, if they do not yet make whole boards.
    pub(super) fn unfinished_width(&self) -> Option<usize> {
        self.solid.filter(|(width, count)| count % width != 0).map(|(width, _)| width)
    }

    pub(super) fn has_rows(&self) -> bool {
        self.solid.is_some()
    }

    pub(super) fn row(&mut self, row: Row, assembler: &mut Assembler) {
        if self.solid.is_none() && is_whole_board(&row, self.last_line, assembler) {
            self.end(assembler);
            return self.one_line(row, assembler);
        }
        if let [first] = &self.rows[..]
            && first.width() != row.width()
            && self.last_line.is_none()
            && let Some(title) = first.as_title()
        {
            self.take_rows();
            self.title.get_or_insert(title);
        }
        if self.gap > 0 && !self.rows.is_empty() {
            self.first_gap.get_or_insert(self.gap);
        }
        self.gap = 0;
        if row.filler().is_none() {
            self.solid.get_or_insert((row.width(), 0)).1 += 1;
        }
        self.held_cells += row.width().max(1);
        self.rows.push(row);
        if (self.eager || assembler.wants_regions()) && self.solid.is_some_and(|(width, count)| width == count) {
            self.end(assembler);
        } else if self.held_cells > MAX_HELD_CELLS {
            self.make_room(assembler);
        }
    }

    /// An empty line, which may lie between boards or between the bands of one.
    pub(super) fn gap(&mut self, assembler: &mut Assembler) {
        self.gap += 1;
        let Some((width, count)) = self.solid else { return drop(self.take_rows()) };
        if self.gap > 1 {
            if self.first_gap.is_some_and(|usual| self.gap > usual) {
                self.end(assembler);
            }
            return;
        }
        let side = assembler.side();
        if count >= width || self.is_short_lines() || self.is_last_band_whole(side) || frame(&self.rows, side).is_ok() {
            self.end(assembler);
        }
        self.band = self.rows.len();
    }

    /// Whether the rows since the last empty line make boards without the rows before it.
    fn is_last_band_whole(&self, side: Option<usize>) -> bool {
        self.band > 0 && frame(&self.rows[self.band..], side).is_ok_and(|boards| !boards.is_empty())
    }

    /// Whether the rows in hand are more likely faulty lines among whole ones than the start of a grid.
    fn is_short_lines(&self) -> bool {
        self.last_line.is_some() && self.rows.iter().all(|row| !row.separated && !row.barred && row.width() != 9)
    }

    /// Something other than a row has come, so the rows in hand are all there are.
    pub(super) fn end(&mut self, assembler: &mut Assembler) {
        if self.rows.is_empty() {
            return;
        }
        if self.is_last_band_whole(assembler.side()) {
            let last = self.rows.split_off(std::mem::take(&mut self.band));
            self.end(assembler);
            self.rows = last;
        }
        let (crosses_gap, is_short_lines) = (self.first_gap.is_some(), self.is_short_lines());
        let mut rows = self.take_rows();
        if rows.iter().all(|row| row.filler().is_some()) {
            return;
        }
        let small = rows.iter().filter(|row| !row.barred && row.as_small_board().is_some()).count();
        let framed = frame(&rows, assembler.side());
        let is_lines = match &framed {
            Ok(_) => assembler.side().is_none() && !assembler.wants_regions() && small == rows.len(),
            Err(_) => {
                rows.len() == 1
                    || small * 2 > rows.len()
                    || is_short_lines
                    || self.last_line.is_some() && rows.len() < 4
            }
        };
        match framed {
            Err(_) if !assembler.started && rows.len() == 1 && rows[0].as_title().is_some() => {}
            _ if is_lines => {
                rows.retain(|row| row.filler().is_none());
                rows.into_iter().for_each(|row| self.one_line(row, assembler));
            }
            Ok(_) if self.adrift && crosses_gap => assembler.fail(
                ReadError::ambiguous("after the faulty grid above, there is no telling where this one starts")
                    .on_line(rows[0].line),
            ),
            Ok(boards) => self.emit(boards, assembler),
            Err(error) => {
                (self.adrift, self.last_line) = (true, None);
                assembler.fail(error.labelled(self.title.take()));
            }
        }
    }

    /// A title starts a board for certain.
    pub(super) fn set_title(&mut self, title: &str) {
        (self.title, self.adrift) = (Some(title.to_owned()), false);
    }

    fn take_rows(&mut self) -> Vec<Row> {
        (self.held_cells, self.solid, self.band, self.first_gap) = (0, None, 0, None);
        std::mem::take(&mut self.rows)
    }

    /// Passes on the whole boards at the start of a long block.
    fn make_room(&mut self, assembler: &mut Assembler) {
        let (count, width) = (self.rows.len(), usual_width(&self.rows).min(crate::Layout::MAX_SIDE));
        let mut lengths = (count.saturating_sub(2 * width).max(count / 2)..count).rev();
        let whole = lengths.find(|&length| frame(&self.rows[..length], assembler.side()).is_ok());
        let rest = self.rows.split_off(whole.unwrap_or(count));
        self.band = 0;
        self.end(assembler);
        rest.into_iter().for_each(|row| self.row(row, assembler));
    }

    pub(super) fn one_line(&mut self, mut row: Row, assembler: &mut Assembler) {
        let has_labels = assembler.wants_regions() && row.words.last().is_some_and(|last| last.text.len() >= 16);
        let second = row.words.pop_if(|_| has_labels).map(|labels| labels.text);
        // A delimiter may end the line as well as part its cells.
        if row.words.last().is_some_and(|last| last.text.is_empty())
            && row.words.iter().filter(|word| word.text.is_empty()).count() == 1
            && !row.has_board_length()
        {
            row.words.pop();
        }
        let draft =
            Draft { second, ..Draft::new(Cells::Words { words: row.words, separated: row.separated }, row.line) };
        self.push_line(draft, assembler);
    }

    /// Passes on a puzzle that stands on one line.
    pub(super) fn push_line(&mut self, mut draft: Draft, assembler: &mut Assembler) {
        // A title above the first of many lines is the file's, and not that puzzle's.
        let title = self.title.take().filter(|title| is_numbered(title));
        draft.label = draft.label.or(title);
        self.last_line = Some(draft.cells.len());
        self.last_givens.clear();
        assembler.push(draft);
    }

    fn emit(&mut self, boards: Boards, assembler: &mut Assembler) {
        (self.adrift, self.last_line) = (false, None);
        for (line, cells) in boards {
            let label = self.title.take();
            let mut draft = match cells {
                Ok(cells) => Draft { label, ..Draft::new(cells, line) },
                Err(error) => {
                    assembler.fail(error.labelled(label));
                    continue;
                }
            };
            let givens = givens(&draft.cells);
            let is_progress = self.last_givens.iter().flatten().count() * 5 >= givens.len()
                && givens.len() == self.last_givens.len()
                && self.last_givens.iter().zip(&givens).all(|(before, now)| before.is_none() || before == now);
            if is_progress && self.saved_game {
                continue;
            }
            if is_progress && givens != self.last_givens && draft.label.is_none() {
                let doubt = "this grid keeps every given of the one before, and was read as a puzzle of its own; \
                             in a .ss or .sdk file it would be passed over as a player's progress";
                draft.warning = Some(doubt.to_owned());
            }
            self.last_givens = givens;
            if assembler.wants_regions() {
                self.finish_jigsaw(assembler);
                self.jigsaw = Some(draft);
            } else {
                assembler.push(draft);
            }
        }
    }

    /// Takes a line as region labels, if a board is waiting for them.
    pub(super) fn take_labels(&mut self, text: &str, assembler: &mut Assembler) -> bool {
        let Some(draft) = &mut self.jigsaw else { return false };
        let labels = draft.second.get_or_insert_default();
        labels.extend(text.chars().filter(|&c| !c.is_whitespace() && !",;|\"-".contains(c)));
        if labels.chars().count() >= draft.cells.len() {
            self.finish_jigsaw(assembler);
        }
        true
    }

    pub(super) fn finish_jigsaw(&mut self, assembler: &mut Assembler) {
        self.jigsaw.take().into_iter().for_each(|draft| assembler.push(draft));
    }
}

/// Whether a title is one of a series, such as `Grid 01` or `Monday:`.
pub(super) fn is_numbered(title: &str) -> bool {
    let name = title.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = name.trim_end_matches([' ', '#', '.', '-', '_']).to_ascii_lowercase();
    name.len() < title.len()
        && ["puzzle", "grid", "sudoku", "board", "game", "no", "example", "level", "day"].contains(&stem.as_str())
}

/// Whether a row that starts a block is a board by itself, with no need to see the next.
fn is_whole_board(row: &Row, last_line: Option<usize>, assembler: &Assembler) -> bool {
    if let Some(side) = assembler.side() {
        return row.width() == side * side && row.filler().is_none();
    }
    if assembler.wants_regions() {
        // A jigsaw on one line has its labels beside it.
        return false;
    }
    // No row of a larger board could hold a digit twice.
    let has_repeat =
        |values: Vec<u8>| (0..values.len()).any(|index| values[index] > 0 && values[..index].contains(&values[index]));
    let is_like_last =
        last_line == Some(row.width()) && row.has_board_length() && !row.barred && row.filler() != Some("");
    is_like_last
        && row
            .words
            .iter()
            .filter(|word| word.number().is_none_or(|value| usize::from(value).pow(2) > row.width()))
            .count()
            < 2
        || row.as_small_board().is_some_and(has_repeat)
}

/// Each cell's symbol, where it has exactly one.
fn givens(cells: &Cells) -> Vec<Option<u8>> {
    let Cells::Words { words, .. } = cells else { return Vec::new() };
    let given = |word: &Word| match word.number() {
        Some(number) => (number > 0).then_some(number),
        None => word.text.bytes().next().filter(|_| word.text.len() == 1),
    };
    words.iter().map(given).collect()
}
