//! One board of each kind, from a seed and an index.

use std::fmt;

use super::climb::{Climber, Target};
use super::counter::SolutionCounter;
use super::draft::{Draft, pick};
use super::logic::Logic;
use super::pattern::Orbit;
use super::{GenerateError, GeneratorBuilder, Kind, boxed_grid, irregular_grid, killer};
use crate::Rng;
use crate::human::Rater;
use crate::{Board, Solver};

/// An endless numbered series of boards, the same on every machine and in every release.
///
/// Each board is made apart from the others, so threads can share out the numbers. They may repeat on tiny layouts.
///
/// ```
/// use ninefold::generate::{ClueSymmetry, Difficulty, Generator};
///
/// let mut generator =
///     Generator::builder(42).clues(30).symmetry(ClueSymmetry::Rotate180).difficulty(Difficulty::Locked).build()?;
/// for index in 0..3 {
///     let board = generator.board(index)?;
///     assert_eq!(board.givens().count(), 30);
///     assert_eq!(Difficulty::of(&board), Difficulty::Locked);
/// }
/// # Ok::<(), ninefold::generate::GenerateError>(())
/// ```
pub struct Generator {
    settings: GeneratorBuilder,
    orbits: Vec<Orbit>,
    logic: Logic,
    counter: SolutionCounter,
    /// There only if a rating is asked for.
    rater: Option<Box<Rater>>,
}

impl Generator {
    /// Starts the settings of a generator. With no more of them, it makes minimal 9x9 puzzles.
    pub fn builder(seed: u64) -> GeneratorBuilder {
        GeneratorBuilder::new(seed)
    }

    pub(super) fn new(settings: GeneratorBuilder) -> Self {
        Self {
            orbits: settings.symmetry.orbits(&settings.layout),
            logic: Logic::new(&settings.layout),
            counter: SolutionCounter::new(settings.timeout, settings.cancel.clone(), settings.describe()),
            rater: settings.rating.map(|_| Box::default()),
            settings,
        }
    }

    /// The same generator with another solver for its counts, which changes its speed and never its boards.
    ///
    /// The strategy must take pencilmarks, and rules if the layout has any. The generator's time limit and token replace the solver's limits.
    #[must_use]
    pub fn with_solver(mut self, solver: Solver) -> Self {
        self.counter.solver = solver;
        self
    }

    /// Board number `index` of the series, counted from zero.
    ///
    /// # Errors
    /// If the layout has no solution, the time runs out, or the token is cancelled.
    pub fn board(&mut self, index: u64) -> Result<Board, GenerateError> {
        let _span = tracing::debug_span!("generate", index).entered();
        let rng = &mut Rng::derived(self.settings.seed, index);
        self.counter.start_clock();
        if self.settings.kind == Kind::Killer {
            return self.killer(rng);
        }
        self.check_room_for_several()?;
        loop {
            self.counter.poll()?;
            if let Some(draft) = self.attempt(rng)? {
                return Ok(draft.board());
            }
        }
    }

    fn killer(&mut self, rng: &mut Rng) -> Result<Board, GenerateError> {
        let mut retries = killer::retries(self.settings.layout.side());
        loop {
            let grid = self.full_grid(rng)?;
            self.counter.poll()?;
            let Some(clues) = self.blank(grid.clone(), self.settings.clues.unwrap_or(0), rng) else { continue };
            let cages = killer::cages(&grid, &clues.board(), &mut self.logic, &self.counter, rng)?;
            if retries == 0 || cages.iter().all(|cage| cage.len() > 1) {
                return killer::board(&grid, &clues, &cages);
            }
            retries -= 1;
        }
    }

    /// Houses alone always leave an empty board several solutions or none, but rules may leave one.
    fn check_room_for_several(&mut self) -> Result<(), GenerateError> {
        let GeneratorBuilder { kind, layout, .. } = &self.settings;
        if *kind == Kind::Multiple && layout.has_rules() && self.counter.count(&Board::empty(layout), 2)? == 1 {
            let reason = "no board on this layout has several solutions: its rules alone leave only one".into();
            return Err(GenerateError::Impossible { reason });
        }
        Ok(())
    }

