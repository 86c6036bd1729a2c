//! Killers: every cell starts as a cage of its own, and neighbours merge for as long as the puzzle stays unique.

use std::collections::HashSet;

use super::GenerateError;
use super::counter::SolutionCounter;
use super::draft::Draft;
use super::logic::Logic;
use super::proof::{Cage, Prover};
use crate::Rng;
use crate::{Board, DigitSet, Rule};

/// Merging ends at this many cages for every 81 cells, which is about what published killers have.
const CAGES_IN_81_CELLS: usize = 29;

/// A lone cell gives its digit away, so those go first.
enum Phase {
    /// Lone cells pair off, until there are as many pairs as cages are wanted.
    Pairing,
    /// The other lone cells join any cage.
    Adopting,
    /// Cages join, while there are too many.
    Joining,
}

/// The most cells in a cage. A large board has too many ways to make a sum of five digits.
fn largest_cage(side: usize) -> usize {
    match side {
        ..=3 => 2,
        4 | 17.. => 3,
        7..=9 => 5,
        _ => 4,
    }
}

/// How many more grids to try while some cage has only one cell. On a large board, some always do.
pub(super) fn retries(side: usize) -> usize {
    if side <= 9 { 50 } else { 0 }
}

/// Connected cages that cover the full `grid`, and with the `givens` leave no other solution.
pub(super) fn cages(
    grid: &Draft,
    givens: &Board,
    logic: &mut Logic,
    counter: &SolutionCounter,
    rng: &mut Rng,
) -> Result<Vec<Cage>, GenerateError> {
    let side = givens.layout().side();
    let (cells, largest) = (side * side, largest_cage(side));
    let digits_of = |cage: &Cage| cage.iter().filter_map(|&cell| grid.given(cell)).collect::<DigitSet>();
    let mut prover = Prover::new(grid, givens, largest, logic, counter);

    let across = (0..cells).filter(|cell| cell % side > 0).map(|cell| (cell - 1, cell));
    let mut edges: Vec<(usize, usize)> = across.chain((side..cells).map(|cell| (cell - side, cell))).collect();
    // A cage that has joined another is left empty.
    let mut cages: Vec<Cage> = (0..cells).map(|cell| vec![cell]).collect();
    let (mut cage_of, mut count, mut refused) = (Vec::from_iter(0..cells), cells, HashSet::new());
    let wanted = CAGES_IN_81_CELLS * cells / 81;
    for phase in [Phase::Pairing, Phase::Adopting, Phase::Joining] {
        rng.shuffle(&mut edges);
        for &(a, b) in &edges {
            let (kept, joining) = (cage_of[a], cage_of[b]);
            let lone = [kept, joining].iter().filter(|&&cage| cages[cage].len() == 1).count();
            let is_wanted = match phase {
                Phase::Pairing => lone == 2 && cells - count < wanted,
                Phase::Adopting => lone > 0,
                Phase::Joining => count > wanted,
            };
            let mut merged = [&cages[kept][..], &cages[joining]].concat();
            merged.sort_unstable();
            // A cage that met itself would repeat its digits too.
            if !is_wanted
                || merged.len() > largest
                || digits_of(&merged).len() < merged.len()
                || refused.contains(&merged)
            {
                continue;
            }
            let before = (std::mem::replace(&mut cages[kept], merged), std::mem::take(&mut cages[joining]));
            if prover.proves_unique(&cages)? {
                before.1.iter().for_each(|&cell| cage_of[cell] = kept);
                count -= 1;
            } else {
                refused.insert(std::mem::replace(&mut cages[kept], before.0));
                cages[joining] = before.1;
            }
        }
    }

    cages.retain(|cage| !cage.is_empty());
    cages.sort_unstable();
    Ok(cages)
}

/// The board that has these clues, and these cages with their sums in `grid`.
pub(super) fn board(grid: &Draft, clues: &Draft, cages: &[Cage]) -> Result<Board, GenerateError> {
    let layout = grid.layout();
    let side = layout.side();
    let rule = |cage: &Cage| Rule::cage(cage.iter().map(|cell| (cell / side, cell % side)), grid.sum_of(cage));
    let caged = layout.with_rules(cages.iter().map(rule));
    let caged = caged.map_err(|error| GenerateError::Impossible { reason: error.to_string() })?;
    Ok(Board::from_values(&caged, clues.values()).expect("the clues and the sums come from one grid"))
}
