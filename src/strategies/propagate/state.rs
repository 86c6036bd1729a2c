//! The candidates, seen from the cells and from the houses, with a trail to undo changes by.

use fixedbitset::FixedBitSet;

use crate::infer::bits::ones;
use crate::{Board, Digit, DigitSet, Layout};

/// Why a state has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) enum Conflict {
    /// This cell has no candidate.
    Cell(usize),
    /// This house cannot hold all of its digits.
    House(usize),
    /// This propagator of the layout's rules cannot be obeyed.
    Propagator(usize),
}

/// One of a cell's houses, and the cell's place in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Membership {
    house: u16,
    place: u8,
}

impl Membership {
    #[inline]
    pub fn house(self) -> usize {
        self.house.into()
    }
}

/// A point to come back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    removals: usize,
    placements: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub side: usize,
    /// The cell at each place of each house.
    members: Vec<u16>,
    /// Cell `i` has `memberships[starts[i]..starts[i + 1]]`.
    memberships: Vec<Membership>,
    starts: Vec<u32>,
    pub candidates: Vec<DigitSet>,
    /// For each house and digit, the places where the digit is a candidate.
    places: Vec<u64>,
    /// The cells that have no digit placed yet.
    pub open: FixedBitSet,
    /// Every candidate removed since loading, oldest first. It is also each inference's queue of work.
    pub removals: Vec<(u16, Digit)>,
    /// How many removals have been taken back.
    pub undone: u64,
    /// Those of the costly inferences since loading, of about a nanosecond each.
    pub steps: u64,
    placements: Vec<u16>,
}

impl State {
    pub fn new(layout: &Layout) -> Self {
        let (side, cells) = (layout.side(), layout.cells().len());
        let (mut memberships, mut starts) = (Vec::new(), vec![0]);
        for cell in layout.cells() {
            for house in layout.houses_of(*cell) {
                let place = house.cells().partition_point(|other| other < cell) as u8;
                memberships.push(Membership { house: house.index() as u16, place });
            }
            starts.push(memberships.len() as u32);
        }
        Self {
            undone: 0,
            steps: 0,
            side,
            members: layout.houses().flat_map(|house| house.cells()).map(|cell| cell.index() as u16).collect(),
            memberships,
            starts,
            candidates: vec![DigitSet::EMPTY; cells],
            places: vec![0; layout.houses().len() * side],
            open: FixedBitSet::with_capacity(cells),
            removals: Vec::with_capacity(cells * side),
            placements: Vec::with_capacity(cells),
        }
    }

    /// Places the givens, and gives every other cell its legal digits.
    pub fn load(&mut self, board: &Board) {
        self.removals.clear();
        (self.undone, self.steps) = (0, 0);
        self.placements.clear();
        self.open.insert_range(..);
        // `places` has room to spare for the digits given in each house, until it is filled in below.
        self.places.fill(0);
        for (cell, digit) in board.givens() {
            self.open.remove(cell.index());
            for &house in board.layout().house_indices(cell) {
                self.places[usize::from(house)] |= DigitSet::from(digit).bits();
            }
        }
        for &cell in board.layout().cells() {
            let mut legal = board.candidates(cell);
            if self.open.contains(cell.index()) {
                self.houses_of(cell.index())
                    .iter()
                    .for_each(|of| legal -= DigitSet::from_bits(self.places[of.house()]));
            }
            self.candidates[cell.index()] = legal;
        }
        self.places.fill(0);
        for cell in 0..self.candidates.len() {
            self.candidates[cell].iter().for_each(|digit| self.toggle_places(cell, digit));
        }
    }

    pub fn house_count(&self) -> usize {
        self.places.len() / self.side
    }

    #[inline]
    pub fn houses_of(&self, cell: usize) -> &[Membership] {
        &self.memberships[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    #[inline]
    pub fn cell_at(&self, house: usize, place: usize) -> usize {
        self.members[house * self.side + place].into()
    }

    #[inline]
    pub fn places(&self, house: usize, digit: Digit) -> u64 {
        self.places[house * self.side + digit.index()]
    }

    /// Every house with every digit.
    pub fn house_digits(&self) -> impl Iterator<Item = (usize, Digit)> + use<> {
        let side = self.side;
        (0..self.house_count()).flat_map(move |house| (0..side).map(move |index| (house, Digit::from_index(index))))
    }

    #[inline]
    fn toggle_places(&mut self, cell: usize, digit: Digit) {
        for of in &self.memberships[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
            self.places[of.house() * self.side + digit.index()] ^= 1 << of.place;
        }
    }

    /// Removes a digit that is a candidate of the cell.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: Digit) {
        self.candidates[cell].remove(digit);
        self.toggle_places(cell, digit);
        self.removals.push((cell as u16, digit));
    }

    /// Removes a digit from all of a house but the places in `kept`.
    #[inline]
    pub fn confine(&mut self, house: usize, digit: Digit, kept: u64) {
        ones(self.places(house, digit) & !kept).for_each(|place| self.remove(self.cell_at(house, place), digit));
    }

    /// Writes one of its candidates in an open cell, which makes that digit illegal in the cell's peers.
    pub fn place(&mut self, cell: usize, digit: Digit) {
        self.open.remove(cell);
        self.placements.push(cell as u16);
        (self.candidates[cell] - digit.into()).iter().for_each(|other| self.remove(cell, other));
        for index in self.starts[cell]..self.starts[cell + 1] {
            let of = self.memberships[index as usize];
            self.confine(of.house(), digit, 1 << of.place);
        }
    }

    /// The digit that has been placed in a cell, if any.
    pub fn placed(&self, cell: usize) -> Option<Digit> {
        self.candidates[cell].first().filter(|_| !self.open.contains(cell))
    }

    pub fn mark(&self) -> Mark {
        Mark { removals: self.removals.len(), placements: self.placements.len() }
    }

    pub fn undo_to(&mut self, mark: Mark) {
        for index in mark.removals..self.removals.len() {
            let (cell, digit) = self.removals[index];
            self.candidates[usize::from(cell)].insert(digit);
            self.toggle_places(cell.into(), digit);
        }
        self.undone += (self.removals.len() - mark.removals) as u64;
        self.removals.truncate(mark.removals);
        self.placements.drain(mark.placements..).for_each(|cell| self.open.insert(cell.into()));
    }
}
