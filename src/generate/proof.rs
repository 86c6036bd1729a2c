//! The generator's own proof that cages leave one solution.
//!
//! A solver's proof can take for ever on a large killer, and no limit on it would mean the same in the next release.
//! This search is frozen, so its budget can be too.

use std::collections::HashMap;
use std::rc::Rc;

use super::GenerateError;
use super::counter::SolutionCounter;
use super::draft::Draft;
use super::logic::{Contradiction, Logic, Marks, is_solved};
use crate::{Board, DigitSet};

/// The guesses that a proof may take on a 9x9. It falls with the square of the number of cells.
const GUESSES_ON_9X9: u64 = 100;

/// The indices of some cells.
pub(super) type Cage = Vec<usize>;

/// Cells with different digits, and each set of digits that gives their sum.
struct Sum {
    cells: Cage,
    sets: Rc<[DigitSet]>,
}

pub(super) struct Prover<'a> {
    grid: &'a Draft,
    givens: &'a Board,
    /// The most cells in a sum.
    largest: usize,
    logic: &'a mut Logic,
    counter: &'a SolutionCounter,
    /// By the number of digits and their sum.
    known_sets: HashMap<(usize, u32), Rc<[DigitSet]>>,
}

impl<'a> Prover<'a> {
    /// Sums are read from the full `grid`.
    pub fn new(
        grid: &'a Draft,
        givens: &'a Board,
        largest: usize,
        logic: &'a mut Logic,
        counter: &'a SolutionCounter,
    ) -> Self {
        Self { grid, givens, largest, logic, counter, known_sets: HashMap::new() }
    }

    /// Whether a short search shows that the houses, the givens and the cages leave no other solution than the grid.
    pub fn proves_unique(&mut self, cages: &[Cage]) -> Result<bool, GenerateError> {
        let sums = self.sums(cages);
        let budget = GUESSES_ON_9X9 * 81 * 81 / (self.grid.clues() as u64).pow(2);
        let (mut open, mut solutions, mut guesses) = (Vec::from_iter(self.logic.start(self.givens)), 0, 0);
        while let Some(mut marks) = open.pop() {
            self.counter.poll()?;
            if self.propagate(&mut marks, &sums).is_err() {
                continue;
            }
            let narrowest =
                (0..marks.len()).filter(|&cell| !is_solved(marks[cell])).min_by_key(|&cell| marks[cell].len());
            match narrowest.and_then(|cell| Some((cell, marks[cell].first()?))) {
                None => solutions += 1,
                Some((cell, digit)) => {
                    guesses += 1;
                    let mut without = marks.clone();
                    open.extend(self.logic.exclude(&mut without, cell, digit.into()).map(|()| without));
                    open.extend(self.logic.assume(&mut marks, cell, digit).map(|()| marks));
                }
            }
            if solutions > 1 || guesses > budget {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The cages, and what is left of each house beside the cages that lie within it.
    fn sums(&mut self, cages: &[Cage]) -> Vec<Sum> {
        let layout = self.givens.layout();
        let mut sticks_out = vec![Cage::new(); layout.houses().len()];
        let houses_of = |cell: usize| layout.house_indices(layout.cells()[cell]);
        for cage in cages {
            for &cell in cage {
                let is_left = |house: &&u16| cage.iter().any(|&other| !houses_of(other).contains(house));
                houses_of(cell).iter().filter(is_left).for_each(|&house| sticks_out[usize::from(house)].push(cell));
            }
        }
        let small = cages.iter().cloned().chain(sticks_out).filter(|cells| (1..=self.largest).contains(&cells.len()));
        let with_sets = |cells: Cage| {
            let sets = self.known_sets.entry((cells.len(), self.grid.sum_of(&cells)));
            let sets = sets.or_insert_with_key(|&(count, sum)| sets_of(layout.digits(), count, sum).into());
            Sum { sets: Rc::clone(sets), cells }
        };
        small.map(with_sets).collect()
    }

    /// Applies the sums and singles until neither finds more.
    fn propagate(&mut self, marks: &mut Marks, sums: &[Sum]) -> Result<(), Contradiction> {
        let mut kept = marks.clone();
        loop {
            sums.iter().for_each(|sum| sum.prune(&mut kept));
            if kept == *marks {
                return Ok(());
            }
            self.logic.keep(marks, &kept)?;
            kept.copy_from_slice(marks);
        }
    }
}

impl Sum {
    /// Keeps the digits of the sets that the cells can still make up, less those that another of them holds.
    fn prune(&self, marks: &mut [DigitSet]) {
        let each = || self.cells.iter().map(|&cell| marks[cell]);
        let (all, placed) = (union(each()), union(each().filter(|&digits| is_solved(digits))));
        let fits = |&set: &DigitSet| (set - all).is_empty() && each().all(|digits| !(digits & set).is_empty());
        let allowed = union(self.sets.iter().copied().filter(fits));
        for &cell in &self.cells {
            marks[cell] = marks[cell] & if is_solved(marks[cell]) { allowed } else { allowed - placed };
        }
    }
}

fn union(sets: impl Iterator<Item = DigitSet>) -> DigitSet {
    sets.fold(DigitSet::EMPTY, |all, set| all | set)
}

/// Every set of `count` of the `digits` that adds up to `sum`.
fn sets_of(mut digits: DigitSet, count: usize, sum: u32) -> Vec<DigitSet> {
    if count == 0 {
        return Vec::from_iter((sum == 0).then_some(DigitSet::EMPTY));
    }
    let mut sets = Vec::new();
    while let Some(least) = digits.pop_first()
        && let Some(rest) = sum.checked_sub(least.get().into())
    {
        sets.extend(sets_of(digits, count - 1, rest).into_iter().map(|set| set | least.into()));
    }
    sets
}
