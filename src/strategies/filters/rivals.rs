//! Which cells must differ.

use crate::strategies::bits::ones;

/// A bit for each pair of cells that cannot hold the same digit.
#[derive(Clone, Debug, Default)]
pub(in crate::strategies) struct Rivals {
    /// The words in each cell's row of bits.
    width: usize,
    words: Vec<u64>,
}

impl Rivals {
    pub fn new(cells: usize) -> Self {
        let width = cells.div_ceil(64);
        Self { width, words: vec![0; cells * width] }
    }

    #[inline(always)]
    pub fn row(&self, cell: u16) -> &[u64] {
        &self.words[usize::from(cell) * self.width..][..self.width]
    }

    pub fn of(&self, cell: u16) -> impl Iterator<Item = u16> {
        (0..).zip(self.row(cell)).flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit as u16))
    }

    #[inline]
    pub fn are(&self, a: u16, b: u16) -> bool {
        self.words[usize::from(a) * self.width + usize::from(b / 64)] >> (b % 64) & 1 == 1
    }

    /// Whether every two of `cells` are rivals.
    pub fn are_all(&self, cells: &[u16]) -> bool {
        cells.iter().enumerate().all(|(place, &a)| cells[..place].iter().all(|&b| self.are(a, b)))
    }

    /// Makes every two of `cells` rivals.
    pub fn add(&mut self, cells: impl Iterator<Item = u16> + Clone) {
        for a in cells.clone() {
            let row = &mut self.words[usize::from(a) * self.width..][..self.width];
            cells.clone().filter(|&b| b != a).for_each(|b| row[usize::from(b / 64)] |= 1 << (b % 64));
        }
    }

    /// Gives each cell the rivals of all that equal it, as the pairs of `equal` say. False if two equals are rivals.
    pub fn share(&mut self, equal: &[[u16; 2]]) -> bool {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (from, to) in equal.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
                if self.are(from, to) {
                    return false;
                }
                for rival in self.of(from).filter(|&rival| !self.are(to, rival)).collect::<Vec<_>>() {
                    self.add([to, rival].into_iter());
                    has_grown = true;
                }
            }
        }
        true
    }
}
