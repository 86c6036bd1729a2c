//! A symmetry in the making.

use fearless_simd::{prelude::*, u8x16};

use super::lines::Lines;
use super::shape::{FIRST_COLUMN, Lanes, Shape};
use crate::{Digit, Layout, Symmetry};

/// A name stands in the upper half of its byte, so that a column can ride along in the lower while they are sorted.
pub(super) const NAME_SHIFT: u32 = 4;
/// The name of a digit that no placed row holds. It is above every real name, as the name that it will get is.
pub(super) const UNNAMED: u8 = 15 << NAME_SHIFT;
/// Enough for the number of any line.
const LINE_BITS: usize = 5;

/// The rows placed so far, an order of the columns, and the names of the digits met.
///
/// "Row" and "column" are meant after any transposition.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// The new name of each value. A blank stays 0.
    pub names: Lanes,
    /// The shuffle that turns a line into a row of the form.
    pub columns: Lanes,
    /// The lines placed, the latest in the lowest bits.
    placed: u64,
    /// A bit for each line that is not placed yet.
    unplaced: u32,
    /// A bit for each line that may come next.
    pub next: u32,
}

impl Arrangement {
    /// No row placed, and the columns as they stand. The rows will be `lines`, beginning with one of `first`.
    #[inline(always)]
    pub(super) fn new(shape: &Shape, lines: u32, first: u32) -> Self {
        let mut names = [UNNAMED; 16];
        names[0] = 0;
        Self { names, columns: shape.spread, placed: 0, unplaced: lines, next: lines & first }
    }

    /// The same with `line` as its next row. A band is finished before another is begun.
    #[inline(always)]
    pub(super) fn followed_by(&self, line: usize, shape: &Shape) -> Self {
        let unplaced = self.unplaced & !(1 << line);
        let rest_of_band = unplaced & shape.groups[line];
        let next = if rest_of_band == 0 { unplaced } else { rest_of_band };
        Self { placed: self.placed << LINE_BITS | line as u64, unplaced, next, ..*self }
    }

    /// The line that was placed `back` rows before the latest.
    #[inline(always)]
    pub(super) fn placed(&self, back: usize) -> usize {
        (self.placed >> (LINE_BITS * back)) as usize % (1 << LINE_BITS)
    }

    /// The values of a line, in this order of columns.
    #[inline(always)]
    pub(super) fn values<S: Simd>(&self, lines: &Lines<S>, line: usize) -> u8x16<S> {
        let values = lines.values(line);
        values.swizzle_dyn_within_blocks(u8x16::load_array(values.simd, self.columns))
    }

    /// The new names of those values.
    #[inline(always)]
    pub(super) fn row<S: Simd>(&self, lines: &Lines<S>, line: usize) -> u8x16<S> {
        let values = self.values(lines, line);
        u8x16::load_array(values.simd, self.names).swizzle_dyn_within_blocks(values)
    }

    /// The symmetry, once every row is placed. Digits that the board lacks take the last names, in order.
    pub(super) fn symmetry(&self, shape: &Shape, layout: &Layout) -> Symmetry {
        let side = shape.side;
        let source = |row: usize, column: usize| {
            let (line, along) =
                (self.placed(side - 1 - row), usize::from(self.columns[usize::from(shape.gather[column])]));
            layout.cells()[line.checked_sub(FIRST_COLUMN).map_or(line * side + along, |column| along * side + column)]
        };
        let sources: Vec<_> = layout.cells().iter().map(|cell| source(cell.row(), cell.column())).collect();
        let names = &self.names[1..=side];
        let mut last = names.iter().filter(|&&name| name != UNNAMED).count();
        let digit = |&name: &u8| {
            last += usize::from(name == UNNAMED);
            Digit::from_index(if name == UNNAMED { last } else { usize::from(name >> NAME_SHIFT) } - 1)
        };
        Symmetry::from_parts(layout, &sources, names.iter().map(digit).collect())
    }
}
