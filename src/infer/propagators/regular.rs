//! The propagator of the regular constraint: a digit stays if it lies on a path from the start to the end.

use std::sync::Arc;

use super::{Cells, Domains, Lanes};
use crate::LayeredGraph;

#[derive(Clone, Debug)]
pub(crate) struct Regular {
    pub cells: Cells,
    pub graph: Arc<LayeredGraph>,
}

impl Regular {
    pub fn steps(&self) -> usize {
        3 * self.graph.layers().map(<[_]>::len).sum::<usize>()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        let (layers, states, none) = (self.graph.layers(), self.graph.states(), grid.splat(0));
        scratch.clear();
        scratch.resize(2 * states, none);
        // For each state, whether the start leads to it, and whether it leads to the end as well.
        let (from_start, to_end) = scratch.split_at_mut(states);
        (from_start[0], to_end[states - 1]) = (!none, !none);
        for (edges, &cell) in layers.clone().zip(&self.cells) {
            let candidates = grid.get(cell);
            for edge in edges {
                let usable = grid.splat(edge.digits.bits()) & candidates & from_start[edge.from as usize];
                from_start[edge.to as usize] |= !usable.if_zero();
            }
        }
        for (edges, &cell) in layers.zip(&self.cells).rev() {
            let (candidates, mut used) = (grid.get(cell), none);
            for edge in edges {
                let on_path = from_start[edge.from as usize] & to_end[edge.to as usize];
                let usable = grid.splat(edge.digits.bits()) & candidates & on_path;
                to_end[edge.from as usize] |= !usable.if_zero();
                used |= usable;
            }
            grid.keep(cell, used);
        }
    }
}
