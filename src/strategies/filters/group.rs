//! Cells that differ, and hold one of some sets of digits in any order: a house, a cage, or the rest of its house.

use super::rivals::Rivals;
use super::{Cells, Grid, Lanes};

/// Short loops cost more than their bodies, so cells go three at a time, and the last is repeated to fill up.
type Threes = smallvec::SmallVec<[[u16; 3]; 2]>;

fn in_threes(cells: &[u16]) -> Threes {
    cells.chunks(3).map(|three| [three[0], three[three.len() / 2], three[three.len() - 1]]).collect()
}

#[derive(Clone, Debug)]
pub(in crate::strategies) struct Group {
    pub cells: Cells,
    sets: Vec<u64>,
    pointers: Vec<Pointer>,
}

/// Cells outside the group that are rivals of all of its cells but some.
#[derive(Clone, Debug)]
struct Pointer {
    outside: Threes,
    out_of_sight: Threes,
}

impl Group {
    pub fn new(cells: Cells, sets: Vec<u64>) -> Self {
        Self { cells, sets, pointers: Vec::new() }
    }

    /// Lets a digit that the group must hold leave the cells that are rivals of all its places.
    pub fn point_at(&mut self, rivals: &Rivals) {
        rivals.onlookers(&self.cells, |outside, out_of_sight| {
            self.pointers.push(Pointer { outside: in_threes(outside), out_of_sight: in_threes(out_of_sight) });
        });
    }

    #[inline(always)]
    pub fn apply<G: Grid>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        let required = match self.sets[..] {
            [only] => {
                let singles = Singles::find(&self.cells, grid.splat(only), grid);
                for &cell in &self.cells {
                    grid.keep(cell, singles.narrow(grid.get(cell)) & singles.fits);
                }
                singles.set
            }
            _ => self.try_each_set(grid, scratch),
        };
        for Pointer { outside, out_of_sight } in &self.pointers {
            let mut allowed = !required;
            for &[a, b, c] in out_of_sight {
                allowed |= grid.get(a) | grid.get(b) | grid.get(c);
            }
            for &[a, b, c] in outside {
                grid.keep(a, allowed);
                grid.keep(b, allowed);
                grid.keep(c, allowed);
            }
        }
    }

    /// Keeps the digits that come through the singles of some set. It gives those that are in every set that fits.
    #[inline(always)]
    fn try_each_set<G: Grid>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) -> G::Lanes {
        let (none, count) = (grid.splat(0), self.cells.len());
        scratch.resize(scratch.len().max(2 * count), none);
        let (kept, narrowed) = scratch[..2 * count].split_at_mut(count);
        kept.fill(none);
        let (mut possible, mut avoidable) = (none, none);
        for &set in &self.sets {
            let singles = Singles::find(&self.cells, grid.splat(set), grid);
            let mut fits = singles.fits;
            for (&cell, narrowed) in self.cells.iter().zip(&mut *narrowed) {
                *narrowed = singles.narrow(grid.get(cell));
                fits &= !narrowed.if_zero();
            }
            for (kept, &narrowed) in kept.iter_mut().zip(&*narrowed) {
                *kept |= narrowed & fits;
            }
            possible |= singles.set & fits;
            avoidable |= !singles.set & fits;
        }
        for (&cell, &kept) in self.cells.iter().zip(&*kept) {
            grid.keep(cell, kept);
        }
        possible & !avoidable
    }
}

/// One round of singles in some cells, on the assumption that they hold the digits of `set`.
struct Singles<L> {
    set: L,
    /// The digits that are all that some cell has left.
    naked: L,
    /// The digits that have more than one place.
    shared: L,
    /// Whether every digit has a place, and none is naked twice.
    fits: L,
}

impl<L: Lanes> Singles<L> {
    #[inline(always)]
    fn find(cells: &[u16], set: L, grid: &impl Grid<Lanes = L>) -> Self {
        let none = set.splat(0);
        let (mut placed, mut shared, mut naked, mut clashes) = (none, none, none, none);
        for &cell in cells {
            let digits = grid.get(cell) & set;
            clashes |= naked & digits.single();
            naked |= digits.single();
            shared |= placed & digits;
            placed |= digits;
        }
        Self { set, naked, shared, fits: (clashes | (set ^ placed)).if_zero() }
    }

    /// A cell takes the digit that has no other place, or else loses the digits that are naked elsewhere.
    #[inline(always)]
    fn narrow(&self, candidates: L) -> L {
        let digits = candidates & self.set;
        let (hidden, rest) = (digits & !self.shared, (digits & !self.naked) | digits.single());
        hidden.single() | (rest & hidden.if_zero())
    }
}
