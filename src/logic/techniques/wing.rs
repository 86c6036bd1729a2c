//! A pivot `xy` that sees the wings `xz` and `yz` puts `z` in one of them, so no cell that sees both holds `z`.
//!
//! A pivot `xyz` may hold `z` itself, so then the cell must see the pivot too.

use smallvec::{SmallVec, smallvec};

use crate::logic::bits::{exactly, ones};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::indices;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const PIVOT_SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    // For each house, the places with two candidates.
    let mut pairs: SmallVec<[u64; 32]> = smallvec![0; grid.houses.len()];
    let pairs = pairs.as_mut_slice();
    for (cell, _) in grid.marks.iter().enumerate().filter(|&(_, &marks)| exactly(2, marks)) {
        grid.geometry.seats(cell).iter().for_each(|seat| pairs[seat.house as usize] |= seat.place);
    }
    let mut wings = SmallVec::<[usize; 20]>::new();
    for (pivot, &marks) in grid.marks.iter().enumerate().filter(|&(_, &marks)| exactly(PIVOT_SIZE, marks)) {
        wings.clear();
        for house in grid.geometry.seats(pivot).iter().map(|seat| seat.house as usize) {
            let spots = ones(marks).map(|digit| grid.spots(house, digit));
            let (some, two) = spots.fold((0, 0), |(some, two), spots| (some | spots, two | some & spots));
            // A wing shares all but one of the pivot's digits.
            for wing in grid.cells_at(house, pairs[house] & if PIVOT_SIZE == 2 { some & !two } else { two }) {
                if !wings.contains(&wing) {
                    wings.push(wing);
                }
            }
        }
        for (index, &left) in wings.iter().enumerate() {
            for &right in &wings[index + 1..] {
                let (shared, differing) = (grid.marks[left] & grid.marks[right], grid.marks[left] ^ grid.marks[right]);
                if !shared.is_power_of_two() || differing != marks & !shared {
                    continue;
                }
                let holders = &[left, right, pivot][..PIVOT_SIZE];
                let mut victims = grid.seeing_all(holders).filter(|&cell| grid.marks[cell] & shared != 0).peekable();
                if victims.peek().is_some() {
                    let pivot = Finding::new([pivot], marks, []);
                    let wing = Finding { other_cells: indices([left, right]), other_digits: shared, ..pivot };
                    collector.take(wing.removing(grid, victims, shared))?;
                }
            }
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    let itself = if words.step.digits.len() == 3 { "it or " } else { "" };
    let (pivot, options, wings) = (words.cells(), words.any_digit(), words.other_cells());
    format!("Whether {pivot} is {options}, {itself}one of {wings} is {}", words.other_digits())
}
