//! Locked candidates: a digit that one house confines to its overlap with another leaves the rest of the other.

use crate::strategies::propagate::state::State;
use crate::{Digit, Layout};

#[derive(Clone, Debug, Default)]
pub(super) struct Overlaps {
    houses: usize,
    /// For each pair of houses, the places of the first that lie in the second.
    shared: Vec<u64>,
}

impl Overlaps {
    pub fn new(layout: &Layout) -> Self {
        let houses = layout.houses().len();
        let mut shared = vec![0; houses * houses];
        for house in layout.houses() {
            for (place, &cell) in house.cells().iter().enumerate() {
                for other in layout.houses_of(cell).filter(|other| other.index() != house.index()) {
                    shared[house.index() * houses + other.index()] |= 1 << place;
                }
            }
        }
        Self { houses, shared }
    }

    #[inline]
    pub fn check(&self, state: &mut State, house: usize, digit: Digit) {
        let places = state.places(house, digit);
        if places & places.wrapping_sub(1) == 0 {
            return;
        }
        // A house that holds all of the places holds the first.
        let first = state.cell_at(house, places.trailing_zeros() as usize);
        for index in 0..state.houses_of(first).len() {
            let other = state.houses_of(first)[index].house();
            if places & !self.shared[house * self.houses + other] == 0 {
                state.confine(other, digit, self.shared[other * self.houses + house]);
            }
        }
    }
}
