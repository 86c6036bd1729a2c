//! Which cells must differ.

use smallvec::SmallVec;

use super::Cells;
use crate::infer::bits::ones;

/// A bit for each pair of cells that cannot hold the same digit.
#[derive(Clone, Debug)]
pub(crate) struct Peers {
    /// The words in each cell's row of bits.
    width: usize,
    words: Vec<u64>,
}

impl Peers {
    pub fn new(cells: usize) -> Self {
        let width = cells.div_ceil(64);
        Self { width, words: vec![0; cells * width] }
    }

    fn row(&self, cell: u16) -> &[u64] {
        &self.words[usize::from(cell) * self.width..][..self.width]
    }

    fn of(&self, cell: u16) -> impl Iterator<Item = u16> {
        cells_of(self.row(cell).iter().copied())
    }

    #[inline]
    pub fn are(&self, a: u16, b: u16) -> bool {
        self.words[usize::from(a) * self.width + usize::from(b / 64)] >> (b % 64) & 1 == 1
    }

    /// The same for some cells alone, each named by its place among them.
    pub fn among(&self, cells: &[u16]) -> Self {
        let mut among = Self::new(cells.len());
        for (a, b) in
            (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| self.are(cells[a], cells[b]))
        {
            among.add(&[a as u16, b as u16]);
        }
        among
    }

    /// Whether every two of `cells` are peers.
    pub fn are_all(&self, cells: &[u16]) -> bool {
        cells.iter().enumerate().all(|(place, &a)| cells[..place].iter().all(|&b| self.are(a, b)))
    }

    /// Sorts the cells outside `group` that have two peers or more in it, by which those are. Each class goes to
    /// `visit`, with the cells of the group that are not its peers.
    pub fn common_peers(&self, group: &[u16], mut visit: impl FnMut(&[u16], &[u16])) {
        let mut seen = vec![0_u64; self.words.len() / self.width];
        for (place, &member) in group.iter().enumerate() {
            self.of(member).for_each(|peer| seen[usize::from(peer)] |= 1 << place);
        }
        group.iter().for_each(|&member| seen[usize::from(member)] = 0);
        let mut common_peers: Vec<(u64, u16)> = (0..).zip(seen).map(|(cell, seen)| (seen, cell)).collect();
        common_peers.retain(|(seen, _)| seen & seen.wrapping_sub(1) != 0);
        common_peers.sort_unstable();
        for class in common_peers.chunk_by(|a, b| a.0 == b.0) {
            let out_of_sight = (0..group.len()).filter(|place| class[0].0 >> place & 1 == 0).map(|place| group[place]);
            visit(&class.iter().map(|&(_, cell)| cell).collect::<Cells>(), &out_of_sight.collect::<Cells>());
        }
    }

    /// The peers of `cell` that `others` does not know of.
    pub fn beyond(&self, others: &Self, cell: u16) -> Cells {
        cells_of(self.row(cell).iter().zip(others.row(cell)).map(|(all, known)| all & !known)).collect()
    }

    /// Makes every two of `cells` peers.
    pub fn add(&mut self, cells: &[u16]) {
        let mut members = SmallVec::<[u64; 4]>::from_elem(0, self.width);
        cells.iter().for_each(|&cell| members[usize::from(cell / 64)] |= 1 << (cell % 64));
        for &cell in cells {
            let row = &mut self.words[usize::from(cell) * self.width..][..self.width];
            row.iter_mut().zip(&members).for_each(|(row, members)| *row |= members);
            row[usize::from(cell / 64)] &= !(1 << (cell % 64));
        }
    }

    /// Gives each cell the peers of all that equal it, as the pairs of `equal` say. False if two equals are peers.
    pub fn share(&mut self, equal: &[[u16; 2]]) -> bool {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (from, to) in equal.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
                if self.are(from, to) {
                    return false;
                }
                for peer in self.of(from).filter(|&peer| !self.are(to, peer)).collect::<Vec<_>>() {
                    self.add(&[to, peer]);
                    has_grown = true;
                }
            }
        }
        true
    }
}

fn cells_of(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u16> {
    (0..).zip(words).flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit as u16))
}
