//! Chains that strike candidates out as they go, so that several earlier consequences together can give the next.
//!
//! An assumption is false if it ends in a contradiction, and a literal is true if it follows from every case.

use super::Technique::{self, *};
use crate::logic::chains::{ChainSearch, Links, Literal};
use crate::logic::collector::{Collector, Flow};
use crate::logic::grid::Grid;

/// What a chain turns to when it has run dry, in this order.
pub(super) const PATTERNS: [Technique; 5] = [Pointing, Claiming, HiddenPair, NakedPair, XWing];

pub(super) fn unaided(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, &[], collector)
}

pub(super) fn with_patterns(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, &PATTERNS, collector)
}

pub(super) fn find(grid: &Grid, chains: &mut ChainSearch, inner: &[Technique], collector: &mut Collector<'_>) -> Flow {
    for candidate in 0..chains.graph.len() {
        for source in [Literal::on(candidate), Literal::off(candidate)] {
            chains.follow(grid, source, Links::ALL.dynamic(), inner, collector)?;
            chains.refute(source, collector);
        }
        chains.compare_both_ways(candidate, collector);
        chains.compare_groups_ending_at(candidate, |_, _| true, collector);
    }
    Ok(())
}
