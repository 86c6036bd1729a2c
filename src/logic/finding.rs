//! A deduction as a technique finds it: plain numbers, with no words and, on a 9x9, nothing on the heap.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Technique;
use super::grid::Grid;

/// Findings compete in this order, and the least wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// In tenths.
    pub rating: u8,
    /// The length of a chain.
    pub nodes: usize,
    pub form: Form,
}

/// Which form of its technique a finding takes. Of two that otherwise tie, the earlier wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    #[default]
    Basic,
    /// Types 1 to 4 of a uniqueness pattern. Type 3 has a naked or a hidden set.
    OneCell,
    OneDigit,
    NakedSet,
    HiddenSet,
    LockedDigit,
    /// What the branches of a chain start from.
    BothWays,
    Cell,
    House,
    Contradiction,
}

/// Why a link of a chain holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Assumed,
    /// It is the last digit of its cell, or a rival is true.
    Evident,
    /// It is the digit's last place in this house.
    House(usize),
    Pattern(Technique),
}

/// A cell, and digits whose absence from its pencilmarks a deduction relies on.
pub(crate) type Gap = (usize, u64);

/// One candidate taken as true or false, and the earlier links of its chain that it follows from.
#[derive(Clone)]
pub(crate) struct RawLink {
    pub cell: usize,
    pub digit: usize,
    pub holds: bool,
    pub ground: Ground,
    pub causes: SmallVec<[usize; 2]>,
    /// For a link that follows from a pattern or an inner chain, what that relies on.
    pub gaps: Vec<Gap>,
    /// That pattern or chain itself, if the collector wants it.
    pub inner: Option<Arc<Finding>>,
}

pub(crate) type Indices = SmallVec<[u16; 12]>;

#[derive(Clone, Default)]
pub(crate) struct Finding {
    pub rank: Rank,
    /// The pattern itself.
    pub cells: Indices,
    pub digits: u64,
    pub houses: Indices,
    /// What acts on the pattern, or what it acts on. Each technique's sentence says which.
    pub other_cells: Indices,
    pub other_digits: u64,
    pub other_houses: Indices,
    /// A cell and its digit.
    pub placement: Option<(usize, usize)>,
    /// Cells, each with a digit that goes.
    pub removals: SmallVec<[(u16, u8); 16]>,
    /// Filled in only if the collector wants proofs.
    pub chains: Vec<Vec<RawLink>>,
}

pub(crate) fn indices(items: impl IntoIterator<Item = usize>) -> Indices {
    items.into_iter().map(|item| item as u16).collect()
}

impl Finding {
    pub fn new(cells: impl IntoIterator<Item = usize>, digits: u64, houses: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: indices(cells), digits, houses: indices(houses), ..Self::default() }
    }

    pub fn placing(self, cell: usize, digit: usize) -> Self {
        Self { placement: Some((cell, digit)), ..self }
    }

    /// Adds the removal of `digits` from those of `cells` that have them.
    pub fn removing(mut self, grid: &Grid, cells: impl IntoIterator<Item = usize>, digits: u64) -> Self {
        for cell in cells {
            let gone = super::bits::ones(grid.marks[cell] & digits);
            self.removals.extend(gone.map(|digit| (cell as u16, digit as u8)));
        }
        self
    }

    /// Sets its form, and by how many tenths it is harder than the easiest case of its technique.
    pub fn ranked(self, form: Form, extra: usize) -> Self {
        Self { rank: Rank { rating: extra as u8, nodes: 0, form }, ..self }
    }

    pub fn is_idle(&self) -> bool {
        self.placement.is_none() && self.removals.is_empty()
    }

    pub fn apply(&self, grid: &mut Grid) {
        self.removals.iter().for_each(|&(cell, digit)| grid.remove(cell.into(), digit.into()));
        if let Some((cell, digit)) = self.placement {
            grid.place(cell, digit);
        }
    }
}
