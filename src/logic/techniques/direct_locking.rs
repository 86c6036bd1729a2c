//! Pointing or claiming that leaves the digit one place in a third house. It can be seen without pencilmarks.

use super::locking::{self, each_lock, lock};
use crate::logic::bits::{lowest, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const FROM_LINE: bool>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let geometry = &*grid.geometry;
    // An old lock can uncover a new single, so every house is searched.
    each_lock::<FROM_LINE>(grid, 0, grid.digits_changed(collector.since), |house, digit, crossing, victims| {
        for third in geometry.crossings(crossing.other) {
            let spots = grid.spots(third.other, digit);
            let left = spots & !third.there;
            let is_alike = geometry.kind(third.other) == geometry.kind(house);
            let loses_only_victims = grid.spots(crossing.other, digit) & third.here & !victims == 0;
            if is_alike && loses_only_victims && several(spots) && left.is_power_of_two() {
                let mut finding = lock(grid, house, digit, crossing);
                finding.other_houses.push(third.other as u16);
                collector.take(finding.placing(geometry.cell(third.other, lowest(left)), digit))?;
            }
        }
        Ok(())
    })
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("{}. That leaves it one place in {}", locking::say(words), words.other_house(1))
}
