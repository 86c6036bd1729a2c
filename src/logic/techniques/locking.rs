//! If all of a digit's places in one house lie in a second, the digit goes nowhere else in the second.
//!
//! It is called claiming if the first house is a line, and pointing if not.

use crate::logic::bits::{filter, lowest, ones, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::indices;
use crate::logic::geometry::Crossing;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const FROM_LINE: bool>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let digits = grid.digits_changed(collector.since);
    each_lock::<FROM_LINE>(grid, collector.since, digits, |house, digit, crossing, victims| {
        collector.take(lock(grid, house, digit, crossing).removing(
            grid,
            grid.cells_at(crossing.other, victims),
            1 << digit,
        ))
    })
}

/// Visits each house and digit that is locked into a crossing, with the places in the other house that it rules out.
#[inline]
pub(super) fn each_lock<const FROM_LINE: bool>(
    grid: &Grid,
    since: u32,
    digits: u64,
    mut visit: impl FnMut(usize, usize, &Crossing, u64) -> Flow,
) -> Flow {
    let houses = grid.geometry.lines_or_not(FROM_LINE).into_iter().flatten();
    for house in houses.filter(|&house| grid.houses[house].changed > since) {
        let (spots, crossed) = (grid.spots_in(house), grid.geometry.crossed(house));
        let may_be_locked = |digit: usize| several(spots[digit]) && spots[digit] & !crossed[lowest(spots[digit])] == 0;
        for digit in ones(filter(grid.houses[house].missing & digits, may_be_locked)) {
            for crossing in grid.geometry.crossings(house).iter().filter(|crossing| spots[digit] & !crossing.here == 0)
            {
                let victims = grid.spots(crossing.other, digit) & !crossing.there;
                if victims != 0 {
                    visit(house, digit, crossing, victims)?;
                }
            }
        }
    }
    Ok(())
}

pub(super) fn lock(grid: &Grid, house: usize, digit: usize, crossing: &Crossing) -> Finding {
    let cells = grid.cells_at(house, grid.spots(house, digit));
    Finding { other_houses: indices([crossing.other]), ..Finding::new(cells, 1 << digit, [house]) }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let (house, other) = (words.houses(), words.other_house(0));
    format!("In {house}, {} fits only in {}, which also lie in {other}", words.digits(), words.cells())
}
