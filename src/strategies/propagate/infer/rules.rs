//! A layout's rules: each change to a cell goes to its rivals and its pairs, and wakes its filters.

use fixedbitset::FixedBitSet;

use crate::strategies::filters::{Grid, Network, Rivals, is_single};
use crate::strategies::propagate::state::{Conflict, State};
use crate::{DigitSet, Layout};

#[derive(Clone, Debug)]
pub(super) struct Rules {
    network: Network,
    /// Each cell's filters.
    watchers: Vec<Vec<usize>>,
    changed_cells: FixedBitSet,
    awake: FixedBitSet,
    /// How many of the state's removals have been looked at, or `None` if it is freshly loaded.
    seen: Option<usize>,
}

impl Rules {
    pub fn new(layout: &Layout, derive: bool) -> Self {
        let (network, cells) = (Network::new(layout, derive), layout.cells().len());
        let mut watchers = vec![Vec::new(); cells];
        for (index, filter) in network.filters.iter().enumerate() {
            filter.cells().iter().for_each(|&cell| watchers[usize::from(cell)].push(index));
        }
        let awake = FixedBitSet::with_capacity(network.filters.len());
        Self { network, watchers, changed_cells: FixedBitSet::with_capacity(cells), awake, seen: None }
    }

    pub fn restart(&mut self, state: &State, fresh: bool) {
        self.changed_cells.set_range(.., fresh);
        self.awake.clear();
        self.seen = (!fresh).then_some(state.removals.len());
    }

    pub fn cells_of(&self, filter: usize) -> &[u16] {
        self.network.filters[filter].cells()
    }

    /// Follows every change, and then runs one filter. False if none was awake.
    pub fn advance(&mut self, state: &mut State) -> Result<bool, Conflict> {
        if self.seen.is_none() {
            (0..).zip(&self.network.allowed).for_each(|(cell, &allowed)| state.keep(cell, allowed));
        }
        loop {
            let unseen = &state.removals[self.seen.replace(state.removals.len()).unwrap_or(0)..];
            self.changed_cells.extend(unseen.iter().map(|&(cell, _)| usize::from(cell)));
            let Some(cell) = self.changed_cells.minimum() else { break };
            self.changed_cells.remove(cell);
            self.follow(state, cell)?;
        }
        let Some(filter) = self.awake.minimum() else { return Ok(false) };
        self.awake.remove(filter);
        self.network.filters[filter].apply(state, &self.network.rivals).map_err(|_| Conflict::Filter(filter))?;
        Ok(true)
    }

    fn follow(&mut self, state: &mut State, cell: usize) -> Result<(), Conflict> {
        let digits = state.candidates[cell].bits();
        if digits == 0 {
            return Err(Conflict::Cell(cell));
        }
        if is_single(digits) {
            self.network.rivals.of(cell as u16).for_each(|rival| state.keep(rival, !digits));
        }
        self.network.links.follow(cell as u16, state);
        self.awake.extend(self.watchers[cell].iter().copied());
        Ok(())
    }
}

impl Grid for State {
    #[inline]
    fn get(&self, cell: u16) -> u64 {
        self.candidates[usize::from(cell)].bits()
    }

    #[inline]
    fn keep(&mut self, cell: u16, digits: u64) {
        DigitSet::from_bits(self.get(cell) & !digits).iter().for_each(|digit| self.remove(cell.into(), digit));
    }

    fn require(&mut self, _: &[u16], _: u64, _: &Rivals) {}
}
