//! The choices that stand, and the gaps that they leave.

use super::boxed;
use super::choice::{AXES, COLUMN, Choice, DIGIT, ROW};
use crate::infer::bits::ones;
use crate::{DigitSet, Layout};

/// A value for each line along each axis.
type ByLine<T> = Box<[[[T; 64]; 64]; 3]>;

/// A set of choices with no clash. A **gap** is a line of the cube that needs a choice and has none.
#[derive(Clone, Debug)]
pub(super) struct Cover {
    side: usize,
    /// The places along each line where a choice is allowed.
    allowed: ByLine<u64>,
    holders: ByLine<Choice>,
    /// The gaps along each axis, by their first coordinate as masks of the second, and then the other way round.
    gaps: [[[u64; 64]; 2]; 3],
    /// The choice that puts each digit in each house.
    house_holders: Vec<[Choice; 64]>,
    /// `width` houses for each cell, beside its row and column. A cell with fewer repeats its last, or has its row.
    houses: Vec<u16>,
    width: usize,
    /// How many cells are left to fill.
    pub empty: usize,
}

impl Default for Cover {
    fn default() -> Self {
        Self {
            side: 0,
            allowed: boxed([[0; 64]; 64]),
            holders: boxed([[Choice::NONE; 64]; 64]),
            gaps: [[[0; 64]; 2]; 3],
            house_holders: Vec::new(),
            houses: Vec::new(),
            width: 0,
            empty: 0,
        }
    }
}

impl Cover {
    /// Starts with no choice made. Cells with one candidate take no part.
    pub fn load(&mut self, layout: &Layout, candidates: &[DigitSet]) {
        self.side = layout.side();
        for axis in AXES {
            self.allowed[axis][..self.side].fill([0; 64]);
            self.holders[axis][..self.side].fill([Choice::NONE; 64]);
        }
        self.gaps = [[[0; 64]; 2]; 3];
        self.house_holders.clear();
        self.house_holders.resize(layout.houses().len(), [Choice::NONE; 64]);
        self.width = layout.cells().iter().map(|&cell| layout.house_indices(cell).len() - 2).max().unwrap_or(0);
        self.houses.clear();
        self.empty = 0;
        for (cell, digits) in layout.cells().iter().zip(candidates) {
            let houses = layout.house_indices(*cell);
            self.houses
                .extend((0..self.width).map(|slot| houses[2..].get(slot).or(houses[2..].last()).unwrap_or(&houses[0])));
            if digits.single().is_none() {
                self.empty += 1;
                digits.iter().for_each(|digit| self.allow(Choice::new(cell.row(), cell.column(), digit.index())));
            }
        }
    }

    fn allow(&mut self, choice: Choice) {
        for axis in AXES {
            let (first, second) = choice.line(axis);
            self.allowed[axis][first][second] |= 1 << choice.at(axis);
            self.gaps[axis][0][first] |= 1 << second;
            self.gaps[axis][1][second] |= 1 << first;
        }
    }

    /// The allowed choices on the line along `axis` through `point`.
    #[inline(always)]
    pub fn along(&self, axis: usize, point: Choice) -> impl Iterator<Item = Choice> + use<> {
        let (first, second) = point.line(axis);
        ones(self.allowed[axis][first][second]).map(move |place| point.moved(axis, place))
    }

    /// The gaps along `axis` whose first coordinate is `first`, as a mask of their second.
    #[inline(always)]
    pub fn gaps(&self, axis: usize, first: usize) -> u64 {
        self.gaps[axis][0][first % 64]
    }

    /// If the line along `axis` through `point` is a gap, the allowed places on it where another gap crosses it.
    #[inline(always)]
    pub fn crossings(&self, axis: usize, point: Choice) -> u64 {
        let (first, second) = point.line(axis);
        let crossed = self.gaps[(axis + 1) % 3][0][second] | self.gaps[(axis + 2) % 3][1][first];
        if self.holders[axis][first][second].is_some() { 0 } else { self.allowed[axis][first][second] & crossed }
    }

    /// What holds the three lines of a choice. They are different choices, as two share one line at most.
    #[inline(always)]
    pub fn line_holders(&self, choice: Choice) -> [Choice; 3] {
        let holder = |axis: usize| self.holders[axis][choice.line(axis).0][choice.line(axis).1];
        [holder(DIGIT), holder(COLUMN), holder(ROW)]
    }

    /// What holds the digit of a choice in its other houses. These may repeat each other and the lines' holders.
    #[inline(always)]
    pub fn house_holders(&self, choice: Choice) -> impl Iterator<Item = Choice> {
        let houses = self.houses[self.slots(choice)].iter();
        houses.map(move |&house| self.house_holders[usize::from(house)][choice.at(DIGIT)])
    }

    /// What holds each thing that a choice needs.
    pub fn holders(&self, choice: Choice) -> impl Iterator<Item = Choice> {
        self.line_holders(choice).into_iter().chain(self.house_holders(choice))
    }

    /// Adds a choice that clashes with none.
    #[inline(always)]
    pub fn take(&mut self, choice: Choice) {
        self.toggle(choice, choice);
        self.empty -= 1;
    }

    #[inline(always)]
    pub fn release(&mut self, choice: Choice) {
        self.toggle(choice, Choice::NONE);
        self.empty += 1;
    }

    #[inline(always)]
    fn toggle(&mut self, choice: Choice, holder: Choice) {
        for axis in AXES {
            let (first, second) = choice.line(axis);
            self.holders[axis][first][second] = holder;
            self.gaps[axis][0][first] ^= 1 << second;
            self.gaps[axis][1][second] ^= 1 << first;
        }
        for &house in &self.houses[self.slots(choice)] {
            self.house_holders[usize::from(house)][choice.at(DIGIT)] = holder;
        }
    }

    #[inline(always)]
    fn slots(&self, choice: Choice) -> std::ops::Range<usize> {
        let start = (choice.at(ROW) * self.side + choice.at(COLUMN)) * self.width;
        start..start + self.width
    }
}
