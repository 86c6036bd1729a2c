//! Running the rules of an inference level until none has more to say.

mod alldiff;
mod hidden;
mod locked;
mod naked;

use fixedbitset::FixedBitSet;

use super::options::Infer;
use super::state::{Conflict, State};
use crate::{Digit, Halt, Layout, Search};
use locked::Overlaps;

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    level: Infer,
    overlaps: Overlaps,
    /// How many of the state's removals each tier of rules has looked at.
    singles_seen: usize,
    locked_seen: usize,
    alldiff_seen: usize,
    /// The houses that have changed since `alldiff` last filtered them.
    stale: FixedBitSet,
    /// Whether the state is freshly loaded, so that everything needs a look and not only what was removed.
    fresh: bool,
}

impl Rules {
    pub fn new(level: Infer, layout: &Layout) -> Self {
        let stale = FixedBitSet::with_capacity(layout.houses().len());
        Self { level, overlaps: Overlaps::new(layout), stale, ..Self::default() }
    }

    /// Forgets all pending work, for a state that has just been loaded (`fresh`) or taken back to a fixed point.
    pub fn restart(&mut self, state: &State, fresh: bool) {
        let seen = state.removals.len();
        (self.singles_seen, self.locked_seen, self.alldiff_seen, self.fresh) = (seen, seen, seen, fresh);
        self.stale.set_range(.., fresh);
    }

    /// Propagates to a fixed point, or to the first conflict.
    pub fn apply(&mut self, state: &mut State, search: &mut Search<'_>) -> Result<Option<Conflict>, Halt> {
        if self.level == Infer::None {
            return Ok(None);
        }
        loop {
            match self.advance(state) {
                Ok(true) => search.step()?,
                Ok(false) => return Ok(None),
                Err(conflict) => return Ok(Some(conflict)),
            }
        }
    }

    /// Runs the singles dry, and then a costlier rule until it removes something. False if none does.
    fn advance(&mut self, state: &mut State) -> Result<bool, Conflict> {
        self.singles(state)?;
        let before = state.removals.len();
        if std::mem::take(&mut self.fresh) && self.level >= Infer::Locked {
            self.locked_seen = before;
            state.house_digits().for_each(|(house, digit)| self.overlaps.check(state, house, digit));
        }
        while self.level >= Infer::Locked && self.locked_seen < before && state.removals.len() == before {
            let (cell, digit) = removal(state, &mut self.locked_seen);
            for index in 0..state.houses_of(cell).len() {
                self.overlaps.check(state, state.houses_of(cell)[index].house(), digit);
            }
        }
        if self.level < Infer::AllDiff || state.removals.len() > before {
            return Ok(state.removals.len() > before);
        }
        while self.alldiff_seen < before {
            let (cell, _) = removal(state, &mut self.alldiff_seen);
            self.stale.extend(state.houses_of(cell).iter().map(|of| of.house()));
        }
        let Some(house) = self.stale.minimum() else { return Ok(false) };
        self.stale.remove(house);
        alldiff::check(state, house).map(|()| true)
    }

    fn singles(&mut self, state: &mut State) -> Result<(), Conflict> {
        let with_hidden = self.level >= Infer::Singles;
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
