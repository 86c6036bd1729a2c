//! From a full grid to a unique puzzle that meets a target: remove clues, then search locally if that falls short.

use smallvec::SmallVec;

use super::counter::SolutionCounter;
use super::difficulty::{FURTHEST_FROM_HARD, Inference, infer, shortfall};
use super::draft::{Draft, pick};
use super::logic::Logic;
use super::pattern::Orbit;
use super::{Difficulty, GenerateError};
use crate::Digit;
use crate::Rng;
use crate::human::{Rater, Rating};

/// The search gives up on a grid after this many steps without a new best.
const PATIENCE: usize = 3000;
/// How many blank orbits are tried as the one that mends a puzzle.
const ORBITS_TRIED: usize = 64;
/// In hundredths, as [`shortfall`] is.
const MOST_HARDNESS_LOST: usize = 2000;

/// What a unique puzzle must be besides.
#[derive(Clone, Copy, Default)]
pub(super) struct Target {
    pub clues: Option<usize>,
    pub difficulty: Option<Difficulty>,
    /// The least and the most.
    pub rating: Option<(Rating, Rating)>,
    /// Whether every single clue must be needed, and not only every orbit.
    pub minimal: bool,
}

/// How far a puzzle is from its target. The earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    clues: usize,
    difficulty: usize,
    /// In tenths.
    rating: u8,
    spare_clues: usize,
}

pub(super) struct Climber<'a> {
    pub target: Target,
    pub orbits: &'a [Orbit],
    pub logic: &'a mut Logic,
    pub counter: &'a mut SolutionCounter,
    pub rater: Option<&'a mut Rater>,
    pub rng: &'a mut Rng,
}

