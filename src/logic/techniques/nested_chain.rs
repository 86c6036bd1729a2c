//! Dynamic chains that, when not even a pattern helps, go on by a whole chain of a simpler kind.
//!
//! The nodes of each inner chain that the conclusion needs add to the length. Inner cycles are not looked for, as a
//! forcing chain of nearly the same length removes whatever a cycle does.

use super::Technique::{self, *};
use super::dynamic_chain::{PATTERNS, find};
use crate::logic::chains::ChainSearch;
use crate::logic::collector::{Collector, Flow};
use crate::logic::grid::Grid;

pub(super) fn with_forcing_chains(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    nest(grid, chains, &[XChain, ForcingChain], collector)
}

pub(super) fn with_multiple_chains(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    nest(grid, chains, &[XChain, ForcingChain, MultipleChain], collector)
}

pub(super) fn with_dynamic_chains(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    nest(grid, chains, &[DynamicChain], collector)
}

pub(super) fn with_nested_chains(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    nest(grid, chains, &[DynamicChain, NestedChain], collector)
}

fn nest(grid: &Grid, chains: &mut ChainSearch, inner: &[Technique], collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, &[&PATTERNS, inner].concat(), collector)
}
