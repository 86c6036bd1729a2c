//! Cells that lie two to a house and hold only the same two digits could swap them, for a second solution.
//!
//! So in a puzzle with one solution, some cell of such a loop holds another digit.

use smallvec::{SmallVec, smallvec};

use super::deadly_pattern::DeadlyPattern;
use crate::logic::bits::{exactly, lowest, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::Form;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

const RECTANGLE: usize = 4;

pub(super) fn rectangles(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    find(grid, RECTANGLE, RECTANGLE, collector)
}

pub(super) fn loops(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let is_beaten =
        collector.best.as_ref().is_some_and(|(_, best)| best.rank.rating < collector.technique.lowest_rating().0);
    if is_beaten { Ok(()) } else { find(grid, RECTANGLE + 2, usize::MAX, collector) }
}

fn find(grid: &Grid, fewest: usize, most: usize, collector: &mut Collector<'_>) -> Flow {
    let colours = smallvec![0; grid.houses.len()];
    let mut search = Search { grid, fewest, most, pair: 0, cells: SmallVec::new(), colours };
    for (start, &pair) in grid.marks.iter().enumerate().filter(|&(_, &marks)| exactly(2, marks)) {
        search.pair = pair;
        search.add(start, FIRST, (0, 0), collector)?;
    }
    Ok(())
}

/// The loop's cells take two colours, one for each digit, and a house that it enters needs one cell of each.
const FIRST: u8 = 0b01;
const BOTH: u8 = 0b11;

struct Search<'a> {
    grid: &'a Grid,
    fewest: usize,
    most: usize,
    pair: u64,
    cells: SmallVec<[usize; 18]>,
    /// The colours that each house has.
    colours: SmallVec<[u8; 32]>,
}

impl Search<'_> {
    /// Where a house has both digits.
    #[inline]
    fn places(&self, house: usize) -> u64 {
        self.grid.spots(house, lowest(self.pair)) & self.grid.spots(house, self.pair.ilog2() as usize)
    }

    /// Goes on with one more cell. `extras` are how many cells have other digits, and which digits.
    fn add(&mut self, cell: usize, colour: u8, extras: (usize, u64), collector: &mut Collector<'_>) -> Flow {
        let seats = self.grid.geometry.seats(cell);
        if seats
            .iter()
            .map(|seat| seat.house as usize)
            .any(|at| self.colours[at] & colour != 0 || !several(self.places(at)))
        {
            return Ok(());
        }
        seats.iter().for_each(|seat| self.colours[seat.house as usize] |= colour);
        self.cells.push(cell);
        self.complete(extras, collector)?;
        self.cells.pop();
        seats.iter().for_each(|seat| self.colours[seat.house as usize] &= !colour);
        Ok(())
    }

    fn complete(&mut self, extras: (usize, u64), collector: &mut Collector<'_>) -> Flow {
        let grid = self.grid;
        let mut houses = self.cells.iter().flat_map(|&cell| grid.geometry.seats(cell)).map(|seat| seat.house as usize);
        let Some(house) = houses.find(|&house| self.colours[house] != BOTH) else {
            if self.cells.len() >= self.fewest {
                self.deduce(collector)?;
            }
            return Ok(());
        };
        if self.cells.len() == self.most {
            return Ok(());
        }
        collector.poll()?;
        for cell in grid.cells_at(house, self.places(house)) {
            let others = grid.marks[cell] & !self.pair;
            let extras = (extras.0 + usize::from(others != 0), extras.1 | others);
            let is_of_no_type = extras.0 > 2 && several(extras.1);
            // A loop is found once, from its first cell that has nothing but the pair.
            let is_known = others == 0 && cell < self.cells[0];
            if !is_of_no_type && !is_known && !self.cells.contains(&cell) {
                self.add(cell, BOTH ^ self.colours[house], extras, collector)?;
            }
        }
        Ok(())
    }

    fn deduce(&self, collector: &mut Collector<'_>) -> Flow {
        let (grid, pair) = (self.grid, self.pair);
        let exits: SmallVec<[usize; 18]> =
            self.cells.iter().copied().filter(|&cell| grid.marks[cell] != pair).collect();
        let extras = exits.iter().fold(0, |extras, &cell| extras | grid.marks[cell] & !pair);
        // In tenths above the technique's least: loops of 6, 8 and more cells rate 4.6, 4.7 and 5.0.
        let length = match self.cells.len() {
            ..=6 => 0,
            8 => 1,
            _ => 4,
        };
        let base = || Finding::new(self.cells.iter().copied(), pair, []);
        let pattern = DeadlyPattern { grid, base: &base, exits: &exits, extras };
        match exits[..] {
            [] => {}
            [exit] => collector.offer(pattern.one_cell(pair & grid.marks[exit]).ranked(Form::OneCell, length)),
            _ if !several(extras) => collector.offer(pattern.one_digit().ranked(Form::OneDigit, length)),
            _ => {
                for (house, places) in grid.houses_holding(&exits) {
                    pattern.sets_beside_pair(house, places, pair, length, collector)?;
                }
            }
        }
        if exits.len() == 2 {
            pattern
                .locked_digits(pair, |_| pair)
                .for_each(|found| collector.offer(found.ranked(Form::LockedDigit, length)));
        }
        Ok(())
    }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let (cells, pair) = (words.cells(), words.digits());
    let threat = format!("If {cells} held only {pair}, those could be swapped for a second solution");
    format!("{threat}. {}", super::deadly_pattern::say(words))
}
