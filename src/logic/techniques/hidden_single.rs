//! A digit with one place left in a house goes there. That is easier to see in a box than in a line.

use crate::logic::bits::{lowest, ones};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::Form;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

/// In tenths: 1.2 in a box or region, and 1.5 elsewhere.
const HARDER_IN_A_LINE: usize = 3;

pub(super) fn find(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    for (house, state) in grid.houses.iter().enumerate() {
        for digit in ones(state.hidden_singles()) {
            let cell = grid.geometry.cell(house, lowest(grid.spots(house, digit)));
            let extra = if house < grid.geometry.regions { 0 } else { HARDER_IN_A_LINE };
            collector
                .take(Finding::new([cell], 1 << digit, [house]).placing(cell, digit).ranked(Form::Basic, extra))?;
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("In {}, {} fits only in {}", words.houses(), words.digits(), words.cells())
}
