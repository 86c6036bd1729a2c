//! Cells that differ, and hold one of some sets of digits in any order: a house, a cage, or the rest of its house.

use super::peers::Peers;
use super::{Cells, Domains, Lanes};

/// Short loops cost more than their bodies, so cells go three at a time, and the last is repeated to fill up.
type Threes = smallvec::SmallVec<[[u16; 3]; 2]>;

fn in_threes(cells: &[u16]) -> Threes {
    cells.chunks(3).map(|three| [three[0], three[three.len() / 2], three[three.len() - 1]]).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub cells: Cells,
    sets: Vec<u64>,
    pointers: Vec<Pointer>,
}

/// Cells outside the group that are peers of all of its cells but some.
#[derive(Clone, Debug)]
struct Pointer {
    outside: Threes,
    out_of_sight: Threes,
}

impl Group {
    pub fn new(cells: Cells, sets: Vec<u64>) -> Self {
        Self { cells, sets, pointers: Vec::new() }
    }

    /// Lets a digit that the group must hold leave the cells that are peers of all its places.
    pub fn point_at(&mut self, peers: &Peers) {
        peers.common_peers(&self.cells, |outside, out_of_sight| {
            self.pointers.push(Pointer { outside: in_threes(outside), out_of_sight: in_threes(out_of_sight) });
        });
    }

    pub fn steps(&self) -> usize {
        self.cells.len() * (2 + self.sets.len()) + 5 * self.pointers.len()
    }

    #[inline(always)]
    pub fn apply<G: Domains>(&self, grid: &mut G, scratch: &mut Vec<G::Lanes>) {
        // With a known length, the loops over the cells unroll and the cells stay in registers.
        let required = match self.cells.len() {
            2 => self.prune(grid, &mut [grid.splat(0); 3 * 2]),
            3 => self.prune(grid, &mut [grid.splat(0); 3 * 3]),
            4 => self.prune(grid, &mut [grid.splat(0); 3 * 4]),
            5 => self.prune(grid, &mut [grid.splat(0); 3 * 5]),
            6 => self.prune(grid, &mut [grid.splat(0); 3 * 6]),
            9 => self.prune(grid, &mut [grid.splat(0); 3 * 9]),
            count => {
                scratch.clear();
                scratch.resize(3 * count, grid.splat(0));
                self.prune(grid, scratch)
            }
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

    /// Keeps the digits that come through the singles of some set, and gives those that are in every set that fits.
    ///
    /// `room` has three zeros for each cell.
    #[inline(always)]
    fn prune<G: Domains>(&self, grid: &mut G, room: &mut [G::Lanes]) -> G::Lanes {
        let (none, count) = (grid.splat(0), room.len() / 3);
        let (candidates, room) = room.split_at_mut(count);
        let (kept, narrowed) = room.split_at_mut(count);
        let cells = &self.cells[..count];
        let (mut available, mut fixed) = (none, none);
        for place in 0..count {
            candidates[place] = grid.get(cells[place]);
            available |= candidates[place];
            fixed |= candidates[place].single();
        }
        let (mut possible, mut avoidable) = (none, none);
        for &set in &self.sets {
            let set = grid.splat(set);
            // Often no lane has a use for the set, and this is cheap to see.
            if !((set & !available) | (fixed & !set)).is_zero_somewhere() {
                continue;
            }
            let singles = Singles::find(candidates, set);
            let mut fits = singles.fits;
            for place in 0..count {
                narrowed[place] = singles.prune(candidates[place]);
                fits &= !narrowed[place].if_zero();
            }
            for place in 0..count {
                kept[place] |= narrowed[place] & fits;
            }
            possible |= set & fits;
            avoidable |= !set & fits;
        }
        for place in 0..count {
            grid.keep(cells[place], kept[place]);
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
    fn find(candidates: &[L], set: L) -> Self {
        let none = set.splat(0);
        let (mut placed, mut shared, mut naked, mut clashes) = (none, none, none, none);
        for &candidates in candidates {
            let digits = candidates & set;
            clashes |= naked & digits.single();
            naked |= digits.single();
            shared |= placed & digits;
            placed |= digits;
        }
        Self { set, naked, shared, fits: (clashes | (set ^ placed)).if_zero() }
    }

    /// A cell takes the digit that has no other place, or else loses the digits that are naked elsewhere.
    #[inline(always)]
    fn prune(&self, candidates: L) -> L {
        let digits = candidates & self.set;
        let (hidden, rest) = (digits & !self.shared, (digits & !self.naked) | digits.single());
        hidden.single() | (rest & hidden.if_zero())
    }
}
