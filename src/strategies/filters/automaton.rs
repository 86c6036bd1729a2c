//! An automaton's filter: a digit stays if it lies on a path from the start to the end.

use super::{Filtered, Grid, Unsatisfiable};
use crate::model::Automaton;

#[derive(Clone, Debug)]
pub(in crate::strategies) struct Paths {
    pub cells: Vec<u16>,
    automaton: Automaton,
    /// For each state, all ones if the start leads to it, and then if it leads to the end as well.
    from_start: Vec<u64>,
    to_end: Vec<u64>,
}

impl Paths {
    pub fn new(cells: Vec<u16>, automaton: &Automaton) -> Self {
        let states = vec![0; automaton.states];
        Self { cells, automaton: automaton.clone(), from_start: states.clone(), to_end: states }
    }

    pub fn apply(&mut self, grid: &mut impl Grid) -> Filtered {
        let all_if_any = |digits: u64| if digits == 0 { 0 } else { u64::MAX };
        let end = self.automaton.states - 1;
        self.from_start.fill(0);
        self.from_start[0] = u64::MAX;
        for (edges, &cell) in self.automaton.layers.iter().zip(&self.cells) {
            let candidates = grid.get(cell);
            for edge in edges {
                let usable = edge.digits.bits() & candidates & self.from_start[edge.from as usize];
                self.from_start[edge.to as usize] |= all_if_any(usable);
            }
        }
        if self.from_start[end] == 0 {
            return Err(Unsatisfiable);
        }
        self.to_end.fill(0);
        self.to_end[end] = u64::MAX;
        for (edges, &cell) in self.automaton.layers.iter().zip(&self.cells).rev() {
            let (candidates, mut used) = (grid.get(cell), 0);
            for edge in edges {
                let on_path = self.from_start[edge.from as usize] & self.to_end[edge.to as usize];
                let usable = edge.digits.bits() & candidates & on_path;
                self.to_end[edge.from as usize] |= all_if_any(usable);
                used |= usable;
            }
            grid.keep(cell, used);
        }
        Ok(())
    }
}
