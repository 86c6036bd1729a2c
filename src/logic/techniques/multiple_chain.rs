//! One of a cell's candidates is true, and so is one of a digit's places in a house. So whatever a chain from each
//! of them leads to is true.

use crate::logic::chains::{ChainSearch, ImplicationGraph, Links, Literal};
use crate::logic::collector::{Collector, Flow};
use crate::logic::grid::Grid;

pub(super) fn find(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    for candidate in 0..chains.graph.len() {
        chains.follow(grid, Literal::on(candidate), Links::ALL, &[], collector)?;
        chains.compare_groups_ending_at(candidate, is_a_start, collector);
    }
    Ok(())
}

/// The scale starts these chains from cells with three candidates or more. For a house it asks that of whichever place
/// comes first, which a shuffle changes. Asking it of at least half the places agrees with most orientations.
fn is_a_start(graph: &ImplicationGraph, group: usize) -> bool {
    let members = graph.members(group);
    2 * members.iter().filter(|&&member| graph.cell_size(member.into()) > 2).count() >= members.len()
}