    /// Tries to make the board from one new grid.
    fn attempt(&mut self, rng: &mut Rng) -> Result<Option<Draft>, GenerateError> {
        let GeneratorBuilder { kind, clues, difficulty, rating, .. } = self.settings;
        let grid = self.full_grid(rng)?;
        let draft = match (kind, clues) {
            (Kind::Full, _) => Some(grid),
            (Kind::Unique | Kind::Minimal, _) => {
                self.climb(grid, Target { clues, difficulty, rating, minimal: kind == Kind::Minimal }, rng)?
            }
            (_, Some(clues)) => self.blank(grid, clues, rng),
            // Where the rules need no clue, there must still be one to change.
            (_, None) => match self.climb(grid.clone(), Target::default(), rng)? {
                Some(draft) if draft.clues() == 0 => self.blank(grid, self.orbits[0].len(), rng),
                draft => draft,
            },
        };
        match (kind, draft) {
            (Kind::Multiple, Some(draft)) => self.loosen(draft, rng),
            (Kind::Unsolvable, Some(draft)) => self.spoil(draft, rng),
            (_, draft) => Ok(draft),
        }
    }

    fn full_grid(&mut self, rng: &mut Rng) -> Result<Draft, GenerateError> {
        let layout = &self.settings.layout;
        let values = if boxed_grid::suits(layout) {
            boxed_grid::fill(layout, &self.counter, rng)
        } else {
            irregular_grid::fill(layout, &mut self.logic, &mut self.counter, rng)
        };
        Ok(Draft::new(layout, values?))
    }

    fn climb(&mut self, grid: Draft, target: Target, rng: &mut Rng) -> Result<Option<Draft>, GenerateError> {
        let Self { orbits, logic, counter, rater, .. } = self;
        Climber { target, orbits, logic, counter, rater: rater.as_deref_mut(), rng }.run(grid)
    }

    /// Removes random orbits down to exactly `clues`, unless their sizes happen not to add up.
    fn blank(&self, mut draft: Draft, clues: usize, rng: &mut Rng) -> Option<Draft> {
        for orbit in rng.permutation(self.orbits.len()).into_iter().map(|index| &self.orbits[index]) {
            if draft.clues() >= clues + orbit.len() {
                orbit.iter().for_each(|&cell| _ = draft.take(cell));
            }
        }
        (draft.clues() == clues).then_some(draft)
    }

    /// The draft, less one orbit if no number of clues is set, provided that it then has several solutions.
    fn loosen(&mut self, mut draft: Draft, rng: &mut Rng) -> Result<Option<Draft>, GenerateError> {
        if self.settings.clues.is_none() {
            let given: Vec<&Orbit> = self.orbits.iter().filter(|orbit| draft.given(orbit[0]).is_some()).collect();
            given[rng.below(given.len())].iter().for_each(|&cell| _ = draft.take(cell));
        }
        Ok((self.counter.count(&draft.board(), 2)? > 1).then_some(draft))
    }

    /// Changes one clue, so that no house or rule is broken and no solution is left.
    fn spoil(&mut self, mut draft: Draft, rng: &mut Rng) -> Result<Option<Draft>, GenerateError> {
        for cell in rng.permutation(self.settings.layout.cells().len()) {
            let Some(right) = draft.take(cell) else { continue };
            if let Some(wrong) = pick(draft.legal(cell) - right.into(), rng) {
                draft.give(cell, wrong);
                if let Some(board) = draft.checked_board()
                    && !self.counter.is_solvable(&board)?
                {
                    return Ok(Some(draft));
                }
                draft.take(cell);
            }
            draft.give(cell, right);
        }
        Ok(None)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("settings", &self.settings).finish_non_exhaustive()
    }
}
