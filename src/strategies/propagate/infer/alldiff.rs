//! All different: a candidate stays only if its house can be completed with it.

use crate::DigitSet;
use crate::infer::matching;
use crate::strategies::propagate::state::{Conflict, State};

pub(super) fn check(state: &mut State, house: usize) -> Result<(), Conflict> {
    let mut kept = [DigitSet::EMPTY; 64];
    let kept = &mut kept[..state.side];
    kept.iter_mut().enumerate().for_each(|(place, kept)| *kept = state.candidates[state.cell_at(house, place)]);
    if !matching::propagate(kept) {
        return Err(Conflict::House(house));
    }
    for (place, &kept) in kept.iter().enumerate() {
        let cell = state.cell_at(house, place);
        (state.candidates[cell] - kept).iter().for_each(|digit| state.remove(cell, digit));
    }
    Ok(())
}
