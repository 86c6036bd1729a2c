//! What to generate, and refusing at once what cannot exist.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::difficulty::HARD;
use super::pattern::can_total;
use super::{ClueSymmetry, Difficulty, GenerateError, Generator};
use crate::human::{Rating, Technique};
use crate::{CancelToken, Layout, RuleKind};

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
        self.clues = Some(clues);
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
    pub fn build(self) -> Result<Generator, GenerateError> {
        let objection = self.objection().or_else(|| self.objection_to_rating(self.rating?));
        match objection.or_else(|| self.objection_to_clues(self.clues?)) {
            Some(reason) => Err(GenerateError::Impossible { reason }),
            None => Ok(Generator::new(self)),
        }
    }

    fn has_one_solution(&self) -> bool {
        matches!(self.kind, Kind::Unique | Kind::Minimal)
    }

    fn objection(&self) -> Option<String> {
        let side = self.layout.side();
        let has_rules = self.layout.has_rules() || self.kind == Kind::Killer;
        let has_cages = self.layout.rules().iter().any(|rule| rule.kind() == RuleKind::Cage);
        Some(match (self.kind, self.difficulty) {
            _ if has_rules && (self.difficulty.is_some() || self.rating.is_some()) => {
                "difficulties and ratings are defined for houses alone, and these puzzles have rules".into()
            }
            (_, Some(Difficulty::Ungraded)) => "'ungraded' is no difficulty to aim for".into(),
            (Kind::Killer, _) if has_cages => "a killer gets cages of its own, and this layout has some already".into(),
            (Kind::Killer, _) if self.clues.is_none() && self.symmetry != ClueSymmetry::None => {
                "a symmetry is of the clues and not of the cages, so a killer needs a number of clues for one".into()
            }
            (_, Some(_)) if !self.has_one_solution() => "only unique and minimal puzzles have a difficulty".into(),
            (Kind::Full, _) if self.clues.is_some() => "a full grid takes no number of clues".into(),
            (Kind::Blanked, _) if self.clues.is_none() => "a blanked grid needs a number of clues to keep".into(),
            (Kind::Multiple | Kind::Unsolvable, _) if side == 1 => "every 1x1 board has exactly one solution".into(),
            (_, Some(Difficulty::Hard)) if side * side * (side - 1) < HARD => {
                format!("a {side}x{side} board has too few candidates to be hard")
            }
            _ => return None,
        })
    }

    fn objection_to_rating(&self, (least, most): (Rating, Rating)) -> Option<String> {
        let range = range_in_words(least, most);
        // Singles end with the naked one. Locked candidates end with claiming, and begin with direct pointing.
        let (easiest, hardest) = match self.difficulty {
            Some(Difficulty::Singles) => (Technique::FullHouse, Some(Technique::NakedSingle)),
            Some(Difficulty::Locked) => (Technique::DirectPointing, Some(Technique::Claiming)),
            Some(_) => (Technique::DirectHiddenPair, None),
            None => (Technique::FullHouse, None),
        };
        let suits_difficulty = most >= easiest.lowest_rating() && hardest.is_none_or(|to| least <= to.lowest_rating());
        Some(match self.difficulty {
            _ if !self.has_one_solution() => "only unique and minimal puzzles have a rating".into(),
            _ if least > most => format!("the ratings {range} run backwards"),
            _ if !(least.tenths()..=most.tenths()).map(Rating::from_tenths).any(Rating::is_attainable) => {
                format!("no technique has a rating of {range}")
            }
            Some(difficulty) if !suits_difficulty => {
                format!("no puzzle of difficulty '{difficulty}' has a rating of {range}")
            }
            _ => return None,
        })
    }

    fn objection_to_clues(&self, clues: usize) -> Option<String> {
        let (side, cells) = (self.layout.side(), self.layout.cells().len());
        let Some(blanks) = cells.checked_sub(clues) else {
            return Some(format!("{clues} clues do not fit in the {cells} cells of a {side}x{side} board"));
        };
        let fewest = self.fewest_clues();
        let orbits = self.symmetry.orbits(&self.layout);
        Some(match self.kind {
            _ if self.has_one_solution() && clues < fewest => {
                format!("no {side}x{side} puzzle with {clues} clues has a unique solution: it takes at least {fewest}")
            }
            Kind::Multiple if blanks < 4 => format!("a second solution takes at least 4 blank cells, not {blanks}"),
            Kind::Unsolvable if blanks == 0 || clues == 0 => {
                "an unsolvable board needs at least one clue and one blank cell".into()
            }
            _ if !can_total(&orbits, clues) => {
                let fits = |&clues: &usize| can_total(&orbits, clues);
                let (below, above) = ((0..clues).rfind(fits)?, (clues..=cells).find(fits)?);
                format!(
                    "no pattern of {clues} clues has {} symmetry: the nearest have {below} and {above}",
                    self.symmetry
                )
            }
            _ => return None,
        })
    }

    /// A number of clues below which no puzzle is unique.
    fn fewest_clues(&self) -> usize {
        let side = self.layout.side();
        let has_only_boxes = self.layout.houses().len() == 3 * side;
        match self.layout.box_shape().filter(|_| has_only_boxes) {
            _ if self.layout.has_rules() => 0,
            // Each was proved by exhaustive search: for 9x9, by McGuire, Tugemann and Civario.
            Some((3, 3)) => 17,
            Some((2, 3) | (3, 2)) => 8,
            Some((2, 2)) => 4,
            // Two digits that are both absent can be swapped.
            _ => side - 1,
        }
    }

    /// The target in words, such as `minimal 9x9 puzzle with 20 clues`.
    pub(super) fn describe(&self) -> String {
        let (adjective, noun) = match self.kind {
            Kind::Unique if self.clues.is_some() || self.difficulty.is_some() || self.rating.is_some() => {
                ("unique", "puzzle")
            }
            Kind::Unique | Kind::Minimal => ("minimal", "puzzle"),
            Kind::Full | Kind::Blanked => ("full", "grid"),
            Kind::Killer => ("unique", "killer"),
            Kind::Multiple => ("ambiguous", "board"),
            Kind::Unsolvable => ("unsolvable", "board"),
        };
        let mut text = format!("{adjective} {0}x{0} {noun}", self.layout.side());
        let details = [
            self.clues.map(|clues| format!("{clues} clues")),
            (self.symmetry != ClueSymmetry::None).then(|| format!("{} symmetry", self.symmetry)),
            self.difficulty.map(|difficulty| format!("difficulty '{difficulty}'")),
            self.rating.map(|(least, most)| format!("a rating of {}", range_in_words(least, most))),
        ];
        for (index, detail) in details.into_iter().flatten().enumerate() {
            _ = write!(text, " {} {detail}", if index == 0 { "with" } else { "and" });
        }
        text
    }
}

fn range_in_words(least: Rating, most: Rating) -> String {
    match most.tenths() {
        _ if least == most => least.to_string(),
        u8::MAX => format!("{least} or more"),
        _ => format!("{least} to {most}"),
    }
}
