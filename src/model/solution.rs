//! A full grid that obeys the rules.

use std::ops::Index;

use smallvec::SmallVec;

use super::{Board, BoardError, Cell, Digit, INLINE_CELLS, Layout, validate};

/// A full grid in which every house holds every digit once, and every rule is obeyed. Index it with a [`Cell`].
#[derive(PartialEq, Eq, Hash)]
pub struct Solution {
    layout: Layout,
    digits: SmallVec<[Digit; INLINE_CELLS]>,
}

/// Why a grid is not a solution, or not a solution of one board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolutionError {
    /// The grid breaks the rules of the layout.
    #[error(transparent)]
    Invalid(#[from] BoardError),
    /// A cell is blank.
    #[error("{0} is blank")]
    Blank(Cell),
    /// A cell differs from its given, or lies outside its pencilmarks.
    #[error("{cell} holds {digit}, which the puzzle does not allow there")]
    #[non_exhaustive]
    NotAllowed {
        /// The cell.
        cell: Cell,
        /// What the grid has in it.
        digit: Digit,
    },
    /// The board has another layout.
    #[error("the puzzle has another layout")]
    OtherLayout,
}

impl Solution {
    /// A solution from each cell's value in row order.
    ///
    /// # Errors
    /// If the values do not fit the layout, a cell is 0, a house holds a digit twice, or a rule is broken.
    pub fn from_values(layout: &Layout, values: &[u8]) -> Result<Self, SolutionError> {
        let board = Board::from_values(layout, values)?;
        let digits = layout.cells().iter().map(|&cell| board.given(cell).ok_or(SolutionError::Blank(cell)));
        Ok(Self { layout: layout.clone(), digits: digits.collect::<Result<_, _>>()? })
    }

    /// Room for a strategy to write in. It is no solution until then, and must not reach a user before.
    pub(crate) fn unwritten(layout: &Layout) -> Self {
        Self { layout: layout.clone(), digits: SmallVec::from_elem(Digit::MIN, layout.cells().len()) }
    }

    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [Digit] {
        &mut self.digits
    }

    /// The solution's layout.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every cell's digit, in row order.
    #[inline]
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// Checks from scratch that this obeys every house and rule of `board`, and keeps its givens and pencilmarks.
    ///
    /// # Errors
    /// The first fault found.
    pub fn check(&self, board: &Board) -> Result<(), SolutionError> {
        if self.layout != *board.layout() {
            return Err(SolutionError::OtherLayout);
        }
        if let Some(&cell) = self.layout.cells().iter().find(|&&cell| !board.candidates(cell).contains(self[cell])) {
            return Err(SolutionError::NotAllowed { cell, digit: self[cell] });
        }
        Ok(validate::check(&self.layout, |cell| Some(self[cell]))?)
    }
}

impl Clone for Solution {
    #[inline]
    fn clone(&self) -> Self {
        // `SmallVec::clone` goes digit by digit, and this is on the path of every solve.
        let digits = match <[Digit; INLINE_CELLS]>::try_from(self.digits()) {
            Ok(inline) => SmallVec::from_buf(inline),
            Err(_) => SmallVec::from_slice(&self.digits),
        };
        Self { layout: self.layout.clone(), digits }
    }
}

impl Index<Cell> for Solution {
    type Output = Digit;

    #[inline]
    fn index(&self, cell: Cell) -> &Digit {
        &self.digits[cell.index()]
    }
}

impl From<&Solution> for Board {
    /// The board on which every cell is given.
    fn from(solution: &Solution) -> Self {
        Self::full(&solution.layout, solution.digits())
    }
}
