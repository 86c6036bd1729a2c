//! Techniques by name, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::{Find, Row, TABLE, Technique};
use crate::logic::Rating;
use crate::logic::bits::ones;
use crate::logic::chains::ChainSearch;
use crate::logic::grid::Grid;

/// A nested step costs about the cube of the number of candidates. This is more than the givens of a 9x9 leave, but
/// keeps out large boards and sparse pencilmark puzzles, which would take hours.
const MOST_FOR_NESTING: usize = 400;

impl Technique {
    /// Every technique, in the order in which they are tried.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.technique)
    }

    /// Its name, such as `xy-wing`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The rating of its easiest case.
    #[inline]
    pub fn lowest_rating(self) -> Rating {
        Rating(self.row().lowest)
    }

    /// Whether it is sound only if the puzzle has one solution.
    pub fn assumes_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::Bug)
    }

    /// Whether it has chains within chains. These take seconds for a puzzle, where the others take milliseconds.
    pub fn is_nested(self) -> bool {
        self.turn() >= Self::NestedChain.turn()
    }

    /// Whether it can search this position in bounded memory and a bearable time.
    pub(crate) fn can_search(self, grid: &Grid) -> bool {
        match self.row().find {
            Find::Pattern(_) => true,
            Find::Chain(_) if self.is_nested() => grid.has_at_most(MOST_FOR_NESTING) && ChainSearch::can_take(grid),
            Find::Chain(_) => ChainSearch::can_take(grid),
        }
    }

    /// Techniques that share a turn compete, and the lowest rating wins. Otherwise the earlier one does.
    #[inline]
    pub(crate) fn turn(self) -> u8 {
        self.row().turn
    }

    #[inline]
    pub(in crate::logic) fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that stands for several techniques, and which they are.
type Family = (&'static str, fn(Technique) -> bool);

const FAMILIES: [Family; 5] = [
    ("singles", |it| matches!(it, Technique::FullHouse | Technique::HiddenSingle | Technique::NakedSingle)),
    ("direct", |it| it.name().starts_with("direct-")),
    ("uniqueness", Technique::assumes_uniqueness),
    ("chains", is_chain),
    ("nested", Technique::is_nested),
];

fn is_chain(technique: Technique) -> bool {
    technique.lowest_rating() >= Technique::XCycle.lowest_rating() && technique != Technique::AlignedTriple
}

impl Technique {
    /// The technique of this name, or those of a family: `singles`, `direct`, `uniqueness`, `chains` or `nested`.
    ///
    /// # Errors
    /// If it is the name of neither.
    pub fn named(name: &str) -> Result<Vec<Self>, ParseTechniqueError> {
        match FAMILIES.iter().find(|family| family.0.eq_ignore_ascii_case(name.trim())) {
            Some(&(_, is_member)) => Ok(Self::all().filter(|&technique| is_member(technique)).collect()),
            None => name.parse().map(|technique| vec![technique]).map_err(|error: ParseTechniqueError| {
                let family = Self::families().find(|family| strsim::levenshtein(family, name.trim()) <= 1);
                ParseTechniqueError { nearest: family.unwrap_or(error.nearest), ..error }
            }),
        }
    }

    pub(crate) fn families() -> impl Iterator<Item = &'static str> {
        FAMILIES.into_iter().map(|family| family.0)
    }
}

/// Why some text is not a [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no technique {name:?}; the nearest is '{nearest}'")]
pub struct ParseTechniqueError {
    name: String,
    nearest: &'static str,
}

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    /// Case, spaces and hyphens do not matter, and `triplet` is the same as `triple`.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "").replace("triplet", "triple");
        let wanted = bare(name);
        let distance = |technique: &Self| strsim::levenshtein(&bare(technique.name()), &wanted);
        let nearest = Self::all().min_by_key(distance).unwrap_or(Self::FullHouse);
        if distance(&nearest) == 0 {
            Ok(nearest)
        } else {
            Err(ParseTechniqueError { name: name.to_owned(), nearest: nearest.name() })
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TechniqueSet(u64);

impl TechniqueSet {
    pub const NONE: Self = Self(0);

    pub const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self::NONE,
            [first, others @ ..] => Self(1 << *first as usize | Self::of(others).0),
        }
    }

    pub fn includes(self, others: Self) -> bool {
        others.without(self) == Self::NONE
    }

    #[inline]
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as usize & 1 != 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// In the order of the table.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        ones(self.0).map(|index| TABLE[index].technique)
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as usize))
    }
}
