//! What to decide next.

use super::options::Branching;
use super::state::{Conflict, State};
use crate::{Digit, Layout};

/// A question with one right answer among a few alternatives.
#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    /// Which digit goes in this cell?
    Cell(usize),
    /// Where in this house does the digit go?
    Place(usize, Digit),
}

impl Question {
    /// A bit for each alternative.
    pub fn alternatives(self, state: &State) -> u64 {
        match self {
            Self::Cell(cell) => state.candidates[cell].bits(),
            Self::Place(house, digit) => state.places(house, digit),
        }
    }

    /// The cell and digit of the alternative with this bit.
    pub fn answer(self, state: &State, bit: usize) -> (usize, Digit) {
        match self {
            Self::Cell(cell) => (cell, Digit::from_index(bit)),
            Self::Place(house, digit) => (state.cell_at(house, bit), digit),
        }
    }

    /// The conflict that it is to have no alternative.
    pub fn conflict(self) -> Conflict {
        match self {
            Self::Cell(cell) => Conflict::Cell(cell),
            Self::Place(house, _) => Conflict::House(house),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Brancher {
    branching: Branching,
    /// For each cell, one more than the failures seen in its houses during this search.
    weights: Vec<u64>,
}

impl Brancher {
    pub fn new(branching: Branching, layout: &Layout) -> Self {
        Self { branching, weights: vec![1; layout.cells().len()] }
    }

    pub fn forget(&mut self) {
        self.weights.fill(1);
    }

    pub fn learn(&mut self, state: &State, conflict: Conflict, propagated: &[u16]) {
        let mut bump = |house| (0..state.side).for_each(|place| self.weights[state.cell_at(house, place)] += 1);
        match conflict {
            _ if self.branching != Branching::Wdeg => {}
            Conflict::House(house) => bump(house),
            Conflict::Cell(cell) => state.houses_of(cell).iter().for_each(|of| bump(of.house())),
            Conflict::Propagator(_) => propagated.iter().for_each(|&cell| self.weights[usize::from(cell)] += 1),
        }
    }

    /// The next question, or `None` when every cell is placed. On a tie, the first stays.
    pub fn choose(&self, state: &State) -> Option<Question> {
        match self.branching {
            Branching::First => state.open.minimum().map(Question::Cell),
            Branching::MinCell => min_cell(state).map(Question::Cell),
            Branching::MinAny => min_any(state),
            Branching::Wdeg => self.wdeg(state).map(Question::Cell),
        }
    }

    /// The cell with the fewest candidates for each failure, which draws the search to where it goes wrong.
    fn wdeg(&self, state: &State) -> Option<usize> {
        let ratio = |cell: usize| (cell, state.candidates[cell].len() as u64, self.weights[cell]);
        let best = state
            .open
            .ones()
            .map(ratio)
            .reduce(|best, next| if next.1 * best.2 < best.1 * next.2 { next } else { best });
        best.map(|(cell, ..)| cell)
    }
}

fn min_cell(state: &State) -> Option<usize> {
    state.open.ones().min_by_key(|&cell| state.candidates[cell].len())
}

/// The cell, or the digit in a house, with the fewest alternatives.
fn min_any(state: &State) -> Option<Question> {
    let cell = min_cell(state)?;
    let (mut best, mut fewest) = (Question::Cell(cell), state.candidates[cell].len());
    for (house, digit) in state.house_digits() {
        let places = state.places(house, digit);
        let count = places.count_ones() as usize;
        let is_placed = || count == 1 && !state.open.contains(state.cell_at(house, places.trailing_zeros() as usize));
        if count < fewest && !is_placed() {
            (best, fewest) = (Question::Place(house, digit), count);
        }
    }
    Some(best)
}
