//! The rules that offer a choice, and those that people define for themselves.

use std::collections::{HashMap, HashSet};

use super::{Defined, Definer, TooLarge};
use crate::model::Cell;
use crate::model::rule::pattern::Pattern;

impl Definer<'_> {
    /// Each row is a digit, and then those that may follow it.
    pub(super) fn relation(&mut self, pairs: impl Iterator<Item = [Cell; 2]>, rows: &[Vec<u32>]) -> Defined {
        let allowed: HashSet<(u32, u32)> =
            rows.iter().flat_map(|row| row[1..].iter().map(|&next| (row[0], next))).collect();
        self.pairs(pairs, |a, b| allowed.contains(&(a, b)))
    }

    pub(super) fn regex(&mut self, line: Vec<Cell>, pattern: &str) -> Defined {
        let pattern = Pattern::new(pattern, self.layout.side()).map_err(|_| TooLarge)?;
        self.automaton(
            line,
            pattern.start,
            |state, _, value| pattern.step(state, value),
            |state| pattern.accepts(state),
        )
    }

    /// A row is two states and the digits that lead from one to the other, or a state in which the line may end.
    pub(super) fn machine(&mut self, line: Vec<Cell>, rows: &[Vec<u32>]) -> Defined {
        let moves = rows.iter().flat_map(|row| row.iter().skip(2).map(|&value| ((row[0], value), row[1])));
        let moves: HashMap<(u32, u32), u32> = moves.collect();
        let ends: HashSet<u32> = rows.iter().filter(|row| row.len() == 1).map(|row| row[0]).collect();
        self.automaton(line, 0, |state, _, value| moves.get(&(state, value)).copied(), |state| ends.contains(&state))
    }

    /// It remembers what the piece in hand adds up to. On a loop, the first piece may have begun with any sum.
    pub(super) fn sum_line(&mut self, mut line: Vec<Cell>, sum: u32) -> Defined {
        let is_loop = line.len() > 2 && line.first() == line.last();
        line.truncate(line.len() - usize::from(is_loop));
        let step = |so_far: u32, _, value: u32| (so_far + value <= sum).then(|| (so_far + value) % sum);
        // A loop that is cut anywhere has a piece that starts within one sum of its first cell.
        let starts = 0..if is_loop { sum.min(line.len() as u32 * self.layout.side() as u32).max(1) } else { 1 };
        self.either(starts, |definer, start| definer.automaton(line.clone(), start, step, |end| end == start))
    }

    /// Each digit that is used stands in as many circles as it says, so the digits that are used add up to their number.
    pub(super) fn counting_circles(&mut self, circles: &[Cell]) -> Defined {
        let side = self.layout.side() as u32;
        (1..=side).try_for_each(|digit| self.counted(circles.to_vec(), digit, [0, digit]))
    }

    /// The cells hold `digit` just so often, in one of two ways.
    pub(super) fn counted(&mut self, cells: Vec<Cell>, digit: u32, counts: [u32; 2]) -> Defined {
        let step = |count: u32, _, value| Some(count + u32::from(value == digit)).filter(|&count| count <= counts[1]);
        self.automaton(cells, 0, step, |count| counts.contains(&count))
    }
}
