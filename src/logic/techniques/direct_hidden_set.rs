//! A hidden set that leaves another digit one place in the same house. It can be seen without pencilmarks.

use super::hidden_set;
use crate::logic::bits::{locked_sets, lowest, ones, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    for (house, state) in grid.houses_changed(collector.since).filter(|(_, state)| state.vacancies() > SIZE) {
        collector.poll_before_sets(SIZE)?;
        let spots = grid.spots_in(house);
        let spots_of = |digit: usize| spots[digit];
        locked_sets::<SIZE, _>(state.missing, spots_of, |digits, places| {
            for digit in ones(state.missing & !digits) {
                let left = spots[digit] & !places;
                if left.is_power_of_two() && several(spots[digit]) {
                    let set = Finding::new(grid.cells_at(house, places), digits, [house]);
                    let cell = grid.geometry.cell(house, lowest(left));
                    collector.take(Finding { other_digits: 1 << digit, ..set }.placing(cell, digit))?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("{}. That leaves one place there for {}", hidden_set::say(words), words.other_digits())
}
