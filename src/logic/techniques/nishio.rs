//! Follows one digit alone, striking out its places along the way, until a house has none left or holds it twice.

use crate::logic::chains::{ChainSearch, Links, Literal};
use crate::logic::collector::{Collector, Flow};
use crate::logic::grid::Grid;

pub(super) fn find(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    for candidate in 0..chains.graph.len() {
        for source in [Literal::on(candidate), Literal::off(candidate)] {
            chains.follow(grid, source, Links::ONE_DIGIT.dynamic(), &[], collector)?;
            chains.refute(source, collector);
        }
    }
    Ok(())
}
