//! Bivalue universal grave: if every empty cell has two candidates and every missing digit two places in each house,
//! then the candidates that one solution leaves over are a second. So one of those that spoil this pattern is true.

use smallvec::SmallVec;

use super::deadly_pattern::{self, DeadlyPattern, LARGEST_SET};
use crate::logic::bits::{at_most, count, exactly, filter, lowest, ones, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::Form;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

/// The cells that spoil the pattern, each with the digits that do.
#[derive(Default)]
struct Spoilers(SmallVec<[(usize, u64); 16]>);

impl Spoilers {
    /// An extra candidate gives itself away in a house where its digit has a third place, and no other cell could be
    /// to blame.
    fn of(grid: &Grid) -> Option<Self> {
        let mut found = Self::default();
        for (house, state) in grid.houses.iter().enumerate() {
            for digit in ones(state.missing).filter(|&digit| !exactly(2, grid.spots(house, digit))) {
                let is_crowded = |place| !at_most(2, grid.marks[grid.geometry.cell(house, place)]);
                match filter(grid.spots(house, digit), is_crowded) {
                    0 => return None,
                    suspects if several(suspects) => {}
                    suspect => found.add(grid.geometry.cell(house, lowest(suspect)), digit),
                }
            }
        }
        (!found.0.is_empty() && found.leave_a_grave(grid)).then_some(found)
    }

    fn add(&mut self, cell: usize, digit: usize) {
        match self.0.iter_mut().find(|spoiler| spoiler.0 == cell) {
            Some(spoiler) => spoiler.1 |= 1 << digit,
            None => self.0.push((cell, 1 << digit)),
        }
    }

    /// A cell's candidates without the extra ones.
    fn deadly(&self, grid: &Grid, cell: usize) -> u64 {
        grid.marks[cell] & !self.0.iter().find(|spoiler| spoiler.0 == cell).map_or(0, |spoiler| spoiler.1)
    }

    fn leave_a_grave(&self, grid: &Grid) -> bool {
        let has_two_places = |house, digit| {
            let cells = grid.cells_at(house, grid.spots(house, digit));
            cells.filter(|&cell| self.deadly(grid, cell) >> digit & 1 != 0).count() == 2
        };
        (0..grid.marks.len()).all(|cell| grid.marks[cell] == 0 || exactly(2, self.deadly(grid, cell)))
            && (0..grid.houses.len()).all(|at| ones(grid.houses[at].missing).all(|digit| has_two_places(at, digit)))
    }
}

pub(super) fn find(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let Some(spoilers) = Spoilers::of(grid) else { return Ok(()) };
    let exits: SmallVec<[usize; 16]> = spoilers.0.iter().map(|spoiler| spoiler.0).collect();
    let extras = spoilers.0.iter().fold(0, |extras, spoiler| extras | spoiler.1);
    let base = || Finding::new(exits.iter().copied(), extras, []);
    let pattern = DeadlyPattern { grid, base: &base, exits: &exits, extras };
    let deadly = |cell| spoilers.deadly(grid, cell);

    if let [exit] = exits[..] {
        return collector.take(pattern.one_cell(deadly(exit)).ranked(Form::OneCell, 0));
    }
    if !several(extras) {
        collector.take(pattern.one_digit().ranked(Form::OneDigit, 1))?;
    }
    if let [first, second] = exits[..]
        && !several(deadly(first) & deadly(second))
    {
        for finding in pattern.locked_digits(deadly(first) & deadly(second), deadly) {
            collector.take(finding.ranked(Form::LockedDigit, 1))?;
        }
    }
    // As on the scale, a large set in a box comes before a small one in a line.
    for (house, places) in grid.houses_holding(&exits).filter(|_| several(extras)) {
        for size in count(extras)..=LARGEST_SET {
            collector.poll()?;
            pattern.naked_sets(house, places, size, |finding| collector.take(finding.ranked(Form::NakedSet, size)))?;
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    let grave =
        "every empty cell would have two candidates and every digit two places, which allows no single solution";
    format!("But for {} in {}, {grave}. {}", words.digits(), words.cells(), deadly_pattern::say(words))
}
