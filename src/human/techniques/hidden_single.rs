//! A digit with one place left in a house goes there. That is easier to see in a box than in a line.

use crate::human::bits::{lowest, ones};
use crate::human::finding::Finding;
use crate::human::finding::Form;
use crate::human::grid::Grid;
use crate::human::hunt::{Flow, Hunt};
use crate::human::words::Words;

/// In tenths: 1.2 in a box or region, and 1.5 elsewhere.
const HARDER_IN_A_LINE: usize = 3;

pub(super) fn find(grid: &Grid, hunt: &mut Hunt<'_>) -> Flow {
    for (house, state) in grid.houses.iter().enumerate() {
        for digit in ones(state.hidden_singles()) {
            let cell = grid.geometry.cell(house, lowest(grid.spots(house, digit)));
            let extra = if house < grid.geometry.regions { 0 } else { HARDER_IN_A_LINE };
            hunt.take(Finding::new([cell], 1 << digit, [house]).placing(cell, digit).ranked(Form::Basic, extra))?;
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("In {}, {} fits only in {}", words.houses(), words.digits(), words.cells())
}