impl Climber<'_> {
    /// A puzzle that meets the target, or `None` if it is better to start again from another grid.
    pub fn run(&mut self, mut draft: Draft) -> Result<Option<Draft>, GenerateError> {
        self.dig(&mut draft)?;
        let mut distance = self.distance(&draft)?;
        let (mut best, mut stalled) = (distance, 0);
        while distance != Distance::default() {
            stalled += 1;
            if stalled > PATIENCE {
                return Ok(None);
            }
            let neighbour = self.neighbour(&draft)?;
            if neighbour == draft {
                continue;
            }
            let its_distance = self.distance(&neighbour)?;
            // A little loss of hardness is let through, or the search would stay on the first peak that it finds.
            let tolerated = Distance { difficulty: distance.difficulty + self.slack(), ..distance };
            if its_distance <= tolerated {
                (draft, distance) = (neighbour, its_distance);
            }
            if distance < best {
                (best, stalled) = (distance, 0);
            }
        }
        Ok(Some(draft))
    }

    fn slack(&mut self) -> usize {
        if self.target.difficulty == Some(Difficulty::Hard) { self.rng.below(MOST_HARDNESS_LOST) } else { 0 }
    }

    /// Removes, in random order, each orbit that the puzzle can do without, until it is down to the target's clues.
    fn dig(&mut self, draft: &mut Draft) -> Result<(), GenerateError> {
        let floor = if self.target.minimal { 0 } else { self.target.clues.unwrap_or(0) };
        for orbit in self.shuffled_orbits(draft, true) {
            let orbit = &self.orbits[orbit];
            if draft.clues() < floor + orbit.len() {
                continue;
            }
            let taken: SmallVec<[(usize, Digit); 8]> =
                orbit.iter().filter_map(|&cell| Some((cell, draft.take(cell)?))).collect();
            let can_spare = match taken[..] {
                [(cell, digit)] if !self.has_ceiling() => draft.forces(cell, digit, self.counter)?,
                _ => self.is_sound(draft)?,
            };
            if !can_spare {
                taken.into_iter().for_each(|(cell, digit)| draft.give(cell, digit));
            }
        }
        Ok(())
    }

    /// Drops an orbit or two, makes the puzzle sound again with other clues, and digs.
    fn neighbour(&mut self, original: &Draft) -> Result<Draft, GenerateError> {
        let mut draft = original.clone();
        let dropped = 1 + self.rng.below(2);
        for orbit in self.shuffled_orbits(&draft, true).into_iter().take(dropped) {
            self.orbits[orbit].iter().for_each(|&cell| _ = draft.take(cell));
        }
        let floor = self.target.clues.unwrap_or(0);
        let wants_few_clues = !self.has_ceiling() && original.clues() > floor;
        if !(wants_few_clues && self.mend_with_one_orbit(&mut draft, original)?) {
            for orbit in self.shuffled_orbits(&draft, false) {
                self.orbits[orbit].iter().try_for_each(|&cell| draft.give_any(cell, self.counter, self.rng))?;
                if draft.clues() >= floor && self.is_sound(&draft)? {
                    break;
                }
            }
        }
        self.dig(&mut draft)?;
        Ok(draft)
    }

    /// Looks for one new orbit that makes the draft unique. So small a step keeps most of what the search has won.
    fn mend_with_one_orbit(&mut self, draft: &mut Draft, original: &Draft) -> Result<bool, GenerateError> {
        for orbit in self.shuffled_orbits(draft, false).into_iter().take(ORBITS_TRIED) {
            let (first, others) = (self.orbits[orbit][0], &self.orbits[orbit][1..]);
            for digit in draft.legal(first).iter().filter(|&digit| original.given(first) != Some(digit)) {
                draft.give(first, digit);
                let is_filled = others
                    .iter()
                    .all(|&cell| pick(draft.legal(cell), self.rng).map(|digit| draft.give(cell, digit)).is_some());
                if is_filled && draft.count(2, self.counter)? == 1 {
                    return Ok(true);
                }
                self.orbits[orbit].iter().for_each(|&cell| _ = draft.take(cell));
            }
        }
        Ok(false)
    }

    /// The indices of the given orbits, or of the blank ones.
    fn shuffled_orbits(&mut self, draft: &Draft, given: bool) -> Vec<usize> {
        let is_wanted = |&orbit: &usize| draft.given(self.orbits[orbit][0]).is_some() == given;
        let mut orbits: Vec<usize> = (0..self.orbits.len()).filter(is_wanted).collect();
        self.rng.shuffle(&mut orbits);
        orbits
    }

    /// The inference that must be enough to solve the puzzle, if the target names one.
    fn ceiling(&self) -> Option<Difficulty> {
        self.target.difficulty.filter(|&difficulty| difficulty < Difficulty::Search)
    }

    fn has_ceiling(&self) -> bool {
        self.ceiling().is_some() || self.target.rating.is_some()
    }

    /// By how many tenths a unique draft rates below the target, or `None` if it rates above or cannot be rated.
    fn rating_shortfall(&mut self, draft: &Draft) -> Result<Option<u8>, GenerateError> {
        let (Some((least, most)), Some(rater)) = (self.target.rating, &mut self.rater) else { return Ok(Some(0)) };
        let rating = rater.rate_up_to(most, &draft.board(), &mut || self.counter.poll().is_err());
        // A rating that was cut short must not pass for one that is too high.
        self.counter.poll()?;
        Ok(rating.map(|rating| least.tenths().saturating_sub(rating.tenths())))
    }

    /// Whether a solvable draft has only one solution, and is no harder than the target.
    fn is_sound(&mut self, draft: &Draft) -> Result<bool, GenerateError> {
        Ok(self.is_unique_within_difficulty(draft)? && self.rating_shortfall(draft)?.is_some())
    }

    fn is_unique_within_difficulty(&mut self, draft: &Draft) -> Result<bool, GenerateError> {
        let Some(ceiling) = self.ceiling() else {
            return Ok(self.counter.count(&draft.board(), 2)? == 1);
        };
        self.counter.poll()?;
        Ok(matches!(infer(self.logic, &draft.board()), Inference::Decides(level) if level <= ceiling))
    }

    fn distance(&mut self, draft: &Draft) -> Result<Distance, GenerateError> {
        let clues = self.target.clues.map_or(0, |clues| clues.abs_diff(draft.clues()));
        let difficulty = match self.target.difficulty.map(|wanted| (wanted, infer(self.logic, &draft.board()))) {
            Some((Difficulty::Hard, Inference::Decides(_))) => FURTHEST_FROM_HARD,
            Some((Difficulty::Hard, Inference::Leaves(marks))) => {
                shortfall(self.logic, &marks, || self.counter.poll())?
            }
            Some((wanted, Inference::Decides(level))) => usize::from(level != wanted),
            Some((_, Inference::Leaves(_))) | None => 0,
        };
        // Digging single cells against the solver's count leaves no clue to spare.
        let may_have_spares = self.has_ceiling() || self.orbits.iter().any(|orbit| orbit.len() > 1);
        let spare_clues = if self.target.minimal && may_have_spares { self.spare_clues(draft.clone())? } else { 0 };
        let rating = self.rating_shortfall(draft)?.unwrap_or(u8::MAX);
        Ok(Distance { clues, difficulty, rating, spare_clues })
    }

    fn spare_clues(&mut self, mut draft: Draft) -> Result<usize, GenerateError> {
        let mut spare = 0;
        for &cell in self.orbits.iter().flatten() {
            if let Some(digit) = draft.take(cell) {
                spare += usize::from(draft.forces(cell, digit, self.counter)?);
                draft.give(cell, digit);
            }
        }
        Ok(spare)
    }
}
