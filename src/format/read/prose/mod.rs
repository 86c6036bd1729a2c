//! The grids in a free text, such as a language model or a program writes.
//!
//! Once the markup is gone, a line is runs of cells among other words. A grid is one run, or a paragraph of them, or
//! as many rows as it should have. One with a cell or a row too many is none: no part of it is ever picked out.

mod markup;
mod runs;

use super::text::{is_drawing, offset_in};
use crate::model::Alphabet;
use runs::{Fitted, Symbols};

/// A grid, with 0 for a blank.
pub(crate) struct Grid {
    pub values: Vec<u8>,
    /// Whether each row has a label, as it has when the "rows" are a list of columns.
    pub is_list: bool,
    /// Where it ends in the text.
    end: usize,
}

/// Every grid with this side, in the order in which they end.
pub(crate) fn grids(text: &str, side: usize, alphabet: &Alphabet) -> Vec<Grid> {
    let text = markup::without(text);
    let mut grids =
        Vec::from_iter(Symbols::all(side, alphabet).flat_map(|symbols| Scan::new(side).run(&text, &symbols)));
    grids.sort_by_key(|grid| grid.end);
    grids
}

/// What stands between two rows. The weaker it is, the likelier that they are of one grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// At most a ruled line.
    None,
    EmptyLine,
    /// A line such as `Row 2:`.
    Label,
    Prose,
}

struct Row {
    cells: Fitted,
    has_label: bool,
    gap: Gap,
    end: usize,
}

struct Scan {
    side: usize,
    grids: Vec<Grid>,
    rows: Vec<Row>,
    /// Since the last row.
    gap: Gap,
    /// The cells since the last word or empty line, and where they end.
    paragraph: (Vec<u8>, usize),
}

impl Scan {
    fn new(side: usize) -> Self {
        Self { side, grids: Vec::new(), rows: Vec::new(), gap: Gap::Prose, paragraph: Default::default() }
    }

    fn run(mut self, text: &str, symbols: &Symbols) -> Vec<Grid> {
        for line in text.lines() {
            if line.trim().is_empty() {
                self.end_paragraph();
                self.gap = self.gap.max(Gap::EmptyLine);
            } else if line.contains(|c: char| c.is_alphanumeric() || c == '.' || c == '_') && !is_drawing(line) {
                self.line(line, symbols, |word| offset_in(text, word) + word.len());
            }
        }
        self.end_paragraph();
        for widest in [Gap::Label, Gap::EmptyLine, Gap::None] {
            let chains = self.rows.chunk_by(|_, next| next.gap <= widest);
            self.grids.extend(chains.flat_map(|chain| grids_of_rows(chain, self.side)));
        }
        self.grids
    }

    fn line(&mut self, line: &str, symbols: &Symbols, end_of: impl Fn(&str) -> usize) {
        let (side, words) = (self.side, runs::words(line, symbols));
        let (has_prose, mut rows) = (words.iter().any(|word| !word.is_cells), Vec::new());
        for run in words.chunk_by(|word, next| word.is_cells && next.is_cells && !word.ends_run && !next.is_grid) {
            let (last, cells) = (&run[run.len() - 1], symbols.cells(run));
            let end = end_of(last.text);
            if !last.is_cells {
                self.end_paragraph();
                continue;
            } else if let Some(grid) = symbols.fit(run, side * side).filter(|grid| !grid.has_bare_number) {
                self.grids.push(Grid { values: grid.values, is_list: false, end });
            } else if let Some(row) = symbols.fit(run, side) {
                rows.push((row, end));
            } else if cells.len().is_multiple_of(side) && cells.len() < side * side && !has_prose {
                rows.extend(cells.chunks(side).map(|row| (Fitted::exactly(row.to_vec()), end)));
            }
            self.paragraph.0.extend(cells);
            self.paragraph.1 = end;
        }
        if rows.is_empty() {
            self.gap = self.gap.max(if words.len() <= 2 { Gap::Label } else { Gap::Prose });
        } else if (has_prose || line.contains('>')) && rows.len() < side {
            // Such as a row before and after it was filled in.
            rows.drain(..rows.len() - 1);
        }
        for (cells, end) in rows {
            let has_label = has_prose || cells.number.is_some() || self.gap == Gap::Label;
            // A remark may follow a grid with no line between them.
            let is_remark = has_prose && self.rows.last().is_some_and(|last| !last.has_label);
            let gap =
                std::mem::replace(&mut self.gap, Gap::None).max(if is_remark { Gap::EmptyLine } else { Gap::None });
            let is_list_of_digits = has_prose && cells.counts_up() && gap < Gap::Prose && self.has_whole_grid();
            self.rows.push(Row { cells, has_label, gap: if is_list_of_digits { Gap::Prose } else { gap }, end });
        }
    }

    /// Whether the last rows are just one grid's worth.
    fn has_whole_grid(&self) -> bool {
        let last = self.rows.iter().rev().take(self.side);
        last.len() == self.side && last.map(|row| row.gap).position(|gap| gap == Gap::Prose) == Some(self.side - 1)
    }

    fn end_paragraph(&mut self) {
        let (values, end) = std::mem::take(&mut self.paragraph);
        if values.len() == self.side * self.side && self.grids.last().is_none_or(|last| last.end != end) {
            self.grids.push(Grid { values, is_list: false, end });
        }
    }
}

/// The grids that some rows are: one under a heading, or several in a row.
fn grids_of_rows(rows: &[Row], side: usize) -> Vec<Grid> {
    let rows = if rows.len() == side + 1 && rows[0].cells.counts_up() { &rows[1..] } else { rows };
    let follows = |pair: &[Row]| pair[0].cells.number.map(|number| number + 1) == pair[1].cells.number;
    // A number before a row is its label only if they all count up. Otherwise it is a cell too many.
    let is_grid = |rows: &&[Row]| rows.iter().all(|row| !row.cells.has_bare_number) || rows.windows(2).all(follows);
    let grid = |rows: &[Row]| Grid {
        values: rows.iter().flat_map(|row| &row.cells.values).copied().collect(),
        is_list: rows.iter().all(|row| row.has_label),
        end: rows[side - 1].end,
    };
    let fits = rows.len().is_multiple_of(side);
    rows.chunks(side).filter(|_| fits).filter(is_grid).map(grid).collect()
}
