//! Refusing at once what cannot exist, and saying what was asked for.

use std::fmt::Write;

use super::difficulty::HARD;
use super::pattern::can_total;
use super::{ClueSymmetry, Difficulty, GeneratorBuilder, Kind};
use crate::RuleKind;
use crate::human::{Rating, Technique};

impl GeneratorBuilder {
    /// Why no board can meet the settings, if that is known.
    pub(super) fn why_impossible(&self) -> Option<String> {
        (self.invalid_kind()).or_else(|| self.invalid_rating(self.rating?)).or_else(|| self.invalid_clues(self.clues?))
    }

    fn has_one_solution(&self) -> bool {
        matches!(self.kind, Kind::Unique | Kind::Minimal)
    }

    fn invalid_kind(&self) -> Option<String> {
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

    fn invalid_rating(&self, (least, most): (Rating, Rating)) -> Option<String> {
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

    fn invalid_clues(&self, clues: usize) -> Option<String> {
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
