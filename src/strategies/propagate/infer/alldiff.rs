//! Régin's filter: a candidate stays only if its house can be completed with it.
//!
//! This finds every naked and hidden subset at once. Match each open cell with a digit of its own. A cell can then
//! take another digit only if that digit's owner can move on too, and so on round a cycle back to the first.

use crate::strategies::bits::ones;
use crate::strategies::propagate::state::{Conflict, State};
use crate::{Digit, DigitSet};

pub(super) fn check(state: &mut State, house: usize) -> Result<(), Conflict> {
    let mut matching = Matching { owners: [0; 64], taken: 0 };
    for place in 0..state.side {
        let cell = state.cell_at(house, place);
        if state.open.contains(cell) && !matching.augment(state, cell, &mut 0) {
            return Err(Conflict::House(house));
        }
    }
    // A digit leads to the candidates of its owner. Peel off the strongly connected groups of that graph.
    let leads_to = |state: &State, digit: usize| state.candidates[usize::from(matching.owners[digit])].bits();
    let mut left = matching.taken;
    while left != 0 {
        let start = left & left.wrapping_neg();
        let onward = closure(start, |set| ones(set).fold(0, |reached, digit| reached | leads_to(state, digit)) & left);
        let group = closure(start, |set| {
            ones(onward & !set)
                .filter(|&digit| leads_to(state, digit) & set != 0)
                .fold(0, |bits, digit| bits | 1 << digit)
        });
        for cell in ones(group).map(|digit| usize::from(matching.owners[digit])) {
            (state.candidates[cell] - DigitSet::from_bits(group)).iter().for_each(|digit| state.remove(cell, digit));
        }
        left &= !group;
    }
    Ok(())
}

/// Grows a set by `step` until it stops growing.
fn closure(mut set: u64, step: impl Fn(u64) -> u64) -> u64 {
    loop {
        let grown = set | step(set);
        if grown == set {
            return set;
        }
        set = grown;
    }
}

struct Matching {
    /// The cell that each digit in `taken` is matched with.
    owners: [u16; 64],
    taken: u64,
}

impl Matching {
    /// Finds `cell` a digit, moving other cells on if need be. It recurses once for each digit at most.
    fn augment(&mut self, state: &State, cell: usize, tried: &mut u64) -> bool {
        let options = state.candidates[cell].bits() & !*tried;
        *tried |= options;
        let free = DigitSet::from_bits(options & !self.taken).first().map(Digit::index);
        let found = free.or_else(|| ones(options).find(|&digit| self.augment(state, self.owners[digit].into(), tried)));
        found.inspect(|&digit| (self.owners[digit], self.taken) = (cell as u16, self.taken | 1 << digit)).is_some()
    }
}
