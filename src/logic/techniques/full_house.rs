//! A house with one empty cell lacks one digit, which goes there.

use crate::logic::bits::lowest;
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    for (house, state) in grid.houses.iter().enumerate().filter(|(_, state)| state.open.is_power_of_two()) {
        let cell = grid.geometry.cell(house, lowest(state.open));
        collector.take(Finding::new([cell], state.missing, [house]).placing(cell, lowest(state.missing)))?;
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("{} is the last empty cell of {}", words.cells(), words.houses())
}
