//! If some digits have only as many places in a house between them, no other digit goes in those places.

use crate::logic::bits::locked_sets;
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let room = collector.room_for(SIZE, 2 * SIZE + 1);
    for (house, state) in grid.houses_changed(collector.since).filter(|(_, state)| state.vacancies() >= room) {
        collector.poll_before_sets(SIZE)?;
        let spots = grid.spots_in(house);
        let spots_of = |digit: usize| spots[digit];
        locked_sets::<SIZE, _>(state.missing, spots_of, |digits, places| {
            let cells = grid.cells_at(house, places);
            if cells.clone().all(|cell| grid.marks[cell] & !digits == 0) {
                return Ok(());
            }
            collector.take(Finding::new(cells.clone(), digits, [house]).removing(grid, cells, !digits))
        })?;
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("In {}, {} fit only in {}", words.houses(), words.digits(), words.cells())
}
