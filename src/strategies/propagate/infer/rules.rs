//! A layout's rules: each change to a cell wakes the propagators that read it.

use std::num::Wrapping;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::infer::propagators::{Derived, Domains, Network};
use crate::strategies::propagate::state::{Conflict, State};
use crate::{DigitSet, Layout};

#[derive(Clone, Debug)]
pub(super) struct Rules {
    network: Arc<Network>,
    /// Each propagator's steps.
    steps: Arc<[u64]>,
    /// Each cell's propagators.
    watchers: Arc<[Vec<usize>]>,
    awake: FixedBitSet,
    /// How many of the state's removals have been looked at, or `None` if it is freshly loaded.
    seen: Option<usize>,
    scratch: Vec<Wrapping<u64>>,
}

impl Rules {
    pub fn new(layout: &Layout, derive: bool) -> Self {
        let network = Network::of_rules(layout, if derive { Derived::Thorough } else { Derived::Nothing });
        let mut watchers = vec![Vec::new(); layout.cells().len()];
        for (index, propagator) in network.propagators.iter().enumerate() {
            propagator.cells().iter().for_each(|&cell| watchers[usize::from(cell)].push(index));
        }
        let awake = FixedBitSet::with_capacity(network.propagators.len());
        let steps = network.propagators.iter().map(|propagator| propagator.steps() as u64).collect();
        Self { network: network.into(), steps, watchers: watchers.into(), awake, seen: None, scratch: Vec::new() }
    }

    pub fn restart(&mut self, state: &State, fresh: bool) {
        self.awake.set_range(.., fresh);
        self.seen = (!fresh).then_some(state.removals.len());
    }

    pub fn cells_of(&self, propagator: usize) -> &[u16] {
        self.network.propagators[propagator].cells()
    }

    /// Runs each propagator that is awake. False if there was nothing to do.
    pub fn advance(&mut self, state: &mut State) -> Result<bool, Conflict> {
        let is_fresh = self.seen.is_none();
        if is_fresh {
            (0..).zip(&self.network.allowed).for_each(|(cell, &allowed)| state.keep(cell, Wrapping(allowed)));
        }
        self.wake(state)?;
        let (mut next, has_work) = (0, is_fresh || !self.awake.is_clear());
        while let Some(propagator) = (next..self.awake.len()).find(|&propagator| self.awake[propagator]) {
            self.awake.remove(propagator);
            state.steps += 20 + self.steps[propagator];
            self.network.propagators[propagator].apply(state, &mut self.scratch);
            self.wake(state).map_err(|_| Conflict::Propagator(propagator))?;
            next = propagator + 1;
        }
        Ok(has_work)
    }

    fn wake(&mut self, state: &State) -> Result<(), Conflict> {
        for &(cell, _) in &state.removals[self.seen.replace(state.removals.len()).unwrap_or(0)..] {
            if state.candidates[usize::from(cell)].is_empty() {
                return Err(Conflict::Cell(cell.into()));
            }
            self.awake.extend(self.watchers[usize::from(cell)].iter().copied());
        }
        Ok(())
    }
}

impl Domains for State {
    type Lanes = Wrapping<u64>;

    #[inline]
    fn get(&self, cell: u16) -> Wrapping<u64> {
        Wrapping(self.candidates[usize::from(cell)].bits())
    }

    #[inline]
    fn keep(&mut self, cell: u16, digits: Wrapping<u64>) {
        DigitSet::from_bits((self.get(cell) & !digits).0).iter().for_each(|digit| self.remove(cell.into(), digit));
    }
}
