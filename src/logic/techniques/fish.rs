//! If in some rows a digit keeps to as many columns, it goes nowhere else in those columns. And the other way round.

use crate::logic::bits::{filter, locked_sets, ones};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Finding;
use crate::logic::finding::indices;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn find<const SIZE: usize>(grid: &Grid, collector: &mut Collector<'_>) -> Flow {
    let (columns, rows) = grid.geometry.first_lines();
    let every_line = grid.geometry.layout.digits().bits();
    let room = collector.room_for(SIZE, 2 * SIZE);
    let digits = filter(grid.digits_changed(collector.since), |digit| grid.unplaced(digit) >= room);
    for (bases, covers) in [(columns, rows), (rows, columns)] {
        for digit in ones(digits) {
            collector.poll_before_sets(SIZE)?;
            let spots_in = |line: usize| grid.spots(bases + line, digit);
            locked_sets::<SIZE, _>(every_line, spots_in, |lines, crossing| {
                let victims = ones(crossing).map(|line| (covers + line, grid.spots(covers + line, digit) & !lines));
                if victims.clone().all(|(_, places)| places == 0) {
                    return Ok(());
                }
                let cells = ones(lines).flat_map(|line| grid.cells_at(bases + line, spots_in(line)));
                let fish = Finding {
                    other_houses: indices(ones(crossing).map(|line| covers + line)),
                    ..Finding::new(cells, 1 << digit, ones(lines).map(|line| bases + line))
                };
                let victims = victims.flat_map(|(house, places)| grid.cells_at(house, places));
                collector.take(fish.removing(grid, victims, 1 << digit))
            })?;
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    let (digit, covers) = (words.digits(), words.other_houses());
    format!("In {}, {digit} fits only in {covers}, and so uses each of those up", words.houses())
}
