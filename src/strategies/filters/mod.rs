//! Filters: what a layout's constraints rule out, given each cell's candidates.
//!
//! A filter never drops a digit that a solution uses, and once all of its cells are fixed it fails unless they obey.
//! Digits travel as the bits of a [`DigitSet`](crate::DigitSet). `propagate` and `auto`'s engine for rules both run
//! these filters, each on a [`Grid`] of its own.

mod automaton;
mod build;
mod leftovers;
mod links;
mod rivals;
mod sets;
mod sum;

use automaton::Paths;
pub(super) use links::Links;
pub(super) use rivals::Rivals;
use sets::Sets;
use sum::Sum;

/// The candidates cannot be obeyed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unsatisfiable;

pub(super) type Filtered = Result<(), Unsatisfiable>;

/// Each cell's candidates. A filter is never run on a grid that has an empty cell.
pub(super) trait Grid {
    fn get(&self, cell: u16) -> u64;

    /// Drops the cell's other candidates. If that leaves none, it is for the grid's owner to notice.
    fn keep(&mut self, cell: u16, digits: u64);

    /// Learns that each of `digits` stands in one of `cells`. A grid may make more of that, or nothing.
    fn require(&mut self, cells: &[u16], digits: u64, rivals: &Rivals);
}

/// A constraint on more cells than two.
#[derive(Clone, Debug)]
pub(super) enum Filter {
    Sets(Sets),
    Sum(Sum),
    Paths(Paths),
}

impl Filter {
    pub fn cells(&self) -> &[u16] {
        match self {
            Self::Sets(sets) => &sets.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Paths(paths) => &paths.cells,
        }
    }

    #[inline(always)]
    pub fn apply(&mut self, grid: &mut impl Grid, rivals: &Rivals) -> Filtered {
        match self {
            Self::Sets(sets) => sets.apply(grid, rivals),
            Self::Sum(sum) => sum.apply(grid),
            Self::Paths(paths) => paths.apply(grid),
        }
    }
}

/// All of a layout's constraints, ready to run.
#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    /// What each cell may hold from the start.
    pub allowed: Vec<u64>,
    pub rivals: Rivals,
    pub links: Links,
    /// The cheap and the strong come first.
    pub filters: Vec<Filter>,
}

#[inline(always)]
pub(super) fn is_single(digits: u64) -> bool {
    digits & digits.wrapping_sub(1) == 0
}
