//! What follows when one of a few extra candidates must be true, or else the puzzle would have two solutions.
//!
//! Unique loops and the BUG share these, which are known as types 1 to 4.

use crate::logic::bits::{choose, count, filter, ones, several};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::{Finding, Form, indices};
use crate::logic::grid::Grid;
use crate::logic::words::Words;

/// The largest set that type 3 looks for.
pub(super) const LARGEST_SET: usize = 6;

pub(super) struct DeadlyPattern<'a> {
    pub grid: &'a Grid,
    /// The pattern, before any conclusion.
    pub base: &'a dyn Fn() -> Finding,
    /// The cells with extra candidates.
    pub exits: &'a [usize],
    /// The digits of those candidates.
    pub extras: u64,
}

impl DeadlyPattern<'_> {
    fn finding(&self, house: Option<usize>, other_digits: u64) -> Finding {
        Finding {
            other_cells: indices(self.exits.iter().copied()),
            other_digits,
            houses: indices(house),
            ..(self.base)()
        }
    }

    /// Type 1: the only exit loses the digits of the pattern.
    pub fn one_cell(&self, deadly: u64) -> Finding {
        self.finding(None, self.extras).removing(self.grid, [self.exits[0]], deadly)
    }

    /// Type 2: all exits have the same extra digit, so no cell that sees them all does.
    pub fn one_digit(&self) -> Finding {
        self.finding(None, self.extras).removing(self.grid, self.grid.seeing_all(self.exits), self.extras)
    }

    /// Type 3: the exits, at `places` in `house`, act as one cell with the extra digits in a naked set of `size`.
    pub fn naked_sets(&self, house: usize, places: u64, size: usize, mut visit: impl FnMut(Finding) -> Flow) -> Flow {
        let (grid, others) = (self.grid, self.grid.houses[house].open & !places);
        let marks_at = |place| grid.marks[grid.geometry.cell(house, place)];
        let members = filter(others, |place| several(marks_at(place)));
        choose(members, size - 1, (0, self.extras), size, &marks_at, &mut |set, digits| {
            let victims = grid.cells_at(house, others & !set);
            let mut finding = self.finding(Some(house), digits).removing(grid, victims, digits);
            finding.other_cells.extend(grid.cells_at(house, set).map(|cell| cell as u16));
            visit(finding)
        })
    }

    /// Type 3 for the two exits of a loop, with a naked set, or with the smaller hidden set that complements it.
    pub fn sets_beside_pair(
        &self,
        house: usize,
        places: u64,
        pair: u64,
        length: usize,
        collector: &mut Collector<'_>,
    ) -> Flow {
        let (grid, state) = (self.grid, &self.grid.houses[house]);
        let spots_of = |digit| grid.spots(house, digit) & !places;
        let pair_spots = ones(pair).fold(0, |spots, digit| spots | spots_of(digit));
        let largest = if collector.all.is_some() { state.vacancies() } else { state.vacancies() / 2 };
        for size in count(self.extras)..=largest.min(LARGEST_SET) {
            collector.poll()?;
            self.naked_sets(house, places, size, |finding| {
                collector.offer(finding.ranked(Form::NakedSet, length + size - 1));
                Ok(())
            })?;
            if 2 * size >= state.vacancies() {
                continue;
            }
            // The exits hold at most one digit of the pair, so `size` digits fill them once and `size - 1` other cells.
            let others = state.missing & !pair & !self.extras;
            choose(others, size - 2, (pair, pair_spots), size - 1, &spots_of, &mut |digits, set| {
                let cells = grid.cells_at(house, set);
                let mut finding = self.finding(Some(house), digits).removing(grid, cells.clone(), !digits);
                finding.other_cells.extend(cells.map(|cell| cell as u16));
                collector.offer(finding.ranked(Form::HiddenSet, length + size - 2));
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Type 4: one of `digits` must go in one of two exits, so neither holds the rest of what is `deadly` in it.
    pub fn locked_digits(&self, digits: u64, deadly: impl Fn(usize) -> u64 + Copy) -> impl Iterator<Item = Finding> {
        self.grid.houses_holding(self.exits).flat_map(move |(house, places)| {
            ones(digits).filter(move |&digit| self.grid.spots(house, digit) == places).map(move |digit| {
                let lose = |finding: Finding, &exit| finding.removing(self.grid, [exit], deadly(exit) & !(1 << digit));
                self.exits.iter().fold(self.finding(Some(house), 1 << digit), lose)
            })
        })
    }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let (cells, digits, house) = (words.other_cells(), words.other_digits(), words.houses());
    match words.step.form {
        Form::OneCell => format!("Only {cells} has a way out"),
        Form::OneDigit => format!("The only way out is that one of {cells} is {digits}"),
        Form::NakedSet => format!("With any way out, {digits} are all used up in {house} by {cells}"),
        Form::HiddenSet => format!("In {house}, {digits} fit only in {cells}, and at most one of them in the pattern"),
        _ => format!("In {house}, {digits} fits only in {cells}, and the other of the two must take the way out"),
    }
}
