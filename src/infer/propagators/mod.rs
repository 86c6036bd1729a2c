//! Propagators: what a layout's constraints rule out, given each cell's candidates.
//!
//! A propagator never drops a digit that a solution uses, and once its cells are fixed it empties one unless they obey.
//! Its steps need not branch on the candidates, so each is written once over [`Lanes`]: `propagate` runs it on one
//! grid, and `auto` on sixteen at a time.

mod balance;
mod build;
mod circles;
mod either;
mod group;
mod implied;
mod lanes;
mod leftovers;
mod linear;
mod link;
mod peers;
mod regular;
mod sets;
mod stretch;
mod sum;
mod tight;

pub(crate) use balance::Balance;
pub(crate) use build::{Derived, Network};
use circles::Circles;
use either::Either;
use group::Group;
pub(crate) use lanes::{Lanes, look_up};
use link::Link;
use regular::Regular;
use stretch::Stretch;
use sum::Sum;
pub(crate) use sum::is_small;

/// The indices of some cells.
type Cells = smallvec::SmallVec<[u16; 12]>;

fn indices(cells: &[crate::Cell]) -> Cells {
    cells.iter().map(|cell| cell.index() as u16).collect()
}

/// Each cell's candidates, as the bits of a [`DigitSet`](crate::DigitSet).
pub(crate) trait Domains {
    type Lanes: Lanes;

    fn get(&self, cell: u16) -> Self::Lanes;

    /// Drops the cell's other candidates.
    fn keep(&mut self, cell: u16, digits: Self::Lanes);

    #[inline(always)]
    fn splat(&self, value: u64) -> Self::Lanes {
        self.get(0).splat(value)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Propagator {
    Link(Link),
    Group(Group),
    Sum(Sum),
    Regular(Regular),
    Either(Either),
    Stretch(Stretch),
    Circles(Circles),
    Balance(Balance),
}

impl Propagator {
    /// The cells that it reads.
    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        match self {
            Self::Link(link) => std::slice::from_ref(&link.from),
            Self::Group(group) => &group.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Regular(regular) => &regular.cells,
            Self::Either(either) => &either.cells,
            Self::Stretch(stretch) => &stretch.cells,
            Self::Circles(circles) => &circles.cells,
            Self::Balance(balance) => &balance.cells,
        }
    }

    /// The steps of one call, of about a nanosecond each, for one grid as for sixteen.
    pub fn steps(&self) -> usize {
        match self {
            Self::Link(link) => link.steps(),
            Self::Group(group) => group.steps(),
            Self::Sum(sum) => sum.steps(),
            Self::Regular(regular) => regular.steps(),
            Self::Either(either) => either.steps(),
            Self::Stretch(stretch) => stretch.steps(),
            Self::Circles(circles) => circles.steps(),
            Self::Balance(balance) => 3 * balance.cells.len(),
        }
    }

    /// The mean of its cells' indices.
    fn middle(&self) -> usize {
        self.cells().iter().map(|&cell| usize::from(cell)).sum::<usize>() / self.cells().len()
    }

    /// `scratch` is room to work in, which keeps nothing from one call to the next.
    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        match self {
            Self::Link(link) => link.apply(grid),
            Self::Group(group) => group.apply(grid, scratch),
            Self::Sum(sum) => sum.apply(grid, scratch),
            Self::Regular(regular) => regular.apply(grid, scratch),
            Self::Either(either) => either.apply(grid, scratch),
            Self::Stretch(stretch) => stretch.apply(grid, scratch),
            Self::Circles(circles) => circles.apply(grid, scratch),
            Self::Balance(balance) => balance.apply(grid),
        }
    }
}
