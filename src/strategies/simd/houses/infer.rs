//! Naked singles, hidden singles, and locked candidates where a house has two places for a digit.

use std::mem::take;

use fearless_simd::{prelude::*, u32x8};

use super::cells::{ALL_CELLS, Cells, ONLY, bits, load, number, overlaps};
use super::{Grid, Houses};
use crate::Digit;
use crate::infer::bits::ones;

/// A cell has no digit left, or a house has no place for one.
pub(super) struct Dead;

impl Houses {
    /// Each rule costs more than the one before, and waits until that one finds nothing.
    #[inline(always)]
    pub(super) fn to_fixed_point<S: Simd>(&self, simd: S, grid: &mut Grid) -> Result<(), Dead> {
        loop {
            let [some, several] = overlaps(simd, &grid.places);
            if some.simd_ne(load(simd, &ALL_CELLS)).any_true() {
                return Err(Dead);
            }
            let open = load(simd, &grid.open);
            let naked = number(open & !several);
            if naked != 0 {
                for bit in bits(naked) {
                    let digit = ones(grid.digits_at(bit)).next().ok_or(Dead)?;
                    self.close(simd, grid, bit, digit);
                }
            } else if number(open) == 0 {
                return Ok(());
            } else if grid.due_for_singles != 0 {
                for digit in ones(grid.due_for_singles) {
                    self.place_hidden_singles(simd, grid, digit)?;
                }
            } else if grid.due_for_locking != 0 {
                for digit in ones(take(&mut grid.due_for_locking)) {
                    self.lock(simd, grid, digit);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Takes the one digit that a cell has left out of its peers.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&self, simd: S, grid: &mut Grid, bit: usize, digit: usize) {
        grid.open = (load(simd, &grid.open) & !load(simd, &ONLY[bit])).to_array();
        grid.digits[bit] = Digit::from_index(digit);
        grid.places[digit] = (load(simd, &grid.places[digit]) & !load(simd, &self.peers[bit])).to_array();
        grid.served[digit] |= self.houses_of[bit];
        grid.due_for_singles |= 1 << digit;
    }

    #[inline(always)]
    fn place_hidden_singles<S: Simd>(&self, simd: S, grid: &mut Grid, digit: usize) -> Result<(), Dead> {
        grid.due_for_singles &= !(1 << digit);
        grid.due_for_locking |= 1 << digit;
        let mut houses = self.seem_to_have_at_most::<S, 1>(simd, &grid.places[digit]) & !grid.served[digit];
        while let Some(house) = ones(houses).next() {
            let own = grid.places[digit];
            let mut places = bits(number(load(simd, &own) & load(simd, &self.members[house])));
            if let (bit, None) = (places.next().ok_or(Dead)?, places.next()) {
                grid.due_for_singles |= grid.digits_at(bit);
                for places in &mut grid.places {
                    *places = (load(simd, places) & !load(simd, &ONLY[bit])).to_array();
                }
                grid.places[digit] = own;
                self.close(simd, grid, bit, digit);
            }
            houses &= !(1 << house | grid.served[digit]);
        }
        Ok(())
    }

    /// Where a house has two places for the digit, it leaves every cell that is a peer of both.
    #[inline(always)]
    fn lock<S: Simd>(&self, simd: S, grid: &mut Grid, digit: usize) {
        let old = load(simd, &grid.places[digit]);
        let (mut kept, done) = (old, grid.served[digit] | grid.locked[digit]);
        for house in ones(self.seem_to_have_at_most::<S, 2>(simd, &grid.places[digit]) & !done) {
            let mut places = bits(number(old & load(simd, &self.members[house])));
            if let (Some(first), Some(second), None) = (places.next(), places.next(), places.next()) {
                kept &= !(load(simd, &self.peers[first]) & load(simd, &self.peers[second]));
                grid.locked[digit] |= 1 << house;
            }
        }
        grid.places[digit] = kept.to_array();
        grid.due_for_singles |= u64::from(kept.simd_ne(old).any_true()) << digit;
    }

    /// A bit for each house with at most `N` of these places, where those that fall together count as one.
    #[inline(always)]
    fn seem_to_have_at_most<S: Simd, const N: usize>(&self, simd: S, places: &Cells) -> u64 {
        let mut houses = 0;
        for (group, [top, middle, bottom]) in self.by_eights.iter().enumerate() {
            let mut within = u32x8::load_array_ref(simd, top) & places[0]
                | u32x8::load_array_ref(simd, middle) & places[1]
                | u32x8::load_array_ref(simd, bottom) & places[2];
            for _ in 0..N {
                within &= within - 1;
            }
            houses |= within.simd_eq(0).to_bitmask() << (8 * group);
            // The usual layouts have no more than 32 houses, and one fixed way out lets the loop unroll.
            if group == 3 && self.all >> 32 == 0 {
                break;
            }
        }
        houses & self.all
    }
}
