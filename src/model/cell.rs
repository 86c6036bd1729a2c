//! A position on a board.

use std::fmt;

/// A position on a board, from [`Layout::cell`](crate::Layout::cell) or [`Layout::cells`](crate::Layout::cells).
///
/// It belongs to layouts of one side. It prints as people write it, counting from one: `r1c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    index: u16,
    row: u8,
    column: u8,
}

impl Cell {
    pub(super) const fn at(side: usize, row: usize, column: usize) -> Self {
        Self { index: (row * side + column) as u16, row: row as u8, column: column as u8 }
    }

    /// The cell's place in row order, from zero.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The cell's row, from zero.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The cell's column, from zero.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
