//! If some cells of a house have only as many digits between them, those digits go nowhere else in the house.

use crate::logic::bits::{locked_sets, ones};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let room = collector.room_for(SIZE, 2 * SIZE);
    for (house, state) in grid.houses_changed(collector.since).filter(|(_, state)| state.vacancies() >= room) {
        collector.poll_before_sets(SIZE)?;
        let members = grid.geometry.members(house);
        let marks_at = |place: usize| grid.marks[usize::from(members[place])];
        locked_sets::<SIZE, _>(state.open, marks_at, |places, digits| {
            let victims = ones(digits).fold(0, |victims, digit| victims | grid.spots(house, digit)) & !places;
            if victims == 0 {
                return Ok(());
            }
            let finding = Finding::new(grid.cells_at(house, places), digits, [house]);
            collector.take(finding.removing(grid, grid.cells_at(house, victims), digits))
        })?;
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("In {}, {} can hold only {} between them", words.houses(), words.cells(), words.digits())
}
