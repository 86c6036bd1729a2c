//! Régin's propagator, which finds every naked and hidden subset of a house at once.
//!
//! Match each cell with a digit of its own. A cell can then take another digit only if that digit's owner can move
//! on too, and so on round a cycle back to the first.

use crate::{Digit, DigitSet};

/// Narrows the candidates of one whole house to those that some completion of it uses. False if it has none.
pub(crate) fn propagate(house: &mut [DigitSet]) -> bool {
    let mut matching = Matching { owners: [0; 64], taken: DigitSet::EMPTY };
    if !(0..house.len()).all(|place| matching.augment(house, place, &mut DigitSet::default())) {
        return false;
    }
    // A digit leads to the candidates of its owner. Peel off the strongly connected groups of that graph.
    let mut left = matching.taken;
    while let Some(start) = left.first().map(DigitSet::from) {
        let leads_to = |digit: Digit| house[matching.owner(digit)];
        let onward = closure(start, |set| set.iter().fold(set, |reached, digit| reached | leads_to(digit)) & left);
        let group =
            closure(start, |set| (onward - set).iter().filter(|&digit| !(leads_to(digit) & set).is_empty()).collect());
        group.iter().for_each(|digit| house[matching.owner(digit)] &= group);
        left -= group;
    }
    true
}

/// Grows a set by `step` until it stops growing.
fn closure(mut set: DigitSet, step: impl Fn(DigitSet) -> DigitSet) -> DigitSet {
    loop {
        let grown = set | step(set);
        if grown == set {
            return set;
        }
        set = grown;
    }
}

struct Matching {
    /// The place that each digit in `taken` is matched with.
    owners: [u8; 64],
    taken: DigitSet,
}

impl Matching {
    fn owner(&self, digit: Digit) -> usize {
        self.owners[digit.index()].into()
    }

    /// Finds `place` a digit, moving other cells on if need be. It recurses once for each digit at most.
    fn augment(&mut self, house: &[DigitSet], place: usize, tried: &mut DigitSet) -> bool {
        let options = house[place] - *tried;
        *tried |= options;
        let free = (options - self.taken).first();
        let Some(digit) = free.or_else(|| options.iter().find(|&digit| self.augment(house, self.owner(digit), tried)))
        else {
            return false;
        };
        self.owners[digit.index()] = place as u8;
        self.taken.insert(digit);
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    /// Adds to `used` the digits of every way to finish `chosen`.
    fn complete(house: &[DigitSet], chosen: &mut Vec<Digit>, used: &mut [DigitSet]) {
        let Some(&candidates) = house.get(chosen.len()) else {
            return used.iter_mut().zip(chosen).for_each(|(used, digit)| used.insert(*digit));
        };
        for digit in candidates - chosen.iter().copied().collect() {
            chosen.push(digit);
            complete(house, chosen, used);
            chosen.pop();
        }
    }

    /// The generator's hard class rests on this, so it has to be exact and not merely sound.
    #[test]
    fn every_house_of_four_keeps_exactly_what_a_completion_uses() {
        for bits in 0..1 << 16 {
            let mut house = [0, 4, 8, 12].map(|shift| DigitSet::from_bits(bits >> shift & 15));
            let mut used = [DigitSet::EMPTY; 4];
            complete(&house, &mut Vec::new(), &mut used);
            assert_eq!(
                super::propagate(&mut house).then_some(house),
                (!used[0].is_empty()).then_some(used),
                "{bits:04x}"
            );
        }
    }
}
