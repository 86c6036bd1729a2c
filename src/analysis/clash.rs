//! A minimal set of clues that have no solution: each clue goes for good if the others still have none.
//!
//! With fewer clues a proof may be far longer. So each try has an allowance of guesses, and the tries that run out come
//! again with a larger one, by when other clues have gone.

use super::budget::Budget;
use super::{Clues, candidates_of};
use crate::{Board, Cell, SolveError};

const FIRST_ALLOWANCE: u64 = 1 << 10;
const GROWTH: u64 = 8;

#[derive(Clone, Copy)]
enum Clue {
    Given(Cell),
    Rule(usize),
}

pub(super) fn all_clues(board: &Board) -> Clues {
    Clues { givens: board.givens().map(|(cell, _)| cell).collect(), rules: (0..board.layout().rules().len()).collect() }
}

/// `clash` has no solution before, after, and at any stop between.
pub(super) fn shrink(budget: &mut Budget<'_>, board: &Board, clash: &mut Clues) -> Result<(), SolveError> {
    let mut open = Vec::from_iter(
        clash.givens.iter().copied().map(Clue::Given).chain(clash.rules.iter().copied().map(Clue::Rule)),
    );
    let (mut allowance, mut layout) = (FIRST_ALLOWANCE, board.layout().clone());
    while !open.is_empty() {
        for clue in std::mem::take(&mut open) {
            let (mut fewer, mut looser) = (clash.clone(), layout.clone());
            match clue {
                Clue::Given(cell) => fewer.givens.retain(|&other| other != cell),
                Clue::Rule(place) => {
                    fewer.rules.retain(|&other| other != place);
                    looser = board.layout().keeping_rules(&fewer.rules);
                }
            }
            let mut candidates = candidates_of(board);
            for (cell, _) in board.givens().filter(|(cell, _)| fewer.givens.binary_search(cell).is_err()) {
                candidates[cell.index()] = layout.digits();
            }
            match budget.within(allowance, |budget| budget.solve(&looser, &candidates))? {
                Some(None) => (*clash, layout) = (fewer, looser),
                Some(Some(_)) => {}
                None => open.push(clue),
            }
        }
        allowance = allowance.saturating_mul(GROWTH);
    }
    Ok(())
}
