//! Sixteen grids side by side: a vector for each cell, with a lane for each grid.

use fearless_simd::{prelude::*, u16x16};

use crate::infer::propagators::{Domains, Propagator};

pub(super) const LANES: usize = 16;
pub(super) const MOST_CELLS: usize = 256;
const NO_PROPAGATOR: u16 = u16::MAX;

pub(super) struct Grids<S: Simd> {
    /// Any index is taken modulo its length, which needs no bounds check.
    cells: [u16x16<S>; MOST_CELLS],
    count: usize,
}

/// What a sweep has made of one grid.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    /// So many candidates are left.
    Alive(u16),
    /// A cell is empty. With it comes the first propagator that was seen to have one.
    Dead(Option<usize>),
}

impl<S: Simd> Domains for Grids<S> {
    type Lanes = u16x16<S>;

    #[inline(always)]
    fn get(&self, cell: u16) -> u16x16<S> {
        self.cells[usize::from(cell) % MOST_CELLS]
    }

    #[inline(always)]
    fn keep(&mut self, cell: u16, digits: u16x16<S>) {
        self.cells[usize::from(cell) % MOST_CELLS] &= digits;
    }
}

impl<S: Simd> Grids<S> {
    #[inline(always)]
    pub fn new(simd: S, count: usize) -> Self {
        Self { cells: [u16x16::splat(simd, 0); MOST_CELLS], count }
    }

    #[inline(always)]
    pub fn read(&self, lane: usize, grid: &mut [u16]) {
        grid.iter_mut().zip(&self.cells).for_each(|(digits, cell)| *digits = cell[lane]);
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, first_cell: usize, grid: &[u16]) {
        self.cells[first_cell..].iter_mut().zip(grid).for_each(|(cell, &digits)| cell[lane] = digits);
    }

    /// Runs each propagator once. Going back and forth by turns carries a change both ways.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        propagators: &[Propagator],
        backwards: bool,
        scratch: &mut Vec<u16x16<S>>,
    ) -> [Finding; LANES] {
        let mut culprits = self.splat(NO_PROPAGATOR.into());
        for step in 0..propagators.len() {
            let index = if backwards { propagators.len() - 1 - step } else { step };
            propagators[index].apply(self, scratch);
            let has_just_failed = self.get(propagators[index].cells()[0]).simd_eq(0) & culprits.simd_eq(NO_PROPAGATOR);
            culprits = has_just_failed.select(self.splat(index.min(NO_PROPAGATOR.into()) as u64), culprits);
        }
        let (mut candidates, mut least) = (self.splat(0), !self.splat(0));
        for &digits in &self.cells[..self.count] {
            (candidates, least) = (candidates + digits.count_ones(), least.min(digits));
        }
        let (candidates, least, culprits) = (candidates.to_array(), least.to_array(), culprits.to_array());
        std::array::from_fn(|lane| match least[lane] {
            0 => Finding::Dead((culprits[lane] != NO_PROPAGATOR).then_some(culprits[lane].into())),
            _ => Finding::Alive(candidates[lane]),
        })
    }
}
