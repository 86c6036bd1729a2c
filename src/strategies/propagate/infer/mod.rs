//! Running the inferences of a level, and the layout's rules, until none has more to say.

mod alldiff;
mod hidden;
mod locked;
mod naked;
mod rules;

use fixedbitset::FixedBitSet;

use super::options::{Inference, Recipe};
use super::state::{Conflict, State};
use crate::{Digit, Halt, Layout, Search};
use locked::Overlaps;
use rules::Rules;

#[derive(Clone, Debug, Default)]
pub(super) struct Inferrer {
    level: Inference,
    overlaps: Overlaps,
    rules: Option<Rules>,
    /// How many of the state's removals each tier has looked at.
    singles_seen: usize,
    locked_seen: usize,
    alldiff_seen: usize,
    /// The houses that have changed since `alldiff` last filtered them.
    stale: FixedBitSet,
    /// Whether the state is freshly loaded, so that everything needs a look and not only what was removed.
    fresh: bool,
}

impl Inferrer {
    pub fn new(recipe: Recipe, layout: &Layout) -> Self {
        let stale = FixedBitSet::with_capacity(layout.houses().len());
        let rules = layout.has_rules().then(|| Rules::new(layout, recipe.derive));
        Self { level: recipe.infer, overlaps: Overlaps::new(layout), rules, stale, ..Self::default() }
    }

    /// Forgets all pending work, for a state that has just been loaded (`fresh`) or taken back to a fixed point.
    pub fn restart(&mut self, state: &State, fresh: bool) {
        let seen = state.removals.len();
        (self.singles_seen, self.locked_seen, self.alldiff_seen, self.fresh) = (seen, seen, seen, fresh);
        self.stale.set_range(.., fresh);
        self.rules.iter_mut().for_each(|rules| rules.restart(state, fresh));
    }

    /// The cells of the propagator that failed, if one did.
    pub fn cells_of(&self, conflict: Conflict) -> &[u16] {
        match (conflict, &self.rules) {
            (Conflict::Propagator(propagator), Some(rules)) => rules.cells_of(propagator),
            _ => &[],
        }
    }

    /// Propagates to a fixed point, or to the first conflict.
    pub fn apply(&mut self, state: &mut State, search: &mut Search<'_>) -> Result<Option<Conflict>, Halt> {
        loop {
            match self.advance(state) {
                Ok(true) => search.step()?,
                Ok(false) => return Ok(None),
                Err(conflict) => return Ok(Some(conflict)),
            }
        }
    }

    /// Takes one step, from the houses if they have one and else from the rules. False if neither has.
    fn advance(&mut self, state: &mut State) -> Result<bool, Conflict> {
        if self.level != Inference::None && self.advance_houses(state)? {
            return Ok(true);
        }
        self.rules.as_mut().map_or(Ok(false), |rules| rules.advance(state))
    }

    /// Runs the singles dry, and then a costlier inference until it removes something. False if none does.
    fn advance_houses(&mut self, state: &mut State) -> Result<bool, Conflict> {
        self.singles(state)?;
        let before = state.removals.len();
        if std::mem::take(&mut self.fresh) && self.level.includes(Inference::Locked) {
            self.locked_seen = before;
            state.house_digits().for_each(|(house, digit)| self.overlaps.check(state, house, digit));
        }
        while self.level.includes(Inference::Locked) && self.locked_seen < before && state.removals.len() == before {
            let (cell, digit) = removal(state, &mut self.locked_seen);
            for index in 0..state.houses_of(cell).len() {
                self.overlaps.check(state, state.houses_of(cell)[index].house(), digit);
            }
        }
        if !self.level.includes(Inference::AllDiff) || state.removals.len() > before {
            return Ok(state.removals.len() > before);
        }
        while self.alldiff_seen < before {
            let (cell, _) = removal(state, &mut self.alldiff_seen);
            self.stale.extend(state.houses_of(cell).iter().map(|of| of.house()));
        }
        let Some(house) = self.stale.minimum() else { return Ok(false) };
        self.stale.remove(house);
        state.steps += 3 * (state.side * state.side) as u64;
        alldiff::check(state, house).map(|()| true)
    }

    fn singles(&mut self, state: &mut State) -> Result<(), Conflict> {
        let with_hidden = self.level.includes(Inference::Singles);
        if self.fresh {
            (0..state.candidates.len()).try_for_each(|cell| naked::check(state, cell))?;
            if with_hidden {
                state.house_digits().try_for_each(|(house, digit)| hidden::check(state, house, digit))?;
            }
        }
        while self.singles_seen < state.removals.len() {
            let (cell, digit) = removal(state, &mut self.singles_seen);
            naked::check(state, cell)?;
            for index in 0..if with_hidden { state.houses_of(cell).len() } else { 0 } {
                hidden::check(state, state.houses_of(cell)[index].house(), digit)?;
            }
        }
        Ok(())
    }
}

/// The removal at `cursor`, which moves on by one.
#[inline]
fn removal(state: &State, cursor: &mut usize) -> (usize, Digit) {
    let (cell, digit) = state.removals[*cursor];
    *cursor += 1;
    (cell.into(), digit)
}
