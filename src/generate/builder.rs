//! What to generate.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::options::Clues;
use super::{ClueSymmetry, Difficulty, GenerateError, Generator};
use crate::human::Rating;
use crate::{CancelToken, Layout};

/// The kind of board that a [`Generator`] makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// One solution, and as few clues as the other settings allow. With no other setting, the puzzle is minimal.
    #[default]
    Unique,
    /// One solution, which is lost if any one clue is removed, whatever the other settings.
    Minimal,
    /// A full grid.
    Full,
    /// Several solutions. Without a number of clues, it is a unique puzzle less one clue and its symmetric images.
    Multiple,
    /// No two clues clash, but there is no solution. It is a solvable board with one clue changed.
    Unsolvable,
    /// A full grid blanked at random to a number of clues. It has at least one solution, and takes no solving to make.
    Blanked,
    /// One solution, on a layout of its own whose connected cages cover the grid. It has no givens unless a number of
    /// clues is set.
    Killer,
}

/// The settings of a [`Generator`]. Made by [`Generator::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GeneratorBuilder {
    pub(super) seed: u64,
    pub(super) layout: Layout,
    pub(super) kind: Kind,
    pub(crate) stated_clues: Option<Clues>,
    /// Their number, once the layout is settled.
    pub(super) clues: Option<usize>,
    pub(super) symmetry: ClueSymmetry,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) rating: Option<(Rating, Rating)>,
    pub(super) timeout: Duration,
    pub(super) cancel: Option<CancelToken>,
}

impl GeneratorBuilder {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            layout: Layout::classic(),
            kind: Kind::default(),
            stated_clues: None,
            clues: None,
            symmetry: ClueSymmetry::default(),
            difficulty: None,
            rating: None,
            timeout: Duration::from_secs(30),
            cancel: None,
        }
    }

    /// The boards' layout. The default is the classic 9x9.
    ///
    /// With [rules](crate::Rule), no difficulty or rating can be asked for.
    pub fn layout(mut self, layout: &Layout) -> Self {
        self.layout = layout.clone();
        self
    }

    /// The kind of board. The default is [`Kind::Unique`].
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// Asks for exactly this many clues.
    pub fn clues(mut self, clues: usize) -> Self {
        self.stated_clues = Some(Clues::Exactly(clues));
        self
    }

    /// Asks for a symmetric pattern of clues.
    pub fn symmetry(mut self, symmetry: ClueSymmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Asks for a difficulty, which only unique and minimal puzzles have.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some(difficulty);
        self
    }

    /// Asks for a [rating](crate::human) within a range, which only unique and minimal puzzles have.
    pub fn rating(mut self, range: RangeInclusive<Rating>) -> Self {
        self.rating = Some(range.into_inner());
        self
    }

    /// The time allowed for each board: 30 seconds by default, and no limit for [`Duration::MAX`].
    ///
    /// It decides whether a board comes, and never which.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Gives up once `token`, or a clone of it, is cancelled.
    pub fn cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Checks the settings and makes the generator.
    ///
    /// # Errors
    /// If the settings contradict each other, or ask for a board that is known not to exist.
    pub fn build(mut self) -> Result<Generator, GenerateError> {
        self.clues = self.stated_clues.map(|clues| clues.among(self.layout.cells().len()));
        match self.why_impossible() {
            Some(reason) => Err(GenerateError::Impossible { reason }),
            None => Ok(Generator::new(self)),
        }
    }
}
