//! The generator's settings as users write them, on the command line, in study files and in Python.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{ClueSymmetry, Difficulty, GenerateError, GeneratorBuilder, Kind};
use crate::human::{ParseRatingError, Rating};

/// A value, its name and then any aliases, and a line of help.
pub(crate) type NamedValue<T> = (T, &'static [&'static str], &'static str);

#[rustfmt::skip]
pub(crate) const KINDS: &[NamedValue<Kind>] = &[
    (Kind::Unique, &["unique"], "One solution and as few clues as the other options allow: minimal, if there are none"),
    (Kind::Minimal, &["minimal"], "One solution and no clue to spare, whatever the other options"),
    (Kind::Full, &["full"], "A full grid"),
    (Kind::Multiple, &["multiple"], "Several solutions"),
    (Kind::Unsolvable, &["unsolvable"], "No clash, but no solution"),
    (Kind::Blanked, &["blanked"], "A full grid blanked at random down to --clues"),
    (Kind::Killer, &["killer"], "One solution, with cages that cover the grid, and no givens unless --clues asks"),
];

pub(crate) const SYMMETRIES: &[NamedValue<ClueSymmetry>] = &[
    (ClueSymmetry::None, &["none"], "Any pattern"),
    (ClueSymmetry::Rotate180, &["rotate180"], "The same after half a turn"),
    (ClueSymmetry::Rotate90, &["rotate90"], "The same after a quarter turn"),
    (ClueSymmetry::Mirror, &["mirror"], "The left half mirrors the right"),
    (ClueSymmetry::Flip, &["flip"], "The top half mirrors the bottom"),
    (ClueSymmetry::Diagonal, &["diagonal"], "Mirrored in the diagonal from the top left"),
    (ClueSymmetry::Antidiagonal, &["antidiagonal"], "Mirrored in the diagonal from the top right"),
    (ClueSymmetry::Dihedral, &["dihedral"], "All of these at once"),
];

pub(crate) const DIFFICULTIES: &[NamedValue<Difficulty>] = &[
    (Difficulty::Singles, &["singles", "easy"], "Solved by naked and hidden singles (also called easy)"),
    (Difficulty::Locked, &["locked", "medium"], "Needs locked candidates, but no search (also called medium)"),
    (Difficulty::Search, &["search"], "Needs search"),
    (Difficulty::Hard, &["hard"], "Needs much search from every strategy; found by local search, which is slow"),
];

/// The value that `name` stands for among the choices of an `option`.
pub(crate) fn choose<T: Copy>(option: &str, name: &str, choices: &[NamedValue<T>]) -> Result<T, String> {
    choices.iter().find(|(_, names, _)| names.contains(&name)).map(|choice| choice.0).ok_or_else(|| {
        let known = Vec::from_iter(choices.iter().flat_map(|choice| choice.1).copied()).join(", ");
        format!("unknown {option} '{name}': the choices are {known}")
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Clues {
    Exactly(usize),
    Percent(f64),
}

impl FromStr for Clues {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let clues = match text.strip_suffix('%') {
            Some(share) => share.parse().ok().filter(|share| (0.0..=100.0).contains(share)).map(Self::Percent),
            None => text.parse().ok().map(Self::Exactly),
        };
        clues.ok_or("expected a number such as 30, or a share from 0% to 100%")
    }
}

/// Reads a range such as `3.0..4.5`, `7.0..` or `4.2`.
pub(crate) fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, ParseRatingError> {
    let Some((least, most)) = text.split_once("..") else { return text.parse().map(|only| only..=only) };
    let end = |text: &str, open| if text.is_empty() { Ok(Rating::from_tenths(open)) } else { text.parse() };
    Ok(end(least, u8::MIN)?..=end(most.strip_prefix('=').unwrap_or(most), u8::MAX)?)
}

impl GeneratorBuilder {
    /// Sets an option from the text that `ninefold generate` takes for it.
    ///
    /// The names are `layout`, `kind`, `clues`, `symmetry`, `difficulty` and `rating`. `clues` may be a share of the
    /// cells, such as `45%`, and `rating` a range, such as `3.0..4.5`.
    ///
    /// # Errors
    /// If the name or the text is not understood.
    pub fn option(self, name: &str, text: &str) -> Result<Self, GenerateError> {
        let bad = |error: &dyn std::fmt::Display| format!("`{name}` is '{text}': {error}");
        match name {
            "layout" => {
                text.parse().map(|layout| self.layout(&layout)).map_err(|error: crate::LayoutError| error.to_string())
            }
            "kind" => choose(name, text, KINDS).map(|kind| self.kind(kind)),
            "clues" => {
                text.parse().map(|clues| Self { stated_clues: Some(clues), ..self }).map_err(|error| bad(&error))
            }
            "symmetry" => choose(name, text, SYMMETRIES).map(|symmetry| self.symmetry(symmetry)),
            "difficulty" => choose(name, text, DIFFICULTIES).map(|difficulty| self.difficulty(difficulty)),
            "rating" => parse_ratings(text).map(|range| self.rating(range)).map_err(|error| bad(&error)),
            _ => Err(format!("the generator has no option '{name}'")),
        }
        .map_err(|reason| GenerateError::BadOption { reason })
    }
}

impl Clues {
    pub(super) fn among(self, cells: usize) -> usize {
        match self {
            Self::Exactly(clues) => clues,
            Self::Percent(share) => (share * cells as f64 / 100.0).round() as usize,
        }
    }
}
