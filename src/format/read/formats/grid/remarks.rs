//! Lines of words among the puzzles.

use crate::format::read::fields::is_off;
use crate::format::read::names::{Role, words};
use crate::format::read::notation::is_addition;
use crate::format::read::text::is_numbered;

/// The first words of the statistics that programs such as qqwing print, as in `Number of Givens: 28`.
const STATISTICS: [&str; 11] =
    ["number", "difficulty", "time", "rating", "given", "clue", "level", "score", "symmetry", "seed", "grade"];

/// What qqwing says of a puzzle's steps and solutions, and of its whole run.
const SENTENCES: [&str; 8] = [
    ". round: ",
    "solution to the puzzle",
    "solutions to the puzzle",
    "puzzle has no solution",
    "puzzle generated in",
    "puzzles generated in",
    "puzzle solved in",
    "puzzles solved in",
];

/// Any other words among one-line puzzles may be a puzzle gone wrong, and are a fault.
pub(super) fn may_stand_among_lines(text: &str) -> bool {
    let is_statistic = |(name, _): (&str, &str)| words(name).first().is_some_and(|word| STATISTICS.contains(&&**word));
    let lowered = text.to_ascii_lowercase();
    is_numbered(text)
        || matches!(Role::of(text), Role::Puzzle | Role::Solution)
        || text.split_once([':', '=']).is_some_and(is_statistic)
        || SENTENCES.iter().any(|sentence| lowered.contains(sentence))
}

/// Whether a line is a part of a layout, or such as `antiknight = true` or `Rules: …`.
pub(super) fn states_rules(text: &str) -> bool {
    let is_named = |name: &str| matches!(Role::of(name), Role::Rule | Role::Description | Role::Layout);
    let is_setting =
        |(name, value): (&str, &str)| !name.trim().contains(' ') && is_named(name) && !is_off(value.trim());
    is_addition(text) || text.split_once([':', '=']).is_some_and(is_setting)
}
