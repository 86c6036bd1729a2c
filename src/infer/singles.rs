//! Naked and hidden singles, over the houses of any layout.

use crate::{Board, DigitSet};

/// Each cell's candidates once no single is left, or `None` if they show that there is no solution.
pub(crate) fn propagate(board: &Board) -> Option<Vec<DigitSet>> {
    let layout = board.layout();
    let mut candidates: Vec<DigitSet> = layout.cells().iter().map(|&cell| board.candidates(cell)).collect();
    loop {
        let mut has_changed = false;
        for house in layout.houses() {
            let [mut placed, mut once, mut twice] = [DigitSet::EMPTY; 3];
            for cell in house.cells() {
                let digits = candidates[cell.index()];
                if digits.is_empty() || digits.single().is_some_and(|digit| placed.contains(digit)) {
                    return None;
                }
                placed |= if digits.single().is_some() { digits } else { DigitSet::EMPTY };
                (once, twice) = (once | digits, twice | once & digits);
            }
            if once != layout.digits() {
                return None;
            }
            for cell in house.cells() {
                let digits = &mut candidates[cell.index()];
                if digits.single().is_none() {
                    let hidden = *digits - twice;
                    let narrowed = match hidden.single() {
                        Some(_) => hidden,
                        None if hidden.is_empty() => *digits - placed,
                        None => return None,
                    };
                    has_changed |= std::mem::replace(digits, narrowed) != narrowed;
                }
            }
        }
        if !has_changed {
            return Some(candidates);
        }
    }
}
