//! Naked singles: a cell with one candidate takes it.

use crate::strategies::propagate::state::{Conflict, State};

#[inline]
pub(super) fn check(state: &mut State, cell: usize) -> Result<(), Conflict> {
    let candidates = state.candidates[cell];
    match candidates.single() {
        Some(digit) if state.open.contains(cell) => state.place(cell, digit),
        None if candidates.is_empty() => return Err(Conflict::Cell(cell)),
        _ => {}
    }
    Ok(())
}
