//! Pair constraints, as what each cell's candidates allow in the other.

use super::Grid;
use crate::model::PairTable;
use crate::strategies::bits::ones;

#[derive(Clone, Debug, Default)]
pub(in crate::strategies) struct Links {
    /// For each cell, the other cell of each of its pairs, and where that pair's table starts in `partners`.
    by_cell: Vec<Vec<(u16, u32)>>,
    /// Tables of the digits that each digit allows.
    partners: Vec<u64>,
    /// The table that was added last. A rule's pairs share theirs.
    latest: Option<PairTable>,
}

impl Links {
    pub fn new(cells: usize) -> Self {
        Self { by_cell: vec![Vec::new(); cells], ..Self::default() }
    }

    pub fn add(&mut self, [a, b]: [u16; 2], table: &PairTable) {
        let side = table.len();
        if self.latest.as_ref() != Some(table) {
            self.partners.extend(table.iter().map(|partners| partners.bits()));
            let leading_to = |second| (0..side).map(|first| (table[first].bits() >> second & 1) << first).sum::<u64>();
            self.partners.extend((0..side).map(leading_to));
            self.latest = Some(table.clone());
        }
        self.by_cell[usize::from(a)].push((b, (self.partners.len() - 2 * side) as u32));
        self.by_cell[usize::from(b)].push((a, (self.partners.len() - side) as u32));
    }

    /// How many pairs a cell is in.
    pub fn count(&self, cell: u16) -> usize {
        self.by_cell[usize::from(cell)].len()
    }

    /// Narrows the cells that are paired with `cell`.
    #[inline(always)]
    pub fn follow(&self, cell: u16, grid: &mut impl Grid) {
        let digits = grid.get(cell);
        for &(other, start) in &self.by_cell[usize::from(cell)] {
            let table = &self.partners[start as usize..];
            grid.keep(other, ones(digits).fold(0, |allowed, digit| allowed | table[digit]));
        }
    }
}
