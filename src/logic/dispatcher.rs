//! Trying techniques in order until one applies.

use super::Technique;
use super::chains::ChainSearch;
use super::collector::Collector;
use super::grid::Grid;
use super::techniques::{Find, TABLE};

/// What the techniques remember from one step to the next.
pub(crate) struct Dispatcher {
    /// For each technique, the time on the grid's clock at which it last found nothing.
    searched: [u32; TABLE.len()],
    chains: ChainSearch,
}

impl Default for Dispatcher {
    fn default() -> Self {
        Self { searched: [0; TABLE.len()], chains: ChainSearch::default() }
    }
}

impl Dispatcher {
    /// Turns to another grid, in which nothing is to be found among what has not changed since `clock`.
    pub fn reset(&mut self, clock: u32) {
        self.searched.fill(clock);
    }

    /// Tries `techniques` up to the first that finds something, and then those that share its turn.
    pub fn search(
        &mut self,
        grid: &Grid,
        techniques: impl IntoIterator<Item = Technique>,
        collector: &mut Collector<'_>,
    ) {
        let mut is_built = false;
        for technique in techniques {
            if collector.has_found() && technique.turn() != collector.technique.turn() {
                return;
            }
            (collector.technique, collector.since) = (technique, self.searched[technique as usize]);
            let flow = match technique.row().find {
                Find::Pattern(find) => find(grid, collector),
                Find::Chain(_) if !technique.can_search(grid) => Ok(()),
                Find::Chain(find) => {
                    if !std::mem::replace(&mut is_built, true) {
                        self.chains.build(grid, collector.all.is_some());
                    }
                    find(grid, &mut self.chains, collector)
                }
            };
            if flow.is_err() {
                return;
            }
            if !collector.has_found() {
                self.searched[technique as usize] = grid.clock;
            }
        }
    }
}
