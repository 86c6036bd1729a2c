//! The pencilmarks, kept as bits both by cell and by house, so that every technique finds its view ready.

use std::sync::Arc;

use super::bits::{count, lowest, ones, several};
use super::geometry::{Geometry, Seat};
use crate::{Board, Digit};

#[derive(Clone, Copy, Default)]
pub(crate) struct HouseState {
    /// The places that are not filled.
    pub open: u64,
    /// The digits that are not placed.
    pub missing: u64,
    /// The digits that have been down to one place.
    lonely: u64,
    pub changed: u32,
    /// The size of `open`.
    vacancies: u32,
}

impl HouseState {
    #[inline]
    pub fn vacancies(&self) -> usize {
        self.vacancies as usize
    }

    #[inline]
    pub fn hidden_singles(&self) -> u64 {
        self.lonely & self.missing
    }
}

#[derive(Clone, Copy, Default)]
struct DigitState {
    unplaced: u32,
    changed: u32,
}

/// A position. Digits count from zero here.
pub(crate) struct Grid {
    pub geometry: Arc<Geometry>,
    /// Each cell's candidates, and none once it is filled.
    pub marks: Vec<u64>,
    /// Each cell's digit plus one, or zero.
    pub values: Vec<u8>,
    pub houses: Vec<HouseState>,
    /// For each house and digit, the places where it is a candidate.
    spots: Vec<u64>,
    digits: Vec<DigitState>,
    /// Counts the changes, so that a technique can skip whatever it has already searched in vain.
    pub clock: u32,
    pub open_cells: usize,
}

impl Grid {
    pub fn new(geometry: Arc<Geometry>) -> Self {
        let (side, houses) = (geometry.side, geometry.house_count());
        Self {
            marks: vec![0; side * side],
            values: vec![0; side * side],
            houses: vec![HouseState::default(); houses],
            spots: vec![0; houses * side],
            digits: vec![DigitState::default(); side],
            clock: 0,
            open_cells: 0,
            geometry,
        }
    }

