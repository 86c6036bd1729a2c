//! Plain tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use crate::format::terminal_safe;

/// Columns under a heading, two spaces apart. Control codes in any cell are made visible.
pub(super) struct Table(comfy_table::Table);

impl Table {
    pub(super) fn new(headings: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(safe_cells(headings));
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        Self(table)
    }

    /// Aligns these columns, counted from zero, to the right, as numbers should be.
    pub(super) fn align_right(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        for index in columns {
            if let Some(column) = self.0.column_mut(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        self
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl fmt::Display>) {
        self.0.add_row(safe_cells(cells));
    }
}

fn safe_cells(cells: impl IntoIterator<Item = impl fmt::Display>) -> Vec<String> {
    cells.into_iter().map(|cell| terminal_safe(&cell.to_string()).into_owned()).collect()
}

/// There is no line end after the last row.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}
