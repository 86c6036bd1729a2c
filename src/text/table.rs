//! Plain tables for the terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::terminal_safe;

/// Columns under a heading, two spaces apart. Control codes in any cell are made visible.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    flush_right: Vec<usize>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut table = Self { rows: Vec::new(), flush_right: Vec::new() };
        table.row(headings);
        table
    }

    /// Aligns these columns, counted from zero, to the right, as numbers should be.
    pub fn align_right(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { flush_right: columns.into_iter().collect(), ..self }
    }

    /// It must have a cell for each heading.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl fmt::Display>) {
        self.rows.push(cells.into_iter().map(|cell| terminal_safe(&cell.to_string()).into_owned()).collect());
    }
}

/// There is no line end after the last row.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.rows.iter().map(|row| row[column].width()).fold(1, usize::max);
        let widths = Vec::from_iter((0..self.rows[0].len()).map(widest));
        let pad = |(column, cell): (usize, &String)| {
            let room = " ".repeat(widths[column] - cell.width());
            if self.flush_right.contains(&column) { room + cell } else { format!("{cell}{room}") }
        };
        let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(pad)).join("  ").trim_end().to_owned();
        f.write_str(&Vec::from_iter(self.rows.iter().map(line)).join("\n"))
    }
}
