//! Questions about all the solutions of a board: [`Solver::analyse`] and [`Solver::solutions`].
//!
//! Both only ever ask a [`Solver`] about the same board with other candidates or fewer rules, so they work with every strategy
//! and every rule.
//!
//! [`Solver`]: crate::Solver
//! [`Solver::analyse`]: crate::Solver::analyse
//! [`Solver::solutions`]: crate::Solver::solutions

mod budget;
mod clash;
mod findings;
mod inquiry;
mod solutions;

pub use findings::{Analysis, Clues, Findings};
pub use solutions::Solutions;

use crate::{Board, DigitSet, Layout};

/// What the board itself allows in each cell, in row order.
fn candidates_of(board: &Board) -> Vec<DigitSet> {
    board.layout().cells().iter().map(|&cell| board.candidates(cell)).collect()
}

/// The board with these candidates, or `None` if it is clear without a search that it has no solution.
///
/// The candidates always fit the layout, so the board can be refused only for breaking a rule.
fn board_with(layout: &Layout, candidates: &[DigitSet]) -> Option<Board> {
    if candidates.contains(&DigitSet::EMPTY) { None } else { Board::from_candidates(layout, candidates).ok() }
}
