//! Hidden singles: a digit with one place in a house goes there.

use crate::Digit;
use crate::strategies::propagate::state::{Conflict, State};

#[inline]
pub(super) fn check(state: &mut State, house: usize, digit: Digit) -> Result<(), Conflict> {
    let places = state.places(house, digit);
    if places & places.wrapping_sub(1) != 0 {
        return Ok(());
    }
    if places == 0 {
        return Err(Conflict::House(house));
    }
    let cell = state.cell_at(house, places.trailing_zeros() as usize);
    if state.open.contains(cell) {
        state.place(cell, digit);
    }
    Ok(())
}
