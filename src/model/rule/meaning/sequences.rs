//! The rules that are automata: each reads its cells in order, and remembers a little.
//!
//! A state from which the end is out of reach changes no meaning, but is cut early to keep a large automaton quick.

use super::{Defined, Definer, ends, inner};
use crate::model::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sandwich {
    Before,
    Inside { closer: u32, owed: u32 },
    After,
}

impl Definer<'_> {
    pub(super) fn sandwich(&mut self, line: Vec<Cell>, sum: u32) -> Defined {
        let (side, length) = (self.layout.side() as u32, line.len());
        let step = move |state, place: usize, value| {
            let inside = |closer, owed: u32| {
                let room = (length - place).checked_sub(2)?;
                (owed as usize <= room * (side as usize - 1)).then_some(Sandwich::Inside { closer, owed })
            };
            match (state, value == 1 || value == side) {
                (Sandwich::Before, true) => inside(side + 1 - value, sum),
                (Sandwich::Inside { closer, owed }, true) => (value == closer && owed == 0).then_some(Sandwich::After),
                (Sandwich::Inside { closer, owed }, false) => inside(closer, owed.checked_sub(value)?),
                (Sandwich::After, true) => None,
                (_, false) => Some(state),
            }
        };
        self.deferrable_automaton(line, Sandwich::Before, step, |state| state == Sandwich::After)
    }

    /// It remembers the smallest and the largest digit so far, what has come after each, and whether the sum between them is right.
    pub(super) fn lunchbox(&mut self, line: Vec<Cell>, sum: u32) -> Defined {
        self.distinct(&line)?;
        let step = move |(low, high, is_right): ((u32, u32), (u32, u32), bool), place, value: u32| {
            let later = |(digit, after): (u32, u32)| (digit, (after + value).min(sum + 1));
            match value {
                _ if place == 0 => Some(((value, 0), (value, 0), false)),
                _ if value < low.0 => Some(((value, 0), later(high), high.1 == sum)),
                _ if value > high.0 => Some((later(low), (value, 0), low.1 == sum)),
                _ => (low.0 < value && value < high.0).then(|| (later(low), later(high), is_right)),
            }
        };
        self.automaton(line, ((0, 0), (0, 0), false), step, |state| state.2)
    }

    /// It remembers how many digits are still to add, and what they must come to.
    pub(super) fn x_sum(&mut self, line: Vec<Cell>, sum: u32) -> Defined {
        let side = self.layout.side() as u32;
        let step = move |(left, owed): (u32, u32), place, value| match if place == 0 { value } else { left } {
            0 => Some((0, 0)),
            left => {
                Some((left - 1, owed.checked_sub(value)?)).filter(|&(left, owed)| (left..=left * side).contains(&owed))
            }
        };
        self.deferrable_automaton(line, (0, sum), step, |state| state == (0, 0))
    }

    /// It remembers the tallest so far, which cannot come again, and how many are still to be seen.
    pub(super) fn skyscraper(&mut self, line: Vec<Cell>, visible: u32) -> Defined {
        let side = self.layout.side() as u32;
        let step = move |(tallest, unseen): (u32, u32), place, value: u32| match value > tallest {
            true => Some((value, unseen.checked_sub(1).filter(|&unseen| unseen <= side - value)?)),
            // The digits so far differ, so the tallest is at least their number.
            false => (value < tallest && place < tallest as usize).then_some((tallest, unseen)),
        };
        self.deferrable_automaton(line, (0, visible), step, move |state| state == (side, 0))
    }

    /// The ends differ by `gap` or more, and `allows` takes each inner digit, given the lower end and the higher.
    pub(super) fn by_the_ends(&mut self, line: &[Cell], gap: u32, allows: fn(u32, u32, u32) -> bool) -> Defined {
        let step = move |(low, high): (u32, u32), place, value: u32| match place {
            0 => Some((value, value)),
            1 => (low.abs_diff(value) >= gap).then_some((low.min(value), high.max(value))),
            _ => allows(low, high, value).then_some((low, high)),
        };
        self.deferrable_automaton([&ends(line), inner(line)].concat(), (0, 0), step, |_| true)
    }

    /// Each digit's class differs from those of the two before it. A closed line goes on round its join.
    pub(super) fn in_threes(&mut self, mut line: Vec<Cell>, class_of: impl Fn(u32) -> u32) -> Defined {
        if line.len() > 3 && line.first() == line.last() {
            line.push(line[1]);
        }
        let step = |recent: [Option<u32>; 2], _, value| {
            let class = Some(class_of(value));
            (!recent.contains(&class)).then_some([recent[1], class])
        };
        self.automaton(line, [None; 2], step, |_| true)
    }

    /// It remembers which of the listed digits are still missing, a bit for each.
    pub(super) fn holding(&mut self, cells: Vec<Cell>, listed: &[u32]) -> Defined {
        let step = |missing: u64, _, value| {
            let found = (0..listed.len()).find(|&item| missing >> item & 1 == 1 && listed[item] == value);
            Some(found.map_or(missing, |item| missing ^ 1 << item))
        };
        self.automaton(cells, u64::MAX >> (64 - listed.len()), step, |missing| missing == 0)
    }

    /// It remembers the range of the sorted rows that start with the digits so far.
    pub(super) fn table(&mut self, cells: Vec<Cell>, rows: &[Vec<u32>]) -> Defined {
        let mut rows: Vec<&Vec<u32>> = rows.iter().collect();
        rows.sort_unstable();
        let step = |(start, end): (usize, usize), place: usize, value| {
            let first_above = |value| start + rows[start..end].partition_point(|row| row[place] <= value);
            Some((first_above(value - 1), first_above(value))).filter(|(start, end)| start < end)
        };
        self.automaton(cells, (0, rows.len()), step, |_| true)
    }
}
