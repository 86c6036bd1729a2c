//! Two or three cells cannot take digits that together empty a cell that they all see.
//!
//! A candidate that is in no other combination goes.

use smallvec::{SmallVec, smallvec};

use crate::logic::bits::{at_most, filter, ones, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::indices;
use crate::logic::grid::Grid;
use crate::logic::words::Words;
use crate::text::list;

/// A set of them is one word. Only a cell of a very large board sees more, and then the rest go unused.
const MOST_EXCLUDERS: usize = 64;

pub(super) fn find<const SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let geometry = &*grid.geometry;
    let can_be_emptied = |cell: usize| several(grid.marks[cell]) && at_most(SIZE, grid.marks[cell]);
    // For each cell, which of the first cell's excluders it sees.
    let mut shared: SmallVec<[u64; 81]> = smallvec![0; grid.marks.len()];
    let (mut excluders, mut partners) = (SmallVec::<[usize; 20]>::new(), SmallVec::<[(usize, u64); 81]>::new());
    for first in (0..grid.marks.len()).filter(|&cell| several(grid.marks[cell])) {
        excluders.clear();
        excluders.extend(geometry.peers(first).filter(|&peer| can_be_emptied(peer)).take(MOST_EXCLUDERS));
        let shared = shared.as_mut_slice();
        shared.fill(0);
        for (index, &excluder) in excluders.iter().enumerate() {
            geometry.peers(excluder).for_each(|peer| shared[peer] |= 1 << index);
        }
        // As on the scale, it takes two excluders. With one, the pattern is a wing.
        let later = (first + 1..shared.len()).filter(|&cell| several(shared[cell]) && several(grid.marks[cell]));
        partners.clear();
        partners.extend(later.map(|cell| (cell, shared[cell])));
        for (index, &(second, common)) in partners.iter().enumerate() {
            if SIZE == 2 {
                exclude(grid, [first, second], &excluders, common, collector)?;
                continue;
            }
            collector.poll()?;
            for &(third, seen) in partners[index + 1..].iter().filter(|&&(_, seen)| several(common & seen)) {
                let cells = [first, second, third];
                // The scale takes the last cell of a triple from among the excluders of the other two.
                let joins = |&cell: &usize| can_be_emptied(cell) && cells.iter().any(|&to| geometry.sees(cell, to));
                if cells.iter().any(joins) {
                    exclude(grid, cells, &excluders, common & seen, collector)?;
                }
            }
        }
    }
    Ok(())
}

/// Tries `cells` against those of `excluders` that are in the set `common`.
#[inline]
fn exclude<const N: usize>(
    grid: &Grid,
    cells: [usize; N],
    excluders: &[usize],
    common: u64,
    collector: &mut Collector,
) -> Flow {
    let digits = cells.iter().fold(0, |digits, &cell| digits | grid.marks[cell]);
    let at_risk = filter(common, |index| grid.marks[excluders[index]] & !digits == 0);
    if at_risk == 0 {
        return Ok(());
    }
    // A cell with a digit that can do no harm drops out of every combination, and it takes all the others to exclude.
    let contested = ones(at_risk).fold(0, |digits, index| digits | grid.marks[excluders[index]]);
    let is_bound = |&&cell: &&usize| {
        let seen = cells.iter().filter(|&&other| grid.geometry.sees(cell, other));
        grid.marks[cell] & !seen.fold(contested, |digits, &other| digits | grid.marks[other]) == 0
    };
    if cells.iter().filter(is_bound).count() < N - 1 {
        return Ok(());
    }
    let mut trial = Trial { grid, cells, excluders, at_risk, picks: [0; N], possible: [0; N] };
    trial.extend(0, 0);
    if (0..N).all(|index| trial.possible[index] == grid.marks[cells[index]]) {
        return Ok(());
    }
    let other_cells = indices(ones(at_risk).map(|index| excluders[index]));
    let finding = Finding { other_cells, ..Finding::new(cells, digits, []) };
    collector
        .take((0..N).fold(finding, |finding, index| finding.removing(grid, [cells[index]], !trial.possible[index])))
}

struct Trial<'a, const N: usize> {
    grid: &'a Grid,
    cells: [usize; N],
    excluders: &'a [usize],
    at_risk: u64,
    picks: [u64; N],
    /// For each cell, the digits that it has in some allowed combination.
    possible: [u64; N],
}

impl<const N: usize> Trial<'_, N> {
    /// Whether the cells from `index` on can be filled, after earlier picks that took the digits `used`.
    fn extend(&mut self, index: usize, used: u64) -> bool {
        let (grid, cell) = (self.grid, self.cells[index]);
        let mut options = grid.marks[cell];
        for earlier in (0..index).filter(|&earlier| grid.geometry.sees(cell, self.cells[earlier])) {
            options &= !self.picks[earlier];
        }
        for left in ones(self.at_risk).map(|excluder| grid.marks[self.excluders[excluder]] & !used) {
            options &= if several(left) { u64::MAX } else { !left };
        }
        if index + 1 < N {
            options = filter(options, |digit| {
                self.picks[index] = 1 << digit;
                self.extend(index + 1, used | 1 << digit)
            });
        }
        self.possible[index] |= options;
        options != 0
    }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let cases =
        list(words.step.removals().iter().map(|&(cell, digit)| format!("{cell} is {}", words.digit(digit))), "or");
    let (cells, excluders) = (words.cells(), list(&words.step.other_cells, "or"));
    format!("If {cases}, then every way to fill {cells} leaves no digit for {excluders}")
}
