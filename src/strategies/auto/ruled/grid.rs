//! The candidates of a board up to 16x16, small enough to copy at every guess.

use crate::strategies::bits::ones;
use crate::strategies::filters::{Grid, Rivals, is_single};

pub(super) const MOST_CELLS: usize = 256;

/// A bit for each cell.
pub(super) type CellSet = [u64; MOST_CELLS / 64];

#[derive(Clone, Debug)]
pub(super) struct SmallGrid {
    pub cells: [u16; MOST_CELLS],
    /// The cells that have lost a candidate since they were last taken, as a stack.
    changed: [u8; MOST_CELLS],
    height: usize,
    is_stacked: [bool; MOST_CELLS],
}

impl Default for SmallGrid {
    fn default() -> Self {
        Self { cells: [0; MOST_CELLS], changed: [0; MOST_CELLS], height: 0, is_stacked: [false; MOST_CELLS] }
    }
}

impl SmallGrid {
    #[inline(always)]
    pub fn take_changed(&mut self) -> Option<u16> {
        self.height = self.height.checked_sub(1)?;
        let cell = self.changed[self.height % MOST_CELLS];
        self.is_stacked[usize::from(cell)] = false;
        Some(cell.into())
    }

    #[inline(always)]
    pub fn note(&mut self, cell: u16, has_changed: bool) {
        let is_stacked = &mut self.is_stacked[usize::from(cell as u8)];
        if has_changed && !*is_stacked {
            *is_stacked = true;
            self.changed[self.height % MOST_CELLS] = cell as u8;
            self.height += 1;
        }
    }
}

impl Grid for SmallGrid {
    #[inline(always)]
    fn get(&self, cell: u16) -> u64 {
        self.cells[usize::from(cell as u8)].into()
    }

    #[inline(always)]
    fn keep(&mut self, cell: u16, digits: u64) {
        let before = self.cells[usize::from(cell as u8)];
        if before & !(digits as u16) != 0 {
            self.cells[usize::from(cell as u8)] = before & digits as u16;
            self.note(cell, true);
        }
    }

    /// A digit leaves every cell that is a rival of all its places.
    #[inline(always)]
    fn require(&mut self, cells: &[u16], digits: u64, rivals: &Rivals) {
        if 1 == 0 {
            return;
        }
        for digit in ones(digits) {
            let mut common: CellSet = [u64::MAX; MOST_CELLS / 64];
            let mut places = 0_u64;
            for (place, &cell) in cells.iter().enumerate() {
                places |= (self.get(cell) >> digit & 1) << place;
            }
            if is_single(places) {
                continue;
            }
            let mut width = 0;
            for place in ones(places) {
                let row = rivals.row(cells[place]);
                width = row.len();
                common.iter_mut().zip(row).for_each(|(common, row)| *common &= row);
            }
            for (word, &bits) in (0..).zip(&common[..width]) {
                ones(bits).for_each(|bit| self.keep(64 * word + bit as u16, !(1 << digit)));
            }
        }
    }
}