    /// Starts from what the givens leave of a board with this grid's layout.
    pub fn load(&mut self, board: &Board) {
        let (geometry, all) = (&*self.geometry, board.layout().digits().bits());
        (self.clock, self.open_cells) = (1, self.marks.len());
        self.houses.fill(HouseState {
            open: all,
            missing: all,
            lonely: 0,
            changed: self.clock,
            vacancies: geometry.side as u32,
        });
        self.digits.fill(DigitState { unplaced: geometry.side as u32, changed: self.clock });
        self.spots.fill(0);
        let (marks, values, houses) = (&mut self.marks[..], &mut self.values[..], &mut self.houses[..]);
        match board.values() {
            Some(givens) => {
                values.copy_from_slice(givens);
                marks.fill(all);
            }
            None => {
                for &cell in board.layout().cells() {
                    values[cell.index()] = board.given(cell).map_or(0, Digit::get);
                    marks[cell.index()] = board.candidates(cell).bits();
                }
            }
        }
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            marks[cell] = 0;
            self.digits[usize::from(value) - 1].unplaced -= 1;
            self.open_cells -= 1;
            for seat in geometry.seats(cell) {
                let house = &mut houses[seat.house as usize];
                house.open &= !seat.place;
                house.vacancies -= 1;
                house.missing &= !(1 << (value - 1));
            }
        }
        let spots = &mut self.spots[..];
        for (cell, marks) in marks.iter_mut().enumerate().filter(|(_, marks)| **marks != 0) {
            let seats = geometry.seats(cell);
            *marks = seats.iter().fold(*marks, |marks, seat| marks & houses[seat.house as usize].missing);
            for &Seat { row, place, .. } in seats {
                ones(*marks).for_each(|digit| spots[row as usize + digit] |= place);
            }
        }
        for (house, spots) in houses.iter_mut().zip(spots.chunks_exact(geometry.side)) {
            house.lonely = spots.iter().rev().fold(0, |lonely, &spots| lonely << 1 | u64::from(!several(spots)));
        }
    }

    /// Whether a cell has no digit left, or a digit no place in a house.
    pub fn is_broken(&self) -> bool {
        let has_no_place = |(house, state): (usize, &HouseState)| {
            ones(state.hidden_singles()).any(|digit| self.spots(house, digit) == 0)
        };
        self.marks.iter().zip(&self.values).any(|(&marks, &value)| marks == 0 && value == 0)
            || self.houses.iter().enumerate().any(has_no_place)
    }

    pub fn has_at_most(&self, candidates: usize) -> bool {
        self.open_cells * self.geometry.side <= candidates
            || self.marks.iter().map(|&marks| count(marks)).sum::<usize>() <= candidates
    }

    /// Becomes a copy of a grid with the same layout, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.marks.copy_from_slice(&other.marks);
        self.values.copy_from_slice(&other.values);
        self.houses.copy_from_slice(&other.houses);
        self.spots.copy_from_slice(&other.spots);
        self.digits.copy_from_slice(&other.digits);
        (self.clock, self.open_cells) = (other.clock, other.open_cells);
    }

    #[inline]
    pub fn spots(&self, house: usize, digit: usize) -> u64 {
        self.spots[house * self.geometry.side + digit]
    }

    /// [`Grid::spots`] for every digit.
    #[inline]
    pub fn spots_in(&self, house: usize) -> &[u64] {
        &self.spots[house * self.geometry.side..][..self.geometry.side]
    }

    #[inline]
    pub fn cells_at(&self, house: usize, places: u64) -> impl Iterator<Item = usize> + Clone {
        ones(places).map(move |place| self.geometry.cell(house, place))
    }

    #[inline]
    pub fn houses_changed(&self, since: u32) -> impl Iterator<Item = (usize, &HouseState)> {
        self.houses.iter().enumerate().filter(move |(_, house)| house.changed > since)
    }

    #[inline]
    pub fn digits_changed(&self, since: u32) -> u64 {
        self.digits.iter().rev().fold(0, |digits, state| digits << 1 | u64::from(state.changed > since))
    }

    /// How many more times a digit must be placed.
    #[inline]
    pub fn unplaced(&self, digit: usize) -> usize {
        self.digits[digit].unplaced as usize
    }

    /// The cells that see all of `cells`, of which there is at least one.
    pub fn seeing_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> + Clone {
        self.geometry.peers(cells[0]).filter(|&peer| cells[1..].iter().all(|&cell| self.geometry.sees(cell, peer)))
    }

    /// The houses that hold all of `cells`, of which there is at least one, each with the places of those cells.
    pub fn houses_holding(&self, cells: &[usize]) -> impl Iterator<Item = (usize, u64)> {
        self.geometry.seats(cells[0]).iter().filter_map(|seat| {
            let house = seat.house as usize;
            let place = |&cell: &usize| Some(self.geometry.place_bit(house, cell)).filter(|&bit| bit != 0);
            Some((house, cells.iter().map(place).sum::<Option<u64>>()?))
        })
    }

    /// Strikes out a candidate.
    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.clock += 1;
        self.digits[digit].changed = self.clock;
        self.marks[cell] &= !(1 << digit);
        vacate(self.geometry.seats(cell), digit, self.clock, &mut self.houses, &mut self.spots);
    }

    /// Fills a cell with one of its candidates, and strikes out what that rules out.
    pub fn place(&mut self, cell: usize, digit: usize) {
        self.clock += 1;
        self.open_cells -= 1;
        self.values[cell] = digit as u8 + 1;
        self.digits[digit].unplaced -= 1;
        let (geometry, clock, seats) = (&*self.geometry, self.clock, self.geometry.seats(cell));
        let (marks, houses, spots) = (&mut self.marks[..], &mut self.houses[..], &mut self.spots[..]);
        for gone in ones(std::mem::take(&mut marks[cell])) {
            self.digits[gone].changed = clock;
            vacate(seats, gone, clock, houses, spots);
        }
        for &Seat { house, row, place } in seats {
            let state = &mut houses[house as usize];
            state.open &= !place;
            state.vacancies -= 1;
            state.missing &= !(1 << digit);
            for peer in ones(spots[row as usize + digit]).map(|place| geometry.cell(house as usize, place)) {
                marks[peer] &= !(1 << digit);
                vacate(geometry.seats(peer), digit, clock, houses, spots);
            }
        }
    }

    /// Places the hidden singles of the first `houses` houses, and naked singles if asked, until none is left.
    pub fn fill_singles(&mut self, houses: usize, naked: bool) {
        loop {
            let before = self.open_cells;
            for house in 0..houses {
                for digit in ones(self.houses[house].hidden_singles()) {
                    // On a board with no solution, the last place may have gone too.
                    if let Some(place) = ones(self.spots(house, digit)).next() {
                        self.place(self.geometry.cell(house, place), digit);
                    }
                }
            }
            if naked && self.open_cells == before {
                for cell in 0..self.marks.len() {
                    if self.marks[cell].is_power_of_two() {
                        self.place(cell, lowest(self.marks[cell]));
                    }
                }
            }
            if self.open_cells == before || self.open_cells == 0 {
                return;
            }
        }
    }
}

/// Takes a cell out of a digit's places in each of its houses.
#[inline(always)]
fn vacate(seats: &[Seat], digit: usize, clock: u32, houses: &mut [HouseState], spots: &mut [u64]) {
    for seat in seats {
        let (house, spots) = (&mut houses[seat.house as usize], &mut spots[seat.row as usize + digit]);
        *spots &= !seat.place;
        house.changed = clock;
        house.lonely |= if several(*spots) { 0 } else { 1 << digit };
    }
}
