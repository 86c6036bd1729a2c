//! A cell with one candidate left takes it.

use crate::logic::bits::lowest;
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    for (cell, &marks) in grid.marks.iter().enumerate().filter(|(_, marks)| marks.is_power_of_two()) {
        collector.take(Finding::new([cell], marks, []).placing(cell, lowest(marks)))?;
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("Every digit but {} is ruled out of {}", words.digits(), words.cells())
}
